#include "Check.h"

#include "vkkc/Manifest/Manifest.h"

#include <algorithm>
#include <map>
#include <set>

namespace vkkc {
namespace {

using Op = Expression::Op;

/// How much a host knows when it evaluates an expression; each stage knows what earlier ones do.
enum class Stage : std::uint8_t { Arguments, WorkgroupSize, Dispatch };

Stage earliestStage(Op Operator) {
  switch (Operator) {
  case Op::LocalSize: return Stage::WorkgroupSize;
  case Op::GroupBase:
  case Op::SpillOffset:
  case Op::ConstantsOffset:
  case Op::FaultOffset:
  case Op::PrintOffset: return Stage::Dispatch;
  default: return Stage::Arguments;
  }
}

class KernelChecker {
public:
  explicit KernelChecker(const Kernel &Entry) : Entry(Entry) {}

  void check() {
    checkArguments();
    Place = "preconditions";
    for (const Precondition &Condition : Entry.Preconditions)
      checkExpression(Condition.Holds, outsideVariants());
    Place = "scratch";
    if (Entry.Scratch)
      checkExpression(Entry.Scratch->Bytes, outsideVariants());
    Place = "service_buffer";
    if (!Entry.ServiceBuffer && !(Entry.Faults.empty() && Entry.Prints.empty()))
      fail("is missing, though the kernel faults or prints");
    for (std::size_t I = 0; I < Entry.Steps.size(); ++I)
      checkStep(Entry.Steps[I], "steps[" + std::to_string(I) + "]");
  }

private:
  [[noreturn]] void fail(const std::string &Problem) const {
    throw ManifestError("kernel '" + Entry.Name + "', " + Place + ": " + Problem);
  }

  /// The workgroup size is known there only if no variant has a say in it.
  Stage outsideVariants() const {
    bool IsGiven =
        Entry.FixedWorkgroupSize || (Entry.Cooperates && Entry.Is == Kernel::Kind::Invocation);
    return IsGiven ? Stage::WorkgroupSize : Stage::Arguments;
  }

  const Argument &argument(const std::string &Name) const {
    auto Found = ByName.find(Name);
    if (Found == ByName.end())
      fail("there is no argument '" + Name + "'");
    return *Found->second;
  }

  const Argument &buffer(const std::string &Name) const {
    if (!isBuffer(argument(Name)))
      fail("'" + Name + "' is not a pointer or a view");
    return argument(Name);
  }

  void checkArguments() {
    Place = "arguments";
    if (Entry.Arguments.size() > MaxArguments)
      fail("there are more than " + std::to_string(MaxArguments));
    std::set<Binding> Taken;
    auto Take = [&](Binding Slot) {
      if (!Taken.insert(Slot).second)
        fail("set " + std::to_string(Slot.Set) + ", binding " + std::to_string(Slot.Index) +
             " is used twice");
    };
    for (const Argument &Parameter : Entry.Arguments) {
      if (!ByName.emplace(Parameter.Name, &Parameter).second)
        fail("two are called '" + Parameter.Name + "'");
      if (Parameter.BoundAt)
        Take(*Parameter.BoundAt);
    }
    if (Entry.ServiceBuffer)
      Take(*Entry.ServiceBuffer);
    if (Entry.Scratch)
      Take(Entry.Scratch->BoundAt);
  }

  void checkAxis(const Expression &Tree, std::int64_t Rank) const {
    if (Tree.Number < 0 || Tree.Number >= Rank)
      fail(printExpression(Tree) + " names an axis that does not exist");
  }

  void checkExpression(const Expression &Tree, Stage Known) const {
    if (earliestStage(Tree.Operator) > Known)
      fail(printExpression(Tree) + " is not known here");
    switch (Tree.Operator) {
    case Op::Value: {
      const Argument &Parameter = argument(Tree.Name);
      if (Parameter.Is != Argument::Kind::SharedView &&
          (isBuffer(Parameter) || !isInteger(Parameter.Type.Is)))
        fail("'" + Tree.Name + "' has no integer value");
      break;
    }
    case Op::Extent:
    case Op::ByteStride: checkAxis(Tree, buffer(Tree.Name).Rank); break;
    case Op::Overlaps:
    case Op::SameView: buffer(Tree.OtherName); [[fallthrough]];
    case Op::ByteOffset:
    case Op::BoundBytes:
    case Op::AliasId:
    case Op::Address: buffer(Tree.Name); break;
    case Op::GlobalSize:
    case Op::GlobalOffset:
    case Op::LocalSize:
    case Op::GroupBase: checkAxis(Tree, 3); break;
    case Op::FusedFma:
      if (Tree.Number != 32 && Tree.Number != 64)
        fail("fused_fma takes 32 or 64");
      break;
    default: break;
    }
    for (const Expression &Operand : Tree.operands())
      checkExpression(Operand, Known);
  }

  void checkStep(const Step &Dispatch, const std::string &Path) {
    Place = Path;
    if (Dispatch.When)
      checkExpression(*Dispatch.When, outsideVariants());
    for (const std::string &Name : Dispatch.Writes)
      buffer(Name);
    for (std::size_t I = 0; I < Dispatch.Variants.size(); ++I) {
      Place = Path + ".variants[" + std::to_string(I) + "]";
      const Variant &Way = Dispatch.Variants[I];
      checkGrid(Way);
      checkLocations(Way);
      checkSpecIds(Way);
      if (!Entry.ServiceBuffer && (Way.SpillBytes != 0 || Way.Constants))
        fail("it spills or has constants, but the kernel has no service_buffer");
    }
  }

  void checkGrid(const Variant &Way) const {
    if (Way.When)
      checkExpression(*Way.When, Stage::WorkgroupSize);
    if (Way.Patch)
      checkExpression(Way.Patch->When, Stage::WorkgroupSize);
    for (const Expression &Size : Way.WorkgroupSize)
      checkExpression(Size, Stage::Arguments);
    for (const Expression &Count : Way.Groups)
      checkExpression(Count, Stage::WorkgroupSize);
    checkExpression(Way.SharedBytes, Stage::WorkgroupSize);
  }

  void checkLocations(const Variant &Way) const {
    std::map<std::pair<Location::Space, std::uint64_t>, std::uint64_t> Ends;
    auto Claim = [&](Location At, std::uint64_t Bytes, const std::string &What) {
      bool InPush = At.In == Location::Space::Push;
      if (At.Offset + Bytes > (InPush ? Way.PushBytes : Way.SpillBytes))
        fail(What + " lies past " + (InPush ? "push_bytes" : "spill_bytes"));
      auto [Added, IsNew] = Ends.emplace(std::pair(At.In, At.Offset), At.Offset + Bytes);
      auto Meets = [](auto First, auto Second) {
        return First->first.first == Second->first.first && First->second > Second->first.second;
      };
      if (!IsNew || (Added != Ends.begin() && Meets(std::prev(Added), Added)) ||
          (std::next(Added) != Ends.end() && Meets(Added, std::next(Added))))
        fail(What + " overlaps another value");
    };
    for (const Argument &Parameter : Entry.Arguments)
      if (Parameter.Is == Argument::Kind::Value)
        Claim(Parameter.At, Parameter.Type.Size, "'" + Parameter.Name + "'");
    for (const HiddenValue &Hidden : Way.Hidden) {
      checkExpression(Hidden.Value, Stage::Dispatch);
      Claim(Hidden.At, 4, "the hidden value at " + std::to_string(Hidden.At.Offset));
    }
  }

  void checkSpecIds(const Variant &Way) const {
    std::set<std::uint32_t> Taken;
    auto Take = [&](std::uint32_t Id) {
      if (!Taken.insert(Id).second)
        fail("spec_id " + std::to_string(Id) + " is used twice");
    };
    for (const Argument &Parameter : Entry.Arguments)
      if (Parameter.Is == Argument::Kind::Spec)
        for (std::uint32_t Word = 0; 4 * Word < Parameter.Type.Size; ++Word)
          Take(Parameter.SpecId + Word);
    for (const HiddenSpecConstant &Constant : Way.SpecConstants) {
      checkExpression(Constant.Value, Stage::WorkgroupSize);
      Take(Constant.SpecId);
    }
  }

  const Kernel &Entry;
  std::map<std::string_view, const Argument *> ByName;
  std::string Place;
};

} // namespace

void checkManifest(const Manifest &Contents) {
  std::set<std::string_view> Names;
  for (const Kernel &Entry : Contents.Kernels) {
    if (!Names.insert(Entry.Name).second)
      throw ManifestError("two kernels are called '" + Entry.Name + "'");
    KernelChecker(Entry).check();
  }
}

} // namespace vkkc
