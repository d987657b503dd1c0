// What `on_print` may do.
#include "Fixture.h"

#include <thread>

TEST_CASE_METHOD(Fixture, "on_print may use the runtime", "[conformance][threads]") {
  std::string text;
  std::function<void()> react;
  vkk::Device own = vkk::Device::open({.on_print = [&](std::string_view more) {
    text += "<";
    if (react)
      std::exchange(react, nullptr)();
    text.append(more).append(">");
  }});
  vkk::Graph graph(own.queue());
  graph.add(kernel("say"), {.global = 1}, 1);
  Ints from_thread;
  react = [&] {
    graph.replay().wait();
    kernel("say").launch(own.queue(), {.global = 1}, 2).wait();
    std::jthread other([&] {
      Array y = Array::from(own.queue(1), Ints{3});
      kernel("times").launch({.global = 1}, 2, y);
      from_thread = y.to_vector<int>();
    });
  };
  graph.replay().wait();
  CHECK(text == "<1 from 0\n><1 from 0\n><2 from 0\n>");
  CHECK(from_thread == Ints{6});
}

TEST_CASE_METHOD(Fixture, "what on_print throws comes at the next wait", "[conformance]") {
  std::string text;
  vkk::Device own = vkk::Device::open({.on_print = [&](std::string_view more) {
    if (more.starts_with("0"))
      throw std::logic_error("zero");
    text += more.front();
  }});
  for (int number = 0; number < 20; ++number)
    kernel("say").launch(own.queue(), {.global = 1}, number % 10);
  CHECK_THROWS_AS(own.wait(), std::logic_error);
  CHECK(text == "123456789123456789");
  kernel("say").launch(own.queue(), {.global = 1}, 7).wait();
  CHECK(text.back() == '7');
}

TEST_CASE_METHOD(Fixture, "a wait returns after its prints", "[conformance][threads]") {
  std::array<int, 4> printed{}, missed{};
  int total = 0;
  vkk::Device own = vkk::Device::open({.on_print = [&](std::string_view more) {
    std::this_thread::yield();
    ++printed[more.front() - '0'];
    ++total;
  }});
  {
    std::array<std::jthread, 4> threads;
    for (int number = 0; number < 4; ++number)
      threads[number] = std::jthread([&, number] {
        for (int round = 1; round <= 20; ++round) {
          kernel("say").launch(own.queue(number % 2), {.global = 1}, number).wait();
          missed[number] += round - printed[number];
        }
      });
  }
  CHECK(missed == std::array<int, 4>{});
  CHECK(total == 80);
}
