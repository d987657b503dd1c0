// A loop may never end once an assertion has failed and the invocation's writes are dropped, and
// neither may another invocation's loop that needs those writes. So each cycle counts its rounds,
// and now and then looks at the fault record. When the count runs out after a fault, the branches
// on one path from the cycle's header to an exit are forced. That adds no edge, so every value
// stays defined, whatever the shape of the cycle.

#include "vkkc/Transforms/Memory.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"
#include "vkkc/IR/Waiting.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

using namespace llvm;

namespace vkkc {
namespace {

constexpr unsigned RoundsBetweenLooks = 1U << 12;
/// A loop cannot be left at once, since its result may decide how many barriers follow.
constexpr unsigned RoundsAfterFault = 1U << 20;

struct Budget {
  AllocaInst *Rounds;
  unsigned Limit;
};

struct Edge {
  Instruction *Terminator;
  unsigned Successor;

  BasicBlock *target() const { return Terminator->getSuccessor(Successor); }
};

struct Plan {
  BasicBlock *Header;
  Budget Spends;
  SmallVector<Edge> WayOut; ///< Empty if the cycle has no exit.
};

bool hasCollective(const BasicBlock *Block) { return any_of(*Block, isCollective); }

/// A value of its condition for which the branch or switch takes this edge.
Constant *conditionFor(const Edge &Taken) {
  auto *Switch = dyn_cast<SwitchInst>(Taken.Terminator);
  if (!Switch)
    return ConstantInt::getBool(Taken.Terminator->getContext(), Taken.Successor == 0);
  if (Taken.Successor > 0)
    return (Switch->case_begin() + (Taken.Successor - 1))->getCaseValue();
  auto *Ty = cast<IntegerType>(Switch->getCondition()->getType());
  uint64_t Unused = 0;
  while (Unused < Switch->getNumCases() &&
         Switch->findCaseValue(ConstantInt::get(Ty, Unused)) != Switch->case_default())
    ++Unused;
  return ConstantInt::get(Ty, Unused);
}

class LoopBounding {
public:
  explicit LoopBounding(Function &Entry) : Entry(Entry), B(Entry.getContext()) {}

  void run() {
    Cycles.compute(Entry);
    for (BasicBlock &Block : Entry)
      if (hasCollective(&Block))
        BeforeMeeting.insert(&Block);
    for (size_t Next = 0; Next < BeforeMeeting.size(); ++Next)
      for (BasicBlock *Earlier : predecessors(BeforeMeeting[Next]))
        BeforeMeeting.insert(Earlier);
    // Apart, so that long loops between barriers do not cut short the loop around them.
    Budget Alone = budget(RoundsAfterFault);
    Budget Together = budget(RoundsAfterFault);
    Budget Spinning = budget(RoundsBetweenLooks);

    std::vector<Plan> Plans;
    for (Cycle *Round : cyclesOfUnknownLength())
      Plans.push_back({Round->getHeader(),
                       any_of(Round->blocks(), hasCollective) ? Together
                       : spins(*Round)                        ? Spinning
                                                              : Alone,
                       wayOut(*Round)});
    // Inner cycles first: where two paths differ, the outer one wins, and it leaves both.
    for (const Plan &Each : reverse(Plans)) {
      count(Each);
      for (const Edge &Step : Each.WayOut)
        force(Step, Each.Spends);
    }
    DominatorTree Tree(Entry);
    PromoteMemToReg({Alone.Rounds, Together.Rounds, Spinning.Rounds}, Tree);
  }

private:
  Budget budget(unsigned Limit) {
    AllocaInst *Rounds = createVariable(Entry, B.getInt32Ty());
    B.SetInsertPoint(&*Entry.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    B.CreateStore(B.getInt32(0), Rounds);
    return {Rounds, Limit};
  }

  /// Each comes before those inside it.
  std::vector<Cycle *> cyclesOfUnknownLength() {
    DominatorTree Tree(Entry);
    LoopInfo Loops(Tree);
    TargetLibraryInfoImpl NoLibrary;
    TargetLibraryInfo Library(NoLibrary);
    AssumptionCache Assumptions(Entry);
    ScalarEvolution Counts(Entry, Library, Assumptions, Tree, Loops);
    std::vector<Cycle *> Found;
    for (Cycle *Outermost : Cycles.toplevel_cycles())
      for (Cycle *Round : depth_first(Outermost))
        if (!Round->isReducible() ||
            !Counts.getSmallConstantTripCount(Loops.getLoopFor(Round->getHeader())))
          Found.push_back(Round);
    return Found;
  }

  /// The shortest path to the exit that best keeps the invocation with the others.
  SmallVector<Edge> wayOut(const Cycle &Round) {
    auto Merit = [&](const Edge &Exit) {
      const Cycle *Around = Round.getParentCycle();
      while (Around && !Around->contains(Exit.target()))
        Around = Around->getParentCycle();
      return std::pair(BeforeMeeting.contains(Exit.target()), Around ? Around->getDepth() : 0);
    };
    std::optional<Edge> Best;
    MapVector<BasicBlock *, std::optional<Edge>> ReachedBy;
    ReachedBy[Round.getHeader()] = std::nullopt;
    for (size_t Next = 0; Next < ReachedBy.size(); ++Next) {
      Instruction *Terminator = (ReachedBy.begin() + ptrdiff_t(Next))->first->getTerminator();
      for (unsigned Successor = 0; Successor < Terminator->getNumSuccessors(); ++Successor) {
        Edge Step{Terminator, Successor};
        if (Round.contains(Step.target()))
          ReachedBy.try_emplace(Step.target(), Step);
        else if (!isa<UnreachableInst>(Step.target()->getTerminator()) &&
                 (!Best || Merit(Step) > Merit(*Best)))
          Best = Step;
      }
    }
    SmallVector<Edge> Path;
    for (; Best; Best = ReachedBy[Best->Terminator->getParent()])
      Path.push_back(*Best);
    return Path;
  }

  Value *isSpent(const Budget &Of) {
    return B.CreateICmpUGE(B.CreateLoad(B.getInt32Ty(), Of.Rounds), B.getInt32(Of.Limit));
  }

  void count(const Plan &Each) {
    AllocaInst *Rounds = Each.Spends.Rounds;
    B.SetInsertPoint(&*Each.Header->getFirstInsertionPt());
    Value *Total = B.CreateAdd(B.CreateLoad(B.getInt32Ty(), Rounds), B.getInt32(1));
    B.CreateStore(Total, Rounds);
    enterIf(B, B.CreateIsNull(B.CreateAnd(Total, RoundsBetweenLooks - 1)));
    Value *Fault = emitAtomic(B, serviceAddress(B, Expression::Op::FaultOffset).emit(B),
                              codes::operation::load, codes::scope::device, B.getInt32(0));
    B.CreateStore(B.CreateSelect(B.CreateIsNull(Fault), B.getInt32(0), Total), Rounds);
    enterIf(B, isSpent(Each.Spends));
    // This drops the invocation's writes. The record already holds the cause.
    Instruction *Report = emitReport(B, "a loop was cut short after a fault");
    if (Each.WayOut.empty())
      returnAfter(Report);
  }

  void force(const Edge &Step, const Budget &Of) {
    if (Step.Terminator->getNumSuccessors() < 2)
      return;
    B.SetInsertPoint(Step.Terminator);
    Use &Condition = Step.Terminator->getOperandUse(0);
    Condition = B.CreateSelect(isSpent(Of), conditionFor(Step), Condition);
  }

  Function &Entry;
  IRBuilder<> B;
  CycleInfo Cycles;
  /// The blocks from which a collective operation can be reached.
  SetVector<BasicBlock *> BeforeMeeting;
};

} // namespace

void boundLoops(Function &Entry) { LoopBounding(Entry).run(); }

} // namespace vkkc
