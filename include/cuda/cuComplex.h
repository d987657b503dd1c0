// Complex numbers as pairs, for C and C++.
#pragma once

#include <math.h>
#include <vector_functions.h>

typedef float2 cuFloatComplex;
typedef float2 cuComplex;
typedef double2 cuDoubleComplex;

// A quotient is scaled, so that the squares of its divisor cannot overflow.
#define VKKCC_COMPLEX(Complex, T, f)                                                               \
  static VKKCC_SHARED Complex make_##Complex(T real, T imaginary) {                                \
    return make_##T##2(real, imaginary);                                                           \
  }                                                                                                \
  static VKKCC_SHARED T cuCreal##f(Complex z) { return z.x; }                                      \
  static VKKCC_SHARED T cuCimag##f(Complex z) { return z.y; }                                      \
  static VKKCC_SHARED T cuCabs##f(Complex z) { return hypot##f(z.x, z.y); }                        \
  static VKKCC_SHARED Complex cuConj##f(Complex z) { return make_##T##2(z.x, -z.y); }              \
  static VKKCC_SHARED Complex cuCadd##f(Complex a, Complex b) {                                    \
    return make_##T##2(a.x + b.x, a.y + b.y);                                                      \
  }                                                                                                \
  static VKKCC_SHARED Complex cuCsub##f(Complex a, Complex b) {                                    \
    return make_##T##2(a.x - b.x, a.y - b.y);                                                      \
  }                                                                                                \
  static VKKCC_SHARED Complex cuCmul##f(Complex a, Complex b) {                                    \
    return make_##T##2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                              \
  }                                                                                                \
  static VKKCC_SHARED Complex cuCfma##f(Complex a, Complex b, Complex c) {                         \
    return cuCadd##f(cuCmul##f(a, b), c);                                                          \
  }                                                                                                \
  static VKKCC_SHARED Complex cuCdiv##f(Complex a, Complex b) {                                    \
    T scale = 1 / (fabs##f(b.x) + fabs##f(b.y));                                                   \
    Complex unit = make_##T##2(b.x * scale, -b.y * scale);                                         \
    Complex top = cuCmul##f(make_##T##2(a.x * scale, a.y * scale), unit);                          \
    T bottom = unit.x * unit.x + unit.y * unit.y;                                                  \
    return make_##T##2(top.x / bottom, top.y / bottom);                                            \
  }
VKKCC_COMPLEX(cuFloatComplex, float, f)
VKKCC_COMPLEX(cuDoubleComplex, double, )
#undef VKKCC_COMPLEX

static VKKCC_SHARED cuComplex make_cuComplex(float real, float imaginary) {
  return make_float2(real, imaginary);
}
static VKKCC_SHARED cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex z) {
  return make_double2(z.x, z.y);
}
static VKKCC_SHARED cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex z) {
  return make_float2((float)z.x, (float)z.y);
}
