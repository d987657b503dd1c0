#include "vkkc/Transforms/HideBitIndices.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"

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
      Operand = B.CreateAdd(Part, emitHiddenZero(B));
      Seen.insert(cast<Instruction>(Operand));
    } else if (is_contained({Instruction::Add, Instruction::Sub, Instruction::Or, Instruction::Mul,
                             Instruction::Shl},
                            Part->getOpcode())) {
      hideIn(*Part, Seen);
    }
  }
}

/// Adding zero to the bit is not enough here, as the driver distributes the product over the sum.
void maskInPlaceOfProducts(Function &Entry) {
  for (BinaryOperator *Product : snapshot<BinaryOperator>(Entry)) {
    if (Product->getOpcode() != Instruction::Mul)
      continue;
    bool IsConstantFirst = isa<Constant>(Product->getOperand(0));
    Value *Bit = Product->getOperand(IsConstantFirst ? 1 : 0);
    Value *Factor = Product->getOperand(IsConstantFirst ? 0 : 1);
    if (!isa<ConstantInt>(Factor) ||
        computeKnownBits(Bit, Entry.getDataLayout()).countMaxActiveBits() != 1)
      continue;
    IRBuilder<> B(Product);
    Value *Hidden = B.CreateAdd(Factor, B.CreateZExt(emitHiddenZero(B), Factor->getType()));
    replaceAndErase(Product, B.CreateAnd(B.CreateNeg(Bit), Hidden));
  }
}

} // namespace

void hideBitIndices(Function &Entry) {
  maskInPlaceOfProducts(Entry);
  SmallPtrSet<Instruction *, 16> Seen;
  for (const Access &Each : accessesOf(Entry)) {
    RootKind Kind = rootKind(Each.address().Root);
    if (auto *Step = dyn_cast<GetElementPtrInst>(Each.pointer());
        Step && (Kind == RootKind::Private || Kind == RootKind::Constant))
      hideIn(*Step, Seen);
  }
}

} // namespace vkkc
