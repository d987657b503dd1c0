// Each SIMD intrinsic against its definition for one part, for every pair of bytes.
// RUN: vkkcc -O1 %s -o %t && %t

#include "Inputs/evaluate.h"

#include <algorithm>

using T = unsigned;

template <class Part> constexpr int part_bits = 8 * sizeof(Part);

template <class Part, class Work> unsigned each_part(T a, T b, Work work) {
  unsigned result = 0;
  for (int at = 0; at < 32; at += part_bits<Part>)
    result |= T(work(int(Part(a >> at)), int(Part(b >> at))) & ((1 << part_bits<Part>)-1)) << at;
  return result;
}

template <class Part> unsigned total_distance(T a, T b) {
  unsigned sum = 0;
  each_part<Part>(a, b, [&](int x, int y) { return sum += std::abs(x - y); });
  return sum;
}

template <class Part> int saturated(int x) {
  return std::clamp<int>(x, std::numeric_limits<Part>::min(), std::numeric_limits<Part>::max());
}

/// Each pair of bytes is in the second byte once. The other bytes are mostly near their limits.
std::vector<Operands<T>> all_operands() {
  std::mt19937 bits(1);
  auto around = [&](T byte) {
    constexpr T edges[] = {0, 1, 0x7f, 0x80, 0xfe, 0xff};
    T word = byte << 8;
    for (int at : {0, 16, 24})
      word |= (bits() % 4 != 0 ? edges[bits() % 6] : bits() % 256) << at;
    return word;
  };
  std::vector<Operands<T>> all;
  all.reserve(1 << 16);
  for (T pair = 0; pair < 1 << 16; ++pair)
    all.push_back({around(pair >> 8), around(pair & 255), T(bits())});
  return all;
}

#define OF_PARTS(Type, call, value)                                                                \
  SAME(T, all, call, each_part<Type>(a, b, [](int x, int y) {                                      \
         using Part = Type;                                                                        \
         return value;                                                                             \
       }))
#define UNARY(name, value)                                                                         \
  OF_PARTS(int16_t, __v##name##2(a), value);                                                       \
  OF_PARTS(int8_t, __v##name##4(a), value)
#define BINARY(sign, name, value)                                                                  \
  OF_PARTS(sign##16_t, __v##name##2(a, b), value);                                                 \
  OF_PARTS(sign##8_t, __v##name##4(a, b), value)
#define EITHER_SIGN(name, value)                                                                   \
  BINARY(int, name##s, value);                                                                     \
  BINARY(uint, name##u, value)
#define ORDER(name, relation)                                                                      \
  EITHER_SIGN(cmp##name, x relation y ? -1 : 0);                                                   \
  EITHER_SIGN(set##name, x relation y ? 1 : 0)

int main() {
  auto all = all_operands();
  UNARY(abs, std::abs(x));
  UNARY(absss, saturated<Part>(std::abs(x)));
  UNARY(neg, -x);
  UNARY(negss, saturated<Part>(-x));
  BINARY(uint, add, x + y);
  BINARY(uint, sub, x - y);
  BINARY(int, addss, saturated<Part>(x + y));
  BINARY(uint, addus, saturated<Part>(x + y));
  BINARY(int, subss, saturated<Part>(x - y));
  BINARY(uint, subus, saturated<Part>(x - y));
  BINARY(uint, haddu, (x + y) / 2);
  BINARY(uint, cmpeq, x == y ? -1 : 0);
  BINARY(uint, cmpne, x != y ? -1 : 0);
  BINARY(uint, seteq, x == y ? 1 : 0);
  BINARY(uint, setne, x != y ? 1 : 0);
  EITHER_SIGN(avg, int(std::lround((x + y) / 2.0)));
  EITHER_SIGN(absdiff, std::abs(x - y));
  EITHER_SIGN(max, std::max(x, y));
  EITHER_SIGN(min, std::min(x, y));
  ORDER(lt, <);
  ORDER(le, <=);
  ORDER(gt, >);
  ORDER(ge, >=);
  SAME(T, all, __vsads2(a, b), total_distance<int16_t>(a, b));
  SAME(T, all, __vsadu2(a, b), total_distance<uint16_t>(a, b));
  SAME(T, all, __vsads4(a, b), total_distance<int8_t>(a, b));
  SAME(T, all, __vsadu4(a, b), total_distance<uint8_t>(a, b));
  return failures;
}
