#include "Queue/BufferPool.h"

#include "Launch/Geometry.h"
#include "Platform/Message.h"
#include "Platform/Process.h"

#include <algorithm>
#include <bit>

namespace vkk::runtime {
namespace {

constexpr std::uint64_t max_idle_bytes = 256 << 20;
constexpr std::size_t max_idle_buffers = 4096;

/// Wastes at most an eighth, and at most 1 MiB.
std::uint64_t size_class(std::uint64_t bytes) {
  return align_up(bytes, std::clamp<std::uint64_t>(std::bit_floor(bytes) / 8, 256, 1 << 20));
}

} // namespace

std::shared_ptr<Buffer> BufferPool::acquire(Heap heap, std::uint64_t bytes) {
  std::uint64_t limit = align_down<std::uint64_t>(driver_.info.limits.max_allocation_bytes, 4);
  if (bytes > limit)
    fail(ErrorCode::out_of_memory, "cannot allocate ", bytes, " bytes: ", driver_.info.name,
         " allows ", limit, " at once");
  Key key{heap, std::min(size_class(std::max<std::uint64_t>(bytes, 1)), limit)};
  std::unique_ptr<Buffer> buffer = take_idle(key);
  if (!buffer) {
    try {
      buffer = driver_.allocate(heap, key.second);
    } catch (const Error &error) {
      if (error.code() != ErrorCode::out_of_memory)
        throw;
      trim();
      buffer = driver_.allocate(heap, key.second);
    }
    ++statistics_.allocations;
  }
  buffer->last_use = {};
  if (std::exchange(buffer->has_name, false))
    driver_.set_name(*buffer, "");
  return {buffer.release(),
          [this, heap](Buffer *idle) { release(heap, std::unique_ptr<Buffer>(idle)); }};
}

std::unique_ptr<Buffer> BufferPool::take_idle(Key key) {
  std::scoped_lock lock(mutex_);
  auto found = idle_.find(key);
  if (found == idle_.end())
    return nullptr;
  idle_bytes_ -= key.second;
  return std::move(idle_.extract(found).mapped());
}

void BufferPool::release(Heap heap, std::unique_ptr<Buffer> buffer) noexcept {
  if (!may_destroy_objects(driver_))
    return abandon(buffer.release());
  std::scoped_lock lock(mutex_);
  std::uint64_t bytes = buffer->bytes;
  if (bytes > max_idle_bytes)
    return;
  // Starting over makes room for the sizes that are in use now.
  if (idle_bytes_ + bytes > max_idle_bytes || idle_.size() == max_idle_buffers) {
    idle_.clear();
    idle_bytes_ = 0;
  }
  idle_.emplace(Key{heap, bytes}, std::move(buffer));
  idle_bytes_ += bytes;
}

void BufferPool::trim() {
  check_callable(driver_.info.backend);
  std::scoped_lock lock(mutex_);
  idle_.clear();
  idle_bytes_ = 0;
}

} // namespace vkk::runtime
