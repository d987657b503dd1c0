// What every random program may use. Each function is defined for all values of its arguments.
#ifndef FUZZ_PRELUDE_H
#define FUZZ_PRELUDE_H

#include <bit>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <vkk/kernel.h>

using i8 = std::int8_t;
using u8 = std::uint8_t;
using i16 = std::int16_t;
using u16 = std::uint16_t;
using i32 = std::int32_t;
using u32 = std::uint32_t;
using i64 = std::int64_t;
using u64 = std::uint64_t;

// More than one subgroup on every device, so that barriers matter.
inline constexpr int lanes = 36;

/// The parts of the buffers that belong to one invocation.
struct Memory {
  const u32* input;
  u32* result;
  u32* words;
  u32* other_words; // Some launches pass the buffer of `words` again.
  vkk::view<u32, 2> grid;
  u8* bytes;
  u16* shorts;
  u64* wides;
  void* storage;
  u32* totals; // The same for all invocations.
  u32 uniform;
  int row, lane;
};

template <class T, int Size> struct Table {
  constexpr explicit Table(u32 seed) {
    u64 state = seed;
    for (T& value : values) {
      state = state * 6364136223846793005u + 1442695040888963407u;
      value = T(state >> 29 ^ state << 35);
    }
  }
  T values[Size]{};
};

union Overlay {
  u8 bytes[16];
  u16 shorts[8];
  u32 words[4];
  u64 wides[2];
  float reals[4];
};

template <class T> struct Cursor {
  explicit Cursor(T* first) : base(first), at(first) {}
  void restart(T* first) { base = at = first; }
  void step(u32 distance) { at = base + (at - base + distance % 4) % 4; }
  T* base;
  T* at;
};

/// Keeps floats far from overflow and from subnormals, which devices may flush.
template <class T> T tame(T x) {
  T size = x < 0 ? -x : x;
  return size > T(0x1p-20f) && size < T(0x1p20f) ? x : T(1.25f);
}

template <class T> u32 mix(u32 trace, T value) {
  if constexpr (std::is_floating_point_v<T>)
    return mix(trace, std::bit_cast<std::conditional_t<sizeof(T) == 4, u32, u64>>(tame(value)));
  else if constexpr (sizeof(T) == 8)
    return mix(mix(trace, u32(value)), u32(value >> 32));
  else
    return (std::rotl(trace, 11) ^ u32(value)) * 0x9e3779b1u + 1;
}

template <class T> void fill(T* region, u32 seed) {
  for (u32 k = 0; k < 8; ++k)
    region[k] = T(seed * (2 * k + 1) + k);
}

template <class T> void exchange(T& a, T& b) {
  T held = a;
  a = b;
  b = held;
}

template <class T> T* choose(bool first, T* a, T* b) {
  if (first)
    return a;
  return b;
}

/// Keeps `(c ? p : q)[i]` out of programs: g++ 12 can evaluate parts of `i` on only one side.
template <class T> T* same(T* pointer) { return pointer; }

inline u8* bytes_of(void* address) { return static_cast<u8*>(address); }
inline const u8* bytes_of(const void* address) { return static_cast<const u8*>(address); }

template <class T> T load(const void* address) {
  T value;
  std::memcpy(&value, address, sizeof value);
  return value;
}
template <class T> void store(void* address, T value) {
  std::memcpy(address, &value, sizeof value);
}

template <class T> struct [[gnu::packed, gnu::may_alias]] Unaligned {
  T value;
};
template <class T> T load_packed(const u8* address) {
  return reinterpret_cast<const Unaligned<T>*>(address)->value;
}
template <class T> void store_packed(u8* address, T value) {
  reinterpret_cast<Unaligned<T>*>(address)->value = value;
}

template <int Capacity> void copy_by_way_of(u8* target, const u8* source, u32 length) {
  u8 held[Capacity];
  std::memcpy(held, source, length);
  std::memcpy(target, held, length);
}

template <class T> using Unsigned = std::make_unsigned_t<T>;
/// Unsigned, and not promoted to `int`.
template <class T> using Wrapping = decltype(Unsigned<T>() + 0u);
template <class T> inline constexpr u32 width = 8 * sizeof(T);
template <class T> inline constexpr T lowest = std::is_signed_v<T> ? T(1ull << (width<T> - 1)) : 0;
template <class T> inline constexpr T highest = T(~lowest<T>);

template <class T> bool divides(T a, T b) { return b != 0 && (a != lowest<T> || b != T(-1)); }
template <class T> T quotient(T a, T b) { return divides(a, b) ? a / b : a; }
template <class T> T modulo(T a, T b) { return divides(a, b) ? a % b : a; }
template <class T> T shift_left(T a, u32 by) { return Wrapping<T>(a) << by % width<T>; }
template <class T> T shift_right(T a, u32 by) { return a >> by % width<T>; }
template <class T> T rotate(T a, u32 by) { return std::rotl(Unsigned<T>(a), int(by % width<T>)); }
template <class T> T smaller(T a, T b) { return a < b ? a : b; }
template <class T> T larger(T a, T b) { return a < b ? b : a; }
template <class T> T magnitude(T a) { return a > 0 ? a : T(-Wrapping<T>(a)); }
template <class T> int ones(T a) { return std::popcount(Unsigned<T>(a)); }
template <class T> int leading_zeros(T a) { return std::countl_zero(Unsigned<T>(a)); }
template <class T> int trailing_zeros(T a) { return std::countr_zero(Unsigned<T>(a)); }

template <class T> T swap_bytes(T a) {
  if constexpr (sizeof(T) == 8)
    return __builtin_bswap64(a);
  else
    return sizeof(T) == 2 ? __builtin_bswap16(a) : __builtin_bswap32(a);
}

template <class T> T saturating_add(T a, T b) {
  T sum;
  return !__builtin_add_overflow(a, b, &sum) ? sum : b > 0 ? highest<T> : lowest<T>;
}
template <class T> T saturating_sub(T a, T b) {
  T difference;
  return !__builtin_sub_overflow(a, b, &difference) ? difference : b > 0 ? lowest<T> : highest<T>;
}
template <class T> T checked_multiply(T a, T b) {
  T product;
  return __builtin_mul_overflow(a, b, &product) ? T(~product) : product;
}
template <class T> T high_product(T a, T b) {
  if constexpr (std::is_signed_v<T>)
    return i64(i32(a)) * i32(b) >> 32;
  else
    return u64(u32(a)) * u32(b) >> 32;
}

#endif
