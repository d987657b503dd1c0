#include "Allocations.h"

#include "Errors.h"

#include <algorithm>
#include <bit>

namespace vkk::cuda {

void *Allocation::pointer() const {
  return on_host != nullptr ? on_host : std::bit_cast<void *>(memory.address());
}

void *Allocations::add(Allocation added) {
  void *pointer = added.pointer();
  std::uint64_t address = added.memory.address();
  std::scoped_lock lock(mutex_);
  if (by_address_.emplace(address, added); std::bit_cast<std::uint64_t>(pointer) != address) {
    by_address_.emplace(std::bit_cast<std::uint64_t>(pointer), added);
    needs_translation_ = true;
  }
  return pointer;
}

Array Allocations::remove(const void *pointer, std::initializer_list<cudaMemoryType> types) {
  std::scoped_lock lock(mutex_);
  auto found = by_address_.find(std::bit_cast<std::uint64_t>(pointer));
  require(found != by_address_.end() && found->second.pointer() == pointer &&
          !found->second.is_variable && std::ranges::count(types, found->second.type) != 0);
  Array memory = found->second.memory;
  by_address_.erase(found);
  by_address_.erase(memory.address());
  return memory;
}

void Allocations::free_all() {
  std::scoped_lock lock(mutex_);
  std::erase_if(by_address_, [](const auto &entry) { return !entry.second.is_variable; });
}

std::optional<Place> Allocations::find(const void *pointer) {
  auto address = std::bit_cast<std::uint64_t>(pointer);
  std::scoped_lock lock(mutex_);
  auto after = by_address_.upper_bound(address);
  if (after == by_address_.begin())
    return std::nullopt;
  const auto &[start, allocation] = *std::prev(after);
  if (address - start > allocation.memory.size_bytes())
    return std::nullopt;
  return Place{allocation, static_cast<std::int64_t>(address - start)};
}

std::uint64_t Allocations::device_address(std::uint64_t pointer) {
  if (needs_translation_)
    if (std::optional<Place> place = find(std::bit_cast<void *>(pointer)))
      return place->allocation.memory.address() + static_cast<std::uint64_t>(place->offset);
  return pointer;
}

std::uint64_t Allocations::device_bytes() {
  std::scoped_lock lock(mutex_);
  std::uint64_t bytes = 0;
  for (const auto &[address, allocation] : by_address_)
    bytes += allocation.on_host == nullptr ? allocation.memory.size_bytes() : 0;
  return bytes;
}

} // namespace vkk::cuda
