#include "Vulkan/ModuleBuilder.h"

#include <llvm/IR/Constants.h>

using namespace llvm;
using spv::Capability;
using spv::Op;

namespace vkkc {
namespace {

void encode(std::vector<uint32_t> &Into, Op Opcode, ArrayRef<Word> Operands) {
  Into.push_back(uint32_t(Operands.size() + 1) << spv::WordCountShift | uint32_t(Opcode));
  for (Word Operand : Operands)
    Into.push_back(Operand.Bits);
}

Words joined(Words First, ArrayRef<Word> Rest) {
  append_range(First, Rest);
  return First;
}

unsigned versionOf(Target For) {
  if (For == Target::Vulkan11)
    return 0x10300;
  return For == Target::Vulkan12 ? 0x10500 : 0x10600;
}

} // namespace

Words withText(Words Operands, StringRef Text) {
  size_t First = Operands.size();
  Operands.append(Text.size() / 4 + 1, 0);
  for (auto [Index, Letter] : enumerate(Text.bytes()))
    Operands[First + Index / 4].Bits |= uint32_t(Letter) << 8 * (Index % 4);
  return Operands;
}

ModuleBuilder::ModuleBuilder(Target For) : Version(versionOf(For)) {
  Id Void = type(Op::OpTypeVoid);
  add(Locals, Op::OpFunction,
      {Void, EntryPoint, spv::FunctionControlMask::MaskNone, type(Op::OpTypeFunction, {Void})});
}

void ModuleBuilder::add(Section To, Op Opcode, ArrayRef<Word> Operands) {
  encode(Sections[To], Opcode, Operands);
}

Id ModuleBuilder::compute(Op Opcode, Id Type, ArrayRef<Word> Operands, Id Result) {
  Result = Result ? Result : newId();
  add(Body, Opcode, joined({Type, Result}, Operands));
  return Result;
}

Id ModuleBuilder::computeExtended(unsigned Instruction, Id Type, ArrayRef<Word> Operands,
                                  Id Result) {
  return compute(Op::OpExtInst, Type, joined({Glsl, Instruction}, Operands), Result);
}

void ModuleBuilder::decorate(Id What, spv::Decoration Decoration, ArrayRef<Word> Operands) {
  add(Decorations, Op::OpDecorate, joined({What, Decoration}, Operands));
}

void ModuleBuilder::name(Id What, StringRef Name) {
  if (!Name.empty())
    add(Names, Op::OpName, withText({What}, Name.take_front(1024)));
}

Id ModuleBuilder::declareOnce(Op Opcode, Id Type, ArrayRef<Word> Operands) {
  Words Key = joined({Opcode, Type}, Operands);
  auto [Found, IsNew] = Declared.try_emplace({Key.begin(), Key.end()}, NextId);
  if (IsNew)
    add(Globals, Opcode, joined(Type ? Words{Type, newId()} : Words{newId()}, Operands));
  return Found->second;
}

Id ModuleBuilder::type(Op Opcode, ArrayRef<Word> Operands) {
  return declareOnce(Opcode, 0, Operands);
}

Id ModuleBuilder::constant(Op Opcode, Id Type, ArrayRef<Word> Operands) {
  return declareOnce(Opcode, Type, Operands);
}

Id ModuleBuilder::type(Type *Ty) {
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty))
    return type(Op::OpTypeVector, {type(Vector->getElementType()), Vector->getNumElements()});
  if (Ty->isArrayTy())
    return type(Op::OpTypeArray,
                {type(Ty->getArrayElementType()), number(Ty->getArrayNumElements())});
  unsigned Bits = Ty->getScalarSizeInBits();
  if (Ty->isFloatingPointTy()) {
    if (Bits != 32)
      require(Bits == 16 ? Capability::Float16 : Capability::Float64,
              "shaderFloat" + std::to_string(Bits));
    return type(Op::OpTypeFloat, {Bits});
  }
  if (Bits == 8)
    require(Capability::StorageBuffer8BitAccess, "storageBuffer8BitAccess", "SPV_KHR_8bit_storage",
            0x10500);
  else if (Bits == 16)
    require(Capability::StorageBuffer16BitAccess, "storageBuffer16BitAccess");
  else if (Bits == 64)
    require(Capability::Int64, "shaderInt64");
  return Bits == 1 ? type(Op::OpTypeBool) : type(Op::OpTypeInt, {Bits, 0});
}

Id ModuleBuilder::componentType(vkk::builtin::matrix_component Component) {
  using enum vkk::builtin::matrix_component;
  switch (Component) {
  case f16: require(Capability::Float16, "shaderFloat16"); return type(Op::OpTypeFloat, {16});
  case bf16:
    require(Capability::BFloat16TypeKHR, "shaderBFloat16Type", "SPV_KHR_bfloat16");
    require(Capability::BFloat16CooperativeMatrixKHR, "shaderBFloat16CooperativeMatrix");
    return type(Op::OpTypeFloat, {16, spv::FPEncoding::BFloat16KHR});
  case f32: return type(Op::OpTypeFloat, {32});
  case i8:
  case u8:
    require(Capability::Int8, "shaderInt8");
    return type(Op::OpTypeInt, {8, Component == i8});
  default: return type(Op::OpTypeInt, {32, Component == i32});
  }
}

Id ModuleBuilder::matrixType(vkk::builtin::matrix_type Matrix) {
  require(Capability::CooperativeMatrixKHR, "cooperativeMatrix", "SPV_KHR_cooperative_matrix");
  if (Matrix.of_workgroup) {
    requireFeature("cooperativeMatrixWorkgroupScope");
    requireFeature("cooperativeMatrixFlexibleDimensions");
  }
  // Later versions have full subgroups unasked.
  if (Version < 0x10600)
    requireFeature("computeFullSubgroups");
  if (none_of(MatrixTypes, [&](auto Known) { return Known.code() == Matrix.code(); }))
    MatrixTypes.push_back(Matrix);
  return type(Op::OpTypeCooperativeMatrixKHR,
              {componentType(Matrix.component),
               number(Matrix.of_workgroup ? spv::Scope::Workgroup : spv::Scope::Subgroup),
               number(Matrix.rows), number(Matrix.columns), number(Matrix.use)});
}

Id ModuleBuilder::constant(const Constant *Known) {
  Type *Ty = Known->getType();
  if (Ty->isVectorTy() || Ty->isArrayTy()) {
    Words Elements;
    for (unsigned Index = 0; const Constant *Element = Known->getAggregateElement(Index); ++Index)
      Elements.push_back(constant(Element));
    return constant(Op::OpConstantComposite, type(Ty), Elements);
  }
  // An undefined value is zero: drivers spread OpUndef further than LLVM's `freeze` allows.
  uint64_t Bits = 0;
  if (const auto *Integer = dyn_cast<ConstantInt>(Known))
    Bits = Integer->getZExtValue();
  else if (const auto *Real = dyn_cast<ConstantFP>(Known))
    Bits = Real->getValue().bitcastToAPInt().getZExtValue();
  if (Ty->isIntegerTy(1))
    return constant(Bits ? Op::OpConstantTrue : Op::OpConstantFalse, type(Ty));
  return constant(Op::OpConstant, type(Ty),
                  Ty->getScalarSizeInBits() == 64 ? Words{Bits, Bits >> 32} : Words{Bits});
}

Id ModuleBuilder::specConstant(unsigned SpecId, uint32_t Default) {
  Id Type = wordType();
  auto [Found, IsNew] = SpecConstants.try_emplace(SpecId, NextId);
  if (IsNew) {
    add(Globals, Op::OpSpecConstant, {Type, newId(), Default});
    decorate(Found->second, spv::Decoration::SpecId, {SpecId});
  }
  return Found->second;
}

Id ModuleBuilder::variable(spv::StorageClass Class, Id Type, Id Initializer) {
  Words Operands{pointerType(Class, Type), newId(), Class};
  if (Initializer)
    Operands.push_back(Initializer);
  bool IsLocal = Class == spv::StorageClass::Function;
  add(IsLocal ? Locals : Globals, Op::OpVariable, Operands);
  if (Class == spv::StorageClass::Input || (!IsLocal && Version >= 0x10400))
    Interface.push_back(Operands[1].Bits);
  return Operands[1].Bits;
}

void ModuleBuilder::require(Capability Needed, StringRef Feature, StringRef Extension,
                            unsigned CoreVersion) {
  Capabilities.insert(Needed);
  if (!Feature.empty())
    requireFeature(Feature);
  if (!Extension.empty() && Version < CoreVersion)
    Extensions.insert(Extension.str());
}

void ModuleBuilder::requireFeature(StringRef Feature) {
  auto [Found, IsNew] = Result.Features.try_emplace(Feature.str());
  // An instruction that only passes an argument on has no line worth showing.
  bool IsVague = Found->second.Frames.empty() || Found->second.Frames.front().Column == 0;
  if (Cause && (IsNew || IsVague))
    Found->second = CallChain::of(*Cause);
}

void ModuleBuilder::requireMatrixType(MatrixType Matrix) {
  auto Takes = [&](const MatrixShape &Shape) {
    using enum MatrixType::Role;
    auto [M, N, K, Left, Right, Sum, Holders] = Shape;
    return is_contained({MatrixType{M, K, Left, A, Holders}, MatrixType{K, N, Right, B, Holders},
                         MatrixType{M, N, Sum, Accumulator, Holders}},
                        Matrix);
  };
  if (none_of(Result.Matrices, Takes))
    Result.MatrixTypes.insert(Matrix);
}

std::vector<unsigned> ModuleBuilder::floatWidths() const {
  std::vector<unsigned> Widths;
  for (unsigned Bits : {16, 32, 64})
    if (Declared.contains({Op::OpTypeFloat, 0, Bits}))
      Widths.push_back(Bits);
  return Widths;
}

void ModuleBuilder::useVulkanMemoryModel() {
  require(Capability::VulkanMemoryModel, "vulkanMemoryModel", "SPV_KHR_vulkan_memory_model",
          0x10500);
}

PrintedModule ModuleBuilder::assemble(StringRef EntryName) const {
  PrintedModule Module = Result;
  std::vector<uint32_t> &Out = Module.Words;
  Out = {spv::MagicNumber, Version, 0, NextId, 0};
  for (Capability Needed : Capabilities)
    encode(Out, Op::OpCapability, {Needed});
  for (const std::string &Extension : Extensions)
    encode(Out, Op::OpExtension, withText({}, Extension));
  encode(Out, Op::OpExtInstImport, withText({Glsl}, "GLSL.std.450"));
  encode(Out, Op::OpMemoryModel,
         {Capabilities.contains(Capability::PhysicalStorageBufferAddresses)
              ? spv::AddressingModel::PhysicalStorageBuffer64
              : spv::AddressingModel::Logical,
          hasVulkanMemoryModel() ? spv::MemoryModel::Vulkan : spv::MemoryModel::GLSL450});
  Words Declaration = withText({spv::ExecutionModel::GLCompute, EntryPoint}, EntryName);
  append_range(Declaration, Interface);
  encode(Out, Op::OpEntryPoint, Declaration);
  for (const std::vector<uint32_t> &Part : Sections)
    append_range(Out, Part);
  encode(Out, Op::OpFunctionEnd, {});
  return Module;
}

} // namespace vkkc
