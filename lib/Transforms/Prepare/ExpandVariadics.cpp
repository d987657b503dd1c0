// A `va_list` is a pointer into the array, in which each argument takes a multiple of eight bytes.

#include "vkkc/Transforms/Prepare.h"

#include "vkkc/IR/Rewriting.h"

#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace vkkc {
namespace {

constexpr Align SlotAlignment = Align::Constant<8>();

uint64_t slotBytes(Type *Ty, const DataLayout &Layout) {
  return alignTo(Layout.getTypeAllocSize(Ty), SlotAlignment);
}

/// List is the function's own array, or null if it has none.
void expandListOperations(Function &F, Value *List) {
  for (Instruction *I : snapshot(F)) {
    if (!isa<VAArgInst, VACopyInst, VAEndInst>(I) && !(List && isa<VAStartInst>(I)))
      continue;
    IRBuilder<> B(I);
    if (isa<VAStartInst>(I)) {
      B.CreateStore(List, I->getOperand(0));
    } else if (isa<VACopyInst>(I)) {
      B.CreateStore(B.CreateLoad(B.getPtrTy(), I->getOperand(1)), I->getOperand(0));
    } else if (isa<VAArgInst>(I)) {
      Value *Slot = B.CreateLoad(B.getPtrTy(), I->getOperand(0));
      B.CreateStore(B.CreatePtrAdd(Slot, B.getInt64(slotBytes(I->getType(), F.getDataLayout()))),
                    I->getOperand(0));
      I->replaceAllUsesWith(B.CreateAlignedLoad(I->getType(), Slot, SlotAlignment));
    }
    I->eraseFromParent();
  }
}

void passInArray(CallInst &Call, Function &Fixed) {
  unsigned Named = Fixed.arg_size() - 1;
  const DataLayout &Layout = Fixed.getDataLayout();
  uint64_t Bytes = 0;
  for (const Value *Each : drop_begin(Call.args(), Named))
    Bytes += slotBytes(Each->getType(), Layout);
  IRBuilder<> B(&Call);
  AllocaInst *Array =
      createVariable(*Call.getFunction(), ArrayType::get(B.getInt8Ty(), Bytes), "arguments");
  Array->setAlignment(SlotAlignment);
  Bytes = 0;
  for (Value *Each : drop_begin(Call.args(), Named)) {
    B.CreateAlignedStore(Each, B.CreatePtrAdd(Array, B.getInt64(Bytes)), SlotAlignment);
    Bytes += slotBytes(Each->getType(), Layout);
  }
  SmallVector<Value *> Arguments(Call.arg_begin(), Call.arg_begin() + Named);
  Arguments.push_back(Array);
  CallInst *Made = B.CreateCall(&Fixed, Arguments);
  Made->setCallingConv(Call.getCallingConv());
  replaceAndErase(&Call, Made);
}

/// The original is left with no body, for any use that is no direct call.
Function &moveBodyToFixedForm(Function &F) {
  SmallVector<Type *> Parameters(F.getFunctionType()->params());
  Parameters.push_back(PointerType::get(F.getContext(), 0));
  Function &Fixed = *Function::Create(FunctionType::get(F.getReturnType(), Parameters, false),
                                      F.getLinkage(), F.getName() + ".fixed", F.getParent());
  Fixed.copyAttributesFrom(&F);
  Fixed.setSubprogram(F.getSubprogram());
  Fixed.splice(Fixed.begin(), &F);
  for (auto [Old, New] : zip(F.args(), Fixed.args()))
    Old.replaceAllUsesWith(&New);
  F.deleteBody();
  F.setComdat(nullptr);
  return Fixed;
}

} // namespace

void expandVariadics(Module &M) {
  for (Function *F : to_vector(make_pointer_range(M))) {
    // One that ignores its arguments is inlined as it is.
    if (!F->isVarArg() || snapshot<VAStartInst>(*F).empty()) {
      expandListOperations(*F, nullptr);
      continue;
    }
    Function &Fixed = moveBodyToFixedForm(*F);
    expandListOperations(Fixed, Fixed.getArg(F->arg_size()));
    for (User *Each : make_early_inc_range(F->users()))
      if (auto *Call = dyn_cast<CallInst>(Each); Call && Call->getCalledFunction() == F)
        passInArray(*Call, Fixed);
  }
}

} // namespace vkkc
