#include "vkkc/Transforms/Globals.h"

#include "Globals/Marks.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"
#include "vkkc/IR/SourceNotes.h"
#include "vkkc/Transforms/Simplify.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/ReplaceConstant.h>

using namespace llvm;

namespace vkkc {
namespace {

/// Make gets a builder at the top of the function.
void replaceIn(Function &Entry, GlobalVariable &Global,
               function_ref<Value *(IRBuilderBase &)> Make) {
  convertUsersOfConstantsToInstructions({&Global}, &Entry, false);
  hoistVariables(Entry);
  IRBuilder<> B(&*Entry.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  Global.replaceUsesWithIf(Make(B), [&](Use &U) {
    auto *I = dyn_cast<Instruction>(U.getUser());
    return I && I->getFunction() == &Entry;
  });
}

Value *emitPrivateCopy(IRBuilderBase &B, GlobalVariable &Variable) {
  Module &M = *Variable.getParent();
  Align Alignment = M.getDataLayout().getPreferredAlign(&Variable);
  AllocaInst *Copy =
      createVariable(*B.GetInsertBlock()->getParent(), Variable.getValueType(), Variable.getName());
  Copy->setAlignment(Alignment);
  uint64_t Bytes = rootBytes(Copy, M.getDataLayout());
  if (Variable.getInitializer()->isNullValue()) {
    B.CreateMemSet(Copy, B.getInt8(0), Bytes, Alignment);
    return Copy;
  }
  auto *Initial = new GlobalVariable(M, Variable.getValueType(), true, GlobalValue::PrivateLinkage,
                                     Variable.getInitializer(), "initial");
  Initial->setAlignment(Alignment);
  B.CreateMemCpy(Copy, Alignment, Initial, Alignment, Bytes);
  return Copy;
}

/// The device library's allocator names these two.
void bindHeap(Function &Entry, unsigned Bytes) {
  GlobalVariable *Heap = Entry.getParent()->getNamedGlobal(HeapName);
  GlobalVariable *Size = Entry.getParent()->getNamedGlobal("__vkk_heap_bytes");
  replaceIn(Entry, *Heap, [&](IRBuilderBase &B) {
    // What an invocation gets when it goes on after running out must be inside it.
    AllocaInst *Array = createVariable(
        Entry, ArrayType::get(B.getInt32Ty(), std::max(Bytes, 2 * Address::MaxScale) / 4), "heap");
    Array->setAlignment(Align(Address::MaxScale));
    return Array;
  });
  for (LoadInst *Load : snapshot<LoadInst>(Entry))
    if (Load->getPointerOperand() == Size)
      replaceAndErase(Load, ConstantInt::get(Load->getType(), Bytes));
}

} // namespace

void bindGlobals(Function &Entry, const PassContext &Context) {
  const Kernel &Description = Context.Description;
  ArrayRef<Argument> Bound = ArrayRef(Description.Arguments).take_back(Context.Globals.size());
  for (auto [Global, Parameter] : zip_equal(Context.Globals, Bound)) {
    replaceIn(Entry, *Global, [&, Shown = &Parameter](IRBuilderBase &B) -> Value * {
      if (isBuffer(*Shown))
        return emitFirstElement(B, bufferOf(Entry, *Shown, Description), *Shown);
      return createArrayOfSharedView(Context.M, *Shown, Description, Align(Address::MaxScale));
    });
  }
}

void bindPrivateGlobals(Function &Entry, const PassContext &Context) {
  SmallVector<GlobalVariable *> Own;
  bool UsesHeap = false;
  forEachGlobal(Entry, [&](GlobalValue &Global, Instruction &) {
    UsesHeap |= Global.getName() == HeapName;
    if (auto *Variable = dyn_cast<GlobalVariable>(&Global);
        Variable && isOfInvocation(*Variable) && Variable->hasInitializer())
      Own.push_back(Variable);
  });
  for (IntrinsicInst *Call : snapshot<IntrinsicInst>(Entry))
    if (Call->getIntrinsicID() == Intrinsic::threadlocal_address &&
        is_contained(Own, Call->getArgOperand(0)))
      replaceAndErase(Call, Call->getArgOperand(0));
  for (GlobalVariable *Variable : Own)
    replaceIn(Entry, *Variable, [&](IRBuilderBase &B) { return emitPrivateCopy(B, *Variable); });
  if (UsesHeap && Context.Options.HeapBytes)
    bindHeap(Entry, areaBytes(Entry, PrivateArea::Heap).value_or(*Context.Options.HeapBytes));
}

} // namespace vkkc
