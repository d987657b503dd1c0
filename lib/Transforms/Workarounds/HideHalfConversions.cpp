#include "vkkc/Transforms/Workarounds.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/HostValues.h"
#include "vkkc/IR/Rewriting.h"

using namespace llvm;

namespace vkkc {

void hideHalfConversions(Function &Entry) {
  for (CallInst *Conversion : callsOf(Entry, Builtin::PackHalf)) {
    IRBuilder<> B(Conversion);
    Use &Real = Conversion->getArgOperandUse(0);
    Real = B.CreateBitCast(emitHidden(B, B.CreateBitCast(Real, B.getInt32Ty())), Real->getType());
    hideFromUses(*Conversion, [](const Use &) { return true; });
  }
}

} // namespace vkkc
