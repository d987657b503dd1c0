#include "vkkc/Transforms/Legalize.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/HostValues.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"
#include "vkkc/Transforms/Simplify.h"

using namespace llvm;

namespace vkkc {
namespace {

using Op = Expression::Op;

std::array<Expression, 3> workgroupOnDevice(const Variant &Form) {
  auto Size = [](unsigned Axis) { return Expression::fact(Op::LocalSize, Axis); };
  if (!Form.SubgroupSize)
    return {Size(0), Size(1), Size(2)};
  Expression Lanes = Expression::fact(Op::SubgroupSize);
  return {ceilDiv(Size(0) * Size(1) * Size(2), Lanes) * Lanes, 1, 1};
}

class Assigner {
public:
  Assigner(const Kernel &Description, Variant &Form) : Form(Form) {
    for (const Argument &Parameter : Description.Arguments) {
      uint32_t Bytes = alignTo(Parameter.Type.Size, 4);
      if (Parameter.Is == Argument::Kind::Spec)
        NextSpecId = Parameter.SpecId + Bytes / 4;
      else if (Parameter.Is == Argument::Kind::Value)
        (Parameter.At.In == Location::Space::Push ? Form.PushBytes : Form.SpillBytes) =
            Parameter.At.Offset + Bytes;
    }
    if (!Description.FixedWorkgroupSize && Form.For != Target::OpenCL)
      for (auto [Axis, Size] : enumerate(workgroupOnDevice(Form)))
        Form.SpecConstants.push_back({Size, uint32_t(Axis)});
  }

  unsigned specIdOf(const Expression &Wanted) {
    for (const HiddenSpecConstant &Known : Form.SpecConstants)
      if (Known.Value == Wanted)
        return Known.SpecId;
    Form.SpecConstants.push_back({Wanted, NextSpecId});
    return NextSpecId++;
  }

  Location placeOf(const Expression &Wanted) {
    for (const HiddenValue &Known : Form.Hidden)
      if (Known.Value == Wanted)
        return Known.At;
    bool MustPush = Wanted.uses(Op::SpillOffset);
    Location At =
        MustPush || Form.PushBytes < PushBytesForValues
            ? Location{Location::Space::Push, std::exchange(Form.PushBytes, Form.PushBytes + 4)}
            : Location{Location::Space::Spill, std::exchange(Form.SpillBytes, Form.SpillBytes + 4)};
    Form.Hidden.push_back({Wanted, At});
    return At;
  }

private:
  Variant &Form;
  unsigned NextSpecId = FirstArgumentSpecId;
};

void placeLaunchValues(Function &Entry, Assigner &Places) {
  for (CallInst *Call : callsOf(Entry, Builtin::LaunchValue)) {
    IRBuilder<> B(Call);
    replaceAndErase(Call, emitParameter(B, Places.placeOf(hostValueOf(*Call))));
  }
}

/// At least one, as no array is empty.
Expression unitsFor(const Expression &Bytes, int64_t UnitBytes) {
  return larger(1, ceilDiv(Bytes, UnitBytes));
}

int64_t elementBytes(Value *Root, const DataLayout &Layout) {
  return int64_t(Layout.getTypeAllocSize(rootType(Root)->getArrayElementType()));
}

void sizeRoots(Function &Entry, Assigner &Places, Variant &Form) {
  const DataLayout &Layout = Entry.getDataLayout();
  auto ByRoot = accessesByRoot(Entry);
  // A driver may put shared arrays in any order, so each may be padded to the largest alignment.
  int64_t Alignment = Form.For == Target::OpenCL ? Address::MaxScale : 1;
  for (Value *Root : make_first_range(ByRoot))
    if (isSharedArray(Root))
      Alignment = std::max(Alignment, elementBytes(Root, Layout));

  int64_t FixedBytes = 0;
  std::vector<Expression> Terms;
  for (Value *Root : make_first_range(ByRoot)) {
    if (rootKind(Root) == RootKind::Buffer)
      continue;
    std::optional<Expression> Bytes = specializedBytes(Root);
    // OpenCL has arrays of fixed length, and those that the host passes.
    if (Form.For == Target::OpenCL && !sharedViewPosition(Root))
      Bytes.reset();
    if (Bytes && Form.For != Target::OpenCL)
      setLengthSpecId(Root, Places.specIdOf(unitsFor(*Bytes, elementBytes(Root, Layout))));
    if (rootKind(Root) != RootKind::Shared)
      continue;
    if (Bytes)
      Terms.push_back(unitsFor(*Bytes, Alignment) * Alignment);
    else
      FixedBytes += int64_t(alignTo(rootBytes(Root, Layout), Alignment));
  }
  Form.SharedBytes = Expression(FixedBytes);
  for (const Expression &Term : Terms)
    Form.SharedBytes = Form.SharedBytes + Term;
}

/// The workarounds ask for it at nearly every access.
void readHiddenZeroOnce(Function &Entry) {
  CallInst *Kept = nullptr;
  for (CallInst *Call : callsOf(Entry, Builtin::LaunchValue)) {
    if (hostValueOf(*Call) != Expression(0))
      continue;
    if (Kept)
      replaceAndErase(Call, Kept);
    else
      Kept = Call;
  }
  if (Kept && Kept != &*Entry.getEntryBlock().getFirstNonPHIOrDbgOrAlloca())
    Kept->moveBefore(&*Entry.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
}

} // namespace

void assignParameters(Function &Entry, PassContext &Context) {
  Assigner Places(Context.Description, Context.Form);
  sizeRoots(Entry, Places, Context.Form);
  if (Entry.hasOptSize())
    readHiddenZeroOnce(Entry);
  for (CallInst *Call : callsOf(Entry, Builtin::PipelineValue)) {
    IRBuilder<> B(Call);
    Expression Wanted = hostValueOf(*Call);
    // An OpenCL program is built before the launch's sizes are known.
    replaceAndErase(Call, Context.Form.For == Target::OpenCL
                              ? emitHostValue(B, Wanted)
                              : emitBuiltin(B, Builtin::SpecConstant, B.getInt32Ty(),
                                            {B.getInt32(Places.specIdOf(Wanted))}));
  }
  placeLaunchValues(Entry, Places);

  for (CallInst *Call : callsOf(Entry, Builtin::Parameter)) {
    Location At = parameterLocation(*Call);
    if (At.In != Location::Space::Spill)
      continue;
    IRBuilder<> B(Call);
    Address Word = serviceAddress(B, Op::SpillOffset).plus(At.Offset);
    replaceAndErase(Call, B.CreateLoad(B.getInt32Ty(), Word.emit(B)));
  }
  placeLaunchValues(Entry, Places);
  if (Context.Form.SpillBytes)
    Places.placeOf(Expression::fact(Op::SpillOffset) / Address::MaxScale);
}

} // namespace vkkc
