// The definition of each form of IR. Lowered IR has scalars of the legal widths, vectors only to
// move and reinterpret data, and no pointer but an element of a root, formed right at its access.

#include "vkkc/IR/Verifier.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/Memory.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Verifier.h>

using namespace llvm;

namespace vkkc {
namespace {

bool isLegalScalar(Type *Ty) {
  return Ty->isIntegerTy(1) || Ty->isIntegerTy(32) || Ty->isIntegerTy(64) || Ty->isHalfTy() ||
         Ty->isFloatTy() || Ty->isDoubleTy();
}

bool isLegalValue(Type *Ty) {
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  return isLegalScalar(Ty->getScalarType()) &&
         (!Vector || Vector->getNumElements() == 2 || Vector->getNumElements() == 4);
}

bool isLegalIntrinsic(const IntrinsicInst &Call) {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::ctpop:
  case Intrinsic::ctlz:
  case Intrinsic::cttz:
  case Intrinsic::bitreverse:
  case Intrinsic::abs:
  case Intrinsic::smin:
  case Intrinsic::smax:
  case Intrinsic::umin:
  case Intrinsic::umax: return Call.getType()->isIntegerTy(32);
  case Intrinsic::fabs:
  case Intrinsic::floor:
  case Intrinsic::ceil:
  case Intrinsic::trunc:
  case Intrinsic::roundeven:
  case Intrinsic::sqrt:
  case Intrinsic::minnum:
  case Intrinsic::maxnum:
  case Intrinsic::fma: return true;
  case Intrinsic::exp2:
  case Intrinsic::log2:
  case Intrinsic::sin:
  case Intrinsic::cos: return Call.getType()->isFloatTy();
  default: return false;
  }
}

bool isLegalCall(const CallInst &Call) {
  if (const auto *Intrinsic = dyn_cast<IntrinsicInst>(&Call))
    return isLegalIntrinsic(*Intrinsic);
  using enum Builtin;
  Builtin Which = builtinOf(&Call);
  if (is_contained({None, Id, SharedMemory, UseOnly, Fault, CheckIndex, FmaIsFused, MathIsTight,
                    HasImages, LaunchValue, PipelineValue, WideValue, Report},
                   Which))
    return false;
  return all_of(Call.args(), [&](const Use &Operand) {
    return !(constantOperandMask(Which) >> Operand.getOperandNo() & 1) || isa<ConstantInt>(Operand);
  });
}

bool isLegalOperation(const Instruction &I) {
  bool OnBools = I.getNumOperands() && I.getOperand(0)->getType()->isIntegerTy(1);
  switch (I.getOpcode()) {
  case Instruction::Add:
  case Instruction::Sub:
  case Instruction::Mul:
  case Instruction::UDiv:
  case Instruction::SDiv:
  case Instruction::URem:
  case Instruction::Shl:
  case Instruction::LShr:
  case Instruction::AShr:
  case Instruction::ICmp:
  case Instruction::SIToFP:
  case Instruction::UIToFP: return !OnBools;
  case Instruction::Trunc:
  case Instruction::FPToSI:
  case Instruction::FPToUI: return !I.getType()->isIntegerTy(1);
  case Instruction::ExtractElement:
  case Instruction::InsertElement: return isa<ConstantInt>(I.getOperand(I.getNumOperands() - 1));
  case Instruction::Call: return isLegalCall(cast<CallInst>(I));
  case Instruction::Alloca: return cast<AllocaInst>(I).getAllocatedType()->isArrayTy();
  case Instruction::GetElementPtr:
    return isa<llvm::Argument, AllocaInst, GlobalVariable>(I.getOperand(0)) && I.hasOneUse() &&
           I.user_back()->getParent() == I.getParent();
  case Instruction::FRem: return false;
  default:
    return I.isBitwiseLogicOp() || (isa<FPMathOperator, BitCastInst, ZExtInst, SExtInst, FPExtInst,
                                        FPTruncInst, PHINode, SelectInst, FreezeInst, LoadInst,
                                        StoreInst, BranchInst, ReturnInst, UnreachableInst>(I));
  }
}

bool hasLegalTypes(Instruction &I) {
  std::optional<Access> Memory = Access::of(I);
  for (const Use &Operand : I.operands()) {
    Type *Ty = Operand->getType();
    if (Memory && Operand.getOperandNo() == Memory->PointerOperand) {
      if (!isa<GetElementPtrInst>(Operand))
        return false;
    } else if (Ty->isPointerTy()) {
      if (!isa<GetElementPtrInst>(I) && !isa<Function, BlockAddress>(Operand))
        return false;
    } else if (isNarrow(Ty)) {
      if (!isa<StoreInst, ZExtInst, SExtInst>(I))
        return false;
    } else if ((!Ty->isLabelTy() && !isLegalValue(Ty)) || isa<ConstantExpr>(Operand)) {
      return false;
    }
  }
  Type *Ty = I.getType();
  if (Ty->isPointerTy())
    return isa<GetElementPtrInst, AllocaInst>(I);
  return isNarrow(Ty) ? isa<LoadInst, TruncInst>(I) : Ty->isVoidTy() || isLegalValue(Ty);
}

bool isFlat(const Instruction &I) {
  return !isa<CallBase>(I) || isa<IntrinsicInst>(I) || builtinOf(&I) != Builtin::None;
}

bool isRooted(Instruction &I) {
  std::optional<Access> Memory = Access::of(I);
  return !Memory ||
         isa<llvm::Argument, AllocaInst, GlobalVariable>(getUnderlyingObject(Memory->pointer(), 0));
}

StringRef problemOf(Instruction &I, IRForm Form) {
  if (Form == IRForm::Lowered)
    return isLegalOperation(I) && hasLegalTypes(I) ? "" : "not lowered";
  if (!isFlat(I))
    return "not inlined";
  return Form == IRForm::Rooted && !isRooted(I) ? "no single root" : "";
}

} // namespace

Error verifyForm(Function &Entry, IRForm Form, StringRef After) {
  std::string Text;
  raw_string_ostream Out(Text);
  if (verifyFunction(Entry, &Out))
    return internalError("malformed IR after " + After + ": " + Text);
  if (Form == IRForm::WellFormed)
    return Error::success();
  if (!all_of(Entry.args(), [](llvm::Argument &Buffer) { return roleOf(&Buffer).has_value(); }))
    return internalError("a parameter has no role after " + After);
  for (Instruction &I : instructions(Entry)) {
    if (StringRef Problem = problemOf(I, Form); !Problem.empty()) {
      Out << I;
      return errorAt(
          I, internalErrorText(Problem + " after " + After + ": " + StringRef(Text).trim()));
    }
  }
  return Error::success();
}

} // namespace vkkc
