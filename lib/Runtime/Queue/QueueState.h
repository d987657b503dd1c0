// Gathers a queue's commands into batches, submits them, and retires them.
//
// Batches have serial numbers from 1, and an event is one of those. A batch is submitted when it is
// full, when something waits for it, or at once if it has the only kernel that is pending. Every
// function needs the device's lock; one that takes it may let go of it while it waits.
#pragma once

#include "Queue/Batch.h"
#include "Queue/Printer.h"

#include <chrono>

namespace vkk::runtime {

class QueueState {
public:
  QueueState(DeviceState &device, unsigned index);
  QueueState(const QueueState &) = delete;
  QueueState &operator=(const QueueState &) = delete;
  ~QueueState() = default;

  // Each of these returns the serial number of its batch.
  std::uint64_t launch(Lock &lock, LaunchPlan &plan, const std::shared_ptr<Timing> &timing);
  /// For a plan that is only bound.
  std::uint64_t launch_or_replay(Lock &lock, LaunchPlan &plan,
                                 const std::shared_ptr<Timing> &timing);
  std::uint64_t copy(Lock &lock, const std::shared_ptr<Buffer> &source,
                     const std::shared_ptr<Buffer> &destination,
                     std::span<const CopyRegion> regions);
  std::uint64_t copy(Lock &lock, const std::shared_ptr<Buffer> &source,
                     const std::shared_ptr<Buffer> &destination, const Dispatch &work,
                     std::uint64_t bytes);
  std::uint64_t fill(Lock &lock, const std::shared_ptr<Buffer> &buffer, std::uint64_t offset,
                     std::uint64_t bytes, std::uint32_t word);
  std::uint64_t copy_texels(Lock &lock, const std::shared_ptr<Buffer> &image,
                            const std::shared_ptr<Buffer> &buffer, const TexelCopy &copy);
  std::uint64_t start_image(Lock &lock, const std::shared_ptr<Buffer> &image);
  std::uint64_t mark(Lock &lock, const std::shared_ptr<Timing> &timing);
  /// Submits a batch from `record_reusable`.
  std::uint64_t replay(Lock &lock, const std::shared_ptr<Batch> &recorded);

  /// A batch that begins with a barrier, or null if `add_launches` returns false.
  std::shared_ptr<Batch>
  record_reusable(const std::function<bool(Sequence &, Batch &)> &add_launches);

  /// Later commands start after that batch of that queue.
  void follow(unsigned other_index, std::uint64_t serial);

  std::uint64_t last_serial() const { return submitted_ + (open_ ? 1 : 0); }
  void flush();
  bool poll(Lock &lock, std::uint64_t serial);
  /// Prints, and throws the faults and failed prints that no wait has thrown yet.
  void wait(Lock &lock, std::uint64_t serial);
  /// The same for every batch, and for the events that the queue was told to wait for.
  void wait_for_all(Lock &lock);
  /// Waits for everything, without letting go of the lock or throwing faults.
  void settle();
  /// Throws the first fault up to that batch, and drops the others.
  void throw_fault(std::uint64_t serial);
  void drop_scratch() {
    if (!is_reserved_)
      sequence_.scratch.reset();
  }
  void drain() noexcept { stream_->drain(); }

  void check_computes() const;
  void check_takes_images() const;
  void list_pending_kernels(std::vector<std::string> &names) const;

private:
  /// A command weighs 1, and 1 more for every 2^18 bytes or invocations: large ones are worth a
  /// submission of their own, and what pending work keeps alive stays bounded.
  static constexpr std::uint64_t full_weight = 64;
  static constexpr unsigned weight_shift = 18;
  static_assert(2 * full_weight <= CommandList::max_timestamps);

  struct Submission {
    /// The last two are reusable. A launch's batch holds its arrays only while it is pending.
    enum class Kind : std::uint8_t { once, graph, launch };

    std::shared_ptr<Batch> batch;
    Kind kind = Kind::once;
  };
  class Reservation;
  struct Probe;

  /// Waits until no other thread is in the middle of a launch that this work must not cut into.
  void wait_for_turn(Lock &lock, const Buffer *read, const Buffer *written);
  void wait_for_turn(Lock &lock, const LaunchPlan &plan);
  void record(Batch &batch, LaunchPlan &plan, std::span<const PlannedStep> steps);
  void launch_in_parts(Lock &lock, LaunchPlan &plan, const std::shared_ptr<Timing> &timing);
  void grow_scratch(std::uint64_t bytes);
  Probe start_probe(std::uint32_t offset);
  bool shows_end(Lock &lock, const Probe &probe);
  std::uint64_t replay(Lock &lock, const Submission &recorded);
  std::uint64_t replay_launch(Lock &lock, const LaunchPlan &plan, RecordedLaunches::Entry &entry,
                              const std::shared_ptr<Batch> &recorded);

  Batch &open();
  void order_after_other_queues(const Buffer &buffer, bool written);
  void note_use(Buffer &buffer, bool written, std::uint64_t serial) const;
  std::uint64_t conclude(Lock &lock, std::uint64_t weight);
  void submit(Submission submission);
  void block(Lock &lock, std::uint64_t serial);
  void retire();
  bool has_pending_kernel();
  void deliver_prints(Lock &lock);

  DeviceState &device_;
  unsigned index_;
  std::unique_ptr<Stream> stream_;
  Sequence sequence_;
  bool is_reserved_ = false;

  std::shared_ptr<Batch> open_;
  std::uint64_t open_weight_ = 0;
  /// After a wait the batches of launches start small, so that the device soon has work again.
  std::uint64_t starting_weight_ = 1;
  std::vector<Submission> in_flight_; ///< Batches `retired_ + 1` to `submitted_`.
  std::vector<std::shared_ptr<Batch>> idle_;
  std::uint64_t submitted_ = 0, retired_ = 0;
  std::chrono::steady_clock::time_point next_check_; ///< Of whether the pending kernels have ended.
  std::uint64_t printouts_ = 0; ///< The printer's count after this queue's last printout.

  std::array<std::uint64_t, stream_count> followed_{};
  /// The same, with what those queues had followed in turn.
  std::array<std::uint64_t, stream_count> upstream_{};
  std::vector<Dependency> dependencies_; ///< Of the next submission.
  std::vector<std::pair<std::uint64_t, FaultReport>> faults_;
  std::uint64_t last_faulted_ = 0; ///< A batch, even if its fault has been thrown.
};

} // namespace vkk::runtime
