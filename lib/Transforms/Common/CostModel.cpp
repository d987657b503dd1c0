// A private array can be in registers only if every index into it is a constant. Otherwise it is in
// memory that is as slow as a buffer. So a loop is worth unrolling far beyond the usual size if
// that makes all of an array's indices constant. It is worth somewhat less if it makes a table's
// entries, a divisor or a doubling stride constant.

#include "Common/CostModel.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/TargetTransformInfoImpl.h>
#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace vkkc {
namespace {

/// No GPU has more than 256 registers of four bytes for an invocation.
constexpr uint64_t MaxBytesInRegisters = 768, MaxBytesOfAllArrays = 1024;
constexpr unsigned MaxUnrolledRounds = 256;

// In instructions, after unrolling.
constexpr unsigned ThresholdForArrays = 6'000, ThresholdForConstants = 1'000;
constexpr uint64_t BudgetOfFunction = 30'000;

/// As the strides of a reduction, a butterfly or a sorting network.
bool isGeometric(const PHINode &Counter) {
  BinaryOperator *Next = nullptr;
  Value *Start = nullptr;
  Value *Step = nullptr;
  return matchSimpleRecurrence(&Counter, Next, Start, Step) && Next->isShift() &&
         isa<Constant>(Start) && isa<Constant>(Step);
}

/// Finds the values that are constants in each copy of their loops, once those are unrolled.
class Foresight {
public:
  Foresight(const Loop &Unrolled, ScalarEvolution &Evolution)
      : Unrolled(Unrolled), Evolution(Evolution) {}

  /// For a pointer, its offset in its array.
  bool becomesConstant(const Value *V) {
    const auto *I = dyn_cast<Instruction>(V);
    if (!I || isa<AllocaInst>(I))
      return !isa<llvm::Argument>(V);
    // A counter depends on itself.
    if (!Verdicts.try_emplace(I, true).second)
      return Verdicts[I];
    bool Verdict = foldsWithOperands(*I) &&
                   all_of(I->operands(), [&](const Value *Each) { return becomesConstant(Each); });
    return Verdicts[I] = Verdict;
  }

  /// Whether that holds for every use of a pointer into a private array.
  bool allUsesBecomeConstant(const Value *Pointer) {
    return !Followed.insert(Pointer).second || all_of(Pointer->users(), [&](const User *U) {
      if (isa<GetElementPtrInst, PHINode>(U))
        return becomesConstant(U) && allUsesBecomeConstant(U);
      if (const auto *Copy = dyn_cast<MemIntrinsic>(U))
        return becomesConstant(Copy->getLength());
      return isa<LoadInst, ICmpInst, LifetimeIntrinsic>(U) ||
             (isa<StoreInst>(U) && U->getOperand(0) != Pointer);
    });
  }

private:
  bool foldsWithOperands(const Instruction &I) const {
    if (isa<LoadInst>(I)) {
      const auto *Table = dyn_cast<GlobalVariable>(getUnderlyingObject(I.getOperand(0), 0));
      return Table && Table->isConstant();
    }
    if (!isa<PHINode>(I))
      return !I.mayReadOrWriteMemory() && (!isa<CallInst>(I) || isa<IntrinsicInst>(I));
    if (I.getParent() == Unrolled.getHeader() && isGeometric(cast<PHINode>(I)))
      return true;
    // The evolution knows only the counters of loops.
    const auto *Counter =
        Evolution.isSCEVable(I.getType())
            ? dyn_cast<SCEVAddRecExpr>(Evolution.getSCEV(const_cast<Instruction *>(&I)))
            : nullptr;
    return Counter && hasFewRounds(*Counter->getLoop());
  }

  bool hasFewRounds(const Loop &Each) const {
    if (unsigned Most = Evolution.getSmallConstantMaxTripCount(&Each);
        Most && Most <= MaxUnrolledRounds)
      return true;
    // As the inner loop of a triangle, whose bound is the outer one's counter.
    const auto *Count = dyn_cast<SCEVAddRecExpr>(Evolution.getBackedgeTakenCount(&Each));
    return Count && all_of(Count->operands(), IsaPred<SCEVConstant>) &&
           hasFewRounds(*Count->getLoop());
  }

  const Loop &Unrolled;
  ScalarEvolution &Evolution;
  DenseMap<const Value *, bool> Verdicts;
  DenseSet<const Value *> Followed;
};

/// Null unless the pointer can lead to only one.
const Value *onlyRootOf(const Value *Pointer) {
  SmallVector<const Value *> Roots;
  getUnderlyingObjects(Pointer, Roots, nullptr, 0);
  return Roots.size() == 1 ? Roots[0] : nullptr;
}

/// Zero unless it is a private array that is small enough for registers.
uint64_t bytesInRegisters(const Value *Root) {
  const auto *Array = dyn_cast_or_null<AllocaInst>(Root);
  std::optional<TypeSize> Bytes =
      Array ? Array->getAllocationSize(Array->getDataLayout()) : std::nullopt;
  return Bytes && *Bytes <= MaxBytesInRegisters ? Bytes->getFixedValue() : 0;
}

/// The arrays of a nest of loops are in use together. If they spill, unrolling only adds code.
bool haveRoomInRegisters(const Loop &Each) {
  SmallPtrSet<const Value *, 8> Counted;
  uint64_t Bytes = 0;
  for (const BasicBlock *Block : Each.getOutermostLoop()->blocks())
    for (const Instruction &I : *Block)
      if (const Value *Pointer = getLoadStorePointerOperand(&I))
        if (const Value *Root = onlyRootOf(Pointer); Counted.insert(Root).second)
          Bytes += bytesInRegisters(Root);
  return Bytes <= MaxBytesOfAllArrays;
}

unsigned thresholdFor(const Loop &Each, ScalarEvolution &Evolution) {
  unsigned Threshold = 0;
  SmallPtrSet<const Value *, 8> Tried;
  for (const BasicBlock *Block : Each.blocks())
    for (const Instruction &I : *Block) {
      const auto *Counter = Block == Each.getHeader() ? dyn_cast<PHINode>(&I) : nullptr;
      if ((Counter && isGeometric(*Counter)) ||
          (I.isIntDivRem() && !Each.isLoopInvariant(I.getOperand(1)) &&
           Foresight(Each, Evolution).becomesConstant(I.getOperand(1))))
        Threshold = ThresholdForConstants;
      const Value *Pointer = getLoadStorePointerOperand(&I);
      if (!Pointer || Each.isLoopInvariant(Pointer->stripInBoundsConstantOffsets()))
        continue;
      const Value *Root = onlyRootOf(Pointer);
      if (!Root || !Tried.insert(Root).second)
        continue;
      if (bytesInRegisters(Root) != 0 && Foresight(Each, Evolution).allUsesBecomeConstant(Root) &&
          haveRoomInRegisters(Each))
        return ThresholdForArrays;
      if (isa<GlobalVariable>(Root) && isa<LoadInst>(I) &&
          Foresight(Each, Evolution).becomesConstant(&I))
        Threshold = ThresholdForConstants;
    }
  return Threshold;
}

class GpuCosts : public TargetTransformInfoImplCRTPBase<GpuCosts> {
public:
  explicit GpuCosts(const Function &F)
      : TargetTransformInfoImplCRTPBase(F.getDataLayout()), Spent(F.getInstructionCount()) {}

  void getUnrollingPreferences(Loop *Each, ScalarEvolution &Evolution,
                               TTI::UnrollingPreferences &Preferences,
                               OptimizationRemarkEmitter * /*Remarks*/) {
    uint64_t Rounds = Evolution.getSmallConstantTripCount(Each);
    if (Rounds == 0 || Rounds > MaxUnrolledRounds || Spent >= BudgetOfFunction)
      return;
    unsigned Threshold = thresholdFor(*Each, Evolution);
    bool FavorsSize = Each->getHeader()->getParent()->hasOptSize();
    if (Threshold == 0 || (FavorsSize && Threshold != ThresholdForArrays))
      return;
    Preferences.Threshold = Preferences.OptSizeThreshold = Threshold;
    Preferences.MaxPercentThresholdBoost = 100;
    uint64_t Size = 0;
    for (const BasicBlock *Block : Each->blocks())
      Size += Block->size();
    Spent += std::min<uint64_t>((Rounds - 1) * Size, Threshold);
  }

private:
  uint64_t Spent;
};

} // namespace

TargetTransformInfo gpuCosts(const Function &F) { return GpuCosts(F); }

} // namespace vkkc
