// Subgroup operations at several subgroup sizes, with a last subgroup that is partial.
// ALSO-ON-OPENCL: cl_khr_subgroup_non_uniform_arithmetic cl_khr_subgroup_shuffle_relative
// RUN: %python %S/Inputs/subgroups.py %s %t %cxx
#include "Inputs/scans.h"

#include <cstdint>
#include <type_traits>
#include <vkk/kernel.h>

using vkk::view;
namespace subgroup = vkk::subgroup;

template <class T, class Out> void scan_all(T value, T factor, Out*& next) {
  THREE_WAYS(subgroup, sum, value);
  THREE_WAYS(subgroup, product, factor);
  THREE_WAYS(subgroup, min, value);
  THREE_WAYS(subgroup, max, value);
  if constexpr (std::is_integral_v<T>) {
    THREE_WAYS(subgroup, bit_and, value);
    THREE_WAYS(subgroup, bit_or, value);
    THREE_WAYS(subgroup, bit_xor, value);
  }
}

static void locate(view<int> place) {
  place[0] = subgroup::id();
  place[1] = subgroup::lane();
  place[2] = subgroup::size();
  place[3] = subgroup::count();
}

[[vkk::kernel]] void scans(view<const std::int64_t, 2> given, view<int, 2> places,
                           view<std::int64_t, 2> integers, view<double, 2> reals) {
  int i = vkk::local_id();
  locate(places[i]);
  std::int64_t value = given(i, 0), factor = given(i, 1);
  std::int64_t* next = integers[i].data();
  scan_all(std::int8_t(value), std::int8_t(factor), next);
  scan_all(std::uint16_t(value), std::uint16_t(factor & 3), next);
  scan_all(std::int32_t(value), std::int32_t(factor), next);
  scan_all(std::uint32_t(value), std::uint32_t(factor), next);
  scan_all(value, factor, next);
  scan_all(std::uint64_t(value), std::uint64_t(factor), next);
  double* next_real = reals[i].data();
  // The host takes these remainders, whose code makes lavapipe abort with 16 lanes.
  std::int64_t small = given(i, 2), large = given(i, 3);
  scan_all(vkk::half(small), vkk::half(factor), next_real);
  scan_all(float(small), float(factor), next_real);
  scan_all(double(large), double(factor), next_real);
}

struct Odd {
  std::uint8_t bytes[7];
};

// Needs less of an OpenCL device than `exchanges`.
[[vkk::kernel]] void shuffles(view<const int> values, view<int, 2> places, view<int, 2> out) {
  int i = vkk::local_id(), value = values[i];
  locate(places[i]);
  out(i, 0) = subgroup::shuffle(value, subgroup::size() - 1 - subgroup::lane());
  out(i, 1) = int(subgroup::shuffle_xor(std::int64_t(value) << 20, 3) >> 20);
  out(i, 2) = subgroup::broadcast(value, 0);
  out(i, 3) = subgroup::ballot(value % 2 != 0).count(subgroup::lane());
}

[[vkk::kernel]] void exchanges(view<const int> values, view<int, 2> places, view<int, 2> out) {
  int i = vkk::local_id(), value = values[i], lane = subgroup::lane();
  locate(places[i]);
  int* next = out[i].data();
  *next++ = subgroup::shuffle(value, (lane * 3 + 1) % subgroup::size());
  *next++ = int(subgroup::shuffle_xor(std::int64_t(value) << 20, 3) >> 20);
  // Not a double: with 16 lanes, lavapipe crashes on splitting a computed one into words.
  *next++ = int(subgroup::shuffle_up(float(value), 1));
  *next++ = subgroup::shuffle_down(Odd{{1, 2, 3, 4, 5, 6, std::uint8_t(value)}}, 2).bytes[6];
  *next++ = subgroup::broadcast(vkk::vec(1, 2, value), 1).z;
  *next++ = subgroup::any(value % 7 == 0);
  *next++ = subgroup::all(value % 7 != 1);
  *next++ = subgroup::sum(vkk::vec(1, value)).y;
  *next++ = subgroup::sum(value > 0);
  auto odd = subgroup::ballot(value % 2 != 0);
  *next++ = odd.count();
  *next++ = odd.count(lane);
  *next++ = odd.first();
  *next++ = odd.test(lane);
  // Only the lanes that take a branch take part, and all of them meet again after it.
  if (value % 3 == 0) {
    next[0] = subgroup::inclusive_sum(value);
    next[1] = subgroup::elect();
  } else {
    next[0] = subgroup::broadcast_first(value);
  }
  next[2] = subgroup::max(value);
  for (int round = 0; round < (value & 3); ++round)
    next[3] += subgroup::sum(1);
  next[4] = subgroup::sum(1);
}
