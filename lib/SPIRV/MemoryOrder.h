#pragma once

#include "vkkc/IR/Builtins.h"

namespace vkkc {

inline bool acquires(codes::order Order) {
  return Order != codes::order::relaxed && Order != codes::order::release;
}
inline bool releases(codes::order Order) {
  using enum codes::order;
  return llvm::is_contained({release, acq_rel, seq_cst}, Order);
}

/// Relaxed for anything but a fence or an atomic.
inline codes::order orderOf(const llvm::Instruction &I) {
  Builtin Which = builtinOf(&I);
  if (Which != Builtin::Fence && Which != Builtin::Atomic)
    return codes::order::relaxed;
  return constantOperand<codes::order>(llvm::cast<llvm::CallInst>(I),
                                       Which == Builtin::Fence ? 0 : AtomicOrder);
}

} // namespace vkkc
