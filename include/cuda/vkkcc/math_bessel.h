// Bessel functions of whole orders in device code. They are worked out in doubles.
#pragma once

#include <vkkcc/math_extra.h>

namespace vkkcc {

constexpr double pi = 3.14159265358979323846, euler_gamma = 0.57721566490153286061;

/// From here on the asymptotic series reach a double's precision.
constexpr double large_bessel_argument = 25;

struct bessel_pair {
  double j, y;
};

/// Hankel's expansion, for the orders 0 and 1.
VKKCC_DEVICE bessel_pair far_bessel(int order, double x) {
  if (std::isinf(x))
    return {0, 0};
  double even = 1, odd = 0, term = 1;
  for (int k = 1; k <= 24; ++k) {
    term *= (4 * order * order - (2 * k - 1) * (2 * k - 1)) / (8 * k * x);
    odd += k % 4 == 1 ? term : k % 4 == 3 ? -term : 0;
    even += k % 4 == 0 ? term : k % 4 == 2 ? -term : 0;
  }
  double sum = std::sin(x) + std::cos(x), difference = std::sin(x) - std::cos(x);
  double cosine = order == 0 ? sum : difference, sine = order == 0 ? difference : -sum;
  double scale = 1 / (root_of_pi * std::sqrt(x));
  return {scale * (even * cosine - odd * sine), scale * (even * sine + odd * cosine)};
}

/// Miller's recurrence from a high order down. Y, which is right for the orders 0 and 1, comes from
/// Neumann's series over the same values.
VKKCC_DEVICE bessel_pair near_bessel(int order, double x) {
  if (x < 1e-9) {
    double j = 1;
    for (int k = 1; k <= order && j != 0; ++k)
      j *= x / (2 * k);
    return {j, order == 0 ? 2 / pi * (std::log(x / 2) + euler_gamma) : -2 / (pi * x)};
  }
  double above = 0, here = 1, wanted = 0, total = 0, series = 0;
  double highest = std::fmax(double(order), x);
  for (int k = int(highest + 20 + 6 * std::sqrt(highest)); k > 0; --k) {
    wanted = k == order ? here : wanted;
    total += k % 2 == 0 ? 2 * here : 0;
    int half = k / 2;
    if (double sign = half % 2 == 0 ? 1 : -1; k % 2 == order && half > 0)
      series += sign * here * (order == 0 ? 2.0 / half : double(k) / (half * (half + 1)));
    double below = 2 * k / x * here - above;
    double scale = std::fabs(below) > 0x1p300 ? 0x1p-300 : 1;
    above = here * scale, here = below * scale, wanted *= scale, total *= scale, series *= scale;
  }
  total += here;
  double j = (order == 0 ? here : wanted) / total;
  double first_order_terms = order == 0 ? 0 : j + here / (total * x);
  return {j, 2 / pi * ((std::log(x / 2) + euler_gamma) * j - first_order_terms - series / total)};
}

VKKCC_DEVICE bessel_pair low_bessel(int order, double x) {
  return x < large_bessel_argument ? near_bessel(order, x) : far_bessel(order, x);
}

/// The recurrence upwards, which is stable for Y, and for J while the order is below x.
VKKCC_DEVICE bessel_pair raised_bessel(int order, double x) {
  bessel_pair below = low_bessel(order == 1, x);
  if (order <= 1)
    return below;
  bessel_pair here = low_bessel(1, x);
  for (int k = 1; k < order && !std::isinf(here.y); ++k) {
    bessel_pair above = {2 * k / x * here.j - below.j, 2 * k / x * here.y - below.y};
    below = here, here = above;
  }
  return here;
}

VKKCC_DEVICE double bessel_j(int order, double x) {
  if (order < 0 || x != x)
    return __builtin_nan("");
  double size = std::fabs(x);
  double j = order > 1 && order > size ? near_bessel(order, size).j : raised_bessel(order, size).j;
  return x < 0 && order % 2 == 1 ? -j : j;
}

VKKCC_DEVICE double bessel_y(int order, double x) {
  return order < 0 || !(x >= 0) ? __builtin_nan("") : raised_bessel(order, std::fabs(x)).y;
}

VKKCC_DEVICE double bessel_i(int order, double x) {
  double size = std::fabs(x), term = 1, total = 1;
  if (size < large_bessel_argument) {
    for (int k = 1; k < 48; ++k)
      total += term *= x * x / (4 * k * (k + order));
    return order == 0 ? total : total * x / 2;
  }
  for (int k = 1; k <= 24; ++k)
    total += term *= ((2 * k - 1) * (2 * k - 1) - 4 * order) / (8 * k * size);
  double root = std::exp(size / 2);
  total = std::isinf(size) ? size : root * total / std::sqrt(2 * pi * size) * root;
  return order == 0 ? total : std::copysign(total, x);
}

} // namespace vkkcc

#define VKKCC_BESSEL(T, f)                                                                         \
  static VKKCC_DEVICE T j0##f(T x) { return T(vkkcc::bessel_j(0, x)); }                            \
  static VKKCC_DEVICE T j1##f(T x) { return T(vkkcc::bessel_j(1, x)); }                            \
  static VKKCC_DEVICE T jn##f(int order, T x) { return T(vkkcc::bessel_j(order, x)); }             \
  static VKKCC_DEVICE T y0##f(T x) { return T(vkkcc::bessel_y(0, x)); }                            \
  static VKKCC_DEVICE T y1##f(T x) { return T(vkkcc::bessel_y(1, x)); }                            \
  static VKKCC_DEVICE T yn##f(int order, T x) { return T(vkkcc::bessel_y(order, x)); }             \
  static VKKCC_DEVICE T cyl_bessel_i0##f(T x) { return T(vkkcc::bessel_i(0, x)); }                 \
  static VKKCC_DEVICE T cyl_bessel_i1##f(T x) { return T(vkkcc::bessel_i(1, x)); }
VKKCC_BESSEL(float, f)
VKKCC_BESSEL(double, )
#undef VKKCC_BESSEL
