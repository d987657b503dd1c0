// Texture objects as `vkkcc`'s runtime lays them out in memory, where arithmetic samples them.
#pragma once

#include <vkkcc/qualifiers.h>
#include <vkkcc/texture_object.h>

namespace vkkcc {
namespace memory {

#define VKKCC_SAMPLING(Channel, name, symbol)                                                      \
  __device__ void name(const vkkcc_texture* levels, float x, float y, float z, int layer,          \
                       float level, Channel* to) __asm__("__vkk_texture_" symbol);
#define VKKCC_READING(Channel, suffix)                                                             \
  VKKCC_SAMPLING(Channel, sample_1, "1" suffix)                                                    \
  VKKCC_SAMPLING(Channel, sample_2, "2" suffix)                                                    \
  VKKCC_SAMPLING(Channel, sample_3, "3" suffix)                                                    \
  __device__ void fetch(const vkkcc_texture* level, int x,                                         \
                        Channel* to) __asm__("__vkk_texture_fetch" suffix);                        \
  __device__ void gather(const vkkcc_texture* level, float x, float y, int channel,                \
                         Channel* to) __asm__("__vkk_texture_gather" suffix);
VKKCC_READING(float, "_f")
VKKCC_READING(int, "_i")
VKKCC_READING(unsigned, "_u")
VKKCC_SAMPLING(float, sample_cube, "cube")
#undef VKKCC_SAMPLING
#undef VKKCC_READING

VKKCC_DEVICE const vkkcc_texture* of(unsigned long long object) {
  return reinterpret_cast<const vkkcc_texture*>(object); // NOLINT(performance-no-int-to-ptr)
}

} // namespace memory
} // namespace vkkcc
