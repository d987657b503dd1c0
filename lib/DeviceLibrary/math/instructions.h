// The device's instructions whose results Vulkan leaves loose. The library reaches them only
// through this header, so test/Math can claim its include guard and put the worst allowed device in
// place.
#ifndef VKK_MATH_INSTRUCTIONS_H
#define VKK_MATH_INSTRUCTIONS_H

namespace vkk::math::device {

/// A specialization constant, so a branch on it is free. `width` is a constant, 32 or 64.
bool fma_is_fused(int width) __asm__("vkk.fma_is_fused");

/// Whether the instructions below do better than Vulkan asks: a float's `mad` is fused, `exp2` errs
/// by at most 2.5 ULP and is exact for integers, and `reciprocal` keeps its bound outside its range
/// too, or else flushes. `pack_half` rounds to nearest even, also to subnormals. Also a
/// specialization constant.
bool math_is_tight() __asm__("vkk.math_is_tight");

/// a * b + c, rounded once or twice.
inline float mad(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
inline double mad(double a, double b, double c) { return __builtin_fma(a, b, c); }

/// Within 2.5 ULP for magnitudes from 2^-126 to 2^126.
inline float reciprocal(float x) { return 1.0f / x; }

/// Within 2 ULP.
float rsqrt(float x) __asm__("vkk.rsqrt.f32");

/// Within 3 + 2|x| ULP.
inline float exp2(float x) { return __builtin_exp2f(x); }

/// Within 2^-21 from 0.5 to 2, and 3 ULP elsewhere.
inline float log2(float x) { return __builtin_log2f(x); }

/// The bits of a half, rounded either way.
unsigned pack_half(float x) __asm__("vkk.pack_half");

} // namespace vkk::math::device

#endif
