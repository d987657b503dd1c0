#include "vkkc/Transforms/Globals.h"

#include "Globals/Marks.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace vkkc {
namespace {

SmallVector<GlobalVariable *> frozenGlobalsOf(Function &Entry) {
  SmallVector<GlobalVariable *> Found;
  forEachGlobal(Entry, [&](GlobalValue &Global, Instruction &) {
    if (isFrozen(&Global))
      Found.push_back(cast<GlobalVariable>(&Global));
  });
  return Found;
}

struct Writes {
  explicit Writes(Function &Entry) {
    for (Instruction &I : instructions(Entry)) {
      if (std::optional<Access> Memory = Access::of(I); Memory && Memory->Writes)
        add(Memory->pointer(), I);
      else if (auto *Copy = dyn_cast<MemIntrinsic>(&I))
        add(Copy->getDest(), I);
      else if (auto *Call = dyn_cast<CallInst>(&I); Call && !Memory && !isa<IntrinsicInst>(Call))
        // As `frexp` does, before it is inlined.
        MayGoAnywhere |= any_of(Call->args(), [](Value *V) { return V->getType()->isPointerTy(); });
    }
  }

  void add(const Value *Pointer, Instruction &I) {
    SmallVector<const Value *> Roots;
    getUnderlyingObjects(Pointer, Roots, nullptr, 0);
    for (const Value *Root : Roots) {
      Seen.try_emplace(Root, &I);
      MayGoAnywhere |= !isa<llvm::Argument, AllocaInst, GlobalValue, ConstantData>(Root);
    }
  }

  /// The first that is seen to go to each root.
  DenseMap<const Value *, Instruction *> Seen;
  bool MayGoAnywhere = false;
};

/// C libraries build their error messages in these, and the user cannot mark them.
bool isStaticOfIncludedFunction(const GlobalVariable &Variable, const Instruction &Write) {
  CallChain Where = CallChain::of(Write);
  return (Variable.getName().starts_with("_ZZ") || Variable.getName().contains('.')) &&
         !Where.Frames.empty() && Where.Frames.front().File != Where.kernelFrame().File;
}

} // namespace

bool isFrozen(const Value *Root) {
  return isa<GlobalVariable>(Root) && cast<GlobalVariable>(Root)->hasAttribute(FrozenMark);
}

void markFrozenTogether(GlobalVariable &Table) { Table.addAttribute(FrozenMark, "together"); }

StringRef obstacleOf(const GlobalVariable &Variable) {
  return Variable.hasAttribute(ObstacleMark)
             ? Variable.getAttribute(ObstacleMark).getValueAsString()
             : "";
}

std::string describeWriteTo(const Value &Frozen) {
  bool HasName = cast<GlobalVariable>(Frozen).getAttribute(FrozenMark).getValueAsString().empty();
  return "a kernel cannot write " +
         (HasName ? "the global variable '" + demangle(Frozen.getName()) + "'"
                  : "a global variable") +
         "; mark it [[vkk::device]] to keep it on the device, as CUDA's __device__ does, or "
         "thread_local to give each invocation its own";
}

bool mayWriteFrozenGlobal(Function &Entry) {
  SmallVector<GlobalVariable *> Frozen = frozenGlobalsOf(Entry);
  if (Frozen.empty())
    return false;
  Writes All(Entry);
  return All.MayGoAnywhere ||
         any_of(Frozen, [&](GlobalVariable *Each) { return All.Seen.contains(Each); });
}

void thawGlobals(Function &Entry) {
  SmallVector<GlobalVariable *> Frozen = frozenGlobalsOf(Entry);
  if (Frozen.empty())
    return;
  Writes All(Entry);
  for (GlobalVariable *Each : Frozen)
    Each->setConstant(!All.MayGoAnywhere && !All.Seen.contains(Each));
}

Error freezeGlobals(Function &Entry) {
  SmallVector<GlobalVariable *> Frozen = frozenGlobalsOf(Entry);
  if (Frozen.empty())
    return Error::success();
  Writes All(Entry);
  Error Errors = Error::success();
  for (GlobalVariable *Each : Frozen) {
    Each->setConstant(true);
    if (Instruction *Write = All.Seen.lookup(Each);
        Write && isStaticOfIncludedFunction(*Each, *Write))
      warnAt(*Write, "this is a fault if it runs: " + describeWriteTo(*Each));
    else if (Write)
      Errors = joinErrors(std::move(Errors), errorAt(*Write, describeWriteTo(*Each)));
  }
  return Errors;
}

} // namespace vkkc
