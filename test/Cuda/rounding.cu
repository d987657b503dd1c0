// The intrinsics with a rounding mode, against the host's processor in that mode.
// RUN: vkkcc -O1 -Xcompiler -frounding-math %s -o %t && %t

#include "Inputs/evaluate.h"

#include <cfenv>

/// The operands and the result are volatile, so that the work stays between the changes of mode.
template <class R, class T, class Work> R in_mode(int mode, T a, T b, T c, Work work) {
  volatile T x = a, y = b, z = c;
  std::fesetround(mode);
  volatile R result = work(x, y, z);
  std::fesetround(FE_TONEAREST);
  return result;
}

template <class I> I clamped(long double x, I for_nan = 0) {
  return x != x ? for_nan
                : I(fminl(fmaxl(x, std::numeric_limits<I>::min()), std::numeric_limits<I>::max()));
}

#define IN_MODE(R, mode, on_device, on_host)                                                       \
  SAME(R, operands, on_device,                                                                     \
       in_mode<R>(mode, a, b, c, [](T a, T b, T c) { return static_cast<R>(on_host); }))
#define DIRECTED(R, name, arguments, on_host)                                                      \
  IN_MODE(R, FE_TOWARDZERO, name##_rz arguments, on_host);                                         \
  IN_MODE(R, FE_UPWARD, name##_ru arguments, on_host);                                             \
  IN_MODE(R, FE_DOWNWARD, name##_rd arguments, on_host)

template <class T> auto reals() {
  using Limits = std::numeric_limits<T>;
  return make_operands<T>(
      {0, T(-0.0), 1, -1, T(2.5), Limits::infinity(), Limits::quiet_NaN()},
      [](auto& bits) { return ldexp(double(long(bits())), int(bits() % 80) - 70); });
}

void test_floats() {
  using T = float;
  auto operands = reals<T>();
  operands[0] = {3e38f, 3e38f, 1};
  DIRECTED(T, __fadd, (a, b), a + b);
  DIRECTED(T, __fdiv, (a, b), a / b);
  DIRECTED(T, __fsqrt, (a), std::sqrt(a));
  DIRECTED(int, __float2int, (a), clamped<int>(rintl(a)));
  IN_MODE(unsigned long long, FE_TONEAREST, __float2ull_rn(a), clamped(rintl(a), 1ull << 63));
  DIRECTED(T, __fmul, (a, b), a * b);
  // These two are never fused.
  SAME(T, operands, __fadd_rn(__fmul_rn(a, b), c),
       in_mode<T>(FE_TONEAREST, a, b, c, [](T a, T b, T) { return a * b; }) + c);
}

void test_doubles() {
  using T = double;
  auto operands = reals<T>();
  DIRECTED(T, __dsub, (a, b), a - b);
  DIRECTED(T, __fma, (a, b, c), std::fma(a, b, c));
  DIRECTED(float, __double2float, (a), a);
  IN_MODE(unsigned, FE_TOWARDZERO, __double2uint_rz(a), clamped(rintl(a), 1u << 31));
  SAME(T, operands, __hiloint2double(__double2hiint(a), __double2loint(a)), a);
}

void test_integers() {
  using T = long long;
  auto operands = make_operands<T>({0, INT_MAX, INT_MIN, LLONG_MAX, LLONG_MIN},
                                   [](auto& bits) { return T(bits()) >> bits() % 60; });
  DIRECTED(float, __ll2float, (a), a);
  DIRECTED(float, __ull2float, (a), static_cast<unsigned long long>(a));
  DIRECTED(float, __int2float, (int(a)), int(a));
  IN_MODE(double, FE_DOWNWARD, __ll2double_rd(a), a);
}

int main() {
  test_floats();
  test_doubles();
  test_integers();
  return failures;
}
