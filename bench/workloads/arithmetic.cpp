// Workloads that spend their time on arithmetic and math functions.
#include "workloads/workloads.h"

#include <algorithm>

namespace bench {
namespace {

int escape_time(double real, double imaginary, int limit) {
  double x = 0, y = 0;
  int count = 0;
  for (; count < limit && x * x + y * y <= 4; ++count)
    y = 2 * std::exchange(x, x * x - y * y + real) * y + imaginary;
  return count;
}

double normal_cdf(double x) { return std::erfc(-x / std::sqrt(2.0)) / 2; }

} // namespace

void mandelbrot(Bench& bench) {
  constexpr int limit = 256;
  constexpr float left = -2.25f, top = -1.5f;
  int side = bench.size(4096, 256);
  float step = 3.0f / side;
  auto expected = tabulate<int>(side * side, [&](int i) {
    int row = i / side, column = i % side;
    return escape_time(left + step * column, top + step * row, limit);
  });
  // Long orbits near the set's edge are chaotic, so there the rounding decides the count.
  auto check = [&](const void* bytes) {
    std::size_t differing = 0;
    for (std::size_t i = 0; i < expected.size(); ++i) {
      int actual = static_cast<const int*>(bytes)[i];
      differing += actual != expected[i];
      require_close(std::min(actual, 20), std::min(expected[i], 20), 1, i);
      if (actual > limit || differing > expected.size() / 200)
        refuse_result(actual, expected[i], i);
    }
  };
  double iterations = 0;
  for (int count : expected)
    iterations += count;

  Buffer counts = bench.empty<int>({side, side});
  Pass pass{"mandelbrot", {side, side}, {left, top, step, limit, counts, Extent{side}}};
  bench.run({.name = "mandelbrot",
             .size = std::to_string(side) + "^2, up to 256 steps",
             .work = 1e-9 * iterations,
             .unit = "Gstep/s",
             .twins = Twins{"arithmetic", any_plane(), [&](auto) { return Passes{pass}; }},
             .outputs = {{counts, check}}});
}

void black_scholes(Bench& bench) {
  constexpr float rate = 0.02f, volatility = 0.3f;
  int n = bench.size(1 << 26, 1 << 16);
  auto around = [&](float middle, float reach) {
    return [=, random = bench.random()](std::size_t i) { return middle + reach * random(i); };
  };
  auto spot = around(50, 20), strike = around(50, 20), years = around(1.5f, 1);
  std::vector<float> calls(n), puts(n);
  for_each_index(n, [&](std::size_t i) {
    double time = years(i), spread = volatility * std::sqrt(time);
    double discounted = strike(i) * std::exp(-rate * time);
    double d1 = std::log(spot(i) / discounted) / spread + spread / 2;
    double price = spot(i) * normal_cdf(d1) - discounted * normal_cdf(d1 - spread);
    calls[i] = static_cast<float>(price);
    puts[i] = static_cast<float>(price - spot(i) + discounted);
  });

  Buffer call = bench.empty(n), put = bench.empty(n);
  Pass pass{"black_scholes",
            n,
            {bench.input(n, spot), bench.input(n, strike), bench.input(n, years), rate, volatility,
             call, put, Extent{n}}};
  for (Math math : {Math::accurate, Math::fast})
    bench.run({.name = with_mode("black-scholes", math),
               .size = power_of_two(n) + " options",
               .work = 20e-9 * n,
               .math = math,
               .twins = Twins{"arithmetic", any_line(), [&](auto) { return Passes{pass}; }},
               .outputs = {expect(
                               call, [&](std::size_t i) { return calls[i]; }, 2e-4),
                           expect(put, [&](std::size_t i) { return puts[i]; }, 2e-4)}});
}

void nbody(Bench& bench) {
  constexpr float softening = 0.01f;
  int n = bench.size(1 << 16, 1 << 10);
  // x, y, z and mass.
  auto bodies = tabulate<float>(4 * n, [&, random = bench.random()](std::size_t i) {
    return i % 4 == 3 ? (1 + random(i)) / n : random(i);
  });
  auto acceleration = [&](std::size_t i) {
    const float* own = &bodies[i / 4 * 4];
    double total = 0;
    for (int other = 0; other < 4 * n; other += 4) {
      double apart[4] = {}, square = softening;
      for (int axis = 0; axis < 3; ++axis) {
        apart[axis] = bodies[other + axis] - own[axis];
        square += apart[axis] * apart[axis];
      }
      total += apart[i % 4] * bodies[other + 3] / (square * std::sqrt(square));
    }
    return total;
  };

  Buffer given = bench.input(4 * n, [&](std::size_t i) { return bodies[i]; });
  Buffer found = bench.empty(4 * n);
  Pass pass{"nbody", n, {softening, given.as_vectors(), found.as_vectors(), Extent{n}}};
  Output output = expect_sample(found, bench.size(61, 1), acceleration, 5e-5);
  for (Math math : {Math::accurate, Math::fast})
    bench.run({.name = with_mode("nbody", math),
               .size = power_of_two(n) + " bodies",
               .work = 1e-9 * n * n,
               .unit = "Gpair/s",
               .math = math,
               .twins = Twins{"arithmetic", fixed_line(), [&](auto) { return Passes{pass}; }},
               .outputs = {output}});
}

} // namespace bench
