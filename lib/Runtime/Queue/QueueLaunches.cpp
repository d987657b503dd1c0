// The three ways in which a queue takes a launch: whole, in parts, or as a replay of commands that
// it recorded for the same arguments.
#include "Platform/Unaligned.h"
#include "Queue/DeviceState.h"

namespace vkk::runtime {
namespace {

/// An idle device gets the first steps of a launch while the host records the others.
constexpr std::size_t first_part_steps = 16;
constexpr std::size_t max_part_steps = 256;
/// A replay is a submission of its own, which costs about as much as recording so many steps.
constexpr std::size_t steps_worth_a_submission = 8;

} // namespace

/// Keeps other threads' commands out of a launch that lets go of the lock between its parts: those
/// for the same queue, which would share its scratch buffer, and those that conflict on its arrays.
class QueueState::Reservation {
public:
  Reservation(QueueState &queue, const LaunchPlan &plan) : queue_(queue), plan_(plan) { count(1); }
  Reservation(const Reservation &) = delete;
  Reservation &operator=(const Reservation &) = delete;
  ~Reservation() {
    count(-1);
    queue_.device_.reservation_ended.notify_all();
  }

private:
  void count(int change) {
    queue_.is_reserved_ = change > 0;
    plan_.for_each_buffer([change](Buffer &buffer, bool written) {
      buffer.reservations.any += change;
      buffer.reservations.write += written ? change : 0;
    });
  }

  QueueState &queue_;
  const LaunchPlan &plan_;
};

/// A copy of the word by which the device ends a loop.
struct QueueState::Probe {
  std::shared_ptr<Buffer> word;
  std::uint64_t serial = 0;
};

void QueueState::wait_for_turn(Lock &lock, const LaunchPlan &plan) {
  device_.wait_until(lock, [&] {
    bool is_free = !is_reserved_;
    plan.for_each_buffer(
        [&](const Buffer &buffer, bool written) { is_free &= !buffer.is_reserved(written); });
    return is_free;
  });
}

void QueueState::record(Batch &batch, LaunchPlan &plan, std::span<const PlannedStep> steps) {
  plan.for_each_buffer(
      [&](Buffer &buffer, bool written) { note_use(buffer, written, last_serial()); });
  batch.launch(plan, steps);
}

std::uint64_t QueueState::launch(Lock &lock, LaunchPlan &plan,
                                 const std::shared_ptr<Timing> &timing) {
  check_computes();
  wait_for_turn(lock, plan);
  sequence_.reserve_scratch(device_, plan);
  plan.for_each_buffer(
      [&](Buffer &buffer, bool written) { order_after_other_queues(buffer, written); });
  if (!plan.is_whole) {
    launch_in_parts(lock, plan, timing);
    return conclude(lock, full_weight);
  }

  bool prints = !plan.facts.kernel->description->Prints.empty();
  std::span<const PlannedStep> steps = plan.steps;
  if (!timing && !prints && steps.size() > 2 * first_part_steps) {
    std::size_t count = has_pending_kernel() ? max_part_steps : first_part_steps;
    for (; steps.size() > 2 * count; count = std::min(2 * count, max_part_steps)) {
      record(open(), plan, steps.first(count));
      flush();
      steps = steps.subspan(count);
    }
  }
  Batch &batch = open();
  if (timing)
    batch.start_timing(timing);
  ++open_weight_; // Counted now, so that a launch that throws cannot overfill the timestamps.
  record(batch, plan, steps);
  if (timing)
    batch.end_timing(timing);

  bool goes_at_once = prints || steps.size() != plan.steps.size() ||
                      open_weight_ >= starting_weight_ || !has_pending_kernel();
  if (goes_at_once)
    starting_weight_ = std::min(4 * starting_weight_, full_weight);
  // The device idles for some microseconds between submissions, so a busy one gets fewer.
  unsigned shift = in_flight_.size() > 1 ? weight_shift + 4 : weight_shift;
  return conclude(lock,
                  goes_at_once ? full_weight : steps.size() / 2 + (plan.invocations >> shift));
}

QueueState::Probe QueueState::start_probe(std::uint32_t offset) {
  std::shared_ptr<Buffer> word = device_.allocate(Heap::pinned, sizeof(std::uint32_t));
  std::array regions{CopyRegion{offset, 0, sizeof(std::uint32_t)}};
  open().copy(sequence_.scratch, word, regions);
  flush();
  return {std::move(word), submitted_};
}

bool QueueState::shows_end(Lock &lock, const Probe &probe) {
  block(lock, probe.serial);
  return load<std::uint32_t>(probe.word->mapped) == 0;
}

void QueueState::grow_scratch(std::uint64_t bytes) {
  if (bytes == 0 || bytes <= sequence_.scratch->bytes)
    return;
  std::shared_ptr<Buffer> larger = device_.allocate(Heap::device, bytes);
  std::array regions{CopyRegion{0, 0, sequence_.scratch->bytes}};
  open().copy(sequence_.scratch, larger, regions);
  sequence_.scratch = std::move(larger);
}

void QueueState::launch_in_parts(Lock &lock, LaunchPlan &plan,
                                 const std::shared_ptr<Timing> &timing) {
  using Sequel = LaunchPlan::Sequel;
  Reservation reservation(*this, plan);
  flush();
  std::uint64_t before = submitted_; // Every later fault is this launch's.
  if (timing)
    open().start_timing(timing);
  std::vector<Probe> probes; // The latest of the loop at each depth.
  while (last_faulted_ <= before) {
    Sequel sequel = plan.next_part();
    grow_scratch(plan.scratch_bytes);
    record(open(), plan, plan.steps);
    if (sequel == Sequel::end)
      break;
    if (sequel != Sequel::next_part) {
      const ControlFlow::Frame &frame = *plan.flow().device_loop();
      Probe probe = start_probe(*frame.loop->description->RunningAt);
      if (sequel == Sequel::probe) {
        // The device has this part to run while the host waits for the one before.
        std::size_t depth = plan.flow().depth_of(frame);
        probes.resize(std::max(probes.size(), depth + 1));
        std::swap(probe, probes[depth]);
      }
      if ((sequel == Sequel::confirm || frame.probes > 1) && shows_end(lock, probe))
        plan.leave_device_loop();
    }
    conclude(lock, full_weight);
    // `on_print` may use this queue, so its text has to wait for the end of the launch.
    if (!device_.printer.calls_back())
      device_.printer.keep_up(lock);
    device_.let_others_in();
  }
  if (timing)
    open().end_timing(timing);
}

std::shared_ptr<Batch>
QueueState::record_reusable(const std::function<bool(Sequence &, Batch &)> &add_launches) {
  struct Recorded {
    Recorded(DeviceState &device, std::unique_ptr<CommandList> commands)
        : batch(device, sequence, std::move(commands)) {}

    Sequence sequence;
    Batch batch;
  };
  auto fresh = make_driver_owner<Recorded>(*device_.driver, device_, stream_->make_commands());
  fresh->batch.commands().begin(true);
  fresh->sequence.hazards.assume_anything();
  bool is_complete = add_launches(fresh->sequence, fresh->batch);
  fresh->batch.commands().end();
  fresh->batch.merge_uses();
  fresh->sequence.scratch.reset();
  return is_complete ? std::shared_ptr<Batch>(fresh, &fresh->batch) : nullptr;
}

std::uint64_t QueueState::replay_launch(Lock &lock, const LaunchPlan &plan,
                                        RecordedLaunches::Entry &entry,
                                        const std::shared_ptr<Batch> &recorded) {
  ++entry.replays;
  if (recorded->kernels().empty())
    recorded->hold(plan, plan.facts.kernel->scratch_bytes ? sequence_.scratch : nullptr);
  return replay(lock, {recorded, Submission::Kind::launch});
}

std::uint64_t QueueState::launch_or_replay(Lock &lock, LaunchPlan &plan,
                                           const std::shared_ptr<Timing> &timing) {
  if (timing || !plan.facts.kernel->may_replay) {
    plan.make();
    return launch(lock, plan, timing);
  }
  check_computes();
  wait_for_turn(lock, plan);
  RecordedLaunches &known = plan.prepared->recorded_launches();
  RecordedLaunches::Entry *entry = known.find(plan.facts, index_, sequence_.scratch.get());
  bool replays = entry != nullptr && known.has_come_often_enough(*entry) &&
                 (entry->steps >= steps_worth_a_submission || !has_pending_kernel());
  if (replays)
    if (std::shared_ptr<Batch> recorded = ready_for_replay(entry->batches)) {
      device_.statistics.dispatches += recorded->dispatches();
      return replay_launch(lock, plan, *entry, recorded);
    }

  plan.make();
  if (!plan.is_whole || plan.steps.size() < 2)
    return launch(lock, plan, nullptr);
  wait_for_turn(lock, plan);
  sequence_.reserve_scratch(device_, plan);
  entry = &known.remember(plan.facts, index_, sequence_.scratch.get());
  entry->steps = plan.steps.size();
  ++entry->launches;
  if (!replays)
    return launch(lock, plan, nullptr);
  std::shared_ptr<Batch> recorded = record_reusable([&](Sequence &sequence, Batch &batch) {
    sequence.scratch = sequence_.scratch;
    batch.launch(plan, plan.steps);
    return true;
  });
  entry->batches.push_back(recorded);
  return replay_launch(lock, plan, *entry, recorded);
}

} // namespace vkk::runtime
