#include "Globals/InterpreterMemory.h"

#include "Globals/Marks.h"
#include "vkkc/IR/ConstantBytes.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/Transforms/Globals.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Support/Endian.h>

using namespace llvm;

namespace vkkc::interpreter {
namespace {

constexpr uint64_t MaxAllocatedBytes = 1 << 28, AddressBytes = 8;

/// Those that overlap the bytes.
auto addressesIn(Object &Holder, uint64_t Offset, uint64_t Bytes) {
  return make_range(Holder.Targets.lower_bound(Offset - std::min(Offset, AddressBytes - 1)),
                    Holder.Targets.lower_bound(Offset + Bytes));
}

} // namespace

uint64_t Datum::word() const {
  auto *Integer = dyn_cast<ConstantInt>(Number);
  return Integer ? Integer->getValue().getLoBits(64).getZExtValue() : 0;
}

Datum Memory::address(Object *Target, uint64_t Offset) const {
  return {ConstantInt::get(Type::getInt64Ty(M.getContext()), Offset), Target};
}

Expected<Datum> Memory::allocate(uint64_t Bytes) {
  if (Bytes > MaxAllocatedBytes - Allocated)
    return createStringError("it takes too much memory");
  Allocated += Bytes;
  return address(&Objects.emplace_back(Object{nullptr, std::vector<uint8_t>(Bytes)}), 0);
}

Expected<Datum> Memory::datumOf(Constant *Held) {
  if (auto *Cast = dyn_cast<ConstantExpr>(Held); Cast && Cast->isCast())
    return Layout.getTypeStoreSize(Cast->getType()) == AddressBytes
               ? datumOf(Cast->getOperand(0))
               : createStringError("it takes a part of an address");
  if (!Held->getType()->isPointerTy())
    return Held->needsRelocation()
               ? Expected<Datum>(createStringError("it computes with addresses"))
               : Datum{Held};
  APInt Offset(64, 0);
  auto *Global =
      dyn_cast<GlobalValue>(Held->stripAndAccumulateConstantOffsets(Layout, Offset, true));
  if (!Global)
    return address(nullptr, Offset.getZExtValue());
  if (Object *Known = OfGlobals.lookup(Global))
    return address(Known, Offset.getZExtValue());

  auto *Variable = dyn_cast<GlobalVariable>(Global);
  bool IsKnown = Variable && Variable->hasInitializer() && obstacleOf(*Variable).empty() &&
                 !isSharedArray(Variable) && !Variable->isThreadLocal();
  Datum Start;
  TRY(allocate(IsKnown ? Layout.getTypeAllocSize(Variable->getValueType()) : 0).moveInto(Start));
  Object &Made = *(OfGlobals[Global] = Start.Target);
  Made.Global = Global;
  if (IsKnown)
    TRY(initialize(Made, Variable->getInitializer()));
  else
    Made.Obstacle = "it uses '" + demangle(Global->getName()) + "'";
  return address(&Made, Offset.getZExtValue());
}

Error Memory::initialize(Object &Variable, Constant *Held) {
  for (auto [Offset, Part] : writeNumbers(Held, Variable.Bytes, Layout)) {
    Datum Pointer;
    TRY(datumOf(Part).moveInto(Pointer));
    if (Pointer.Target)
      Variable.Targets[Offset] = Pointer.Target;
    writeNumbers(Pointer.Number, MutableArrayRef(Variable.Bytes).drop_front(Offset), Layout);
  }
  return Error::success();
}

Expected<MutableArrayRef<uint8_t>> Memory::bytesAt(Datum Pointer, uint64_t Count, Purpose For) {
  Object *Holder = Pointer.Target;
  uint64_t Offset = Pointer.word();
  if (Holder && !Holder->Obstacle.empty())
    return createStringError(Holder->Obstacle);
  if (!Holder || Offset > Holder->Bytes.size() || Count > Holder->Bytes.size() - Offset)
    return createStringError("it accesses memory out of bounds");
  for (uint64_t At = Offset; !Holder->Unknown.empty() && At < Offset + Count; ++At) {
    if (For == Purpose::Reading && Holder->Unknown[At])
      return createStringError("it depends on a variable of its function");
    Holder->Unknown[At] = false;
  }
  if (For == Purpose::Writing) {
    if (Holder->Global && isFrozen(Holder->Global))
      return createStringError("it writes '" + demangle(Holder->Global->getName()) + "'");
    auto Old = addressesIn(*Holder, Offset, Count);
    Holder->Targets.erase(Old.begin(), Old.end());
    Holder->IsWritten = true;
  }
  return MutableArrayRef(Holder->Bytes).slice(Offset, Count);
}

Expected<Datum> Memory::load(Datum Pointer, Type *Ty) {
  Ty = Ty->isPointerTy() ? Type::getInt64Ty(M.getContext()) : Ty;
  MutableArrayRef<uint8_t> Bytes;
  TRY(bytesAt(Pointer, Layout.getTypeStoreSize(Ty), Purpose::Reading).moveInto(Bytes));
  Datum Read;
  for (auto [Offset, Target] : addressesIn(*Pointer.Target, Pointer.word(), Bytes.size())) {
    if (Offset != Pointer.word() || !Ty->isIntegerTy(64))
      return createStringError("it takes a part of an address");
    Read.Target = Target;
  }
  if (Ty->isAggregateType())
    return createStringError("it reads a whole struct");
  APInt Bits(8 * Bytes.size(), 0);
  LoadIntFromMemory(Bits, Bytes.data(), Bytes.size());
  Read.Number = ConstantFoldCastOperand(
      Instruction::BitCast,
      ConstantInt::get(M.getContext(), Bits.trunc(Layout.getTypeSizeInBits(Ty))), Ty, Layout);
  return Read;
}

Error Memory::store(Datum Pointer, Datum Stored) {
  MutableArrayRef<uint8_t> Bytes;
  TRY(bytesAt(Pointer, Layout.getTypeStoreSize(Stored.Number->getType()), Purpose::Writing)
          .moveInto(Bytes));
  if (Stored.Target)
    Pointer.Target->Targets[Pointer.word()] = Stored.Target;
  writeNumbers(Stored.Number, Bytes, Layout);
  return Error::success();
}

Error Memory::copy(Datum To, Datum From, uint64_t Bytes) {
  if (Bytes == 0)
    return Error::success();
  MutableArrayRef<uint8_t> Source, Destination;
  TRY(bytesAt(From, Bytes, Purpose::Reading).moveInto(Source));
  auto Addresses =
      to_vector_of<std::pair<uint64_t, Object *>>(addressesIn(*From.Target, From.word(), Bytes));
  TRY(bytesAt(To, Bytes, Purpose::Writing).moveInto(Destination));
  std::memmove(Destination.data(), Source.data(), Bytes);
  for (auto [Offset, Target] : Addresses) {
    if (Offset < From.word() || Offset + AddressBytes > From.word() + Bytes)
      return createStringError("it takes a part of an address");
    To.Target->Targets[Offset - From.word() + To.word()] = Target;
  }
  return Error::success();
}

Error Memory::fill(Datum To, uint8_t Byte, uint64_t Bytes) {
  MutableArrayRef<uint8_t> Destination;
  if (Bytes != 0)
    TRY(bytesAt(To, Bytes, Purpose::Writing).moveInto(Destination));
  std::ranges::fill(Destination, Byte);
  return Error::success();
}

Constant *Memory::contentsOf(const Object &Each) {
  LLVMContext &Context = M.getContext();
  SmallVector<Constant *> Parts;
  uint64_t Done = 0;
  auto AddBytesUpTo = [&](uint64_t End) {
    if (End > Done)
      Parts.push_back(
          ConstantDataArray::get(Context, ArrayRef(Each.Bytes).slice(Done, End - Done)));
  };
  for (auto [Offset, Target] : Each.Targets) {
    AddBytesUpTo(Offset);
    Constant *Within = address(nullptr, support::endian::read64le(&Each.Bytes[Offset])).Number;
    Parts.push_back(
        ConstantExpr::getGetElementPtr(Type::getInt8Ty(Context), Target->Global, Within));
    Done = Offset + AddressBytes;
  }
  AddBytesUpTo(Each.Bytes.size());
  return Parts.size() == 1 ? Parts.front() : ConstantStruct::getAnon(Context, Parts, true);
}

void Memory::commit() {
  SetVector<Object *> Kept;
  for (auto [Global, Each] : OfGlobals)
    if (Each->IsWritten && !isOfInvocation(*cast<GlobalVariable>(Global)))
      Kept.insert(Each);
  for (size_t Index = 0; Index < Kept.size(); ++Index)
    for (auto [Offset, Target] : Kept[Index]->Targets)
      if (!Target->Global && Kept.insert(Target)) {
        auto *Made = new GlobalVariable(M, Type::getInt8Ty(M.getContext()), false,
                                        GlobalValue::InternalLinkage, nullptr, "allocated");
        Made->setAlignment(Align(Address::MaxScale));
        Target->Global = Made;
      }
  // A variable's type is that of its contents, so each is made anew.
  for (Object *Each : Kept) {
    auto *Old = cast<GlobalVariable>(Each->Global);
    Constant *Contents = contentsOf(*Each);
    auto *New =
        new GlobalVariable(M, Contents->getType(), false, Old->getLinkage(), Contents, "", Old);
    New->copyAttributesFrom(Old);
    New->setAlignment(Layout.getPreferredAlign(Old));
    New->takeName(Old);
    Old->replaceAllUsesWith(New);
    Old->eraseFromParent();
    Each->Global = New;
  }
}

} // namespace vkkc::interpreter
