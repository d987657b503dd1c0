// The headers mark an assignment's loop with `watch`, and each call of a callable with
// `enter_callable`. Both end with `leave`, and they nest.

#include "Arrays/Read/WatchCallables.h"

#include "Arrays/ArrayBuiltins.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace vkkc::arrays {
namespace {

enum WatchOperand : std::uint8_t { WatchTarget, WatchCheck, WatchState };

struct Read {
  Instruction *At;
  Value *Pointer;
  Value *Bytes;
  Align Alignment;
};

std::optional<Read> readOf(Instruction &I) {
  if (auto *Copy = dyn_cast<MemTransferInst>(&I))
    return Read{&I, Copy->getRawSource(), Copy->getLength(), Copy->getSourceAlign().valueOrOne()};
  std::optional<Access> Found = Access::of(I);
  if (!Found || !Found->Reads || Found->isMatrix())
    return std::nullopt;
  return Read{&I, Found->pointer(),
              ConstantInt::get(Type::getInt64Ty(I.getContext()), Found->bytes()),
              Found->isPlain() ? getLoadStoreAlignment(&I) : Align(Found->bytes())};
}

/// Those in the marked regions inside the one that Watch opens.
std::vector<Read> readsOfCallables(CallInst *Watch) {
  std::vector<Read> Reads;
  SmallPtrSet<BasicBlock *, 16> Seen;
  SmallVector<std::pair<Instruction *, int>> Work{{Watch->getNextNode(), 0}};
  while (!Work.empty()) {
    auto [I, Depth] = Work.pop_back_val();
    for (; Depth >= 0 && !I->isTerminator(); I = I->getNextNode()) {
      ArrayBuiltin Which = arrayBuiltinOf(I);
      if (Which == ArrayBuiltin::Watch || Which == ArrayBuiltin::EnterCallable)
        ++Depth;
      else if (Which == ArrayBuiltin::Leave)
        --Depth;
      else if (std::optional<Read> Found = Depth > 0 ? readOf(*I) : std::nullopt)
        Reads.push_back(*Found);
    }
    if (Depth >= 0)
      for (BasicBlock *Next : successors(I))
        if (Seen.insert(Next).second)
          Work.emplace_back(&Next->front(), Depth);
  }
  return Reads;
}

} // namespace

bool mayShareArray(const Value *First, const Value *Second) {
  First = getUnderlyingObject(First, 0);
  Second = getUnderlyingObject(Second, 0);
  auto IsRoot = [](const Value *V) { return isa<llvm::Argument, AllocaInst, GlobalVariable>(V); };
  auto IsOpenBuffer = [](const Value *V) {
    return isa<llvm::Argument>(V) && !cast<llvm::Argument>(V)->hasNoAliasAttr();
  };
  return First == Second || !IsRoot(First) || !IsRoot(Second) ||
         (IsOpenBuffer(First) && IsOpenBuffer(Second));
}

bool watchCallables(Function &F) {
  for (CallInst *Watch : arrayCallsOf(F, ArrayBuiltin::Watch)) {
    auto *Check = cast<Function>(Watch->getArgOperand(WatchCheck));
    for (const Read &Each : readsOfCallables(Watch)) {
      if (!mayShareArray(Watch->getArgOperand(WatchTarget), Each.Pointer))
        continue;
      IRBuilder<> B(Each.At);
      B.SetCurrentDebugLocation(Watch->getDebugLoc());
      Value *Bytes = B.CreateZExtOrTrunc(Each.Bytes, B.getInt32Ty());
      B.CreateCall(Check, {Watch->getArgOperand(WatchState), Each.Pointer, Bytes,
                           B.getInt32(Each.Alignment.value())})
          ->setCallingConv(Check->getCallingConv());
    }
  }
  return removeWatches(F);
}

bool removeWatches(Function &F) {
  std::vector<Instruction *> Marks = snapshot(F);
  erase_if(Marks, [](Instruction *I) {
    return !is_contained({ArrayBuiltin::Watch, ArrayBuiltin::EnterCallable, ArrayBuiltin::Leave},
                         arrayBuiltinOf(I));
  });
  eraseTogether(Marks);
  return !Marks.empty();
}

} // namespace vkkc::arrays
