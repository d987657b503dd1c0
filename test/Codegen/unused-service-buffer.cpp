// What needs the service buffer may turn out to be dead at any stage, and then it needs none.
// ALSO-ON-OPENCL:
// DEFINE: %{arguments} = --global 2 'in=[3,4]' out=zeros:2 --print out
// RUN: vkkc %s -o %t
// RUN: not grep service_buffer %t/manifest.json
// RUN: vkkc-run %t dead_table %{arguments} | FileCheck %s
// RUN: vkkc-run %t dead_print %{arguments} | FileCheck %s
// RUN: vkkc-run %t dead_assertion %{arguments} | FileCheck %s
// CHECK: out = [3, 4]
#include <cassert>
#include <cstdint>
#include <cstdio>
#include <vkk/kernel.h>

static bool never(unsigned x) { return std::uint64_t{x} >> 32 != 0; }

[[vkk::kernel]] void dead_table(const unsigned* in, unsigned* out) {
  static constexpr unsigned table[100] = {1, 2, 3};
  unsigned x = in[vkk::global_id()];
  out[vkk::global_id()] = never(x) ? table[x] : x;
}

[[vkk::kernel]] void dead_print(const unsigned* in, unsigned* out) {
  unsigned x = in[vkk::global_id()];
  if (never(x))
    std::printf("%u\n", x);
  out[vkk::global_id()] = x;
}

[[vkk::kernel]] void dead_assertion(const unsigned* in, unsigned* out) {
  unsigned x = in[vkk::global_id()];
  assert(!never(x));
  out[vkk::global_id()] = x;
}
