// What a back end provides. Validation, batching, hazards and lifetimes are all above this line.
// Calls come with the device's lock held, except where noted.
#pragma once

#include "Images/ImageState.h"
#include "vkkc/Manifest/Manifest.h"
#include <vkk/runtime/device.h>

#include <atomic>
#include <chrono>
#include <span>

namespace vkk::runtime {

struct Settings;

/// A device's queues, then its copy queue.
inline constexpr unsigned copy_stream = Device::queue_count;
inline constexpr unsigned stream_count = copy_stream + 1;

enum class Heap : std::uint8_t {
  device,
  pinned,  ///< Mapped, and quick for the host to read.
  managed, ///< Pinned, and mapped at its device address if that can be done.
  service, ///< Mapped, and quick for the device to read.
};

/// May be destroyed without the lock.
class Buffer {
public:
  virtual ~Buffer() = default;

  /// No other buffer of the process has had it, and it is not 0.
  const std::uint64_t id = ++last_id_;
  std::uint64_t bytes = 0;
  std::byte *mapped = nullptr;
  std::uint64_t address = 0; ///< 0 if it has none.
  bool has_name = false;
  /// An engine's image, whose layout a command may change though it only reads the texels.
  bool changes_when_read = false;

  /// For each queue, the serial numbers of the last batches that used and that wrote it.
  struct LastUse {
    std::uint64_t any = 0, write = 0;
  };
  std::array<LastUse, stream_count> last_use{};

  /// How many of the launches that are being recorded in parts use it, and write it.
  struct {
    int any = 0, write = 0;
  } reservations;
  bool is_reserved(bool written) const {
    return (written ? reservations.any : reservations.write) != 0;
  }

private:
  static inline std::atomic<std::uint64_t> last_id_;
};

struct BufferRange {
  Buffer *buffer = nullptr;
  std::uint64_t offset = 0, bytes = 0;
  bool written = false;

  bool operator==(const BufferRange &) const = default;
};

struct CopyRegion {
  std::uint64_t source = 0, destination = 0, bytes = 0;
};

/// One level of an image, and a buffer with its layers one after another. One of them is written.
struct TexelCopy {
  BufferRange image, buffer;
  const ImageShape &shape;
  ImagePart part;
};

/// Where Vulkan binds something other than a storage buffer.
struct ResourceBinding {
  vkkc::Binding at;
  vkkc::Argument::Kind kind{};

  bool operator==(const ResourceBinding &) const = default;
};

struct Resource {
  BufferRange range{}; ///< Of an image or a uniform buffer.
  ImagePart part{};
  vkkc::Argument::Layering layering{};
  std::uint32_t sampler = 0; ///< Its code.
  /// Of a uniform buffer. A plain barrier leaves those out, since on a GPU they cost it more.
  bool needs_barrier = false;
};

struct PipelineSource {
  const vkkc::Variant &variant;
  std::span<const std::byte> module;
  std::span<const vkkc::Binding> bindings;
  std::span<const std::uint32_t> spec_ids, spec_values;
  std::uint32_t subgroup_size = 0; ///< 0 if any will do.
  bool full_subgroups = false;
  bool varying_subgroups = false; ///< The driver chooses the size, and the module reads it.
  bool starts_at_zero = false;    ///< Its dispatches have no offset and no groups before them.
  /// The most of any step of the kernel. With one layout, steps keep each other's descriptors.
  std::uint32_t push_bytes = 0;
  bool for_disk = false;               ///< `serialize` will be called.
  std::span<const std::byte> cached{}; ///< From an earlier `serialize`.
  std::span<const ResourceBinding> resources{};
  std::string_view name{};
};

class Pipeline {
public:
  virtual ~Pipeline() = default;
  virtual std::vector<std::byte> serialize() = 0;
  /// Throws if it cannot run in such workgroups, which are within the device's limits.
  virtual void check_workgroup(const std::array<std::int64_t, 3> & /*size*/) const {}
  /// In one workgroup. It may be below the device's limit, if the code needs many registers.
  virtual std::int64_t max_invocations() const { return INT64_MAX; }
  /// What the driver tells about the compiled code, each as "name = value".
  virtual std::vector<std::string> statistics() const = 0;
};

struct Dispatch {
  const Pipeline &pipeline;
  /// One for each of the pipeline's bindings, then those that it reaches in any other way.
  std::span<const BufferRange> buffers;
  std::span<const std::uint32_t> push;
  /// OpenCL takes the size of each `shared_view` after the first `argument_buffers` buffers.
  std::span<const std::uint64_t> shared_view_bytes;
  std::size_t argument_buffers = 0;
  std::array<std::uint32_t, 3> groups, workgroup_size;
  std::span<const Resource> resources{};
  /// If it has a buffer, it starts with three words that stand for `groups`.
  BufferRange groups_from{};
};

/// Commands may overlap unless a barrier is between them. They see what the host wrote to mapped
/// memory before they were submitted, and the host sees their writes after `finish`.
class CommandList {
public:
  static constexpr unsigned max_timestamps = 128;

  virtual ~CommandList() = default;
  /// A reusable list may be submitted again, even while it runs.
  virtual void begin(bool reusable) = 0;
  virtual void barrier() = 0;
  virtual void dispatch(const Dispatch &work) = 0;
  /// The ranges cover the regions, whose positions count from the start of each buffer.
  virtual void copy(const BufferRange &source, const BufferRange &destination,
                    std::span<const CopyRegion> regions) = 0;
  virtual void fill(const BufferRange &range, std::uint32_t word) = 0;
  virtual void copy_texels(const TexelCopy &copy) = 0;
  /// Must be the first use of an image from `Driver::make_image`.
  virtual void start_image(Buffer & /*image*/) {}
  /// Only if the driver `shows_labels`.
  virtual void begin_label(const std::string & /*text*/) {}
  virtual void end_label() {}
  /// Reads the clock once the commands so far have ended.
  virtual void timestamp(unsigned index) = 0;
  virtual void end() = 0;

  /// Called once the list has run.
  virtual void finish() = 0;
  virtual std::uint64_t ticks(unsigned index) = 0;
};

class Stream;

struct Dependency {
  Stream *stream = nullptr;
  std::uint64_t serial = 0;
};

/// A driver's queue, with a counter that takes each submission's serial number when it ends.
class Stream {
public:
  virtual ~Stream() = default;
  virtual std::unique_ptr<CommandList> make_commands() = 0;
  virtual void submit(CommandList &commands, std::uint64_t serial,
                      std::span<const Dependency> dependencies) = 0;
  /// These two are called without the lock, from any number of threads.
  virtual void wait(std::uint64_t serial) = 0;
  /// False if the time ran out first.
  virtual bool wait_for(std::uint64_t serial, std::chrono::nanoseconds time) = 0;
  virtual std::uint64_t completed() = 0;
  /// Returns once nothing runs any more, also on a lost device.
  virtual void drain() noexcept = 0;
};

class Driver {
public:
  virtual ~Driver() = default;
  virtual std::unique_ptr<Buffer> allocate(Heap heap, std::uint64_t bytes) = 0;
  /// Null if the back end keeps an image in a plain buffer.
  virtual std::shared_ptr<Buffer> make_image(const ImageShape & /*shape*/,
                                             ImageAbilities & /*can*/) {
    return nullptr;
  }
  virtual void set_name(Buffer & /*buffer*/, const std::string & /*name*/) {}
  /// Called without the lock, from any number of threads, as are the new pipeline's functions.
  virtual std::unique_ptr<Pipeline> make_pipeline(const PipelineSource &source) = 0;
  virtual std::unique_ptr<Stream> make_stream(unsigned index) = 0;
  virtual bool has_fused_fma(unsigned bits) = 0;
  virtual double seconds_between(std::uint64_t start_ticks, std::uint64_t end_ticks) const = 0;

  DeviceInfo info;
  /// Differs between devices and drivers that cannot share cached pipelines.
  std::string identity;
  /// In a workgroup whose subgroup size is required.
  std::uint32_t max_subgroups = UINT32_MAX;
  bool has_tight_math = false; ///< The manifest's `tight_math`.
  /// It refuses more than vkkc::MaxPortablePrivateBytes for an invocation.
  bool has_little_private_memory = false;
  bool is_borrowed = false;  ///< From an engine, which destroys the device.
  bool shows_labels = false; ///< A debugger or a profiler is looking on.
};

/// A device that has not been opened.
struct Adapter {
  DeviceInfo info;
  std::function<std::unique_ptr<Driver>()> open;
  std::string why_unusable{}; ///< Empty if it can be opened.
};

// Both throw ErrorCode::no_device, with the reason, rather than return nothing.
std::vector<Adapter> vulkan_adapters(const Settings &settings);
std::vector<Adapter> opencl_adapters(const Settings &settings);

/// As in DeviceInfo::matrices.
std::string matrix_name(const vkkc::MatrixShape &shape);

} // namespace vkk::runtime
