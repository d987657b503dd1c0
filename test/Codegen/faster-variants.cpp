// A kernel gets a variant with narrow shared elements or 64-bit integers where those are faster,
// and needs neither.
// RUN: vkkc %s --emit=spirv-asm | FileCheck %s
// RUN: vkkc %s --emit=spirv-asm --deny=shaderInt8,shaderInt16,shaderInt64 \
// RUN:   | FileCheck %s --check-prefix=PLAIN
// PLAIN-NOT: OpCapability Int

// DEFINE: %{check} = vkkc-run %t bytes --global 8 --local 8 x=zeros:8 --print x \
// DEFINE:     | FileCheck %s --check-prefix=BYTES \
// DEFINE:   && vkkc-run %t halves --global 4 --local 4 x=zeros:4 --print x \
// DEFINE:     | FileCheck %s --check-prefix=HALVES \
// DEFINE:   && vkkc-run %t generator --global 1 'x=[100]' --print x \
// DEFINE:     | FileCheck %s --check-prefix=GENERATOR
// RUN: vkkc %s -o %t && %{check}
// RUN: vkkc %s -o %t --deny=shaderInt8,shaderInt16,shaderInt64 && %{check}
// BYTES: x = [84281096, 16909060, 84281096, 16909060, 84281096, 16909060, 84281096, 16909060]
// HALVES: x = [1.0078125, 1.0078125, 1.0078125, 1.0078125]
// GENERATOR: x = [678238345]
#include <vkk/kernel.h>

// CHECK: OpCapability Int8
// CHECK-LABEL: OpEntryPoint {{.*}}"bytes"
// CHECK-NOT: OpAtomic
[[vkk::kernel]] void bytes(unsigned* x) {
  auto tile = vkk::shared<unsigned, 2>();
  int i = vkk::local_id();
  reinterpret_cast<unsigned char*>(tile.data())[7 - i] = i + 1;
  vkk::barrier();
  x[i] = tile[i % 2];
}

// CHECK: OpCapability Int16
// CHECK-LABEL: OpEntryPoint {{.*}}"halves"
// CHECK-NOT: OpAtomic
[[vkk::kernel]] void halves(float* x) {
  auto tile = vkk::shared<float, 2>();
  int i = vkk::local_id();
  reinterpret_cast<unsigned short*>(tile.data())[i] = i % 2 * 0x3f81;
  vkk::barrier();
  x[i] = tile[i / 2];
}

// CHECK: OpCapability Int64
// CHECK-LABEL: OpEntryPoint {{.*}}"generator"
[[vkk::kernel]] void generator(unsigned* x) {
  unsigned long state = 1;
  for (unsigned i = 0; i < *x; ++i) {
    state ^= state << 13;
    state ^= state >> 7;
    state = state * 0x2545f4914f6cdd1d + i;
  }
  *x = state >> 32;
}

// Only the low word of an index counts.
// CHECK-NOT: OpCapability Int64
// CHECK-LABEL: OpEntryPoint {{.*}}"indices"
[[vkk::kernel]] void indices(float* x, unsigned rows, unsigned columns) {
  for (unsigned row = 0; row < rows; ++row)
    x[size_t(row) * columns + vkk::global_id()] += 1;
}
