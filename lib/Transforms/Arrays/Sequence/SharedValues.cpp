#include "Arrays/Sequence/SharedValues.h"

#include "Arrays/Read/Captures.h"
#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/Entry.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace vkkc::arrays {
namespace {

/// A whole word at the least, since a narrower store would need a device feature or atomics.
Type *slotTypeOf(Type *Ty) {
  bool IsNarrow = !Ty->isPointerTy() && !Ty->isAggregateType() && Ty->getPrimitiveSizeInBits() < 32;
  return IsNarrow ? Type::getInt32Ty(Ty->getContext()) : Ty;
}

/// Each step numbers the roots in its own way, so only a device address means the same in all.
bool holdsPointer(Instruction *Held) {
  if (Held->getType()->isPointerTy() && !hasPhysicalAddresses(*Held->getModule()))
    return true;
  // The difference of two addresses is a plain number.
  SetVector<Value *> Roots;
  SmallPtrSet<Value *, 8> Seen{Held};
  for (SmallVector<Value *> Work{Held}; !Work.empty();) {
    Value *Part = Work.pop_back_val();
    if (isa<PtrToIntInst>(Part) || Part->getType()->isPointerTy())
      findAddressesIn(Part, Roots);
    else if (isa<PHINode, SelectInst>(Part))
      copy_if(cast<User>(Part)->operand_values(), std::back_inserter(Work),
              [&](Value *Operand) { return Seen.insert(Operand).second; });
  }
  return !Roots.empty();
}

Error refusePointer(const Instruction &At) {
  return errorAt(At, "cannot schedule this: a pointer or a view that is picked from a local array "
                     "at run time cannot be kept across array statements");
}

} // namespace

Value *slotAddress(IRBuilderBase &B, uint32_t Offset) {
  return B.CreatePtrAdd(bufferWithRole(*B.GetInsertBlock()->getParent(), BufferRole::Scratch),
                        B.getInt64(Offset));
}

Value *SharedValues::slotOf(IRBuilderBase &B, Value *Original) {
  if (!Slots.contains(Original)) {
    const DataLayout &Layout = B.GetInsertBlock()->getDataLayout();
    Type *Ty = slotTypeOf(Original->getType());
    Slots[Original] =
        Memory.addSlot(Layout.getTypeAllocSize(Ty), Layout.getABITypeAlign(Ty).value());
  }
  return slotAddress(B, Slots[Original]);
}

void SharedValues::store(IRBuilderBase &B, Value *Original, Value *Copy) {
  Type *Ty = Copy->getType();
  if (Type *Kept = slotTypeOf(Ty); Kept != Ty)
    Copy = B.CreateZExt(B.CreateBitCast(Copy, B.getIntNTy(Ty->getPrimitiveSizeInBits())), Kept);
  B.CreateStore(Copy, slotOf(B, Original));
}

Value *SharedValues::load(IRBuilderBase &B, Value *Original) {
  if (Instruction *Definition = Definitions.lookup(Original);
      Definition && !Slots.contains(Original)) {
    IRBuilder<> There(&**Definition->getInsertionPointAfterDef());
    store(There, Original, Definition);
  }
  Type *Ty = Original->getType();
  Value *Kept = B.CreateLoad(slotTypeOf(Ty), slotOf(B, Original));
  if (Kept->getType() == Ty)
    return Kept;
  return B.CreateBitCast(B.CreateTrunc(Kept, B.getIntNTy(Ty->getPrimitiveSizeInBits())), Ty);
}

void SharedValues::noteVariable(AllocaInst *Original, AllocaInst *Copy, bool Repeats) {
  Variables[Original].Copies.push_back(Copy);
  Variables[Original].Repeats |= Repeats;
}

Error SharedValues::finish() {
  for (Value *Original : make_first_range(Slots))
    if (holdsPointer(cast<Instruction>(Original)))
      return refusePointer(*cast<Instruction>(Original));
  for (auto &[Original, Each] : Variables) {
    if (Each.Copies.size() == 1 && !Each.Repeats)
      continue;
    for (StoreInst *Store : snapshot<StoreInst>(*Original->getFunction())) {
      SetVector<Value *> Held;
      if (Each.Copies.size() > 1 && getUnderlyingObject(Store->getPointerOperand(), 0) == Original)
        findAddressesIn(Store->getValueOperand(), Held);
      if (!Held.empty())
        return refusePointer(*Store);
    }
    std::optional<TypeSize> Bytes = Original->getAllocationSize(Original->getDataLayout());
    if (!Bytes)
      continue; // A later stage refuses it.
    uint32_t Offset = Memory.addSlot(*Bytes, std::max<unsigned>(Original->getAlign().value(), 4));
    for (AllocaInst *Copy : Each.Copies) {
      IRBuilder<> B(&*Copy->getParent()->getFirstNonPHIOrDbgOrAlloca());
      replaceAndErase(Copy, slotAddress(B, Offset));
    }
  }
  return Error::success();
}

} // namespace vkkc::arrays
