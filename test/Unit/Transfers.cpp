// Views that are large enough for the runtime's copy kernel, against a loop over the host's bytes.
#include "Fixture.h"

#include <cstring>
#include <random>

using Bytes = std::vector<std::byte>;

namespace {

Bytes random_bytes(std::mt19937& random, std::size_t count) {
  Bytes bytes(count);
  for (std::byte& byte : bytes)
    byte = static_cast<std::byte>(random());
  return bytes;
}

/// Where each element lies, in the order of the host's memory.
std::vector<std::int64_t> places_of(const vkk::Geometry& geometry, vkk::Order order) {
  std::vector places{geometry.byte_offset};
  for (std::size_t turn = 0, rank = geometry.shape.size(); turn < rank; ++turn) {
    std::size_t axis = order == vkk::Order::row_major ? turn : rank - 1 - turn;
    std::vector<std::int64_t> more;
    for (std::int64_t place : places)
      for (std::int64_t index = 0; index < geometry.shape[axis]; ++index)
        more.push_back(place + index * geometry.byte_strides[axis]);
    places = std::move(more);
  }
  return places;
}

/// A view with its axes in any order and direction, and gaps, in an array of random bytes.
struct Scattered {
  Scattered(std::mt19937& random, const vkk::Queue& queue, vkk::ElementType type,
            const vkk::Shape& shape, vkk::Order order)
      : geometry{type, 0, shape, shape} {
    std::int64_t grain = std::gcd(type.size, 4U);
    std::vector<std::size_t> axes(shape.size());
    std::iota(axes.begin(), axes.end(), 0);
    std::ranges::shuffle(axes, random);
    std::int64_t stride = type.size;
    for (std::size_t axis : axes) {
      stride += grain * std::array{0, 0, 1, 3, 11}[random() % 5];
      bool is_reversed = random() % 3 == 0;
      geometry.byte_strides[axis] = is_reversed ? -stride : stride;
      geometry.byte_offset += is_reversed ? stride * (shape[axis] - 1) : 0;
      stride *= shape[axis];
    }
    std::int64_t margin = grain * static_cast<std::int64_t>(random() % 300);
    geometry.byte_offset += margin;
    contents = random_bytes(random, static_cast<std::size_t>(stride + margin));
    vkk::Memory memory = random() % 4 == 0 ? vkk::Memory::pinned : vkk::Memory::device;
    whole = Array::from(queue, contents, contents.size(), {order, memory});
    places = places_of(geometry, order);
  }

  Array view() const { return whole.value().viewed(geometry); }
  bool matches() const { return whole.value().to_vector<std::byte>() == contents; }

  Bytes elements() const {
    Bytes all;
    for (std::int64_t place : places)
      all.insert(all.end(), &contents[place], &contents[place] + geometry.type.size);
    return all;
  }
  void expect(const Bytes& all) {
    for (std::size_t i = 0; i < places.size(); ++i)
      std::memcpy(&contents[places[i]], &all[i * geometry.type.size], geometry.type.size);
  }

  vkk::Geometry geometry;
  Bytes contents;
  std::optional<Array> whole;
  std::vector<std::int64_t> places;
};

} // namespace

TEST_CASE_METHOD(Fixture, "views of any layout move the right bytes", "[conformance]") {
  std::mt19937 random(2);
  const std::array<vkk::Shape, 5> shapes{{{700}, {37, 45}, {3, 300}, {19, 5}, {3, 2, 9, 4, 3}}};
  for (std::size_t round = 0; round < 60; ++round) {
    CAPTURE(round);
    const vkk::Shape& shape = shapes[round % shapes.size()];
    // Each unit and rank has a kernel, which takes a while to compile.
    std::uint32_t size = shape.size() > 2 ? 4 : std::array{1, 2, 3, 4, 8, 12}[round % 6];
    vkk::ElementType type = vkk::ElementType::record(size);
    vkk::Order order = random() % 2 == 0 ? vkk::Order::row_major : vkk::Order::column_major;
    Scattered from(random, round % 4 == 0 ? device.copy_queue() : queue, type, shape, order);
    Scattered to(random, round % 7 < 2 ? device.copy_queue() : queue, type, shape, order);

    Bytes host(from.view().size_bytes());
    from.view().download_bytes(host);
    CHECK((host == from.elements()));
    to.view().copy_from(from.view());
    to.expect(host);
    CHECK(to.matches());
    host = random_bytes(random, host.size());
    from.view().upload_bytes(host);
    from.expect(host);
    CHECK(from.matches());
  }
}

TEST_CASE_METHOD(Fixture, "a transposed download takes any size of element", "[conformance]") {
  std::mt19937 random(3);
  constexpr std::size_t rows = 150, columns = 139;
  for (std::uint32_t size : {1, 2, 4, 8, 16, 20}) {
    CAPTURE(size);
    Bytes values = random_bytes(random, rows * columns * size), expected;
    for (std::size_t column = 0; column < columns; ++column)
      for (std::size_t row = 0; row < rows; ++row)
        std::copy_n(&values[(row * columns + column) * size], size, std::back_inserter(expected));
    Array matrix(queue, vkk::ElementType::record(size), {rows, columns});
    matrix.upload_bytes(values);
    matrix.transposed().download_bytes(values);
    CHECK((values == expected));
  }
}

TEST_CASE("a view may pass the staging memory and the device's limits", "[conformance]") {
  ScopedVariable limits("VKK_MIN_LIMITS", "1");
  Fixture all;
  constexpr int rows = 2100, columns = 4200;
  Ints values = counting(std::size_t{rows} * columns), turned(values.size());
  for (int value : values)
    turned[value % columns * rows + value / columns] = value;
  Array matrix = Array::empty<int>(all.queue, {rows, columns});
  matrix.transposed().upload(turned);
  CHECK((matrix.to_vector<int>() == values));
  CHECK((matrix.transposed().to_vector<int>() == turned));

  // More workgroups than one dispatch has.
  Array reversed = Array::empty<int>(all.queue, values.size());
  reversed.copy_from(matrix.reshaped(values.size())(vkk::slice(vkk::none, vkk::none, -1)));
  CHECK(std::ranges::equal(reversed.to_vector<int>(), std::views::reverse(values)));

  // More bytes than one binding has.
  Array column = Array::empty<int>(all.queue, {40, 1 << 20})(vkk::slice(), -1);
  column.upload(counting(40));
  CHECK(column.to_vector<int>() == counting(40));
  CHECK(column(39).to_vector<int>() == Ints{39});
}

TEST_CASE_METHOD(Fixture, "a view with a stride of 0 repeats its elements", "[conformance]") {
  Array row = Array::from(queue, Ints{1, 2});
  Array repeated = row.viewed({row.type(), 0, {2, 50}, {4, 0}});
  Array copied = Array::zeros<int>(queue, {2, 50});
  copied.copy_from(repeated);
  Ints expected(100, 1);
  std::fill_n(expected.begin() + 50, 50, 2);
  CHECK(repeated.to_vector<int>() == expected);
  CHECK(copied.to_vector<int>() == expected);
}

TEST_CASE_METHOD(Fixture, "any byte but 0 becomes a true bool", "[conformance]") {
  Array flags = Array::empty<bool>(queue, 8);
  flags.fill_bytes(Bytes{std::byte{2}});
  flags(vkk::slice(0, 2)).upload_bytes(Bytes{std::byte{255}, std::byte{0}});
  Bytes seen(8), expected(8, std::byte{1});
  expected[1] = {};
  flags.download_bytes(seen);
  CHECK((seen == expected));
}
