// Stands in for the device library's instructions.h, with errors as large as Vulkan allows.
#ifndef VKK_MATH_INSTRUCTIONS_H
#define VKK_MATH_INSTRUCTIONS_H

namespace vkk::math::device {

bool fma_is_fused(int width);
bool math_is_tight();
float mad(float a, float b, float c);
double mad(double a, double b, double c);
float reciprocal(float x);
float rsqrt(float x);
float exp2(float x);
float log2(float x);
unsigned pack_half(float x);

} // namespace vkk::math::device

#endif
