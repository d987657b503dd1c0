// Barriers, atomics and subgroup operations.

#include "MemoryOrder.h"
#include "Vulkan/FunctionPrinter.h"

using namespace llvm;
using spv::Capability;
using spv::Op;

namespace vkkc {
namespace {

using codes::operation;
using codes::order;
using Semantics = spv::MemorySemanticsMask;

order acquiringPart(order Order) { return acquires(Order) ? order::acquire : order::relaxed; }

Op atomicOpcode(operation Which, bool IsFloat) {
  switch (Which) {
  case operation::add: return IsFloat ? Op::OpAtomicFAddEXT : Op::OpAtomicIAdd;
  case operation::sub: return Op::OpAtomicISub;
  case operation::min: return IsFloat ? Op::OpAtomicFMinEXT : Op::OpAtomicSMin;
  case operation::max: return IsFloat ? Op::OpAtomicFMaxEXT : Op::OpAtomicSMax;
  case operation::unsigned_min: return Op::OpAtomicUMin;
  case operation::unsigned_max: return Op::OpAtomicUMax;
  case operation::bit_and: return Op::OpAtomicAnd;
  case operation::bit_or: return Op::OpAtomicOr;
  case operation::bit_xor: return Op::OpAtomicXor;
  default: return Op::OpAtomicExchange;
  }
}

Op scanOpcode(operation Which, bool IsFloat) {
  switch (Which) {
  case operation::add: return IsFloat ? Op::OpGroupNonUniformFAdd : Op::OpGroupNonUniformIAdd;
  case operation::mul: return IsFloat ? Op::OpGroupNonUniformFMul : Op::OpGroupNonUniformIMul;
  case operation::min: return IsFloat ? Op::OpGroupNonUniformFMin : Op::OpGroupNonUniformSMin;
  case operation::max: return IsFloat ? Op::OpGroupNonUniformFMax : Op::OpGroupNonUniformSMax;
  case operation::unsigned_min: return Op::OpGroupNonUniformUMin;
  case operation::unsigned_max: return Op::OpGroupNonUniformUMax;
  case operation::bit_and: return Op::OpGroupNonUniformBitwiseAnd;
  case operation::bit_or: return Op::OpGroupNonUniformBitwiseOr;
  default: return Op::OpGroupNonUniformBitwiseXor;
  }
}

void requireAtomic(ModuleBuilder &Module, Type *Ty, operation Which, bool IsShared) {
  std::string Prefix = IsShared ? "shaderShared" : "shaderBuffer";
  bool IsWide = Ty->getScalarSizeInBits() == 64;
  std::string FloatPrefix = Prefix + (IsWide ? "Float64" : "Float32");
  if (Ty->isIntegerTy(64))
    Module.require(Capability::Int64Atomics, Prefix + "Int64Atomics");
  else if (Ty->isFloatingPointTy() && Which == operation::add)
    Module.require(IsWide ? Capability::AtomicFloat64AddEXT : Capability::AtomicFloat32AddEXT,
                   FloatPrefix + "AtomicAdd", "SPV_EXT_shader_atomic_float_add");
  else if (Ty->isFloatingPointTy())
    Module.require(IsWide ? Capability::AtomicFloat64MinMaxEXT : Capability::AtomicFloat32MinMaxEXT,
                   FloatPrefix + "AtomicMinMax", "SPV_EXT_shader_atomic_float_min_max");
}

} // namespace

bool FunctionPrinter::hasCoherentAccess() const {
  return any_of(accessesOf(Entry), [&](const Access &Each) {
    const Value *Root = cast<User>(Each.pointer())->getOperand(0);
    return Each.isPlain() && !isSharedArray(Root) && Storage.isCoherent(Root);
  });
}

Words FunctionPrinter::memoryOperands(const Value *Pointer) const {
  using Mask = spv::MemoryAccessMask;
  const Value *Root = cast<User>(Pointer)->getOperand(0);
  Mask Flags = Module.hasVulkanMemoryModel() && Storage.isCoherent(Root) ? Mask::NonPrivatePointer
                                                                         : Mask::MaskNone;
  if (isDeviceMemory(Root))
    return {Flags | Mask::Aligned,
            Access::of(*cast<Instruction>(Pointer->use_begin()->getUser()))->bytes()};
  return Flags == Mask::MaskNone ? Words() : Words{Flags};
}

Id FunctionPrinter::scope(codes::scope Reach) {
  if (Reach != codes::scope::device)
    return Module.number(spv::Scope::Workgroup);
  // The Vulkan model's name for the same reach; its Device scope is a further feature.
  return Module.number(Module.hasVulkanMemoryModel() ? spv::Scope::QueueFamily
                                                     : spv::Scope::Device);
}

Id FunctionPrinter::semantics(order Order, bool OrdersBuffers) {
  if (Order == order::relaxed)
    return Module.number(Semantics::MaskNone);
  Semantics Mask = releases(Order) ? Semantics::Release : Semantics::Acquire;
  if (acquires(Order) && releases(Order))
    Mask = Semantics::AcquireRelease;
  Mask = Mask | Semantics::WorkgroupMemory |
         (OrdersBuffers ? Semantics::UniformMemory : Semantics::MaskNone) |
         (Bound.needsOrdering() ? Semantics::ImageMemory : Semantics::MaskNone);
  if (Module.hasVulkanMemoryModel() && acquires(Order))
    Mask = Mask | Semantics::MakeVisible;
  if (Module.hasVulkanMemoryModel() && releases(Order))
    Mask = Mask | Semantics::MakeAvailable;
  return Module.number(Mask);
}

void FunctionPrinter::printBarrier(const CallInst &Call) {
  if (builtinOf(&Call) == Builtin::Fence) {
    if (auto Order = constantOperand<order>(Call, 0); Order != order::relaxed)
      Module.add(ModuleBuilder::Body, Op::OpMemoryBarrier,
                 {scope(constantOperand<codes::scope>(Call, 1)), semantics(Order)});
    return;
  }
  bool IsSubgroup = builtinOf(&Call) == Builtin::SubgroupBarrier;
  if (IsSubgroup)
    Module.require(Capability::GroupNonUniform, "VK_SUBGROUP_FEATURE_BASIC_BIT");
  Id Reach = Module.number(IsSubgroup ? spv::Scope::Subgroup : spv::Scope::Workgroup);
  // Both are declared, so that the ids do not depend on overlap and the patch stays small.
  Id WithBuffers = semantics(order::acq_rel, true);
  Id WithoutBuffers = semantics(order::acq_rel, false);
  Module.add(ModuleBuilder::Body, Op::OpControlBarrier,
             {Reach, Reach, Storage.ordersBuffers(Call) ? WithBuffers : WithoutBuffers});
}

void FunctionPrinter::printAtomic(const CallInst &Call) {
  auto Which = constantOperand<operation>(Call, AtomicOp);
  auto Order = constantOperand<order>(Call, AtomicOrder);
  bool IsShared = isSharedArray(cast<User>(Call.getArgOperand(AtomicPointer))->getOperand(0));
  requireAtomic(Module, Call.getType(), Which, IsShared);
  Id Reach =
      scope(IsShared ? codes::scope::workgroup : constantOperand<codes::scope>(Call, AtomicScope));
  Id Pointer = id(Call.getArgOperand(AtomicPointer));
  Id Operand = id(Call.getArgOperand(AtomicValue));
  switch (Which) {
  case operation::load:
    // Vulkan promises no sequential consistency, and this fence is the nearest that it has.
    if (Order == order::seq_cst)
      Module.add(ModuleBuilder::Body, Op::OpMemoryBarrier, {Reach, semantics(Order)});
    return define(Call, Op::OpAtomicLoad, {Pointer, Reach, semantics(acquiringPart(Order))});
  case operation::store:
    Module.add(
        ModuleBuilder::Body, Op::OpAtomicStore,
        {Pointer, Reach, semantics(releases(Order) ? order::release : order::relaxed), Operand});
    return define(Call, Op::OpCopyObject, {Operand});
  case operation::compare_exchange:
    return define(Call, Op::OpAtomicCompareExchange,
                  {Pointer, Reach, semantics(Order), semantics(acquiringPart(Order)), Operand,
                   id(Call.getArgOperand(AtomicExpected))});
  default:
    return define(Call, atomicOpcode(Which, Call.getType()->isFloatingPointTy()),
                  {Pointer, Reach, semantics(Order), Operand});
  }
}

void FunctionPrinter::printSubgroupOperation(const CallInst &Call) {
  auto Require = [&](Capability Needed, StringRef Name) {
    Module.require(Needed, ("VK_SUBGROUP_FEATURE_" + Name + "_BIT").str());
  };
  auto Operand = [&](unsigned Index) { return id(Call.getArgOperand(Index)); };
  Require(Capability::GroupNonUniform, "BASIC");
  Id Subgroup = Module.number(spv::Scope::Subgroup);
  switch (builtinOf(&Call)) {
  case Builtin::Scan:
    Require(Capability::GroupNonUniformArithmetic, "ARITHMETIC");
    if (Call.getType()->isIntegerTy(64))
      Module.requireFeature("shaderSubgroupExtendedTypes");
    // scan_kind has the numbers of SPIR-V's group operations.
    return define(
        Call, scanOpcode(constantOperand<operation>(Call, 0), Call.getType()->isFloatingPointTy()),
        {Subgroup, constantOperand<codes::scan_kind>(Call, 1), Operand(2)});
  case Builtin::Ballot: {
    Require(Capability::GroupNonUniformBallot, "BALLOT");
    Id Lanes = Module.compute(Op::OpGroupNonUniformBallot,
                              Module.type(FixedVectorType::get(Call.getType(), 4)),
                              Words{Subgroup, Operand(0)});
    return define(Call, Op::OpCompositeExtract, {Lanes, constantOperand<unsigned>(Call, 1)});
  }
  case Builtin::Vote: {
    auto Kind = constantOperand<codes::vote_kind>(Call, 0);
    if (Kind == codes::vote_kind::elect)
      return define(Call, Op::OpGroupNonUniformElect, {Subgroup});
    Require(Capability::GroupNonUniformVote, "VOTE");
    return define(
        Call, Kind == codes::vote_kind::any ? Op::OpGroupNonUniformAny : Op::OpGroupNonUniformAll,
        {Subgroup, Operand(1)});
  }
  default: break;
  }

  using enum codes::shuffle_kind;
  auto Kind = constantOperand<codes::shuffle_kind>(Call, 0);
  if (Kind == first) {
    Require(Capability::GroupNonUniformBallot, "BALLOT");
    define(Call, Op::OpGroupNonUniformBroadcastFirst, {Subgroup, Operand(1)});
  } else if (Kind == up || Kind == down) {
    Require(Capability::GroupNonUniformShuffleRelative, "SHUFFLE_RELATIVE");
    define(Call, Kind == up ? Op::OpGroupNonUniformShuffleUp : Op::OpGroupNonUniformShuffleDown,
           {Subgroup, Operand(1), Operand(2)});
  } else {
    Require(Capability::GroupNonUniformShuffle, "SHUFFLE");
    define(Call, Kind == bit_xor ? Op::OpGroupNonUniformShuffleXor : Op::OpGroupNonUniformShuffle,
           {Subgroup, Operand(1), Operand(2)});
  }
}

} // namespace vkkc
