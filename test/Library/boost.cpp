// Boost.Math, with its default policy, and Boost.Multiprecision compile unmodified.
// SLOW: the headers take long to parse.
// lavapipe would take long to optimize these kernels.
// RUN: env GALLIVM_PERF=nopt \
// RUN:   %python %S/../Language/Inputs/same_as_host.py -isystem %prefix/include %s %t %cxx
#include "Inputs/results.h"

#include <boost/math/distributions/normal.hpp>
#include <boost/math/special_functions/bessel.hpp>
#include <boost/math/special_functions/ellint_1.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <boost/multiprecision/cpp_int.hpp>

[[vkk::kernel]] void special_functions(Inputs inputs, vkk::view<int, 2> exact,
                                       vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  Results put(exact, close);
  double x = (in[0] + 1001) / 250.0, p = (in[1] + 1001) / 2002.0;
  put(boost::math::tgamma(x), boost::math::erf_inv(p), boost::math::ellint_1(p));
  put(boost::math::gamma_p(x, 3 * p), boost::math::cyl_bessel_j(2, x));
  put(boost::math::quantile(boost::math::normal(1, x), p));
}

[[vkk::kernel]] void big_integers(Inputs inputs, vkk::view<int, 2> exact,
                                  vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  Results put(exact, close);
  using boost::multiprecision::uint256_t;
  uint256_t a = in[0] + 1001, modulus = (uint256_t(1) << 127) - 1;
  for (int i = 1; i < 20; ++i)
    a = a * (in[i] + 2000) + i;
  for (const uint256_t& result : {a, a / (in[1] + 1001), a % modulus, (a >> 77) * a})
    for (int word = 0; word < 8; ++word)
      put(static_cast<unsigned>(result >> 32 * word & 0xffffffff));
}
