// The operators of cooperative groups' reductions and scans.
#pragma once

#include <vkkcc/collectives/lanes.h>

namespace cooperative_groups {

#define VKKCC_GROUP_OPERATOR(name, result)                                                         \
  template <class T> struct name {                                                                 \
    __host__ __device__ T operator()(T a, T b) const { return result; }                            \
  };
VKKCC_GROUP_OPERATOR(plus, a + b)
VKKCC_GROUP_OPERATOR(bit_and, (a & b))
VKKCC_GROUP_OPERATOR(bit_or, a | b)
VKKCC_GROUP_OPERATOR(bit_xor, a ^ b)
// Unlike the standard library's, these two give the value, not the comparison.
VKKCC_GROUP_OPERATOR(less, b < a ? b : a)
VKKCC_GROUP_OPERATOR(greater, a < b ? b : a)
#undef VKKCC_GROUP_OPERATOR

} // namespace cooperative_groups

#ifdef __VKKC__
namespace vkkcc::collectives {
template <class T> constexpr bool is_addition<cooperative_groups::plus<T>> = true;
} // namespace vkkcc::collectives
#endif
