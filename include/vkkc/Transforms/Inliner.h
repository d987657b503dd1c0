#pragma once

#include "vkkc/Transforms/Optimizer.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/Support/Error.h>

namespace vkkc {

/// Inlines the direct calls that are not recursive. A function is flattened and cleaned up once,
/// however many callers and kernels it has.
class Inliner {
public:
  /// Inlining may add this many instructions to one function.
  static constexpr unsigned GrowthLimit = 250'000;

  /// A function is large if copies for all its calls in the module would be many instructions, and
  /// canBeShared holds.
  enum class Callees : std::uint8_t { All, NotLarge };

  explicit Inliner(Optimizer &Passes) : Passes(Passes) {}
  /// F must be called from nowhere else. Its array statements get their scheduled form if it is an
  /// array kernel's entry function, and otherwise their loops.
  llvm::Error flatten(llvm::Function &F, Callees Which = Callees::All);
  /// Does nothing to a function that it has had before. It leaves the calls that make up either
  /// form of an array statement, since most of that code is never needed, and those of large
  /// functions.
  llvm::Error flattenOnce(llvm::Function &F);
  /// For a function that flattenOnce has had.
  unsigned sizeOf(llvm::Function &F) const { return Sizes.lookup(&F); }
  bool isLarge(llvm::Function &F) const { return Large.lookup(&F); }

private:
  bool hasBecomeLarge(llvm::Function &F);
  llvm::Error inlineAll(llvm::Function &F, Callees Which);
  llvm::Error inlineOnce(llvm::Function &F, Callees Which, std::uint64_t &Growth);

  Optimizer &Passes;
  /// Zero while the function is being flattened.
  llvm::DenseMap<llvm::Function *, unsigned> Sizes;
  llvm::DenseMap<llvm::Function *, bool> Large;
};

/// Whether Call is through a pointer, or of a function that has a body.
bool mayReachBody(const llvm::CallBase &Call);

/// Whether one copy of the flattened F can serve all its calls: it does not cooperate, has no array
/// statement, and has the constants that its builtins need.
bool canBeShared(const llvm::Function &F);

/// Whether an indirect call came from Callee, by any chain of inlined calls. A call that leads back
/// to Callee then closes a cycle of the call graph.
bool isInlinedFrom(const llvm::CallInst &Call, const llvm::Function &Callee);

} // namespace vkkc
