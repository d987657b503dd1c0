// Broadcasting is associative and idempotent, so a chain of it is taken as the set of its leaves.
// That keeps the host's work in proportion to the arguments, not to the size of the expression.
//
// An axis needs the stride 0 only if its extent is broadcast with a different one. Elsewhere
// strides stay as they are, so slices of slices that start at the same element get the same
// address.

#include "Arrays/Read/Broadcasts.h"

#include "Arrays/ArrayBuiltins.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;

namespace vkkc::arrays {
namespace {

using Leaves = SmallSetVector<Value *, 4>;

bool isOne(Value *Extent) { return PatternMatch::match(Extent, PatternMatch::m_One()); }

bool foldEqualExtents(Function &Entry) {
  bool HasChanged = false;
  for (CallInst *Call : arrayCallsOf(Entry, ArrayBuiltin::Broadcast)) {
    Value *First = Call->getArgOperand(0);
    Value *Second = Call->getArgOperand(1);
    if (First == Second || isOne(First) || isOne(Second)) {
      replaceAndErase(Call, isOne(First) ? Second : First);
      HasChanged = true;
    }
  }
  return HasChanged;
}

/// Once an expression has gone through a branch, a loop or memory, its extents are other values.
bool leavesItsExtent(Value *Stride) {
  return any_of(Stride->users(), [](User *U) {
    if (isa<BinaryOperator, CastInst>(U) || arrayBuiltinOf(U) == ArrayBuiltin::Stretchable)
      return leavesItsExtent(U);
    return isa<PHINode, SelectInst, StoreInst, InsertValueInst, InsertElementInst>(U);
  });
}

class BroadcastExpander {
public:
  explicit BroadcastExpander(Function &Entry) : Entry(Entry) {}

  void run() {
    std::vector<CallInst *> Calls = arrayCallsOf(Entry, ArrayBuiltin::Broadcast);
    for (CallInst *Call : Calls) {
      Leaves All = leavesOf(Call->getArgOperand(0));
      All.set_union(leavesOf(Call->getArgOperand(1)));
      Stretched.insert(Call->arg_begin(), Call->arg_end());
      Sets[Call] = All;
    }
    std::vector<CallInst *> Assignments = arrayCallsOf(Entry, ArrayBuiltin::BroadcastTo);
    for (CallInst *Call : Assignments)
      if (Call->getArgOperand(0) != Call->getArgOperand(1))
        Stretched.insert(Call->getArgOperand(1));
    for (CallInst *Call : arrayCallsOf(Entry, ArrayBuiltin::Stretchable))
      expandStride(Call);

    auto Results = map_to_vector(Calls, [&](CallInst *Call) { return expandExtent(Call); });
    for (CallInst *Call : Assignments) {
      requireFit(Call, leavesOf(Call->getArgOperand(1)), Call->getArgOperand(0));
      Call->eraseFromParent();
    }
    for (auto [Call, Result] : zip(Calls, Results))
      replaceAndErase(Call, Result);
  }

private:
  Leaves leavesOf(Value *Extent) const {
    Leaves Found = Sets.lookup(Extent);
    if (Found.empty())
      Found.insert(Extent);
    return Found;
  }

  void expandStride(CallInst *Call) {
    IRBuilder<> B(Call);
    Value *Stride = Call->getArgOperand(0);
    Value *Extent = Call->getArgOperand(1);
    bool IsSet = SetFor.lookup(Stride) == Extent;
    if (!IsSet && (isOne(Extent) || Stretched.contains(Extent) || leavesItsExtent(Call))) {
      Stride = B.CreateSelect(B.CreateICmpEQ(Extent, ConstantInt::get(Extent->getType(), 1)),
                              Constant::getNullValue(Stride->getType()), Stride);
      SetFor[Stride] = Extent;
    }
    replaceAndErase(Call, Stride);
  }

  Value *expandExtent(CallInst *Call) {
    IRBuilder<> B(Call);
    Leaves All = leavesOf(Call);
    Value *Result = All.back();
    for (Value *Leaf : reverse(drop_end(All)))
      Result =
          B.CreateSelect(B.CreateICmpEQ(Leaf, ConstantInt::get(Leaf->getType(), 1)), Result, Leaf);
    bool IsImplied = any_of(Call->users(), [&](User *Later) {
      ArrayBuiltin Which = arrayBuiltinOf(Later);
      return cast<Instruction>(Later)->getParent() == Call->getParent() &&
             (Which == ArrayBuiltin::Broadcast ||
              (Which == ArrayBuiltin::BroadcastTo && Later->getOperand(1) == Call &&
               !Sets.contains(Later->getOperand(0))));
    });
    // The first leaf is the result unless it is 1.
    if (!IsImplied)
      requireFit(Call, Leaves(All.begin() + 1, All.end()), Result);
    return Result;
  }

  static void requireFit(CallInst *Call, const Leaves &All, Value *Extent) {
    IRBuilder<> B(Call);
    for (Value *Leaf : All) {
      if (Leaf == Extent || isOne(Leaf))
        continue;
      Value *IsSame = B.CreateICmpEQ(Leaf, Extent);
      Value *IsOne = B.CreateICmpEQ(Leaf, ConstantInt::get(Leaf->getType(), 1));
      emitRequire(B, B.CreateOr(IsSame, IsOne), shapeProblem(*Call), Extent, Leaf);
    }
  }

  Function &Entry;
  DenseMap<Value *, Leaves> Sets;
  SmallPtrSet<Value *, 16> Stretched;
  /// For a stride, the extent whose being 1 makes it 0.
  DenseMap<Value *, Value *> SetFor;
};

} // namespace

void expandBroadcasts(Function &Entry, Optimizer &Passes) {
  foldEqualExtents(Entry);
  Passes.run(Optimizer::List::Short, Entry);
  while (foldEqualExtents(Entry))
    Passes.run(Optimizer::List::CleanUp, Entry);
  BroadcastExpander(Entry).run();
}

} // namespace vkkc::arrays
