// Walks a kernel's conditions, checks and loops, and stops at each dispatch that they lead to.
#pragma once

#include "Launch/Facts.h"

namespace vkk::runtime {

class ControlFlow {
public:
  /// Even the fastest device takes minutes over so many.
  static constexpr std::uint64_t max_rounds = 1 << 28;

  enum class Stop : std::uint8_t {
    dispatch,
    /// Between two rounds of a loop that the device decides: it is time to read its word.
    probe,
    /// Many rounds have passed, so other threads should get a turn.
    breather,
    end,
  };

  /// A loop that is under way, or the kernel itself.
  struct Frame {
    const LoopState *loop = nullptr;
    std::span<const Action> body;
    std::size_t next = 0;
    std::uint64_t round = 0;
    std::uint64_t probes = 0;
    std::uint64_t work_at_entry = 0, work_at_round = 0, work_at_probe = 0;
    std::uint64_t changes_at_round = 0;
  };

  explicit ControlFlow(Facts &facts) : facts_(facts) {}

  /// Throws if a precondition does not hold.
  void start();
  /// Throws if a check does not hold.
  Stop next();
  /// The position in the kernel's `steps` of the dispatch that it last stopped at.
  std::size_t step() const { return step_; }
  /// Of all loops so far.
  std::uint64_t rounds() const { return rounds_; }
  [[noreturn]] void refuse_rounds() const;

  /// The innermost that the device decides, or null.
  const Frame *device_loop() const;
  std::size_t depth_of(const Frame &frame) const { return &frame - frames_.data(); }
  /// Whether this is past the first round of such a loop, so that it may well have ended.
  bool is_speculative() const;
  void leave_device_loop() { frames_.resize(depth_of(*device_loop())); }

private:
  void require(const CheckState &check);
  void assign(const LoopState &loop, std::span<const Formula> values);
  void enter(const LoopState &loop);
  std::optional<Stop> end_round(Frame &frame);

  Facts &facts_;
  std::vector<Frame> frames_;
  std::vector<std::int64_t> new_values_;
  std::size_t step_ = 0;
  std::uint64_t work_ = 0; ///< Dispatches, and rounds that had none.
  std::uint64_t rounds_ = 0, rounds_at_breather_ = 0;
  std::uint64_t changes_ = 0; ///< To variables.
};

} // namespace vkk::runtime
