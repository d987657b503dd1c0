#include "Vulkan/Variables.h"

#include "Vulkan/OrderedBuffers.h"
#include "vkkc/IR/HostArithmetic.h"

using namespace llvm;
using spv::Decoration;
using spv::Op;
using spv::StorageClass;

namespace vkkc {
namespace {

StorageClass storageOf(RootKind Kind) {
  switch (Kind) {
  case RootKind::Buffer: return StorageClass::StorageBuffer;
  case RootKind::Shared: return StorageClass::Workgroup;
  case RootKind::Private: return StorageClass::Function;
  case RootKind::Constant: return StorageClass::Private;
  }
  llvm_unreachable("every kind is handled");
}

std::pair<spv::BuiltIn, StringRef> builtInOf(codes::id_kind Kind) {
  using enum codes::id_kind;
  switch (Kind) {
  case global_id: return {spv::BuiltIn::GlobalInvocationId, "global_id"};
  case local_id: return {spv::BuiltIn::LocalInvocationId, "local_id"};
  case group_id: return {spv::BuiltIn::WorkgroupId, "group_id"};
  case group_count: return {spv::BuiltIn::NumWorkgroups, "group_count"};
  case subgroup_size: return {spv::BuiltIn::SubgroupSize, "subgroup_size"};
  case subgroup_lane: return {spv::BuiltIn::SubgroupLocalInvocationId, "subgroup_lane"};
  case subgroup_id: return {spv::BuiltIn::SubgroupId, "subgroup_id"};
  default: return {spv::BuiltIn::NumSubgroups, "subgroup_count"};
  }
}

} // namespace

Variables::Variables(ModuleBuilder &Module, Function &Entry, const PrintRequest &Request,
                     const MatrixTypeMap &Matrices)
    : Module(Module), Request(Request), Matrices(Matrices) {
  for (const Access &Each : accessesOf(Entry)) {
    const Value *Root = cast<GetElementPtrInst>(Each.pointer())->getPointerOperand();
    if (!isa<llvm::Argument>(Root))
      continue;
    BufferTypes[Root].insert(Each.type());
    if (Each.Writes)
      Written.insert(Root);
  }
  // A coherent buffer bypasses a cache, so only those that invocations can talk through are.
  BufferOrder Order(Entry);
  for (auto [First, Second] : Order.pairs()) {
    // Each step writes a part of the scratch buffer that only later steps read.
    bool IsScratch = roleOf(First) == BufferRole::Scratch;
    if (IsScratch || (First != Second && !mayOverlap(*First, *Second)))
      continue;
    Coherent.insert(First);
    Coherent.insert(Second);
  }
  OrderingBarriers = Order.barriersFor(Coherent);
}

bool Variables::mayOverlap(const llvm::Argument &One, const llvm::Argument &Other) {
  if (One.getArgNo() > Other.getArgNo())
    return mayOverlap(Other, One);
  const Argument *First = argumentOf(&One, Request.Description);
  const Argument *Second = argumentOf(&Other, Request.Description);
  if (!First || !Second)
    return !One.hasNoAliasAttr() && !Other.hasNoAliasAttr();
  if ((First->Restrict || Second->Restrict) && !Request.UsesAliasIds)
    return false;
  Expression Overlaps = Expression::between(Expression::Op::Overlaps, First->Name, Second->Name);
  // A pointer into one argument may then be followed through any other in its buffer.
  if (Request.UsesAliasIds)
    Overlaps = equal(Expression::about(Expression::Op::AliasId, First->Name),
                     Expression::about(Expression::Op::AliasId, Second->Name));
  if (!is_contained(HarmfulOverlaps, Overlaps))
    HarmfulOverlaps.push_back(Overlaps);
  return !Request.Plan.AssumesNoOverlap;
}

Id Variables::newBlockType(Type *Element, bool IsCoherent) {
  Id ElementType = Module.type(Element);
  Id Array = Module.newId();
  Module.add(ModuleBuilder::Globals, Op::OpTypeRuntimeArray, {Array, ElementType});
  Module.decorate(Array, Decoration::ArrayStride,
                  {Element->getPrimitiveSizeInBits().getFixedValue() / 8});
  Id Block = Module.newId();
  Module.add(ModuleBuilder::Globals, Op::OpTypeStruct, {Block, Array});
  Module.decorate(Block, Decoration::Block);
  Module.add(ModuleBuilder::Decorations, Op::OpMemberDecorate, {Block, 0, Decoration::Offset, 0});
  if (IsCoherent)
    Module.add(ModuleBuilder::Decorations, Op::OpMemberDecorate, {Block, 0, Decoration::Coherent});
  return Block;
}

// Through a block, since with no variable only its member can be marked coherent.
Id Variables::devicePointer(const GetElementPtrInst &Step, Word Address) {
  constexpr StorageClass Class = StorageClass::PhysicalStorageBuffer;
  Module.require(spv::Capability::PhysicalStorageBufferAddresses, "bufferDeviceAddress",
                 "SPV_KHR_physical_storage_buffer", 0x10500);
  Type *Element = Access::of(*cast<Instruction>(Step.use_begin()->getUser()))->type();
  const Value *Root = Step.getPointerOperand();
  Id &Block = Declared[{Root, Element}];
  if (!Block) {
    Block = newBlockType(Element, isCoherent(Root) && !Module.hasVulkanMemoryModel());
    if (isConstant(*cast<llvm::Argument>(Root)))
      Module.add(ModuleBuilder::Decorations, Op::OpMemberDecorate,
                 {Block, 0, Decoration::NonWritable});
  }
  Words Path{Module.compute(Op::OpConvertUToPtr, Module.pointerType(Class, Block), {Address}),
             Module.number(0), Module.number(0)};
  return Module.compute(Op::OpAccessChain, Module.pointerType(Class, Module.type(Element)), Path);
}

bool Variables::isConstant(const llvm::Argument &Root) {
  if (Written.contains(&Root))
    return false;
  bool MayChange = false;
  for (const llvm::Argument &Other : Root.getParent()->args())
    MayChange |= Written.contains(&Other) && mayOverlap(Root, Other);
  return !MayChange;
}

Id Variables::buffer(const llvm::Argument &Root, Type *Element) {
  // NVIDIA's driver applies a variable's NonWritable to its type, and then moves loads across the
  // stores to every other buffer of that type.
  Id &Block = BlockTypes[Element];
  if (!Block || Request.Plan.needs(Workaround::SeparateBlockTypes))
    Block = newBlockType(Element, false);
  Id Variable = Module.variable(StorageClass::StorageBuffer, Block);
  const Argument *Parameter = argumentOf(&Root, Request.Description);
  bool IsScratch = roleOf(&Root) == BufferRole::Scratch;
  Binding At = IsScratch ? Request.Description.Scratch.value_or(ScratchBuffer()).BoundAt
                         : (Parameter ? Parameter->BoundAt : Request.Description.ServiceBuffer)
                               .value_or(Binding());
  Module.name(Variable, Parameter ? Parameter->Name : IsScratch ? "vkk_scratch" : "vkk_service");
  Module.decorate(Variable, Decoration::DescriptorSet, {At.Set});
  Module.decorate(Variable, Decoration::Binding, {At.Index});
  bool IsAlone = Root.hasNoAliasAttr() && !Request.UsesAliasIds &&
                 (BufferTypes[&Root].size() == 1 || !Written.contains(&Root));
  Module.decorate(Variable, IsAlone ? Decoration::Restrict : Decoration::Aliased);
  // NVIDIA's driver takes a NonWritable buffer to be constant even if it is Aliased.
  if (Request.Plan.needs(Workaround::LimitNonWritable) ? isConstant(Root)
                                                       : !Written.contains(&Root))
    Module.decorate(Variable, Decoration::NonWritable);
  if (isCoherent(&Root) && !Module.hasVulkanMemoryModel())
    Module.decorate(Variable, Decoration::Coherent);
  return Variable;
}

Id Variables::array(const Value &Root, StorageClass Class, Id Element) {
  // The storage features cover only buffers.
  if (Type *Held = rootType(&Root)->getArrayElementType(); Held->isIntegerTy(8))
    Module.require(spv::Capability::Int8, "shaderInt8");
  else if (Held->isIntegerTy(16))
    Module.require(spv::Capability::Int16, "shaderInt16");
  std::optional<unsigned> SpecId = lengthSpecId(&Root);
  uint64_t Capacity = sharedViewPosition(&Root) ? 1 : rootType(&Root)->getArrayNumElements();
  Id Type = Module.type(Op::OpTypeArray, {Element, SpecId ? Module.specConstant(*SpecId, Capacity)
                                                          : Module.number(Capacity)});
  Id Contents = Class == StorageClass::Private
                    ? Module.constant(cast<GlobalVariable>(Root).getInitializer())
                    : 0;
  Id Variable = Module.variable(Class, Type, Contents);
  Module.name(Variable, Root.getName().split('.').first);
  return Variable;
}

Id Variables::accessChain(const GetElementPtrInst &Step, ArrayRef<Word> Indices) {
  const Value *Root = Step.getPointerOperand();
  if (isDeviceMemory(Root))
    return devicePointer(Step, Indices.front());
  StorageClass Class = storageOf(rootKind(Root));
  Type *Element = Step.getSourceElementType()->getArrayElementType();
  auto TypeOf = [&](Type *Ty) {
    auto Matrix = Matrices.find(Root);
    return Matrix == Matrices.end()
               ? Module.type(Ty)
               : Module.matrixType(codes::matrix_type::from_code(Matrix->second));
  };
  Id &Variable = Declared[{Root, Element}];
  if (!Variable)
    Variable = Class == StorageClass::StorageBuffer ? buffer(*cast<llvm::Argument>(Root), Element)
                                                    : array(*Root, Class, TypeOf(Element));

  Words Operands{Variable};
  if (Class == StorageClass::StorageBuffer)
    Operands.push_back(Module.number(0));
  append_range(Operands, Indices);
  return Module.compute(Op::OpAccessChain,
                        Module.pointerType(Class, TypeOf(Step.getResultElementType())), Operands);
}

Id Variables::pushConstants() {
  unsigned Count = Request.Form.PushBytes / 4;
  // Not shared with any other struct of words, which must have no layout.
  Words Declaration(1 + Count, Module.wordType());
  Id Block = Module.newId();
  Declaration[0] = Block;
  Module.add(ModuleBuilder::Globals, Op::OpTypeStruct, Declaration);
  Module.decorate(Block, Decoration::Block);
  Module.name(Block, "Parameters");
  for (unsigned Member = 0; Member < Count; ++Member)
    Module.add(ModuleBuilder::Decorations, Op::OpMemberDecorate,
               {Block, Member, Decoration::Offset, 4 * Member});
  for (const Argument &Parameter : Request.Description.Arguments)
    if (Parameter.Is == Argument::Kind::Value && Parameter.At.In == Location::Space::Push &&
        Parameter.Type.Size)
      Module.add(ModuleBuilder::Names, Op::OpMemberName,
                 withText({Block, Parameter.At.Offset / 4}, Parameter.Name));
  Id Variable = Module.variable(StorageClass::PushConstant, Block);
  Module.name(Variable, "parameters");
  return Variable;
}

Id Variables::loadParameter(unsigned Offset, Id Result) {
  if (!PushConstants)
    PushConstants = pushConstants();
  Id Pointer = Module.compute(Op::OpAccessChain,
                              Module.pointerType(StorageClass::PushConstant, Module.wordType()),
                              {PushConstants, Module.number(Offset / 4)});
  return Module.compute(Op::OpLoad, Module.wordType(), {Pointer}, Result);
}

Id Variables::loadInput(codes::id_kind Kind, unsigned Axis, Id Result) {
  bool IsScalar = isSubgroupId(Kind);
  Id Type = IsScalar ? Module.wordType() : Module.type(Op::OpTypeVector, {Module.wordType(), 3});
  Id &Variable = Inputs[Kind];
  if (!Variable) {
    Variable = Module.variable(StorageClass::Input, Type);
    Module.decorate(Variable, Decoration::BuiltIn, {builtInOf(Kind).first});
    Module.name(Variable, builtInOf(Kind).second);
  }
  if (!IsScalar)
    return Module.compute(Op::OpCompositeExtract, Module.wordType(),
                          {Module.compute(Op::OpLoad, Type, {Variable}), Axis}, Result);
  Module.require(spv::Capability::GroupNonUniform, "VK_SUBGROUP_FEATURE_BASIC_BIT");
  return Module.compute(Op::OpLoad, Type, {Variable}, Result);
}

} // namespace vkkc
