#include "vkkc/Transforms/Workarounds.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/HostValues.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/KnownBits.h>

using namespace llvm;

namespace vkkc {
namespace {

void hideLoads(Function &Entry) {
  for (CastInst *Word : snapshot<CastInst>(Entry)) {
    unsigned Bits = Word->getSrcTy()->getScalarSizeInBits();
    if (!isa<ZExtInst, BitCastInst>(Word) || !Word->getType()->isIntegerTy(32) ||
        (Bits != 8 && Bits != 16))
      continue;
    hideFromUses(*Word, [](const Use &Each) {
      return !isa<TruncInst, UIToFPInst, SIToFPInst, BitCastInst>(Each.getUser());
    });
  }
}

/// A mask is enough for the driver to narrow these.
void hideCountedBits(Function &Entry) {
  for (IntrinsicInst *Count : snapshot<IntrinsicInst>(Entry)) {
    if (!is_contained({Intrinsic::ctpop, Intrinsic::ctlz, Intrinsic::cttz, Intrinsic::bitreverse},
                      Count->getIntrinsicID()))
      continue;
    Use &Bits = Count->getArgOperandUse(0);
    IRBuilder<> B(Count);
    if (computeKnownBits(Bits, Entry.getDataLayout()).countMaxActiveBits() <= 16)
      Bits = emitHidden(B, Bits);
  }
}

} // namespace

void hideNarrowValues(Function &Entry) {
  hideCountedBits(Entry);
  hideLoads(Entry);
}

} // namespace vkkc
