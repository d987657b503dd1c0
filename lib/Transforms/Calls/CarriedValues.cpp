#include "Calls/CarriedValues.h"

#include "vkkc/IR/Rewriting.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/IR/Dominators.h>

using namespace llvm;

namespace vkkc {
namespace {

/// A phi reads its operand at the end of the block that it comes from.
Instruction *readerOf(const Use &Each) {
  auto *Phi = dyn_cast<PHINode>(Each.getUser());
  return Phi ? Phi->getIncomingBlock(Each)->getTerminator() : cast<Instruction>(Each.getUser());
}

void replaceUse(Use &Each, Value *Same) {
  if (auto *Phi = dyn_cast<PHINode>(Each.getUser()))
    Phi->setIncomingValueForBlock(Phi->getIncomingBlock(Each), Same);
  else
    Each.set(Same);
}

void addAccessingBlocks(Value *Pointer, SmallVectorImpl<BasicBlock *> &Into) {
  for (User *Each : Pointer->users())
    if (isa<GetElementPtrInst>(Each))
      addAccessingBlocks(Each, Into);
    else
      Into.push_back(cast<Instruction>(Each)->getParent());
}

class Carrier {
public:
  explicit Carrier(BasicBlock &Dispatch) : Dominators(*Dispatch.getParent()) {
    for (DomTreeNode *Start : Dominators[&Dispatch]->children())
      for (DomTreeNode *Node : depth_first(Start))
        Pieces[Node->getBlock()] = Start->getBlock();
  }

  /// The address of a member is worked out again, so that one pointer is carried for all of them.
  void repeatIfMember(Value *Address) {
    auto *Step = dyn_cast<GetElementPtrInst>(Address);
    if (!Step || !Step->hasAllConstantIndices())
      return;
    SmallVector<Use *> Stranded = strandedUses(*Step);
    for (Use *Each : Stranded) {
      if (Each->get() != Step)
        continue;
      Instruction *Again = Step->clone();
      Again->insertBefore(readerOf(*Each));
      replaceUse(*Each, Again);
    }
    if (!Stranded.empty())
      repeatIfMember(Step->getPointerOperand());
  }

  /// Null if no use of it is beyond a call.
  AllocaInst *carry(Instruction &I) {
    SmallVector<Use *> Stranded = strandedUses(I);
    if (Stranded.empty())
      return nullptr;
    AllocaInst *Variable = createVariable(*I.getFunction(), I.getType());
    new StoreInst(&I, Variable, *I.getInsertionPointAfterDef());
    // The variable can change only in the piece that has I, so any other reads it once.
    MapVector<BasicBlock *, SmallVector<Use *>> ByPiece;
    for (Use *Each : Stranded) {
      BasicBlock *Piece = Pieces.lookup(readerOf(*Each)->getParent());
      if (Piece && Piece != Pieces.lookup(I.getParent()))
        ByPiece[Piece].push_back(Each);
      else
        replaceUse(*Each, new LoadInst(I.getType(), Variable, "", readerOf(*Each)));
    }
    for (auto &[Piece, Uses] : ByPiece) {
      Instruction *First = readerOf(*Uses.front());
      for (Use *Each : Uses)
        First = Dominators.findNearestCommonDominator(First, readerOf(*Each));
      Value *Read = new LoadInst(I.getType(), Variable, "", First);
      for (Use *Each : Uses)
        Each->set(Read);
    }
    return Variable;
  }

  bool spansPieces(ArrayRef<BasicBlock *> Blocks) const {
    return !all_equal(map_range(Blocks, [&](BasicBlock *Each) { return Pieces.lookup(Each); }));
  }

private:
  SmallVector<Use *> strandedUses(Instruction &I) const {
    SmallVector<Use *> Found;
    for (Use &Each : I.uses())
      if (!Dominators.dominates(&I, Each))
        Found.push_back(&Each);
    return Found;
  }

  DominatorTree Dominators;
  /// For each block, the highest below the switch that dominates it.
  DenseMap<BasicBlock *, BasicBlock *> Pieces;
};

} // namespace

std::vector<CarriedValue> carryValues(BasicBlock &Dispatch) {
  Carrier Values(Dispatch);
  for (Instruction *I : snapshot(*Dispatch.getParent()))
    Values.repeatIfMember(I);
  std::vector<CarriedValue> Carried;
  for (Instruction *I : snapshot(*Dispatch.getParent()))
    if (AllocaInst *Variable = Values.carry(*I))
      Carried.push_back({I, Variable});
  return Carried;
}

std::vector<AllocaInst *> variablesAcrossCalls(BasicBlock &Dispatch) {
  Carrier Values(Dispatch);
  DenseSet<BasicBlock *> After(df_begin(&Dispatch), df_end(&Dispatch));
  DenseSet<BasicBlock *> Before(idf_begin(&Dispatch), idf_end(&Dispatch));
  auto IsInLoop = [&](BasicBlock *Each) { return After.contains(Each) && Before.contains(Each); };
  std::vector<AllocaInst *> Variables = snapshot<AllocaInst>(*Dispatch.getParent());
  erase_if(Variables, [&](AllocaInst *Each) {
    SmallVector<BasicBlock *> Blocks;
    addAccessingBlocks(Each, Blocks);
    return none_of(Blocks, IsInLoop) || !Values.spansPieces(Blocks);
  });
  return Variables;
}

} // namespace vkkc
