// Hands what kernels print to stdout or `on_print`: in order, on one thread at a time, and without
// the device's lock. Every function needs that lock; one that takes it may let go of it.
#pragma once

#include "Queue/Reports.h"
#include <vkk/runtime/device.h>

#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>

namespace vkk::runtime {

using Lock = std::unique_lock<std::mutex>;

class Printer {
public:
  Printer(std::function<void(std::string_view)> on_print, std::uint32_t print_bytes)
      : on_print_(std::move(on_print)), print_bytes_(print_bytes) {}

  void add(const std::string &kernel, Printout printout);
  bool calls_back() const { return on_print_ != nullptr; }
  /// Of the printouts so far.
  std::uint64_t count() const { return count_; }

  /// Returns once the first `count` are out. Inside `on_print`, it leaves them until that returns.
  void deliver(Lock &lock, std::uint64_t count);
  /// Delivers all, unless another thread is at it and not far behind.
  void keep_up(Lock &lock);
  /// Throws the first failure of a delivery, once.
  void throw_failure();

private:
  struct Entry {
    std::string kernel;
    Printout printout;
  };

  void write(const Entry &entry) const;

  const std::function<void(std::string_view)> on_print_;
  const std::uint32_t print_bytes_;
  std::deque<Entry> waiting_;
  std::uint64_t count_ = 0, delivered_ = 0;
  std::uint64_t owed_ = 0; ///< The count that calls from inside `on_print` asked for.
  std::thread::id writer_;
  std::condition_variable written_;
  std::exception_ptr failure_;
};

} // namespace vkk::runtime
