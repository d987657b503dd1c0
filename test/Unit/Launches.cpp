#include "Fixture.h"

#include <thread>

using vkk::named;
using vkk::none;
using vkk::slice;

namespace {

/// What `step` leaves of 0 after the digits 0 to `count - 1`.
unsigned after_steps(unsigned count) {
  unsigned value = 0;
  for (unsigned digit = 0; digit < count; ++digit)
    value = 3 * value + digit;
  return value;
}

} // namespace

TEST_CASE_METHOD(Fixture, "arguments go by position or by name", "[conformance]") {
  Array x = Array::from(queue, Floats{1, 2, 3});
  Array y = Array::zeros<float>(queue, 3);
  kernel("saxpy").launch({.global = 3}, 2, x, y);
  kernel("saxpy").launch({.global = 2}, 0.5, named("y", y), named("x", x));
  CHECK(y.to_vector<float>() == Floats{2.5, 5, 6});
}

TEST_CASE_METHOD(Fixture, "a range can go in tiles", "[conformance]") {
  Array out = Array::zeros<int>(queue, {3, 4}, {.order = vkk::Order::column_major});
  kernel("label").launch({.global = {2, 1}, .offset = {1, 0}}, out);
  kernel("label").launch({.global = {1, 2}, .local = {3, 5}, .offset = {2, 2}}, out);
  CHECK(out.to_vector<int>() == Ints{0, 10, 20, 0, 0, 0, 0, 0, 22, 0, 0, 23});
}

TEST_CASE_METHOD(Fixture, "a wrong launch is refused before it has any effect", "[conformance]") {
  vkk::Kernel saxpy = kernel("saxpy");
  Array x = Array::zeros<float>(queue, 4);
  Array whole = Array::zeros<int>(queue, 8);
  vkk::Launch one{.global = 1};
  CHECK_REFUSED("'y' of kernel 'saxpy' is missing", saxpy.launch(one, 1, x));
  CHECK_REFUSED("too many arguments", saxpy.launch(one, 1, x, x, x));
  CHECK_REFUSED("is given twice", saxpy.launch(one, 1, x, named("x", x)));
  CHECK_REFUSED("no argument 'z'; it takes (a, x, y)", saxpy.launch(one, 1, x, named("z", x)));
  CHECK_REFUSED("array of float32, not an array of int32", saxpy.launch(one, 1, x, whole));
  CHECK_REFUSED("takes float32, not an array", saxpy.launch(one, x, x, x));
  CHECK_REFUSED("too large for float32", saxpy.launch(one, 1e300, x, x));
  CHECK_REFUSED("the array has rank 2", saxpy.launch(one, 1, x.reshaped({2, 2}), x));
  CHECK_REFUSED("is row_major", saxpy.launch(one, 1, x(slice(0, none, 2)), x));
  CHECK_REFUSED("aligned to 4", saxpy.launch(one, 1, x.viewed({x.type(), 2, 2, 4}), x));
  CHECK_REFUSED("needs a global range", saxpy.launch({}, 1, x, x));
  CHECK_REFUSED("negative range", saxpy.launch({.global = -1}, 1, x, x));
  CHECK_REFUSED("passes 2147483647", saxpy.launch({.global = 2, .offset = INT32_MAX - 1}, 1, x, x));
  CHECK_REFUSED("at least 1", saxpy.launch({.global = 1, .local = 0}, 1, x, x));
  CHECK_ERROR(unsupported, "workgroup size 100000",
              saxpy.launch({.global = 1, .local = 100000}, 1, x, x));
  CHECK_REFUSED("-1, which does not fit uint32",
                kernel("step").launch(one, -1, Array::zeros<unsigned>(queue, 1)));
  CHECK_REFUSED("not a floating-point number", kernel("times").launch(one, 1.5, whole));
  CHECK_REFUSED("overlaps 'to'", kernel("negate").launch(one, whole, whole(slice(7, none))));
  CHECK_REFUSED("must be contiguous",
                kernel("negate").launch(one, whole(slice(0, 4, 2)), whole(7)));
  CHECK_REFUSED("needs a workgroup size", kernel("reverse").launch({.global = 8}, 4, whole));
  CHECK_REFUSED("must be a multiple",
                kernel("reverse").launch({.global = 6, .local = 4}, 4, whole));
  CHECK_ERROR(unsupported, "bytes of shared memory",
              kernel("reverse").launch({.global = 4, .local = 4}, 1 << 28, whole));
  CHECK_REFUSED("needs a queue", kernel("say").launch(one, 1));
  CHECK_REFUSED("no kernel 'nothing'", kernel("nothing"));
  Array foreign = Array::zeros<float>(vkk::Device::open().queue(), 4);
  CHECK_REFUSED("'y' of kernel 'saxpy' is on another device", saxpy.launch(one, 1, x, foreign));
  CHECK(device.statistics().dispatches == 0);
}

TEST_CASE_METHOD(Fixture, "restricted arguments may be two parts of one array", "[conformance]") {
  Array whole = Array::from(queue, counting(4));
  kernel("negate").launch({.global = 2}, whole(slice(2, 4)), whole(slice(0, 2)));
  CHECK(whole.to_vector<int>() == Ints{-2, -3, 2, 3});
}

TEST_CASE_METHOD(Fixture, "a shared_view takes its length from the launch", "[conformance]") {
  Array y = Array::from(queue, counting(6));
  kernel("reverse").launch({.global = 6, .local = 3}, 3, y);
  CHECK(y.to_vector<int>() == Ints{2, 1, 0, 5, 4, 3});
}

TEST_CASE_METHOD(Fixture, "launches run in order", "[conformance]") {
  vkk::Kernel step = kernel("step");
  Array y = Array::zeros<unsigned>(queue, 70);
  for (unsigned digit = 0; digit < 700; ++digit)
    step.launch({.global = 70}, digit, y);
  CHECK(y.to_vector<unsigned>() == Words(70, after_steps(700)));
}

TEST_CASE_METHOD(Fixture, "a launch goes at once if the kernel before has ended", "[conformance]") {
  Array y = Array::from(queue, Ints{1});
  std::uint64_t submitted = 0;
  // Nothing tells that a kernel has ended without telling the runtime, so the pauses grow.
  for (int milliseconds = 1; submitted != 2 && milliseconds < 20'000; milliseconds *= 4) {
    y.fill(1).wait();
    std::uint64_t before = device.statistics().submissions;
    kernel("times").launch({.global = 1}, 2, y);
    std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds));
    kernel("times").launch({.global = 1}, 2, y);
    submitted = device.statistics().submissions - before;
  }
  CHECK(submitted == 2);
  CHECK(y.to_vector<int>() == Ints{4});
}

TEST_CASE_METHOD(Fixture, "barriers go only where there is a hazard", "[conformance]") {
  vkk::Kernel saxpy = kernel("saxpy");
  Array x = Array::from(queue, Floats(64, 1));
  Array ys = Array::zeros<float>(queue, {8, 64});
  queue.wait();
  std::uint64_t before = device.statistics().barriers;
  for (int row = 0; row < 8; ++row)
    saxpy.launch({.global = 64}, row, x, ys(row));
  CHECK(device.statistics().barriers == before);
  saxpy.launch({.global = 64}, 1, ys(7), x);
  CHECK(device.statistics().barriers == before + 1);
  CHECK(x.to_vector<float>() == Floats(64, 8));
}

TEST_CASE_METHOD(Fixture, "each launch in flight has its own spilled values", "[conformance]") {
  Array y = Array::zeros<int>(queue, 40);
  std::array<int, 40> weights{};
  for (int round = 0; round < 200; ++round) {
    weights[round % 40] += round;
    kernel("add_weights").launch({.global = 40}, weights, y);
  }
  Ints expected(40);
  for (int round = 0; round < 200; ++round)
    expected[round % 40] += round * (200 - round);
  CHECK(y.to_vector<int>() == expected);
}

TEST_CASE("a launch outlives every handle that it was made from", "[conformance]") {
  std::optional<Array> y;
  {
    Fixture all;
    y = Array::zeros<float>(all.queue, 1000);
    for (int round = 0; round < 20; ++round)
      vkk::Bundle::load(required_variable("VKK_TEST_BUNDLE"))
          .kernel("saxpy")
          .launch({.global = 1000}, 1, Array::from(all.queue, Floats(1000, round)), *y);
  }
  CHECK(y->to_vector<float>() == Floats(1000, 190));
  y = Array::zeros<float>(vkk::Device::open().queue(), 1);
}

TEST_CASE_METHOD(Fixture, "queues that share an array take turns", "[conformance]") {
  Array y = Array::zeros<unsigned>(queue, 5000);
  for (unsigned digit = 0; digit < 60; ++digit)
    kernel("step").launch(device.queue(digit % vkk::Device::queue_count), {.global = 5000}, digit,
                          y);
  CHECK(y.on(device.queue(1)).to_vector<unsigned>() == Words(5000, after_steps(60)));
  CHECK_REFUSED("no queue 4", device.queue(4));
}

TEST_CASE_METHOD(Fixture, "the copy queue feeds kernels and takes their results", "[conformance]") {
  vkk::Queue copies = device.copy_queue();
  Array host = Array::from(copies, counting(5000), 5000, {.memory = vkk::Memory::pinned});
  Array y = Array::zeros<int>(copies, 5000);
  for (int round = 0; round < 5; ++round) {
    y.copy_from(host);
    kernel("times").launch({.global = 5000}, 2, y);
    host.copy_from(y);
  }
  Ints expected = counting(5000);
  for (int& value : expected)
    value *= 32;
  CHECK(host.to_vector<int>() == expected);
  CHECK_REFUSED("the copy queue takes only", kernel("times").launch(copies, {.global = 1}, 2, y));
  CHECK_REFUSED("the copy queue takes only", copies.mark());
}

TEST_CASE_METHOD(Fixture, "events order work and tell its time", "[conformance]") {
  vkk::Event start = queue.mark();
  vkk::Event slow = kernel("churn").launch({.global = 256, .timed = true}, 20000,
                                           Array::zeros<unsigned>(queue, 256));
  Array other = Array::zeros<unsigned>(device.queue(1), 1);
  vkk::Event later = kernel("step").launch({.global = 1, .after = std::span(&slow, 1)}, 1, other);
  while (!later.ready())
    std::this_thread::yield();
  CHECK(slow.ready());
  CHECK(slow.seconds() > 0);
  CHECK(queue.mark().seconds_since(start) >= slow.seconds());
  CHECK_REFUSED("timed launch", later.seconds());
  CHECK(vkk::Event().ready());
}

TEST_CASE_METHOD(Fixture, "waiting for a queue waits for its events", "[conformance]") {
  Array y = Array::zeros<unsigned>(queue, 256);
  vkk::Event slow = kernel("churn").launch({.global = 256}, 200000, y);
  device.queue(1).wait_for(slow);
  device.queue(1).wait();
  CHECK(slow.ready());
}

TEST_CASE("a range may pass the device's number of workgroups", "[conformance]") {
  ScopedVariable limits("VKK_MIN_LIMITS", "1");
  Fixture all;
  constexpr int count = 2 * 65535 + 3;
  Array numbers = Array::from(all.queue, counting(count), {count, 1});
  Array copied = Array::zeros<int>(all.queue, {count, 1});
  vkk::Graph graph(all.queue);
  graph.add(all.kernel("copy"), {.global = {1, count - 1}, .local = 1, .offset = {0, 1}}, numbers,
            copied);
  graph.add(all.kernel("times"), {.global = count, .local = 2}, -1, copied.reshaped(count));
  graph.add(all.kernel("negate"), {.global = count, .local = 1}, copied, numbers);
  graph.replay();
  graph.replay();
  CHECK((numbers.to_vector<int>() == counting(count)));
  CHECK(copied(-1).to_vector<int>() == Ints{1 - count});
  CHECK(all.device.statistics().dispatches == 2 * (3 + 2 + 3));
}

TEST_CASE_METHOD(Fixture, "there is one pipeline for each spec value", "[conformance]") {
  Array y = Array::from(queue, Ints{1});
  for (int factor : {2, 3, 2, -1, 3})
    kernel("times").launch({.global = 1}, factor, y);
  CHECK(y.to_vector<int>() == Ints{-36});
  CHECK(device.statistics().pipelines == 3);
}

TEST_CASE_METHOD(Fixture, "a fault comes at the next wait, once", "[conformance]") {
  Array y = Array::from(queue, Ints{2, 4, 5, 8});
  kernel("halve").launch({.global = 4}, y);
  kernel("times").launch({.global = 4}, 10, y);
  try {
    y.on(device.queue(1)).to_vector<int>();
    FAIL("the download returned");
  } catch (const vkk::Fault& fault) {
    CHECK(fault.report().kernel == "halve");
    CHECK(fault.report().message.find("y[i] % 2 == 0") != std::string::npos);
    CHECK(fault.report().file.ends_with("kernels.cpp"));
    CHECK(fault.report().line != 0);
    CHECK(fault.report().invocation == std::array<std::int64_t, 3>{2, 0, 0});
  }
  kernel("halve").launch({.global = 4}, y).wait();
  CHECK(y.to_vector<int>() == Ints{5, 10, 25, 20});
  CHECK_ERROR(kernel_fault, "invocation (2, 0, 0)",
              kernel("halve").launch({.global = 2, .offset = 1}, y).wait());
}

TEST_CASE_METHOD(Fixture, "a fault follows its data through every queue", "[conformance]") {
  Array y = Array::from(queue, Ints{3});
  Array copied = Array::empty<int>(device.queue(1), 1);
  kernel("halve").launch({.global = 1}, y);
  copied.copy_from(y);
  CHECK_ERROR(kernel_fault, "kernel 'halve'", copied.on(device.queue(2)).to_vector<int>());
}

TEST_CASE_METHOD(Fixture, "prints come in the order of their launches", "[conformance]") {
  std::string text;
  vkk::Device own = vkk::Device::open({.on_print = [&](std::string_view more) { text += more; }});
  for (int number = 0; number < 3; ++number)
    kernel("say").launch(own.queue(), {.global = 1, .offset = 7 * number}, number);
  own.wait();
  CHECK(text == "0 from 0\n1 from 7\n2 from 14\n");
}

TEST_CASE("a kernel that the device cannot run does not block the others", "[conformance]") {
  ScopedVariable hidden("VKK_HIDE_FEATURES", "shaderFloat64,cl_khr_fp64");
  ScopedVariable limits("VKK_MIN_LIMITS", "1");
  Fixture all;
  std::string feature =
      all.device.info().backend == vkk::Backend::vulkan ? "shaderFloat64" : "cl_khr_fp64";
  CHECK(all.kernel("third").missing_on(all.device.info()) == feature);
  CHECK_ERROR(unsupported, "it needs " + feature,
              all.kernel("third").launch({.global = 1}, Array::zeros<double>(all.queue, 1)));
  Array y = Array::from(all.queue, Ints{3});
  CHECK_ERROR(unsupported, "5 bound buffers (its limit is 4)",
              all.kernel("sum_four").launch({.global = 1}, y, y, y, y, y));
  CHECK_ERROR(
      unsupported,
      "'y' of kernel 'times' spans 134217732 bytes, and the limit is 134217728; build the "
      "kernel with --addressing=physical",
      all.kernel("times").launch({.global = 1}, 2, Array::empty<int>(all.queue, (1 << 25) + 1)));
  all.kernel("times").launch({.global = 1}, 2, y);
  CHECK(y.to_vector<int>() == Ints{6});
}

TEST_CASE_METHOD(Fixture, "eight threads share a cold device", "[conformance][threads]") {
  Array common = Array::zeros<float>(queue, 16);
  std::array<Words, 8> results;
  {
    std::vector<std::jthread> threads;
    threads.reserve(results.size());
    for (unsigned thread = 0; thread < results.size(); ++thread)
      threads.emplace_back([&, thread] {
        vkk::Queue own = device.queue(thread % vkk::Device::queue_count);
        Array y = Array::zeros<unsigned>(own, 16);
        for (unsigned digit = 0; digit < 50; ++digit) {
          vkk::Event done = kernel("step").launch({.global = 16}, digit, y);
          kernel("saxpy").launch({.global = 16}, 1, Array::from(own, Floats(16, 1)), common);
          if (digit % 8 == thread)
            done.wait();
        }
        results[thread] = y.to_vector<unsigned>();
      });
  }
  for (const Words& result : results)
    CHECK(result == Words(16, after_steps(50)));
  CHECK(common.to_vector<float>() == Floats(16, 400));
  CHECK(device.statistics().pipelines == 2);
}

TEST_CASE("eight threads open devices, and share a graph", "[conformance][threads]") {
  vkk::Bundle bundle = vkk::Bundle::load(required_variable("VKK_TEST_BUNDLE"));
  auto in_eight_threads = [](auto action) {
    std::array<std::jthread, 8> threads;
    for (std::size_t thread = 0; thread < threads.size(); ++thread)
      threads[thread] = std::jthread(action, thread);
  };
  std::array<std::optional<vkk::Device>, 8> devices;
  in_eight_threads([&](std::size_t thread) { devices[thread] = vkk::Device::open(); });

  vkk::Device device = devices.back().value();
  Array evens = Array::zeros<int>(device.queue(), 4), sums = Array::zeros<float>(device.queue(), 4);
  Array ones = Array::from(device.copy_queue(), Floats(4, 1));
  vkk::Graph graph(device.queue(1));
  graph.add(bundle.kernel("saxpy"), {.global = 4}, 1, ones, sums);
  graph.add(bundle.kernel("halve"), {.global = 4}, evens);
  in_eight_threads([&](std::size_t thread) {
    for (std::size_t round = 0; round < 24; ++round) {
      vkk::Event done = graph.replay();
      if (round == thread) {
        graph.set(1, "y", Array::zeros<int>(device.copy_queue(), 4));
        device.trim();
      }
      round % 8 == thread ? done.wait() : void(done.ready());
    }
  });
  CHECK(sums.to_vector<float>() == Floats(4, 8 * 24));
}
