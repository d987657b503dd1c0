#version 460
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"

#if defined(mandelbrot)
ARGUMENTS { float left, top, pixel; int limit, side; };
OUTPUT(0, int, counts);

void main() {
  ivec2 at = ivec2(gl_GlobalInvocationID.xy);
  if (at.x >= side || at.y >= side) return;
  vec2 c = vec2(left, top) + pixel * vec2(at), z = vec2(0);
  int count = 0;
  for (; count < limit && z.x * z.x + z.y * z.y <= 4; count++)
    z = vec2(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
  counts[at.y * side + at.x] = count;
}

#elif defined(black_scholes)
ARGUMENTS { float rate, volatility; uint n; };
INPUT(0, float, spots);
INPUT(1, float, strikes);
INPUT(2, float, years);
OUTPUT(3, float, calls);
OUTPUT(4, float, puts);

float normal_cdf(float x) {
  float t = 1 / (1 + 0.2316419 * abs(x));
  float series =
      t * (0.31938153 + t * (-0.35656378 + t * (1.7814779 + t * (-1.821256 + t * 1.3302744))));
  float tail = 0.39894228 * exp(-0.5 * x * x) * series;
  return x > 0 ? 1 - tail : tail;
}

void main() {
  uint i = gl_GlobalInvocationID.x;
  if (i >= n) return;
  float spot = spots[i], strike = strikes[i], time = years[i];
  float spread = volatility * sqrt(time);
  float d1 = (log(spot / strike) + (rate + 0.5 * volatility * volatility) * time) / spread;
  float discounted = strike * exp(-rate * time);
  float call = spot * normal_cdf(d1) - discounted * normal_cdf(d1 - spread);
  calls[i] = call;
  puts[i] = call - spot + discounted;
}

#elif defined(nbody)
ARGUMENTS { float softening; uint n; };
INPUT(0, vec4, bodies);
OUTPUT(1, vec4, accelerations);
shared vec4 tile[256];

void main() {
  vec3 own = bodies[gl_GlobalInvocationID.x].xyz, total = vec3(0);
  for (uint first = 0; first < n; first += tile.length()) {
    for (uint k = gl_LocalInvocationID.x; k < tile.length(); k += gl_WorkGroupSize.x)
      tile[k] = bodies[first + k];
    barrier();
    for (uint k = 0; k < tile.length(); k++) {
      vec4 other = tile[k];
      vec3 d = other.xyz - own;
      float closeness = inversesqrt(softening + d.x * d.x + d.y * d.y + d.z * d.z);
      total += other.w * closeness * (closeness * closeness) * d;
    }
    barrier();
  }
  accelerations[gl_GlobalInvocationID.x] = vec4(total, 0);
}
#endif
