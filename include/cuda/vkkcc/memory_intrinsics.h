// Loads and stores with hints for NVIDIA's caches.
#pragma once

#include <vkkcc/builtins.h>

namespace vkkcc {

template <class T> struct just {
  using type = T;
};

/// Reads past any cache that other blocks do not share, as programs that wait for those rely on.
template <class T> VKKCC_DEVICE T load_coherent(const T* address) {
  if constexpr (alignof(T) % 4 != 0) {
    return *address;
  } else {
    T value;
#pragma unroll
    for (unsigned i = 0; i < sizeof(T) / 4; ++i)
      reinterpret_cast<unsigned*>(&value)[i] =
          reinterpret_cast<const volatile unsigned*>(address)[i];
    return value;
  }
}

} // namespace vkkcc

#define VKKCC_LOAD(name, value)                                                                    \
  template <class T> VKKCC_DEVICE T name(const T* address) { return value; }
VKKCC_LOAD(__ldg, *address)
VKKCC_LOAD(__ldca, *address)
VKKCC_LOAD(__ldcs, *address)
VKKCC_LOAD(__ldlu, *address)
VKKCC_LOAD(__ldcg, vkkcc::load_coherent(address))
VKKCC_LOAD(__ldcv, vkkcc::load_coherent(address))
#undef VKKCC_LOAD

#define VKKCC_STORE(name)                                                                          \
  template <class T> VKKCC_DEVICE void name(T* address, typename vkkcc::just<T>::type value) {     \
    *address = value;                                                                              \
  }
VKKCC_STORE(__stwb)
VKKCC_STORE(__stcg)
VKKCC_STORE(__stcs)
VKKCC_STORE(__stwt)
#undef VKKCC_STORE
