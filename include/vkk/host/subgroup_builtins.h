// Subgroup operations on the host.
#pragma once

#include <vkk/host/core_builtins.h>

namespace vkk::host::detail {

/// Waits for the other active lanes, and returns `Answer()(lane, inputs)`. An inactive lane's input
/// is null. All answers are worked out before any lane goes on.
template <class Result, class Input, class Answer> Result meet_lanes(const Input& input, Answer) {
  struct request {
    const Input& input;
    Result result;
  } own{input, {}};
  scheduler& launch = scheduler::current();
  launch.running().request = &own;
  launch.running().resolve = [](std::span<void* const> requests) {
    const Input* inputs[scheduler::max_subgroup_size] = {};
    for (std::size_t lane = 0; lane < requests.size(); ++lane)
      if (requests[lane])
        inputs[lane] = &static_cast<request*>(requests[lane])->input;
    for (std::size_t lane = 0; lane < requests.size(); ++lane)
      if (requests[lane])
        static_cast<request*>(requests[lane])->result =
            Answer()(lane, std::span<const Input* const>(inputs, requests.size()));
  };
  launch.wait(invocation::status::at_operation);
  return own.result;
}

template <class T> T neutral_element(builtin::operation op) {
  using enum builtin::operation;
  if constexpr (std::is_integral_v<T>) {
    constexpr T ones = ~T(0);
    if (op == min || op == max)
      return op == min ? ones / 2 : ~(ones / 2);
    return op == unsigned_min || op == bit_and ? ones : op == mul;
  } else {
    constexpr T infinity = std::numeric_limits<T>::infinity();
    return op == min ? infinity : op == max ? -infinity : T(op == mul);
  }
}

template <class Input> std::size_t first_active(std::span<const Input* const> inputs) {
  std::size_t lane = 0;
  while (!inputs[lane])
    ++lane;
  return lane;
}

} // namespace vkk::host::detail

namespace vkk::builtin {

template <class T> T subgroup_scan(operation op, scan_kind kind, T value) {
  struct input {
    operation op;
    scan_kind kind;
    T value;
  };
  return host::detail::meet_lanes<T>(input{op, kind, value}, [](std::size_t lane, auto inputs) {
    const input& own = *inputs[lane];
    std::size_t first = host::detail::first_active(inputs);
    std::size_t end =
        own.kind == scan_kind::reduce ? inputs.size() : lane + (own.kind == scan_kind::inclusive);
    T total = first < end ? inputs[first]->value : host::detail::neutral_element<T>(own.op);
    for (std::size_t other = first + 1; other < end; ++other)
      if (inputs[other])
        total = host::detail::combine(own.op, total, inputs[other]->value);
    return total;
  });
}

template <class Word> Word subgroup_shuffle(shuffle_kind kind, Word value, unsigned lane) {
  struct input {
    shuffle_kind kind;
    Word value;
    unsigned operand;
  };
  return host::detail::meet_lanes<Word>(input{kind, value, lane}, [](std::size_t own, auto inputs) {
    std::size_t source = inputs[own]->operand;
    switch (inputs[own]->kind) {
    case shuffle_kind::index: break;
    case shuffle_kind::bit_xor: source ^= own; break;
    case shuffle_kind::up: source = own - source; break;
    case shuffle_kind::down: source += own; break;
    case shuffle_kind::first: source = host::detail::first_active(inputs); break;
    }
    return inputs[source < inputs.size() && inputs[source] ? source : own]->value;
  });
}

inline unsigned subgroup_ballot(bool value, int word) {
  using input = std::pair<bool, std::size_t>;
  input own(value, 32 * static_cast<std::size_t>(word));
  return host::detail::meet_lanes<unsigned>(own, [](std::size_t lane, auto inputs) {
    std::size_t first = inputs[lane]->second;
    unsigned bits = 0;
    for (std::size_t other = first; other < first + 32 && other < inputs.size(); ++other)
      bits |= unsigned(inputs[other] && inputs[other]->first) << (other - first);
    return bits;
  });
}

inline bool subgroup_vote(vote_kind kind, bool value) {
  switch (kind) {
  case vote_kind::any:
    return subgroup_scan(operation::bit_or, scan_kind::reduce, unsigned(value)) != 0;
  case vote_kind::all:
    return subgroup_scan(operation::bit_and, scan_kind::reduce, unsigned(value)) != 0;
  case vote_kind::elect: return subgroup_scan(operation::add, scan_kind::exclusive, 1U) == 0;
  }
  return false;
}

} // namespace vkk::builtin
