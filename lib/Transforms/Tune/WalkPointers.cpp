#include "vkkc/Transforms/Tune.h"

#include "vkkc/IR/LoopCounts.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace vkkc {
namespace {

/// Each takes two registers.
constexpr size_t MaxWalksInLoop = 8;
constexpr unsigned MaxDepth = 8;

/// The accesses of a loop whose addresses are a constant apart, and go up by a constant.
struct Walk {
  const Loop *Through;
  const SCEVAddRecExpr *Course;
  Value *First;
  std::int64_t Stride;
  SmallVector<std::pair<Access, std::int64_t>> Accesses = {};
};

bool isArithmeticOfCounters(Value *V, const Loop &Each, unsigned Depth = 0) {
  if (Each.isLoopInvariant(V))
    return true;
  auto *I = cast<Instruction>(V);
  if (isa<PHINode>(I))
    return I->getParent() == Each.getHeader();
  return Depth < MaxDepth && isa<BinaryOperator, CastInst, GetElementPtrInst>(I) &&
         !I->isIntDivRem() &&
         all_of(
             I->operand_values(),
             [&](Value *Operand) { return isArithmeticOfCounters(Operand, Each, Depth + 1); });
}

Value *inFirstRound(IRBuilderBase &B, Value *V, const Loop &Each) {
  if (Each.isLoopInvariant(V))
    return V;
  if (auto *Counter = dyn_cast<PHINode>(V))
    return Counter->getIncomingValueForBlock(Each.getLoopPredecessor());
  Instruction *Copy = cast<Instruction>(V)->clone();
  Copy->dropPoisonGeneratingFlags();
  for (Use &Operand : Copy->operands())
    Operand = inFirstRound(B, Operand, Each);
  return B.Insert(Copy);
}

void noteAccess(const Access &Each, const Loop &Around, ScalarEvolution &Evolution,
                SmallVectorImpl<Walk> &Walks) {
  Value *Pointer = Each.pointer();
  const auto *Course = dyn_cast<SCEVAddRecExpr>(Evolution.getSCEV(Pointer));
  const auto *Stride = Course && Course->getLoop() == &Around
                           ? dyn_cast<SCEVConstant>(Course->getStepRecurrence(Evolution))
                           : nullptr;
  if (!Stride || !isDeviceMemory(getUnderlyingObject(Pointer, 0)))
    return;
  for (Walk &Earlier : Walks)
    if (const auto *Apart = dyn_cast<SCEVConstant>(Evolution.getMinusSCEV(Course, Earlier.Course)))
      return Earlier.Accesses.push_back({Each, Apart->getAPInt().getSExtValue()});
  if (Walks.size() < MaxWalksInLoop && isArithmeticOfCounters(Pointer, Around))
    Walks.push_back({&Around, Course, Pointer, Stride->getAPInt().getSExtValue(), {{Each, 0}}});
}

void follow(const Walk &Each) {
  const Loop &Around = *Each.Through;
  IRBuilder<> B(Around.getLoopPredecessor()->getTerminator());
  Value *Start = inFirstRound(B, Each.First, Around);
  PHINode *Pointer = PHINode::Create(Start->getType(), 2, "", Around.getHeader()->begin());
  B.SetInsertPoint(Around.getLoopLatch()->getTerminator());
  Value *Next = B.CreatePtrAdd(Pointer, B.getInt64(Each.Stride));
  for (BasicBlock *From : predecessors(Around.getHeader()))
    Pointer->addIncoming(Around.contains(From) ? Next : Start, From);
  for (const auto &[Through, Offset] : Each.Accesses) {
    B.SetInsertPoint(Through.I);
    Through.setPointer(B.CreatePtrAdd(Pointer, B.getInt64(Offset)));
  }
}

} // namespace

void walkPointers(Function &Entry) {
  if (loopHeaders(Entry).empty())
    return;
  LoopCounts Counts(Entry);
  MapVector<const Loop *, SmallVector<Walk>> Walks;
  for (const Access &Each : accessesOf(Entry))
    if (const Loop *Around = Counts.Loops.getLoopFor(Each.I->getParent());
        Each.isPlain() && Around && Around->isInnermost() && Around->getLoopPredecessor() &&
        Around->getLoopLatch())
      noteAccess(Each, *Around, Counts.Evolution, Walks[Around]);
  for (ArrayRef<Walk> OfLoop : make_second_range(Walks))
    for_each(OfLoop, follow);
  removeDeadCode(Entry);
}

} // namespace vkkc
