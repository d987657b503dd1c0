// Marsaglia's xorwow generator ("Xorshift RNGs", 2003), with cuRAND's seeding and subsequences.
#pragma once

#include <cuda_runtime.h>

struct curandStateXORWOW {
  unsigned d, v[5];
  int boxmuller_flag, boxmuller_flag_double;
  float boxmuller_extra;
  double boxmuller_extra_double;
};
using curandStateXORWOW_t = curandStateXORWOW;
using curandState_t = curandStateXORWOW;
using curandState = curandStateXORWOW;

namespace vkkcc::random {

constexpr unsigned weyl_step = 362437;

VKKCC_SHARED void xorshift(unsigned (&v)[5]) {
  unsigned t = v[0] ^ (v[0] >> 2);
  for (int word = 0; word < 4; ++word)
    v[word] = v[word + 1];
  v[4] ^= (v[4] << 4) ^ t ^ (t << 1);
}

// `xorshift` is a linear map on 160 bits. So n steps are the polynomial x^n of that map, reduced
// modulo its characteristic polynomial (Haramoto and others, "Efficient jump ahead", 2008).
struct polynomial {
  unsigned words[5];
};

VKKCC_SHARED void times_x(unsigned (&words)[5]) {
  constexpr unsigned x_to_160[5] = {0x00060001, 0x08610030, 0x00062121, 0x0f3c0035, 0x00000f0e};
  unsigned overflow = -(words[4] >> 31);
  for (int word = 4; word >= 0; --word)
    words[word] =
        (words[word] << 1 | (word > 0 ? words[word - 1] >> 31 : 0)) ^ (overflow & x_to_160[word]);
}

/// Replaces `v` with `p(step)` of it.
template <class Step> VKKCC_SHARED void apply(polynomial p, unsigned (&v)[5], Step step) {
  unsigned sum[5] = {};
  for (int left = 5; left > 0; --left) {
    for (int bit = 0; bit < 32; ++bit) {
      unsigned chosen = -(p.words[0] >> bit & 1);
      for (int word = 0; word < 5; ++word)
        sum[word] ^= v[word] & chosen;
      step(v);
    }
    p = {{p.words[1], p.words[2], p.words[3], p.words[4]}};
  }
  for (int word = 0; word < 5; ++word)
    v[word] = sum[word];
}

/// Takes `count` times as many steps as `stride` stands for.
VKKCC_SHARED void jump(unsigned (&v)[5], polynomial stride, unsigned long long count) {
  for (; count != 0; count >>= 1) {
    if (count & 1)
      apply(stride, v, [](unsigned(&state)[5]) { xorshift(state); });
    if (count > 1)
      apply(stride, stride.words, [](unsigned(&words)[5]) { times_x(words); });
  }
}

} // namespace vkkcc::random

VKKCC_SHARED unsigned curand(curandStateXORWOW* state) {
  vkkcc::random::xorshift(state->v);
  state->d += vkkcc::random::weyl_step;
  return state->v[4] + state->d;
}

VKKCC_SHARED void skipahead(unsigned long long count, curandStateXORWOW* state) {
  curandStateXORWOW own = *state;
  vkkcc::random::jump(own.v, {{2}}, count);
  own.d += vkkcc::random::weyl_step * static_cast<unsigned>(count);
  *state = own;
}

/// A subsequence has 2^67 numbers, after which the 32-bit counter `d` is where it was.
VKKCC_SHARED void skipahead_sequence(unsigned long long count, curandStateXORWOW* state) {
  constexpr vkkcc::random::polynomial x_to_2_to_67 = {
      {0x26294934, 0x77bbc248, 0x1a87dad0, 0x930052d4, 0x947e6dd2}};
  curandStateXORWOW own = *state;
  vkkcc::random::jump(own.v, x_to_2_to_67, count);
  *state = own;
}

VKKCC_SHARED void curand_init(unsigned long long seed, unsigned long long subsequence,
                              unsigned long long offset, curandStateXORWOW* state) {
  unsigned low = (static_cast<unsigned>(seed) ^ 0xaad26b49) * 1099087573u;
  unsigned high = (static_cast<unsigned>(seed >> 32) ^ 0xf7dcefdd) * 2591861531u;
  curandStateXORWOW own = {
      6615241 + low + high,
      {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low}};
  skipahead_sequence(subsequence, &own);
  skipahead(offset, &own);
  *state = own;
}
