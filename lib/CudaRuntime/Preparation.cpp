#include "Preparation.h"

#include "Flusher.h"
#include "Launches.h"

#include <atomic>
#include <condition_variable>
#include <cstdlib>
#include <deque>
#include <mutex>
#include <string_view>
#include <thread>
#include <unistd.h>

namespace vkk::cuda {
namespace {

/// Enough to load pipelines from the cache on disk, and short beside opening the device.
constexpr std::chrono::milliseconds time_to_load{40};

std::atomic<bool> main_has_ended = false;
thread_local bool is_preparer = false;

class Preparer {
public:
  static Preparer &get() {
    static Preparer &only = *new Preparer;
    return only;
  }

  void add(const void *handle, const Configuration &configuration) {
    std::scoped_lock lock(mutex_);
    waiting_.emplace_back(handle, configuration);
    if (!std::exchange(is_running_, true))
      std::thread([this] { run(); }).detach();
  }

  void wait_briefly() {
    std::unique_lock lock(mutex_);
    stopped_.wait_for(lock, time_to_load, [&] { return !is_running_; });
  }

  /// A driver's compiler does not survive the driver's exit handlers.
  void stop() {
    if (getpid() != process_) // The child of a fork lacks the threads.
      return;
    stop_flushing();
    std::unique_lock lock(mutex_);
    waiting_.clear();
    stopped_.wait(lock, [&] { return !is_running_; });
  }

private:
  void run() {
    is_preparer = true;
    std::unique_lock lock(mutex_);
    while (!waiting_.empty()) {
      auto [handle, configuration] = waiting_.front();
      waiting_.pop_front();
      lock.unlock();
      try {
        prepare_launch(handle, configuration);
      } catch (...) { // NOLINT(bugprone-empty-catch): the launch itself will report it.
      }
      lock.lock();
    }
    is_running_ = false;
    stopped_.notify_all();
  }

  const pid_t process_ = getpid();
  std::mutex mutex_;
  std::condition_variable stopped_;
  std::deque<std::pair<const void *, Configuration>> waiting_;
  bool is_running_ = false;
};

/// `exit` destroys its thread's objects before it runs any handler.
struct EndOfMain {
  EndOfMain() { Preparer::get(); }
  EndOfMain(const EndOfMain &) = delete;
  EndOfMain &operator=(const EndOfMain &) = delete;
  ~EndOfMain() {
    main_has_ended = true;
    Preparer::get().stop();
  }
};

[[gnu::constructor]] void watch_for_end_of_main() {
  if (gettid() == getpid())
    thread_local const EndOfMain end;
}

} // namespace

void let_preparation_go_first() {
  static std::atomic<bool> has_waited = false;
  if (!has_waited && !is_preparer && !has_waited.exchange(true))
    Preparer::get().wait_briefly();
}

bool has_main_ended() { return main_has_ended; }

} // namespace vkk::cuda

/// vkkcc adds a call for each launch that it finds in the host's code.
extern "C" void __vkkccExpectLaunch(const void *handle, unsigned x, unsigned y, unsigned z,
                                    size_t shared_bytes) {
  const char *loading = std::getenv("CUDA_MODULE_LOADING");
  if (loading != nullptr && std::string_view(loading) == "LAZY")
    return;
  // A kernel that is coarsened has one pipeline for large grids and one for small.
  for (unsigned blocks : {65'535U, 1U})
    vkk::cuda::Preparer::get().add(handle, {blocks, {x, y, z}, shared_bytes});
}
