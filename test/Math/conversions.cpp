// The library's conversions between encodings give the host's bits, at ties and at random.
// REQUIRES: clang
// RUN: clang++ -std=c++20 %s %root/lib/DeviceLibrary/math/conversion.cpp -Wl,-rpath,%prefix/lib -o %t
// RUN: %t
#include <bit>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <random>

using std::uint16_t, std::uint32_t, std::uint64_t;

uint32_t float_to_half(uint32_t bits) __asm__("__vkk_f32_to_f16_bits");
uint32_t double_to_half(uint64_t bits) __asm__("__vkk_f64_to_f16_bits");
uint32_t double_to_float(uint64_t bits) __asm__("__vkk_f64_to_f32_bits");
uint64_t float_to_double(uint32_t bits) __asm__("__vkk_f32_to_f64_bits");

// The device's own conversion is not under test.
bool math_is_tight() __asm__("vkk.math_is_tight");
uint32_t pack_half(float x) __asm__("vkk.pack_half");
bool math_is_tight() { return false; }
uint32_t pack_half(float /*x*/) { std::abort(); }

static bool agree(const char* name, uint64_t input, uint64_t result, uint64_t expected) {
  if (result != expected)
    std::printf("%s(%#lx) gave %#lx, not %#lx\n", name, input, result, expected);
  return result == expected;
}

static bool converts(uint32_t bits) {
  auto x = std::bit_cast<float>(bits);
  return agree("float_to_half", bits, float_to_half(bits), std::bit_cast<uint16_t>(_Float16(x))) &&
         agree("float_to_double", bits, float_to_double(bits), std::bit_cast<uint64_t>(double(x)));
}

static bool converts(uint64_t bits) {
  auto x = std::bit_cast<double>(bits);
  return agree("double_to_half", bits, double_to_half(bits),
               std::bit_cast<uint16_t>(_Float16(x))) &&
         agree("double_to_float", bits, double_to_float(bits), std::bit_cast<uint32_t>(float(x)));
}

/// Tries every sign and exponent with fractions cut short at every place, and their neighbours.
template <class Bits> static bool converts_all(int fraction_bits) {
  std::mt19937_64 engine(1);
  Bits fraction_mask = (Bits(1) << fraction_bits) - 1;
  for (Bits top = 0; top <= ~Bits(0) >> fraction_bits; ++top)
    for (int cut = 0; cut <= fraction_bits; ++cut)
      for (Bits fraction : {Bits(engine()), Bits(engine()), fraction_mask}) {
        Bits bits = (top << fraction_bits) | ((fraction & fraction_mask) >> cut << cut);
        if (!converts(bits) || !converts(Bits(bits - 1)) || !converts(Bits(bits + 1)))
          return false;
      }
  return true;
}

int main() { return converts_all<uint32_t>(23) && converts_all<uint64_t>(52) ? 0 : 1; }
