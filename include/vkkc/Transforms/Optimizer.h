#pragma once

#include <llvm/IR/Function.h>

#include <memory>

namespace vkkc {

/// Runs our chosen lists of LLVM's own passes.
class Optimizer {
public:
  enum class List : std::uint8_t {
    /// Variables to registers, and constants folded: the least that later passes rely on.
    CleanUp,
    Full,
    /// After library functions are inlined and copies expanded.
    Short,
    /// CleanUp for addresses that are lowered, which SROA would turn back into pointers.
    CleanUpAddresses,
    /// Makes no new kind of instruction or type, so it is safe on lowered IR.
    Lowered,
    /// Leaves only two-way branches, and loops with one entry.
    Reducible,
    /// Reducible, with one return. Each loop has a preheader, one latch and one exit block, whose
    /// phis are the only users of its values outside it.
    SingleExits,
  };

  Optimizer();
  ~Optimizer();
  void run(List Which, llvm::Function &F);

private:
  struct Managers;
  std::unique_ptr<Managers> Passes;
};

} // namespace vkkc
