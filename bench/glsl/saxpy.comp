#version 460
// The twin of examples/saxpy.cpp.
layout(local_size_x_id = 0) in;
layout(push_constant) uniform Arguments { float a; uint n; };
layout(binding = 0) readonly buffer X { float x[]; };
layout(binding = 1) buffer Y { float y[]; };

void main() {
  uint i = gl_GlobalInvocationID.x;
  if (i < n) y[i] += a * x[i];
}
