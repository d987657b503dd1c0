#pragma once

#include "vkkc/Transforms/Optimizer.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/Support/Error.h>

namespace vkkc {

/// Inlines every direct call that is not recursive. A function is flattened and cleaned up once,
/// however many callers and kernels it has.
class Inliner {
public:
  /// Inlining may add this many instructions to one function.
  static constexpr unsigned GrowthLimit = 250'000;

  explicit Inliner(Optimizer &Passes) : Passes(Passes) {}
  /// F must be called from nowhere else. Its array statements get their scheduled form if it is an
  /// array kernel's entry function, and otherwise their loops.
  llvm::Error flatten(llvm::Function &F);
  /// Does nothing to a function that it has had before. It leaves the calls that make up either
  /// form of an array statement, since most of that code is never needed.
  llvm::Error flattenOnce(llvm::Function &F);

private:
  llvm::Error inlineAll(llvm::Function &F);
  llvm::Error inlineOnce(llvm::Function &F, std::uint64_t &Growth);

  Optimizer &Passes;
  /// Zero while the function is being flattened.
  llvm::DenseMap<llvm::Function *, unsigned> Sizes;
};

/// Whether an indirect call came from Callee, by any chain of inlined calls. A call that leads back
/// to Callee then closes a cycle of the call graph.
bool isInlinedFrom(const llvm::CallInst &Call, const llvm::Function &Callee);

} // namespace vkkc
