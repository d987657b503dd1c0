#version 460
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"

#if defined(stream_copy)
ARGUMENTS { uint n; };
INPUT(0, vec4, a);
OUTPUT(1, vec4, c);

void main() {
  uint i = gl_GlobalInvocationID.x;
  if (i < n) c[i] = a[i];
}

#elif defined(stream_scale)
ARGUMENTS { float factor; uint n; };
INPUT(0, vec4, a);
OUTPUT(1, vec4, c);

void main() {
  uint i = gl_GlobalInvocationID.x;
  if (i < n) c[i] = factor * a[i];
}

#elif defined(stream_add)
ARGUMENTS { uint n; };
INPUT(0, vec4, a);
INPUT(1, vec4, b);
OUTPUT(2, vec4, c);

void main() {
  uint i = gl_GlobalInvocationID.x;
  if (i < n) c[i] = a[i] + b[i];
}

#elif defined(stream_triad) || defined(plain_triad)
#ifdef plain_triad
#define ELEMENT float
#else
#define ELEMENT vec4
#endif
ARGUMENTS { float factor; uint n; };
INPUT(0, ELEMENT, a);
INPUT(1, ELEMENT, b);
OUTPUT(2, ELEMENT, c);

void main() {
  uint i = gl_GlobalInvocationID.x;
  if (i < n) c[i] = a[i] + factor * b[i];
}
#endif
