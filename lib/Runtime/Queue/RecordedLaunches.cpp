#include "Queue/RecordedLaunches.h"

#include "Queue/Batch.h"

#include <cstring>

namespace vkk::runtime {
namespace {

constexpr std::size_t max_entries = 16;
constexpr std::uint64_t max_patience = 64;

/// Everything about an argument that commands can depend on.
void append(const Parameter &parameter, const BoundArgument &argument,
            std::vector<std::uint64_t> &key) {
  if (argument.array == nullptr) {
    std::size_t start = key.size();
    std::size_t bytes = scalar_type(parameter).size;
    key.resize(start + (bytes + 7) / 8);
    std::memcpy(&key[start], argument.scalar.data(), bytes);
    return;
  }
  const Geometry &geometry = argument.array->geometry();
  key.insert(key.end(), {argument.buffer->id, argument.buffer->address,
                         static_cast<std::uint64_t>(geometry.byte_offset), geometry.shape.size()});
  key.insert(key.end(), geometry.shape.begin(), geometry.shape.end());
  key.insert(key.end(), geometry.byte_strides.begin(), geometry.byte_strides.end());
}

} // namespace

RecordedLaunches::Entry *RecordedLaunches::find(const Facts &facts, unsigned queue,
                                                const Buffer *scratch) {
  key_.assign({queue, facts.kernel->scratch_bytes && scratch != nullptr ? scratch->id : 0});
  for (std::size_t i = 0; i < facts.arguments.size(); ++i)
    append(facts.kernel->parameters[i], facts.arguments[i], key_);
  auto found = std::ranges::find(entries_, key_, &Entry::key);
  if (found == entries_.end())
    return nullptr;
  found->last_seen = ++time_;
  return &*found;
}

RecordedLaunches::Entry &RecordedLaunches::remember(const Facts &facts, unsigned queue,
                                                    const Buffer *scratch) {
  if (Entry *known = find(facts, queue, scratch))
    return *known;
  Entry &entry = entries_.size() < max_entries
                     ? entries_.emplace_back()
                     : *std::ranges::min_element(entries_, {}, &Entry::last_seen);
  if (!entry.batches.empty()) {
    bool has_paid = entry.replays > 2 * entry.batches.size();
    patience_ =
        std::clamp<std::uint64_t>(has_paid ? patience_ / 2 : 2 * patience_, 1, max_patience);
  }
  entry.key = key_;
  entry.launches = entry.replays = 0;
  entry.last_seen = ++time_;
  entry.batches.clear();
  return entry;
}

std::shared_ptr<Batch> ready_for_replay(const std::vector<std::shared_ptr<Batch>> &batches) {
  for (const std::shared_ptr<Batch> &batch : batches) {
    // The only other owner is the queue, until it has read the reports.
    if (batch->has_reports() && batch.use_count() > 1)
      continue;
    batch->clear_reports();
    return batch;
  }
  return nullptr;
}

} // namespace vkk::runtime
