// The latest launches of one array kernel on one device, with the commands of those that came
// again.
//
// Commands that are not pending keep no array alive. They are found by the ids of their buffers, so
// they are submitted only for a launch that holds those very buffers.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace vkk::runtime {

class Batch;
class Buffer;
class Facts;

class RecordedLaunches {
public:
  struct Entry {
    std::vector<std::uint64_t> key;
    std::size_t steps = 0;
    std::uint64_t launches = 0, replays = 0, last_seen = 0;
    /// Replays that are pending together cannot share a fault region, so there may be several.
    std::vector<std::shared_ptr<Batch>> batches;
  };

  /// Null if no such launch is remembered. An entry is valid while the device's lock is held.
  Entry *find(const Facts &facts, unsigned queue, const Buffer *scratch);
  /// Makes an entry if there is none, in place of the one that has gone unused for longest.
  Entry &remember(const Facts &facts, unsigned queue, const Buffer *scratch);
  bool has_come_often_enough(const Entry &entry) const { return entry.launches >= patience_; }

private:
  std::vector<Entry> entries_;
  std::vector<std::uint64_t> key_;
  std::uint64_t time_ = 0;
  /// The launches before one is recorded. It grows while recordings go to waste.
  std::uint64_t patience_ = 1;
};

/// One of `batches` that may be submitted now, or null.
std::shared_ptr<Batch> ready_for_replay(const std::vector<std::shared_ptr<Batch>> &batches);

} // namespace vkk::runtime
