#include "vkkc/Transforms/HideBitIndices.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Memory.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Support/KnownBits.h>

using namespace llvm;

namespace vkkc {
namespace {

void hideIn(Instruction &Index, SmallPtrSetImpl<Instruction *> &Seen) {
  if (!Seen.insert(&Index).second)
    return;
  for (Use &Operand : Index.operands()) {
    auto *Part = dyn_cast<Instruction>(Operand);
    if (!Part || !Part->getType()->isIntegerTy(32))
      continue;
    KnownBits Known = computeKnownBits(Part, Index.getDataLayout());
    bool IsChoiceOfTwo = isa<SelectInst>(Part) && isa<Constant>(Part->getOperand(1)) &&
                         isa<Constant>(Part->getOperand(2));
    if (IsChoiceOfTwo || (Known.Zero | Known.One).popcount() == 31) {
      IRBuilder<> B(&Index);
      Operand = B.CreateAdd(Part, emitHostValue(B, Expression::constant(0)));
      Seen.insert(cast<Instruction>(Operand));
    } else if (is_contained({Instruction::Add, Instruction::Sub, Instruction::Or, Instruction::Mul,
                             Instruction::Shl},
                            Part->getOpcode())) {
      hideIn(*Part, Seen);
    }
  }
}

} // namespace

void hideBitIndices(Function &Entry) {
  SmallPtrSet<Instruction *, 16> Seen;
  for (const Access &Each : accessesOf(Entry)) {
    RootKind Kind = rootKind(Each.address().Root);
    if (auto *Step = dyn_cast<GetElementPtrInst>(Each.pointer());
        Step && (Kind == RootKind::Private || Kind == RootKind::Constant))
      hideIn(*Step, Seen);
  }
}

} // namespace vkkc
