#include "Calls/Frames.h"

#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace vkkc {
namespace {

/// Frames are counted in these, so that the alignment of each place in them is known.
constexpr unsigned UnitBytes = Address::MaxScale;

/// Returns the variable's offset.
uint64_t reserve(uint64_t &Used, const AllocaInst &Variable) {
  uint64_t Start = alignTo(Used, Variable.getAlign());
  Used = Start + rootBytes(&Variable, Variable.getDataLayout());
  return Start;
}

/// The address is worked out at each use, so that no call comes between the two.
void relocate(AllocaInst *Variable, function_ref<Value *(IRBuilderBase &)> AddressAt) {
  while (!Variable->use_empty()) {
    Use &Each = *Variable->use_begin();
    auto *User = cast<Instruction>(Each.getUser());
    if (isa<LifetimeIntrinsic>(User)) {
      User->eraseFromParent();
    } else if (auto *Phi = dyn_cast<PHINode>(User)) {
      IRBuilder<> B(Phi->getIncomingBlock(Each)->getTerminator());
      Phi->setIncomingValueForBlock(Phi->getIncomingBlock(Each), AddressAt(B));
    } else {
      IRBuilder<> B(User);
      Each = AddressAt(B);
    }
  }
  Variable->eraseFromParent();
}

} // namespace

Frames::Frames(Function &Entry, unsigned StackBytes) : Entry(Entry), StackBytes(StackBytes) {
  IRBuilder<> B(&*Entry.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  Array = createVariable(Entry, B.getInt8Ty());
  Stack = createVariable(Entry, B.getInt8Ty());
  Free = createVariable(Entry, B.getInt32Ty(), "free");
  B.CreateStore(B.getInt32(StackBytes / UnitBytes), Free);
}

void Frames::addFixed(AllocaInst *Variable) {
  uint64_t Offset = reserve(FixedBytes, *Variable);
  relocate(Variable,
           [&](IRBuilderBase &B) { return B.CreateInBoundsPtrAdd(Array, B.getInt64(Offset)); });
}

Value *Frames::isFull(IRBuilderBase &B, Frame &Wanted) {
  Value *Left = B.CreateLoad(B.getInt32Ty(), Free);
  return Wanted.SizeUsers.emplace_back(B.Insert(new ICmpInst(ICmpInst::ICMP_ULT, Left, Left)));
}

void Frames::push(IRBuilderBase &B, Frame &Own) {
  Value *Left = B.CreateLoad(B.getInt32Ty(), Free);
  B.CreateStore(Own.SizeUsers.emplace_back(B.Insert(BinaryOperator::CreateSub(Left, Left))), Free);
}

void Frames::pop(IRBuilderBase &B, Frame &Own) {
  Value *Left = B.CreateLoad(B.getInt32Ty(), Free);
  B.CreateStore(Own.SizeUsers.emplace_back(B.Insert(BinaryOperator::CreateAdd(Left, Left))), Free);
}

void Frames::place(const Frame &Own) {
  HasStack = true;
  uint64_t Bytes = 0;
  for (AllocaInst *Variable : Own.Variables) {
    uint64_t Offset = reserve(Bytes, *Variable);
    relocate(Variable, [&](IRBuilderBase &B) {
      Value *Units = B.CreateZExt(B.CreateLoad(B.getInt32Ty(), Free), B.getInt64Ty());
      Value *Start = B.CreateInBoundsGEP(ArrayType::get(B.getInt8Ty(), UnitBytes), Stack, Units);
      return B.CreateInBoundsPtrAdd(Start, B.getInt64(Offset));
    });
  }
  for (Instruction *I : Own.SizeUsers)
    I->setOperand(1, ConstantInt::get(I->getOperand(0)->getType(), divideCeil(Bytes, UnitBytes)));
}

void Frames::finish() {
  uint64_t StackStart = alignTo(FixedBytes, UnitBytes);
  Type *Word = Type::getInt32Ty(Entry.getContext());
  AllocaInst *Whole = createVariable(
      Entry, ArrayType::get(Word, (StackStart + (HasStack ? StackBytes : 0)) / 4), "stack");
  Whole->setAlignment(Align(UnitBytes));
  replaceAndErase(Array, Whole);
  relocate(Stack,
           [&](IRBuilderBase &B) { return B.CreateInBoundsPtrAdd(Whole, B.getInt64(StackStart)); });
}

} // namespace vkkc
