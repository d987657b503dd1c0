#include "Launch/ControlFlow.h"

#include "Launch/Refusal.h"

#include <algorithm>
#include <ranges>

namespace vkk::runtime {
namespace {

constexpr std::uint64_t rounds_between_breathers = 1 << 16;

/// Up to two such chunks are wasted once the loop has ended, so each is a small part of its work.
std::uint64_t work_between_probes(std::uint64_t work_so_far) {
  return std::clamp<std::uint64_t>(work_so_far / 8, 32, 512);
}

bool is_device_loop(const ControlFlow::Frame &frame) {
  return frame.loop != nullptr && frame.loop->description->RunningAt;
}

} // namespace

void ControlFlow::start() {
  frames_.assign(1, {nullptr, facts_.kernel->body});
  work_ = rounds_ = rounds_at_breather_ = 0;
  for (const CheckState &precondition : facts_.kernel->preconditions)
    require(precondition);
}

void ControlFlow::require(const CheckState &check) {
  if (facts_.evaluate_outside_variant(check.holds) != 0)
    return;
  std::vector<std::uint64_t> rounds;
  for (const Frame &frame : frames_)
    // A loop that never repeats stands for an `if`.
    if (frame.loop != nullptr && !frame.loop->description->Again.is(0))
      rounds.push_back(frame.round);
  refuse(describe_refusal(facts_, check, rounds));
}

void ControlFlow::refuse_rounds() const {
  facts_.reject(ErrorCode::unsupported, "has loops that take more than ", max_rounds,
                " rounds with these arguments, or never end");
}

void ControlFlow::assign(const LoopState &loop, std::span<const Formula> values) {
  new_values_.clear();
  for (Formula value : values)
    new_values_.push_back(facts_.evaluate_outside_variant(value));
  changes_ += facts_.set_variables(new_values_, loop.first_variable) ? 1 : 0;
}

void ControlFlow::enter(const LoopState &loop) {
  assign(loop, loop.first);
  frames_.push_back({&loop, loop.body, 0, 0, 0, work_, work_, work_, changes_});
}

std::optional<ControlFlow::Stop> ControlFlow::end_round(Frame &frame) {
  ++rounds_;
  if (facts_.evaluate_outside_variant(frame.loop->again) == 0) {
    frames_.pop_back();
    return std::nullopt;
  }
  assign(*frame.loop, frame.loop->next);
  frame.next = 0;
  ++frame.round;
  frame.work_at_round = work_ += work_ == frame.work_at_round ? 1 : 0;
  if (is_device_loop(frame)) {
    if (work_ - frame.work_at_probe < work_between_probes(work_ - frame.work_at_entry))
      return std::nullopt;
    frame.work_at_probe = work_;
    ++frame.probes;
    return Stop::probe;
  }
  if (std::exchange(frame.changes_at_round, changes_) == changes_)
    facts_.reject(ErrorCode::invalid_argument, "has a loop that never ends with these arguments: ",
                  "nothing that its condition depends on changes");
  if (frame.round > max_rounds)
    refuse_rounds();
  return std::nullopt;
}

ControlFlow::Stop ControlFlow::next() {
  const KernelState &kernel = *facts_.kernel;
  while (rounds_ - rounds_at_breather_ < rounds_between_breathers) {
    Frame &frame = frames_.back();
    if (frame.next == frame.body.size()) {
      if (frame.loop == nullptr)
        return Stop::end;
      if (std::optional<Stop> stop = end_round(frame))
        return *stop;
      continue;
    }
    const Action &action = frame.body[frame.next++];
    if (action.when && facts_.evaluate_outside_variant(*action.when) == 0)
      continue;
    switch (action.kind) {
    case Action::Kind::check: require(kernel.checks[action.index]); break;
    case Action::Kind::loop: enter(kernel.loops[action.index]); break;
    case Action::Kind::dispatch:
      step_ = action.index;
      ++work_;
      return Stop::dispatch;
    }
  }
  rounds_at_breather_ = rounds_;
  return Stop::breather;
}

const ControlFlow::Frame *ControlFlow::device_loop() const {
  for (const Frame &frame : std::views::reverse(frames_))
    if (is_device_loop(frame))
      return &frame;
  return nullptr;
}

bool ControlFlow::is_speculative() const {
  return std::ranges::any_of(
      frames_, [](const Frame &frame) { return is_device_loop(frame) && frame.round != 0; });
}

} // namespace vkk::runtime
