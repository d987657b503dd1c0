#version 460
// The twin of examples/blur.cpp; select a pass with -Dblur_rows or -Dblur_columns.
layout(local_size_x_id = 0, local_size_y_id = 1) in;
layout(push_constant) uniform Arguments { int width, height, taps; };
layout(binding = 0) readonly buffer Image { float image[]; };
layout(binding = 1) readonly buffer Weights { float weights[]; };
layout(binding = 2) writeonly buffer Blurred { float blurred[]; };

void main() {
  int x = int(gl_GlobalInvocationID.x), y = int(gl_GlobalInvocationID.y);
  if (x >= width || y >= height) return;
  float sum = 0;
  for (int k = 0; k < taps; k++) {
#ifdef blur_rows
    sum += weights[k] * image[y * width + clamp(x + k - taps / 2, 0, width - 1)];
#else
    sum += weights[k] * image[clamp(y + k - taps / 2, 0, height - 1) * width + x];
#endif
  }
  blurred[y * width + x] = sum;
}
