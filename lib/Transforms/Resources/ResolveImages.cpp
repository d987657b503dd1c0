#include "vkkc/Transforms/Resources.h"

#include "vkk/common/sampler.h"
#include "vkk/image/builtins.h"
#include "vkkc/IR/HostArithmetic.h"
#include "vkkc/IR/Images.h"
#include "vkkc/IR/Rewriting.h"

using namespace llvm;

namespace vkkc {
namespace {

using Op = Expression::Op;
using Kind = DataType::Kind;

Kind channelKindOf(const CallInst &Call) {
  StringRef Name = Call.getCalledFunction()->getName();
  return Name.ends_with("f32") ? Kind::Float32 : Name.ends_with("i32") ? Kind::Int32 : Kind::UInt32;
}

/// The constants that Position chooses among, or nothing if it may be any.
std::optional<std::set<uint64_t>> choicesOf(Value *Position) {
  std::set<uint64_t> Choices;
  SmallSetVector<Value *, 8> Pending;
  Pending.insert(Position);
  for (size_t Index = 0; Index < Pending.size(); ++Index) {
    if (auto *Known = dyn_cast<ConstantInt>(Pending[Index]))
      Choices.insert(Known->getZExtValue());
    else if (auto *Phi = dyn_cast<PHINode>(Pending[Index]))
      Pending.insert(Phi->op_begin(), Phi->op_end());
    else if (auto *Select = dyn_cast<SelectInst>(Pending[Index]))
      Pending.insert(Select->op_begin() + 1, Select->op_end());
    else if (!isa<UndefValue>(Pending[Index]))
      return std::nullopt;
  }
  return Choices;
}

bool canServe(const Argument &Parameter, const CallInst &Call, ImageOperand Which) {
  return Which == SamplerPosition ? Parameter.Is == Argument::Kind::Sampler
                                  : suitsOperation(Parameter, Call);
}

/// A texture object's image is read with no other sampler, whichever the kernel chooses among.
void useOwnSampler(CallInst &Call, const Kernel &Description) {
  const Argument &Image = Description.Arguments[constantOperand<unsigned>(Call, ImagePosition)];
  for (auto [Index, Parameter] : enumerate(Description.Arguments))
    if (Parameter.Texture == Image.Name)
      Call.setArgOperand(SamplerPosition, IRBuilder<>(&Call).getInt32(Index));
}

/// Returns the calls that replace it, in each of which the operand is a constant.
Expected<SmallVector<CallInst *>> branchOn(CallInst &Call, ImageOperand Which,
                                           Kernel &Description) {
  Value *Position = Call.getArgOperand(Which);
  std::optional<std::set<uint64_t>> Choices = choicesOf(Position);
  SmallVector<unsigned> Candidates;
  for (auto [Index, Parameter] : enumerate(Description.Arguments)) {
    if ((Choices && !Choices->contains(Index)) || !canServe(Parameter, Call, Which))
      continue;
    Candidates.push_back(Index);
    if (Parameter.Type == unknownTexelType())
      Parameter.Type = texelOfFour(channelKindOf(Call));
  }
  if (Candidates.empty() || (Choices && Choices->size() != Candidates.size()))
    return errorAt(Call,
                   Which == SamplerPosition
                       ? "this sampler is none of the kernel's parameters"
                       : "this image is none of the kernel's parameters, or is also used with "
                         "another kind of number");
  SmallVector<CallInst *> Calls;
  for (unsigned Candidate : Candidates) {
    IRBuilder<> B(&Call);
    Value *Known = B.getInt32(Candidate);
    Calls.push_back(Candidate == Candidates.back()
                        ? &Call
                        : cast<CallInst>(cloneIf(&Call, B.CreateICmpEQ(Position, Known))));
    Calls.back()->setArgOperand(Which, Known);
  }
  return Calls;
}

void requireOfPair(const CallInst &Call, Kernel &Description) {
  const std::string &Image =
      Description.Arguments[constantOperand<unsigned>(Call, ImagePosition)].Name;
  const Argument &With = Description.Arguments[constantOperand<unsigned>(Call, SamplerPosition)];
  const std::string &Sampler = With.Name;
  auto Require = [&](const Expression &Holds, const std::string &Message) {
    if (none_of(Description.Preconditions,
                [&](const Precondition &Known) { return Known.Holds == Holds; }))
      Description.Preconditions.push_back({Holds, Message});
  };
  auto Lacks = [&](vkk::Sampler Traits) {
    return equal(Expression::about(Op::Value, Sampler) & Traits.code(), 0);
  };
  if (With.Texture.empty())
    Require(Lacks({.filter = vkk::Sampler::nearest, .normalized = false}),
            "the sampler '" + Sampler + "' must have normalized coordinates");
  Require(either(Lacks({.filter = vkk::Sampler::linear}),
                 less(0, Expression::about(Op::Filterable, Image))),
          "the device cannot filter the format of '" + Image + "', so '" + Sampler +
              "' must be nearest");
}

} // namespace

DataType texelOfFour(Kind Channel) {
  return {Kind::Array, 16, 16, 4, "", {{"", 0, {Channel, 4, 4, 0, "", {}}}}};
}

bool suitsOperation(const Argument &Image, const CallInst &Call) {
  Builtin Does = builtinOf(&Call);
  bool IsStorage = Does == Builtin::ImageLoad || Does == Builtin::ImageStore;
  return Image.Is == (IsStorage ? Argument::Kind::Image : Argument::Kind::Texture) &&
         (Does != Builtin::ImageStore || !Image.ReadOnly) &&
         constantOperand<int>(Call, ImageForm) ==
             codes::image_form(int(Image.Rank), Image.Layers == Argument::Layering::Array,
                               Image.Layers == Argument::Layering::Cube) &&
         (Image.Type == unknownTexelType() || channelKind(Image) == channelKindOf(Call));
}

Error resolveImages(Function &Entry, const PassContext &Context) {
  Kernel &Description = Context.Description;
  SmallVector<CallInst *> Calls = imageOperationsOf(Entry);
  // What these show of the texels' types leaves fewer candidates for the others.
  std::stable_partition(Calls.begin(), Calls.end(), [](CallInst *Call) {
    return choicesOf(Call->getArgOperand(ImagePosition)).has_value();
  });
  for (CallInst *Call : Calls) {
    SmallVector<CallInst *> ByImage;
    TRY(branchOn(*Call, ImagePosition, Description).moveInto(ByImage));
    for (CallInst *Each : ByImage) {
      if (!usesSampler(*Each))
        continue;
      useOwnSampler(*Each, Description);
      SmallVector<CallInst *> BySampler;
      TRY(branchOn(*Each, SamplerPosition, Description).moveInto(BySampler));
      for (const CallInst *Pair : BySampler)
        requireOfPair(*Pair, Description);
    }
  }
  for (Argument &Parameter : Description.Arguments)
    if (isImage(Parameter) && Parameter.Type == unknownTexelType())
      Parameter.Type = texelOfFour(Kind::Float32);
  return Error::success();
}

} // namespace vkkc
