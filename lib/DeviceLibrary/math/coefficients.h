// Written by generator/generate.py; do not edit. A function is its comment's P.
// clang-format off
#pragma once

#include "arithmetic.h"

namespace vkk::math {

template <class T> constexpr T sqrt_half = by_type<T>(0x1.6a09e6p-1f, 0x1.6a09e667f3bcdp-1);
template <class T> constexpr T two_over_pi = by_type<T>(0x1.45f306p-1f, 0x1.45f306dc9c883p-1);
template <class T> constexpr T ln2 = by_type<T>(0x1.62e43p-1f, 0x1.62e42fefa39efp-1);
template <class T> constexpr T ln10_high = by_type<T>(0x1.26bb1cp+1f, 0x1.26bb1bbb55516p+1);
template <class T> constexpr T ln10_low = by_type<T>(-0x1.12aabap-25f, -0x1.f48ad494ea3e9p-53);
template <class T> constexpr T log2_e_high = by_type<T>(0x1.715476p+0f, 0x1.71547652b82fep+0);
template <class T> constexpr T log2_e_low = by_type<T>(0x1.4ae0cp-26f, 0x1.777d0ffda0d24p-56);
template <class T> constexpr T log10_e_high = by_type<T>(0x1.bcb7b2p-2f, 0x1.bcb7b1526e50ep-2);
template <class T> constexpr T log10_e_low = by_type<T>(-0x1.5b235ep-27f, 0x1.95355baaafad3p-57);
template <class T> constexpr T two_thirds_high = by_type<T>(0x1.555556p-1f, 0x1.5555555555555p-1);
template <class T> constexpr T two_thirds_low = by_type<T>(-0x1.555556p-26f, 0x1.5555555555555p-55);
template <class T> constexpr T half_pi_high = by_type<T>(0x1.921fb6p+0f, 0x1.921fb54442d18p+0);
template <class T> constexpr T half_pi_low = by_type<T>(-0x1.777a5cp-25f, 0x1.1a62633145c07p-54);
template <class T> constexpr T half_pi_lowest = by_type<T>(-0x1.ee59dap-50f,
    -0x1.f1976b7ed8fbcp-110);
// (log(2 pi) - 1) / 2
template <class T> constexpr T stirling_high = by_type<T>(0x1.acfe3ap-2f, 0x1.acfe390c97d69p-2);
template <class T> constexpr T stirling_low = by_type<T>(-0x1.e6d052p-27f, 0x1.3494bc9001442p-56);
// These high parts are short, so that their product with any exponent is exact.
template <class T> constexpr T ln2_high = by_type<T>(0x1.62e4p-1f, 0x1.62e42fefa4p-1);
template <class T> constexpr T ln2_low = by_type<T>(0x1.7f7d1cp-20f, -0x1.8432a1b0e2634p-43);
template <class T> constexpr T log10_2_high = by_type<T>(0x1.344p-2f, 0x1.34413509f8p-2);
template <class T> constexpr T log10_2_low = by_type<T>(0x1.3509f8p-18f, -0x1.80433b83b532ap-44);

/// 2 / pi in fixed point; the first word is its integer part.
constexpr u32 two_over_pi_float_words[] = {0x00000000, 0xa2f9836e, 0x4e441529, 0xfc2757d1,
    0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab};
/// pi / 2 in fixed point, with one bit before the point.
constexpr u32 half_pi_float_word = 0xc90fdaa2;

/// 2 / pi in fixed point; the first word is its integer part.
constexpr u64 two_over_pi_double_words[] = {0x0000000000000000, 0xa2f9836e4e441529,
    0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561, 0xb7246e3a424dd2e0,
    0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41,
    0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f,
    0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b, 0x3d0739f78a5292ea,
    0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab};
/// pi / 2 in fixed point, with one bit before the point.
constexpr u64 half_pi_double_word = 0xc90fdaa22168c235;

// e^x = 1 + x + x^2 P(x)
inline float exp_tail(float argument) { // x in [-0.347, 0.347], error 2^-26.1
  return polynomial(argument, 0x1.fffffep-2f, 0x1.5554bp-3f, 0x1.555718p-5f, 0x1.1227c2p-7f,
      0x1.6b71aap-10f);
}
inline double exp_tail(double argument) { // x in [-0.347, 0.347], error 2^-61.5
  return polynomial(argument, 0x1p-1, 0x1.5555555555559p-3, 0x1.555555555554dp-5,
      0x1.111111110f647p-7, 0x1.6c16c16c1ab0ap-10, 0x1.a01a01b00d17ep-13, 0x1.a01a018e0dc32p-16,
      0x1.71ddf7eeba671p-19, 0x1.27e5132dc6f52p-22, 0x1.af5f721520f2fp-26, 0x1.1f1a694667941p-29);
}

// log(1 + x) = x + x^2 P(x)
inline float log1p_tail(float argument) { // x in [-0.293, 0.4143], error 2^-27.8
  return polynomial(argument, -0x1.fffff8p-2f, 0x1.55555p-2f, -0x1.000432p-2f, 0x1.99a418p-3f,
      -0x1.5425b4p-3f, 0x1.226e12p-3f, -0x1.0f40b2p-3f, 0x1.086166p-3f, -0x1.384304p-4f);
}

// log((1 + x) / (1 - x)) = 2x + x^3 P(x^2)
inline double log_ratio_tail(double argument) { // x in [0, 0.1716], error 2^-59.5
  return polynomial(argument, 0x1.5555555555592p-1, 0x1.999999997ff31p-2, 0x1.24924941e00cdp-2,
      0x1.c71c5214ec373p-3, 0x1.74663ced60cf6p-3, 0x1.39a1e53427024p-3, 0x1.2f0403e45fe5bp-3);
}

// log((1 + x) / (1 - x)) = 2x + 2x^3 / 3 + x^5 P(x^2)
inline float log_ratio_far_tail(float argument) { // x in [0, 0.1716], error 2^-36.8
  return polynomial(argument, 0x1.999ap-2f, 0x1.24528p-2f, 0x1.dfa11ep-3f);
}
inline double log_ratio_far_tail(double argument) { // x in [0, 0.1716], error 2^-66.3
  return polynomial(argument, 0x1.9999999999b3p-2, 0x1.2492492457d61p-2, 0x1.c71c722d674f9p-3,
      0x1.745ce9e273ccfp-3, 0x1.3b1eec525a785p-3, 0x1.0f7fe0560b43p-3, 0x1.0e431c08dda0fp-3);
}

// sin(x) = x + x^3 P(x^2)
inline float sin_tail(float argument) { // x in [0, 0.795], error 2^-27.8
  return polynomial(argument, -0x1.555544p-3f, 0x1.1106c4p-7f, -0x1.991ad2p-13f);
}
inline double sin_tail(double argument) { // x in [0, 0.795], error 2^-57.6
  return polynomial(argument, -0x1.5555555555546p-3, 0x1.111111110f427p-7, -0x1.a01a019b8882p-13,
      0x1.71de35014776bp-19, -0x1.ae5e0995db7cp-26, 0x1.5d7821b8f4b62p-33);
}

// cos(x) = 1 + x^2 P(x^2)
inline float cos_tail(float argument) { // x in [0, 0.795], error 2^-32.5
  return polynomial(argument, -0x1p-1f, 0x1.555548p-5f, -0x1.6c0b12p-10f, 0x1.999f4ep-16f);
}
inline double cos_tail(double argument) { // x in [0, 0.795], error 2^-63.7
  return polynomial(argument, -0x1p-1, 0x1.5555555555549p-5, -0x1.6c16c16c14bdp-10,
      0x1.a01a019c2516cp-16, -0x1.27e4f7a513514p-22, 0x1.1ee9a7c64409bp-29, -0x1.8f8b8512de23cp-37);
}

// tan(x) = x + x^3 P(x^2)
inline float tan_tail(float argument) { // x in [0, 0.795], error 2^-25.5
  return polynomial(argument, 0x1.5554c8p-2f, 0x1.11326p-3f, 0x1.b4f0c2p-5f, 0x1.949a56p-6f,
      0x1.60f8dep-9f, 0x1.3bdbccp-7f);
}
inline double tan_tail(double argument) { // x in [0, 0.795], error 2^-55.6
  return polynomial(argument, 0x1.55555555554c1p-2, 0x1.111111111b692p-3, 0x1.ba1ba1b209a12p-5,
      0x1.664f4a192c907p-6, 0x1.226e0618c810bp-7, 0x1.d6dae8be6daa4p-9, 0x1.7d46dc73912dbp-10,
      0x1.38a51fc292a4ep-11, 0x1.caaa1977afdcap-13, 0x1.2e054f2bdaa3p-13, -0x1.35119b1c980bp-15,
      0x1.9f23144342743p-14, -0x1.a332a9c451137p-15, 0x1.726852c65a028p-16);
}

// asin(x) = x + x^3 P(x^2)
inline float asin_tail(float argument) { // x in [0, 0.6], error 2^-27.4
  return polynomial(argument, 0x1.5554d8p-3f, 0x1.3365cp-4f, 0x1.66fda8p-5f, 0x1.2c801cp-5f,
      -0x1.20b15p-10f, 0x1.cac50cp-5f);
}
inline double asin_tail(double argument) { // x in [0, 0.6], error 2^-54.4
  return polynomial(argument, 0x1.55555555550cfp-3, 0x1.33333333bedbfp-4, 0x1.6db6db0f743ep-5,
      0x1.f1c73c8a99cdbp-6, 0x1.6e88678fd830cp-6, 0x1.1c847fda0656ep-6, 0x1.c4dcae868a32ap-7,
      0x1.9fef185b5c0f2p-7, 0x1.b9900ae5bad12p-9, 0x1.14caeff03fe24p-5, -0x1.0291de380b086p-4,
      0x1.198e7572bbe38p-3, -0x1.2713cc4eccd11p-3, 0x1.6d58cd1158c96p-4);
}

// atan(x) = x + x^3 P(x^2)
inline float atan_tail(float argument) { // x in [0, 1], error 2^-25.8
  return polynomial(argument, -0x1.5554dcp-2f, 0x1.9978eep-3f, -0x1.230ab2p-3f, 0x1.b4dffcp-4f,
      -0x1.355458p-4f, 0x1.61f888p-5f, -0x1.0c25c8p-6f, 0x1.7ec5f4p-9f);
}
inline double atan_tail(double argument) { // x in [0, 1], error 2^-57.6
  return polynomial(argument, -0x1.5555555555526p-2, 0x1.99999999955b7p-3, -0x1.249249237f668p-3,
      0x1.c71c717fd32d1p-4, -0x1.745d11aeb862cp-4, 0x1.3b13669d40b91p-4, -0x1.110e513febafep-4,
      0x1.e1bba78e83e8p-5, -0x1.ae5e77a9188e9p-5, 0x1.82dae7aee8bc8p-5, -0x1.59a4277e5010fp-5,
      0x1.2c2eaad8d8973p-5, -0x1.e9faf6bbb788p-6, 0x1.683dd4dcc8a54p-6, -0x1.c7919ed86db52p-7,
      0x1.d7bb8233a533bp-8, -0x1.7a3bca3ab031cp-9, 0x1.b3fd892b06723p-11, -0x1.3f385df8225f2p-13,
      0x1.bbf06d8d8436bp-17);
}

// sinh(x) = x + x^3 P(x^2)
inline float sinh_tail(float argument) { // x in [0, 1], error 2^-31.4
  return polynomial(argument, 0x1.555556p-3f, 0x1.1110eap-7f, 0x1.a01c22p-13f, 0x1.76771ep-19f);
}
inline double sinh_tail(double argument) { // x in [0, 1], error 2^-61.5
  return polynomial(argument, 0x1.5555555555556p-3, 0x1.111111111103fp-7, 0x1.a01a01a031b22p-13,
      0x1.71de3a403735ap-19, 0x1.ae646b66674b5p-26, 0x1.6118d5d6f2852p-33, 0x1.b5319482fa28fp-41);
}

// tanh(x) = x + x^3 P(x^2)
inline float tanh_tail(float argument) { // x in [0, 1.1], error 2^-25.8
  return polynomial(argument, -0x1.55550ap-2f, 0x1.11045ep-3f, -0x1.b8a22p-5f, 0x1.5ba6dp-6f,
      -0x1.eeea48p-8f, 0x1.084bdp-9f, -0x1.239a54p-12f);
}
inline double tanh_tail(double argument) { // x in [0, 0.625], error 2^-56.4
  return polynomial(argument, -0x1.55555555554ffp-2, 0x1.111111110aca6p-3, -0x1.ba1ba1b504ef8p-5,
      0x1.664f477aa8da8p-6, -0x1.226e1627b4dc5p-7, 0x1.d6cf2799008e5p-9, -0x1.7d689f0df39ddp-10,
      0x1.3365fad4e5a8ap-11, -0x1.df54ca6ec7005p-13, 0x1.438fb6860069p-14, -0x1.0da49bf86e38cp-16);
}

// erf(x) = x + x P(x^2)
inline float erf_tail(float argument) { // x in [0, 1], error 2^-29.3
  return polynomial(argument, 0x1.06eba8p-3f, -0x1.81273ep-2f, 0x1.ce2cf2p-4f, -0x1.b7f88cp-6f,
      0x1.54017p-8f, -0x1.a3d7ecp-11f, 0x1.4916f2p-14f);
}
inline double erf_tail(double argument) { // x in [0, 1], error 2^-56.0
  return polynomial(argument, 0x1.06eba8214db68p-3, -0x1.812746b0379b2p-2, 0x1.ce2f21a0408cfp-4,
      -0x1.b82ce311edfd2p-6, 0x1.565bccf7e093ep-8, -0x1.c02db0144bc94p-11, 0x1.f9a2b74d2d2b8p-14,
      -0x1.f4ca1fce5f9bep-17, 0x1.b97e3f40b6329p-20, -0x1.5bfe5831779fep-23, 0x1.d6e30f87579b6p-27,
      -0x1.ab1362d6dae79p-31);
}

// erf(x) = 1 - 2^P(x - 1)
inline float log2_erfc(float argument) { // x in [1, 4], error 2^-27.5
  return polynomial(argument, -0x1.558eaep+1f, -0x1.e75318p+1f, -0x1.376416p+0f, -0x1.ea4274p-5f,
      0x1.d24f5ep-7f, -0x1.55fa4p-9f, 0x1.125bdcp-12f);
}
inline double log2_erfc(double argument) { // x in [1, 6], error 2^-57.0
  return polynomial(argument, -0x1.558eada6637f3p+1, -0x1.e75328fe78c3p+1, -0x1.37627e9b5d71ep+0,
      -0x1.eb313686225bep-5, 0x1.da576418d53e8p-7, -0x1.7603daa6880ep-9, 0x1.6701cc869937ap-12,
      0x1.3e3b5486b14a2p-15, -0x1.49255f994699p-15, 0x1.d410f7cb6151p-17, -0x1.9c616fca7aab3p-19,
      0x1.3acac8dcf4202p-22, 0x1.6c947ffdbfa0ap-24, -0x1.a19de75016e2dp-25, 0x1.aa3f3e54f396ap-27,
      -0x1.084a139e6254ap-29, 0x1.7f0aa3d19d03cp-33, -0x1.f47b3c2c9c93bp-38);
}

// (1 + 2a) e^(a^2) erfc(a) = 1 + P(x), where x = (a - 3) / (a + 3)
inline float scaled_erfc_tail(float argument) { // x in [-1, 0.556], error 2^-24.7
  return polynomial(argument, 0x1.03148ep-2f, -0x1.15c07ap-3f, -0x1.85a97p-5f, 0x1.09817ep-3f,
      -0x1.e8522ap-4f, 0x1.180692p-4f, -0x1.897e5p-6f, 0x1.20b164p-9f, 0x1.21cc44p-9f,
      -0x1.681588p-13f);
}
inline double scaled_erfc_tail(double argument) { // x in [-1, 0.807], error 2^-54.9
  return polynomial(argument, 0x1.03148b5f9261dp-2, -0x1.15c084bb9e8dbp-3, -0x1.85a15c58aa5e3p-5,
      0x1.098366a5b3c59p-3, -0x1.e88b803a49bfcp-4, 0x1.17ca28781bd5ap-4, -0x1.8574c40b7e1d2p-6,
      0x1.4b884df329ddbp-9, 0x1.ef1bdcfb97871p-10, -0x1.98db467e21f7ep-11, -0x1.b9124c91bd27dp-14,
      0x1.0659607e42693p-13, 0x1.4c17f70a311d3p-18, -0x1.5125bd74e250fp-16, -0x1.8702fbbde6b6cp-21,
      0x1.d0a3594e7b588p-19, 0x1.7751ae44bd9f1p-22, -0x1.435d6a0dd3878p-21, -0x1.19467c8530579p-23,
      0x1.82894958877bcp-24, 0x1.1652d4a97e847p-25, -0x1.11078dda3d691p-27, -0x1.1057bc622b7bcp-28);
}

// sin(pi x) / (pi x) = 1 + x^2 P(x^2)
inline float sinc_tail(float argument) { // x in [0, 0.5], error 2^-27.2
  return polynomial(argument, -0x1.a51a5ap+0f, 0x1.9f993cp-1f, -0x1.8607dp-3f, 0x1.95019ap-6f);
}
inline double sinc_tail(double argument) { // x in [0, 0.5], error 2^-61.3
  return polynomial(argument, -0x1.a51a6625307d3p+0, 0x1.9f9cb402bc429p-1, -0x1.86a8e4720a1dep-3,
      0x1.ac6805cc89ca6p-6, -0x1.33816997cc94fp-9, 0x1.3746a18b3b344p-13, -0x1.d3e6a60cefc9ep-18,
      0x1.07439d9e440b6p-22);
}

// 1 / gamma(1 + x) = 1 + x P(x)
inline float reciprocal_gamma_tail(float argument) { // x in [-0.5, 0.5], error 2^-26.4
  return polynomial(argument, 0x1.2788dp-1f, -0x1.4fcf4p-1f, -0x1.5816c2p-5f, 0x1.551268p-3f,
      -0x1.59a206p-5f, -0x1.3b9d06p-7f, 0x1.d6e37ep-8f, -0x1.209fbep-10f, -0x1.4fd97ep-13f);
}
inline double reciprocal_gamma_tail(double argument) { // x in [-0.5, 0.5], error 2^-56.7
  return polynomial(argument, 0x1.2788cfc6fb619p-1, -0x1.4fcf4026afa2ep-1, -0x1.5815e8fa270cep-5,
      0x1.5512320b44008p-3, -0x1.59af103c32398p-5, -0x1.3b4af2848d6e3p-7, 0x1.d919c5268d17cp-8,
      -0x1.317112c96c1c7p-10, -0x1.c364fc197a448p-13, 0x1.0c8a777983fbbp-13, -0x1.51cf17897845ep-16,
      -0x1.4fa9e560b3edcp-20, 0x1.304ac3d2c86d9p-20, -0x1.b9e49a4d911a8p-23, 0x1.4e34437ee1bcbp-28,
      0x1.6557843df07ecp-28);
}

// lgamma(2 + x) = x P(x)
inline float lgamma_near_two(float argument) { // x in [-0.5, 0.5], error 2^-25.9
  return polynomial(argument, 0x1.b0ee6p-2f, 0x1.4a34ccp-2f, -0x1.13df94p-4f, 0x1.513476p-6f,
      -0x1.e4739ap-8f, 0x1.7995b2p-9f, -0x1.2e27c2p-10f, 0x1.28ebb8p-11f, -0x1.4a03b6p-12f);
}
inline double lgamma_near_two(double argument) { // x in [-0.5, 0.5], error 2^-56.1
  return polynomial(argument, 0x1.b0ee6072093cep-2, 0x1.4a34cc4a60fa7p-2, -0x1.13e001a5575bbp-4,
      0x1.51322ac7d7c9ap-6, -0x1.e404fc21a19ffp-8, 0x1.7add6eaea0defp-9, -0x1.38ac5c240fe35p-10,
      0x1.0b36af1d75b83p-11, -0x1.d3fd5010ae084p-13, 0x1.a127e5624ddb4p-14, -0x1.78dde88de33eep-15,
      0x1.5805f73266dadp-16, -0x1.3cc3e751db3b4p-17, 0x1.264e7f90536fbp-18, -0x1.1196ef7ef438fp-19,
      0x1.ed073d7273939p-21, -0x1.db67c132f5a35p-22, 0x1.2cedc77b6cfddp-22, -0x1.0aa3b903885aap-23);
}

// lgamma(a) = (a - 1/2) log(a) - a + log(2 pi) / 2 + x P(x^2), where x = 1 / a
inline float stirling_tail(float argument) { // x in [0, 0.125], error 2^-29.3
  return polynomial(argument, 0x1.555546p-4f, -0x1.6a1b44p-9f);
}
inline double stirling_tail(double argument) { // x in [0, 0.125], error 2^-58.6
  return polynomial(argument, 0x1.5555555555545p-4, -0x1.6c16c16b2d41ep-9, 0x1.a019fa3536a72p-11,
      -0x1.380d0789a5218p-11, 0x1.b68ce26a9ed72p-11, -0x1.ac4006f362b7dp-10);
}

} // namespace vkk::math
