// The operators of CUB's reductions and scans.
#pragma once

#include <cub/util_type.cuh>

namespace VKKCC_CUB {

#define VKKCC_CUB_OPERATOR(name, result)                                                           \
  struct name {                                                                                    \
    template <class A, class B>                                                                    \
    __host__ __device__ constexpr auto operator()(const A& a, const B& b) const {                  \
      return result;                                                                               \
    }                                                                                              \
  };
VKKCC_CUB_OPERATOR(Sum, a + b)
VKKCC_CUB_OPERATOR(Difference, a - b)
VKKCC_CUB_OPERATOR(Division, a / b)
VKKCC_CUB_OPERATOR(Max, b > a ? b : a)
VKKCC_CUB_OPERATOR(Min, b < a ? b : a)
VKKCC_CUB_OPERATOR(Equality, a == b)
VKKCC_CUB_OPERATOR(Inequality, a != b)
// Of equal values, these choose the one with the lower key.
VKKCC_CUB_OPERATOR(ArgMax, b.value > a.value || (b.value == a.value && b.key < a.key) ? b : a)
VKKCC_CUB_OPERATOR(ArgMin, b.value < a.value || (b.value == a.value && b.key < a.key) ? b : a)
#undef VKKCC_CUB_OPERATOR

template <class Target> struct CastOp {
  template <class T> __host__ __device__ Target operator()(const T& value) const {
    return static_cast<Target>(value);
  }
};

template <class Equal> struct InequalityWrapper {
  Equal op;
  __host__ __device__ InequalityWrapper(Equal op) : op(op) {}
  template <class A, class B> __host__ __device__ bool operator()(const A& a, const B& b) {
    return !op(a, b);
  }
};

} // namespace VKKCC_CUB
