// Each double gets two forms, a float and its 64 bits, and each user takes the one it needs. A
// value that is only moved keeps all its bits; whichever form goes unused is removed as dead.

#include "vkkc/Transforms/Simplify.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace vkkc {
namespace {

bool isDouble(const Value *V) { return V->getType()->isDoubleTy(); }

class Narrower {
public:
  Narrower(Function &Entry, const DeviceLibrary &Library)
      : B(Entry.getContext()), Library(Library) {}

  Error run(Function &Entry) {
    std::vector<Instruction *> Replaced;
    for (Instruction *I : snapshotInOrder(Entry)) {
      if (!isDouble(I) && none_of(I->operands(), isDouble))
        continue;
      if (builtinOf(I) == Builtin::Atomic)
        return errorAt(*I, "--narrow=f64 cannot narrow an atomic operation on a double; use float");
      B.SetInsertPoint(I);
      rewrite(*I);
      Replaced.push_back(I);
    }
    for (Instruction *I : Replaced) {
      auto *Phi = dyn_cast<PHINode>(I);
      for (unsigned Edge = 0; Phi && Edge < Phi->getNumIncomingValues(); ++Edge) {
        Forms Incoming = forms(Phi->getIncomingValue(Edge));
        cast<PHINode>(Known[Phi].Float)->addIncoming(Incoming.Float, Phi->getIncomingBlock(Edge));
        cast<PHINode>(Known[Phi].Bits)->addIncoming(Incoming.Bits, Phi->getIncomingBlock(Edge));
      }
    }
    eraseTogether(Replaced);
    removeDeadCode(Entry);
    for (Value *Loss : Losses)
      if (auto *I = dyn_cast_or_null<Instruction>(Loss))
        warnAt(*I, "double loses precision: --narrow=f64 computes it as float");
    return Error::success();
  }

private:
  struct Forms {
    Value *Float = nullptr;
    Value *Bits = nullptr;
  };

  Forms forms(Value *V) {
    if (auto *Literal = dyn_cast<Constant>(V))
      return {B.CreateFPTrunc(Literal, B.getFloatTy()), B.CreateBitCast(Literal, B.getInt64Ty())};
    return Known.lookup(V);
  }

  Value *convert(StringRef Name, Value *Bits) {
    CallInst *Call = Library.emitCall(B, Name, Bits);
    Call->setDoesNotAccessMemory();
    Call->setDoesNotThrow();
    Call->addFnAttr(Attribute::WillReturn);
    return Call;
  }

  Forms fromFloat(Value *Float) {
    return {Float, convert("__vkk_f32_to_f64_bits", B.CreateBitCast(Float, B.getInt32Ty()))};
  }

  Forms fromBits(Value *Bits) {
    return {B.CreateBitCast(convert("__vkk_f64_to_f32_bits", Bits), B.getFloatTy()), Bits};
  }

  Value *callInFloat(CallInst &Call, SmallVector<Value *> Operands) {
    Type *Result = isDouble(&Call) ? B.getFloatTy() : Call.getType();
    if (Call.getIntrinsicID() == Intrinsic::frexp)
      Result = StructType::get(B.getFloatTy(), B.getInt32Ty());
    if (isa<IntrinsicInst>(Call))
      return B.CreateIntrinsic(Result, Call.getIntrinsicID(), Operands);
    bool IsScan = builtinOf(&Call) == Builtin::Scan;
    std::string Name = IsScan ? "vkk.scan.f32" : mathFunctionName(Call, Library) + "f";
    // modf and sincos write doubles through pointers.
    SmallVector<std::pair<Value *, Value *>> Outputs;
    for (Value *&Operand : Operands)
      if (Operand->getType()->isPointerTy() && (Name == "modff" || Name == "sincosf"))
        Operand = Outputs.emplace_back(createVariable(*Call.getFunction(), B.getFloatTy()), Operand)
                      .first;
    auto Types = map_to_vector(Operands, [](Value *V) { return V->getType(); });
    CallInst *Narrow = B.CreateCall(
        Call.getModule()->getOrInsertFunction(Name, FunctionType::get(Result, Types, false)),
        Operands);
    Narrow->setCallingConv(Narrow->getCalledFunction()->getCallingConv());
    for (auto [Variable, Destination] : Outputs)
      B.CreateStore(fromFloat(B.CreateLoad(B.getFloatTy(), Variable)).Bits, Destination);
    return Narrow;
  }

  Value *computeInFloat(Instruction &I) {
    auto Narrowed = [&](Value *V) { return isDouble(V) ? forms(V).Float : V; };
    if (isa<FPExtInst, FPTruncInst>(I))
      return B.CreateFPCast(Narrowed(I.getOperand(0)), isDouble(&I) ? B.getFloatTy() : I.getType());
    Value *Result = nullptr;
    if (auto *Call = dyn_cast<CallInst>(&I)) {
      Result = callInFloat(*Call, map_to_vector<6>(Call->args(), Narrowed));
    } else {
      Instruction *Copy = I.clone();
      if (isDouble(&I))
        Copy->mutateType(B.getFloatTy());
      for (Use &Operand : Copy->operands())
        Operand = Narrowed(Operand);
      Result = B.Insert(Copy);
    }
    Losses.emplace_back(Result);
    return Result;
  }

  void rewrite(Instruction &I) {
    Forms Result;
    if (isa<PHINode>(I)) {
      Result = {B.CreatePHI(B.getFloatTy(), 2), B.CreatePHI(B.getInt64Ty(), 2)};
    } else if (isa<SelectInst>(I)) {
      Forms Then = forms(I.getOperand(1));
      Forms Else = forms(I.getOperand(2));
      Result = {B.CreateSelect(I.getOperand(0), Then.Float, Else.Float),
                B.CreateSelect(I.getOperand(0), Then.Bits, Else.Bits)};
    } else if (isa<FreezeInst>(I)) {
      Result = {B.CreateFreeze(forms(I.getOperand(0)).Float),
                B.CreateFreeze(forms(I.getOperand(0)).Bits)};
    } else if (auto *Load = dyn_cast<LoadInst>(&I)) {
      Result = fromBits(
          B.CreateAlignedLoad(B.getInt64Ty(), Load->getPointerOperand(), Load->getAlign()));
    } else if (auto *Store = dyn_cast<StoreInst>(&I)) {
      B.CreateAlignedStore(forms(I.getOperand(0)).Bits, Store->getPointerOperand(),
                           Store->getAlign());
    } else if (isa<BitCastInst>(I) && isDouble(&I)) {
      Result = fromBits(I.getOperand(0));
    } else if (isa<BitCastInst>(I)) {
      I.replaceAllUsesWith(forms(I.getOperand(0)).Bits);
    } else if (isDouble(&I)) {
      Result = fromFloat(computeInFloat(I));
    } else {
      // Use by use, since frexp's pair changes its type; the extraction from it is narrowed next.
      Value *Narrow = computeInFloat(I);
      for (Use &U : make_early_inc_range(I.uses()))
        U = Narrow;
    }
    Known[&I] = Result;
  }

  IRBuilder<> B;
  const DeviceLibrary &Library;
  DenseMap<Value *, Forms> Known;
  std::vector<WeakVH> Losses;
};

} // namespace

Error narrowDoubles(Function &Entry, const PassContext &Context) {
  return Narrower(Entry, Context.Library).run(Entry);
}

} // namespace vkkc
