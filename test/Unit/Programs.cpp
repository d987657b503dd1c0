// Array kernels with loops, and launches that repeat. VKK_TEST_BUNDLE names the bundle built from
// test/Runtime/Inputs/programs.cpp.
#include "Fixture.h"

#include <thread>

namespace {

Words after_turns(Words x, unsigned first, unsigned count) {
  for (unsigned digit = first; digit < first + count; ++digit) {
    std::ranges::reverse(x);
    for (unsigned& value : x)
      value = 3 * value + digit;
  }
  return x;
}

/// More than a launch is planned whole with.
constexpr int many_turns = 1051;

} // namespace

TEST_CASE_METHOD(Fixture, "a launch that repeats is replayed", "[programs]") {
  Words expected{1, 2, 3};
  Array x = Array::from(queue, expected);
  for (int repeat = 0; repeat < 20; ++repeat) {
    kernel("turns").launch({}, x, 7, 5);
    kernel("turns").launch({}, x, 8, 5);
    expected = after_turns(after_turns(expected, 7, 5), 8, 5);
  }
  CHECK(x.to_vector<unsigned>() == expected);
  CHECK(device.statistics().replays == 2 * 19);
}

TEST_CASE_METHOD(Fixture, "a replay is only for the very same arguments", "[programs]") {
  Array x = Array::zeros<unsigned>(queue, 4), other = Array::zeros<unsigned>(queue, 4);
  using vkk::none, vkk::slice;
  for (int repeat = 0; repeat < 3; ++repeat)
    for (const Array& part : {x(slice(0, 2)), x(slice(1, 3)), x(slice(0, 3)), x(slice(0, none, 2)),
                              other(slice(0, 2)), x(slice(0, 2)).on(device.queue(1))}) {
      Words before = part.to_vector<unsigned>();
      kernel("turns").launch({}, part, 1, 5);
      CHECK(part.to_vector<unsigned>() == after_turns(before, 1, 5));
    }
  CHECK(device.statistics().replays == 2 * 6);
}

TEST_CASE_METHOD(Fixture, "recorded launches neither keep arrays nor use freed ones",
                 "[programs]") {
  auto use_new_array = [&](std::size_t size) {
    Array x = Array::zeros<unsigned>(queue, static_cast<std::int64_t>(size));
    for (unsigned repeat = 0; repeat < 3; ++repeat)
      kernel("turns").launch({}, x, 1, 5).wait();
    Words expected = after_turns(after_turns(after_turns(Words(size), 1, 5), 1, 5), 1, 5);
    CHECK(x.to_vector<unsigned>() == expected);
  };
  use_new_array(1000);
  std::uint64_t allocations = device.statistics().allocations;
  use_new_array(1000);
  CHECK(device.statistics().allocations == allocations);
  device.trim();
  use_new_array(1000);
  use_new_array(5000); // This replaces the scratch buffer.
  use_new_array(1000);
}

TEST_CASE_METHOD(Fixture, "each replay reports its own fault", "[programs]") {
  Array x = Array::from(queue, Ints{1 << 30});
  std::vector<vkk::Event> events(4);
  for (vkk::Event& event : events)
    event = kernel("halvings").launch({}, x, 10);
  events[2].wait();
  CHECK_ERROR(kernel_fault, "x[0] % 2 == 0", events[3].wait());
  for (int repeat = 0; repeat < 4; ++repeat) {
    x.fill(3 << 10);
    kernel("halvings").launch({}, x, 10);
  }
  CHECK(x.to_vector<int>() == Ints{3});
  CHECK(device.statistics().replays == 7);
}

TEST_CASE_METHOD(Fixture, "a long launch is timed from its first part to its last", "[programs]") {
  Array x = Array::from(queue, Words{1, 2, 3});
  vkk::Event before = queue.mark();
  vkk::Event done = kernel("turns").launch({.timed = true}, x, 0, many_turns);
  CHECK(done.seconds() > 0);
  CHECK(done.seconds() <= queue.mark().seconds_since(before));
  CHECK(x.to_vector<unsigned>() == after_turns({1, 2, 3}, 0, many_turns));
}

TEST_CASE_METHOD(Fixture, "the device ends a loop without a wait for each round", "[programs]") {
  Array x = Array::from(queue, Ints{300, 7});
  kernel("count_down").launch({}, x);
  CHECK(device.statistics().submissions < 300 / 5);
  CHECK(x.to_vector<int>() == Ints{0, -293});

  x.fill(5);
  std::uint64_t before = device.statistics().dispatches;
  kernel("count_down_at_most").launch({}, x, 1 << 30);
  CHECK(device.statistics().dispatches - before < 200);
  CHECK(x.to_vector<int>() == Ints{0, 0});
}

TEST_CASE_METHOD(Fixture, "a fault ends a loop that would go on for ever", "[programs]") {
  Array x = Array::from(queue, Ints{-980});
  vkk::Event done = kernel("count_down").launch({}, x);
  CHECK_ERROR(kernel_fault, "x[0] > -1000", done.wait());
  x.fill(3);
  kernel("count_down").launch({}, x);
  CHECK(x.to_vector<int>() == Ints{0});
}

TEST_CASE_METHOD(Fixture, "a graph takes loops of each kind", "[programs]") {
  Array x = Array::from(queue, Words{1, 2}), left = Array::from(queue, Ints{100});
  vkk::Graph graph(queue);
  graph.add(kernel("turns"), {}, x, 4, 3);
  std::size_t counting_down = graph.add(kernel("count_down_at_most"), {}, left, 2);
  Words expected{1, 2};
  auto replay_three_times = [&] {
    for (int repeat = 0; repeat < 3; ++repeat) {
      graph.replay();
      expected = after_turns(expected, 4, 3);
    }
    CHECK(x.to_vector<unsigned>() == expected);
  };
  replay_three_times();
  CHECK(left.to_vector<int>() == Ints{94});
  graph.set(counting_down, "bound", 40);
  replay_three_times();
  CHECK(left.to_vector<int>() == Ints{0});
  CHECK(device.statistics().replays == 2);
}

TEST_CASE_METHOD(Fixture, "other threads do not cut into a long launch",
                 "[programs][program-threads]") {
  Array common = Array::from(queue, Words{1, 2, 3});
  std::array<Words, 3> own, seen;
  {
    std::vector<std::jthread> threads;
    threads.reserve(own.size());
    for (unsigned thread = 0; thread < own.size(); ++thread)
      threads.emplace_back([&, thread] {
        vkk::Queue mine = device.queue(thread / 2);
        Array x = Array::from(mine, Words{thread, 5});
        kernel("turns").launch({}, x, thread, 9);
        if (thread != 0)
          kernel("turns").launch(mine, {}, common, 0, many_turns);
        kernel("turns").launch({}, x, thread + 9, 9);
        seen[thread] = common.on(mine).to_vector<unsigned>();
        own[thread] = x.to_vector<unsigned>();
      });
  }
  std::array<Words, 3> states{Words{1, 2, 3}};
  for (std::size_t i = 1; i < states.size(); ++i)
    states[i] = after_turns(states[i - 1], 0, many_turns);
  CHECK(common.to_vector<unsigned>() == states.back());
  for (unsigned thread = 0; thread < own.size(); ++thread) {
    CHECK(own[thread] == after_turns({thread, 5}, thread, 18));
    CHECK(std::ranges::count(states, seen[thread]) == 1);
  }
}

TEST_CASE_METHOD(Fixture, "a loop of billions of rounds is refused", "[endless-program]") {
  Array x = Array::from(queue, Words{1, 2});
  CHECK_ERROR(unsupported, "more than 268435456 rounds",
              kernel("turns").launch({}, x, 0, INT32_MAX));
  CHECK(x.to_vector<unsigned>() == Words{1, 2});
}
