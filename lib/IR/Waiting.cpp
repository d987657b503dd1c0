#include "vkkc/IR/Waiting.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Dependents.h"

#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace vkkc {

bool spins(const Cycle &Round) {
  Dependents FromOthers;
  for (const BasicBlock *Block : Round.blocks())
    for (const Instruction &I : *Block)
      if (builtinOf(&I) == Builtin::Atomic || I.isVolatile())
        FromOthers.add(&I);
  return any_of(Round.blocks(), [&](const BasicBlock *Block) {
    return FromOthers.contains(Block->getTerminator());
  });
}

bool waitsForOthers(Function &Entry) {
  if (any_of(instructions(Entry), isCollective))
    return true;
  CycleInfo Cycles;
  Cycles.compute(Entry);
  return any_of(Cycles.toplevel_cycles(), [](const Cycle *Round) { return spins(*Round); });
}

} // namespace vkkc
