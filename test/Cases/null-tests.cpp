// A pointer into an argument is never null, however it is tested.
// Intel's OpenCL vectorizer crashes on this; see docs/drivers.md.
// RUN: export CL_CONFIG_USE_VECTORIZER=false
// RUN: vkkc %s -o %t
// RUN: vkkc-run %t test --global 1 out=zeros:9 'bias=[5,1]' 'rows=[6]' --print out | FileCheck %s
// CHECK: out = [5, 1, 6, 1, 1, 5, 0, -1, 1]
#include <cstdint>
#include <vkk/kernel.h>

struct First {
  int first;
};
struct Second {
  int second;
};
struct Both : First, Second {};

static int value_or(const int* pointer, int otherwise) { return pointer ? *pointer : otherwise; }

[[vkk::kernel]] void test(int* out, const int* bias, vkk::view<const int> rows) {
  out[0] = value_or(bias, -1);
  out[1] = value_or(bias + bias[1], -1);
  out[2] = value_or(rows.data(), -1);
  out[3] = reinterpret_cast<std::uintptr_t>(bias) != 0;
  // A conversion to a base tests for null.
  out[4] = static_cast<const Second*>(reinterpret_cast<const Both*>(bias))->second;
  const int* chosen[2] = {nullptr, bias};
  out[5] = value_or(chosen[bias[1]], -1);
  out[6] = bias == out;
  out[7] = value_or(bias[1] == 1 ? nullptr : bias, -1);
  out[8] = bias != chosen[bias[1] - 1];
}
