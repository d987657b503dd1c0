#include "harness/host_data.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

namespace bench {

void for_each_part(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work) {
  std::size_t cores = std::max(1U, std::thread::hardware_concurrency());
  // Several parts to a core, since some take much longer than others.
  std::size_t part = count / (8 * cores) + 1;
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> workers(cores);
  for (std::future<void>& worker : workers)
    worker = std::async(std::launch::async, [&] {
      for (std::size_t first = next.fetch_add(part); first < count; first = next.fetch_add(part))
        work(first, std::min(first + part, count));
    });
  for (std::future<void>& worker : workers)
    worker.get();
}

} // namespace bench
