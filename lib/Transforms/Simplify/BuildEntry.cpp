#include "vkkc/Transforms/Simplify.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/HostValues.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/SourceNotes.h"

#include <llvm/IR/DebugInfoMetadata.h>

using namespace llvm;

namespace vkkc {
namespace {

using Op = Expression::Op;

/// A shared_view's array is declared with this size, and each pipeline sets the real one.
constexpr unsigned SharedViewPlaceholderBytes = 1U << 20;

void placeValues(Kernel &Description) {
  uint32_t PushEnd = 0;
  uint32_t SpillEnd = 0;
  uint32_t NextId = FirstArgumentSpecId;
  for (Argument &Parameter : Description.Arguments) {
    uint32_t Bytes = alignTo(Parameter.Type.Size, 4);
    if (Parameter.Is == Argument::Kind::Spec) {
      Parameter.SpecId = std::exchange(NextId, NextId + Bytes / 4);
    } else if (Parameter.Is == Argument::Kind::Value && PushEnd + Bytes <= PushBytesForValues) {
      Parameter.At = {Location::Space::Push, std::exchange(PushEnd, PushEnd + Bytes)};
    } else if (Parameter.Is == Argument::Kind::Value) {
      SpillEnd = alignTo(SpillEnd, std::min(Parameter.Type.Alignment, Address::MaxScale));
      Parameter.At = {Location::Space::Spill, std::exchange(SpillEnd, SpillEnd + Bytes)};
    }
  }
}

/// The optimizer then reads the buffer itself in place of a copy that nothing changes.
void describeUniformBuffer(llvm::Argument &Buffer, const Argument &Parameter) {
  setRole(Buffer, BufferRole::Uniform);
  Buffer.addAttr(Attribute::ReadOnly);
  Buffer.addAttr(Attribute::getWithAlignment(Buffer.getContext(), Align(256)));
  Buffer.addAttr(Attribute::getWithDereferenceableBytes(Buffer.getContext(),
                                                        alignTo(Parameter.Type.Size, 16)));
}

Function *declareEntry(Function &Body, const Kernel &Description, bool HasImagesInBuffers) {
  LLVMContext &Context = Body.getContext();
  auto HasRoot = HasImagesInBuffers ? hasMemory : isBuffer;
  SmallVector<std::pair<BufferRole, StringRef>> Others;
  if (Description.Is == Kernel::Kind::Array)
    Others.emplace_back(BufferRole::Scratch, "vkk.scratch");
  if (hasPhysicalAddresses(*Body.getParent()))
    Others.emplace_back(BufferRole::AnyDeviceMemory, "");
  for (const Argument &Parameter : Description.Arguments)
    if (isAddress(Parameter) && Parameter.Restrict)
      Others.emplace_back(BufferRole::Restricted, Parameter.Name);
  Others.emplace_back(BufferRole::Service, "vkk.service");
  SmallVector<Type *> Pointers(count_if(Description.Arguments, HasRoot) + Others.size(),
                               PointerType::get(Context, 0));
  Function *Entry =
      Function::Create(FunctionType::get(Type::getVoidTy(Context), Pointers, false),
                       Function::ExternalLinkage, "entry." + Description.Name, Body.getParent());
  llvm::Argument *Next = Entry->arg_begin();
  for (auto [Position, Parameter] : enumerate(Description.Arguments)) {
    if (!HasRoot(Parameter))
      continue;
    llvm::Argument &Buffer = *Next++;
    Buffer.setName(Parameter.Name);
    setArgument(Buffer, Position);
    if (Parameter.Restrict)
      Buffer.addAttr(Attribute::NoAlias);
    if (Parameter.ReadOnly)
      markReadOnly(Buffer);
    if (Parameter.Is == Argument::Kind::UniformBuffer)
      describeUniformBuffer(Buffer, Parameter);
  }
  for (auto [Role, Name] : Others) {
    llvm::Argument &Buffer = *Next++;
    Buffer.setName(Name);
    setRole(Buffer, Role);
    if (Role != BufferRole::AnyDeviceMemory)
      Buffer.addAttr(Attribute::NoAlias);
  }
  Entry->setConvergent();
  for (PrivateArea Which : {PrivateArea::Heap, PrivateArea::Stack})
    if (std::optional<unsigned> Bytes = areaBytes(Body, Which))
      setAreaBytes(*Entry, Which, *Bytes);
  setScheduledStatements(*Entry, Description.Is == Kernel::Kind::Array);
  // Keeps the optimizer from turning tests of a float's bits into float operations, which differ
  // on a device that flushes subnormals.
  Entry->addFnAttr(Attribute::NoImplicitFloat);
  Entry->addFnAttr("denormal-fp-math", "dynamic,dynamic");
  if (DISubprogram *Source = Body.getSubprogram())
    Entry->setSubprogram(DISubprogram::getDistinct(
        Context, Source->getFile(), Source->getName(), "", Source->getFile(), Source->getLine(),
        Source->getType(), Source->getLine(), nullptr, 0, 0, DINode::FlagArtificial,
        DISubprogram::SPFlagDefinition, Source->getUnit()));
  return Entry;
}

Value *inAlignmentUnits(IRBuilderBase &B, Expression Bytes, const Argument &Parameter) {
  Expression Units =
      Expression::apply(Op::Div, {std::move(Bytes), Expression(Parameter.Type.Alignment)});
  return hasPhysicalAddresses(*B.GetInsertBlock()->getModule()) ? emitWideHostValue(B, Units)
                                                                : emitHostValue(B, Units);
}

class ArgumentBuilder {
public:
  ArgumentBuilder(IRBuilderBase &B, const Kernel &Description)
      : B(B), Entry(*B.GetInsertBlock()->getParent()), Description(Description) {}

  /// Clang passes a class by address, and anything else by value.
  Value *build(const Argument &Parameter, Type *PassedAs) {
    if (Parameter.Is == Argument::Kind::Pointer)
      return firstElement(Parameter);
    Value *Object = objectFor(Parameter);
    // From the root of device memory, so that no access has to ask which root it leads to.
    if (isAddress(Parameter))
      return B.CreatePtrAdd(Parameter.Restrict ? NextRestricted++
                                               : bufferWithRole(Entry, BufferRole::AnyDeviceMemory),
                            B.CreateLoad(B.getInt64Ty(), Object));
    if (PassedAs->isPointerTy())
      return Object;
    if (PassedAs->isIntegerTy(1))
      return B.CreateIsNotNull(B.CreateLoad(B.getInt8Ty(), Object));
    return B.CreateAlignedLoad(PassedAs, Object, Align(Parameter.Type.Alignment));
  }

private:
  Value *objectFor(const Argument &Parameter) {
    switch (Parameter.Is) {
    case Argument::Kind::View: return view(Parameter);
    case Argument::Kind::SharedView: return sharedView(Parameter);
    case Argument::Kind::UniformBuffer: return copyOfUniformBuffer(Parameter);
    case Argument::Kind::Image:
    case Argument::Kind::Texture: return image(Parameter);
    case Argument::Kind::Sampler: return sampler(Parameter);
    default: return value(Parameter);
    }
  }

  Value *object(unsigned Bytes, unsigned Alignment, StringRef Name) {
    AllocaInst *Object = B.CreateAlloca(ArrayType::get(B.getInt32Ty(), divideCeil(Bytes, 4)),
                                        nullptr, Name + ".value");
    Object->setAlignment(Align(std::max(Alignment, 8U)));
    return Object;
  }

  void storeWord(Value *Object, unsigned Index, Value *Word) {
    B.CreateStore(Word, B.CreateConstInBoundsGEP1_32(B.getInt32Ty(), Object, Index));
  }

  /// Each step of an array kernel finds the first element for itself.
  Value *firstElement(const Argument &Parameter) {
    llvm::Argument *Buffer = bufferOf(Entry, Parameter, Description);
    return Description.Is == Kernel::Kind::Array ? Buffer : emitFirstElement(B, Buffer, Parameter);
  }

  Value *extent(const Expression &Count, Builtin From) {
    if (IsPhysical && From == Builtin::LaunchValue)
      return B.CreateAnd(emitWideHostValue(B, Count), std::numeric_limits<int64_t>::max());
    CallInst *Extent = emitHostValue(B, Count, From);
    Extent->addRangeRetAttr(ConstantRange(APInt(32, 0), APInt::getSignedMinValue(32)));
    return IsPhysical ? B.CreateZExt(Extent, B.getInt64Ty()) : Extent;
  }

  void storeIndex(Value *View, unsigned Position, Value *Index) {
    B.CreateStore(Index, B.CreateConstInBoundsGEP1_32(B.getInt8Ty(), View,
                                                      8 + Position * (IsPhysical ? 8 : 4)));
  }

  // A view is its pointer, then its extents, then its strides if it is strided.
  Value *view(const Argument &Parameter) {
    Value *View = object(16 + 16 * Parameter.Rank, 8, Parameter.Name);
    B.CreateStore(firstElement(Parameter), View);
    for (unsigned Axis = 0; Axis < Parameter.Rank; ++Axis) {
      storeIndex(View, Axis,
                 extent(Expression::about(Op::Extent, Parameter.Name, Axis), Builtin::LaunchValue));
      if (Parameter.Layout == Argument::Order::Strided)
        storeIndex(View, Parameter.Rank + Axis,
                   inAlignmentUnits(B, Expression::about(Op::ByteStride, Parameter.Name, Axis),
                                    Parameter));
    }
    return View;
  }

  Value *sharedView(const Argument &Parameter) {
    Expression Length = Expression::about(Op::Value, Parameter.Name);
    GlobalVariable *Array = createArrayOfSharedView(*Entry.getParent(), Parameter, Description,
                                                    Align(Parameter.Type.Alignment));
    Value *View = object(16, 8, Parameter.Name);
    B.CreateStore(Array, View);
    storeIndex(View, 0, extent(Length, Builtin::PipelineValue));
    return View;
  }

  // As `image_facts` in <vkk/image/texels.h>.
  Value *image(const Argument &Parameter) {
    Value *Image = object(40, 8, Parameter.Name);
    llvm::Argument *Texels = bufferOf(Entry, Parameter, Description);
    Value *First = ConstantPointerNull::get(B.getPtrTy());
    if (Texels != Entry.arg_end()) {
      Value *Offset = emitHostValue(B, Expression::about(Op::ByteOffset, Parameter.Name));
      First = B.CreateInBoundsPtrAdd(Texels, B.CreateZExt(Offset, B.getInt64Ty()));
    }
    B.CreateStore(First, Image);
    for (auto [Index, Word] : enumerate(emitImageFacts(B, Parameter, Description)))
      storeWord(Image, 2 + Index, Word);
    return Image;
  }

  // As `sampler_facts`.
  Value *sampler(const Argument &Parameter) {
    Value *Sampler = object(8, 4, Parameter.Name);
    storeWord(Sampler, 0, emitHostValue(B, Expression::about(Op::Value, Parameter.Name)));
    storeWord(Sampler, 1, B.getInt32(&Parameter - Description.Arguments.data()));
    return Sampler;
  }

  Value *copyOfUniformBuffer(const Argument &Parameter) {
    Value *Object = object(Parameter.Type.Size, Parameter.Type.Alignment, Parameter.Name);
    B.CreateMemCpy(Object, Align(4), bufferOf(Entry, Parameter, Description), Align(16),
                   alignTo(Parameter.Type.Size, 4));
    return Object;
  }

  Value *value(const Argument &Parameter) {
    bool IsSpec = Parameter.Is == Argument::Kind::Spec;
    bool IsClass =
        Parameter.Type.Is == DataType::Kind::Struct || Parameter.Type.Is == DataType::Kind::Array;
    Value *Object = object(Parameter.Type.Size, Parameter.Type.Alignment, Parameter.Name);
    if (!IsSpec && IsClass && Parameter.At.In == Location::Space::Spill) {
      Value *Source = serviceAddress(B, Op::SpillOffset).plus(Parameter.At.Offset).emit(B);
      B.CreateMemCpy(Object, Align(4), Source, Align(4), alignTo(Parameter.Type.Size, 4));
      return Object;
    }
    for (unsigned Word = 0; Word * 4 < Parameter.Type.Size; ++Word)
      storeWord(Object, Word,
                IsSpec ? emitBuiltin(B, Builtin::SpecConstant, B.getInt32Ty(),
                                     {B.getInt32(Parameter.SpecId + Word)})
                       : emitParameter(B, {Parameter.At.In, Parameter.At.Offset + 4 * Word}));
    return Object;
  }

  IRBuilderBase &B;
  Function &Entry;
  const Kernel &Description;
  bool IsPhysical = hasPhysicalAddresses(*Entry.getParent());
  llvm::Argument *NextRestricted = bufferWithRole(Entry, BufferRole::Restricted);
};

} // namespace

Value *emitFirstElement(IRBuilderBase &B, Value *Buffer, const Argument &Parameter) {
  bool IsPhysical = hasPhysicalAddresses(*B.GetInsertBlock()->getModule());
  Value *Units = inAlignmentUnits(
      B, Expression::about(IsPhysical ? Op::Address : Op::ByteOffset, Parameter.Name), Parameter);
  // A root at address 0 is null, so the optimizer must not test it in place of the pointer.
  return B.CreateGEP(ArrayType::get(B.getInt8Ty(), Parameter.Type.Alignment), Buffer,
                     B.CreateZExt(Units, B.getInt64Ty()), "",
                     IsPhysical ? GEPNoWrapFlags::none() : GEPNoWrapFlags::inBounds());
}

SmallVector<Value *> emitImageFacts(IRBuilderBase &B, const Argument &Image,
                                    const Kernel &Description) {
  auto Fact = [&](Op Which, unsigned Axis = 0) {
    return emitHostValue(B, Expression::about(Which, Image.Name, Axis));
  };
  auto Count = [&](bool Varies, Op Which, unsigned Axis = 0) -> Value * {
    if (!Varies)
      return B.getInt32(1);
    CallInst *Call = Fact(Which, Axis);
    Call->addRangeRetAttr(ConstantRange(APInt(32, 1), APInt(32, 1U << 30)));
    return Call;
  };
  return {B.getInt32(&Image - Description.Arguments.data()),
          Fact(Op::Format),
          Count(true, Op::Extent, 0),
          Count(Image.Rank > 1, Op::Extent, 1),
          Count(Image.Rank > 2, Op::Extent, 2),
          Count(Image.Layers != Argument::Layering::Single, Op::Extent, Image.Rank),
          Count(Image.Is == Argument::Kind::Texture, Op::Levels),
          Fact(Op::ByteStride, Image.Rank)};
}

GlobalVariable *createArrayOfSharedView(Module &M, const Argument &Parameter,
                                        const Kernel &Description, Align Alignment) {
  GlobalVariable *Array = createSharedArray(
      M, ArrayType::get(Type::getInt8Ty(M.getContext()), SharedViewPlaceholderBytes), Alignment,
      Parameter.Name);
  Expression Length = Expression::about(Op::Value, Parameter.Name);
  setSpecializedBytes(Array, Expression::apply(Op::Mul, {Length, Expression(Parameter.Type.Size)}));
  setSharedViewPosition(Array, &Parameter - Description.Arguments.data());
  return Array;
}

void buildEntry(Function &Body, PassContext &Context) {
  placeValues(Context.Description);
  Function *Entry = declareEntry(Body, Context.Description,
                                 is_contained(Context.Options.Targets, Target::OpenCL));
  IRBuilder<> B(BasicBlock::Create(Body.getContext(), "entry", Entry));
  if (DISubprogram *Scope = Entry->getSubprogram())
    B.SetCurrentDebugLocation(DILocation::get(Body.getContext(), Scope->getLine(), 0, Scope));

  ArgumentBuilder Arguments(B, Context.Description);
  SmallVector<Value *> Values;
  ArrayRef<Argument> OfBody =
      ArrayRef(Context.Description.Arguments).drop_back(Context.Globals.size());
  for (auto [Parameter, Passed] : zip_equal(OfBody, Body.args()))
    Values.push_back(Arguments.build(Parameter, Passed.getType()));
  B.CreateCall(&Body, Values)->setCallingConv(Body.getCallingConv());
  B.CreateRetVoid();
  Context.Entry = Entry;
}

} // namespace vkkc
