#include "vkkc/Transforms/Workarounds.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/Manifest/DriverSwitches.h"

#include <llvm/IR/Dominators.h>

using namespace llvm;

namespace vkkc {
namespace {

/// Blocks are in order, so a construct is those from its header up to its merge.
DenseSet<const BasicBlock *> blocksInConstructs(Function &Entry) {
  DenseSet<const BasicBlock *> Inside;
  const BasicBlock *End = nullptr;
  for (BasicBlock &Block : Entry) {
    End = &Block == End ? nullptr : End;
    const Instruction *Mark = Block.getTerminator()->getPrevNode();
    if (End)
      Inside.insert(&Block);
    else if (Mark &&
             (builtinOf(Mark) == Builtin::LoopMerge || builtinOf(Mark) == Builtin::SwitchMerge))
      End = cast<BlockAddress>(Mark->getOperand(0))->getBasicBlock();
    // Nothing can be reused after a construct that ends the kernel.
    if (End && isa<ReturnInst>(End->front()))
      End = nullptr;
  }
  return Inside;
}

} // namespace

void touchBuffersFirst(Function &Entry) {
  DenseSet<const BasicBlock *> Inside = blocksInConstructs(Entry);
  if (Inside.empty())
    return;
  DominatorTree Dominators(Entry);
  SmallVector<Access> Untouched;
  for (auto &[Root, Accesses] : accessesByRoot(Entry)) {
    if (rootKind(Root) != RootKind::Buffer || isDeviceMemory(Root))
      continue;
    const BasicBlock *First = Accesses.front().I->getParent();
    bool IsLoadedEarlier = !Inside.contains(First) && all_of(Accesses, [&](const Access &Each) {
      return Dominators.dominates(First, Each.I->getParent());
    });
    if (!IsLoadedEarlier && any_of(drop_end(Accesses), [&](const Access &Each) {
          return Inside.contains(Each.I->getParent());
        }))
      Untouched.push_back(Accesses.front());
  }
  if (Untouched.empty())
    return;

  BasicBlock &Top = Entry.getEntryBlock();
  BasicBlock *Rest = Top.splitBasicBlock(Top.getFirstNonPHIOrDbgOrAlloca());
  BasicBlock *Never = BasicBlock::Create(Entry.getContext(), "never", &Entry, Rest);
  ReturnInst::Create(Entry.getContext(), Never);
  Top.getTerminator()->eraseFromParent();
  IRBuilder<> B(&Top);
  Value *AllBits = nullptr;
  for (const Access &Each : Untouched) {
    auto *Step = cast<GetElementPtrInst>(Each.pointer());
    Value *Start = B.Insert(GetElementPtrInst::Create(
        Step->getSourceElementType(), Step->getPointerOperand(), {B.getInt32(0), B.getInt32(0)}));
    Value *Length = emitBuiltin(B, Builtin::BufferLength, B.getInt32Ty(), {Start});
    AllBits = AllBits ? B.CreateAnd(AllBits, Length) : Length;
  }
  Value *IsLavapipe = emitBuiltin(B, Builtin::SpecConstant, B.getInt32Ty(),
                                  {B.getInt32(unsigned(DriverSwitch::Lavapipe))});
  Value *IsImpossible = B.CreateICmpEQ(B.CreateMul(AllBits, IsLavapipe), B.getInt32(~0U));
  emitBuiltin(B, Builtin::SelectionMerge, B.getVoidTy(), {BlockAddress::get(Rest)});
  B.CreateCondBr(IsImpossible, Never, Rest);
}

} // namespace vkkc
