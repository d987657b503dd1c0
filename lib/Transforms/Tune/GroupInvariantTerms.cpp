#include "vkkc/Transforms/Tune.h"

#include "vkkc/IR/Rewriting.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

using namespace llvm;

namespace vkkc {
namespace {

constexpr unsigned MaxTerms = 8;

class Grouper {
public:
  explicit Grouper(Function &Entry) : Dominators(Entry), Loops(Dominators) {}

  void visit(Instruction &I) {
    Loop *Around = Loops.getLoopFor(I.getParent());
    if (!Around)
      return;
    unsigned Depth = Around->getLoopDepth();
    if (!isa<PHINode>(I) && !I.mayReadOrWriteMemory()) {
      Depth = 0;
      for (Value *Operand : I.operands())
        Depth = std::max(Depth, changesAt(Operand));
    }
    Depths[&I] = Depth;
    bool IsPartOfSum =
        I.hasOneUse() && isSum(I.user_back()) && I.user_back()->getParent() == I.getParent();
    if (isSum(&I) && !IsPartOfSum)
      regroup(I);
  }

private:
  static bool isSum(const Value *V) { return isa<Instruction>(V) && isa<AddOperator>(V); }

  /// The depth of the innermost loop in which V changes.
  unsigned changesAt(Value *V) const { return Depths.lookup(V); }

  void regroup(Instruction &Sum) {
    SmallVector<Value *, MaxTerms> Terms(Sum.operands());
    for (size_t Index = 0; Index < Terms.size() && Terms.size() < MaxTerms;) {
      auto *Part = dyn_cast<Instruction>(Terms[Index]);
      if (Part && isSum(Part) && Part->hasOneUse() && changesAt(Part) == changesAt(&Sum)) {
        Terms[Index] = Part->getOperand(0);
        Terms.push_back(Part->getOperand(1));
      } else {
        ++Index;
      }
    }
    // A constant stays last, where an access can take it as its offset.
    auto Rank = [&](Value *Term) { return isa<Constant>(Term) ? ~0U : changesAt(Term); };
    if (count_if(Terms, [&](Value *Term) { return Rank(Term) < changesAt(&Sum); }) < 2)
      return;
    stable_sort(Terms, [&](Value *Left, Value *Right) { return Rank(Left) < Rank(Right); });
    IRBuilder<> B(&Sum);
    Value *Total = Terms.front();
    for (Value *Term : drop_begin(Terms)) {
      unsigned Depth = std::max(changesAt(Total), changesAt(Term));
      Total = B.CreateAdd(Total, Term);
      Depths[Total] = Depth;
    }
    Sum.replaceAllUsesWith(Total);
  }

  DominatorTree Dominators;
  LoopInfo Loops;
  DenseMap<const Value *, unsigned> Depths;
};

} // namespace

void groupInvariantTerms(Function &Entry) {
  std::vector<Instruction *> InOrder = snapshotInOrder(Entry);
  Grouper Terms(Entry);
  for (Instruction *I : InOrder)
    Terms.visit(*I);
  removeDeadCode(Entry);
}

} // namespace vkkc
