#include "vkkc/Transforms/Legalize.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Combining.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace vkkc {
namespace {

using codes::operation;

operation operationOf(const Access &Atomic) {
  return constantOperand<operation>(cast<CallInst>(*Atomic.I), AtomicOp);
}

bool hasFloatInstruction(const Access &Atomic, const NativeSupport &Native) {
  operation Op = operationOf(Atomic);
  return Atomic.type()->isFloatingPointTy() &&
         (Op == operation::add || Op == operation::sub
              ? Native.FloatAtomicAdd
              : (Op == operation::min || Op == operation::max) && Native.FloatAtomicMinMax);
}

Value *newValue(IRBuilderBase &B, const Access &Atomic, Value *Old) {
  Value *Operand = Atomic.I->getOperand(AtomicValue);
  operation Op = operationOf(Atomic);
  if (Op == operation::store || Op == operation::exchange)
    return Operand;
  if (Op == operation::compare_exchange) {
    Type *Bits = B.getIntNTy(8 * Atomic.bytes());
    Value *OldBits = B.CreateBitCast(Old, Bits);
    return B.CreateSelect(
        B.CreateICmpEQ(OldBits, B.CreateBitCast(Atomic.I->getOperand(AtomicExpected), Bits)),
        Operand, Old);
  }
  return emitCombination(B, Op, Old, Operand);
}

void makePlain(const Access &Atomic) {
  IRBuilder<> B(Atomic.I);
  Value *Old = B.CreateLoad(Atomic.type(), Atomic.pointer());
  if (Atomic.Writes)
    B.CreateStore(newValue(B, Atomic, Old), Atomic.pointer());
  replaceAndErase(Atomic.I, Old);
}

void emulateOnBits(const Access &Atomic) {
  auto &Call = cast<CallInst>(*Atomic.I);
  IRBuilder<> B(&Call);
  Type *Bits = B.getIntNTy(8 * Atomic.bytes());
  auto Order = constantOperand<codes::order>(Call, AtomicOrder);
  auto Scope = constantOperand<codes::scope>(Call, AtomicScope);
  operation Op = operationOf(Atomic);
  if (Op >= operation::load) {
    Value *Operand = B.CreateBitCast(Call.getArgOperand(AtomicValue), Bits);
    Value *Old = emitAtomic(B, Atomic.pointer(), Op, Scope, Operand,
                            B.CreateBitCast(Call.getArgOperand(AtomicExpected), Bits), Order);
    replaceAndErase(&Call, B.CreateBitCast(Old, Call.getType()));
    return;
  }

  Value *First =
      emitAtomic(B, Atomic.pointer(), operation::load, Scope, Constant::getNullValue(Bits));
  BasicBlock *Before = Call.getParent();
  BasicBlock *Retry = SplitBlock(Before, &Call);
  BasicBlock *After = SplitBlock(Retry, &Call);
  B.SetInsertPoint(Retry->getTerminator());
  PHINode *Expected = B.CreatePHI(Bits, 2);
  Value *Old = B.CreateBitCast(Expected, Call.getType());
  Value *Seen = emitAtomic(B, Atomic.pointer(), operation::compare_exchange, Scope,
                           B.CreateBitCast(newValue(B, Atomic, Old), Bits), Expected, Order);
  Expected->addIncoming(First, Before);
  Expected->addIncoming(Seen, Retry);
  // Bits, not floats: a NaN is never equal to itself.
  ReplaceInstWithInst(Retry->getTerminator(),
                      BranchInst::Create(After, Retry, B.CreateICmpEQ(Seen, Expected)));
  replaceAndErase(&Call, Old);
}

/// An order or scope that is chosen at run time is taken to be the strongest.
void strengthen(Instruction &Call, unsigned OrderAt) {
  IRBuilder<> B(&Call);
  if (!isa<ConstantInt>(Call.getOperand(OrderAt)))
    Call.setOperand(OrderAt, B.getInt32(unsigned(codes::order::seq_cst)));
  if (!isa<ConstantInt>(Call.getOperand(OrderAt + 1)))
    Call.setOperand(OrderAt + 1, B.getInt32(unsigned(codes::scope::device)));
}

} // namespace

void lowerAtomics(Function &Entry, const PassContext &Context) {
  for (CallInst *Fence : callsOf(Entry, Builtin::Fence))
    strengthen(*Fence, 0);
  for (auto &[Root, Accesses] : accessesByRoot(Entry)) {
    RootKind Kind = rootKind(Root);
    // A shared array has one element type, and only a float one takes the float instructions.
    bool CanBeFloat = Kind == RootKind::Buffer || all_of(Accesses, [&](const Access &Each) {
                        return Each.bytes() == Accesses.front().bytes() && !Each.isMatrix() &&
                               Each.alignment() >= Each.bytes() &&
                               (!Each.isAtomic() || hasFloatInstruction(Each, Context.Plan.Native));
                      });
    for (const Access &Each : Accesses) {
      if (!Each.isAtomic())
        continue;
      strengthen(*Each.I, AtomicOrder);
      if (Kind == RootKind::Private || Kind == RootKind::Constant) {
        makePlain(Each);
      } else if (Each.type()->isFloatingPointTy() &&
                 !(CanBeFloat && hasFloatInstruction(Each, Context.Plan.Native))) {
        emulateOnBits(Each);
      } else if (Each.type()->isFloatingPointTy() && operationOf(Each) == operation::sub) {
        IRBuilder<> B(Each.I);
        Each.I->setOperand(AtomicOp, B.getInt32(unsigned(operation::add)));
        Each.I->setOperand(AtomicValue, B.CreateFNeg(Each.I->getOperand(AtomicValue)));
      }
    }
  }
}

} // namespace vkkc
