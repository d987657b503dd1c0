// Devices, their queues, and the events that mark work in a queue.
#pragma once

#include <vkk/runtime/element_type.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace vkk::runtime {
struct Access;
class DeviceState;
struct Timing;
} // namespace vkk::runtime

namespace vkk {

enum class Backend : std::uint8_t { vulkan, opencl };
enum class DeviceKind : std::uint8_t { discrete_gpu, integrated_gpu, other, cpu };

struct DeviceLimits {
  std::uint32_t max_invocations = 0; ///< In one workgroup.
  std::array<std::uint32_t, 3> max_workgroup_size{};
  std::array<std::uint32_t, 3> max_groups{}; ///< In one dispatch; a launch may have more.
  std::uint32_t max_shared_bytes = 0;
  std::uint32_t max_bindings = 0;
  std::uint32_t max_sets = 0;
  std::uint64_t max_bound_bytes = 0;
  std::uint64_t max_allocation_bytes = 0;
  /// Of the start of a bound range; 0 where only whole buffers can be bound.
  std::uint32_t binding_alignment = 0;
  /// The default, and the range that a kernel may ask for; 0 where the device does not tell.
  std::uint32_t subgroup_size = 0, min_subgroup_size = 0, max_subgroup_size = 0;
  /// Of a workgroup's matrices: their longest side, and the shared memory that the driver takes.
  std::uint32_t max_matrix_extent = 0, matrix_shared_bytes = 0;
  /// The device's own memory, and the processors that run workgroups; 0 where it does not tell.
  std::uint64_t memory_bytes = 0;
  std::uint32_t compute_units = 0;
  /// In one kernel. They are 0 on OpenCL, where all but samplers count among the bindings.
  std::uint32_t max_images = 0, max_textures = 0, max_samplers = 0, max_uniform_buffers = 0;
  std::uint32_t max_uniform_bytes = 0;
};

/// Multiply-adds that a whole workgroup makes, in any multiple of M x N x K.
struct WorkgroupMatrices {
  std::uint32_t m = 0, n = 0, k = 0;
  ElementKind a{}, b{}, accumulator{};
  std::uint32_t invocations = 0;
};

struct VKK_API DeviceInfo {
  std::size_t index = 0; ///< Among all devices of the back ends that were asked for.
  Backend backend = Backend::vulkan;
  DeviceKind kind = DeviceKind::other;
  std::string name;
  std::string driver;                ///< Name and version.
  std::vector<std::string> targets;  ///< Those of `vkkc --target` that it runs.
  std::vector<std::string> features; ///< By the manifest's names, sorted.
  /// Cooperative multiply-adds, such as "16x16x16 float16 float16 float32".
  std::vector<std::string> matrices;
  std::vector<WorkgroupMatrices> workgroup_matrices;
  DeviceLimits limits;

  bool has(std::string_view feature) const;
};

struct DeviceOptions {
  /// If absent: VKK_BACKEND, or else Vulkan first and OpenCL if no Vulkan device matches.
  std::optional<Backend> backend{};
  /// "gpu", "cpu", an index or part of a name. If empty: VKK_DEVICE, or else any device. Among
  /// those that match, a discrete GPU comes first.
  std::string device{};
  /// Gets what kernels print, in place of stdout, on one thread at a time. It may call the runtime.
  /// What it throws is thrown by the next wait.
  std::function<void(std::string_view)> on_print{};
  std::uint32_t print_bytes = 1U << 20; ///< The room for what one launch prints.
  /// Called about every 50 ms by a thread that waits for the device. What it throws ends the wait,
  /// and the work that was queued goes on. It must not call the runtime.
  std::function<void()> on_wait{};
  /// Lets `export_memory` take the device's arrays, if the driver can export them.
  bool exports_memory = false;
};

/// The devices that `device` matches, or all. Throws, with the reason, if there is none.
VKK_API std::vector<DeviceInfo> list_devices(std::optional<Backend> backend = {},
                                             std::string_view device = {});

/// A point in a queue. One that is default-constructed has already passed.
class VKK_API Event {
public:
  Event() = default;

  void wait() const;
  /// Submits the work up to this point, and tells without waiting whether it has finished.
  bool ready() const;
  /// Waits, and gives the device time of a launch that was `timed`.
  double seconds() const;
  /// Waits, and gives the device time between the ends of two marks or timed launches.
  double seconds_since(const Event& earlier) const;

private:
  friend runtime::Access;
  std::shared_ptr<runtime::DeviceState> device_;
  std::shared_ptr<runtime::Timing> timing_;
  std::uint64_t serial_ = 0;
  unsigned queue_ = 0;
};

class Device;

/// Work behaves as if done in order. Work in different queues overlaps, unless it shares an array
/// or waits for an event.
class VKK_API Queue {
public:
  Device device() const;
  /// Hands batched work to the device without waiting for it.
  void flush() const;
  void wait() const;
  /// Later work in this queue starts after `event`.
  void wait_for(const Event& event) const;
  /// An event that follows all work so far, and carries the device's clock.
  Event mark() const;

  bool operator==(const Queue&) const = default;

private:
  friend runtime::Access;
  Queue() = default;
  std::shared_ptr<runtime::DeviceState> device_;
  unsigned index_ = 0;
};

/// What a device has done so far.
struct DeviceStatistics {
  std::uint64_t dispatches = 0, barriers = 0, submissions = 0;
  std::uint64_t pipelines = 0, pipelines_from_disk = 0;
  std::uint64_t allocations = 0; ///< That the pool could not serve.
  std::uint64_t downloaded_bytes = 0;
  /// Submissions of commands that were recorded for reuse, by a graph or for a repeated launch.
  std::uint64_t replays = 0;
};

class VKK_API Device {
public:
  static constexpr unsigned queue_count = 4;

  static Device open(const DeviceOptions& options = {});

  const DeviceInfo& info() const;
  Queue queue(unsigned index = 0) const;
  /// Takes only transfers, which a GPU then makes while it computes. A launch that would follow an
  /// array here goes to queue 0.
  Queue copy_queue() const;
  /// Waits for every queue.
  void wait() const;
  /// Returns the pool's idle memory and the queues' scratch memory to the driver.
  void trim() const;
  DeviceStatistics statistics() const;

  bool operator==(const Device&) const = default;

private:
  friend runtime::Access;
  Device() = default;
  std::shared_ptr<runtime::DeviceState> device_;
};

} // namespace vkk
