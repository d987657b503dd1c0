#include "vkkc/Transforms/Simplify.h"

#include "vkkc/IR/Rewriting.h"

#include <llvm/Analysis/MemoryBuiltins.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace vkkc {
namespace {

/// Assembly with no text only hides a value from the optimizer: each output is its tied input.
void removeEmptyAssembly(CallInst *Call, const InlineAsm &Assembly) {
  InlineAsm::ConstraintInfoVector Constraints = Assembly.ParseConstraints();
  SmallVector<Value *> Operands;
  unsigned Next = 0;
  for (const InlineAsm::ConstraintInfo &Each : Constraints)
    Operands.push_back(Each.hasArg() ? Call->getArgOperand(Next++) : nullptr);

  IRBuilder<> B(Call);
  Value *Result = Call->getType()->isVoidTy() ? nullptr : PoisonValue::get(Call->getType());
  unsigned Output = 0;
  for (const InlineAsm::ConstraintInfo &Each : Constraints) {
    if (Each.Type != InlineAsm::isOutput || Each.isIndirect)
      continue;
    Value *Tied = Each.hasMatchingInput() ? Operands[Each.MatchingInput] : nullptr;
    Type *Wanted = Call->getType()->isStructTy() ? Call->getType()->getStructElementType(Output)
                                                 : Call->getType();
    if (!Tied || Tied->getType() != Wanted)
      return;
    Result = Call->getType()->isStructTy() ? B.CreateInsertValue(Result, Tied, Output++) : Tied;
  }
  if (Result)
    Call->replaceAllUsesWith(Result);
  Call->eraseFromParent();
}

} // namespace

void removeHints(Function &Entry) {
  for (CallInst *Call : snapshot<CallInst>(Entry))
    if (auto *Assembly = dyn_cast<InlineAsm>(Call->getCalledOperand());
        Assembly && StringRef(Assembly->getAsmString()).trim().empty())
      removeEmptyAssembly(Call, *Assembly);
  for (IntrinsicInst *Call : snapshot<IntrinsicInst>(Entry)) {
    switch (Call->getIntrinsicID()) {
    case Intrinsic::expect:
    case Intrinsic::expect_with_probability:
    case Intrinsic::annotation:
    case Intrinsic::ptr_annotation:
    case Intrinsic::launder_invariant_group:
    case Intrinsic::strip_invariant_group:
    case Intrinsic::arithmetic_fence:
    case Intrinsic::canonicalize: replaceAndErase(Call, Call->getArgOperand(0)); break;
    case Intrinsic::objectsize:
      replaceAndErase(Call, lowerObjectSizeCall(Call, Entry.getDataLayout(), nullptr, true));
      break;
    case Intrinsic::is_constant:
    case Intrinsic::invariant_start:
    case Intrinsic::stacksave:
      replaceAndErase(Call, Constant::getNullValue(Call->getType()));
      break;
    case Intrinsic::stackrestore:
    case Intrinsic::prefetch:
    case Intrinsic::donothing: Call->eraseFromParent(); break;
    default:
      if (Call->isAssumeLikeIntrinsic())
        Call->eraseFromParent();
    }
  }
  removeDeadCode(Entry);
}

} // namespace vkkc
