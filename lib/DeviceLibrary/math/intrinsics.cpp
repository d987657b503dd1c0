// What CUDA's and OpenCL C's headers need beside C's functions. The library is linked after a
// kernel's arithmetic has been fused, so a sum or a product here stays as it is.
#include "arithmetic.h"
#include "export.h"

namespace vkk::math {
namespace {

template <class T> T unfused_sum(T a, T b) { return a + b; }
template <class T> T unfused_product(T a, T b) { return a * b; }

template <class T> T reciprocal_root_of_any(T x) {
  if (is_positive_normal(x)) [[likely]]
    return reciprocal_root(x);
  if (is_zero(x))
    return with_sign_of(infinity<T>, x);
  if (is_negative(x) || is_nan(x))
    return nan<T>;
  if (is_infinite(x))
    return 0;
  auto parts = split_exponent(x);
  T even = (parts.exponent & 1) != 0 ? 2 * parts.value : parts.value;
  return scale_normal(reciprocal_root(even), -(parts.exponent >> 1));
}

} // namespace
} // namespace vkk::math

VKK_EXPORT_BINARY(unfused_sum)
VKK_EXPORT_BINARY(unfused_product)

extern "C" {
float __vkk_reciprocal_rootf(float x) { return vkk::math::reciprocal_root_of_any(x); }
double __vkk_reciprocal_root(double x) { return vkk::math::reciprocal_root_of_any(x); }
float __vkk_fast_reciprocal_rootf(float x) { return vkk::math::device::rsqrt(x); }
float __vkk_rough_quotientf(float a, float b) { return a * vkk::math::device::reciprocal(b); }
}
