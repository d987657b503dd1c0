#include "vkkc/Transforms/Tune.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/HostValues.h"
#include "vkkc/IR/Rewriting.h"
#include "vkkc/Manifest/PipelineHints.h"

using namespace llvm;

namespace vkkc {
namespace {

using Op = Expression::Op;

/// In a larger kernel, a few additions at the start are not worth compiling a second pipeline.
constexpr unsigned MaxShortInstructions = 4096;

/// Whether it is 0 in the first dispatch of a launch without an offset.
bool isZeroWithoutBase(const Expression &Value) {
  switch (Value.Operator) {
  case Op::GlobalOffset:
  case Op::GroupBase: return true;
  case Op::Add: return all_of(Value.operands(), isZeroWithoutBase);
  case Op::Mul: return any_of(Value.operands(), isZeroWithoutBase);
  case Op::ShiftRight: return isZeroWithoutBase(Value.operands()[0]);
  default: return false;
  }
}

void specializeBase(Function &Entry) {
  for (CallInst *Base : callsOf(Entry, Builtin::LaunchValue)) {
    if (!isZeroWithoutBase(hostValueOf(*Base)))
      continue;
    IRBuilder<> B(Base->getNextNode());
    Value *Known = B.CreateMul(Base, emitBuiltin(B, Builtin::SpecConstant, B.getInt32Ty(),
                                                 {B.getInt32(unsigned(PipelineHint::HasBase))}));
    Base->replaceUsesWithIf(Known, [&](Use &Each) { return Each.getUser() != Known; });
  }
}

void specializeViews(Function &Entry) {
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

  // One constant for all, so that they at most double a kernel's pipelines.
  IRBuilder<> B(&*Entry.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  Value *AllAreZero =
      B.CreateIsNotNull(emitHostValue(B, !combineAll(Op::Or, Facts), Builtin::PipelineValue));
  for (CallInst *Offset : Offsets) {
    auto *Known = SelectInst::Create(AllAreZero, B.getInt32(0), Offset, "", Offset->getNextNode());
    Offset->replaceUsesWithIf(Known, [&](Use &Each) { return Each.getUser() != Known; });
  }
}

} // namespace

void specializeOffsets(Function &Entry) {
  bool IsShort = Entry.getInstructionCount() <= MaxShortInstructions;
  if (IsShort)
    specializeBase(Entry);
  if (IsShort || !loopHeaders(Entry).empty())
    specializeViews(Entry);
}

} // namespace vkkc
