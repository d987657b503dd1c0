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

/// What a counter holds after that many steps, which must be at least one.
Value *counted(IRBuilderBase &B, const Access &Atomic, Value *Old, Value *Steps) {
  Value *Last = Atomic.I->getOperand(AtomicValue), *One = B.getInt32(1);
  bool GoesUp = operationOf(Atomic) == operation::count_up;
  auto Mirrored = [&](Value *Count) { return GoesUp ? Count : B.CreateSub(Last, Count); };
  // One that is beyond its range starts again.
  Value *IsBeyond = B.CreateICmpUGT(Old, Last);
  Value *Start = B.CreateSelect(IsBeyond, Last, Mirrored(Old));
  Value *Room = B.CreateSub(Last, Start);
  Value *Again = Steps == One ? B.getInt32(0) : B.CreateSub(B.CreateSub(Steps, Room), One);
  if (Steps != One)
    Again = B.CreateURem(Again, B.CreateAdd(Last, One));
  Value *Fits = B.CreateICmpULE(Steps, Room);
  return Mirrored(B.CreateSelect(Fits, B.CreateAdd(Start, Steps), Again));
}

Value *newValue(IRBuilderBase &B, const Access &Atomic, Value *Old) {
  Value *Operand = Atomic.I->getOperand(AtomicValue);
  operation Op = operationOf(Atomic);
  if (isCounting(Op))
    return counted(B, Atomic, Old, B.getInt32(1));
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

/// Repeats a compare-and-exchange until nothing has come between it and the load.
void retry(const Access &Atomic, function_ref<Value *(IRBuilderBase &, Value *Old)> Change) {
  auto &Call = cast<CallInst>(*Atomic.I);
  IRBuilder<> B(&Call);
  Type *Bits = B.getIntNTy(8 * Atomic.bytes());
  auto Scope = constantOperand<codes::scope>(Call, AtomicScope);
  Value *First =
      emitAtomic(B, Atomic.pointer(), operation::load, Scope, Constant::getNullValue(Bits));
  BasicBlock *Before = Call.getParent();
  BasicBlock *Retry = SplitBlock(Before, &Call);
  BasicBlock *After = SplitBlock(Retry, &Call);
  B.SetInsertPoint(Retry->getTerminator());
  PHINode *Expected = B.CreatePHI(Bits, 2);
  Value *Old = B.CreateBitCast(Expected, Call.getType());
  Value *Seen = emitAtomic(B, Atomic.pointer(), operation::compare_exchange, Scope,
                           B.CreateBitCast(Change(B, Old), Bits), Expected,
                           constantOperand<codes::order>(Call, AtomicOrder));
  Expected->addIncoming(First, Before);
  Expected->addIncoming(Seen, Retry);
  // Bits, not floats: a NaN is never equal to itself.
  ReplaceInstWithInst(Retry->getTerminator(),
                      BranchInst::Create(After, Retry, B.CreateICmpEQ(Seen, Expected)));
  replaceAndErase(&Call, Old);
}

void emulateOnBits(const Access &Atomic) {
  operation Op = operationOf(Atomic);
  if (Op < operation::load || isCounting(Op))
    return retry(Atomic, [&](IRBuilderBase &B, Value *Old) { return newValue(B, Atomic, Old); });
  auto &Call = cast<CallInst>(*Atomic.I);
  IRBuilder<> B(&Call);
  Type *Bits = B.getIntNTy(8 * Atomic.bytes());
  Value *Operand = B.CreateBitCast(Call.getArgOperand(AtomicValue), Bits);
  Value *Old = emitAtomic(B, Atomic.pointer(), Op, constantOperand<codes::scope>(Call, AtomicScope),
                          Operand, B.CreateBitCast(Call.getArgOperand(AtomicExpected), Bits),
                          constantOperand<codes::order>(Call, AtomicOrder));
  replaceAndErase(&Call, B.CreateBitCast(Old, Call.getType()));
}

/// Of the retries on one word, only one succeeds in each trip to memory. So where all the lanes
/// that are here step the same counter, the first takes all their steps.
void countJointly(const Access &Atomic) {
  IRBuilder<> B(Atomic.I);
  Type *Word = B.getInt32Ty();
  auto Code = [&](auto Which) { return B.getInt32(unsigned(Which)); };
  auto OfFirstLane = [&](Value *Own) {
    return emitBuiltin(B, Builtin::Shuffle, Word,
                       {Code(codes::shuffle_kind::first), Own, B.getInt32(0)});
  };
  auto Count = [&](codes::scan_kind Kind, Value *Each) {
    return emitBuiltin(B, Builtin::Scan, Word, {Code(operation::add), Code(Kind), Each});
  };
  Value *Differs = B.getFalse();
  for (Value *Part : {Atomic.address().Units, Atomic.I->getOperand(AtomicValue)})
    for (unsigned Bit = 0; Part && Bit < Part->getType()->getIntegerBitWidth(); Bit += 32) {
      Value *Own = B.CreateTrunc(B.CreateLShr(Part, Bit), Word);
      Differs = B.CreateOr(Differs, B.CreateICmpNE(Own, OfFirstLane(Own)));
    }
  Value *AreAlone = B.CreateIsNotNull(Count(codes::scan_kind::reduce, B.CreateZExt(Differs, Word)));
  Value *Steps =
      B.CreateSelect(AreAlone, B.getInt32(1), Count(codes::scan_kind::reduce, B.getInt32(1)));
  Value *Rank =
      B.CreateSelect(AreAlone, B.getInt32(0), Count(codes::scan_kind::exclusive, B.getInt32(1)));
  Value *Leads = B.CreateIsNull(Rank);

  SmallVector<Use *> Results(make_pointer_range(Atomic.I->uses()));
  B.SetInsertPoint(Atomic.I->getNextNode());
  Value *Later = counted(B, Atomic, OfFirstLane(Atomic.I), Rank);
  Value *Own = B.CreateSelect(Leads, Atomic.I, Later);
  for (Use *Result : Results)
    Result->set(Own);
  predicate(Atomic.I, Leads);
  retry(Atomic, [&](IRBuilderBase &In, Value *Old) { return counted(In, Atomic, Old, Steps); });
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
      } else if (isCounting(operationOf(Each)) && Context.Plan.Native.JointCounting) {
        countJointly(Each);
      } else if (isCounting(operationOf(Each)) ||
                 (Each.type()->isFloatingPointTy() &&
                  !(CanBeFloat && hasFloatInstruction(Each, Context.Plan.Native)))) {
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
