#include "vkkc/Transforms/Workarounds.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Dependents.h"
#include "vkkc/IR/HostValues.h"
#include "vkkc/IR/MatrixTypes.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace vkkc {
namespace {

bool isKnownOnlyAtLaunch(const Instruction &I) {
  return isa<LoadInst>(I) || !is_contained({Builtin::None, Builtin::SpecConstant,
                                            Builtin::PipelineValue, Builtin::MatrixLength},
                                           builtinOf(&I));
}

bool isLinear(const Instruction &I) {
  if (auto *Union = dyn_cast<PossiblyDisjointInst>(&I))
    return Union->isDisjoint();
  return isa<PHINode, CastInst, CallInst, AddOperator, SubOperator, MulOperator, ShlOperator>(I);
}

/// Hiding an index that unrolling would have made a constant sends the array to memory.
class Indices {
public:
  explicit Indices(Function &Entry) : Dominators(Entry), Loops(Dominators) {
    for (Instruction &I : instructions(Entry)) {
      if (isKnownOnlyAtLaunch(I))
        FromData.add(&I);
      if (!isLinear(I))
        NotLinear.add(&I);
    }
    for (DomTreeNode *Node : depth_first(Dominators.getRootNode()))
      if (FromData.contains(Node->getBlock()->getTerminator()))
        followBranch(*Node);
  }

  /// A sum of counters is left in any loop: an array's length can bound it, and shaders are full
  /// of them.
  bool mayBecomeConstant(const Value *Index) const {
    return !FromData.contains(Index) &&
           !(FromOpenLoop.contains(Index) && NotLinear.contains(Index));
  }

private:
  /// Data decides which way this block goes.
  void followBranch(DomTreeNode &Node) {
    for (DomTreeNode *Child : Node.children())
      if (!Loops.isLoopHeader(Child->getBlock()))
        for (PHINode &Phi : Child->getBlock()->phis())
          FromData.add(&Phi);
    for (Loop *Left = Loops.getLoopFor(Node.getBlock());
         Left && Left->isLoopExiting(Node.getBlock()); Left = Left->getParentLoop())
      for (PHINode &Counter : Left->getHeader()->phis())
        FromOpenLoop.add(&Counter);
  }

  DominatorTree Dominators;
  LoopInfo Loops;
  Dependents FromData;
  Dependents FromOpenLoop;
  Dependents NotLinear;
};

void hideIndex(const Access &Each) {
  Address At = Each.address();
  // A constant lane of a vector stays in sight.
  unsigned Unit = std::min<unsigned>(
      At.Scale, Each.I->getDataLayout().getTypeStoreSize(rootType(At.Root)->getArrayElementType()));
  IRBuilder<> B(Each.I);
  Value *Hidden = emitHidden(B, At.index(B, Unit));
  Each.setPointer(Address{At.Root, Hidden, Unit, At.Offset & (Unit - 1)}.emit(B));
}

/// The crash needs elements that the driver knows to be equal, so Count makes each look different.
Value *hideConstants(IRBuilderBase &B, Value *Stored, unsigned &Count) {
  if (auto *Insert = dyn_cast<InsertElementInst>(Stored)) {
    Value *Others = hideConstants(B, Insert->getOperand(0), Count);
    return B.CreateInsertElement(Others, hideConstants(B, Insert->getOperand(1), Count),
                                 Insert->getOperand(2));
  }
  auto *Known = dyn_cast<Constant>(Stored);
  if (!Known || isa<UndefValue>(Known))
    return Stored;
  Type *Ty = Known->getType();
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty)) {
    Value *Lanes = PoisonValue::get(Ty);
    for (unsigned Lane = 0; Lane < Vector->getNumElements(); ++Lane)
      Lanes = B.CreateInsertElement(
          Lanes, hideConstants(B, Known->getAggregateElement(Lane), Count), B.getInt32(Lane));
    return Lanes;
  }
  Value *Zero = emitHiddenZero(B);
  ++Count;
  if (Ty->isIntegerTy())
    return B.CreateXor(Known, B.CreateZExt(B.CreateMul(Zero, B.getInt32(Count)), Ty));
  // Arithmetic could change a subnormal or a NaN.
  return B.CreateSelect(B.CreateIsNull(Zero), Known, ConstantFP::get(Ty, -double(Count)));
}

} // namespace

Error hidePrivateArrays(Function &Entry, const PassContext &Context) {
  std::vector<Access> Indexed = accessesOf(Entry);
  erase_if(Indexed, [](const Access &Each) {
    Address At = Each.address();
    return !At.Units || rootKind(At.Root) != RootKind::Private;
  });
  if (Indexed.empty())
    return Error::success();
  auto Matrices = inferMatrixTypes(Entry);
  if (!Matrices)
    return Matrices.takeError();

  Indices Known(Entry);
  DenseSet<Value *> Roots;
  for (const Access &Each : Indexed) {
    Address At = Each.address();
    if (Known.mayBecomeConstant(At.Units))
      continue;
    if (Context.Plan.needs(Workaround::HidePrivateIndices))
      hideIndex(Each);
    // A constant there stands for a matrix.
    if (!Matrices->contains(At.Root) && Context.Plan.needs(Workaround::HidePrivateConstants))
      Roots.insert(At.Root);
  }
  unsigned Count = 0;
  for (StoreInst *Store : snapshot<StoreInst>(Entry)) {
    IRBuilder<> B(Store);
    if (Roots.contains(Access::of(*Store)->address().Root))
      Store->setOperand(0, hideConstants(B, Store->getValueOperand(), Count));
  }
  return Error::success();
}

} // namespace vkkc
