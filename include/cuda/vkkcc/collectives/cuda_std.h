// cuda::std is the host's standard library, of which device code may call all that is constexpr.
#pragma once

#include <cuda_runtime.h>
#include <utility>

namespace cuda::std {

using namespace ::std;

// These two are newer, or constexpr later, than the C++ that most CUDA programs ask for.
#if __cplusplus < 202002L
struct identity {
  template <class T> __host__ __device__ constexpr T&& operator()(T&& value) const {
    return static_cast<T&&>(value);
  }
};

template <class T> VKKCC_SHARED constexpr void swap(T& a, T& b) noexcept {
  T held = ::std::move(a);
  a = ::std::move(b);
  b = ::std::move(held);
}
#endif

} // namespace cuda::std
