#include "vkkc/IR/Memory.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/HostValues.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ReplaceConstant.h>

using namespace llvm;

namespace vkkc {
namespace {

constexpr StringLiteral SharedAttribute = "vkk.shared";
constexpr StringLiteral SharedViewNote = "vkk.shared_view";
constexpr StringLiteral BytesNote = "vkk.bytes";
constexpr StringLiteral InBoundsNote = "vkk.in_bounds";
constexpr StringLiteral LengthIdNote = "vkk.length_id";

const MDNode *note(const Value *Root, StringRef Name) {
  if (const auto *Global = dyn_cast<GlobalVariable>(Root))
    return Global->getMetadata(Name);
  const auto *Private = dyn_cast<AllocaInst>(Root);
  return Private ? Private->getMetadata(Name) : nullptr;
}

void setNote(Value *Root, StringRef Name, const Expression &Contents) {
  MDNode *Node = expressionToMetadata(Root->getContext(), Contents);
  if (auto *Global = dyn_cast<GlobalVariable>(Root))
    Global->setMetadata(Name, Node);
  else
    cast<AllocaInst>(Root)->setMetadata(Name, Node);
}

std::optional<unsigned> notedNumber(const Value *Root, StringRef Name) {
  const MDNode *Node = note(Root, Name);
  return Node ? std::optional<unsigned>(expressionFromMetadata(*Node).Number) : std::nullopt;
}

} // namespace

bool isSharedArray(const Value *V) {
  const auto *Global = dyn_cast<GlobalVariable>(V);
  return Global && Global->hasAttribute(SharedAttribute);
}

RootKind rootKind(const Value *Root) {
  if (isa<llvm::Argument>(Root))
    return RootKind::Buffer;
  if (isa<AllocaInst>(Root))
    return RootKind::Private;
  return isSharedArray(Root) ? RootKind::Shared : RootKind::Constant;
}

bool isReadOnly(const Value *Root) {
  if (const auto *Buffer = dyn_cast<llvm::Argument>(Root))
    return isMarkedReadOnly(*Buffer);
  return rootKind(Root) == RootKind::Constant;
}

GlobalVariable *createSharedArray(Module &M, Type *Ty, Align Alignment, const Twine &Name) {
  auto *Array =
      new GlobalVariable(M, Ty, false, GlobalValue::InternalLinkage, UndefValue::get(Ty), Name);
  Array->setAlignment(Alignment);
  Array->addAttribute(SharedAttribute);
  return Array;
}

Type *rootType(const Value *Root) {
  if (const auto *Private = dyn_cast<AllocaInst>(Root))
    return Private->getAllocatedType();
  return cast<GlobalValue>(Root)->getValueType();
}

uint64_t rootBytes(const Value *Root, const DataLayout &Layout) {
  uint64_t Bytes = Layout.getTypeAllocSize(rootType(Root));
  if (const auto *Private = dyn_cast<AllocaInst>(Root))
    Bytes *= cast<ConstantInt>(Private->getArraySize())->getZExtValue();
  return Bytes;
}

Value *retypeRoot(Value *Root, Type *Ty, Function &Entry) {
  if (auto *Private = dyn_cast<AllocaInst>(Root)) {
    Private->setAllocatedType(Ty);
    Private->setOperand(0, ConstantInt::get(Private->getArraySize()->getType(), 1));
    return Private;
  }
  auto *Old = cast<GlobalVariable>(Root);
  Constant *Contents = UndefValue::get(Ty);
  if (Old->isConstant()) {
    Type *Element = Ty->getArrayElementType();
    const DataLayout &Layout = Entry.getDataLayout();
    SmallVector<Constant *> Elements;
    for (uint64_t Index = 0; Index < Ty->getArrayNumElements(); ++Index) {
      Constant *Read =
          ConstantFoldLoadFromConst(Old->getInitializer(), Element,
                                    APInt(64, Index * Layout.getTypeAllocSize(Element)), Layout);
      Elements.push_back(Read ? Read : Constant::getNullValue(Element));
    }
    Contents = ConstantArray::get(cast<ArrayType>(Ty), Elements);
  }
  auto *New = new GlobalVariable(*Entry.getParent(), Ty, Old->isConstant(),
                                 GlobalValue::InternalLinkage, Contents, Old->getName() + ".");
  New->copyAttributesFrom(Old);
  New->copyMetadata(Old, 0);
  convertUsersOfConstantsToInstructions({Old}, &Entry);
  Old->replaceUsesWithIf(New, [&](Use &U) {
    auto *I = dyn_cast<Instruction>(U.getUser());
    return I && I->getFunction() == &Entry;
  });
  return New;
}

std::optional<unsigned> sharedViewPosition(const Value *Root) {
  return notedNumber(Root, SharedViewNote);
}

void setSharedViewPosition(Value *Root, unsigned Position) {
  setNote(Root, SharedViewNote, Position);
}

std::optional<Expression> specializedBytes(const Value *Root) {
  const MDNode *Node = note(Root, BytesNote);
  return Node ? std::optional(expressionFromMetadata(*Node)) : std::nullopt;
}

void setSpecializedBytes(Value *Root, const Expression &Bytes) { setNote(Root, BytesNote, Bytes); }

bool staysInBounds(const Value *Root) { return note(Root, InBoundsNote) != nullptr; }

void setStaysInBounds(Value *Root) { setNote(Root, InBoundsNote, 1); }

std::optional<unsigned> lengthSpecId(const Value *Root) { return notedNumber(Root, LengthIdNote); }

void setLengthSpecId(Value *Root, unsigned Id) { setNote(Root, LengthIdNote, Id); }

Address Address::of(Value *Pointer, const DataLayout &Layout) {
  Address Result;
  MapVector<Value *, APInt> Variables;
  APInt Constant(64, 0);
  while (auto *Step = dyn_cast<GEPOperator>(Pointer)) {
    Step->collectOffset(Layout, 64, Variables, Constant);
    Pointer = Step->getPointerOperand();
  }
  Result.Root = Pointer;
  Result.Offset = Constant.getSExtValue();
  if (Variables.size() > 1)
    report_fatal_error("an address has more than one variable");
  if (!Variables.empty()) {
    Result.Units = Variables.front().first;
    Result.Scale = Variables.front().second.getZExtValue();
  }
  return Result;
}

Value *Address::emit(IRBuilderBase &B) const {
  if (!Units)
    return Offset ? B.CreateGEP(B.getInt8Ty(), Root, B.getInt64(Offset)) : Root;
  return B.CreateGEP(ArrayType::get(B.getInt8Ty(), Scale), Root, {Units, B.getInt64(Offset)});
}

Align Address::alignment() const {
  uint64_t Stride = MaxScale;
  if (auto *Variable = dyn_cast_or_null<Instruction>(Units))
    Stride = uint64_t(Scale) << std::min(
                 4U, computeKnownBits(Variable, Variable->getDataLayout()).countMinTrailingZeros());
  else if (Units)
    Stride = Scale;
  return commonAlignment(Align(std::min<uint64_t>(Stride, MaxScale)), Offset);
}

Value *Address::index(IRBuilderBase &B, unsigned Size, Type *Ty) const {
  if (!Ty)
    Ty = Units ? Units->getType() : B.getInt32Ty();
  auto Whole = [&](unsigned Unit) { return ConstantInt::get(Ty, Offset >> Log2_32(Unit), true); };
  if (!Units)
    return Whole(Size);
  // Offset's remainder cannot carry into a sum that is a multiple of Unit.
  unsigned Unit = std::min(Size, Scale);
  Value *Sum = B.CreateSExtOrTrunc(Units, Ty);
  if (Scale > Unit)
    Sum = B.CreateShl(Sum, Log2_32(Scale / Unit));
  if (!cast<Constant>(Whole(Unit))->isNullValue())
    Sum = B.CreateAdd(Sum, Whole(Unit));
  return Size > Unit ? B.CreateLShr(Sum, Log2_32(Size / Unit)) : Sum;
}

Address serviceAddress(IRBuilderBase &B, Expression::Op Region, Value *Word) {
  unsigned Scale = Word ? 4 : Address::MaxScale;
  Value *Start = emitHostValue(B, Expression::fact(Region) / Scale);
  return {serviceBuffer(*B.GetInsertBlock()->getParent()), Word ? B.CreateAdd(Start, Word) : Start,
          Scale, 0};
}

std::optional<Access> Access::of(Instruction &I) {
  if (isa<LoadInst>(I))
    return Access{&I, 0, true, false};
  if (isa<StoreInst>(I))
    return Access{&I, 1, false, true};
  switch (builtinOf(&I)) {
  case Builtin::Atomic: {
    auto Op = constantOperand<codes::operation>(cast<CallInst>(I), AtomicOp);
    return Access{&I, 0, Op != codes::operation::store, Op != codes::operation::load};
  }
  case Builtin::MatrixLoad: return Access{&I, 0, true, false};
  case Builtin::MatrixStore: return Access{&I, 0, false, true};
  default: return std::nullopt;
  }
}

bool Access::isAtomic() const { return builtinOf(I) == Builtin::Atomic; }

Type *Access::type() const {
  if (isPlain())
    return getLoadStoreType(I);
  if (isAtomic())
    return I->getType();
  const auto &Call = cast<CallInst>(*I);
  codes::matrix_type Matrix = matrixTypeOperand(Call, 1);
  unsigned Length = constantOperand<bool>(Call, 3) ? Matrix.rows : Matrix.columns;
  unsigned Words =
      commonAlignment(Align(16), uint64_t(Length) * componentBytes(Matrix.component)).value() / 4;
  Type *Word = Type::getInt32Ty(I->getContext());
  return Words > 1 ? FixedVectorType::get(Word, Words) : Word;
}

Align Access::alignment() const {
  return std::max(isPlain() ? getLoadStoreAlignment(I) : Align(bytes()), address().alignment());
}

void Access::setAlignment(Align Known) const {
  if (Writes)
    cast<StoreInst>(I)->setAlignment(Known);
  else
    cast<LoadInst>(I)->setAlignment(Known);
}

std::vector<Access> accessesOf(Function &F) {
  std::vector<Access> Accesses;
  for (Instruction &I : instructions(F))
    if (std::optional<Access> Found = Access::of(I))
      Accesses.push_back(*Found);
  return Accesses;
}

void removeUndefinedAccesses(Function &F) {
  for (const Access &Each : accessesOf(F))
    if (isa<ConstantData>(Each.pointer()))
      eraseAsZero(Each.I);
}

MapVector<Value *, std::vector<Access>> accessesByRoot(Function &F) {
  MapVector<Value *, std::vector<Access>> Groups;
  for (const Access &Each : accessesOf(F))
    Groups[getUnderlyingObject(Each.pointer(), 0)].push_back(Each);
  return Groups;
}

} // namespace vkkc
