// The integer intrinsics against their definitions, written out bit by bit or in wider types.
// RUN: vkkcc -O1 %s -o %t && %t

#include "Inputs/evaluate.h"

#include <algorithm>

using T = unsigned long long;

int count_ones(T x) { return x == 0 ? 0 : int(x & 1) + count_ones(x >> 1); }
int width_of(T x) { return x == 0 ? 0 : 1 + width_of(x >> 1); }
T reversed(T x, int bits) {
  return bits == 0 ? 0 : (x & 1) << (bits - 1) | reversed(x >> 1, bits - 1);
}
T joined(T low, T high) { return high << 32 | unsigned(low); }

template <class Part, class Work> unsigned each_part(unsigned a, unsigned b, Work work) {
  constexpr int bits = 8 * sizeof(Part);
  unsigned result = 0;
  for (int at = 0; at < 32; at += bits)
    result |= unsigned(work(int(Part(a >> at)), int(Part(b >> at))) & ((1 << bits) - 1)) << at;
  return result;
}

template <class Part, class Work> int sum_of_parts(unsigned a, unsigned b, Work work) {
  int sum = 0;
  each_part<Part>(a, b, [&](int x, int y) { return sum += work(x, y); });
  return sum;
}

int main() {
  auto all = make_operands<T>({0, 1, ~0ull, 0x80000000, 0x7fff8000, 1ull << 63, 32},
                              [](auto& bits) { return bits(); });
  SAME(int, all, __popc(a) + 100 * __popcll(b), count_ones(unsigned(a)) + 100 * count_ones(b));
  SAME(int, all, __clz(a) + 100 * __clzll(b),
       32 - width_of(unsigned(a)) + 100 * (64 - width_of(b)));
  SAME(int, all, __ffs(a) + 100 * __ffsll(b), width_of(unsigned(a & -a)) + 100 * width_of(b & -b));
  SAME(T, all, __brev(a) ^ __brevll(b), reversed(a, 32) ^ reversed(b, 64));
  SAME(unsigned, all, __fns(a, 0, 2), width_of(unsigned((a & (a - 1)) & -(a & (a - 1)))) - 1);
  SAME(unsigned, all, __byte_perm(a, b, c),
       each_part<uint8_t>((c & 7) | (c & 0x70) << 4 | (c & 0x700) << 8 | (c & 0x7000) << 12, 0,
                          [&](int from, int) { return joined(a, b) >> 8 * from; }));
  SAME(unsigned, all, __funnelshift_l(a, b, c), joined(a, b) << c % 32 >> 32);
  SAME(unsigned, all, __funnelshift_rc(a, b, c % 40), joined(a, b) >> std::min(c % 40, 32ull));
  SAME(int, all, __mul24(a, b), (long(a << 40) >> 40) * (long(b << 40) >> 40));
  SAME(int, all, __mulhi(a, b), long(int(a)) * int(b) >> 32);
  SAME(T, all, __umul64hi(a, b), __uint128_t(a) * b >> 64);
  SAME(T, all, __mul64hi(a, b), __int128_t(long(a)) * long(b) >> 64);
  SAME(int, all, __rhadd(a, b), (long(int(a)) + int(b) + 1) >> 1);
  SAME(unsigned, all, __sad(a, b, c), std::labs(long(int(a)) - int(b)) + c);
  SAME(int, all, __dp4a(int(a), int(b), int(c)),
       sum_of_parts<int8_t>(a, b, std::multiplies<>()) + c);
  SAME(unsigned, all, __dp2a_hi(unsigned(a), unsigned(b), 0u),
       (a & 0xffff) * (b >> 16 & 0xff) + (a >> 16 & 0xffff) * (b >> 24 & 0xff));
  SAME(int, all, __viaddmin_s32_relu(a, b, c), std::max(std::min(int(a + b), int(c)), 0));
  SAME(unsigned, all, __vimax3_s16x2(a, b, 0x50005),
       each_part<int16_t>(a, b, [](int x, int y) { return std::max(std::max(x, y), 5); }));
  return failures;
}
