// lgamma with the sign of gamma, which libc++'s distributions call.
#include <math.h>

namespace {

template <class T> T withSign(T X, int *Sign) {
  *Sign = (X < 0 && floor(X / 2) * 2 != floor(X)) || (X == 0 && signbit(X)) ? -1 : 1;
  return lgamma(X);
}

} // namespace

extern "C" {
float lgammaf_r(float X, int *Sign) noexcept { return withSign(X, Sign); }
double lgamma_r(double X, int *Sign) noexcept { return withSign(X, Sign); }
long double lgammal_r(long double X, int *Sign) noexcept { return withSign(double(X), Sign); }
}
