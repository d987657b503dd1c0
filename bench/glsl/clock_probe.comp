#version 460
// Arithmetic alone, so its time follows the clock.
layout(local_size_x_id = 0) in;
layout(binding = 0) buffer Values { float values[]; };

void main() {
  float value = values[gl_GlobalInvocationID.x];
  for (int k = 0; k < 20000; k++) value = value * value - 1.9;
  values[gl_GlobalInvocationID.x] = value;
}
