// A variable that a callable captures by reference stays in memory, where the host cannot follow it
// into a shape. LLVM forwards such a store too, but gives up after some hundred instructions.

#include "Arrays/Read/ForwardVariables.h"

#include "Arrays/ArrayBuiltins.h"
#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace vkkc::arrays {
namespace {

/// The bytes of a load or store, if they are at a constant place in their variable.
std::optional<std::pair<int64_t, int64_t>> bytesOf(Instruction &Access) {
  if (!isa<LoadInst, StoreInst>(Access))
    return std::nullopt;
  const DataLayout &Layout = Access.getDataLayout();
  int64_t Start = 0;
  if (!isa<AllocaInst>(
          GetPointerBaseWithConstantOffset(getLoadStorePointerOperand(&Access), Start, Layout)))
    return std::nullopt;
  return std::pair{Start, Start + int64_t(Layout.getTypeStoreSize(getLoadStoreType(&Access)))};
}

using Writes = DenseMap<const Value *, std::vector<Instruction *>>;

/// By what they write to; nothing if one might write to any variable.
std::optional<Writes> writesOf(Function &Entry) {
  Writes Found;
  for (Instruction *I : snapshot(Entry)) {
    ArrayBuiltin Which = arrayBuiltinOf(I);
    Value *Pointer = isa<StoreInst>(I)    ? I->getOperand(1)
                     : isStatement(Which) ? I->getOperand(0)
                                          : nullptr;
    if (Pointer) {
      Value *Root = getUnderlyingObject(Pointer, 0);
      // A statement on an array that turns out to be private is refused.
      if (!isa<AllocaInst, llvm::Argument>(Root) && Which != ArrayBuiltin::Assign)
        return std::nullopt;
      Found[Root].push_back(I);
    } else if (I->mayWriteToMemory() && !isa<LoadInst>(I) && !isAssumeLikeIntrinsic(I) &&
               Which == ArrayBuiltin::None && builtinOf(I) != Builtin::CheckIndex &&
               builtinOf(I) != Builtin::Fault && builtinOf(I) != Builtin::Report) {
      return std::nullopt;
    }
  }
  return Found;
}

/// Null unless one store of the same bytes comes after every other write that can reach Load.
Value *storedValue(LoadInst &Load, ArrayRef<Instruction *> Others, const DominatorTree &Tree) {
  auto Read = bytesOf(Load);
  if (!Read || !Load.isSimple())
    return nullptr;
  std::vector<Instruction *> Before;
  copy_if(Others, std::back_inserter(Before), [&](Instruction *Write) {
    auto Written = bytesOf(*Write);
    return (!Written || (Written->first < Read->second && Read->first < Written->second)) &&
           isPotentiallyReachable(Write, &Load, nullptr, &Tree);
  });
  for (Instruction *Last : Before) {
    auto Follows = [&](Instruction *Write) {
      return Write != Last && isPotentiallyReachable(Last, Write, nullptr, &Tree);
    };
    if (bytesOf(*Last) == Read && getLoadStoreType(Last) == Load.getType() &&
        Tree.dominates(Last, &Load) && none_of(Before, Follows))
      return Last->getOperand(0);
  }
  return nullptr;
}

} // namespace

bool forwardVariables(Function &Entry) {
  std::optional<Writes> Written = writesOf(Entry);
  if (!Written)
    return false;
  DominatorTree Tree(Entry);
  bool HasChanged = false;
  for (LoadInst *Load : snapshot<LoadInst>(Entry)) {
    const Value *Root = getUnderlyingObject(Load->getPointerOperand(), 0);
    if (Value *Stored = storedValue(*Load, Written->lookup(Root), Tree)) {
      replaceAndErase(Load, Stored);
      HasChanged = true;
    }
  }
  return HasChanged;
}

} // namespace vkkc::arrays
