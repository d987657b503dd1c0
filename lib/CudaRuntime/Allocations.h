// Finds the array behind a program's pointer.
#pragma once

#include <driver_types.h>
#include <vkk/runtime/array.h>

#include <atomic>
#include <map>
#include <mutex>

namespace vkk::cuda {

class TextureImage;

/// Tells whether an image still holds what a cudaArray does.
struct ArrayWrites {
  std::atomic<std::uint64_t> copies = 0;
  /// Any kernel may then write it.
  std::atomic<bool> has_surface = false;
};

struct Allocation {
  /// Of bytes, with one axis.
  Array memory;
  cudaMemoryType type;
  /// Null unless the memory is pinned. Its address on the device may be another.
  std::byte *on_host = nullptr;
  /// A variable's memory cannot be freed.
  bool is_variable = false;
  /// Only for the memory of a cudaArray.
  std::shared_ptr<ArrayWrites> writes{};
  /// Only for a texture object, if an image can stand for it.
  std::shared_ptr<TextureImage> image{};

  /// The one that the program is given.
  void *pointer() const;
};

/// A byte of an allocation.
struct Place {
  Allocation allocation;
  std::int64_t offset;
};

class Allocations {
public:
  /// Returns its pointer.
  void *add(Allocation added);
  /// Throws unless `pointer` is that of an allocation of one of those types.
  Array remove(const void *pointer, std::initializer_list<cudaMemoryType> types);
  void free_all();

  /// By either address. A pointer just past the end counts.
  std::optional<Place> find(const void *pointer);
  /// Any other pointer is returned as it is.
  std::uint64_t device_address(std::uint64_t pointer);
  std::uint64_t device_bytes();

private:
  std::mutex mutex_;
  std::map<std::uint64_t, Allocation> by_address_;
  /// Whether the host has another address than the device for any memory.
  std::atomic<bool> needs_translation_ = false;
};

} // namespace vkk::cuda
