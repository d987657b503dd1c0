// These need FaultyLoader.cpp or FaultyOpenCL.cpp between the runtime and the driver.
#include "Fixture.h"

#include <catch2/generators/catch_generators.hpp>
#include <dlfcn.h>
#include <future>

TEST_CASE_METHOD(Fixture, "a lost device names its kernels and returns no data", "[faulty]") {
  Array y = Array::from(queue, Ints{2, 4});
  vkk::Event last;
  {
    ScopedVariable driver("VKK_TEST_DRIVER", "always-busy");
    kernel("times").launch({.global = 2}, 2, y);
    last = kernel("halve").launch({.global = 2}, y);
  }
  Ints result{-1, -1};
  {
    ScopedVariable driver("VKK_TEST_DRIVER", GENERATE("lose-submit", "lose-wait", "lose-counter"));
    CHECK_ERROR(device_lost, "with these kernels pending: times, halve", y.download(result));
  }
  CHECK_ERROR(device_lost, "must be opened again", y.download(result));
  CHECK(result == Ints{-1, -1});
  CHECK_ERROR(device_lost, "is lost", last.wait());
  CHECK_ERROR(device_lost, "is lost", last.ready());
  CHECK_ERROR(device_lost, "is lost", kernel("times").launch({.global = 2}, 2, y));

  Array again = Array::from(vkk::Device::open().queue(), Ints{5});
  kernel("times").launch({.global = 1}, 2, again);
  CHECK(again.to_vector<int>() == Ints{10});
}

TEST_CASE_METHOD(Fixture, "launches behind a pending kernel go in growing batches", "[faulty]") {
  Array y = Array::from(queue, Ints{3});
  {
    ScopedVariable driver("VKK_TEST_DRIVER", "always-busy");
    for (int round = 0; round < 1 + 4 + 16 + 2 * 64; ++round)
      kernel("times").launch({.global = 1}, -1, y);
    CHECK(device.statistics().submissions == 5);
  }
  CHECK(y.to_vector<int>() == Ints{-3});
}

TEST_CASE_METHOD(Fixture, "a compile holds up no other thread", "[faulty]") {
  bool is_vulkan = device.info().backend == vkk::Backend::vulkan;
  std::string file = required_variable(is_vulkan ? "VKK_VULKAN_LIBRARY" : "VKK_OPENCL_LIBRARY");
  auto* hook =
      static_cast<std::function<void()>*>(dlsym(dlopen(file.c_str(), RTLD_NOW), "during_compile"));
  REQUIRE(hook != nullptr);

  Array y = Array::from(queue, Ints{5}), other = Array::from(queue, Ints{7});
  std::future<Ints> meanwhile;
  bool has_finished = false;
  *hook = [&] {
    meanwhile = std::async(std::launch::async, [&] {
      kernel("times").launch({.global = 1}, 3, other);
      return other.to_vector<int>();
    });
    has_finished = meanwhile.wait_for(std::chrono::minutes(2)) == std::future_status::ready;
  };
  kernel("times").launch({.global = 1}, 2, y);
  CHECK(has_finished);
  CHECK(meanwhile.get() == Ints{21});
  CHECK(y.to_vector<int>() == Ints{10});
}

TEST_CASE_METHOD(Fixture, "running out of memory leaves the device usable", "[faulty]") {
  ScopedVariable driver("VKK_TEST_DRIVER", "small-memory");
  Array y = Array::from(queue, Ints{5});
  {
    Array large = Array::empty<char>(queue, 150 << 20);
    CHECK_ERROR(out_of_memory, "cannot allocate 157286400 bytes: out of device memory",
                Array::empty<char>(queue, 150 << 20));
  }
  // Memory that only the pool or pending work holds is won back.
  for (int mebibytes = 151; mebibytes < 155; ++mebibytes)
    Array::empty<char>(queue, mebibytes << 20)(vkk::slice(4)).zero();
  kernel("times").launch({.global = 1}, 2, y);
  CHECK(y.to_vector<int>() == Ints{10});
}

TEST_CASE("large arrays get their own memory objects while enough are left", "[faulty-vulkan]") {
  void* loader = dlopen(required_variable("VKK_VULKAN_LIBRARY").c_str(), RTLD_NOW);
  auto* count_dedicated = reinterpret_cast<long (*)()>(dlsym(loader, "count_dedicated_objects"));
  REQUIRE(count_dedicated != nullptr);
  ScopedVariable driver("VKK_TEST_DRIVER", "few-objects");
  Fixture limited;
  constexpr int length = (2 << 20) / sizeof(int);

  Array small = Array::empty<int>(limited.queue, length / 2);
  Array pinned = Array::empty<int>(limited.queue, length, {.memory = vkk::Memory::pinned});
  CHECK(count_dedicated() == 0);
  std::vector<Array> large{Array::empty<int>(limited.queue, length)};
  CHECK(count_dedicated() == 1);

  while (large.size() < 24)
    large.push_back(Array::empty<int>(limited.queue, length));
  CHECK(count_dedicated() <= 8);
  for (int at = 0; at < std::ssize(large); ++at) {
    large[at].fill(3);
    limited.kernel("times").launch({.global = length}, at + 1, large[at]);
  }
  for (int at = 0; at < std::ssize(large); ++at)
    CHECK(std::ranges::count(large[at].to_vector<int>(), 3 * (at + 1)) == length);
}

TEST_CASE_METHOD(Fixture, "a kernel's own workgroup limit is checked first", "[faulty-opencl]") {
  ScopedVariable driver("VKK_TEST_DRIVER", "small-groups");
  Array y = Array::from(queue, Ints{5});
  vkk::Launch wide{.global = 1, .local = 17};
  CHECK_ERROR(unsupported, "allows it 16 invocations", kernel("times").launch(wide, 2, y));
  CHECK_ERROR(unsupported, "allows it 16", vkk::Graph(queue).add(kernel("times"), wide, 2, y));
  kernel("times").launch({.global = 1, .local = 16}, 2, y);
  CHECK(y.to_vector<int>() == Ints{10});
}

TEST_CASE("a device that takes no SPIR-V is refused by name", "[faulty-opencl]") {
  std::string name = vkk::list_devices().front().name;
  ScopedVariable driver("VKK_TEST_DRIVER", "no-spirv");
  CHECK_ERROR(no_device, name + " does not take 64-bit SPIR-V", vkk::Device::open());
}
