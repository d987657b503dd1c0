#version 460
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"

#if defined(transpose_tiles)
ARGUMENTS { uint side; };
INPUT(0, float, from);
OUTPUT(1, float, to);
shared float tile[32][33];

void main() {
  uint x = gl_LocalInvocationID.x, left = gl_WorkGroupID.x * 32, top = gl_WorkGroupID.y * 32;
  [[unroll]] for (uint first = 0; first < 32; first += gl_WorkGroupSize.y) {
    uint y = first + gl_LocalInvocationID.y;
    tile[y][x] = from[(top + y) * side + left + x];
  }
  barrier();
  [[unroll]] for (uint first = 0; first < 32; first += gl_WorkGroupSize.y) {
    uint y = first + gl_LocalInvocationID.y;
    to[(left + y) * side + top + x] = tile[x][y];
  }
}

#elif defined(stencil)
ARGUMENTS { float own, other; int side; };
INPUT(0, float, grid);
OUTPUT(1, float, next);

void main() {
  ivec3 at = ivec3(gl_GlobalInvocationID);
  if (at.x >= side || at.y >= side) return;
  int plane = side * side, i = at.z * plane + at.y * side + at.x;
  float value = grid[i];
  if (all(greaterThan(at, ivec3(0))) && all(lessThan(at, ivec3(side - 1))))
    value = own * value + other * (grid[i - 1] + grid[i + 1] + grid[i - side] + grid[i + side] +
                                   grid[i - plane] + grid[i + plane]);
  next[i] = value;
}

#elif defined(sparse_product)
INPUT(0, int, starts);
INPUT(1, int, columns);
INPUT(2, float, weights);
INPUT(3, float, x);
OUTPUT(4, float, y);

void main() {
  uint row = gl_GlobalInvocationID.x / 4, lane = gl_GlobalInvocationID.x % 4;
  float total = 0;
  for (int entry = starts[row] + int(lane), end = starts[row + 1]; entry < end; entry += 4)
    total += weights[entry] * x[columns[entry]];
  total += subgroupShuffleXor(total, 1);
  total += subgroupShuffleXor(total, 2);
  if (lane == 0) y[row] = total;
}

#elif defined(bilateral)
ARGUMENTS { float space_sigma, value_sigma; int nx, ny, nz; };
INPUT(0, float, volume);
OUTPUT(1, float, smoothed);
const int radius = 2;

int index_of(ivec3 at) { return (at.z * ny + at.y) * nx + at.x; }

void main() {
  ivec3 at = ivec3(gl_GlobalInvocationID), last = ivec3(nx, ny, nz) - 1;
  if (at.x >= nx || at.y >= ny) return;
  float space_scale = -0.5 / (space_sigma * space_sigma);
  float value_scale = -0.5 / (value_sigma * value_sigma);
  float centre = volume[index_of(at)], total = 0, weights = 0;
  for (int k = -radius; k <= radius; k++)
    for (int j = -radius; j <= radius; j++)
      for (int i = -radius; i <= radius; i++) {
        float value = volume[index_of(clamp(at + ivec3(i, j, k), ivec3(0), last))];
        float weight = exp(space_scale * float(i * i + j * j + k * k) +
                           value_scale * (value - centre) * (value - centre));
        total += weight * value;
        weights += weight;
      }
  smoothed[index_of(at)] = total / weights;
}
#endif
