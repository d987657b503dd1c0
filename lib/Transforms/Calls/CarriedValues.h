// Once calls are jumps to the dispatcher, a value no longer dominates its uses beyond a call.
#pragma once

#include <llvm/IR/Instructions.h>

namespace vkkc {

struct CarriedValue {
  llvm::Instruction *Source;
  llvm::AllocaInst *Variable;
};

/// Passes each such value through a variable of its own. Dispatch is the block with the switch.
std::vector<CarriedValue> carryValues(llvm::BasicBlock &Dispatch);

/// The variables that are accessed in the dispatcher's loop, and on both sides of a call. In
/// registers, each of their words would cost a choice for each jump to the dispatcher.
std::vector<llvm::AllocaInst *> variablesAcrossCalls(llvm::BasicBlock &Dispatch);

} // namespace vkkc
