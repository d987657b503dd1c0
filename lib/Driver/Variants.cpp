#include "Variants.h"

#include "Passes.h"
#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/HostValues.h"
#include "vkkc/IR/Images.h"
#include "vkkc/IR/LoopCounts.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/Transforms/Legalize.h"
#include "vkkc/Transforms/Tune.h"
#include "vkkc/Transforms/Warps.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/DemandedBits.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace vkkc {
namespace {

using Op = Expression::Op;
using Kind = DataType::Kind;

bool contains(const DataType &Type, std::initializer_list<Kind> Kinds) {
  return is_contained(Kinds, Type.Is) ||
         any_of(Type.Fields, [&](const Field &Member) { return contains(Member.Type, Kinds); });
}

/// A width is used natively only if the kernel's interface has it. One that only the optimizer, a
/// library or a `size_t` brings in is emulated, so that it requires nothing of the device.
NativeSupport widthsOfInterface(const Kernel &Description, const CompileOptions &Options) {
  NativeSupport Native;
  Native.Storage8 = Native.Storage16 = Options.AssumesNarrowStorage;
  for (const Argument &Parameter : Description.Arguments) {
    Native.Int64 |= contains(Parameter.Type, {Kind::Int64, Kind::UInt64});
    bool IsStorage = isBuffer(Parameter) && !isResource(Parameter);
    Native.Storage8 |= IsStorage && contains(Parameter.Type, {Kind::Bool, Kind::Int8, Kind::UInt8});
    Native.Storage16 |= IsStorage && contains(Parameter.Type, {Kind::Int16, Kind::UInt16,
                                                               Kind::Float16, Kind::BFloat16});
  }
  Native.Int64 &= !Options.NarrowIntegers && !Options.Denied.contains("shaderInt64");
  Native.Int64 |= Options.PhysicalAddressing;
  Native.Storage8 &= !Options.Denied.contains("storageBuffer8BitAccess");
  Native.Storage16 &= !Options.Denied.contains("storageBuffer16BitAccess");
  return Native;
}

void findOptionalInstructions(Function &Entry, NativeSupport &Native) {
  for (Instruction &I : instructions(Entry)) {
    Native.DotProduct |= builtinOf(&I) == Builtin::Dot4;
    if (builtinOf(&I) != Builtin::Atomic)
      continue;
    auto Which = constantOperand<codes::operation>(cast<CallInst>(I), AtomicOp);
    Native.JointCounting |= isCounting(Which);
    if (!I.getType()->isFloatingPointTy())
      continue;
    Native.FloatAtomicAdd |= Which == codes::operation::add || Which == codes::operation::sub;
    Native.FloatAtomicMinMax |= Which == codes::operation::min || Which == codes::operation::max;
  }
}

bool storesNarrowToShared(Function &Entry) {
  return any_of(accessesOf(Entry), [](const Access &Each) {
    return Each.isPlain() && Each.Writes && Each.bytes() < 4 && isSharedArray(Each.address().Root);
  });
}

/// Whether it has enough 64-bit arithmetic to be worth a variant with the device's own, which has
/// carries and double shifts in hardware. What only leads to a 32-bit index is cheaper in words.
bool gainsFromInt64(Function &Entry) {
  constexpr uint64_t LeastOperations = 32;
  // A second lowering would double the time of a long compile.
  constexpr unsigned MaxInstructions = 10'000;
  auto IsWide = [](Instruction &I) {
    return I.getType()->isIntegerTy(64) && !I.isBitwiseLogicOp() &&
           isa<BinaryOperator, IntrinsicInst>(I) &&
           !(I.isShift() && I.getOperand(1) == ConstantInt::get(I.getType(), 32));
  };
  if (Entry.getInstructionCount() > MaxInstructions || none_of(instructions(Entry), IsWide))
    return false;
  LoopCounts Counts(Entry);
  DemandedBits Needed(Entry, Counts.Assumptions, Counts.Dominators);
  uint64_t Operations = 0;
  for (Instruction &I : make_filter_range(instructions(Entry), IsWide))
    if (Needed.getDemandedBits(&I).getActiveBits() > 32)
      Operations += guessRuns(I.getParent(), Counts.Loops);
  return Operations >= LeastOperations;
}

/// Vulkan's indices are signed, so single bytes are within reach only in the first 2 GiB. A dense
/// array of bytes never has more.
std::optional<Expression> bytesAreInReach(PassContext Context, const NativeSupport &Native) {
  if (!Native.Storage8 || hasPhysicalAddresses(Context.M))
    return std::nullopt;
  const Kernel &Description = Context.Description;
  ValueToValueMapTy Mapping;
  Function &Trial = *CloneFunction(Context.Entry, Mapping);
  Context.Plan.Native = Native;
  splitAccesses(Trial, Context);
  if (isEnabled(*findPass("merge-accesses"), Context))
    mergeAccesses(Trial);
  std::vector<Expression> Sizes;
  for (auto &[Root, Accesses] : accessesByRoot(Trial))
    if (const Argument *Parameter = argumentOf(Root, Description);
        Parameter && !isResource(*Parameter) &&
        (Parameter->Type.Size > 1 || Parameter->Layout == Argument::Order::Strided) &&
        any_of(Accesses, [](const Access &Each) { return Each.bytes() == 1; }))
      Sizes.push_back(Expression::about(Op::BoundBytes, Parameter->Name));
  Trial.eraseFromParent();
  if (Sizes.empty())
    return std::nullopt;
  return less(combineAll(Op::Max, Sizes), int64_t(1) << 31);
}

/// Whether emulation would spare the device a feature. Matrices and addresses cannot do without
/// them.
bool gainsFromFallback(const PassContext &Step, const NativeSupport &Native) {
  auto Accesses = accessesOf(*Step.Entry);
  if (hasPhysicalAddresses(Step.M) || any_of(Accesses, std::mem_fn(&Access::isMatrix)))
    return false;
  if (Native.Int64) {
    auto IsWide = [](const Value *V) { return V->getType()->isIntegerTy(64); };
    auto NeedsWide = [&](Instruction &I) {
      return IsWide(&I) && is_contained({Builtin::Atomic, Builtin::Scan}, builtinOf(&I));
    };
    if (none_of(instructions(*Step.Entry), NeedsWide) &&
        any_of(instructions(*Step.Entry),
               [&](Instruction &I) { return IsWide(&I) || any_of(I.operand_values(), IsWide); }))
      return true;
  }
  // An access may be split into pieces as small as its alignment.
  return (Native.Storage8 || Native.Storage16) && any_of(Accesses, [](const Access &Each) {
           return rootKind(Each.address().Root) == RootKind::Buffer &&
                  (Each.bytes() % 4 != 0 || Each.alignment() < 4);
         });
}

/// Only the most capable plan gets a twin for aligned arguments, as the others are for rare
/// devices.
void addAlignedPlan(PassContext Step, std::vector<VariantPlan> &Plans) {
  if (!Step.Options.Optimize || Step.Description.Is == Kernel::Kind::Array ||
      !isEnabled(*findPass("assume-alignment"), Step) ||
      !isEnabled(*findPass("merge-accesses"), Step))
    return;
  VariantPlan &Plan = Step.Plan = Plans.front();
  Plan.AlignedArguments = argumentsWorthAligning(Step);
  if (Plan.AlignedArguments == 0)
    return;
  Plan.IsLastResort = false;
  Plan.When = both(Plan.When.value_or(1), areAligned(Plan.AlignedArguments, Step));
  Plans.insert(Plans.begin(), Plan);
}

/// It follows a plan that suits the same launches, so a host that does not know of it passes it by.
void addScratchPlan(const PassContext &Step, std::vector<VariantPlan> &Plans) {
  auto Twin = find_if(Plans, [](const VariantPlan &Plan) { return Plan.IsLastResort; });
  // A workgroup that is laid out in warps has invocations that the host does not count.
  if (Step.Description.Is == Kernel::Kind::Array || Twin->Native.Warps ||
      privateBytes(*Step.Entry) <= MaxPortablePrivateBytes)
    return;
  VariantPlan Plan = *Twin;
  Plan.IsLastResort = false;
  Plan.HasArraysInScratch = true;
  Plans.insert(std::next(Twin), Plan);
}

/// Each plan comes first with subgroups for warps, and then with emulated ones if they will do.
std::vector<VariantPlan> withWarps(ArrayRef<VariantPlan> Plans, Function &Entry) {
  bool CanEmulate = !errorToBool(checkEmulation(Entry));
  std::vector<VariantPlan> All;
  for (VariantPlan Plan : Plans) {
    Plan.Native.Warps = true;
    Plan.IsLastResort &= !CanEmulate;
    if (std::optional<Expression> Fits = conditionForSubgroups(Entry))
      Plan.When = both(Plan.When.value_or(1), *Fits);
    All.push_back(Plan);
  }
  if (CanEmulate)
    append_range(All, Plans);
  return All;
}

/// OpenCL and file systems take fewer characters than a C++ name can have.
std::string plainName(StringRef Name) {
  std::string Plain;
  for (char Letter : Name)
    Plain += isAlnum(Letter) ? Letter : '_';
  return Plain;
}

} // namespace

std::vector<VariantPlan> planVariants(const PassContext &Step, bool AddsFallback) {
  Function &Entry = *Step.Entry;
  const Kernel &Description = Step.Description;
  const CompileOptions &Options = Step.Options;
  std::vector<VariantPlan> Plans;
  VariantPlan Vulkan{Options.Targets, widthsOfInterface(Description, Options)};
  erase(Vulkan.Targets, Target::OpenCL);
  if (!Vulkan.Targets.empty()) {
    NativeSupport Required = Vulkan.Native;
    findOptionalInstructions(Entry, Vulkan.Native);
    Vulkan.Native.JointCounting &= !Options.Denied.contains("shaderMaximalReconvergence");
    if (Options.Optimize && Description.Is != Kernel::Kind::Array) {
      Vulkan.Native.NarrowShared = storesNarrowToShared(Entry) &&
                                   !Options.Denied.contains("shaderInt8") &&
                                   !Options.Denied.contains("shaderInt16");
      Vulkan.Native.Int64 =
          Required.Int64 || (!Options.NarrowIntegers && !Options.Denied.contains("shaderInt64") &&
                             gainsFromInt64(Entry));
    }
    // They need SPIR-V 1.6.
    if (!callsOf(Entry, Builtin::HasWorkgroupMatrices).empty() &&
        is_contained(Vulkan.Targets, Target::Vulkan13)) {
      Plans.push_back({{Target::Vulkan13}, Vulkan.Native, false});
      Plans.back().Native.WorkgroupMatrices = true;
    }
    if (Description.Is == Kernel::Kind::Array && !callsOf(Entry, Builtin::Shuffle).empty()) {
      Plans.push_back({Vulkan.Targets, Vulkan.Native, false, true});
      Vulkan.BacksUpSubgroupTrees = true;
    }
    // From the rarest to the commonest.
    for (bool NativeSupport::*Instruction :
         {&NativeSupport::FloatAtomicMinMax, &NativeSupport::JointCounting,
          &NativeSupport::FloatAtomicAdd, &NativeSupport::DotProduct, &NativeSupport::NarrowShared,
          &NativeSupport::Int64}) {
      if (Vulkan.Native.*Instruction != Required.*Instruction)
        Plans.push_back({Vulkan.Targets, Vulkan.Native, false});
      Vulkan.Native.*Instruction = Required.*Instruction;
    }
    Plans.push_back(Vulkan);
    if (std::optional<Expression> InReach = bytesAreInReach(Step, Vulkan.Native)) {
      for (VariantPlan &Plan : Plans)
        Plan.When = InReach;
      Vulkan.Native.Storage8 = false;
      Plans.push_back(Vulkan);
    }
    if (AddsFallback && gainsFromFallback(Step, Vulkan.Native)) {
      // A backup is large and seldom used, so it is the fallback too.
      if (!Vulkan.BacksUpSubgroupTrees)
        Plans.push_back(Vulkan);
      Plans.back().Native = {};
    }
    if (Step.Promises.WarpSize != 0 && usesWarps(Entry))
      Plans = withWarps(Plans, Entry);
    addAlignedPlan(Step, Plans);
    addScratchPlan(Step, Plans);
  }
  if (is_contained(Options.Targets, Target::OpenCL))
    Plans.push_back({{Target::OpenCL},
                     {.Int64 = true, .Storage8 = true, .Storage16 = true, .NarrowShared = true}});
  for (VariantPlan &Plan : Plans) {
    Plan.Workarounds = workaroundsFor(Plan.Targets.front(), Options.Workarounds);
    Plan.KeepsSpecialValues = !Step.FastMath;
  }
  return Plans;
}

VariantPlan planMatrixVariant(const PassContext &Step, const Expression &When) {
  // The first plan is Vulkan's most capable.
  VariantPlan Plan = planVariants(Step, false).front();
  Plan.IsLastResort = false;
  Plan.HasSubgroupTrees = true;
  Plan.When = both(Plan.When.value_or(1), When);
  return Plan;
}

Variant describeLaunch(const Kernel &Description, const VariantPlan &Plan) {
  Variant Form;
  Form.For = Plan.Targets.front();
  if (Plan.HasSubgroupTrees)
    Form.Features = {"computeFullSubgroups", "subgroupSizeControl"};
  if (Plan.Native.JointCounting)
    Form.Features.emplace_back("shaderMaximalReconvergence");
  Form.EntryPoint = plainName(Description.Name);
  // 256 invocations give the best bandwidth; in two dimensions a row of them is a 128-byte line.
  Expression Invocations = smaller(256, Expression::fact(Op::MaxInvocations));
  Expression HasRows = less(1, Expression::fact(Op::GlobalSize, 1));
  Expression Row = smaller(32, Expression::fact(Op::MaxInvocations));
  Form.WorkgroupSize = {select(HasRows, Row, Invocations), select(HasRows, Invocations / Row, 1),
                        1};
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    if (Description.FixedWorkgroupSize)
      Form.WorkgroupSize[Axis] = Expression((*Description.FixedWorkgroupSize)[Axis]);
    Form.Groups[Axis] =
        ceilDiv(Expression::fact(Op::GlobalSize, Axis), Expression::fact(Op::LocalSize, Axis));
  }
  return Form;
}

std::vector<std::string> writtenArguments(Function &Entry, const Kernel &Description) {
  auto ByRoot = accessesByRoot(Entry);
  auto IsWritten = [&](Value *Root) {
    return any_of(ByRoot.lookup(Root), [](const Access &Each) { return Each.Writes; });
  };
  bool WritesAnywhere = any_of(Entry.args(), [&](llvm::Argument &Root) {
    return isDeviceMemory(&Root) && !argumentOf(&Root, Description) && IsWritten(&Root);
  });
  std::vector<std::string> Names;
  for (llvm::Argument &Buffer : Entry.args())
    if (const Argument *Parameter = argumentOf(&Buffer, Description);
        Parameter && (IsWritten(&Buffer) || (WritesAnywhere && !Parameter->ReadOnly)))
      Names.push_back(Parameter->Name);
  for (CallInst *Store : callsOf(Entry, Builtin::ImageStore))
    if (const std::string &Name =
            Description.Arguments[constantOperand<unsigned>(*Store, ImagePosition)].Name;
        !is_contained(Names, Name))
      Names.push_back(Name);
  return Names;
}

} // namespace vkkc
