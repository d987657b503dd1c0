#include "vkkc/Transforms/Simplify.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace vkkc {
namespace {

/// Exact on every device.
Intrinsic::ID exactInstruction(StringRef Name) {
  return StringSwitch<Intrinsic::ID>(Name)
      .Case("fabs", Intrinsic::fabs)
      .Case("copysign", Intrinsic::copysign)
      .Case("floor", Intrinsic::floor)
      .Case("ceil", Intrinsic::ceil)
      .Case("trunc", Intrinsic::trunc)
      .Cases("rint", "nearbyint", "roundeven", Intrinsic::roundeven)
      .Default(Intrinsic::not_intrinsic);
}

std::string mathName(const Function &F, const DeviceLibrary &Library) {
  if (!F.isDeclaration())
    return "";
  auto IsKnown = [&](StringRef Name) {
    return exactInstruction(Name) != Intrinsic::not_intrinsic ||
           Library.typeOf(("__vkk_" + Name + "f").str());
  };
  StringRef Name = F.getName();
  if (F.isIntrinsic()) {
    Name = Intrinsic::getBaseName(F.getIntrinsicID()).drop_front(strlen("llvm."));
    Name = StringSwitch<StringRef>(Name)
               .Case("minnum", "fmin")
               .Case("maxnum", "fmax")
               .Case("powi", "pow")
               .Default(Name);
  } else if (!IsKnown(Name) && (Name.ends_with("f") || Name.ends_with("l"))) {
    Name = Name.drop_back();
  }
  return Name != "div" && IsKnown(Name) ? Name.str() : "";
}

class Redirector {
public:
  Redirector(Instruction *I, const DeviceLibrary &Library, bool FastMath)
      : I(I), B(I), Library(Library), FastMath(FastMath) {}

  /// The replacement, if I needs one.
  Value *rewrite() {
    Type *Ty = I->getType();
    SmallVector<Value *> Operands(I->operands());
    switch (I->getOpcode()) {
    case Instruction::FRem: return call("fmod", Operands, Ty);
    case Instruction::FDiv:
      if (FastMath || (Ty->isDoubleTy() && !Library.typeOf("__vkk_div")))
        return nullptr;
      return call("div", Operands, Ty);
    case Instruction::FPTrunc: return Ty->isHalfTy() ? toHalf(Operands[0]) : nullptr;
    case Instruction::SIToFP:
    case Instruction::UIToFP:
      // An integer that a float must round is beyond the largest half.
      return Ty->isHalfTy()
                 ? toHalf(B.CreateCast(cast<CastInst>(I)->getOpcode(), Operands[0], B.getFloatTy()))
                 : nullptr;
    case Instruction::Call: return rewriteCall(cast<CallInst>(*I));
    default: return nullptr;
    }
  }

private:
  Value *rewriteCall(CallInst &Call) {
    std::string Name = mathFunctionName(Call, Library);
    if (Name.empty())
      return nullptr;
    SmallVector<Value *> Operands(Call.args());
    if (Intrinsic::ID Exact = exactInstruction(Name); Exact != Intrinsic::not_intrinsic)
      return B.CreateIntrinsic(Call.getType(), Exact, Operands);
    if (Call.getIntrinsicID() == Intrinsic::powi)
      Operands[1] = B.CreateSIToFP(Operands[1], Call.getType());
    if (Call.getIntrinsicID() != Intrinsic::frexp)
      return call(Name, Operands, Call.getType());

    Value *Exponent = createVariable(*Call.getFunction(), B.getInt32Ty());
    Value *Fraction = call(Name, {Operands[0], Exponent}, Operands[0]->getType());
    Value *Pair = B.CreateInsertValue(PoisonValue::get(Call.getType()), Fraction, 0);
    return B.CreateInsertValue(Pair, B.CreateLoad(B.getInt32Ty(), Exponent), 1);
  }

  /// Half arithmetic goes through float, which is wide enough for one rounding to be right; all
  /// but fma, whose exact result needs more.
  Value *call(StringRef Name, SmallVector<Value *> Operands, Type *Result) {
    Type *Precision = Operands[0]->getType()->isFloatingPointTy() ? Operands[0]->getType() : Result;
    bool InDouble = Precision->isDoubleTy() || (Precision->isHalfTy() && Name == "fma");
    std::string Suffixed = Name.str() + (InDouble ? "" : "f");
    std::string Symbol = FastMath && Library.typeOf("__vkk_fast_" + Suffixed)
                             ? "__vkk_fast_" + Suffixed
                             : "__vkk_" + Suffixed;
    FunctionType *Signature = Library.typeOf(Symbol);
    if (!Signature || Signature->getNumParams() != Operands.size())
      return nullptr;
    for (auto [Operand, Wanted] : zip(Operands, Signature->params()))
      Operand = Wanted->isFloatingPointTy() ? B.CreateFPCast(Operand, Wanted)
                : Wanted->isIntegerTy()     ? B.CreateSExtOrTrunc(Operand, Wanted)
                                            : Operand;
    Value *Answer = Library.emitCall(B, Symbol, Operands);
    if (Result->isHalfTy())
      return toHalf(Answer);
    return Result->isIntegerTy() ? B.CreateSExtOrTrunc(Answer, Result) : Answer;
  }

  /// The device's conversion may round toward zero.
  Value *toHalf(Value *Wide) {
    unsigned Bits = Wide->getType()->getScalarSizeInBits();
    Value *Narrow =
        Library.emitCall(B, Bits == 32 ? "__vkk_f32_to_f16_bits" : "__vkk_f64_to_f16_bits",
                         B.CreateBitCast(Wide, B.getIntNTy(Bits)));
    return B.CreateBitCast(B.CreateTrunc(Narrow, B.getInt16Ty()), B.getHalfTy());
  }

  Instruction *I;
  IRBuilder<> B;
  const DeviceLibrary &Library;
  bool FastMath;
};

} // namespace

std::string mathFunctionName(const CallInst &Call, const DeviceLibrary &Library) {
  return Call.getCalledFunction() ? mathName(*Call.getCalledFunction(), Library) : "";
}

void describeMathFunctions(Module &M, const DeviceLibrary &Library) {
  for (Function &F : M) {
    if (F.isIntrinsic() || mathName(F, Library).empty())
      continue;
    F.setMemoryEffects(any_of(F.args(), [](Value &V) { return V.getType()->isPointerTy(); })
                           ? MemoryEffects::argMemOnly()
                           : MemoryEffects::none());
    F.setWillReturn();
    F.setDoesNotThrow();
  }
}

void callMathLibrary(Function &Entry, const PassContext &Context) {
  for (Instruction *I : snapshot(Entry))
    if (Value *Replacement = Redirector(I, Context.Library, Context.FastMath).rewrite())
      replaceAndErase(I, Replacement);
}

} // namespace vkkc
