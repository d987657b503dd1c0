// Exactly which capabilities, features and hidden binding each part of the language needs.
// REQUIRES: spirv-tools
// RUN: vkkc %s -o %t
// RUN: %python %S/Inputs/requirements.py %t | FileCheck %s --match-full-lines --implicit-check-not={{.}}
#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <span>
#include <vkk/kernel.h>

using vkk::atomic_ref;

// The first is only faster.
// CHECK: only_32_bits: [Int64] [shaderInt64]
// CHECK: only_32_bits: [] []
[[vkk::kernel]] void only_32_bits(vkk::view<float> x, const unsigned* n) {
  std::array<float, 9> own{};
  std::span<float> all(x.data(), x.size());
  for (std::size_t i = 0; i < all.size(); ++i)
    own[i % own.size()] += std::sin(all[i]) / std::pow(all[i], 3.5f);
  std::sort(own.begin(), own.end());
  std::memcpy(x.data(), own.data(), n[0]);
  unsigned sum = 0;
  for (unsigned k = 0; k < n[1]; ++k)
    sum += k;
  x[0] = float(sum) + float("text"[n[2]]);
}

// CHECK: longs: [Int64] [shaderInt64]
// CHECK: longs: [] []
[[vkk::kernel]] void longs(long* x) { x[0] *= x[1]; }
// CHECK: doubles: [Float64] [shaderFloat64]
[[vkk::kernel]] void doubles(double* x) { x[0] = std::exp(x[1]); }
// CHECK: bytes: [StorageBuffer8BitAccess] [storageBuffer8BitAccess]
// CHECK: bytes: [] []
[[vkk::kernel]] void bytes(signed char* x) { x[vkk::global_id()] /= 3; }
// CHECK: narrow_values: [] []
[[vkk::kernel]] void narrow_values(bool a, short b, int* x) { x[0] = a ? b : 0; }
// CHECK: stored_halves: [StorageBuffer16BitAccess] [storageBuffer16BitAccess]
// CHECK: stored_halves: [] []
[[vkk::kernel]] void stored_halves(vkk::half* x, const vkk::bfloat16* y) {
  x[0] = vkk::half(x[1] * y[0]);
}
// CHECK: real_halves: [Float16 StorageBuffer16BitAccess] [shaderFloat16 storageBuffer16BitAccess]
// CHECK: real_halves: [Float16] [shaderFloat16]
[[vkk::kernel]] void real_halves(_Float16* x) { x[0] *= x[vkk::global_id()]; }

// CHECK: atomics: [] []
[[vkk::kernel]] void atomics(int* x) { atomic_ref<int>(x[0]).fetch_max(3); }
// CHECK: long_atomics: [Int64 Int64Atomics] [shaderBufferInt64Atomics shaderInt64]
[[vkk::kernel]] void long_atomics(long* x) { atomic_ref<long>(x[0]).fetch_add(3); }
// CHECK: float_atomics: [AtomicFloat32AddEXT AtomicFloat32MinMaxEXT] [shaderBufferFloat32AtomicAdd shaderBufferFloat32AtomicMinMax]
// CHECK: float_atomics: [AtomicFloat32AddEXT] [shaderBufferFloat32AtomicAdd]
// CHECK: float_atomics: [] []
[[vkk::kernel]] void float_atomics(float* x) {
  atomic_ref<float>(x[0]).fetch_sub(3);
  atomic_ref<float>(x[1]).fetch_min(3);
}

// CHECK: lane: [GroupNonUniform] [VK_SUBGROUP_FEATURE_BASIC_BIT]
[[vkk::kernel]] void lane(int* x) { x[0] = vkk::subgroup::lane(); }
// CHECK: sum: [GroupNonUniform GroupNonUniformArithmetic] [VK_SUBGROUP_FEATURE_ARITHMETIC_BIT VK_SUBGROUP_FEATURE_BASIC_BIT]
[[vkk::kernel]] void sum(int* x) { x[0] = vkk::subgroup::sum(x[1]); }
// CHECK: vote: [GroupNonUniform GroupNonUniformVote] [VK_SUBGROUP_FEATURE_BASIC_BIT VK_SUBGROUP_FEATURE_VOTE_BIT]
[[vkk::kernel]] void vote(int* x) { x[0] = vkk::subgroup::any(x[1] > 0); }
// CHECK: ballot: [GroupNonUniform GroupNonUniformBallot] [VK_SUBGROUP_FEATURE_BALLOT_BIT VK_SUBGROUP_FEATURE_BASIC_BIT]
[[vkk::kernel]] void ballot(int* x) { x[0] = vkk::subgroup::ballot(x[1] > 0).count(); }
// CHECK: shuffle: [GroupNonUniform GroupNonUniformShuffle] [VK_SUBGROUP_FEATURE_BASIC_BIT VK_SUBGROUP_FEATURE_SHUFFLE_BIT]
[[vkk::kernel]] void shuffle(int* x) { x[0] = vkk::subgroup::shuffle(x[1], x[2]); }

// The barrier orders a load and a store of `x`, which the first variant does faster.
// CHECK: specialized: [VulkanMemoryModel] [vulkanMemoryModel]
// CHECK: specialized: [] []
[[vkk::kernel]] void specialized(vkk::spec<int> n, vkk::shared_view<int> tile, int* x) {
  auto own = vkk::local<int, 16>(n);
  tile[vkk::local_id()] = own[x[0]] = 1;
  vkk::barrier();
  x[1] = tile[0] + own[x[2]];
}

// CHECK: asserts: [] [] service
[[vkk::kernel]] void asserts(const int* x) { assert(x[0] > 0); }
// CHECK: cannot_fail: [] []
[[vkk::kernel]] void cannot_fail(int* x) {
  std::array<int, 2> pair{x[0], x[1]};
  assert(pair.size() == 2);
  x[2] = pair.at(1) / x[3];
}
// CHECK: prints: [] [] service
[[vkk::kernel]] void prints(const float* x) { printf("%f %s\n", x[0], x[1] > 0 ? "up" : "down"); }
