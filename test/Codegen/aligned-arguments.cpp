// Accesses merge in a variant for arguments that start at a multiple of 16 bytes, and arguments
// that start anywhere else get the same results.
// DEFINE: %{check} = %python %S/Inputs/aligned_arguments.py %t
// RUN: vkkc %s -o %t && %{check}
// RUN: vkkc %s -o %t --addressing=physical && %{check}
// RUN: vkkc %s --emit=llvm --coarsen=1 | FileCheck %s
#include <vkk/kernel.h>

#include <cstring>

using vkk::global_id;

struct Particle {
  float x, y, z, mass;
};

// CHECK-LABEL: define {{.*}}members
// CHECK: load <4 x float>
[[vkk::kernel]] void members(const float* in, float* out) {
  Particle each = reinterpret_cast<const Particle*>(in)[global_id()];
  out[global_id()] = each.x + 2 * each.y + 4 * each.z + 8 * each.mass;
}

// CHECK-LABEL: define {{.*}}reversed_bytes
// CHECK: load <4 x i32>
// CHECK: store <4 x i32>
[[vkk::kernel]] void reversed_bytes(const unsigned char* in, unsigned char* out) {
  unsigned char block[16];
  for (int i = 0; i < 16; ++i)
    block[i] = in[15 - i + global_id() * 16];
  for (int i = 0; i < 16; ++i)
    out[global_id() * 16 + i] = block[i];
}

// The constant is not the last term of these indices.
// CHECK-LABEL: define {{.*}}pairs_in_a_loop
// CHECK: load <2 x i32>
[[vkk::kernel]] void pairs_in_a_loop(const int* in, int* out) {
  int total = 0;
  for (int row = 0; row <= global_id() % 4; ++row)
    total += in[2 * global_id() + 1 + 6 * row] * 3 - in[2 * global_id() + 6 * row];
  out[global_id()] = total;
}

// CHECK-LABEL: define {{.*}}copied_words
// CHECK-NOT: load i8
[[vkk::kernel]] void copied_words(const unsigned char* in, unsigned* out) {
  std::memcpy(&out[global_id()], in + 4 * global_id(), 4);
}

// Only the first round of this walk is aligned.
// CHECK-LABEL: define {{.*}}odd_steps
// CHECK-NOT: x i32>
[[vkk::kernel]] void odd_steps(const int* in, int* out) {
  int total = 0;
  for (const int* at = in; at != in + 3 * global_id(); at += 3)
    total += at[0] * 3 - at[1];
  out[global_id()] = total;
}
