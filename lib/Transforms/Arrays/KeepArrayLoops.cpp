// The headers spell out each statement's loop, which host mode runs too. This answers
// what they ask about shapes and about arrays that may be one.

#include "vkkc/Transforms/Arrays.h"

#include "Arrays/ArrayBuiltins.h"
#include "Arrays/Plan/Traversal.h"
#include "Arrays/Read/WatchCallables.h"
#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Analysis/InstSimplifyFolder.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace vkkc {
namespace {

using namespace arrays;

/// For two of a kernel's arguments the host knows, and the driver drops the checks that follow.
Value *mayShare(CallInst *Call, const Kernel &Description) {
  IRBuilder<> B(Call);
  Value *First = getUnderlyingObject(Call->getArgOperand(0), 0);
  Value *Second = getUnderlyingObject(Call->getArgOperand(1), 0);
  bool May = mayShareArray(First, Second);
  const Argument *One = argumentOf(First, Description);
  const Argument *Other = argumentOf(Second, Description);
  if (!May || One == Other || !One || !Other)
    return B.getInt1(May);
  auto [Earlier, Later] = std::minmax(One->Name, Other->Name);
  return emitSpecializedTest(B, Expression::between(Expression::Op::Overlaps, Earlier, Later));
}

Error expandCheck(CallInst *Call) {
  IRBuilder<InstSimplifyFolder> B(Call->getContext(), InstSimplifyFolder(Call->getDataLayout()));
  B.SetInsertPoint(Call);
  Value *First = Call->getArgOperand(0);
  Value *Second = Call->getArgOperand(1);
  Value *One = ConstantInt::get(First->getType(), 1);
  Value *Result = arrayBuiltinOf(Call) == ArrayBuiltin::Broadcast
                      ? B.CreateSelect(B.CreateICmpEQ(First, One), Second, First)
                      : First;
  Value *Differs = B.CreateICmpNE(Second, Result);
  Value *Fails = B.CreateAnd(Differs, B.CreateICmpNE(Second, One));
  if (Fails == B.getTrue() && isa<ConstantInt>(First) && isa<ConstantInt>(Second))
    return errorAt(*Call, shapeProblem(*Call) + ": extents " +
                              Twine(constantOperand<int64_t>(*Call, 0)) + " and " +
                              Twine(constantOperand<int64_t>(*Call, 1)));
  if (Fails != B.getFalse()) {
    enterIf(B, Fails);
    emitReport(B, shapeProblem(*Call), {{"extent", First}, {"other extent", Second}});
  }
  if (!Call->getType()->isVoidTy())
    Call->replaceAllUsesWith(Result);
  Call->eraseFromParent();
  return Error::success();
}

/// An expression may outlive a temporary array that it refers to. A private array has its room
/// for the whole kernel anyway, so keeping its elements too costs nothing.
void keepTemporariesAlive(Function &F) {
  for (IntrinsicInst *Call : snapshot<IntrinsicInst>(F))
    if (Call->getIntrinsicID() == Intrinsic::lifetime_end)
      Call->eraseFromParent();
}

/// Leaves indices to --check=bounds, and gives an empty slice the start 0.
void simplifySubscripts(Function &F) {
  for (CallInst *Call : snapshot<CallInst>(F)) {
    IRBuilder<> B(Call);
    if (ArrayBuiltin Which = arrayBuiltinOf(Call); Which == ArrayBuiltin::Index) {
      Call->eraseFromParent();
    } else if (Which == ArrayBuiltin::SliceStart || Which == ArrayBuiltin::Stretchable) {
      Value *Count = Call->getArgOperand(1);
      Value *Special = ConstantInt::get(Count->getType(), Which == ArrayBuiltin::Stretchable);
      replaceAndErase(Call, B.CreateSelect(B.CreateICmpEQ(Count, Special),
                                           Constant::getNullValue(Call->getType()),
                                           Call->getArgOperand(0)));
    }
  }
}

} // namespace

Error keepArrayLoops(Function &F, const PassContext &Context) {
  simplifySubscripts(F);
  if (none_of(instructions(F),
              [](Instruction &I) { return arrayBuiltinOf(&I) != ArrayBuiltin::None; }))
    return Error::success();
  keepTemporariesAlive(F);
  // The second round puts in registers what only the dead descriptions kept in memory.
  Context.Passes.run(Optimizer::List::CleanUp, F);
  Context.Passes.run(Optimizer::List::CleanUp, F);
  for (ArrayBuiltin Which : {ArrayBuiltin::Temporary, ArrayBuiltin::Dispatch})
    for (CallInst *Call : arrayCallsOf(F, Which))
      return errorAt(*Call, "this needs scratch memory, which only the statements of a "
                            "[[vkk::array_kernel]] have; elsewhere use vkk::local");
  if (watchCallables(F)) {
    if (Error Failure = Context.Calls.flatten(F))
      return Failure;
    simplifySubscripts(F);
    Context.Passes.run(Optimizer::List::CleanUp, F);
  }
  for (CallInst *Call : arrayCallsOf(F, ArrayBuiltin::MayShare))
    replaceAndErase(Call, mayShare(Call, Context.Description));
  for (ArrayBuiltin Which : {ArrayBuiltin::Broadcast, ArrayBuiltin::BroadcastTo})
    for (CallInst *Call : arrayCallsOf(F, Which))
      if (Error Failure = expandCheck(Call))
        return Failure;
  for_each(arrayCallsOf(F, ArrayBuiltin::Require), expandRequire);
  Context.Passes.run(Optimizer::List::CleanUp, F);
  return Error::success();
}

} // namespace vkkc
