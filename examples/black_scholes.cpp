// Prices of European options. The two statements are fused, and what they share is computed once.
//
//   vkkc black_scholes.cpp -o black_scholes.vkk --explain
//   vkkc-run black_scholes.vkk black_scholes 'spot=[42]' 'strike=[40]' 'years=[0.5]' rate=0.1
//     volatility=0.2 call=zeros:1 put=zeros:1 --print call --print put
#include <vkk/kernel.h>

using vkk::view;

static auto normal_cdf(const auto& x) { return 0.5F + 0.5F * vkk::erf(x * 0.70710678F); }

[[vkk::array_kernel]] void black_scholes(view<const float> spot, view<const float> strike,
                                         view<const float> years, float rate, float volatility,
                                         view<float> call, view<float> put) {
  auto spread = volatility * vkk::sqrt(years);
  auto d1 = (vkk::log(spot / strike) + (rate + 0.5F * volatility * volatility) * years) / spread;
  auto discounted = strike * vkk::exp(-rate * years);
  auto price = spot * normal_cdf(d1) - discounted * normal_cdf(d1 - spread);
  call = price;
  put = price - spot + discounted;
}
