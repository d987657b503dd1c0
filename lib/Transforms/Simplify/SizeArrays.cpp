#include "vkkc/Transforms/Simplify.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/HostTranslator.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/IR/CFG.h>

using namespace llvm;

namespace vkkc {
namespace {

using Op = Expression::Op;

bool dependsOnSpec(const Value *V, unsigned Depth = 0) {
  const auto *I = dyn_cast<Instruction>(V);
  return I && Depth < 8 &&
         (builtinOf(I) == Builtin::SpecConstant ||
          any_of(
              I->operands(),
              [&](const Value *Operand) { return dependsOnSpec(Operand, Depth + 1); }));
}

/// Whether the value of a `spec` may keep every invocation away from Block.
bool isChosenBySpec(BasicBlock *Block) {
  return any_of(inverse_depth_first(Block), [&](BasicBlock *Before) {
    Instruction *Branch = Before->getTerminator();
    return Before != Block && Branch->getNumSuccessors() > 1 && dependsOnSpec(Branch) &&
           !is_contained(depth_first(Block), Before);
  });
}

using Counts = MapVector<CallInst *, std::optional<Expression>>;

/// For each array, its length if the host can work that out before it chooses a variant.
Counts countsOf(Function &Entry, const Kernel &Description) {
  Counts Found;
  SmallVector<CallInst *> Calls = callsOf(Entry, Builtin::UseOnly);
  if (Calls.empty())
    return Found;
  HostTranslator Host(Entry, Description, /*ForPipeline=*/true);
  for (CallInst *Call : Calls) {
    std::optional<Expression> Count = Host.of(Call->getArgOperand(1));
    bool NeedsVariant = Count && Count->uses(Op::LocalSize) && !Description.Cooperates;
    Found[Call] = NeedsVariant ? std::nullopt : Count;
  }
  return Found;
}

/// Returns Known if the launch checks it, and so may size the array by it.
std::optional<Expression> checkCount(CallInst *Call, const std::optional<Expression> &Known,
                                     Kernel &Description) {
  Value *Count = Call->getArgOperand(1);
  auto Capacity = constantOperand<int>(*Call, 2);
  if (Known && !Known->constant() && !isChosenBySpec(Call->getParent())) {
    SourceFrame Where = CallChain::of(*Call).userFrame();
    Description.Preconditions.push_back(
        {both(less(-1, *Known), less(*Known, Capacity + 1)),
         "the length of the array at " + portableFileName(*Call->getModule(), Where.File) + ":" +
             std::to_string(Where.Line) + " must be from 0 to " + std::to_string(Capacity)});
    return Known;
  }
  IRBuilder<> B(Call);
  enterIf(B, B.CreateICmpUGT(Count, B.getInt32(Capacity)));
  emitReport(B, "array length is negative or above its capacity",
             {{"length", Count}, {"capacity", B.getInt32(Capacity)}});
  return std::nullopt;
}

} // namespace

void sizeArrays(Function &Entry, const PassContext &Context) {
  const DataLayout &Layout = Entry.getDataLayout();
  MapVector<Value *, std::optional<Expression>> Sizes;
  for (auto &[Call, Known] : countsOf(Entry, Context.Description)) {
    std::optional<Expression> Count = checkCount(Call, Known, Context.Description);
    APInt Start(64, 0);
    Value *Root = Call->getArgOperand(0)->stripAndAccumulateConstantOffsets(Layout, Start, true);
    auto ElementBytes = constantOperand<int64_t>(*Call, 3);
    uint64_t End = Start.getZExtValue() + constantOperand<uint64_t>(*Call, 2) * ElementBytes;
    Call->eraseFromParent();
    if (!isa<AllocaInst>(Root) && !isSharedArray(Root))
      continue;

    std::optional<Expression> Bytes;
    if (Count && End == rootBytes(Root, Layout))
      Bytes = Start.getSExtValue() + *Count * ElementBytes;
    auto [Size, IsFirst] = Sizes.insert({Root, Bytes});
    if (!IsFirst && Size->second != Bytes)
      Size->second =
          Size->second && Bytes ? std::optional(larger(*Size->second, *Bytes)) : std::nullopt;
  }

  for (auto &[Root, Bytes] : Sizes) {
    if (!Bytes)
      continue;
    // Another kernel may reach the same call site, and size it otherwise.
    Value *Own = isa<AllocaInst>(Root) ? Root : retypeRoot(Root, rootType(Root), Entry);
    setSpecializedBytes(Own, *Bytes);
  }
}

} // namespace vkkc
