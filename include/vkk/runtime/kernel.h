// Bundles, their kernels, and launches.
#pragma once

#include <vkk/common/sampler.h>
#include <vkk/runtime/array.h>

#include <filesystem>
#include <variant>

namespace vkk::runtime {
struct BundleState;
struct KernelState;
} // namespace vkk::runtime

namespace vkk {

class Image;

/// One to three numbers, `n` or `{x, y}`, or none. Axis 0 varies fastest.
struct Size3 {
  std::array<std::int64_t, 3> numbers{};
  unsigned dimensions = 0;

  Size3() = default;
  template <std::integral... Numbers>
    requires(sizeof...(Numbers) > 0 && sizeof...(Numbers) <= 3)
  Size3(Numbers... given)
      : numbers{static_cast<std::int64_t>(given)...}, dimensions(sizeof...(Numbers)) {}

  explicit operator bool() const { return dimensions != 0; }
  bool operator==(const Size3&) const = default;
};

struct Launch {
  Size3 global{}; ///< The exact range. An array kernel takes none.
  Size3 local{};  ///< The workgroup size, if not the kernel's own.
  Size3 offset{}; ///< Added to every global id.
  std::span<const Event> after{};
  bool timed = false; ///< For Event::seconds.
  /// In place of `global`: one to three 32-bit integers, which are read when the launch runs.
  std::optional<Array> global_from{};
};

/// An argument of a launch. It refers to an array, an image or a struct, which must outlive it.
///
/// An integer serves any parameter that can hold it, and is a `shared_view`'s length. A floating
/// number serves any floating parameter. Anything else must have the parameter's type.
struct Argument {
  struct Bytes {
    ElementType type;
    const void* data = nullptr;
  };
  using Value =
      std::variant<const Array*, std::int64_t, std::uint64_t, double, Bytes, const Image*, Sampler>;

  Value value;
  std::string_view name; ///< Empty if it is given by position.

  Argument(const Array& array) : value(&array) {}
  Argument(const Image& image) : value(&image) {}
  Argument(const Sampler& sampler) : value(sampler) {}
  Argument(Bytes bytes) : value(bytes) {}
  /// For a pointer of a kernel that was built with `--addressing=physical`.
  Argument(std::nullptr_t) : value(std::uint64_t{0}) {}
  template <class T>
    requires std::is_trivially_copyable_v<T> && (!std::is_pointer_v<T>)
  Argument(const T& given) : value(wrap(given)) {}

private:
  template <class T> static Value wrap(const T& given) {
    if constexpr (std::is_enum_v<T>)
      return wrap(static_cast<std::underlying_type_t<T>>(given));
    else if constexpr (std::is_integral_v<T> && std::is_signed_v<T>)
      return std::int64_t{given};
    else if constexpr (std::is_integral_v<T>)
      return std::uint64_t{given};
    else if constexpr (std::is_floating_point_v<T>)
      return static_cast<double>(given);
    else
      return Bytes{ElementType::of<T>(), &given};
  }
};

/// An argument given by name. Those come after any given by position.
inline Argument named(std::string_view name, Argument argument) {
  argument.name = name;
  return argument;
}

enum class ParameterKind : std::uint8_t {
  value,
  pointer,
  view,
  spec,
  shared_view,
  // With the attribute, Clang does not warn that an older program's `switch` lacks these.
  uniform_buffer [[maybe_unused]],
  image [[maybe_unused]],
  texture [[maybe_unused]],
  sampler [[maybe_unused]],
};

struct Parameter {
  std::string name;
  ParameterKind kind = ParameterKind::value;
  ElementType type; ///< For an image, that of a channel in the kernel: float32, int32 or uint32.
  unsigned rank = 0;
  bool written = false;               ///< Some step of the kernel may write it.
  bool layered = false, cube = false; ///< Of an image. A cube is layered too.
};

class VKK_API Kernel {
public:
  const std::string& name() const;
  const std::vector<Parameter>& parameters() const;
  bool is_array_kernel() const;

  /// What `device` lacks for this kernel, such as "shaderFloat64"; empty if nothing.
  std::string missing_on(const DeviceInfo& device) const;

  /// Compiles the pipelines that this launch would need, and runs nothing. Any thread may call it.
  void prepare(const Queue& queue, const Launch& launch, std::span<const Argument> arguments) const;

  /// Checks the arguments and queues the kernel. They stay alive until it finishes.
  Event launch_list(const Queue& queue, const Launch& launch,
                    std::span<const Argument> arguments) const;
  /// In the queue of the first array or image among the arguments.
  Event launch_list(const Launch& launch, std::span<const Argument> arguments) const;

  template <class... Arguments>
  Event launch(const Queue& queue, const Launch& launch, const Arguments&... arguments) const {
    return launch_list(queue, launch, std::array<Argument, sizeof...(Arguments)>{arguments...});
  }
  template <class... Arguments>
  Event launch(const Launch& launch, const Arguments&... arguments) const {
    return launch_list(launch, std::array<Argument, sizeof...(Arguments)>{arguments...});
  }

private:
  friend runtime::Access;
  Kernel() = default;
  std::shared_ptr<const runtime::KernelState> kernel_;
};

struct BundleFile {
  std::string_view name; ///< "manifest.json", or as the manifest spells it.
  std::span<const std::byte> bytes;
};

/// Features by the manifest's names, sorted.
struct Requirements {
  std::vector<std::string> required; ///< Enough to run every kernel.
  std::vector<std::string> optional; ///< Used by other variants, if the device has them.
};

/// Belongs to no device: its kernels run on any that has their features.
class VKK_API Bundle {
public:
  /// Reads every file, and checks it against the manifest.
  static Bundle load(const std::filesystem::path& folder);
  /// Copies the files.
  static Bundle from_memory(std::span<const BundleFile> files);

  Kernel kernel(std::string_view name) const;
  std::vector<Kernel> kernels() const;
  /// The copy of a `__device__`, `__constant__` or `__managed__` variable that the queue's device
  /// has.
  Array variable(const Queue& queue, std::string_view name) const;
  const std::string& manifest() const;
  bool has_backend(Backend backend) const;
  Requirements requirements(Backend backend) const;

private:
  Bundle() = default;
  std::shared_ptr<const runtime::BundleState> bundle_;
};

} // namespace vkk
