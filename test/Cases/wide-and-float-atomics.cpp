// Contended atomics work on 64-bit integers, negative maxima and floats, and adding into a NaN
// ends. An emulation that compares floats in its retry loop spins for ever on the NaN.
// A 64-bit atomic cannot be done in two halves.
// UNSUPPORTED: emulated, on-swiftshader
// RUN: vkkc %s -o %t
// RUN: vkkc-run %t add_wide --global 1024 'step=[4294967297]' total=zeros:1 --print total \
// RUN:   | FileCheck %s --check-prefix=WIDE
// WIDE: total = [4398046512128]
// RUN: vkkc-run %t extremes --global 19 'first=[-1]' 'out=[-1000,1000]' --print out \
// RUN:   | FileCheck %s --check-prefix=SIGNED
// SIGNED: out = [-1, -19]
// RUN: vkkc-run %t add_floats --global 64 'bits=[1056964608,2143289344]' sums=zeros:2 \
// RUN:   --print sums | FileCheck %s --check-prefix=FLOAT
// FLOAT: sums = [32, nan]
#include <bit>
#include <cstdint>
#include <vkk/kernel.h>

[[vkk::kernel]] [[vkk::workgroup_size(64, 1, 1)]]
void add_wide(const std::uint64_t* step, std::uint64_t* total) {
  auto subtotal = vkk::shared<std::uint64_t, 1>();
  if (vkk::local_id() == 0)
    vkk::atomic_ref<std::uint64_t>(subtotal[0]).store(0);
  vkk::barrier();
  vkk::atomic_ref<std::uint64_t>(subtotal[0]).fetch_add(step[0]);
  vkk::barrier();
  if (vkk::local_id() == 0)
    vkk::atomic_ref<std::uint64_t>(total[0]).fetch_add(subtotal[0]);
}

[[vkk::kernel]] void extremes(const int* first, int* out) {
  int value = first[0] - vkk::global_id();
  vkk::atomic_ref<int>(out[0]).fetch_max(value);
  vkk::atomic_ref<int>(out[1]).fetch_min(value);
}

// The bits are 0.5 and NaN.
[[vkk::kernel]] void add_floats(const unsigned* bits, float* sums) {
  for (int k = 0; k < 2; ++k)
    vkk::atomic_ref<float>(sums[k]).fetch_add(std::bit_cast<float>(bits[k]));
}
