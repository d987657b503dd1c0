#version 460
// The twin of launch_overhead_kernel.cpp. Only with CHECKED is its range exact, as the kernel's is.
layout(local_size_x = 64) in;
layout(push_constant) uniform Push { uint digit, count; };
layout(binding = 0) buffer Values { uint y[]; };
void main() {
  uint i = gl_GlobalInvocationID.x;
#ifdef CHECKED
  if (i >= count) return;
#endif
  y[i] = 3 * y[i] + digit;
}
