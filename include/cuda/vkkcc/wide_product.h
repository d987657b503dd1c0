#pragma once

#include <vkkcc/qualifiers.h>

namespace vkkcc {

/// The upper half of the product of two integers of any width, for CUDA and for OpenCL C.
template <class T> VKKCC_DEVICE T high_product(T a, T b) {
  using Word = unsigned long;
  if constexpr (sizeof(T) < 8) {
    return T(Word(a) * Word(b) >> 8 * sizeof(T));
  } else {
    __extension__ using Wide = unsigned _BitInt(128);
    Word high = Word(Wide(Word(a)) * Word(b) >> 64);
    return T(high - (a < 0 ? Word(b) : 0) - (b < 0 ? Word(a) : 0));
  }
}

} // namespace vkkcc
