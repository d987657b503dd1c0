// OpenCL has no command buffers, so a list keeps its commands and enqueues them when it is
// submitted. Queues are in order, which leaves barriers nothing to do.
#include "OpenCL/OpenCLDriver.h"
#include "Platform/Message.h"

#include <algorithm>
#include <cstring>
#include <mutex>
#include <ranges>
#include <thread>
#include <variant>

namespace vkk::runtime::opencl {
namespace {

cl_mem memory_of(Buffer *buffer) { return static_cast<OpenCLBuffer *>(buffer)->on_device(); }

/// A stretch of one of a list's vectors.
struct Slice {
  std::size_t start = 0, count = 0;
};

template <class T> Slice append(std::vector<T> &all, std::span<const T> more) {
  all.insert(all.end(), more.begin(), more.end());
  return {all.size() - more.size(), more.size()};
}

template <class T> std::span<const T> part(const std::vector<T> &all, Slice slice) {
  return std::span(all).subspan(slice.start, slice.count);
}

auto mapped_among(std::span<const BufferRange> ranges) {
  return std::views::filter(
      ranges, [](const BufferRange &range) { return range.buffer->mapped != nullptr; });
}

class OpenCLCommands final : public CommandList {
public:
  OpenCLCommands(const Functions &cl, cl_command_queue queue) : cl_(cl), queue_(queue) {}

  void begin(bool /*reusable*/) override {
    commands_.clear();
    ranges_.clear();
    words_.clear();
    shared_view_bytes_.clear();
    stamps_.clear();
  }
  void barrier() override {}
  void dispatch(const Dispatch &work) override {
    const auto &pipeline = static_cast<const OpenCLPipeline &>(work.pipeline);
    // Failing to make a twin loses nothing here, unlike in a submission.
    for (const BufferRange &range : work.buffers)
      memory_of(range.buffer);
    Run run{pipeline.kernel(), append(ranges_, work.buffers), append(words_, work.push),
            append(shared_view_bytes_, work.shared_view_bytes), work.argument_buffers};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      run.local[axis] = work.workgroup_size[axis];
      run.global[axis] = run.local[axis] * work.groups[axis];
    }
    if (Run *previous = commands_.empty() ? nullptr : std::get_if<Run>(&commands_.back());
        previous != nullptr && std::ranges::equal(mapped_among(part(ranges_, previous->ranges)),
                                                  mapped_among(work.buffers)))
      previous->reads_back = run.writes_first = false;
    commands_.emplace_back(run);
  }
  void copy(const BufferRange &source, const BufferRange &destination,
            std::span<const CopyRegion> regions) override {
    if (source.buffer->mapped != nullptr && destination.buffer->mapped != nullptr)
      memory_of(destination.buffer);
    for (const CopyRegion &region : regions)
      commands_.emplace_back(Copy{source.buffer, destination.buffer, region});
  }
  void copy_texels(const TexelCopy &texels) override {
    auto bytes = static_cast<std::uint64_t>(texels.shape.level_bytes(texels.part.first_level));
    auto stride = static_cast<std::uint64_t>(texels.shape.layer_bytes());
    for (std::uint64_t layer = 0; layer < static_cast<std::uint64_t>(texels.part.layers); ++layer) {
      Copy each{
          texels.image.buffer,
          texels.buffer.buffer,
          {texels.image.offset + layer * stride, texels.buffer.offset + layer * bytes, bytes}};
      if (texels.image.written) {
        std::swap(each.source, each.destination);
        std::swap(each.region.source, each.region.destination);
      }
      commands_.emplace_back(each);
    }
  }
  void fill(const BufferRange &range, std::uint32_t word) override {
    memory_of(range.buffer);
    commands_.emplace_back(Fill{range, word});
  }
  void timestamp(unsigned /*index*/) override { commands_.emplace_back(Stamp{}); }
  void end() override {}
  void finish() override {}
  std::uint64_t ticks(unsigned index) override {
    return query<cl_ulong>(cl_.clGetEventProfilingInfo, stamps_[index].get(),
                           CL_PROFILING_COMMAND_END);
  }

  void enqueue_all() {
    for (const Command &command : commands_)
      std::visit([this](const auto &each) { enqueue(each); }, command);
  }

  Owned<cl_event> enqueue_marker() const {
    cl_event event = nullptr;
    check(cl_.clEnqueueMarkerWithWaitList(queue_, 0, nullptr, &event), "submit work");
    return {event, {cl_.clReleaseEvent}};
  }

private:
  struct Run {
    cl_kernel kernel;
    Slice ranges, push, shared_views;
    std::size_t argument_buffers;
    std::array<std::size_t, 3> global{}, local{};
    /// Between two runs that use the same host memory, its twin on the device stays as it is.
    bool writes_first = true, reads_back = true;
  };
  struct Copy {
    Buffer *source, *destination;
    CopyRegion region;
  };
  struct Fill {
    BufferRange range;
    std::uint32_t word;
  };
  struct Stamp {};
  using Command = std::variant<Run, Copy, Fill, Stamp>;

  void write(Buffer *buffer, std::uint64_t offset, std::uint64_t bytes,
             const std::byte *from) const {
    check(cl_.clEnqueueWriteBuffer(queue_, memory_of(buffer), CL_FALSE, offset, bytes, from, 0,
                                   nullptr, nullptr),
          "copy to the device");
  }
  void read(Buffer *buffer, std::uint64_t offset, std::uint64_t bytes, std::byte *to) const {
    check(cl_.clEnqueueReadBuffer(queue_, memory_of(buffer), CL_FALSE, offset, bytes, to, 0,
                                  nullptr, nullptr),
          "copy from the device");
  }
  void read_back(const BufferRange &range) const {
    if (range.written && range.buffer->mapped != nullptr)
      read(range.buffer, range.offset, range.bytes, range.buffer->mapped + range.offset);
  }

  void enqueue(const Run &run) const {
    cl_uint index = 0;
    auto pass = [&](std::size_t size, const void *value) {
      check(cl_.clSetKernelArg(run.kernel, index++, size, value), "pass an argument");
    };
    auto pass_buffers = [&](std::span<const BufferRange> ranges) {
      for (const BufferRange &range : ranges) {
        if (run.writes_first && range.buffer->mapped != nullptr)
          write(range.buffer, range.offset, range.bytes, range.buffer->mapped + range.offset);
        std::array memory{memory_of(range.buffer)};
        pass(sizeof memory, &memory);
      }
    };
    std::span ranges = part(ranges_, run.ranges);
    pass_buffers(ranges.first(run.argument_buffers));
    for (std::uint64_t bytes : part(shared_view_bytes_, run.shared_views))
      pass(bytes, nullptr);
    pass_buffers(ranges.subspan(run.argument_buffers));
    for (const std::uint32_t &word : part(words_, run.push))
      pass(sizeof word, &word);
    check(cl_.clEnqueueNDRangeKernel(queue_, run.kernel, 3, nullptr, run.global.data(),
                                     run.local.data(), 0, nullptr, nullptr),
          "launch a kernel");
    if (run.reads_back)
      for (const BufferRange &range : ranges)
        read_back(range);
  }

  void enqueue(const Copy &copy) const {
    const auto &[from, to, bytes] = copy.region;
    if (copy.source->mapped != nullptr) {
      write(copy.destination, to, bytes, copy.source->mapped + from);
      read_back({copy.destination, to, bytes, true});
    } else if (copy.destination->mapped != nullptr) {
      read(copy.source, from, bytes, copy.destination->mapped + to);
    } else {
      check(cl_.clEnqueueCopyBuffer(queue_, memory_of(copy.source), memory_of(copy.destination),
                                    from, to, bytes, 0, nullptr, nullptr),
            "copy an array");
    }
  }

  void enqueue(const Fill &fill) const {
    check(cl_.clEnqueueFillBuffer(queue_, memory_of(fill.range.buffer), &fill.word,
                                  sizeof fill.word, fill.range.offset, fill.range.bytes, 0, nullptr,
                                  nullptr),
          "fill an array");
    read_back(fill.range);
  }

  void enqueue(Stamp /*stamp*/) { stamps_.push_back(enqueue_marker()); }

  const Functions &cl_;
  cl_command_queue queue_;
  std::vector<Command> commands_;
  std::vector<BufferRange> ranges_;
  std::vector<std::uint32_t> words_;
  std::vector<std::uint64_t> shared_view_bytes_;
  std::vector<Owned<cl_event>> stamps_;
};

class OpenCLStream final : public Stream {
public:
  explicit OpenCLStream(const OpenCLDriver &driver) : cl_(driver.cl), queue_(driver.make_queue()) {}

  std::unique_ptr<CommandList> make_commands() override {
    return std::make_unique<OpenCLCommands>(cl_, queue_.get());
  }

  void submit(CommandList &commands, std::uint64_t /*serial*/,
              std::span<const Dependency> dependencies) override {
    for (const Dependency &dependency : dependencies) {
      Owned<cl_event> held =
          static_cast<OpenCLStream *>(dependency.stream)->end_of(dependency.serial);
      if (cl_event event = held.get())
        check(cl_.clEnqueueBarrierWithWaitList(queue_.get(), 1, &event, nullptr), "submit work");
    }
    auto &list = static_cast<OpenCLCommands &>(commands);
    list.enqueue_all();
    Owned<cl_event> end = list.enqueue_marker();
    check(cl_.clFlush(queue_.get()), "submit work");
    std::scoped_lock lock(mutex_);
    ends_.push_back(std::move(end));
  }

  void wait(std::uint64_t serial) override {
    Owned<cl_event> held = end_of(serial);
    if (cl_event event = held.get())
      check(cl_.clWaitForEvents(1, &event), "wait for work");
  }

  /// OpenCL's waits have no time limit. Each pause adds at most an eighth to the wait so far.
  bool wait_for(std::uint64_t serial, std::chrono::nanoseconds time) override {
    auto start = std::chrono::steady_clock::now();
    while (completed() < serial) {
      auto waited = std::chrono::steady_clock::now() - start;
      if (waited >= time)
        return false;
      std::this_thread::sleep_for(waited / 8);
    }
    return true;
  }

  std::uint64_t completed() override {
    std::scoped_lock lock(mutex_);
    for (; !ends_.empty(); ends_.erase(ends_.begin()), ++completed_) {
      cl_int state = CL_COMPLETE;
      check(cl_.clGetEventInfo(ends_.front().get(), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state,
                               &state, nullptr),
            "check on work");
      if (state > CL_COMPLETE)
        break;
      check(state, "finish work");
    }
    return completed_;
  }

  void drain() noexcept override { cl_.clFinish(queue_.get()); }

private:
  /// Null if that submission is known to have ended.
  Owned<cl_event> end_of(std::uint64_t serial) {
    std::scoped_lock lock(mutex_);
    if (serial <= completed_)
      return nullptr;
    cl_event event = ends_[serial - completed_ - 1].get();
    cl_.clRetainEvent(event);
    return {event, {cl_.clReleaseEvent}};
  }

  const Functions &cl_;
  Owned<cl_command_queue> queue_;
  std::mutex mutex_;                  ///< Waits come without the device's lock.
  std::vector<Owned<cl_event>> ends_; ///< Of the submissions after `completed_`.
  std::uint64_t completed_ = 0;
};

} // namespace

std::unique_ptr<Stream> OpenCLDriver::make_stream(unsigned /*index*/) {
  return std::make_unique<OpenCLStream>(*this);
}

} // namespace vkk::runtime::opencl
