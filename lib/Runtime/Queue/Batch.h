// A list of commands, and everything that must live until it has run.
#pragma once

#include "Launch/LaunchPlan.h"
#include "Queue/Hazards.h"
#include "Queue/Reports.h"

namespace vkk::runtime {

struct Timing {
  std::optional<std::uint64_t> start_ticks;
  std::uint64_t end_ticks = 0;
};

/// What commands that run in one order share, across batches.
struct Sequence {
  Hazards hazards;
  std::shared_ptr<Buffer> scratch;

  /// Call before the launch is recorded: this may submit and wait to make room.
  void reserve_scratch(DeviceState &device, const LaunchPlan &plan);
};

class Batch {
public:
  struct Use {
    std::shared_ptr<Buffer> buffer;
    bool written = false;
  };

  Batch(DeviceState &device, Sequence &sequence, std::unique_ptr<CommandList> commands)
      : device_(device), sequence_(sequence), commands_(std::move(commands)) {}

  CommandList &commands() { return *commands_; }
  const std::vector<Use> &uses() const { return uses_; }
  const std::vector<std::shared_ptr<const KernelState>> &kernels() const { return kernels_; }

  /// Since it was last released.
  std::uint64_t dispatches() const { return dispatches_; }

  /// Records some of the plan's steps, which get fault and print regions of their own.
  void launch(LaunchPlan &plan, std::span<const PlannedStep> steps);
  /// Keeps the plan's kernel and arrays alive, and the scratch buffer unless that is null.
  void hold(const LaunchPlan &plan, const std::shared_ptr<Buffer> &scratch);
  /// Lets go of those, but keeps the commands.
  void let_go();
  void copy(const std::shared_ptr<Buffer> &source, const std::shared_ptr<Buffer> &destination,
            std::span<const CopyRegion> regions);
  /// With a kernel, whose two buffers are those.
  void copy(const std::shared_ptr<Buffer> &source, const std::shared_ptr<Buffer> &destination,
            const Dispatch &work);
  void fill(const std::shared_ptr<Buffer> &buffer, std::uint64_t offset, std::uint64_t bytes,
            std::uint32_t word);
  void copy_texels(const std::shared_ptr<Buffer> &image, const std::shared_ptr<Buffer> &buffer,
                   const TexelCopy &copy);
  void start_image(const std::shared_ptr<Buffer> &image);
  void barrier();
  /// Leaves one use for each buffer, since every replay goes through them.
  void merge_uses();
  void start_timing(const std::shared_ptr<Timing> &timing);
  void end_timing(const std::shared_ptr<Timing> &timing);

  bool has_reports() const { return !reporting_.empty(); }
  /// Lets commands that have run be submitted again.
  void clear_reports();
  /// Once the commands have run: fills in timings, passes on prints, and returns the first fault.
  std::optional<FaultReport> collect();
  /// Lets go of everything, so that the batch can be used again.
  void release();

private:
  /// Where one launch's regions lie in a service page.
  struct Service {
    const KernelState *kernel = nullptr;
    BufferRange range;
    std::uint64_t fault = 0, print = 0;
    std::uint64_t spill = 0; ///< Of the next dispatch.
    /// From its RangeRecord to its end, if its range comes from the device.
    BufferRange range_record{};
  };
  struct Stamp {
    std::shared_ptr<Timing> timing;
    bool is_start = false;
  };

  void order(std::span<const BufferRange> ranges);
  static void clear(const Service &service);
  Service claim_service(const LaunchPlan &plan, std::span<const PlannedStep> steps);
  void list_arguments(const LaunchPlan &plan);
  void list_ranges(const LaunchPlan &plan, const Service &service);
  void name_arguments(const LaunchPlan &plan);
  void work_out_range(const LaunchPlan &plan, const PlannedStep &step, const Service &service);
  void dispatch(LaunchPlan &plan, const PlannedStep &step, const Axes &base, Service &service);
  void dispatch_grid(LaunchPlan &plan, const PlannedStep &step, Service &service);

  DeviceState &device_;
  Sequence &sequence_;
  std::unique_ptr<CommandList> commands_;
  std::vector<Use> uses_;
  std::vector<std::shared_ptr<const KernelState>> kernels_;
  std::vector<std::pair<PreparedKernel *, ServicePage>> pages_;
  std::vector<Service> reporting_;
  std::vector<Stamp> stamps_;
  std::uint64_t dispatches_ = 0;

  // Of the launch in hand.
  struct StoredValue {
    vkkc::Location at;
    std::span<const std::byte> bytes;
  };
  std::vector<StoredValue> values_;
  std::vector<std::uint64_t> shared_view_bytes_;
  std::vector<BufferRange> ranges_;
  std::vector<Resource> resources_;
  std::size_t argument_buffers_ = 0; ///< How many of the ranges are bound arguments.
  std::vector<std::pair<std::size_t, std::size_t>> writable_; ///< Ranges, and their arguments.
  std::vector<std::byte> spill_;
};

} // namespace vkk::runtime
