// Arithmetic on sizes that tells when it overflows, with no compiler's own builtins.
#pragma once

#include <cstdint>
#include <limits>

namespace vkkc {

constexpr bool addOverflows(std::int64_t A, std::int64_t B, std::int64_t &Sum) {
  Sum = std::int64_t(std::uint64_t(A) + std::uint64_t(B));
  return ((A ^ Sum) & (B ^ Sum)) < 0;
}

constexpr bool subOverflows(std::int64_t A, std::int64_t B, std::int64_t &Difference) {
  Difference = std::int64_t(std::uint64_t(A) - std::uint64_t(B));
  return ((A ^ B) & (A ^ Difference)) < 0;
}

constexpr bool mulOverflows(std::int64_t A, std::int64_t B, std::int64_t &Product) {
  Product = std::int64_t(std::uint64_t(A) * std::uint64_t(B));
  // This spares most products the division.
  if (A == std::int32_t(A) && B == std::int32_t(B))
    return false;
  if (A == -1)
    return B == std::numeric_limits<std::int64_t>::min();
  return A != 0 && Product / A != B;
}

} // namespace vkkc
