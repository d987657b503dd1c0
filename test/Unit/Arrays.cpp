#include "Fixture.h"

#include <random>

using vkk::none;
using vkk::slice;

namespace {

/// The positions in the whole array of a view's elements, worked out without the runtime's help.
struct Selection {
  int start, step, count;
  slice as_slice() const {
    int stop = start + step * count;
    return {start, stop < 0 ? slice::bound(none) : slice::bound(stop), step};
  }
};

Selection pick(std::mt19937& random, int extent, int count) {
  int step = 1 + static_cast<int>(random() % (extent / count));
  int start = static_cast<int>(random() % (extent - step * (count - 1)));
  return random() % 2 == 0 ? Selection{start, step, count}
                           : Selection{start + step * (count - 1), -step, count};
}

} // namespace

TEST_CASE_METHOD(Fixture, "views move the right elements", "[conformance]") {
  constexpr int rows = 23, columns = 37;
  std::mt19937 random(1);
  vkk::Kernel copy = kernel("copy");
  for (int round = 0; round < 40; ++round) {
    CAPTURE(round);
    int height = 1 + static_cast<int>(random() % 9), width = 1 + static_cast<int>(random() % 12);
    Selection from_rows = pick(random, rows, height), from_columns = pick(random, columns, width);
    Selection to_rows = pick(random, rows, height), to_columns = pick(random, columns, width);
    Ints expected(rows * columns, -1), selected;
    for (int i = 0; i < height; ++i)
      for (int j = 0; j < width; ++j) {
        selected.push_back((from_rows.start + i * from_rows.step) * columns + from_columns.start +
                           j * from_columns.step);
        expected[(to_rows.start + i * to_rows.step) * columns + to_columns.start +
                 j * to_columns.step] = selected.back();
      }

    auto memory = [&] { return random() % 3 == 0 ? vkk::Memory::pinned : vkk::Memory::device; };
    Array source =
        Array::from(queue, counting(rows * columns), {rows, columns}, {.memory = memory()});
    Array target = Array::empty<int>(queue, {rows, columns}, {.memory = memory()});
    target.fill(-1);
    Array from = source(from_rows.as_slice(), from_columns.as_slice());
    Array to = target(to_rows.as_slice(), to_columns.as_slice());
    CHECK(from.to_vector<int>() == selected);
    if (round % 3 == 0)
      to.upload(selected);
    else if (round % 3 == 1)
      to.copy_from(from);
    else
      copy.launch({.global = {width, height}}, from, to);
    CHECK(target.to_vector<int>() == expected);
  }
}

TEST_CASE_METHOD(Fixture, "a view keeps its array's order", "[conformance]") {
  Array rows = Array::from(queue, counting(6), {2, 3});
  CHECK(rows.transposed().to_vector<int>() == Ints{0, 3, 1, 4, 2, 5});
  CHECK(rows(-1).to_vector<int>() == Ints{3, 4, 5});
  CHECK(rows(slice(), vkk::newaxis, 1).shape() == vkk::Shape{2, 1});
  CHECK(rows.reshaped({3, 2})(slice(), 0).to_vector<int>() == Ints{0, 2, 4});
  CHECK(rows(1, 1).to_vector<int>() == Ints{4});

  Array columns = Array::zeros<int>(queue, {2, 3}, {.order = vkk::Order::column_major});
  kernel("label").launch({.global = {2, 3}}, columns);
  CHECK(columns.to_vector<int>() == Ints{0, 10, 1, 11, 2, 12});
  rows.copy_from(columns);
  CHECK(rows.to_vector<int>() == Ints{0, 1, 2, 10, 11, 12});
}

TEST_CASE_METHOD(Fixture, "a copy reads before it writes", "[conformance]") {
  Array values = Array::from(queue, counting(6));
  values(slice(1, none)).copy_from(values(slice(0, -1)));
  CHECK(values.to_vector<int>() == Ints{0, 0, 1, 2, 3, 4});
  values(slice(0, none, 2)).copy_from(values(slice(1, none, 2)));
  CHECK(values.to_vector<int>() == Ints{0, 0, 2, 2, 4, 4});
}

TEST_CASE_METHOD(Fixture, "a fill takes any element and stays inside its view", "[conformance]") {
  Array bytes = Array::zeros<std::uint8_t>(queue, 9);
  bytes(slice(1, 6)).fill(std::uint8_t{7});
  bytes(slice(4, 8)).fill(std::uint8_t{9});
  CHECK(bytes.to_vector<std::uint8_t>() == std::vector<std::uint8_t>{0, 7, 7, 7, 9, 9, 9, 9, 0});

  // Longer than one staged piece, which does not end at an element's end.
  using Triple = std::array<int, 3>;
  Array triples = Array::empty<Triple>(queue, 1'500'000);
  triples.fill(Triple{1, 2, 3});
  CHECK(std::ranges::count(triples.to_vector<Triple>(), Triple{1, 2, 3}) == 1'500'000);
}

TEST_CASE_METHOD(Fixture, "a transfer may be larger than the staging memory", "[conformance]") {
  Ints values = counting(9'000'001);
  CHECK((Array::from(queue, values).to_vector<int>() == values));
}

TEST_CASE_METHOD(Fixture, "empty arrays work everywhere", "[conformance]") {
  Array empty = Array::zeros<int>(queue, {0, 5});
  Array full = Array::from(queue, counting(64), {64, 1});
  empty.copy_from(Array::from(queue, Ints{}, {0, 5}));
  kernel("copy").launch({.global = {5, 0}}, full(slice(64, none)), empty).wait();
  CHECK(empty.to_vector<int>().empty());
  CHECK(device.statistics().dispatches == 0);
}

TEST_CASE_METHOD(Fixture, "the host reaches a pinned array directly", "[conformance]") {
  // The zeros must not land after the host's numbers.
  Array pinned = Array::zeros<unsigned>(queue, 3, {.memory = vkk::Memory::pinned});
  auto* words = static_cast<unsigned*>(pinned.data());
  std::iota(words, words + 3, 1);
  kernel("step").launch({.global = 3}, 1, pinned);
  kernel("step").launch({.global = 3}, 0, pinned);
  CHECK(pinned.data() == words);
  CHECK(Words(words, words + 3) == Words{12, 21, 30});
  CHECK_REFUSED("only a pinned array", Array::empty<int>(queue, 1).data());
}

TEST_CASE_METHOD(Fixture, "the pool serves arrays that come and go", "[conformance]") {
  for (int round = 0; round < 50; ++round)
    Array::zeros<int>(queue, 1000 + round % 3).queue().wait();
  CHECK(device.statistics().allocations == 1);
}

TEST_CASE_METHOD(Fixture, "misuse of an array is refused", "[conformance]") {
  Array values = Array::from(queue, counting(6), {2, 3});
  CHECK_REFUSED("holds int32, not float32", values.upload(Floats(6)));
  CHECK_REFUSED("host memory has 20", values.upload(Ints(5)));
  CHECK_REFUSED("index 2 is outside", values(2));
  CHECK_REFUSED("has no axis 2", values(slice(), slice(), slice()));
  CHECK_REFUSED("step cannot be 0", values(slice(0, 1, 0)));
  CHECK_REFUSED("cannot become 7", values.reshaped(7));
  CHECK_REFUSED("only a dense array", values.transposed().reshaped(6));
  CHECK_REFUSED("reaches outside", values.viewed({values.type(), 4, 6, 4}));
  CHECK_REFUSED("reaches outside", values.viewed({values.type(), 0, 5, INT64_MAX / 2 + 1}));
  CHECK_REFUSED("stride of 0", values.viewed({values.type(), 0, 5, 0}).fill(1));
  CHECK_REFUSED("cannot be copied", values.copy_from(values.transposed()));
  CHECK_REFUSED("negative extent", Array::empty<int>(queue, -1));
  CHECK_ERROR(out_of_memory, "too large", Array::empty<int>(queue, {1LL << 40, 1LL << 40}));
  CHECK_ERROR(out_of_memory, "cannot allocate", Array::empty<int>(queue, 1LL << 50));
  CHECK(values.to_vector<int>() == counting(6));
}
