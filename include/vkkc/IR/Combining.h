// The arithmetic behind the operations of atomics and scans.
#pragma once

#include "vkkc/IR/Builtins.h"

namespace vkkc {

/// What leaves any value of Ty as it is.
inline llvm::Constant *identityOf(codes::operation Which, llvm::Type *Ty) {
  using namespace llvm;
  bool IsFloat = Ty->isFloatingPointTy();
  unsigned Bits = Ty->getScalarSizeInBits();
  switch (Which) {
  case codes::operation::mul: return IsFloat ? ConstantFP::get(Ty, 1) : ConstantInt::get(Ty, 1);
  case codes::operation::min:
    return IsFloat ? ConstantFP::getInfinity(Ty)
                   : ConstantInt::get(Ty, APInt::getSignedMaxValue(Bits));
  case codes::operation::max:
    return IsFloat ? ConstantFP::getInfinity(Ty, true)
                   : ConstantInt::get(Ty, APInt::getSignedMinValue(Bits));
  case codes::operation::unsigned_min:
  case codes::operation::bit_and: return Constant::getAllOnesValue(Ty);
  default: return Constant::getNullValue(Ty);
  }
}

/// For the operations from `add` to `bit_xor`, other than `div`.
inline llvm::Value *emitCombination(llvm::IRBuilderBase &B, codes::operation Which,
                                    llvm::Value *Left, llvm::Value *Right) {
  using namespace llvm;
  bool IsFloat = Left->getType()->isFloatingPointTy();
  auto Call = [&](Intrinsic::ID Id) { return B.CreateBinaryIntrinsic(Id, Left, Right); };
  switch (Which) {
  case codes::operation::add: return IsFloat ? B.CreateFAdd(Left, Right) : B.CreateAdd(Left, Right);
  case codes::operation::sub: return IsFloat ? B.CreateFSub(Left, Right) : B.CreateSub(Left, Right);
  case codes::operation::mul: return IsFloat ? B.CreateFMul(Left, Right) : B.CreateMul(Left, Right);
  case codes::operation::min: return Call(IsFloat ? Intrinsic::minnum : Intrinsic::smin);
  case codes::operation::max: return Call(IsFloat ? Intrinsic::maxnum : Intrinsic::smax);
  case codes::operation::unsigned_min: return Call(Intrinsic::umin);
  case codes::operation::unsigned_max: return Call(Intrinsic::umax);
  case codes::operation::bit_and: return B.CreateAnd(Left, Right);
  case codes::operation::bit_or: return B.CreateOr(Left, Right);
  default: return B.CreateXor(Left, Right);
  }
}

} // namespace vkkc
