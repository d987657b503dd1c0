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
    // Poison would spread to the next variable in this place, if that is less than a word.
    if (isa<LifetimeIntrinsic>(User) ||
        (isa<StoreInst>(User) && isa<UndefValue>(User->getOperand(0)))) {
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

/// It ends, since the areas on a cycle of calls are empty.
void moveCalleesAfter(const Frames::Area &Caller) {
  uint64_t End = Caller.Start.value_or(0);
  for (AllocaInst *Variable : Caller.Variables)
    reserve(End, *Variable);
  for (Frames::Area *Callee : Caller.Callees) {
    if (Callee->Start && *Callee->Start >= End)
      continue;
    Callee->Start = End;
    moveCalleesAfter(*Callee);
  }
}

/// Returns where the area ends.
uint64_t fix(const Frames::Area &Own, AllocaInst *Array) {
  uint64_t End = Own.Start.value_or(0);
  for (AllocaInst *Variable : Own.Variables) {
    uint64_t Offset = reserve(End, *Variable);
    relocate(Variable,
             [&](IRBuilderBase &B) { return B.CreateInBoundsPtrAdd(Array, B.getInt64(Offset)); });
  }
  return End;
}

} // namespace

Frames::Frames(Function &Entry, unsigned StackBytes) : Entry(Entry), StackBytes(StackBytes) {
  IRBuilder<> B(&*Entry.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  Free = createVariable(Entry, B.getInt32Ty(), "free");
  B.CreateStore(B.getInt32(StackBytes / UnitBytes), Free);
}

void Frames::addFixed(AllocaInst *Variable, Area *In) {
  (In ? *In : Lasting).Variables.push_back(Variable);
  Owned.insert(Variable);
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

void Frames::addFrame(const Frame &Own) {
  Stacked.push_back(Own);
  Owned.insert(Own.Variables.begin(), Own.Variables.end());
}

uint64_t Frames::placeAreas(AllocaInst *Array) {
  Area AfterPassing;
  for (Area &Each : Passing) {
    Lasting.Callees.push_back(&Each);
    Each.Callees.push_back(&AfterPassing);
  }
  for (Area &Each : Areas)
    AfterPassing.Callees.push_back(&Each);
  moveCalleesAfter(Lasting);
  uint64_t End = fix(Lasting, Array);
  for (const Area &Each : concat<Area>(Passing, Areas))
    End = std::max(End, fix(Each, Array));
  return alignTo(End, UnitBytes);
}

void Frames::place(const Frame &Own, AllocaInst *Array, uint64_t StackStart) {
  uint64_t Bytes = 0;
  for (AllocaInst *Variable : Own.Variables) {
    uint64_t Offset = reserve(Bytes, *Variable);
    relocate(Variable, [&](IRBuilderBase &B) {
      Value *Units = B.CreateZExt(B.CreateLoad(B.getInt32Ty(), Free), B.getInt64Ty());
      Value *Start = B.CreateInBoundsGEP(ArrayType::get(B.getInt8Ty(), UnitBytes), Array, Units);
      return B.CreateInBoundsPtrAdd(Start, B.getInt64(StackStart + Offset));
    });
  }
  for (Instruction *I : Own.SizeUsers)
    I->setOperand(1, ConstantInt::get(I->getOperand(0)->getType(), divideCeil(Bytes, UnitBytes)));
}

void Frames::finish() {
  Type *Word = Type::getInt32Ty(Entry.getContext());
  AllocaInst *Array = createVariable(Entry, Word, "stack");
  Array->setAlignment(Align(UnitBytes));
  uint64_t StackStart = placeAreas(Array);
  for (const Frame &Each : Stacked)
    place(Each, Array, StackStart);
  Array->setAllocatedType(
      ArrayType::get(Word, (StackStart + (Stacked.empty() ? 0 : StackBytes)) / 4));
}

} // namespace vkkc
