// Workloads that read and write each element once, and so measure memory bandwidth.
#include "workloads/workloads.h"

namespace bench {

void stream(Bench& bench) {
  constexpr float factor = 3;
  int n = bench.size(1 << 28, 1 << 18);
  Random x = bench.random(), y = bench.random();
  Buffer a = bench.input(n, x), b = bench.input(n, y), c = bench.empty(n);
  Buffer a4 = a.as_vectors(), b4 = b.as_vectors(), c4 = c.as_vectors();
  auto run = [&](const char* name, int arrays, const char* bundle, const Pass& pass,
                 const LibraryCall& library, const Output& output, bool tunes_vkkc = true) {
    bench.run({.name = name,
               .size = power_of_two(n) + " floats",
               .work = 4e-9 * arrays * n,
               .twins = Twins{bundle, any_line(), [&](auto) { return Passes{pass}; }, tunes_vkkc},
               .library = library,
               .outputs = {output}});
  };
  Extent floats{n}, vectors{n / 4};

  run("copy", 2, "stream", {"stream_copy", n / 4, {a4, c4, vectors}},
      {"CUB", "cub_copy", {a, c, floats}}, expect(c, x, 0));
  run("scale", 2, "stream", {"stream_scale", n / 4, {factor, a4, c4, vectors}},
      {"CUB", "cub_scale", {factor, a, c, floats}},
      expect(c, [=](std::size_t i) { return factor * x(i); }, 1e-6));
  run("add", 3, "stream", {"stream_add", n / 4, {a4, b4, c4, vectors}},
      {"CUB", "cub_add", {a, b, c, floats}},
      expect(c, [=](std::size_t i) { return x(i) + y(i); }, 1e-6));

  LibraryCall cub_triad{"CUB", "cub_triad", {factor, a, b, c, floats}};
  Output triad = expect(c, [=](std::size_t i) { return x(i) + factor * y(i); }, 1e-6);
  run("triad", 3, "stream", {"stream_triad", n / 4, {factor, a4, b4, c4, vectors}}, cub_triad,
      triad);
  run("plain-triad", 3, "stream", {"plain_triad", n, {factor, a, b, c, floats}}, cub_triad, triad,
      /*tunes_vkkc=*/false);
  triad.initial = a;
  run("saxpy", 3, "saxpy", {"saxpy", n, {factor, b, c, floats}},
      {"cuBLAS", "cublas_saxpy", {factor, b, c, floats}}, triad);
}

} // namespace bench
