// Workloads whose invocations combine their values: reductions, scans and atomics.
#include "workloads/workloads.h"

#include <algorithm>
#include <numeric>

namespace bench {
namespace {

/// For kernels that stride over their input: about twice what a large GPU holds at once.
int striding_range(const Bench& bench) { return bench.size(1 << 19, 1 << 12); }

/// The first pass leaves a sum for each workgroup, and one workgroup adds those up.
void run_total(Bench& bench, const std::string& name, const std::vector<Buffer>& inputs, auto term,
               const LibraryCall& library) {
  int n = static_cast<int>(inputs[0].array.size()), range = striding_range(bench);
  constexpr int rows = 1024;
  auto row_sums = tabulate<double>(rows, [&](std::size_t row) {
    double total = 0;
    for (std::size_t i = row * (n / rows); i < (row + 1) * (n / rows); ++i)
      total += term(i);
    return total;
  });
  double expected = std::accumulate(row_sums.begin(), row_sums.end(), 0.0);

  Buffer total = bench.empty(1);
  auto passes = [&](const vkk::Size3& workgroup) {
    int groups = range / static_cast<int>(workgroup.numbers[0]);
    Buffer parts = bench.empty(groups);
    Pass first{name + "_parts", range, {}};
    for (const Buffer& input : inputs)
      first.arguments.emplace_back(input.as_vectors());
    first.arguments.insert(first.arguments.end(), {parts, Extent{n / 4}});
    return Passes{first, {"sum_parts", workgroup, {parts.as_vectors(), total, Extent{groups / 4}}}};
  };
  LibraryCall call = library;
  call.arguments.insert(call.arguments.end(), inputs.begin(), inputs.end());
  call.arguments.insert(call.arguments.end(), {total, Extent{n}});
  // The terms have either sign, so the total is about sqrt(n), and one that is missed shows.
  double tolerance = 4e-6 * std::sqrt(n);
  bench.run({.name = name,
             .size = power_of_two(n) + " floats",
             .work = 4e-9 * inputs.size() * n,
             .twins = Twins{"collective", fixed_line(), passes},
             .library = call,
             .outputs = {expect(total, [=](std::size_t) { return expected; }, tolerance)}});
}

} // namespace

void dot(Bench& bench) {
  int n = bench.size(1 << 28, 1 << 18);
  Random x = bench.random(), y = bench.random();
  run_total(bench, "dot", {bench.input(n, x), bench.input(n, y)},
            [=](std::size_t i) { return double{x(i)} * y(i); }, {"cuBLAS", "cublas_dot"});
}

void sum(Bench& bench) {
  Random x = bench.random();
  run_total(bench, "sum", {bench.input(bench.size(1 << 28, 1 << 18), x)}, x, {"CUB", "cub_sum"});
}

void histogram(Bench& bench) {
  constexpr int bins = 256, parts = 64;
  int n = bench.size(1 << 30, 1 << 18);
  auto byte = [random = bench.random()](std::size_t i) { return random.bits(i) >> 24; };
  auto part_counts = tabulate<std::array<int, bins>>(parts, [&](std::size_t part) {
    std::array<int, bins> counts{};
    for (std::size_t i = part * (n / parts); i < (part + 1) * (n / parts); ++i)
      ++counts[byte(i)];
    return counts;
  });
  auto expected = [&](std::size_t bin) {
    int count = 0;
    for (const auto& counts : part_counts)
      count += counts[bin];
    return count;
  };

  Buffer bytes = bench.input<std::uint8_t>(n, byte), counts = bench.empty<unsigned>(bins);
  Passes passes{{"clear_counts", bins, {counts, Extent{bins}}},
                {"histogram", striding_range(bench), {bytes.as_vectors(), counts, Extent{n / 16}}}};
  bench.run({.name = "histogram",
             .size = power_of_two(n) + " bytes",
             .work = 1e-9 * n,
             .twins = Twins{"collective", fixed_line(), [&](auto) { return passes; }},
             .library = LibraryCall{"CUB", "cub_histogram", {bytes, counts, Extent{n}}},
             .outputs = {expect<unsigned>(counts, expected, 0)}});
}

void prefix_sum(Bench& bench) {
  int n = bench.size(1 << 28, 1 << 16), chunks = bench.size(4096, 8);
  auto value = [random = bench.random()](std::size_t i) { return random.bits(i) >> 28; };
  Buffer values = bench.input<unsigned>(n, value), sums = bench.empty<unsigned>(n);
  Buffer totals = bench.empty<unsigned>(chunks), vectors = values.as_vectors();
  auto passes = [&](const vkk::Size3& workgroup) {
    std::int64_t range = chunks * workgroup.numbers[0];
    int length = n / 4 / chunks;
    return Passes{{"sum_chunks", range, {length, vectors, totals}},
                  {"scan_chunks", range, {length, vectors, totals, sums.as_vectors()}}};
  };
  // All are right if each is its value more than the one before.
  auto check = [&](const void* bytes) {
    const auto* actual = static_cast<const unsigned*>(bytes);
    for_each_index(n, [&](std::size_t i) {
      require_close(actual[i], (i == 0 ? 0 : actual[i - 1]) + value(i), 0, i);
    });
  };
  bench.run({.name = "prefix-sum",
             .size = power_of_two(n) + " integers",
             .work = 8e-9 * n,
             .twins = Twins{"collective", fixed_line(), passes},
             .library = LibraryCall{"CUB", "cub_prefix_sum", {values, sums, Extent{n}}},
             .outputs = {{sums, check}}});
}

void softmax(Bench& bench) {
  constexpr int columns = 4096;
  int rows = bench.size(16384, 16);
  auto value = [random = bench.random()](std::size_t i) { return 4 * random(i); };
  std::vector<float> expected(rows * columns);
  for_each_index(rows, [&](std::size_t row) {
    double total = 0;
    for (std::size_t i = row * columns; i < (row + 1) * columns; ++i)
      total += expected[i] = std::exp(value(i));
    for (float& share : std::span(expected).subspan(row * columns, columns))
      share = static_cast<float>(share / total);
  });

  Buffer x = bench.input({rows, columns}, value), y = bench.empty({rows, columns});
  auto passes = [&](const vkk::Size3& workgroup) {
    return Passes{{"softmax", rows * workgroup.numbers[0], {x, y}}};
  };
  for (Math math : {Math::accurate, Math::fast})
    bench.run({.name = with_mode("softmax", math),
               .size = std::to_string(rows) + " x 4096",
               .work = 8e-9 * rows * columns,
               .math = math,
               .twins = Twins{"softmax", any_line(), passes, /*tunes_vkkc=*/false},
               .outputs = {expect(y, [&](std::size_t i) { return expected[i]; }, 1e-8)}});
}

} // namespace bench
