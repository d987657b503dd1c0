#include "Flusher.h"

#include "Context.h"

#include <mutex>
#include <thread>

namespace vkk::cuda {
namespace {

constexpr std::chrono::microseconds longest_delay(200);

class Flusher {
public:
  static Flusher &get() {
    static Flusher &only = *new Flusher;
    return only;
  }

  void ask() {
    if (!is_asked_.exchange(true))
      is_asked_.notify_one();
  }

  void start() {
    std::thread([this] { run(); }).detach();
  }

  void stop() {
    std::scoped_lock lock(flushing_);
    is_stopped_ = true;
  }

private:
  void run() {
    while (true) {
      is_asked_.wait(false);
      std::this_thread::sleep_for(longest_delay);
      is_asked_ = false;
      std::scoped_lock lock(flushing_);
      if (is_stopped_)
        return;
      try {
        Context::get().queue.flush();
      } catch (...) { // NOLINT(bugprone-empty-catch): the program's next call will report it.
      }
    }
  }

  std::atomic<bool> is_asked_ = false;
  std::mutex flushing_;
  bool is_stopped_ = false;
};

} // namespace

void start_flusher() { Flusher::get().start(); }
void flush_soon() { Flusher::get().ask(); }
void stop_flushing() { Flusher::get().stop(); }

} // namespace vkk::cuda
