#include "Vulkan/ResourcePrinter.h"

#include "MemoryOrder.h"
#include "vkkc/IR/Images.h"

#include <llvm/IR/InstIterator.h>

using namespace llvm;
using spv::Capability;
using spv::Decoration;
using spv::Op;
using spv::StorageClass;

namespace vkkc {

ResourcePrinter::ResourcePrinter(ModuleBuilder &Module, Function &Entry, const Kernel &Description)
    : Module(Module), Description(Description) {
  for (const CallInst *Call : imageOperationsOf(Entry))
    (builtinOf(Call) == Builtin::ImageStore ? Stored : Loaded)
        .insert(&argument(*Call, ImagePosition));
  NeedsOrdering = !Stored.empty() && any_of(instructions(Entry), synchronizes);
}

const Argument &ResourcePrinter::argument(const CallInst &Call, unsigned Operand) const {
  return Description.Arguments[constantOperand<unsigned>(Call, Operand)];
}

Id ResourcePrinter::variable(const Argument &Parameter, StorageClass Class, Id Type) {
  Id Variable = Module.variable(Class, Type);
  Module.name(Variable, Parameter.Name);
  Binding At = Parameter.BoundAt.value_or(Binding());
  Module.decorate(Variable, Decoration::DescriptorSet, {At.Set});
  Module.decorate(Variable, Decoration::Binding, {At.Index});
  return Variable;
}

Id ResourcePrinter::channelType(const Argument &Image) {
  DataType::Kind Channel = channelKind(Image);
  return Channel == DataType::Kind::Float32
             ? Module.type(Op::OpTypeFloat, {32})
             : Module.type(Op::OpTypeInt, {32, Channel == DataType::Kind::Int32});
}

Id ResourcePrinter::imageType(const Argument &Image) {
  bool IsTexture = Image.Is == Argument::Kind::Texture;
  if (Image.Rank == 1)
    Module.require(IsTexture ? Capability::Sampled1D : Capability::Image1D);
  // The dimensions 1D, 2D and 3D are numbered from 0.
  auto Dimensions =
      Image.Layers == Argument::Layering::Cube ? spv::Dim::Cube : spv::Dim(Image.Rank - 1);
  return Module.type(Op::OpTypeImage,
                     {channelType(Image), Dimensions, 0, Image.Layers == Argument::Layering::Array,
                      0, IsTexture ? 1 : 2, spv::ImageFormat::Unknown});
}

Id ResourcePrinter::loadImage(const Argument &Image) {
  Id &Variable = Declared[&Image];
  if (!Variable) {
    Variable = variable(Image, StorageClass::UniformConstant, imageType(Image));
    if (Image.Is == Argument::Kind::Image) {
      Module.decorate(Variable, Decoration::Aliased);
      if (!Loaded.contains(&Image))
        Module.decorate(Variable, Decoration::NonReadable);
      if (!Stored.contains(&Image))
        Module.decorate(Variable, Decoration::NonWritable);
      if (NeedsOrdering && !Image.ReadOnly && !Module.hasVulkanMemoryModel())
        Module.decorate(Variable, Decoration::Coherent);
    }
  }
  return Module.compute(Op::OpLoad, imageType(Image), {Variable});
}

Id ResourcePrinter::loadSampledImage(const CallInst &Call) {
  const Argument &Image = argument(Call, ImagePosition);
  const Argument &Sampler = argument(Call, SamplerPosition);
  Id SamplerType = Module.type(Op::OpTypeSampler);
  Id &Variable = Declared[&Sampler];
  if (!Variable)
    Variable = variable(Sampler, StorageClass::UniformConstant, SamplerType);
  Words Both{loadImage(Image), Module.compute(Op::OpLoad, SamplerType, {Variable})};
  return Module.compute(Op::OpSampledImage, Module.type(Op::OpTypeSampledImage, {imageType(Image)}),
                        Both);
}

Id ResourcePrinter::vectorOf(Id Lane, ArrayRef<Word> Lanes) {
  return Lanes.size() == 1
             ? Lanes.front().Bits
             : Module.compute(Op::OpCompositeConstruct,
                              Module.type(Op::OpTypeVector, {Lane, Lanes.size()}), Lanes);
}

Words ResourcePrinter::accessOperands(const Argument &Image) {
  if (NeedsOrdering && !Image.ReadOnly && Module.hasVulkanMemoryModel())
    return {spv::ImageOperandsMask::NonPrivateTexel};
  return {};
}

void ResourcePrinter::printImageOperation(const CallInst &Call, ArrayRef<Word> Operands,
                                          Id Result) {
  const Argument &Image = argument(Call, ImagePosition);
  unsigned First = (usesSampler(Call) ? SamplerPosition : ImagePosition) + 1;
  unsigned Count = Image.Rank + (Image.Layers == Argument::Layering::Single ? 0 : 1);
  Id Place =
      vectorOf(Module.type(Call.getArgOperand(First)->getType()), Operands.slice(First, Count));
  Words All{usesSampler(Call) ? loadSampledImage(Call) : loadImage(Image), Place};
  Id Texel = Module.type(Op::OpTypeVector, {channelType(Image), 4});
  // Every other integer of the module is unsigned.
  bool IsSigned = channelKind(Image) == DataType::Kind::Int32;

  Op Opcode = Op::OpImageRead;
  switch (builtinOf(&Call)) {
  case Builtin::ImageStore: {
    Module.require(Capability::StorageImageWriteWithoutFormat,
                   "shaderStorageImageWriteWithoutFormat");
    Id Value =
        vectorOf(Module.type(Call.getArgOperand(First + 3)->getType()), Operands.take_back(4));
    All.push_back(IsSigned ? Module.compute(Op::OpBitcast, Texel, {Value}) : Value);
    All.append(accessOperands(Image));
    return Module.add(ModuleBuilder::Body, Op::OpImageWrite, All);
  }
  case Builtin::ImageLoad:
    Module.require(Capability::StorageImageReadWithoutFormat,
                   "shaderStorageImageReadWithoutFormat");
    All.append(accessOperands(Image));
    break;
  case Builtin::ImageGather:
    Opcode = Op::OpImageGather;
    All.push_back(Operands.back());
    break;
  default:
    Opcode = usesSampler(Call) ? Op::OpImageSampleExplicitLod : Op::OpImageFetch;
    All.append({spv::ImageOperandsMask::Lod, Operands.back()});
  }
  Id Read = Module.compute(Opcode, Texel, All, IsSigned ? 0 : Result);
  if (IsSigned)
    Module.compute(Op::OpBitcast, Module.type(Call.getType()), {Read}, Result);
}

// The elements of an array in a uniform buffer are at least 16 bytes apart.
void ResourcePrinter::printUniformWord(const CallInst &Call, ArrayRef<Word> Operands, Id Result) {
  const Argument &Buffer = argument(Call, 0);
  Id &Variable = Declared[&Buffer];
  if (!Variable) {
    Words Shape{Module.newId(), Module.type(Op::OpTypeVector, {Module.wordType(), 4}),
                Module.number(divideCeil(Buffer.Type.Size, 16))};
    Module.add(ModuleBuilder::Globals, Op::OpTypeArray, Shape);
    Module.decorate(Shape[0].Bits, Decoration::ArrayStride, {16});
    Id Block = Module.newId();
    Module.add(ModuleBuilder::Globals, Op::OpTypeStruct, {Block, Shape[0]});
    Module.decorate(Block, Decoration::Block);
    Module.add(ModuleBuilder::Decorations, Op::OpMemberDecorate, {Block, 0, Decoration::Offset, 0});
    Variable = variable(Buffer, StorageClass::Uniform, Block);
  }
  Words Path{Variable, Module.number(0), Operands[1], Operands[2]};
  Id Pointer = Module.compute(Op::OpAccessChain,
                              Module.pointerType(StorageClass::Uniform, Module.wordType()), Path);
  Module.compute(Op::OpLoad, Module.wordType(), {Pointer}, Result);
}

} // namespace vkkc
