// A walk of the dominator tree, after Ramsey's "Beyond Relooper".

#include "Structure/ControlTree.h"

#include "Structure/BlockPlaces.h"
#include "vkkc/IR/Builtins.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace vkkc {
namespace {

using Kind = Statement::Kind;

bool hasBarrier(const BasicBlock *Block) {
  return any_of(*Block, [](const Instruction &I) { return builtinOf(&I) == Builtin::Barrier; });
}

class TreeBuilder {
public:
  TreeBuilder(Function &F, bool MovesTests)
      : Dominators(F), Loops(Dominators), Places(Dominators, Loops), MovesTests(MovesTests) {}

  /// Adds Block and all that is placed under it. Next is where control goes after Into's end.
  void append(BasicBlock *Block, BasicBlock *Next, Sequence &Into) {
    while (Block && !IsTooDeep)
      Block = Loops.isLoopHeader(Block) ? appendLoop(Block, Next, Into)
                                        : appendPlain(Block, Next, Into);
  }

  bool isTooDeep() const { return IsTooDeep; }

private:
  /// Leaving Construct, or continuing it, leads to Label.
  struct Exit {
    BasicBlock *Label;
    Statement *Construct;
    Kind By;
    bool IsUsed = false;
  };

  /// Wraps Inner in a scope for each follower, and adds each follower after its scope. The last one
  /// is returned for the caller to add, which keeps long chains from recursing.
  BasicBlock *appendFollowed(ArrayRef<BasicBlock *> Followers, BasicBlock *Next, Sequence &Into,
                             function_ref<BasicBlock *(BasicBlock *, Sequence &)> Inner) {
    IsTooDeep |= Depth + Exits.size() > MaxNesting;
    if (IsTooDeep)
      return nullptr;
    if (Followers.empty())
      return Inner(Next, Into);
    BasicBlock *Last = Followers.back();
    Statement &Scope = Into.emplace_back(Statement{Kind::Scope, nullptr, nullptr, {}, {}});
    Exits.push_back({Last, &Scope, Kind::Break});
    append(appendFollowed(Followers.drop_back(), Last, Scope.Body, Inner), Last, Scope.Body);
    if (!Exits.pop_back_val().IsUsed) {
      auto Unneeded = std::prev(Into.end());
      Into.splice(Into.end(), Scope.Body);
      Into.erase(Unneeded);
    }
    return Last;
  }

  BasicBlock *appendLoop(BasicBlock *Header, BasicBlock *Next, Sequence &Into) {
    return appendFollowed(Places.afterLoop(Header), Next, Into,
                          [&](BasicBlock *After, Sequence &Around) -> BasicBlock * {
                            Statement &Repeat =
                                Around.emplace_back(Statement{Kind::Loop, Header, nullptr, {}, {}});
                            Exits.push_back({After, &Repeat, Kind::Break});
                            Exits.push_back({Header, &Repeat, Kind::Continue});
                            append(appendPlain(Header, Header, Repeat.Body), Header, Repeat.Body);
                            Exits.pop_back_n(2);
                            if (MovesTests)
                              markClosingTest(Repeat);
                            return nullptr;
                          });
  }

  /// NVIDIA's driver peels a loop that ends in `if (c) break;`, and then fails to unroll it. It
  /// needs the test where `do {} while` has it, which is possible if no path goes round the test.
  void markClosingTest(Statement &Repeat) {
    const Loop *Source = Loops.getLoopFor(Repeat.Block);
    // A loop over tiles is too large to unroll, and runs faster peeled.
    if (any_of(Source->blocks(), hasBarrier))
      return;
    BasicBlock *Latch = Source->getLoopLatch();
    auto Last = std::prev(Repeat.Body.end());
    // The block of a split back edge only sets the header's phis, which may come before the test.
    if (Last->Is == Kind::Code && Last->Block == Latch && Latch->size() == 1 &&
        Last != Repeat.Body.begin()) {
      Latch = Latch->getSinglePredecessor();
      --Last;
    }
    if (Last->Is != Kind::If || Last->Block != Latch ||
        Last->Body.size() + Last->Otherwise.size() != 1)
      return;
    const Statement &Jump = (Last->Body.empty() ? Last->Otherwise : Last->Body).front();
    if (Jump.Is != Kind::Break && Jump.Is != Kind::Continue)
      return;
    Last->Is = Kind::Test;
    Repeat.Body.splice(Repeat.Body.end(), Repeat.Body, Last);
  }

  BasicBlock *appendPlain(BasicBlock *Block, BasicBlock *Next, Sequence &Into) {
    Into.push_back({Kind::Code, Block, nullptr, {}, {}});
    return appendFollowed(
        Places.afterBlock(Block), Next, Into,
        [&](BasicBlock *After, Sequence &Around) { return appendBranch(Block, After, Around); });
  }

  /// Returns To if it belongs here.
  BasicBlock *jump(BasicBlock *From, BasicBlock *To, BasicBlock *Next, Sequence &Into) {
    if (Places.isAtBranch(To) && !Dominators.dominates(To, From))
      return To;
    if (To != Next) {
      auto Way = find_if(reverse(Exits), [&](const Exit &Each) { return Each.Label == To; });
      if (Way == Exits.rend())
        report_fatal_error("a branch leads to a block that follows no open construct");
      Way->IsUsed = true;
      Into.push_back({Way->By, nullptr, Way->Construct, {}, {}});
    }
    return nullptr;
  }

  static bool endsInJump(const Sequence &Arm) {
    return !Arm.empty() && is_contained({Kind::Return, Kind::Break, Kind::Continue}, Arm.back().Is);
  }

  BasicBlock *appendBranch(BasicBlock *Block, BasicBlock *Next, Sequence &Into) {
    auto *Branch = dyn_cast<BranchInst>(Block->getTerminator());
    if (!Branch) {
      Into.push_back({Kind::Return, nullptr, nullptr, {}, {}});
      return nullptr;
    }
    if (Branch->isUnconditional())
      return jump(Block, Branch->getSuccessor(0), Next, Into);

    auto Weight = [&](BasicBlock *Arm) {
      return Places.isAtBranch(Arm) ? Places.dominatedBy(Arm) + 1 : unsigned(Arm == Next);
    };
    unsigned Small = Weight(Branch->getSuccessor(0)) <= Weight(Branch->getSuccessor(1)) ? 0 : 1;
    Statement &Choice = Into.emplace_back(Statement{Kind::If, Block, nullptr, {}, {}});
    Sequence &SmallArm = Small == 0 ? Choice.Body : Choice.Otherwise;
    Sequence &LargeArm = Small == 0 ? Choice.Otherwise : Choice.Body;
    ++Depth;
    append(jump(Block, Branch->getSuccessor(Small), Next, SmallArm), Next, SmallArm);
    // An arm that never falls through leaves the other free to follow the `if`.
    bool IsFlat = !Next || endsInJump(SmallArm);
    BasicBlock *Rest = jump(Block, Branch->getSuccessor(1 - Small), Next, IsFlat ? Into : LargeArm);
    if (!IsFlat)
      append(std::exchange(Rest, nullptr), Next, LargeArm);
    --Depth;
    return Rest;
  }

  DominatorTree Dominators;
  LoopInfo Loops;
  BlockPlaces Places;
  bool MovesTests;
  SmallVector<Exit> Exits;
  unsigned Depth = 0;
  bool IsTooDeep = false;
};

} // namespace

std::optional<Sequence> buildControlTree(Function &F, bool MovesTests) {
  Sequence Program;
  TreeBuilder Builder(F, MovesTests);
  Builder.append(&F.getEntryBlock(), nullptr, Program);
  if (Builder.isTooDeep())
    return std::nullopt;
  return Program;
}

} // namespace vkkc
