// VKK_TEST_BUNDLE is built from test/Runtime/Inputs/physical.cpp for these.
#include "Fixture.h"

namespace {

/// Numbers the bytes from `first` to the end, and reads some across all of them.
void check_numbering(const Fixture& all, std::int64_t size, std::int64_t first) {
  Array bytes = Array::empty<std::uint8_t>(all.queue, size);
  all.kernel("number").launch({.global = size - first, .offset = first}, bytes);
  std::int64_t step = (size - first) / 97;
  std::vector<std::uint8_t> expected;
  for (std::int64_t i = size - 1; i >= first; i -= step)
    expected.push_back(static_cast<std::uint8_t>(i % 251));
  CHECK(bytes(vkk::slice(-1, first - 1, -step)).to_vector<std::uint8_t>() == expected);
}

} // namespace

TEST_CASE("an array may pass the binding limit", "[physical]") {
  ScopedVariable limits("VKK_MIN_LIMITS", "1");
  check_numbering(Fixture(), (1 << 27) + 5000, (1 << 27) - 5000);
}

TEST_CASE_METHOD(Fixture, "an array may have 6 GiB", "[.six-gibibytes]") {
  check_numbering(*this, std::int64_t{6} << 30, 1);
}

TEST_CASE_METHOD(Fixture, "launches that follow stored pointers run in order", "[physical]") {
  using Link = std::array<std::uint64_t, 2>;
  Array values = Array::from(queue, Ints{1, 1});
  std::uint64_t first = values(0).address(), second = values(1).address();
  Array forth = Array::from(queue, std::vector<Link>{{first, second}});
  Array back = Array::from(queue, std::vector<Link>{{second, first}});
  std::uint64_t before = device.statistics().barriers;
  for (int round = 0; round < 5; ++round) {
    kernel("follow").launch({.global = 1}, forth);
    kernel("follow").launch({.global = 1}, back);
  }
  CHECK(device.statistics().barriers == before + 10);
  CHECK(values.to_vector<int>() == Ints{144, 89});
}

TEST_CASE_METHOD(Fixture, "launches that take addresses as numbers run in order", "[physical]") {
  Array values = Array::from(queue, Ints{1, 1});
  std::uint64_t before = device.statistics().barriers;
  for (int round = 0; round < 10; ++round)
    kernel("add_at").launch(queue, {.global = 1}, values(round % 2).address(),
                            values(1 - round % 2).address());
  CHECK(device.statistics().barriers == before + 10);
  CHECK(values.to_vector<int>() == Ints{144, 89});
}
