// A workgroup's arrays on the host. Each is its own allocation, so that sanitizers see its bounds.
#pragma once

#include <vkk/host/invocation.h>

namespace vkk::host::detail {

class shared_memory {
public:
  shared_memory() = default;
  shared_memory(const shared_memory&) = delete;
  shared_memory& operator=(const shared_memory&) = delete;

  ~shared_memory() {
    for (const array& each : arrays_)
      ::operator delete(each.bytes, each.alignment);
  }

  void* find_or_add(const place& site, const void* tag, std::size_t size, std::size_t alignment) {
    for (const array& each : arrays_)
      if (each.tag == tag && each.size == size && each.site == site)
        return each.bytes;
    return add(size, alignment, site, tag);
  }

  void* add(std::size_t size, std::size_t alignment, const place& site = {},
            const void* tag = nullptr) {
    arrays_.push_back({site, tag, nullptr, 0, std::align_val_t(alignment)});
    array& added = arrays_.back();
    added.bytes = ::operator new(size, added.alignment);
    added.size = size;
    return std::memset(added.bytes, unset, size);
  }

  /// A workgroup must not rely on what the one before it left.
  void forget() {
    for (const array& each : arrays_)
      std::memset(each.bytes, unset, each.size);
  }

private:
  /// Reads as NaN or -1, so that a missing initialization shows.
  static constexpr int unset = 0xff;

  struct array {
    place site;
    const void* tag;
    void* bytes;
    std::size_t size;
    std::align_val_t alignment;
  };
  std::vector<array> arrays_;
};

} // namespace vkk::host::detail
