// snprintf, to_chars, strtol, strtod and qsort give what the host's C library does.
// SLOW: drivers take long to compile these kernels.
// ALSO-ON-OPENCL:
// lavapipe would take long to optimize these kernels.
// RUN: export GALLIVM_PERF=nopt
// RUN: %python %S/../Language/Inputs/same_as_host.py %s %t %cxx
#include "Inputs/results.h"

#include <bit>
#include <cerrno>
#include <charconv>
#include <cinttypes>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>

namespace {

unsigned hash(const char* text, const char* end = nullptr) {
  unsigned sum = 0;
  for (; end != nullptr ? text != end : *text != 0; ++text)
    sum = sum * 31 + *text;
  return sum;
}

std::uint64_t scramble(std::uint64_t x) {
  x = (x ^ x >> 29) * 0x9e3779b97f4a7c15;
  return (x ^ x >> 32) * 0xbf58476d1ce4e5b9;
}

/// Any bits at all, or a number of a few digits, or a corner.
double some_double(const int* in, int which) {
  constexpr double corners[] = {0,
                                -0.0,
                                1e23,
                                5e-324,
                                1.7976931348623157e308,
                                0x1p-1022,
                                0x1p100,
                                0.5,
                                2.5,
                                999999.5,
                                1e5,
                                1e6,
                                1e-4,
                                9.5e-5,
                                __builtin_inf(),
                                __builtin_nan("")};
  if (which % 3 == 0)
    return std::bit_cast<double>(scramble(in[which] * 2000L + in[which + 1]));
  return which % 3 == 1 ? in[which] * double(1 << (in[which + 1] & 15)) / 1000
                        : corners[in[which] & 15];
}

// NOLINTNEXTLINE(cert-dcl50-cpp): such functions are what is tested.
[[gnu::format(printf, 1, 2)]] unsigned hash_of(const char* format, ...) {
  char text[400];
  va_list values;
  va_start(values, format);
  int length = std::vsnprintf(text, sizeof text, format, values);
  va_end(values);
  return hash(text) + length;
}

} // namespace

[[vkk::kernel]] void formats(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  Results put(exact, close);
  int n = in[0], width = in[1] % 12, digits = in[2] % 9;
  std::int64_t wide = std::int64_t(scramble(n)) >> (in[3] & 63);
  put(hash_of("%d|%+5d|%-6i|% 07d|%.3d|%.0d|100%%", n, n, n, n, n, n & 1));
  put(hash_of("%u %#x %#X %#o %o %hhd %hu %*.*d", n, n & 3, n, n & 15, n, n, n, width, digits, n));
  put(hash_of("%" PRId64 " %020" PRIx64 " %zu %jd", wide, wide, size_t(wide), std::intmax_t(wide)));
  put(hash_of("%c%3c|%s|%*s|%.*s", 'a' + (n & 7), 'z', "text", width, "pad", digits, "truncated"));
  for (int which = 0; which < 6; ++which) {
    double x = some_double(in, which);
    put(hash_of("%f", x), hash_of("%e %.0e %+E", x, x, x), hash_of("%g %G %.0g %.17g", x, x, x, x));
    put(hash_of("%*.*f", width, digits, x), hash_of("%012.*e %#.0f %#.3g", digits, x, x, x + 0.25));
    put(hash_of("%a %.*A", x, digits, x));
  }
  char cut[6];
  put(std::snprintf(cut, in[4] & 3 ? sizeof cut : 1, "%d", n * 100'000), hash(cut));
}

[[vkk::kernel]] void shortest(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  Results put(exact, close);
  using enum std::chars_format;
  char text[400];
  for (int which = 0; which < 12; ++which) {
    double x = some_double(in, which);
    float narrow =
        which % 3 == 0 ? std::bit_cast<float>(unsigned(scramble(in[which]) >> 20)) : float(x);
    put(hash(text, std::to_chars(text, text + 400, x).ptr),
        hash(text, std::to_chars(text, text + 400, narrow).ptr));
    for (std::chars_format format : {scientific, fixed, general}) {
      put(hash(text, std::to_chars(text, text + 400, x, format).ptr));
      put(hash(text, std::to_chars(text, text + 400, narrow, format, in[which + 2] & 15).ptr));
    }
    put(std::to_chars(text, text + 5, x).ec == std::errc::value_too_large);
  }
}

[[vkk::kernel]] void parses(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  Results put(exact, close);
  constexpr const char* texts[] = {"  -42x",
                                   "+0x1fG",
                                   "0x",
                                   "017",
                                   "9223372036854775808",
                                   "-9223372036854775808",
                                   "18446744073709551616",
                                   "-",
                                   ".5e1e",
                                   "1e400",
                                   "1e-400",
                                   "0x1.8p-3",
                                   "INFINITY!",
                                   "nan(a1)x",
                                   "2.4703282292062328e-324",
                                   "9007199254740993.0000000000000000000000001"};
  const char* text = texts[vkk::global_id() % 16];
  char* end = nullptr;
  auto put_read = [&](std::uint64_t bits) {
    put(bits, bits >> 32, end - text, errno);
    errno = 0;
  };
  errno = 0;
  constexpr int bases[] = {0, 10, 16, 36};
  put_read(std::strtol(text, &end, bases[vkk::global_id() / 16]));
  put_read(std::strtoull(text, &end, bases[vkk::global_id() / 16]));
  char written[40];
  for (int which = -1; which < 9; ++which) {
    if (which >= 0) {
      std::snprintf(written, sizeof written, "%.*g", in[which + 3] & 31 ? 17 : 5,
                    some_double(in, which));
      text = written;
    }
    double wide = std::strtod(text, &end);
    put_read(wide != wide ? 1 : std::bit_cast<std::uint64_t>(wide));
    float narrow = std::strtof(text, &end);
    put_read(narrow != narrow ? 1 : std::bit_cast<unsigned>(narrow));
  }
}

[[vkk::kernel]] void sorts(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  Results put(exact, close);
  short values[30];
  int count = (in[0] & 31) % 31;
  for (int i = 0; i < 30; ++i)
    values[i] = short(in[i] % 40);
  auto compare = [](const void* a, const void* b) {
    return *static_cast<const short*>(a) - *static_cast<const short*>(b);
  };
  std::qsort(values, count, sizeof(short), compare);
  for (short value : values)
    put(value);
  auto key = short(in[40] % 40);
  put(std::bsearch(&key, values, count, sizeof key, compare) != nullptr);
}

[[vkk::kernel]] void wide_integers(Inputs inputs, vkk::view<int, 2> exact,
                                   vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  Results put(exact, close);
  __extension__ using Wide = __int128;
  Wide a = Wide(std::int64_t(scramble(in[0]))) * std::int64_t(scramble(in[1]) >> 2),
       b = a >> (in[2] & 127) | 1;
  for (Wide result : {a + b, a / b, a % (b ^ 6), -a * 3, Wide(a < b), Wide(__uint128_t(a) / 1000)})
    put(result, result >> 32, result >> 64, result >> 96);
}
