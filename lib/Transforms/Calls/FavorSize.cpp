#include "vkkc/Transforms/Calls.h"

#include "Calls/CallGraph.h"
#include "vkkc/IR/Rewriting.h"
#include "vkkc/Transforms/Globals.h"

#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace vkkc {
namespace {

/// The code that a kernel reaches, with each function counted once.
struct Reach {
  explicit Reach(Function &Entry) {
    for (GlobalValue *Each : globalsReachedFrom(Entry)) {
      Allocates |= Each->getName() == HeapName;
      if (auto *F = dyn_cast<Function>(Each); F && !F->isDeclaration()) {
        Functions.push_back(F);
        Size += F->getInstructionCount();
      }
    }
  }

  std::vector<Function *> Functions;
  uint64_t Size = 0;
  bool Allocates = false;
};

/// In its own code. The heap is also within reach of any virtual table that has a destructor.
bool usesHeap(Function &F) {
  auto IsInHeap = [](const Value *Each) {
    return isa<Constant>(Each) && Each->stripInBoundsOffsets()->getName() == HeapName;
  };
  return any_of(instructions(F), [&](Instruction &I) { return any_of(I.operands(), IsInHeap); });
}

/// Before inlining, most small functions are wrappers that will leave nothing.
uint64_t sizeOfLargeCopies(Function &F, DenseMap<Function *, uint64_t> &Known) {
  constexpr unsigned LeastSize = 150;
  if (auto [Found, IsNew] = Known.try_emplace(&F, 0); !IsNew)
    return Found->second;
  uint64_t Size = F.getInstructionCount() >= LeastSize ? F.getInstructionCount() : 0;
  for (CallInst *Call : callsWithBodies(F))
    if (Function *Callee = Call->getCalledFunction())
      Size += sizeOfLargeCopies(*Callee, Known);
  return Known[&F] = std::min<uint64_t>(Size, UINT32_MAX);
}

} // namespace

void shareSmallFunctions(Function &Entry, const PassContext &Context) {
  // Code that has not been cleaned up has about this many times the instructions.
  constexpr uint64_t RawFactor = 4;
  if (Context.Description.Is == Kernel::Kind::Array)
    return;
  Reach Code(Entry);
  uint64_t Limit = Context.Options.InlineLimit;
  DenseMap<Function *, uint64_t> Known;
  // Calls through pointers, which code that allocates is full of, are not counted as copies.
  if (!(Code.Allocates && Code.Size > Limit) &&
      sizeOfLargeCopies(Entry, Known) <= Code.Size + RawFactor * Limit)
    return;
  for (Function *F : Code.Functions)
    if (F != &Entry)
      F->addFnAttr(Attribute::MinSize);
}

void favorSize(Function &Entry, const PassContext &Context) {
  constexpr unsigned PartsOfInlineLimit = 10;
  if (Context.Description.Is == Kernel::Kind::Array)
    return;
  if ((usesHeap(Entry) || !callsWithBodies(Entry).empty()) &&
      Reach(Entry).Size > Context.Options.InlineLimit / PartsOfInlineLimit)
    Entry.addFnAttr(Attribute::OptimizeForSize);
}

} // namespace vkkc
