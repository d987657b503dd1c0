#include "vkkc/Transforms/Tune.h"

#include "Tune/Unrolling.h"
#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/HostTranslator.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/PatternMatch.h>

#include <numeric>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace vkkc {
namespace {

constexpr unsigned MaxCopies = 4, MaxLoops = 16;
// In instructions, before unrolling.
constexpr size_t MaxSizeWithCycles = 96, MaxSizeOfArithmetic = 48;
/// Drivers unroll a loop with fewer rounds whole.
constexpr unsigned LeastKnownRounds = 17;

/// A value that goes through the same few constants again and again, as `i % 3` does.
struct Cycle {
  Instruction *Result;
  SmallVector<APInt, MaxCopies> Values;
};

/// From zero or above, and without wrapping round.
bool onlyRises(const SCEVAddRecExpr &Course, bool IsSigned, ScalarEvolution &Evolution) {
  const APInt &Start = cast<SCEVConstant>(Course.getStart())->getAPInt();
  const APInt &Step = cast<SCEVConstant>(Course.getOperand(1))->getAPInt();
  if (Start.isNegative() || Step.isNegative())
    return false;
  // LLVM narrows the remainder of a small counter, which then promises nothing.
  unsigned Rounds = Evolution.getSmallConstantMaxTripCount(Course.getLoop());
  return Course.hasNoSignedWrap() ||
         (Rounds != 0 && (Start.zext(128) + Step.zext(128) * (Rounds - 1))
                             .isIntN(Start.getBitWidth() - (IsSigned ? 1 : 0)));
}

std::optional<Cycle> cycleOf(Instruction &I, const Loop &Around, ScalarEvolution &Evolution) {
  Value *Counter = nullptr;
  const APInt *Operand = nullptr;
  bool IsMask = match(&I, m_And(m_Value(Counter), m_APInt(Operand)));
  if (!(IsMask || match(&I, m_IRem(m_Value(Counter), m_APInt(Operand)))) ||
      !Operand->isStrictlyPositive() || !Operand->isIntN(31))
    return std::nullopt;
  const APInt *Start = nullptr, *Step = nullptr;
  auto Read = [](const SCEV *Part, const APInt *&Number) {
    const auto *Known = dyn_cast<SCEVConstant>(Part);
    Number = Known ? &Known->getAPInt() : nullptr;
    return Known != nullptr;
  };
  const auto *Course = dyn_cast<SCEVAddRecExpr>(Evolution.getSCEV(Counter));
  if (!Course || Course->getLoop() != &Around || !Read(Course->getStart(), Start) ||
      !Read(Course->getStepRecurrence(Evolution), Step) || Step->getBitWidth() > 64)
    return std::nullopt;
  // To wrap round, or to change sign, would break the cycle of a remainder but not that of a mask.
  if (!IsMask && !onlyRises(*Course, I.getOpcode() == Instruction::SRem, Evolution))
    return std::nullopt;
  uint64_t Modulus = IsMask ? NextPowerOf2(Operand->getZExtValue()) : Operand->getZExtValue();
  uint64_t Period = Modulus / std::gcd(Modulus, Step->urem(Modulus));
  if (Period < 2 || Period > MaxCopies)
    return std::nullopt;
  Cycle Found{&I, {}};
  for (uint64_t Round = 0; Round < Period; ++Round) {
    APInt Rest(Step->getBitWidth(), (Start->urem(Modulus) + Round * Step->urem(Modulus)) % Modulus);
    Found.Values.push_back(IsMask ? Rest & *Operand : Rest);
  }
  return Found;
}

/// Passes the values round a ring of phis, which stands still once the loop is unrolled.
void replaceByRing(const Cycle &Each, const Loop &Around) {
  BasicBlock *Header = Around.getHeader();
  Type *Ty = Each.Result->getType();
  auto Ring = map_to_vector(
      Each.Values, [&](const APInt &) { return PHINode::Create(Ty, 2, "", Header->begin()); });
  for (auto [At, Phi] : enumerate(Ring))
    for (BasicBlock *From : predecessors(Header))
      Phi->addIncoming(Around.contains(From) ? static_cast<Value *>(Ring[(At + 1) % Ring.size()])
                                             : ConstantInt::get(Ty, Each.Values[At]),
                       From);
  replaceAndErase(Each.Result, Ring.front());
}

size_t sizeOf(const Loop &Each) {
  size_t Size = 0;
  for (const BasicBlock *Block : Each.blocks())
    Size += Block->size();
  return Size;
}

/// The barriers of a workgroup need no reconvergence, but other operations that invocations share
/// do.
bool usesSubgroups(const Loop &Each) {
  return any_of(Each.blocks(), [](const BasicBlock *Block) {
    return any_of(*Block, [](const Instruction &I) {
      const auto *Call = dyn_cast<CallInst>(&I);
      return Call && Call->isConvergent() && builtinOf(Call) != Builtin::Barrier;
    });
  });
}

bool unrollCycles(Loop &Each, LoopCounts &Counts) {
  if (sizeOf(Each) > MaxSizeWithCycles || usesSubgroups(Each))
    return false;
  SmallVector<Cycle> Cycles;
  size_t Copies = 1;
  for (BasicBlock *Block : Each.blocks())
    for (Instruction &I : *Block)
      if (std::optional<Cycle> Found = cycleOf(I, Each, Counts.Evolution);
          Found && std::lcm(Copies, Found->Values.size()) <= MaxCopies) {
        Copies = std::lcm(Copies, Found->Values.size());
        Cycles.push_back(*Found);
      }
  if (Cycles.empty())
    return false;
  Counts.Evolution.forgetLoop(&Each);
  for (const Cycle &Found : Cycles)
    replaceByRing(Found, Each);
  unrollLoop(Each, Copies, Leftovers::ByExitInEachCopy, Counts);
  return true;
}

/// Drivers unroll the short loops that load, to overlap their loads.
bool isLongRunOfArithmetic(const Loop &Each, ScalarEvolution &Evolution,
                           HostTranslator &OfPipeline) {
  BasicBlock &Body = *Each.getHeader();
  if (Each.getNumBlocks() > 1 || Body.size() > MaxSizeOfArithmetic ||
      any_of(Body, [](const Instruction &I) {
        return I.mayReadOrWriteMemory() || (isa<CallInst>(I) && !isa<IntrinsicInst>(I));
      }))
    return false;
  const SCEV *Rounds = Evolution.getBackedgeTakenCount(&Each);
  unsigned Most = Evolution.getSmallConstantMaxTripCount(&Each);
  // Once a driver knows the count, it chooses better itself.
  return !isa<SCEVCouldNotCompute>(Rounds) && (Most == 0 || Most >= LeastKnownRounds) &&
         SCEVExprContains(Rounds, [&](const SCEV *Part) {
           return isa<SCEVUnknown>(Part) && !OfPipeline.of(cast<SCEVUnknown>(Part)->getValue());
         });
}

} // namespace

void unrollInPart(Function &Entry, const PassContext &Context) {
  if (Entry.hasOptSize() || loopHeaders(Entry).empty())
    return;
  LoopCounts Counts(Entry);
  SmallVector<std::pair<Loop *, bool>> Candidates;
  {
    HostTranslator OfPipeline(Entry, Context.Description, true);
    for (Loop *Each : Counts.Loops.getLoopsInPreorder())
      if (Each->isInnermost() && Each->getLoopLatch() && !hasUnrollPragma(*Each->getLoopLatch()))
        Candidates.emplace_back(Each, isLongRunOfArithmetic(*Each, Counts.Evolution, OfPipeline));
  }
  unsigned Unrolled = 0;
  for (auto [Each, IsArithmetic] : Candidates) {
    if (unrollCycles(*Each, Counts)) {
      ++Unrolled;
    } else if (IsArithmetic) {
      unrollLoop(*Each, MaxCopies, Leftovers::InSecondLoop, Counts);
      ++Unrolled;
    }
    if (Unrolled == MaxLoops)
      return;
  }
}

} // namespace vkkc
