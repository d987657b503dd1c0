#pragma once

#include <llvm/IR/Constant.h>
#include <llvm/IR/DataLayout.h>

namespace vkkc {

/// A pointer in a constant, or a number that is computed from one.
struct HeldAddress {
  std::uint64_t Offset;
  llvm::Constant *Value;
};

/// Writes Held's numbers as they lie in memory. Returns the parts whose bytes are not yet known.
llvm::SmallVector<HeldAddress> writeNumbers(llvm::Constant *Held,
                                            llvm::MutableArrayRef<std::uint8_t> Into,
                                            const llvm::DataLayout &Layout);

} // namespace vkkc
