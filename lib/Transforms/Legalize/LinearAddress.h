#pragma once

#include "vkkc/IR/Memory.h"

namespace vkkc {

/// An address as a sum of multiples of values, and a constant. So two addresses are known to be a
/// constant apart, in whatever order the source adds their terms.
struct LinearAddress {
  enum class Widened : std::uint8_t { No, WithSign, WithZeros };
  struct Term {
    llvm::Value *Part;
    Widened How;
    std::uint64_t Factor;

    auto operator<=>(const Term &) const = default;
  };

  explicit LinearAddress(const Address &At);

  bool hasSameBase(const LinearAddress &Other) const {
    return Root == Other.Root && Terms == Other.Terms;
  }

  llvm::Value *Root;
  llvm::SmallVector<Term, 4> Terms;
  std::int64_t Offset;
};

} // namespace vkkc
