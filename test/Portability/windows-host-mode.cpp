// Host mode on Windows, where `long` has 32 bits, gives what it gives here.
// SLOW: it starts Wine.
// REQUIRES: portability
// DEFINE: %{flags} = -std=c++20 -Wall -Wextra -Werror -I %root/include
// DEFINE: %{mingw} = %{with-compilers} %root/.env/cross/usr/bin/x86_64-w64-mingw32-g++-posix
// DEFINE: %{wine} = env WINEPREFIX=%build/wine-host-mode %{on-system} windows wine64
// RUN: %cxx %{flags} %s -o %t && %t > %t.here && FileCheck %s < %t.here
// RUN: %{mingw} %{flags} %s -o %t.exe && %{wine} %t.exe | diff --strip-trailing-cr %t.here -
// RUN: %{mingw} %{flags} %root/test/Host/reports.cpp -o %t.reports.exe
// RUN: %{wine} %t.reports.exe | FileCheck %root/test/Host/reports.cpp
#include <cstdint>
#include <vector>
#include <vkk/arrays.h>

// It may come after the kernel's headers, or before them.
#ifdef _WIN32
#include <windows.h>
#endif

using vkk::view;

[[vkk::kernel]] void total(view<const std::int64_t> x, view<std::int64_t> out) {
  std::int64_t all = vkk::workgroup::sum(x[vkk::global_id()]);
  vkk::atomic_ref<std::int64_t>(out[0]).fetch_add(all);
}

[[vkk::array_kernel]] void summarize(view<const int> x, view<std::int64_t> out) {
  out[0] = vkk::sum(x);
  out[1] = vkk::sum(vkk::cumsum(x));
  out[2] = vkk::dot(x, x);
}

[[vkk::array_kernel]] void draw(std::uint64_t seed, view<double> out) {
  out = vkk::uniform<double>(seed, out.size()) + vkk::normal<double>(seed, out.size());
}

void launch_total() {
  std::vector<std::int64_t> x(64, 1LL << 33), out(1);
  vkk::host::launch(total, {.global = 64, .local = 64, .subgroup_size = 8}, x, out);
  std::printf("total %lld\n", static_cast<long long>(out[0]));
}

int main() {
  // CHECK: total 35184372088832
  launch_total();

  std::vector<int> large(4, 1 << 30);
  std::vector<std::int64_t> out(3);
  vkk::host::launch(summarize, {}, large, out);
  // CHECK-NEXT: 4294967296
  // CHECK-NEXT: 10737418240
  // CHECK-NEXT: 4611686018427387904
  for (long long each : out)
    std::printf("%lld\n", each);

  std::vector<double> drawn(4);
  vkk::host::launch(draw, {}, 0x123456789abcdefULL, drawn);
  // CHECK-COUNT-4: drawn
  for (double each : drawn)
    std::printf("drawn %.12f\n", each);

#ifdef _WIN32
  // As in an engine's job system.
  ConvertThreadToFiber(nullptr);
#endif
  // CHECK: total 35184372088832
  launch_total();
}
