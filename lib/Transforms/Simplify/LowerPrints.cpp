#include "vkkc/Transforms/Simplify.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/HostValues.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"
#include "vkkc/IR/Waiting.h"
#include "vkkc/Transforms/Globals.h"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace vkkc {
namespace {

using Kind = DataType::Kind;
using Op = Expression::Op;

constexpr unsigned HeaderWords = 2;
constexpr size_t MaxListedBytes = MaxManifestItems;

/// The conversion letter that takes each value, with '*' for a width or precision.
std::string conversions(StringRef Format) {
  std::string Letters;
  while (!(Format = Format.substr(Format.find('%'))).empty()) {
    size_t End = std::min(Format.find_first_not_of("-+ #0123456789.*hljztL", 1), Format.size());
    Letters.append(Format.take_front(End).count('*'), '*');
    if (Format.substr(End, 1) != "%")
      Letters += End < Format.size() ? Format[End] : '?';
    Format = Format.substr(End + 1);
  }
  return Letters;
}

class Record {
public:
  explicit Record(CallInst *Call) : Call(Call), B(Call) {}

  Error describe() {
    StringRef Format;
    if (!getConstantStringInfo(Call->getArgOperand(0), Format))
      return errorAt(*Call, "the format of printf must be a string literal");
    Entry.Format = Format;
    std::string Letters = conversions(Format);
    if (Letters.size() + 1 != Call->arg_size())
      return errorAt(*Call, "the format of printf takes " + Twine(Letters.size()) +
                                " values, and is given " + Twine(Call->arg_size() - 1));
    for (auto [Letter, Operand] : zip(Letters, drop_begin(Call->args())))
      if (!add(Letter, Operand))
        return errorAt(*Call,
                       Letter == 's'
                           ? Twine("printf's %s takes only strings in constant memory in a kernel")
                           : "printf cannot print this value with '%" + Twine(Letter) +
                                 "' in a kernel");
    return Error::success();
  }

  void write(Kernel &Description) {
    auto Found = find(Description.Prints, Entry);
    Words.insert(Words.begin(), B.getInt32(Found - Description.Prints.begin() + 1));
    if (Found == Description.Prints.end())
      Description.Prints.push_back(Entry);

    Address Header = serviceAddress(B, Op::PrintOffset);
    auto Atomic = [&](unsigned Word, codes::operation Operation, unsigned Amount) {
      return emitAtomic(B, Header.plus(4L * Word).emit(B), Operation, codes::scope::device,
                        B.getInt32(Amount));
    };
    Value *Room = B.CreateSub(B.CreateLShr(emitHostValue(B, Expression::fact(Op::PrintBytes)), 2),
                              B.getInt32(HeaderWords));
    // Nothing is claimed once the region is full, so that the count cannot wrap.
    Value *IsOpen = B.CreateICmpULT(Atomic(0, codes::operation::load, 0), Room);
    CallInst *Claim = Atomic(0, codes::operation::add, Words.size());
    auto *Start = cast<Instruction>(B.CreateFreeze(Claim));
    predicate(Claim, IsOpen, Room);
    B.SetInsertPoint(Call);

    Instruction *Fits = nullptr;
    Instruction *Overflows = nullptr;
    Address First = serviceAddress(B, Op::PrintOffset, Start).plus(4L * HeaderWords);
    SplitBlockAndInsertIfThenElse(
        B.CreateICmpULE(B.CreateAdd(Start, B.getInt32(Words.size())), Room), Call, &Fits,
        &Overflows);
    B.SetInsertPoint(Fits);
    for (auto [Index, Word] : enumerate(Words))
      B.CreateStore(Word, First.plus(4 * int64_t(Index)).emit(B));
    B.SetInsertPoint(Overflows);
    Atomic(1, codes::operation::add, 1);
    enterIf(B, B.CreateICmpULT(Start, Room));
    B.CreateStore(B.getInt32(0), First.emit(B));
    replaceAndErase(Call, B.getInt32(0));
  }

  Print Entry;

private:
  /// The index in Strings of the literal that Text points to.
  Value *stringIndex(Value *Text) {
    SmallVector<const Value *> Objects;
    getUnderlyingObjects(Text, Objects, nullptr, 0);
    StringRef Literal;
    if (getConstantStringInfo(Text, Literal))
      Objects = {Text};
    else if (!pointsToStarts(Text) || any_of(Objects, [&](const Value *Each) {
               return !getConstantStringInfo(Each, Literal);
             }))
      return indexInConstants(Text);
    Value *Index = B.getInt32(0);
    for (const Value *Object : Objects) {
      getConstantStringInfo(Object, Literal);
      Index = B.CreateSelect(B.CreateICmpEQ(Text, const_cast<Value *>(Object)),
                             B.getInt32(Entry.Strings.size()), Index);
      Entry.Strings.push_back(Literal.str());
    }
    return Index;
  }

  /// Adds the constants that Pointer may lead into. Returns false if it may lead elsewhere.
  static bool findTables(const Value *Pointer, SetVector<GlobalVariable *> &Tables) {
    SmallVector<const Value *> Objects;
    getUnderlyingObjects(Pointer, Objects, nullptr, 0);
    return all_of(Objects, [&](const Value *Object) {
      if (const auto *Table = dyn_cast<GlobalVariable>(Object)) {
        Tables.insert(const_cast<GlobalVariable *>(Table));
        return Table->hasInitializer() && (Table->isConstant() || isFrozen(Table));
      }
      // Whatever table or variable it is read from, the kernel names the text somewhere.
      if (const auto *Load = dyn_cast<LoadInst>(Object))
        forEachGlobal(*const_cast<Function *>(Load->getFunction()), [&](GlobalValue &Global,
                                                                        Instruction &User) {
          auto *Table = dyn_cast<GlobalVariable>(&Global);
          bool IsOnlyPassed =
              Table && Table->hasOneUse() && isa<CallInst>(User) && !isa<MemIntrinsic>(User);
          if (Table && Table->hasInitializer() && (Table->isConstant() || isFrozen(Table)) &&
              Table->getValueType()->isArrayTy() &&
              Table->getValueType()->getArrayElementType()->isIntegerTy(8) && !IsOnlyPassed)
            Tables.insert(Table);
        });
      return isa<LoadInst, ConstantData>(Object);
    });
  }

  /// The manifest lists the string that starts at each of their bytes.
  Value *indexInConstants(Value *Text) {
    SetVector<GlobalVariable *> Tables;
    if (!findTables(Text, Tables) || Tables.empty())
      return nullptr;
    const DataLayout &Layout = Call->getDataLayout();
    Value *Index = B.getInt32(-1);
    size_t Listed = 0;
    for (GlobalVariable *Table : Tables) {
      std::string Bytes(rootBytes(Table, Layout), '\0');
      for (auto [At, Byte] : enumerate(Bytes))
        if (auto *Read = dyn_cast_or_null<ConstantInt>(ConstantFoldLoadFromConst(
                Table->getInitializer(), B.getInt8Ty(), APInt(64, At), Layout)))
          Byte = char(Read->getZExtValue());
      Value *Offset = B.CreatePtrDiff(B.getInt8Ty(), Text, Table);
      Index = B.CreateSelect(
          B.CreateICmpULT(Offset, B.getInt64(Bytes.size())),
          B.CreateAdd(B.CreateTrunc(Offset, B.getInt32Ty()), B.getInt32(Entry.Strings.size())),
          Index);
      for (size_t At = 0; At < Bytes.size(); ++At)
        if (Listed += Entry.Strings.emplace_back(&Bytes[At]).size() + 1; Listed > MaxListedBytes)
          return nullptr;
    }
    Value *IsElsewhere = B.CreateIsNeg(Index);
    enterIf(B, IsElsewhere);
    CallInst *Report =
        emitReport(B, "printf's %s is given a string that is not in constant memory");
    if (!waitsForOthers(*Call->getFunction()))
      returnAfter(Report);
    B.SetInsertPoint(Call);
    return B.CreateSelect(IsElsewhere, B.getInt32(0), Index);
  }

  bool pointsToStarts(Value *Text) {
    if (isa<SelectInst, PHINode>(Text))
      return !Seen.insert(Text).second ||
             all_of(drop_begin(cast<User>(Text)->operands(), isa<SelectInst>(Text) ? 1 : 0),
                    [&](Value *Choice) { return pointsToStarts(Choice); });
    return isa<GlobalVariable>(Text);
  }

  /// C passes a float as a double; printing the float itself needs no double on the device.
  Value *beforePromotion(Value *V) {
    if (auto *Promoted = dyn_cast<FPExtInst>(V))
      return B.CreateFPExt(Promoted->getOperand(0), B.getFloatTy());
    return V;
  }

  bool add(char Letter, Value *V) {
    Type *Ty = V->getType();
    if (Letter == 's')
      V = Ty->isPointerTy() ? stringIndex(V) : nullptr;
    else if (Letter == 'p')
      V = Ty->isPointerTy() ? B.CreatePtrToInt(V, B.getInt64Ty()) : nullptr;
    else if (StringRef("aAeEfFgG").contains(Letter))
      V = Ty->isDoubleTy() ? beforePromotion(V) : nullptr;
    else if (!StringRef("*cdiouxX").contains(Letter) ||
             !(Ty->isIntegerTy(32) || Ty->isIntegerTy(64)))
      V = nullptr;
    if (!V)
      return false;

    unsigned Bits = V->getType()->getScalarSizeInBits();
    Entry.Values.push_back(V->getType()->isIntegerTy()
                               ? (Bits == 32 ? Kind::Int32 : Kind::Int64)
                               : (Bits == 32 ? Kind::Float32 : Kind::Float64));
    V = B.CreateBitCast(V, B.getIntNTy(Bits));
    for (unsigned Shift = 0; Shift < Bits; Shift += 32)
      Words.push_back(B.CreateTrunc(B.CreateLShr(V, Shift), B.getInt32Ty()));
    return true;
  }

  CallInst *Call;
  IRBuilder<> B;
  SmallVector<Value *> Words;
  SmallPtrSet<Value *, 4> Seen;
};

} // namespace

Error lowerPrints(Function &Entry, const PassContext &Context) {
  for (CallInst *Call : snapshot<CallInst>(Entry)) {
    Function *Callee = Call->getCalledFunction();
    if (!Callee || Callee->getName() != "printf")
      continue;
    Record Message(Call);
    if (Error Failure = Message.describe())
      return Failure;
    Message.write(Context.Description);
  }
  return Error::success();
}

} // namespace vkkc
