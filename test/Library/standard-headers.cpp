// The header-only parts of the standard library give the host's results, in C++20 and C++23.
// ALSO-ON-OPENCL:
// SLOW: it parses most of the standard library.
// RUN: %python %S/../Language/Inputs/same_as_host.py %s %t %cxx
// RUN: %python %S/../Language/Inputs/same_as_host.py --flags=-std=c++23 %s %t %cxx
#include "Inputs/results.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <cmath>
#include <complex>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <iostream>
#include <limits>
#include <numeric>
#include <optional>
#include <ranges>
#include <span>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

static_assert(std::is_same_v<std::int64_t, long> &&
              std::is_same_v<std::uint_fast16_t, std::size_t>);

struct Circle {
  int radius;
};
struct Box {
  int width, height;
};

// A header shared with the host may print, as long as no kernel calls that.
inline std::ostream& operator<<(std::ostream& out, Box box) {
  return out << box.width << " x " << std::complex<float>(float(box.height)) << '\n';
}

[[vkk::kernel]] void algorithms(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  Results put(exact, close);
  std::array<int, 12> a{}, b{};
  std::copy_n(in, 12, a.begin());
  auto is_even = [](int x) { return x % 2 == 0; };
  auto [lowest, highest] = std::minmax_element(a.begin(), a.end());
  put(*lowest, *highest, std::count_if(a.begin(), a.end(), is_even), std::clamp(in[0], -9, 500));
  std::rotate(a.begin(), a.begin() + (in[1] & 7), a.end());
  std::transform(a.rbegin(), a.rend(), in + 12, b.begin(), std::minus<>());
  put(a, b, a < b, std::equal(a.begin(), a.end(), in), std::ranges::max(b));
  std::fill(std::remove_if(b.begin(), b.end(), is_even), b.end(), 1001);
  std::next_permutation(a.begin(), a.end());
  put(a, b, std::ranges::find(b, 1001) - b.begin());
  std::make_heap(a.begin(), a.end());
  std::sort_heap(a.begin(), a.end());
  put(a, std::lower_bound(a.begin(), a.end(), in[30]) - a.begin());
  std::partial_sum(a.begin(), a.end(), b.begin());
  put(b, std::accumulate(in, in + 64, 0), std::inner_product(a.begin(), a.end(), in, 0));
  std::iota(b.begin(), b.end(), in[0]);
  put(std::reduce(b.begin(), b.end()), std::gcd(in[2], in[3]), std::lcm(in[4], in[5]),
      std::midpoint(in[6], in[7]));
}

[[vkk::kernel]] void numbers(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  Results put(exact, close);
  auto word = static_cast<std::uint32_t>(in[0] * in[1]);
  std::uint64_t wide = std::uint64_t(word) << (in[2] & 31);
  put(std::popcount(wide), std::countl_zero(wide), std::countr_one(word), std::rotl(word, in[3]),
      std::bit_floor(word), std::bit_width(std::uint8_t(word)), std::has_single_bit(word & 6),
      std::bit_cast<int>(float(in[4])), std::cmp_less(in[5], word));
  put(std::abs(in[6]), std::labs(in[7]), std::div(in[8], 7).rem, std::div(long(in[9]), 9L).quot);
  put(std::numeric_limits<std::int16_t>::max() - in[0],
      std::numeric_limits<float>::epsilon() * 1e6F);
  std::complex<float> z(float(in[10]) / 500, float(in[11]) / 500), w(float(in[12] & 7) + 1, 2);
  for (auto result : {z * w + z, z / w, std::exp(z), std::sqrt(w), std::conj(z)})
    put(result.real(), result.imag());
  auto exponent = static_cast<unsigned>(in[13] % 3) & 0xff;
  put(std::fpclassify(std::bit_cast<float>(exponent << 23 | (in[14] & 1))));
  put(std::abs(z), std::arg(w), std::norm(z));
}

[[vkk::kernel]] void vocabulary(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  Results put(exact, close);
  auto positive = [](int x) { return x > 0 ? std::optional(x) : std::nullopt; };
  std::optional<int> first = positive(in[0]), second = positive(in[1]);
  first.swap(second);
  put(first.value_or(-1), first < second, second ? second.value() : 0);

  std::variant<Circle, Box, int> shapes[3] = {Circle{in[2]}, Box{in[3], in[4]}, in[5]};
  auto area = [](const auto& shape) {
    if constexpr (std::is_same_v<decltype(shape), const Circle&>)
      return 3 * shape.radius * shape.radius;
    else if constexpr (std::is_same_v<decltype(shape), const Box&>)
      return shape.width * shape.height;
    else
      return shape;
  };
  auto &left = shapes[(in[6] & 63) % 3], &right = shapes[(in[7] & 63) % 3];
  put(std::visit(area, left), left.index(), std::get_if<Box>(&right) != nullptr);
  put(std::visit([&](const auto& a, const auto& b) { return area(a) - 2 * area(b); }, left, right));
  left = Box{1, in[8]};
  put(std::get<Box>(left).height, std::holds_alternative<int>(shapes[2]));

  auto joined = std::tuple_cat(std::tuple(in[9], char(in[10])), std::pair(in[11] > 0, in[12]));
  put(std::apply([](auto... x) { return (x + ...); }, joined),
      joined < std::tuple(0, 'a', true, 0));
  int kept = in[13];
  int old = std::exchange(kept, in[14]);
  using namespace std::placeholders;
  auto reversed = std::bind(std::minus<>(), _2, _1);
  put(reversed(old, kept), std::invoke(&Box::height, Box{1, kept}), std::ref(kept).get(),
      std::bind_front(std::multiplies<>(), old)(3), std::not_fn(positive)(old));
}

[[vkk::kernel]] void ranges(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  Results put(exact, close);
  std::span<const int> all(in, 64);
  auto part = all.subspan(in[0] & 15, 20);
  put(part.last(3), part.size_bytes(), std::as_bytes(part)[1]);
  for (int x : part | std::views::filter([](int x) { return x > 0; }) |
                   std::views::transform([](int x) { return x * x; }) | std::views::take(5))
    put(x);
  put(part | std::views::reverse | std::views::drop(17), std::views::iota(in[1], in[1] + 3));
  std::array<std::span<const int>, 2> pieces{all.first(2), part.first(in[2] & 3)};
  for (int x : pieces | std::views::join)
    put(x);
}

[[vkk::kernel]] void text(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  Results put(exact, close);
  char letters[24] = {}, copy[48];
  for (int k = 0; k < 12 + (in[0] & 7); ++k)
    letters[k] = "abB 1"[(in[k] & 255) % 5];
  auto at = [&](const void* found) {
    return found ? static_cast<const char*>(found) - letters : -1;
  };
  std::string_view word = letters;
  put(word.size(), word.find("ab"), word.rfind(' '), word.find_first_not_of("ab"),
      word.substr(1, 2) == "bB", word.starts_with('a'), word.compare("b") < 0);
  put(at(std::strchr(letters, '1')), at(std::strrchr(letters, 'a')), at(std::strstr(letters, "b ")),
      at(std::memchr(letters, 'B', 5)), at(std::strpbrk(letters, " 1")), std::strspn(letters, "ab"),
      std::strcspn(letters, "B1"), std::strcmp(letters, "b") < 0,
      std::strncmp(letters, "ab", 2) > 0, std::memcmp(letters, letters + 3, 2) < 0);
  std::memset(copy, '.', sizeof copy);
  std::strncpy(copy, letters + 9, 14);
  std::strncat(std::strcat(copy, "--"), letters, 3);
  std::strcpy(copy + 24, letters);
  std::memmove(copy + 1, copy, std::strlen(copy));
  put(std::span(copy));
  for (int c = 2 * vkk::global_id(); c < 2 * vkk::global_id() + 2; ++c)
    put(!std::isalnum(c), !std::isalpha(c), !std::isblank(c), !std::iscntrl(c), !std::isdigit(c),
        !std::isgraph(c), !std::islower(c), !std::isprint(c), !std::ispunct(c), !std::isspace(c),
        !std::isupper(c), !std::isxdigit(c), std::tolower(c), std::toupper(c));
#if __cplusplus > 202002L
  put(word.contains("B1"), std::byteswap(in[0]), std::to_underlying(std::byte(in[1])),
      std::optional(in[2]).transform([](int x) { return x + 1; }).value());
#endif
}
