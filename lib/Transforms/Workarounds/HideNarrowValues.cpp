#include "vkkc/Transforms/Workarounds.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/HostValues.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/KnownBits.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace vkkc {
namespace {

bool needsHiding(const Use &Each) {
  return !isa<TruncInst, UIToFPInst, SIToFPInst, BitCastInst>(Each.getUser());
}

/// NVIDIA's loads extend the sign, so starting from that leaves one instruction for each load.
void hideExtension(ZExtInst &Word, unsigned Bits) {
  if (none_of(Word.uses(), needsHiding))
    return;
  IRBuilder<> B(&Word);
  Value *Signed = B.CreateSExt(Word.getOperand(0), Word.getType());
  auto Spare = m_SpecificInt(32 - Bits);
  for (User *Raised : SmallVector<User *>(Word.users()))
    for (User *Lowered : Raised->users())
      if (match(Lowered, m_AShr(m_Shl(m_Specific(&Word), Spare), Spare)))
        Lowered->replaceAllUsesWith(emitHidden(B, Signed));
  Value *Mask = emitHostValue(B, Expression(maskTrailingOnes<uint32_t>(Bits)));
  Word.replaceUsesWithIf(B.CreateAnd(Signed, Mask), needsHiding);
}

void hideLoads(Function &Entry) {
  for (CastInst *Word : snapshot<CastInst>(Entry)) {
    unsigned Bits = Word->getSrcTy()->getScalarSizeInBits();
    if (!Word->getType()->isIntegerTy(32) || (Bits != 8 && Bits != 16))
      continue;
    if (isa<ZExtInst>(Word) && isa<LoadInst>(Word->getOperand(0)))
      hideExtension(*cast<ZExtInst>(Word), Bits);
    else if (isa<ZExtInst, BitCastInst>(Word))
      hideFromUses(*Word, needsHiding);
  }
  removeDeadCode(Entry);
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
