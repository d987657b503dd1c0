// These run without the validation layer, which allocates for every command.
#include "Fixture.h"

#include <fstream>
#include <unistd.h>

namespace {

thread_local std::size_t allocations = 0;

std::size_t resident_bytes() {
  std::size_t total = 0, resident = 0;
  std::ifstream("/proc/self/statm") >> total >> resident;
  return resident * static_cast<std::size_t>(getpagesize());
}

void check_memory_is_bounded(unsigned launches) {
  Fixture all;
  vkk::Kernel step = all.kernel("step");
  Array y = Array::zeros<unsigned>(all.queue, 1);
  unsigned expected = 0;
  std::size_t warm_bytes = 0;
  for (unsigned digit = 0; digit < launches; ++digit) {
    step.launch({.global = 1, .local = 1}, digit, y);
    expected = 3 * expected + digit;
    if (digit == 2000)
      warm_bytes = resident_bytes();
  }
  CHECK(resident_bytes() < warm_bytes + (2 << 20));
  CHECK(y.to_vector<unsigned>() == Words{expected});
}

} // namespace

// The sanitizers bring their own.
#ifndef VKKC_SANITIZED
void* operator new(std::size_t bytes) {
  ++allocations;
  if (void* memory = std::malloc(bytes))
    return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
#endif

TEST_CASE_METHOD(Fixture, "a warm launch does not use the heap", "[footprint]") {
  vkk::Kernel halve = kernel("halve"), add_weights = kernel("add_weights"), times = kernel("times");
  Array y = Array::zeros<int>(queue, 1);
  vkk::Graph graph(queue);
  graph.add(times, {.global = 1}, 2, y);
  auto launch_many = [&] {
    std::size_t before = allocations;
    for (int round = 0; round < 600; ++round) {
      halve.launch({.global = 1}, y);
      add_weights.launch({.global = 1}, std::array<int, 40>{}, y);
      times.launch({.global = 1}, round % 2, y);
    }
    graph.replay().wait();
    return allocations - before;
  };
  CHECK(launch_many() > 0);
  // Each reused batch grows once, to the most that it has held.
  std::size_t fewest = SIZE_MAX;
  for (int attempt = 0; attempt < 20 && fewest != 0; ++attempt)
    fewest = std::min(fewest, launch_many());
  CHECK(fewest == 0);
}

TEST_CASE("launches without a wait run in bounded memory", "[footprint]") {
  check_memory_is_bounded(50'000);
}

TEST_CASE("a million launches without a wait run in bounded memory", "[.million]") {
  check_memory_is_bounded(1'000'000);
}

TEST_CASE_METHOD(Fixture, "a launch of many steps takes bounded memory", "[long-program]") {
  Array x = Array::zeros<unsigned>(queue, 1);
  kernel("turns").launch({}, x, 0, 5000).wait();
  std::size_t warm_bytes = resident_bytes();
  kernel("turns").launch({}, x, 5000, 250000);
  CHECK(resident_bytes() < warm_bytes + (8 << 20));
  unsigned expected = 0;
  for (unsigned digit = 0; digit < 255000; ++digit)
    expected = 3 * expected + digit;
  CHECK(x.to_vector<unsigned>() == Words{expected});
}
