#include "vkkc/Transforms/Tune.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/HostValues.h"
#include "vkkc/IR/Rewriting.h"

using namespace llvm;

namespace vkkc {

void specializeOffsets(Function &Entry) {
  using Op = Expression::Op;
  if (loopHeaders(Entry).empty())
    return;

  SmallVector<CallInst *> Offsets;
  SmallVector<Expression> Facts;
  for (CallInst *Call : callsOf(Entry, Builtin::LaunchValue)) {
    Expression Units = hostValueOf(*Call);
    if (Units.Operator != Op::Div || Units.operands()[0].Operator != Op::ByteOffset)
      continue;
    Offsets.push_back(Call);
    if (!is_contained(Facts, Units.operands()[0]))
      Facts.push_back(Units.operands()[0]);
  }
  if (Facts.empty())
    return;

  // One constant for all, so a kernel has at most twice the pipelines.
  IRBuilder<> B(&*Entry.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  Value *AllAreZero =
      B.CreateIsNotNull(emitHostValue(B, !combineAll(Op::Or, Facts), Builtin::PipelineValue));
  for (CallInst *Offset : Offsets) {
    auto *Known = SelectInst::Create(AllAreZero, B.getInt32(0), Offset, "", Offset->getNextNode());
    Offset->replaceUsesWithIf(Known, [&](Use &Each) { return Each.getUser() != Known; });
  }
}

} // namespace vkkc
