// usage: sample COUNT PREFIX
// Writes PREFIX-float.npy and PREFIX-double.npy: for each function, every combination of the
// notable values, then COUNT seeded random calls.
#include "notable.h"
#include "npy.h"
#include "requirements.h"

#include <bit>
#include <cmath>
#include <iostream>
#include <numbers>
#include <random>

namespace {

template <class T> class Sampler {
public:
  explicit Sampler(Function function) : function_(function), engine_(unsigned(function)) {}

  std::array<T, 3> arguments() {
    T x = value(), y = value();
    if (below(2) == 0)
      return {x, y, value()};
    switch (function_) {
    case Function::pow: return power(x);
    case Function::divide: return hard_division();
    case Function::sqrt: return {hard_square(), 0, 0};
    case Function::fma: return multiply_add(x, y);
    case Function::ldexp:
    case Function::scalbn:
    case Function::scalbln: return {x, T(uniform(-2.2, 2.2) * limits::max_exponent), 0};
    default: return {x, std::ldexp(x * T(uniform(-1, 1)), below(9) - 4), 0};
    }
  }

private:
  using limits = std::numeric_limits<T>;
  using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

  // The standard's distributions differ between libraries; its engines do not.
  int below(int count) { return int(engine_() % unsigned(count)); }
  double uniform(double low, double high) {
    return low + (high - low) * std::ldexp(double(engine_() >> 11), -53);
  }
  T either_sign(T x) { return below(2) == 0 ? x : -x; }

  /// From no steps away to millions.
  T near(T x) {
    Bits steps = Bits(engine_()) & ((Bits(1) << below(limits::digits - 2)) - 1);
    return std::bit_cast<T>(std::bit_cast<Bits>(x) + (below(2) == 0 || x == 0 ? steps : -steps));
  }

  static long double midpoint_after(T x) {
    return (static_cast<long double>(x) + std::nextafter(x, limits::infinity())) / 2;
  }

  /// Where results go from vanishing to overflowing.
  [[nodiscard]] double active_range() const {
    double exponents = limits::max_exponent + limits::digits;
    switch (function_) {
    case Function::exp2: return exponents;
    case Function::exp10: return exponents * 0.31;
    case Function::erfc: return std::sqrt(exponents * 0.72);
    case Function::tgamma: return sizeof(T) == 4 ? 46 : 192;
    default: return exponents * 0.7;
    }
  }

  T value() {
    switch (below(8)) {
    case 0:
    case 1: return std::bit_cast<T>(Bits(engine_()));
    case 2: return T(uniform(-1, 1));
    case 3: return T(uniform(-10, 10));
    case 4: return T(uniform(-1, 1) * active_range());
    case 5: return either_sign(std::ldexp(T(uniform(1, 2)), below(128) - 64));
    case 6: return either_sign(near(T(below(2) == 0 ? below(9) : below(100)) / 4));
    default:
      return either_sign(near(T(below(2 << below(30)) * (std::numbers::pi_v<long double> / 4))));
    }
  }

  /// An odd number, one bit longer than a significand, for which `product` ends in the bits of
  /// `ending`. Changing its bit k must first change the product's bit k + lag.
  template <class Product>
  static long double midpoint_with(Product product, std::uint64_t ending, int lag) {
    std::uint64_t midpoint = 1;
    for (int bit = 1 + lag; bit <= limits::digits; ++bit)
      midpoint |= ((product(midpoint) ^ ending) >> lag) & (std::uint64_t(1) << bit);
    return midpoint;
  }

  /// A quotient that misses a tie by about 2^-digits ULP, which chance would not find.
  std::array<T, 3> hard_division() {
    std::uint64_t divisor = (engine_() >> (64 - limits::digits)) | 1;
    long double quotient =
        midpoint_with([=](std::uint64_t m) { return m * divisor; }, 2 * below(8) - 7, 0);
    int exponent =
        below(2) == 0 ? below(40) : below(2 * limits::max_exponent) - limits::max_exponent;
    return {std::ldexp(T(quotient * divisor), exponent - 2 * limits::digits),
            std::ldexp(T(divisor), below(80) - 40 - limits::digits), 0};
  }

  T hard_square() {
    long double root = midpoint_with([](std::uint64_t m) { return m * m; },
                                     8 * (below(2 << below(10)) - 8) + 1, 1);
    return std::ldexp(T(root * root), 2 * (below(120) - 60 - limits::digits));
  }

  /// A result that is in range, or nearly.
  std::array<T, 3> power(T x) {
    T y = T(uniform(-1.2, 1.05) * limits::max_exponent) / std::log2(std::fabs(x));
    return {x, x < 0 ? std::round(y) : y, 0};
  }

  /// Deep cancellation, or a sum close to a tie.
  std::array<T, 3> multiply_add(T x, T y) {
    if (below(2) == 0)
      return {x, y, near(-x * y)};
    T half_step = T(midpoint_after(x) - x), factor = near(1);
    return {either_sign(half_step * factor), 1 / factor, x};
  }

  Function function_;
  std::mt19937_64 engine_;
};

/// C leaves an integer result that does not fit open, and converting such an argument is undefined.
template <class T> void keep_defined(Function function, Call<T>& call) {
  auto limit = [](T& value, T bound) { value = std::fabs(value) < bound ? value : bound / 2; };
  switch (function) {
#define CASE(name) case Function::name:
    INTEGER_FUNCTIONS(CASE)
#undef CASE
    return limit(call.x, T(0x1p63));
  case Function::ldexp:
  case Function::scalbn: return limit(call.y, T(0x1p31));
  case Function::scalbln: return limit(call.y, T(0x1p63));
  // Its conversion to long double may flush.
  case Function::nexttoward: call.y = std::fpclassify(call.y) == FP_SUBNORMAL ? 0 : call.y; return;
  default: return;
  }
}

template <class T> std::vector<Call<T>> make_calls(int count) {
  std::vector<Call<T>> calls;
  for (std::size_t index = 0; index < function_names.size(); ++index) {
    auto function = Function(index);
    auto add = [&](T x, T y, T z) {
      int used = argument_count(function);
      calls.push_back({T(index), x, used > 1 ? y : 0, used > 2 ? z : 0});
      keep_defined(function, calls.back());
    };
    std::vector<T> values = notable_values<T>(argument_count(function)), unused = {0};
    for (T x : values)
      for (T y : argument_count(function) > 1 ? values : unused)
        for (T z : argument_count(function) > 2 ? values : unused)
          add(x, y, z);
    Sampler<T> sampler(function);
    for (int i = 0; i < count; ++i)
      std::apply(add, sampler.arguments());
  }
  return calls;
}

} // namespace

int main(int argc, char** argv) try {
  if (argc != 3)
    throw std::invalid_argument("usage: sample COUNT PREFIX");
  write_npy<float>(argv[2], make_calls<float>(std::stoi(argv[1])));
  write_npy<double>(argv[2], make_calls<double>(std::stoi(argv[1])));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
