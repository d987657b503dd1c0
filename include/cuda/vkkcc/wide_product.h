#pragma once

#include <vkkcc/qualifiers.h>

namespace vkkcc {

/// The upper half of the product of two integers of any width, for CUDA and for OpenCL C.
template <class T> VKKCC_DEVICE T high_product(T a, T b) {
  using Word = unsigned long;
  if constexpr (sizeof(T) < 8) {
    return T(Word(a) * Word(b) >> 8 * sizeof(T));
  } else {
    Word a_low = unsigned(a), a_high = Word(a) >> 32, b_low = unsigned(b), b_high = Word(b) >> 32;
    Word first = a_high * b_low + (a_low * b_low >> 32);
    Word second = a_low * b_high + unsigned(first);
    Word high = a_high * b_high + (first >> 32) + (second >> 32);
    return T(high - (a < 0 ? Word(b) : 0) - (b < 0 ? Word(a) : 0));
  }
}

} // namespace vkkcc
