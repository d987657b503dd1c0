// Philox4x32-10 (Salmon and others, "Parallel random numbers: as easy as 1, 2, 3", 2011). The seed
// is the key, and the subsequence is the upper half of the counter.
#pragma once

#include <cuda_runtime.h>

struct curandStatePhilox4_32_10 {
  uint4 ctr;
  uint4 output;
  uint2 key;
  unsigned STATE; ///< How many words of `output` are used.
  int boxmuller_flag, boxmuller_flag_double;
  float boxmuller_extra;
  double boxmuller_extra_double;
};
using curandStatePhilox4_32_10_t = curandStatePhilox4_32_10;

VKKCC_SHARED uint4 curand_Philox4x32_10(uint4 block, uint2 key) {
  for (int round = 0; round < 10; ++round) {
    unsigned long long first = 0xd2511f53ull * block.x, second = 0xcd9e8d57ull * block.z;
    block = {static_cast<unsigned>(second >> 32) ^ block.y ^ key.x, static_cast<unsigned>(second),
             static_cast<unsigned>(first >> 32) ^ block.w ^ key.y, static_cast<unsigned>(first)};
    key = {key.x + 0x9e3779b9, key.y + 0xbb67ae85};
  }
  return block;
}

namespace vkkcc::random {

/// Returns the carry.
VKKCC_SHARED bool add_to_pair(unsigned& low, unsigned& high, unsigned long long amount) {
  unsigned long long sum = (static_cast<unsigned long long>(high) << 32 | low) + amount;
  low = static_cast<unsigned>(sum);
  high = static_cast<unsigned>(sum >> 32);
  return sum < amount;
}

VKKCC_SHARED void advance(curandStatePhilox4_32_10* state, unsigned long long blocks,
                          unsigned long long subsequences = 0) {
  uint4& counter = state->ctr;
  add_to_pair(counter.z, counter.w, subsequences + add_to_pair(counter.x, counter.y, blocks));
  state->output = curand_Philox4x32_10(counter, state->key);
}

} // namespace vkkcc::random

VKKCC_SHARED unsigned curand(curandStatePhilox4_32_10* state) {
  uint4 block = state->output;
  unsigned used = state->STATE;
  state->STATE = (used + 1) % 4;
  if (used == 3)
    vkkcc::random::advance(state, 1);
  return used == 0 ? block.x : used == 1 ? block.y : used == 2 ? block.z : block.w;
}

VKKCC_SHARED uint4 curand4(curandStatePhilox4_32_10* state) {
  uint4 old = state->output;
  vkkcc::random::advance(state, 1);
  uint4 next = state->output;
  switch (state->STATE) {
  case 1: return {old.y, old.z, old.w, next.x};
  case 2: return {old.z, old.w, next.x, next.y};
  case 3: return {old.w, next.x, next.y, next.z};
  default: return old;
  }
}

VKKCC_SHARED void skipahead(unsigned long long count, curandStatePhilox4_32_10* state) {
  unsigned used = state->STATE + count % 4;
  state->STATE = used % 4;
  vkkcc::random::advance(state, count / 4 + used / 4);
}

VKKCC_SHARED void skipahead_sequence(unsigned long long count, curandStatePhilox4_32_10* state) {
  vkkcc::random::advance(state, 0, count);
}

VKKCC_SHARED void curand_init(unsigned long long seed, unsigned long long subsequence,
                              unsigned long long offset, curandStatePhilox4_32_10* state) {
  *state = {};
  state->key = {static_cast<unsigned>(seed), static_cast<unsigned>(seed >> 32)};
  state->STATE = offset % 4;
  vkkcc::random::advance(state, offset / 4, subsequence);
}
