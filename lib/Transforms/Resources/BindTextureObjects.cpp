#include "vkkc/Transforms/Resources.h"

#include "cuda/vkkcc/texture_object.h"
#include "vkk/common/sampler.h"
#include "vkkc/IR/Entry.h"
#include "vkkc/IR/HostValues.h"
#include "vkkc/IR/Images.h"
#include "vkkc/IR/KernelArguments.h"
#include "vkkc/IR/Rewriting.h"
#include "vkkc/Transforms/Simplify.h"

using namespace llvm;

namespace vkkc {
namespace {

using Op = Expression::Op;
using Kind = DataType::Kind;

/// What every device can bind. The objects beyond these are read from memory.
constexpr size_t MaxAddedTextures = 16;
constexpr unsigned FactWords = sizeof(vkkcc_image) / 4;

Location highWord(Location Low) { return {Low.In, Low.Offset + 4}; }

/// The parameters that a handle may come from.
struct Origins {
  SmallVector<Location> Objects;
  bool HasChoice = false;
  bool HasOthers = false;
};

Origins originsOf(Value *Handle, const Kernel &Description) {
  Origins Found;
  std::set<Location> Words;
  SmallSetVector<Value *, 8> Pending;
  Pending.insert(Handle);
  for (size_t Index = 0; Index < Pending.size(); ++Index) {
    auto *I = dyn_cast<Instruction>(Pending[Index]);
    if (!I)
      continue;
    Found.HasChoice |= isa<PHINode, SelectInst>(I);
    if (builtinOf(I) == Builtin::Parameter)
      Words.insert(parameterLocation(*cast<CallInst>(I)));
    else if (isa<PHINode, SelectInst, CastInst, FreezeInst>(I) || I->isBitwiseLogicOp() ||
             I->isShift())
      Pending.insert(I->op_begin() + (isa<SelectInst>(I) ? 1 : 0), I->op_end());
    else
      Found.HasOthers = true;
  }
  for (Location Low : Words)
    if (const Argument *Holder = valueHolding(Description, Low);
        Holder && (Low.Offset - Holder->At.Offset) % 8 == 0 && Words.contains(highWord(Low)))
      Found.Objects.push_back(Low);
  Found.HasOthers |= Words.size() != 2 * Found.Objects.size();
  return Found;
}

/// Without a name or a binding.
Argument imageFor(const CallInst &Question) {
  auto Form = constantOperand<unsigned>(Question, ObjectForm);
  auto Use = constantOperand<vkkcc_object_use>(Question, ObjectUse);
  Argument Image;
  Image.Is =
      Use == vkkcc_loads || Use == vkkcc_stores ? Argument::Kind::Image : Argument::Kind::Texture;
  Image.Type = texelOfFour(std::array{Kind::Float32, Kind::Int32, Kind::UInt32}.at(
      constantOperand<vkkcc_channel>(Question, ObjectChannel)));
  Image.ReadOnly = Use != vkkcc_stores;
  Image.Rank = Form & 3;
  Image.Layers = (Form & 8) != 0   ? Argument::Layering::Cube
                 : (Form & 4) != 0 ? Argument::Layering::Array
                                   : Argument::Layering::Single;
  return Image;
}

bool areAlike(const Argument &A, const Argument &B) {
  return A.Is == B.Is && A.Type == B.Type && A.Rank == B.Rank && A.Layers == B.Layers;
}

class ObjectBinder {
public:
  ObjectBinder(Function &Entry, Kernel &Description)
      : Entry(Entry), Description(Description), AsWritten(Description) {}

  Error answer(CallInst &Question) {
    Value *Handle = Question.getArgOperand(ObjectHandle);
    Origins From = originsOf(Handle, AsWritten);
    bool MayBeMemory = constantOperand<bool>(Question, ObjectMayBeMemory);
    if (!MayBeMemory && (From.HasOthers || From.Objects.empty()))
      return refuse(Question);
    bool IsCertain = From.Objects.size() == 1 && !From.HasChoice && !From.HasOthers;

    IRBuilder<> B(&Question);
    SmallVector<Value *> Facts;
    for (Location At : From.Objects) {
      std::optional<size_t> Image;
      if (MayBeMemory)
        Image = imageBeside(At, Question);
      else
        TRY(imageInPlace(At, Question).moveInto(Image));
      if (!Image)
        continue;
      SmallVector<Value *> Own = emitFacts(B, *Image);
      Value *IsIt = IsCertain ? B.getTrue() : B.CreateICmpEQ(Handle, emitHandle(B, At));
      if (Facts.empty()) {
        Facts = Own;
        Facts.back() = B.getInt32(MayBeMemory ? 0 : 1);
      }
      for (auto [Fact, Mine] : zip_equal(Facts, Own))
        Fact = B.CreateSelect(IsIt, Mine, Fact);
    }
    Value *All =
        B.CreateInsertElement(UndefValue::get(Question.getType()), B.getInt32(0), FactWords - 1);
    for (auto [Index, Fact] : enumerate(Facts))
      All = B.CreateInsertElement(All, Fact, Index);
    replaceAndErase(&Question, All);
    return Error::success();
  }

  /// A parameter that has become an image has no bytes. Its handle is then not null, and its own.
  void numberHandles() {
    for (CallInst *Word : callsOf(Entry, Builtin::Parameter))
      for (auto [Position, Old] : enumerate(AsWritten.Arguments)) {
        Location At = parameterLocation(*Word);
        if (Old.Is == Argument::Kind::Value && isImage(Description.Arguments[Position]) &&
            (At == Old.At || At == highWord(Old.At))) {
          replaceAndErase(Word, ConstantInt::get(Word->getType(), At == Old.At ? Position + 1 : 0));
          break;
        }
      }
  }

private:
  static Error refuse(const CallInst &Question) {
    return errorAt(Question, "in a bundle, a texture or surface object is an image, and so must be "
                             "a parameter of the kernel, outside any struct or array; only a "
                             "program that vkkcc builds can keep one in memory");
  }

  static Value *emitHandle(IRBuilderBase &B, Location At) {
    auto Word = [&](Location Of) { return B.CreateZExt(emitParameter(B, Of), B.getInt64Ty()); };
    Value *Low = Word(At);
    return B.CreateOr(Low, B.CreateShl(Word(highWord(At)), 32));
  }

  /// Returns its position, which is before those of the variables.
  size_t add(Argument Added) {
    if (isResource(Added))
      Added.BoundAt = firstFreeBinding(Description);
    std::vector<Argument> &All = Description.Arguments;
    size_t Position = givenArguments(Description).size();
    addArgument(Description, std::move(Added));
    for (llvm::Argument &Buffer : Entry.args())
      if (const Argument *Own = argumentOf(&Buffer, Description); Own && !Own->Variable.empty())
        setArgument(Buffer, Own - All.data() + 1);
    std::rotate(All.begin() + ptrdiff_t(Position), All.end() - 1, All.end());
    return Position;
  }

  const Argument *samplerOf(size_t Image) const {
    auto Found = find_if(Description.Arguments, [&](const Argument &Each) {
      return Each.Texture == Description.Arguments[Image].Name;
    });
    return Found == Description.Arguments.end() ? nullptr : &*Found;
  }

  void addSampler(size_t Image) {
    Argument Sampler;
    Sampler.Is = Argument::Kind::Sampler;
    Sampler.Type.Is = Kind::UInt32;
    Sampler.Texture = Description.Arguments[Image].Name;
    Sampler.Name = Sampler.Texture + "_sampler";
    const Argument &Added = Description.Arguments[add(Sampler)];

    Expression Code = Expression::about(Op::Value, Added.Name);
    auto CodeOf = [](vkk::Sampler::Edges Edges, bool IsNormalized = true) {
      return vkk::Sampler{vkk::Sampler::nearest, Edges, vkk::Sampler::nearest, IsNormalized}.code();
    };
    using enum vkk::Sampler::Edge;
    auto StaysInside = [&](unsigned Border) {
      return either(equal(Code & Border, 0), equal(Code & Border, Border));
    };
    Description.Preconditions.push_back(
        {either(
             equal(Code & CodeOf(clamp, false), 0),
             both(both(StaysInside(CodeOf({border, clamp})), StaysInside(CodeOf({clamp, border}))),
                  equal(Expression::about(Op::Levels, Added.Texture), 1))),
         "the sampler '" + Added.Name + "' counts texels, so it cannot repeat or mirror, and '" +
             Added.Texture + "' must have one level"});
  }

  Expected<size_t> imageInPlace(Location At, const CallInst &Question) {
    const Argument &Old = *valueHolding(AsWritten, At);
    if (Old.Type.Is != Kind::UInt64)
      return refuse(Question);
    size_t Position = &Old - AsWritten.Arguments.data();
    Argument Wanted = imageFor(Question);
    Wanted.Name = Old.Name;
    Argument &Image = Description.Arguments[Position];
    if (!isImage(Image)) {
      Wanted.BoundAt = firstFreeBinding(Description);
      Image = Wanted;
    } else if (!areAlike(Image, Wanted)) {
      return errorAt(Question, "'" + Old.Name + "' is used both as " + describeImage(Image) +
                                   " and as " + describeImage(Wanted));
    }
    Image.ReadOnly &= Wanted.ReadOnly;
    if (constantOperand<int>(Question, ObjectUse) == vkkcc_samples && !samplerOf(Position))
      addSampler(Position);
    return Position;
  }

  /// Its sampler follows it, and then a constant that says whether the launch has an image.
  std::optional<size_t> imageBeside(Location At, const CallInst &Question) {
    Argument Wanted = imageFor(Question);
    for (auto [Position, Known] : enumerate(Description.Arguments))
      if (Known.ObjectAt == At && areAlike(Known, Wanted))
        return Position;
    size_t Count = count_if(Description.Arguments, isImage);
    if (Count == MaxAddedTextures)
      return std::nullopt;
    Wanted.Name = valueHolding(AsWritten, At)->Name + "_image";
    Wanted.ObjectAt = At;
    size_t Position = add(Wanted);
    addSampler(Position);
    Argument Exists;
    Exists.Name = Description.Arguments[Position].Name + "_exists";
    Exists.Is = Argument::Kind::Spec;
    Exists.SpecId = FirstArgumentSpecId + Count;
    add(Exists);
    return Position;
  }

  /// As `vkkcc_image`.
  SmallVector<Value *> emitFacts(IRBuilderBase &B, size_t Position) {
    const Argument &Image = Description.Arguments[Position];
    SmallVector<Value *> Facts = emitImageFacts(B, Image, Description);
    if (const Argument *Sampler = samplerOf(Position))
      Facts.append({emitHostValue(B, Expression::about(Op::Value, Sampler->Name)),
                    B.getInt32(Sampler - Description.Arguments.data())});
    else
      Facts.append(2, B.getInt32(0));
    Facts.push_back(B.getInt32(1));
    if (Image.ObjectAt)
      Facts.back() = emitBuiltin(B, Builtin::SpecConstant, B.getInt32Ty(),
                                 {B.getInt32(Description.Arguments[Position + 2].SpecId)});
    return Facts;
  }

  Function &Entry;
  Kernel &Description;
  const Kernel AsWritten;
};

} // namespace

Error bindTextureObjects(Function &Entry, const PassContext &Context) {
  SmallVector<CallInst *> Questions = callsOf(Entry, Builtin::ImageOfObject);
  if (Questions.empty())
    return Error::success();
  if (is_contained(Context.Options.Targets, Target::OpenCL))
    return errorAt(*Questions.front(), "texture and surface objects need a Vulkan target");
  ObjectBinder Binder(Entry, Context.Description);
  for (CallInst *Question : Questions)
    TRY(Binder.answer(*Question));
  Binder.numberHandles();
  // These are for objects that have no image, and the optimizer may not see that they never run.
  for (CallInst *Call : imageOperationsOf(Entry))
    if (none_of(Context.Description.Arguments,
                [&](const Argument &Each) { return suitsOperation(Each, *Call); }))
      eraseAsZero(Call);
  return Error::success();
}

} // namespace vkkc
