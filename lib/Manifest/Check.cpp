#include "Check.h"

#include "vkkc/Manifest/ExpressionGraph.h"
#include "vkkc/Manifest/Manifest.h"
#include "vkkc/Manifest/Overflow.h"

#include <algorithm>
#include <map>
#include <set>

namespace vkkc {
namespace {

using Op = Expression::Op;

constexpr std::size_t MaxLoopNesting = 48;
constexpr std::size_t MaxLoopVariables = 4096;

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
    Place = "steps";
    findVariables(Entry.Steps, 0);
    Place = "preconditions";
    for (const Precondition &Condition : Entry.Preconditions)
      checkCondition(Condition);
    Place = "scratch";
    if (Entry.Scratch)
      checkExpression(Entry.Scratch->Bytes, outsideVariants());
    Place = "service_buffer";
    if (!Entry.ServiceBuffer && !(Entry.Faults.empty() && Entry.Prints.empty()))
      fail("is missing, though the kernel faults or prints");
    checkSteps(Entry.Steps, "steps");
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

  const Argument &memory(const std::string &Name) const {
    return isImage(argument(Name)) ? argument(Name) : buffer(Name);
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
      if (isResource(Parameter) && Entry.Is == Kernel::Kind::Array)
        fail("an array kernel cannot take '" + Parameter.Name + "'");
    }
    for (const Argument &Parameter : Entry.Arguments) {
      if (!Parameter.Texture.empty() && argument(Parameter.Texture).Is != Argument::Kind::Texture)
        fail("'" + Parameter.Texture + "' is not a texture");
      if (Parameter.ObjectAt && valueHolding(Entry, *Parameter.ObjectAt) == nullptr)
        fail("no value holds the object of '" + Parameter.Name + "'");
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

  void findVariables(const std::vector<Step> &Steps, std::size_t Depth) {
    if (Depth > MaxLoopNesting)
      fail("loops are nested more than " + std::to_string(MaxLoopNesting) + " deep");
    for (const Step &Each : Steps) {
      if (!Each.Loop)
        continue;
      for (const LoopVariable &Variable : Each.Loop->Variables)
        if (!Variables.insert(Variable.Number).second)
          fail("two variables have the number " + std::to_string(Variable.Number));
      if (Variables.size() > MaxLoopVariables)
        fail("there are more than " + std::to_string(MaxLoopVariables) + " variables");
      findVariables(Each.Loop->Steps, Depth + 1);
    }
  }

  void checkExpression(const Expression &Tree, Stage Known) {
    std::uint32_t Whole = Graph.add(Tree);
    while (LatestParts.size() < Graph.nodes().size()) {
      const ExpressionGraph::Node &Node = Graph.nodes()[LatestParts.size()];
      checkPart(*Node.Part);
      const Expression *Latest = Node.Part;
      for (std::uint32_t Operand : Node.operands())
        if (earliestStage(LatestParts[Operand]->Operator) > earliestStage(Latest->Operator))
          Latest = LatestParts[Operand];
      LatestParts.push_back(Latest);
    }
    if (earliestStage(LatestParts[Whole]->Operator) > Known)
      fail(printExpression(*LatestParts[Whole]) + " is not known here");
  }

  void checkPart(const Expression &Tree) const {
    switch (Tree.Operator) {
    case Op::Value: {
      const Argument &Parameter = argument(Tree.Name);
      if (Parameter.Is != Argument::Kind::SharedView && !isAddress(Parameter) &&
          (hasMemory(Parameter) || !isInteger(Parameter.Type.Is)))
        fail("'" + Tree.Name + "' has no integer value");
      break;
    }
    case Op::Extent:
    case Op::ByteStride:
      checkAxis(Tree, memory(Tree.Name).Rank + (isImage(argument(Tree.Name)) ? 1 : 0));
      break;
    case Op::Overlaps: memory(Tree.OtherName); [[fallthrough]];
    case Op::ByteOffset:
    case Op::BoundBytes:
    case Op::AliasId: memory(Tree.Name); break;
    case Op::SameView: buffer(Tree.OtherName); [[fallthrough]];
    case Op::Address: buffer(Tree.Name); break;
    case Op::Levels:
    case Op::Format:
    case Op::Filterable:
      if (!isImage(argument(Tree.Name)))
        fail("'" + Tree.Name + "' is not an image or a texture");
      break;
    case Op::GlobalSize:
    case Op::GlobalOffset:
    case Op::LocalSize:
    case Op::GroupBase: checkAxis(Tree, 3); break;
    case Op::FusedFma:
      if (Tree.Number != 32 && Tree.Number != 64)
        fail("fused_fma takes 32 or 64");
      break;
    case Op::Variable:
      if (!Variables.contains(Tree.Number))
        fail("no loop has " + printExpression(Tree));
      break;
    default: break;
    }
  }

  void checkCondition(const Precondition &Condition) {
    checkExpression(Condition.Holds, outsideVariants());
    for (const Expression &Detail : Condition.Details)
      checkExpression(Detail, outsideVariants());
  }

  void checkSteps(const std::vector<Step> &Steps, const std::string &List) {
    for (std::size_t I = 0; I < Steps.size(); ++I) {
      const Step &Each = Steps[I];
      std::string Path = Place = List + "[" + std::to_string(I) + "]";
      if (Each.When)
        checkExpression(*Each.When, outsideVariants());
      if (Each.Loop)
        checkLoop(*Each.Loop, Path + ".loop");
      else if (Each.Check)
        checkCondition(*Each.Check);
      else
        checkDispatch(Each, Path);
    }
  }

  void checkLoop(const StepLoop &Loop, const std::string &Path) {
    Place = Path;
    for (const LoopVariable &Variable : Loop.Variables) {
      checkExpression(Variable.First, outsideVariants());
      checkExpression(Variable.Next, outsideVariants());
    }
    checkExpression(Loop.Again, outsideVariants());
    if (Loop.RunningAt && !Entry.Scratch)
      fail("it has running_at, but the kernel has no scratch");
    if (Loop.RunningAt && (*Loop.RunningAt % 4 != 0 || *Loop.RunningAt >= MaxBoundBytes))
      fail("running_at is not the offset of a word of the scratch buffer");
    if (!Loop.RunningAt && !Loop.isBounded())
      fail("it never ends, since again is never 0 and it has no running_at");
    checkSteps(Loop.Steps, Path + ".steps");
  }

  void checkDispatch(const Step &Dispatch, const std::string &Path) {
    if (Dispatch.ScratchBytes) {
      if (!Entry.Scratch)
        fail("it has scratch_bytes, but the kernel has no scratch");
      checkExpression(*Dispatch.ScratchBytes, outsideVariants());
    }
    for (const std::string &Name : Dispatch.Writes)
      memory(Name);
    for (std::size_t I = 0; I < Dispatch.Variants.size(); ++I) {
      Place = Path + ".variants[" + std::to_string(I) + "]";
      const Variant &Way = Dispatch.Variants[I];
      checkGrid(Way);
      checkLocations(Way);
      checkSpecIds(Way);
      if (Way.InvocationScratchBytes != 0 && (!Entry.Scratch || Entry.Is == Kernel::Kind::Array))
        fail("it has invocation_scratch_bytes, which needs a kernel with a range and scratch");
      if (!Entry.ServiceBuffer && (Way.SpillBytes != 0 || Way.Constants))
        fail("it spills or has constants, but the kernel has no service_buffer");
    }
  }

  void checkGrid(const Variant &Way) {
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

  void checkLocations(const Variant &Way) {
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

  void checkSpecIds(const Variant &Way) {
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
  std::set<std::int64_t> Variables;
  ExpressionGraph Graph;
  /// For each node that has been checked, the part of it that a host learns last.
  std::vector<const Expression *> LatestParts;
  std::string Place;
};

using VariablesByName = std::map<std::string_view, const DeviceVariable *>;

VariablesByName checkVariables(const std::vector<DeviceVariable> &Variables) {
  VariablesByName ByName;
  for (const DeviceVariable &Variable : Variables)
    if (!ByName.emplace(Variable.Name, &Variable).second)
      throw ManifestError("two variables are called '" + Variable.Name + "'");
  for (const DeviceVariable &Variable : Variables) {
    auto Fail = [&](const std::string &Problem) {
      throw ManifestError("variable '" + Variable.Name + "': " + Problem);
    };
    if (Variable.Shape.size() > MaxRank || bytesOf(Variable) < 0)
      Fail("no array has its shape");
    for (const StoredAddress &Stored : Variable.Addresses) {
      if (!ByName.contains(Stored.Target))
        Fail("there is no variable '" + Stored.Target + "'");
      if (!Variable.Initial || Stored.At < 0 || Stored.At > bytesOf(Variable) - 8)
        Fail("the address at " + std::to_string(Stored.At) + " lies outside its initial bytes");
    }
  }
  return ByName;
}

void checkUsesOfVariables(const Kernel &Entry, const VariablesByName &Variables) {
  std::size_t Given = givenArguments(Entry).size();
  for (std::size_t I = 0; I < Entry.Arguments.size(); ++I) {
    const Argument &Parameter = Entry.Arguments[I];
    if (Parameter.Variable.empty())
      continue;
    auto Fail = [&](const std::string &Problem) {
      throw ManifestError("kernel '" + Entry.Name + "', argument '" + Parameter.Name +
                          "': " + Problem);
    };
    auto Found = Variables.find(Parameter.Variable);
    if (Found == Variables.end())
      Fail("there is no variable '" + Parameter.Variable + "'");
    else if (Parameter.Is != Argument::Kind::Pointer || Parameter.Type != Found->second->Type)
      Fail("it is not a pointer to the elements of its variable");
    else if (I < Given)
      Fail("it is a variable, so it must follow the arguments that a launch gives");
  }
}

} // namespace

const Argument *valueHolding(const Kernel &Entry, Location At) {
  for (const Argument &Each : Entry.Arguments)
    if (Each.Is == Argument::Kind::Value && Each.At.In == At.In && Each.At.Offset <= At.Offset &&
        std::uint64_t{At.Offset} - Each.At.Offset + 8 <= Each.Type.Size)
      return &Each;
  return nullptr;
}

std::int64_t bytesOf(const DeviceVariable &Variable) {
  std::int64_t Bytes = Variable.Type.Size;
  for (std::int64_t Extent : Variable.Shape)
    if (Extent < 0 || mulOverflows(Bytes, Extent, Bytes))
      return -1;
  return Bytes;
}

void checkManifest(const Manifest &Contents) {
  VariablesByName Variables = checkVariables(Contents.Variables);
  std::set<std::string_view> Names;
  for (const Kernel &Entry : Contents.Kernels) {
    if (!Names.insert(Entry.Name).second)
      throw ManifestError("two kernels are called '" + Entry.Name + "'");
    KernelChecker(Entry).check();
    checkUsesOfVariables(Entry, Variables);
  }
}

} // namespace vkkc
