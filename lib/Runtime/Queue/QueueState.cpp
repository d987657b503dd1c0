#include "Queue/QueueState.h"

#include "Api/Access.h"
#include "Platform/Message.h"
#include "Queue/DeviceState.h"

namespace vkk::runtime {
namespace {

constexpr std::uint64_t max_in_flight = 8;
constexpr std::size_t max_kept_faults = 64;
/// Asking the driver at every launch would cost a tight loop its batches.
constexpr std::chrono::microseconds check_interval{100};

/// Once a submission or a wait has failed, nothing is known about the work before it.
template <class Action> auto or_lose(DeviceState &device, Action action) {
  try {
    return action();
  } catch (const Error &error) {
    device.lose(error.what());
  }
}

/// Returns what `on_wait` threw, if that ended the wait. The clock runs on from wait to wait, since
/// a loop that the device ends makes any number of short ones.
std::exception_ptr wait_with_calls(Stream &stream, std::uint64_t serial,
                                   const std::function<void()> &on_wait) {
  constexpr std::chrono::milliseconds interval{50};
  thread_local std::chrono::steady_clock::time_point next_call;
  while (true) {
    auto now = std::chrono::steady_clock::now();
    if (now < next_call && stream.wait_for(serial, next_call - now))
      return nullptr;
    try {
      on_wait();
    } catch (...) {
      return std::current_exception();
    }
    next_call = std::chrono::steady_clock::now() + interval;
  }
}

} // namespace

QueueState::QueueState(DeviceState &device, unsigned index)
    : device_(device), index_(index), stream_(device.driver->make_stream(index)) {}

void QueueState::check_computes() const {
  if (index_ == copy_stream)
    refuse("the copy queue takes only uploads, downloads, copies and fills");
}

void QueueState::check_takes_images() const {
  if (index_ == copy_stream)
    refuse("the copy queue takes no images");
}

Batch &QueueState::open() {
  if (open_weight_ >= full_weight) // Of launches that threw.
    flush();
  if (!open_) {
    if (idle_.empty())
      idle_.push_back(std::make_shared<Batch>(device_, sequence_, stream_->make_commands()));
    idle_.back()->commands().begin(false);
    open_ = std::move(idle_.back());
    idle_.pop_back();
    open_weight_ = 0;
  }
  return *open_;
}

void QueueState::follow(unsigned other_index, std::uint64_t serial) {
  if (other_index == index_ || serial <= followed_[other_index])
    return;
  QueueState &other = device_.queue(other_index);
  if (serial > other.retired_) {
    if (serial > other.submitted_)
      other.flush();
    // A whole batch waits, so earlier commands go ahead in their own.
    flush();
    std::erase_if(dependencies_, [&](Dependency old) { return old.stream == other.stream_.get(); });
    dependencies_.push_back({other.stream_.get(), serial});
  }
  followed_[other_index] = serial;
  upstream_[other_index] = std::max(upstream_[other_index], serial);
  for (unsigned third = 0; third < stream_count; ++third)
    if (third != index_)
      upstream_[third] = std::max(upstream_[third], other.upstream_[third]);
}

void QueueState::order_after_other_queues(const Buffer &buffer, bool written) {
  for (unsigned other = 0; other < stream_count; ++other)
    follow(other, written ? buffer.last_use[other].any : buffer.last_use[other].write);
}

void QueueState::note_use(Buffer &buffer, bool written, std::uint64_t serial) const {
  buffer.last_use[index_].any = serial;
  if (written || buffer.changes_when_read)
    buffer.last_use[index_].write = serial;
}

std::uint64_t QueueState::conclude(Lock &lock, std::uint64_t weight) {
  std::uint64_t serial = last_serial();
  open_weight_ += weight;
  if (open_weight_ >= full_weight)
    flush();
  if (is_exiting()) // Nothing will wait for it later.
    block(lock, serial);
  else if (in_flight_.size() > max_in_flight)
    block(lock, submitted_ - max_in_flight);
  return serial;
}

bool QueueState::has_pending_kernel() {
  auto has_kernel = [](const Submission &each) { return !each.batch->kernels().empty(); };
  if (std::ranges::none_of(in_flight_, has_kernel))
    return false;
  if (auto now = std::chrono::steady_clock::now(); now >= next_check_) {
    next_check_ = now + check_interval;
    retire();
  }
  return std::ranges::any_of(in_flight_, has_kernel);
}

void QueueState::wait_for_turn(Lock &lock, const Buffer *read, const Buffer *written) {
  device_.wait_until(lock, [&] {
    return !is_reserved_ && (read == nullptr || !read->is_reserved(false)) &&
           (written == nullptr || !written->is_reserved(true));
  });
}

std::uint64_t QueueState::copy(Lock &lock, const std::shared_ptr<Buffer> &source,
                               const std::shared_ptr<Buffer> &destination,
                               std::span<const CopyRegion> regions) {
  wait_for_turn(lock, source.get(), destination.get());
  order_after_other_queues(*source, false);
  order_after_other_queues(*destination, true);
  open().copy(source, destination, regions);
  note_use(*source, false, last_serial());
  note_use(*destination, true, last_serial());
  std::uint64_t bytes = 0;
  for (const CopyRegion &region : regions)
    bytes += region.bytes;
  return conclude(lock, 1 + (bytes >> weight_shift));
}

std::uint64_t QueueState::copy(Lock &lock, const std::shared_ptr<Buffer> &source,
                               const std::shared_ptr<Buffer> &destination, const Dispatch &work,
                               std::uint64_t bytes) {
  wait_for_turn(lock, source.get(), destination.get());
  if (index_ == copy_stream) {
    // A copy engine runs no kernel, so the queue that is least likely to be busy takes its turn.
    constexpr unsigned helper_index = Device::queue_count - 1;
    QueueState &helper = device_.queue(helper_index);
    open();
    helper.follow(index_, last_serial());
    follow(helper_index, helper.copy(lock, source, destination, work, bytes));
    open();
    return conclude(lock, 1);
  }
  order_after_other_queues(*source, false);
  order_after_other_queues(*destination, true);
  open().copy(source, destination, work);
  note_use(*source, false, last_serial());
  note_use(*destination, true, last_serial());
  return conclude(lock, 1 + (bytes >> weight_shift));
}

std::uint64_t QueueState::fill(Lock &lock, const std::shared_ptr<Buffer> &buffer,
                               std::uint64_t offset, std::uint64_t bytes, std::uint32_t word) {
  wait_for_turn(lock, nullptr, buffer.get());
  order_after_other_queues(*buffer, true);
  open().fill(buffer, offset, bytes, word);
  note_use(*buffer, true, last_serial());
  return conclude(lock, 1 + (bytes >> weight_shift));
}

std::uint64_t QueueState::copy_texels(Lock &lock, const std::shared_ptr<Buffer> &image,
                                      const std::shared_ptr<Buffer> &buffer,
                                      const TexelCopy &copy) {
  bool to_image = copy.image.written;
  wait_for_turn(lock, (to_image ? buffer : image).get(), (to_image ? image : buffer).get());
  order_after_other_queues(*image, to_image);
  order_after_other_queues(*buffer, !to_image);
  open().copy_texels(image, buffer, copy);
  note_use(*image, to_image, last_serial());
  note_use(*buffer, !to_image, last_serial());
  return conclude(lock, 1 + (copy.buffer.bytes >> weight_shift));
}

std::uint64_t QueueState::start_image(Lock &lock, const std::shared_ptr<Buffer> &image) {
  wait_for_turn(lock, nullptr, image.get());
  order_after_other_queues(*image, true);
  open().start_image(image);
  note_use(*image, true, last_serial());
  return conclude(lock, 1);
}

std::uint64_t QueueState::mark(Lock &lock, const std::shared_ptr<Timing> &timing) {
  check_computes();
  wait_for_turn(lock, nullptr, nullptr);
  open().end_timing(timing);
  return conclude(lock, 1);
}

std::uint64_t QueueState::replay(Lock &lock, const std::shared_ptr<Batch> &recorded) {
  device_.wait_until(lock, [&] {
    return !is_reserved_ && std::ranges::none_of(recorded->uses(), [](const Batch::Use &use) {
      return use.buffer->is_reserved(use.written);
    });
  });
  return replay(lock, {recorded, Submission::Kind::graph});
}

std::uint64_t QueueState::replay(Lock &lock, const Submission &recorded) {
  for (const Batch::Use &use : recorded.batch->uses())
    order_after_other_queues(*use.buffer, use.written);
  flush();
  submit(recorded);
  ++device_.statistics.replays;
  for (const Batch::Use &use : recorded.batch->uses())
    note_use(*use.buffer, use.written, submitted_);
  sequence_.hazards.assume_anything();
  return conclude(lock, 0);
}

void QueueState::submit(Submission submission) {
  CommandList &commands = submission.batch->commands();
  bool needs_end = submission.kind == Submission::Kind::once;
  in_flight_.push_back(std::move(submission));
  ++submitted_;
  or_lose(device_, [&] {
    if (needs_end)
      commands.end();
    stream_->submit(commands, submitted_, dependencies_);
  });
  dependencies_.clear();
  next_check_ = std::chrono::steady_clock::now() + check_interval;
  ++device_.statistics.submissions;
}

void QueueState::flush() {
  if (open_)
    submit({std::move(open_)});
}

void QueueState::retire() {
  if (in_flight_.empty())
    return;
  std::uint64_t completed = or_lose(device_, [&] { return stream_->completed(); });
  while (retired_ < completed) {
    Submission &oldest = in_flight_.front();
    std::uint64_t printouts_before = device_.printer.count();
    std::optional<FaultReport> fault = or_lose(device_, [&] { return oldest.batch->collect(); });
    ++retired_;
    if (device_.printer.count() != printouts_before)
      printouts_ = device_.printer.count();
    if (fault) {
      last_faulted_ = retired_;
      // Keeping the newest means that a wait for everything always throws.
      if (faults_.size() == max_kept_faults)
        faults_.pop_back();
      faults_.emplace_back(retired_, std::move(*fault));
    }
    if (oldest.kind == Submission::Kind::once) {
      oldest.batch->release();
      idle_.push_back(std::move(oldest.batch));
    } else if (oldest.kind == Submission::Kind::launch &&
               std::ranges::count(in_flight_, oldest.batch, &Submission::batch) == 1) {
      oldest.batch->let_go();
    }
    in_flight_.erase(in_flight_.begin());
  }
  if (in_flight_.empty() && !open_)
    sequence_.hazards.clear();
}

void QueueState::block(Lock &lock, std::uint64_t serial) {
  if (serial > submitted_)
    flush();
  if (serial <= retired_)
    return;
  lock.unlock();
  std::optional<Error> failure;
  std::exception_ptr interruption;
  try {
    if (device_.on_wait)
      interruption = wait_with_calls(*stream_, serial, device_.on_wait);
    else
      stream_->wait(serial);
  } catch (const Error &error) {
    failure = error;
  }
  device_.take(lock);
  device_.check_not_lost();
  if (failure)
    device_.lose(failure->what());
  if (interruption)
    std::rethrow_exception(interruption);
  retire();
}

/// Those of this queue and of the work that it followed, as far as that has ended.
void QueueState::deliver_prints(Lock &lock) {
  std::uint64_t printouts = printouts_;
  for (unsigned other = 0; other < stream_count; ++other) {
    if (upstream_[other] == 0)
      continue;
    device_.queue(other).retire();
    printouts = std::max(printouts, device_.queue(other).printouts_);
  }
  device_.printer.deliver(lock, printouts);
}

bool QueueState::poll(Lock &lock, std::uint64_t serial) {
  if (serial > submitted_)
    flush();
  retire();
  bool has_ended = serial <= retired_;
  if (has_ended)
    deliver_prints(lock);
  else
    device_.printer.keep_up(lock);
  return has_ended;
}

void QueueState::throw_fault(std::uint64_t serial) {
  if (faults_.empty() || faults_.front().first > serial)
    return;
  FaultReport first = std::move(faults_.front().second);
  std::erase_if(faults_, [serial](const auto &fault) { return fault.first <= serial; });
  throw Fault(std::move(first));
}

void QueueState::wait(Lock &lock, std::uint64_t serial) {
  block(lock, serial);
  if (in_flight_.empty() && !open_)
    starting_weight_ = 1;
  deliver_prints(lock);
  // What this queue computed from another's results is no better than those.
  for (unsigned other = 0; other < stream_count; ++other)
    if (upstream_[other] != 0)
      device_.queue(other).throw_fault(upstream_[other]);
  throw_fault(serial);
  device_.printer.throw_failure();
}

void QueueState::wait_for_all(Lock &lock) {
  if (!dependencies_.empty())
    open();
  wait(lock, last_serial());
}

void QueueState::settle() {
  flush();
  if (retired_ < submitted_)
    or_lose(device_, [&] { stream_->wait(submitted_); });
  retire();
}

void QueueState::list_pending_kernels(std::vector<std::string> &names) const {
  auto add = [&](const Batch &batch) {
    for (const auto &kernel : batch.kernels())
      if (std::ranges::find(names, kernel->name()) == names.end())
        names.push_back(kernel->name());
  };
  for (const Submission &submission : in_flight_)
    add(*submission.batch);
  if (open_)
    add(*open_);
}

} // namespace vkk::runtime
