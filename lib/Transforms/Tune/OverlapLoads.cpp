// A second loop goes in front of the user's, and runs several rounds at a time for as long as that
// many are left. It needs no count of the rounds, and so no division by the step.

#include "vkkc/Transforms/Tune.h"

#include "Tune/Coarsen.h"
#include "Tune/Unrolling.h"
#include "vkkc/IR/HostTranslator.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace vkkc {
namespace {

// Of the new loop.
constexpr unsigned MaxRounds = 16, MaxLoads = 32, MaxLoadedBytes = 128, MaxUnrolledSize = 384;
/// What NVIDIA's driver does by itself with straight code and a constant step.
constexpr unsigned RoundsOfDriver = 4;
/// Drivers unroll a loop with fewer rounds whole.
constexpr unsigned LeastFixedRounds = 65;
constexpr size_t MaxDoubledLoops = 8;

/// A loop goes round again while `Tested Continues Bound`.
struct Counter {
  PHINode *Now;
  /// Now, or its next value.
  Value *Tested;
  CmpInst::Predicate Continues;
  Value *Bound;
  /// How far each round moves it, which is down if Falls.
  Value *Step;
  bool Falls;
};

/// The only branch that leaves the loop, if it ends a round. The back edge may have been split.
BranchInst *finalTest(const Loop &Each) {
  BasicBlock *Latch = Each.getLoopLatch(), *Testing = Each.getExitingBlock();
  bool IsLast =
      Latch && Testing &&
      (Testing == Latch || (Latch->size() == 1 && Latch->getSinglePredecessor() == Testing));
  return IsLast ? dyn_cast<BranchInst>(Testing->getTerminator()) : nullptr;
}

std::optional<Counter> counterOf(const Loop &Each) {
  BranchInst *Branch = finalTest(Each);
  auto *Test = Branch ? dyn_cast<ICmpInst>(Branch->getCondition()) : nullptr;
  if (!Test)
    return std::nullopt;
  Counter Found{};
  bool IsBoundFirst = Each.isLoopInvariant(Test->getOperand(0));
  Found.Tested = Test->getOperand(IsBoundFirst ? 1 : 0);
  Found.Bound = Test->getOperand(IsBoundFirst ? 0 : 1);
  Found.Continues = IsBoundFirst ? Test->getSwappedPredicate() : Test->getPredicate();
  if (!Each.contains(Branch->getSuccessor(0)))
    Found.Continues = CmpInst::getInversePredicate(Found.Continues);

  for (PHINode &Phi : Each.getHeader()->phis()) {
    BinaryOperator *Next = nullptr;
    Value *Start = nullptr;
    if (matchSimpleRecurrence(&Phi, Next, Start, Found.Step) &&
        Next->getOpcode() == Instruction::Add &&
        Next == Phi.getIncomingValueForBlock(Each.getLoopLatch()) &&
        (Found.Tested == &Phi || Found.Tested == Next)) {
      Found.Now = &Phi;
      break;
    }
  }
  if (!Found.Now || !Each.isLoopInvariant(Found.Bound) || !Each.isLoopInvariant(Found.Step) ||
      Found.Now->getType()->getIntegerBitWidth() < 32)
    return std::nullopt;
  auto *Known = dyn_cast<ConstantInt>(Found.Step);
  Found.Falls = Known && Known->isNegative();
  if (Found.Falls)
    Found.Step = ConstantExpr::getNeg(Known);
  bool Approaches = Found.Falls
                        ? ICmpInst::isGT(Found.Continues) || ICmpInst::isGE(Found.Continues)
                        : ICmpInst::isLT(Found.Continues) || ICmpInst::isLE(Found.Continues);
  return Approaches || Found.Continues == CmpInst::ICMP_NE ? std::optional(Found) : std::nullopt;
}

/// Whether this round and the next `Rounds - 1` will all run, if the counter stands at Now. The
/// distance to the bound is exact as an unsigned number, so nothing is assumed about overflow.
Value *hasRoundsLeft(IRBuilderBase &B, const Counter &Course, Value *Now, unsigned Rounds) {
  Type *Ty = Now->getType();
  unsigned Steps = Course.Tested == Course.Now ? Rounds - 2 : Rounds - 1;
  Value *Distance = Course.Falls ? B.CreateSub(Now, Course.Bound) : B.CreateSub(Course.Bound, Now);
  Value *Holds = B.CreateICmpUGT(Distance, B.CreateMul(Course.Step, ConstantInt::get(Ty, Steps)));
  if (Course.Continues != CmpInst::ICMP_NE)
    Holds = B.CreateAnd(Holds, B.CreateICmp(Course.Continues, Now, Course.Bound));
  APInt Longest = APInt::getMaxValue(Ty->getIntegerBitWidth()).udiv(MaxRounds);
  Value *IsShort = B.CreateICmpULE(Course.Step, ConstantInt::get(Ty, Longest));
  return IsShort == B.getTrue() ? Holds : B.CreateAnd(Holds, IsShort);
}

/// How many rounds' loads and code fit in the new loop.
unsigned roundsThatFit(const Loop &Each) {
  unsigned Size = 0, Loads = 0, Bytes = 0;
  for (BasicBlock *Block : Each.blocks())
    for (Instruction &I : *Block) {
      const auto *Call = dyn_cast<CallInst>(&I);
      if (I.isVolatile() || (Call && (Call->isConvergent() || Call->mayReadOrWriteMemory())))
        return 0;
      Size += isa<PHINode, GetElementPtrInst>(I) ? 0 : 1;
      if (std::optional<Access> Read = Access::of(I);
          Read && Read->Reads && rootKind(Read->address().Root) == RootKind::Buffer) {
        ++Loads;
        Bytes += Read->bytes();
      }
    }
  return Loads == 0 ? 0
                    : bit_floor(std::min({MaxRounds, MaxLoads / Loads, MaxLoadedBytes / Bytes,
                                          MaxUnrolledSize / Size}));
}

unsigned chooseRounds(const Loop &Each, const Counter &Course, ScalarEvolution &Evolution,
                      HostTranslator &OfPipeline) {
  auto IsKnown = [&](Value *V) { return isa<Constant>(V) || OfPipeline.of(V).has_value(); };
  Value *Start = Course.Now->getIncomingValueForBlock(Each.getLoopPredecessor());
  unsigned Most = Evolution.getSmallConstantMaxTripCount(&Each);
  // Once a driver knows a count that may be small, it chooses better itself.
  if ((Most != 0 && Most < LeastFixedRounds) ||
      (Evolution.getSmallConstantTripCount(&Each) == 0 &&
       all_of(std::array{Start, Course.Bound, Course.Step}, IsKnown)))
    return 0;
  // A workgroup that shares out a fixed amount, such as a tile, has few rounds for each member.
  if (isa<Constant>(Course.Bound) && !isa<Constant>(Course.Step) && IsKnown(Course.Step))
    return 0;
  unsigned Rounds = roundsThatFit(Each);
  // What is left over would go one round at a time.
  if (Each.getExitingBlock() != Each.getHeader() || !IsKnown(Course.Step))
    return std::min(Rounds, RoundsOfDriver);
  return Rounds > RoundsOfDriver ? Rounds : 0;
}

/// The loop has a preheader, and only the phis of its exit use its values.
void addLoopBefore(const Loop &Each, const Counter &Course, unsigned Rounds) {
  BasicBlock *Header = Each.getHeader(), *Latch = Each.getLoopLatch();
  BasicBlock *Before = Each.getLoopPreheader(), *Exit = Each.getExitBlock();
  BranchInst *Final = finalTest(Each);
  Function &F = *Header->getParent();
  BasicBlock *Top = BasicBlock::Create(F.getContext(), "rounds", &F, Header);
  Before->getTerminator()->replaceSuccessorWith(Header, Top);
  IRBuilder<> B(Top);
  SmallVector<PHINode *> Carried = to_vector(make_pointer_range(Header->phis()));
  SmallVector<Value *> Entering;
  for (PHINode *Phi : Carried) {
    PHINode *Own = B.CreatePHI(Phi->getType(), 2);
    Own->addIncoming(Phi->getIncomingValueForBlock(Before), Before);
    Phi->setIncomingValueForBlock(Before, Own);
    Phi->replaceIncomingBlockWith(Before, Top);
    Entering.push_back(Own);
  }
  Value *HasRoom = hasRoundsLeft(B, Course, Course.Now->getIncomingValueForBlock(Top), Rounds);
  // Beside the fast form, the new loop would seldom run, but its registers would count.
  if (Value *Factor = factorOfPlainForm(Each))
    HasRoom = B.CreateAnd(HasRoom, B.CreateICmpEQ(Factor, B.getInt32(1)));
  Instruction *Onward = B.CreateCondBr(HasRoom, Header, Header);

  for (unsigned Round = 1; Round <= Rounds; ++Round) {
    ValueToValueMapTy Mapping;
    auto CopyOf = [&](Value *V) -> Value * { return Mapping.count(V) ? &*Mapping[V] : V; };
    SmallVector<BasicBlock *> Copies;
    for (BasicBlock *Block : Each.blocks())
      Mapping[Block] = Copies.emplace_back(CloneBasicBlock(Block, Mapping, "", &F));
    for (auto [Phi, Value] : zip(Carried, Entering)) {
      cast<Instruction>(Mapping[Phi])->eraseFromParent();
      Mapping[Phi] = Value;
    }
    remapInstructionsInBlocks(Copies, Mapping);
    Onward->setSuccessor(0, cast<BasicBlock>(CopyOf(Header)));
    for (auto [Phi, Value] : zip(Carried, Entering))
      Value = CopyOf(Phi->getIncomingValueForBlock(Latch));

    auto *Test = cast<BranchInst>(CopyOf(Final));
    BasicBlock *End = cast<BasicBlock>(CopyOf(Latch));
    if (Round < Rounds) {
      BasicBlock *Inside = Test->getSuccessor(Test->getSuccessor(0) == Exit ? 1 : 0);
      ReplaceInstWithInst(Test, BranchInst::Create(Inside));
      Onward = End->getTerminator();
      continue;
    }
    End->getTerminator()->replaceSuccessorWith(cast<BasicBlock>(CopyOf(Header)), Top);
    for (auto [Own, Value] : zip(Top->phis(), Entering))
      Own.addIncoming(Value, End);
    for (PHINode &Result : Exit->phis())
      Result.addIncoming(CopyOf(Result.getIncomingValue(0)), Test->getParent());
  }
}

} // namespace

void overlapLoads(Function &Entry, const PassContext &Context) {
  if (Entry.hasOptSize() || loopHeaders(Entry).empty())
    return;
  SmallVector<std::pair<BasicBlock *, unsigned>> Chosen;
  {
    LoopCounts Counts(Entry);
    HostTranslator OfPipeline(Entry, Context.Description, true);
    for (Loop *Each : Counts.Loops.getLoopsInPreorder())
      if (std::optional<Counter> Course = Each->isInnermost() ? counterOf(*Each) : std::nullopt;
          Course && Each->getLoopPredecessor() && !hasUnrollPragma(*Each->getLoopLatch()) &&
          !hasUnrollPragma(*Each->getExitingBlock()))
        if (unsigned Rounds = chooseRounds(*Each, *Course, Counts.Evolution, OfPipeline);
            Rounds > 1)
          Chosen.emplace_back(Each->getHeader(), Rounds);
  }
  if (Chosen.empty() || Chosen.size() > MaxDoubledLoops)
    return;
  for (auto [Header, Rounds] : Chosen) {
    DominatorTree Dominators(Entry);
    LoopInfo Loops(Dominators);
    Loop &Each = *Loops.getLoopFor(Header);
    if (!Each.getLoopPreheader())
      InsertPreheaderForLoop(&Each, &Dominators, &Loops, nullptr, false);
    formDedicatedExitBlocks(&Each, &Dominators, &Loops, nullptr, false);
    formLCSSA(Each, Dominators, &Loops, nullptr);
    if (std::optional<Counter> Course = counterOf(Each))
      addLoopBefore(Each, *Course, Rounds);
  }
  for (BasicBlock &Block : make_early_inc_range(Entry))
    MergeBlockIntoPredecessor(&Block);
  removeDeadCode(Entry);
}

} // namespace vkkc
