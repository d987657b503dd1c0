// __half and bfloat16, on the device and on the host, against a search for the nearest value.
// RUN: vkkcc -O1 %s -o %t && %t

#include "Inputs/evaluate.h"

#include <cuda_bf16.h>

using Wide = long double;

/// In a format with so many digits, and with exponents from `least` up to `1 - least`.
Wide rounded(Wide x, int digits, int least, Wide (*to_whole)(Wide) = rintl) {
  if (x == 0 || !std::isfinite(x))
    return x;
  int unit = std::max(ilogbl(x), least) - digits + 1;
  Wide value = ldexpl(to_whole(ldexpl(x, -unit)), unit);
  return fabsl(value) < ldexpl(1, 2 - least) ? value : value * INFINITY;
}

template <class Narrow, class Pair, int Digits, int Least> void test_format() {
  using T = double;
  auto round = [](Wide x) { return rounded(x, Digits, Least); };
  // Just past a tie, which a rounding through floats would lose.
  const T past_tie = 1 + ldexp(1, -Digits) + 0x1p-40;
  auto any =
      make_operands<T>({0, -0.0, past_tie, 65519, 65520, 1e-7, INFINITY, NAN}, [](auto& bits) {
        return ldexp(double(long(bits())), int(bits() % 44) - 88);
      });
  for (auto [a, b, c] : any)
    CHECK(agrees<float>(Narrow(a), round(a), 0, 0));
  SAME(float, any, Narrow(a), round(a));
  SAME(float, any, Narrow(a) + Narrow(b), round(round(a) + round(b)));
  SAME(float, any, Narrow(a) * Narrow(b), round(round(a) * round(b)));
  SAME(float, any, __hdiv(Narrow(a), Narrow(b)), round(round(a) / round(b)));
  SAME(float, any, __hfma(Narrow(a), Narrow(b), Narrow(c)),
       round(fmal(round(a), round(b), round(c))));
  SAME(float, any, (Pair(a, b) - Pair(c, c)).y, round(round(b) - round(c)));
  SAME(float, any, __low2float(__lowhigh2highlow(h2sqrt(Pair(a, b)))), round(sqrtl(round(b))));
  SAME(int, any,
       (Narrow(a) < Narrow(b)) + 2 * __hneu(Narrow(a), Narrow(b)) + 4 * __hisnan(Narrow(c)),
       (round(a) < round(b)) + 2 * (round(a) != round(b)) + 4 * std::isnan(c));
}

void test_directed() {
  using T = float;
  auto some = make_operands<T>({0, 1e-9f, -1e-9f}, std::uniform_real_distribution<T>(-3000, 3000));
  SAME(float, some, __float2half_rd(a), rounded(a, 11, -14, floorl));
  SAME(float, some, __float2half_rz(a), rounded(a, 11, -14, truncl));
  SAME(float, some, __float2bfloat16_ru(a), rounded(a, 8, -126, ceill));
  SAME(int, some, __half2int_rn(a), rintl(rounded(a, 11, -14)));
  SAME(float, some, __int2bfloat16_rn(int(a * 65536) + 1), rounded(int(a * 65536) + 1, 8, -126));
}

int main() {
  test_format<half, half2, 11, -14>();
  test_format<nv_bfloat16, nv_bfloat162, 8, -126>();
  test_directed();
  return failures;
}
