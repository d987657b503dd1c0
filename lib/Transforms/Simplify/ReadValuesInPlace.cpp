// A struct that is indexed at run time cannot go into registers, so every invocation would copy it.

#include "vkkc/Transforms/Simplify.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Entry.h"
#include "vkkc/IR/Memory.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace vkkc {
namespace {

/// The loads and copies that read the variable which Fill sets, if nothing else can reach it.
std::optional<SmallVector<Instruction *>> readersOf(MemCpyInst &Fill) {
  SmallVector<Instruction *> Readers;
  SmallSetVector<Value *, 16> Pointers;
  Pointers.insert(Fill.getRawDest());
  for (size_t Index = 0; Index < Pointers.size(); ++Index) {
    for (Use &Each : Pointers[Index]->uses()) {
      auto *I = cast<Instruction>(Each.getUser());
      auto *Copy = dyn_cast<MemTransferInst>(I);
      if (isa<GetElementPtrInst, PHINode, SelectInst>(I))
        Pointers.insert(I);
      else if (isa<LoadInst>(I) || (Copy && &Each == &Copy->getRawSourceUse()))
        Readers.push_back(I);
      else if (I != &Fill && !isa<ICmpInst>(I))
        return std::nullopt;
    }
  }
  return Readers;
}

/// The optimizer may have counted on more alignment than the spill region gives.
void limitAlignment(Instruction &Reader, Align Most) {
  if (auto *Load = dyn_cast<LoadInst>(&Reader))
    Load->setAlignment(std::min(Load->getAlign(), Most));
  else if (auto &Copy = cast<MemTransferInst>(Reader); Copy.getSourceAlign())
    Copy.setSourceAlignment(std::min(*Copy.getSourceAlign(), Most));
}

void readInPlace(MemCpyInst &Fill, const DominatorTree &Tree) {
  auto *Variable = dyn_cast<AllocaInst>(Fill.getRawDest());
  auto *Source = dyn_cast<GetElementPtrInst>(Fill.getRawSource());
  if (!Variable || !Source || roleOf(getUnderlyingObject(Source)) != BufferRole::Service)
    return;
  const DataLayout &Layout = Fill.getDataLayout();
  MapVector<Value *, APInt> Scales;
  APInt Offset(Layout.getIndexTypeSizeInBits(Source->getType()), 0);
  for (Value *Step = Source; auto *Part = dyn_cast<GEPOperator>(Step);
       Step = Part->getPointerOperand())
    Part->collectOffset(Layout, Offset.getBitWidth(), Scales, Offset);
  Align Known = commonAlignment(Align(Address::MaxScale), Offset.getZExtValue());
  for (const APInt &Scale : make_second_range(Scales))
    Known = commonAlignment(Known, Scale.getZExtValue());

  std::optional<SmallVector<Instruction *>> Readers = readersOf(Fill);
  if (!Readers ||
      !all_of(Variable->uses(), [&](Use &Each) { return Tree.dominates(Source, Each); }))
    return;
  for (Instruction *Reader : *Readers)
    limitAlignment(*Reader, Known);
  Fill.eraseFromParent();
  Variable->replaceAllUsesWith(Source);
  Variable->eraseFromParent();
}

} // namespace

void readValuesInPlace(Function &Entry, const PassContext &Context) {
  // Checks of bounds need the variable's own.
  if (Context.Options.CheckBounds || !callsOf(Entry, Builtin::Report).empty())
    return;
  DominatorTree Tree(Entry);
  for (Instruction &I : make_early_inc_range(Entry.getEntryBlock()))
    if (auto *Fill = dyn_cast<MemCpyInst>(&I))
      readInPlace(*Fill, Tree);
}

} // namespace vkkc
