// The atomic functions, which are all relaxed.
#pragma once

#include <vector_types.h>
#include <vkkcc/builtins.h>
#include <vkkcc/rounding.h>

namespace vkkcc {

template <class T> struct atomic_word {
  using type = typename unsigned_of<sizeof(T)>::type;
};
template <> struct atomic_word<float> {
  using type = float;
};
template <> struct atomic_word<double> {
  using type = double;
};

/// A wider scope than `_block` asks for costs little, and is never wrong.
template <vkk::builtin::operation Op, class T>
VKKCC_DEVICE T atomic(T* address, T value, T expected = T(), int order = 0) {
  using Word = typename atomic_word<T>::type;
  return T(vkk::builtin::atomic(reinterpret_cast<Word*>(address), Op, vkk::builtin::order(order),
                                vkk::builtin::scope::device, Word(value), Word(expected)));
}

/// Replaces a word by `change` of it, and returns the old one.
template <class Change> VKKCC_DEVICE unsigned update_word(unsigned* address, Change change) {
  using vkk::builtin::operation;
  unsigned seen = atomic<operation::load>(address, 0u), old;
  do {
    old = seen;
    // To write what was read would change nothing, and stand in line with the other writers.
    if (unsigned changed = change(old); changed != old)
      seen = atomic<operation::compare_exchange>(address, changed, old);
  } while (seen != old);
  return old;
}

/// The same for half of one. Devices have no narrower atomics, so it changes the word around it.
template <class Change> VKKCC_DEVICE unsigned short update_half_word(void* address, Change change) {
  unsigned place = reinterpret_cast<__UINTPTR_TYPE__>(address) & 2;
  auto* word = reinterpret_cast<unsigned*>(static_cast<char*>(address) - place);
  unsigned shift = 8 * place;
  return update_word(word,
                     [&](unsigned old) {
                       unsigned part = change(static_cast<unsigned short>(old >> shift));
                       return (old & ~(0xffffu << shift)) | part << shift;
                     }) >>
         shift;
}

} // namespace vkkcc

#define VKKCC_SCOPES(T, name, parameters, ...)                                                     \
  static VKKCC_DEVICE T name parameters { return __VA_ARGS__; }                                    \
  static VKKCC_DEVICE T name##_block parameters { return __VA_ARGS__; }                            \
  static VKKCC_DEVICE T name##_system parameters { return __VA_ARGS__; }
#define VKKCC_ATOMIC(name, T, op)                                                                  \
  VKKCC_SCOPES(T, name, (T * address, T value),                                                    \
               vkkcc::atomic<vkk::builtin::operation::op>(address, value))
#define VKKCC_ANY_ATOMICS(T)                                                                       \
  VKKCC_ATOMIC(atomicAdd, T, add)                                                                  \
  VKKCC_ATOMIC(atomicExch, T, exchange)
#define VKKCC_EXTRA_ATOMICS(T, least, greatest)                                                    \
  VKKCC_ATOMIC(atomicSub, T, sub)                                                                  \
  VKKCC_ATOMIC(atomicMin, T, least)                                                                \
  VKKCC_ATOMIC(atomicMax, T, greatest)                                                             \
  VKKCC_SCOPES(T, atomicCAS, (T * address, T expected, T value),                                   \
               vkkcc::atomic<vkk::builtin::operation::compare_exchange>(address, value, expected))
#define VKKCC_BIT_ATOMICS(T)                                                                       \
  VKKCC_ATOMIC(atomicAnd, T, bit_and)                                                              \
  VKKCC_ATOMIC(atomicOr, T, bit_or)                                                                \
  VKKCC_ATOMIC(atomicXor, T, bit_xor)
#define VKKCC_INTEGER_ATOMICS(T, least, greatest)                                                  \
  VKKCC_ANY_ATOMICS(T) VKKCC_EXTRA_ATOMICS(T, least, greatest) VKKCC_BIT_ATOMICS(T)

VKKCC_INTEGER_ATOMICS(int, min, max)
VKKCC_INTEGER_ATOMICS(unsigned, unsigned_min, unsigned_max)
VKKCC_ANY_ATOMICS(float)
// Exactly the overloads that the language has, since programs define those that it lacks.
#ifdef __HIPCC__
VKKCC_INTEGER_ATOMICS(unsigned long, unsigned_min, unsigned_max)
VKKCC_INTEGER_ATOMICS(unsigned long long, unsigned_min, unsigned_max)
VKKCC_ANY_ATOMICS(double)
VKKCC_EXTRA_ATOMICS(float, min, max)
VKKCC_EXTRA_ATOMICS(double, min, max)
VKKCC_ATOMIC(unsafeAtomicAdd, float, add)
VKKCC_ATOMIC(unsafeAtomicAdd, double, add)
#else
VKKCC_ANY_ATOMICS(unsigned long long)
VKKCC_BIT_ATOMICS(unsigned long long)
VKKCC_BIT_ATOMICS(long long)
VKKCC_ATOMIC(atomicMin, unsigned long long, unsigned_min)
VKKCC_ATOMIC(atomicMax, unsigned long long, unsigned_max)
VKKCC_SCOPES(unsigned long long, atomicCAS,
             (unsigned long long* address, unsigned long long expected, unsigned long long value),
             vkkcc::atomic<vkk::builtin::operation::compare_exchange>(address, value, expected))
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 600
VKKCC_ATOMIC(atomicAdd, double, add)
#endif
#endif
VKKCC_ATOMIC(atomicMin, long long, min)
VKKCC_ATOMIC(atomicMax, long long, max)

VKKCC_SCOPES(unsigned, atomicInc, (unsigned* address, unsigned last),
             last == ~0u ? atomicAdd(address, 1u)
                         : vkkcc::atomic<vkk::builtin::operation::count_up>(address, last))
VKKCC_SCOPES(unsigned, atomicDec, (unsigned* address, unsigned last),
             last == ~0u ? atomicSub(address, 1u)
                         : vkkcc::atomic<vkk::builtin::operation::count_down>(address, last))
VKKCC_SCOPES(unsigned short, atomicCAS,
             (unsigned short* address, unsigned short expected, unsigned short value),
             vkkcc::update_half_word(address, [=](unsigned short old) {
               return old == expected ? value : old;
             }))

// Each element is atomic by itself, as on NVIDIA's devices.
VKKCC_SCOPES(float2, atomicAdd, (float2 * address, float2 value),
             {atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y)})
VKKCC_SCOPES(float4, atomicAdd, (float4 * address, float4 value),
             {atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y),
              atomicAdd(&address->z, value.z), atomicAdd(&address->w, value.w)})

#undef VKKCC_INTEGER_ATOMICS
#undef VKKCC_BIT_ATOMICS
#undef VKKCC_EXTRA_ATOMICS
#undef VKKCC_ANY_ATOMICS
#undef VKKCC_ATOMIC
#undef VKKCC_SCOPES
