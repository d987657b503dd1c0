#include "vkkc/Transforms/Warps.h"

#include "Warps/Emit.h"

using namespace llvm;

namespace vkkc {
namespace {

/// The kinds of access to shared memory since the lanes last met.
struct Unordered {
  bool Reads = false;
  bool Writes = false;

  bool conflictsWith(const Access &Next) const { return Writes || (Reads && Next.Writes); }
  void add(const Access &Next) {
    Reads |= Next.Reads;
    Writes |= Next.Writes;
  }
};

void synchronizeWithin(BasicBlock &Block) {
  // Nothing is known of what came before the block.
  Unordered Any{true, true};
  Unordered Volatile;
  auto MeetBefore = [&](Instruction *I) {
    IRBuilder<> B(I);
    emitBuiltin(B, Builtin::SubgroupBarrier, B.getVoidTy(), {});
    Any = Volatile = {};
  };
  for (Instruction &I : Block) {
    if (warps::isBarrier(I) || builtinOf(&I) == Builtin::SubgroupBarrier)
      Any = Volatile = {};
    std::optional<Access> Memory = Access::of(I);
    if (!Memory || !isSharedArray(Memory->address().Root))
      continue;
    if ((I.isVolatile() ? Any : Volatile).conflictsWith(*Memory))
      MeetBefore(&I);
    Any.add(*Memory);
    if (I.isVolatile())
      Volatile.add(*Memory);
  }
  if ((Volatile.Reads || Volatile.Writes) && !isa<ReturnInst>(Block.getTerminator()))
    MeetBefore(Block.getTerminator());
}

} // namespace

void synchronizeVolatile(Function &Entry) {
  for (BasicBlock &Block : Entry)
    synchronizeWithin(Block);
}

} // namespace vkkc
