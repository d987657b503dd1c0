#include "Hash.h"

#include "vkkc/Manifest/Manifest.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace vkkc {

Expression::Digest digestOf(std::span<const std::byte> Bytes) {
  XXH128_hash_t Hash = XXH3_128bits(Bytes.data(), Bytes.size());
  return {Hash.low64, Hash.high64};
}

std::string hashBytes(std::span<const std::byte> Bytes) {
  XXH128_canonical_t Hash;
  XXH128_canonicalFromHash(&Hash, XXH3_128bits(Bytes.data(), Bytes.size()));
  constexpr std::string_view Digits = "0123456789abcdef";
  std::string Text = "xxh128:";
  for (unsigned char Byte : Hash.digest)
    Text.append({Digits[Byte >> 4], Digits[Byte & 15]});
  return Text;
}

} // namespace vkkc
