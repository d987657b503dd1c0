// The functions by which the threads of a warp work together. The compiler makes a subgroup a warp
// on every device, so they are written over the subgroup builtins. The lanes that take part in a
// call are those that reach it together; a mask only picks among them.
#pragma once

#include <vkkcc/builtins.h>
#include <vkkcc/qualifiers.h>

// The compiler reads this macro too. A smaller warp lets a narrow device run the code for a wide
// one.
#ifndef VKKCC_WARP_SIZE
#define VKKCC_WARP_SIZE 32
#endif

constexpr int warpSize = VKKCC_WARP_SIZE;

namespace vkkcc {

#ifdef __HIPCC__
using lane_mask = unsigned long long;
#else
using lane_mask = unsigned;
#endif

constexpr unsigned last_lane = warpSize - 1;
constexpr unsigned every_lane = ~0u >> (32 - warpSize);

VKKCC_DEVICE unsigned lane() {
  return unsigned(vkk::builtin::id(vkk::builtin::id_kind::subgroup_lane, 0)) & last_lane;
}

VKKCC_DEVICE unsigned ballot(bool holds) { return vkk::builtin::subgroup_ballot(holds, 0); }

/// The value that the lane `source` passes, which must be below `warpSize`.
template <class T> VKKCC_DEVICE T shuffle(T value, unsigned source) {
  unsigned words[(sizeof(T) + 3) / 4] = {};
  __builtin_memcpy(words, static_cast<const void*>(&value), sizeof(T));
#pragma unroll
  for (unsigned i = 0; i < sizeof(words) / 4; ++i)
    words[i] = vkk::builtin::subgroup_shuffle(vkk::builtin::shuffle_kind::index, words[i], source);
  __builtin_memcpy(static_cast<void*>(&value), words, sizeof(T));
  return value;
}

/// The bits of a lane's number that count within its section of `width` lanes.
VKKCC_DEVICE unsigned section_bits(int width) { return unsigned(width - 1) & last_lane; }

/// A lane whose source lies past the end of its section keeps its own value.
template <class T> VKKCC_DEVICE T shuffle_within(T value, unsigned source, int width) {
  return vkkcc::shuffle(value, source <= (lane() | section_bits(width)) ? source : lane());
}

template <bool IsWide> struct matched_bits {
  using type = unsigned;
};
template <> struct matched_bits<true> {
  using type = unsigned long long;
};

template <class T>
VKKCC_DEVICE typename matched_bits<(sizeof(T) > 4)>::type bits_to_match(T value) {
  static_assert(sizeof(T) <= 8, "a warp matches values of at most 8 bytes");
  typename matched_bits<(sizeof(T) > 4)>::type bits = 0;
  __builtin_memcpy(&bits, &value, sizeof(T));
  return bits;
}

/// The lanes whose value has the same bits as this lane's.
template <class T> VKKCC_DEVICE unsigned lanes_matching(T value) {
  auto bits = vkkcc::bits_to_match(value);
  unsigned own = 0;
  for (unsigned left = ballot(true); left != 0;) {
    bool matches = shuffle(bits, __builtin_ctz(left)) == bits;
    unsigned group = ballot(matches);
    own = matches ? group : own;
    left &= ~group;
  }
  return own;
}

/// Groups of lanes with different masks may make one call, and each gets a result of its own.
template <vkk::builtin::operation Op>
VKKCC_DEVICE unsigned reduce_lanes(unsigned mask, unsigned value, unsigned identity) {
  constexpr auto reduce = vkk::builtin::scan_kind::reduce;
  if ((mask & every_lane) == every_lane)
    return vkk::builtin::subgroup_scan(Op, reduce, value);
  unsigned own = value;
  for (unsigned left = ballot(true); left != 0;) {
    unsigned leader = __builtin_ctz(left);
    unsigned group = shuffle(mask, leader) | 1u << leader;
    bool is_member = (group >> lane() & 1) != 0;
    unsigned total = vkk::builtin::subgroup_scan(Op, reduce, is_member ? value : identity);
    own = is_member ? total : own;
    left &= ~group;
  }
  return own;
}

} // namespace vkkcc

template <class T> VKKCC_DEVICE T __shfl(T value, int source, int width = warpSize) {
  unsigned within = vkkcc::section_bits(width);
  return vkkcc::shuffle(value, (vkkcc::lane() & ~within) | (unsigned(source) & within));
}

template <class T> VKKCC_DEVICE T __shfl_up(T value, unsigned delta, int width = warpSize) {
  unsigned own = vkkcc::lane();
  delta &= vkkcc::last_lane;
  return vkkcc::shuffle(value, (own & vkkcc::section_bits(width)) >= delta ? own - delta : own);
}

template <class T> VKKCC_DEVICE T __shfl_down(T value, unsigned delta, int width = warpSize) {
  return vkkcc::shuffle_within(value, vkkcc::lane() + (delta & vkkcc::last_lane), width);
}

template <class T> VKKCC_DEVICE T __shfl_xor(T value, int flipped, int width = warpSize) {
  return vkkcc::shuffle_within(value, vkkcc::lane() ^ (unsigned(flipped) & vkkcc::last_lane),
                               width);
}

template <class T>
VKKCC_DEVICE T __shfl_sync(vkkcc::lane_mask, T value, int source, int width = warpSize) {
  return ::__shfl<T>(value, source, width);
}

template <class T>
VKKCC_DEVICE T __shfl_up_sync(vkkcc::lane_mask, T value, unsigned delta, int width = warpSize) {
  return ::__shfl_up<T>(value, delta, width);
}

template <class T>
VKKCC_DEVICE T __shfl_down_sync(vkkcc::lane_mask, T value, unsigned delta, int width = warpSize) {
  return ::__shfl_down<T>(value, delta, width);
}

template <class T>
VKKCC_DEVICE T __shfl_xor_sync(vkkcc::lane_mask, T value, int flipped, int width = warpSize) {
  return ::__shfl_xor<T>(value, flipped, width);
}

VKKCC_DEVICE vkkcc::lane_mask __activemask() { return vkkcc::ballot(true); }
VKKCC_DEVICE vkkcc::lane_mask __ballot(int predicate) { return vkkcc::ballot(predicate != 0); }
VKKCC_DEVICE int __any(int predicate) { return __ballot(predicate) != 0; }
VKKCC_DEVICE int __all(int predicate) { return __ballot(!predicate) == 0; }

VKKCC_DEVICE vkkcc::lane_mask __ballot_sync(vkkcc::lane_mask mask, int predicate) {
  return __ballot(predicate) & mask;
}

VKKCC_DEVICE int __any_sync(vkkcc::lane_mask mask, int predicate) {
  return __ballot_sync(mask, predicate) != 0;
}

VKKCC_DEVICE int __all_sync(vkkcc::lane_mask mask, int predicate) {
  return __ballot_sync(mask, !predicate) == 0;
}

VKKCC_DEVICE int __uni_sync(vkkcc::lane_mask mask, int predicate) {
  return __all_sync(mask, predicate) | __all_sync(mask, !predicate);
}

VKKCC_DEVICE void __syncwarp(vkkcc::lane_mask = vkkcc::every_lane) {
  vkk::builtin::subgroup_barrier();
}

template <class T> VKKCC_DEVICE vkkcc::lane_mask __match_any_sync(vkkcc::lane_mask mask, T value) {
  return vkkcc::lanes_matching(value) & mask;
}

template <class T>
VKKCC_DEVICE vkkcc::lane_mask __match_all_sync(vkkcc::lane_mask mask, T value, int* all_match) {
  unsigned group = unsigned(__activemask() & mask) | 1u << vkkcc::lane();
  auto bits = vkkcc::bits_to_match(value);
  *all_match = __all_sync(mask, vkkcc::shuffle(bits, __builtin_ctz(group)) == bits);
  return *all_match ? mask : 0;
}

#define VKKCC_REDUCE(name, T, op, identity)                                                        \
  VKKCC_DEVICE T name(vkkcc::lane_mask mask, T value) {                                            \
    return T(vkkcc::reduce_lanes<vkk::builtin::operation::op>(unsigned(mask), unsigned(value),     \
                                                              identity));                          \
  }
VKKCC_REDUCE(__reduce_add_sync, int, add, 0)
VKKCC_REDUCE(__reduce_min_sync, int, min, 0x7fffffffu)
VKKCC_REDUCE(__reduce_max_sync, int, max, 0x80000000u)
VKKCC_REDUCE(__reduce_add_sync, unsigned, add, 0)
VKKCC_REDUCE(__reduce_min_sync, unsigned, unsigned_min, ~0u)
VKKCC_REDUCE(__reduce_max_sync, unsigned, unsigned_max, 0)
VKKCC_REDUCE(__reduce_and_sync, unsigned, bit_and, ~0u)
VKKCC_REDUCE(__reduce_or_sync, unsigned, bit_or, 0)
VKKCC_REDUCE(__reduce_xor_sync, unsigned, bit_xor, 0)
#undef VKKCC_REDUCE

#ifdef __HIPCC__
VKKCC_DEVICE unsigned __lane_id() { return vkkcc::lane(); }
template <class T> VKKCC_DEVICE vkkcc::lane_mask __match_any(T value) {
  return vkkcc::lanes_matching(value);
}
template <class T> VKKCC_DEVICE vkkcc::lane_mask __match_all(T value, int* all_match) {
  return __match_all_sync(__activemask(), value, all_match);
}
#endif
