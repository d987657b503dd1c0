// What programs with the features of features.py use, beside the prelude.
#ifndef FUZZ_FEATURE_HELPERS_H
#define FUZZ_FEATURE_HELPERS_H

#include "prelude.h"

#include <vector>

#ifdef RUN_ON_HOST
/// Notes the fault. It ends an invocation that does not cooperate, and lets any other go on.
void fail_assertion();
struct Stop {};
#endif

/// A loop's step. It is 0 on a device that goes on after the fault, so that the loop need not end.
inline u32 step_if(bool holds) {
#ifdef RUN_ON_HOST
  if (!holds)
    fail_assertion();
  return 1;
#else
  assert(holds);
  return holds;
#endif
}

template <class Body> void run_invocation(Body* body, const Memory& memory) {
#ifdef RUN_ON_HOST
  try {
    body(memory);
  } catch (const Stop&) {
    return;
  }
#else
  body(memory);
#endif
}

/// All invocations share the totals, so each total has one operation, which commutes.
template <int Which> void add_to_total(u32* totals, u32 value) {
  constexpr auto relaxed = std::memory_order_relaxed;
  vkk::atomic_ref total(totals[Which]);
  if constexpr (Which == 0) {
    total.fetch_add(value, relaxed);
  } else if constexpr (Which == 1) {
    total.fetch_min(value);
  } else if constexpr (Which == 2) {
    vkk::atomic_ref(reinterpret_cast<i32&>(totals[Which])).fetch_max(i32(value), relaxed);
  } else if constexpr (Which == 3) {
    total ^= value;
  } else if constexpr (Which == 4) {
    total |= 1u << value % 32;
  } else if constexpr (Which == 5) {
    for (u32 seen = total.load(relaxed); !total.compare_exchange_weak(seen, seen * (value | 1));) {
    }
  } else if constexpr (Which == 6) {
    vkk::atomic_ref(reinterpret_cast<float&>(totals[Which])).fetch_add(float(value % 4), relaxed);
  } else {
    vkk::atomic_ref(reinterpret_cast<float&>(totals[Which])).fetch_max(float(value), relaxed);
  }
}

/// From 1/16 to 16 in size, so that no sum or product of two is subnormal.
inline _Float16 real_half(u32 bits) {
  return std::bit_cast<_Float16>(u16((bits & 0x9fff) + 0x2c00));
}

/// It leaves holes in the heap, which later blocks fill.
template <class T> std::vector<T> grown(u32 count) {
  std::vector<T> values;
  while (values.size() < count)
    values.push_back(0);
  return values;
}

struct Machine;
using Handler = u32(Machine&, u32& trace, u32 x);
struct State {
  Handler* run;
  const State* next;
};
struct Machine {
  Handler* next;
  const State* state;
};

struct Virtual {
  virtual u32 first(u32 x) const = 0;
  virtual u32 second(u32 x) const { return x + weight; }
  u32 weight = 3;
};
template <u32 Number> struct Kind : Virtual {
  u32 first(u32 x) const override { return x * (2 * Number + 3) + weight; }
  u32 second(u32 x) const override { return Number == 1 ? Virtual::second(x) : x >> Number; }
};

/// Each link returns the next.
struct Chain {
  Chain (*next)(u32& x);
};
template <u32 Number> Chain chain_link(u32& x) {
  x = mix(x, Number);
  return {x & 64 ? chain_link<(Number + 1) % 4> : chain_link<Number / 2>};
}

#endif
