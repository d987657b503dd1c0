#include "vkkc/Transforms/Workarounds.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Rewriting.h"
#include "vkkc/Manifest/DriverSwitches.h"

#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace vkkc {

void avoidDoubleRounding(Function &Entry) {
  for (IntrinsicInst *Call : snapshot<IntrinsicInst>(Entry)) {
    Intrinsic::ID Which = Call->getIntrinsicID();
    bool IsToNearest =
        is_contained({Intrinsic::roundeven, Intrinsic::rint, Intrinsic::nearbyint}, Which);
    if (!Call->getType()->isDoubleTy() || (Which != Intrinsic::trunc && !IsToNearest))
      continue;
    IRBuilder<> B(Call);
    Value *Magnitude = B.CreateUnaryIntrinsic(Intrinsic::fabs, Call->getArgOperand(0));
    Value *Whole = nullptr;
    if (IsToNearest) {
      // From 2^52 on, every double is a whole number.
      Value *Limit = ConstantFP::get(Call->getType(), 0x1p52);
      Value *Rounded = B.CreateFSub(B.CreateFAdd(Magnitude, Limit), Limit);
      Whole = B.CreateSelect(B.CreateFCmpOLT(Magnitude, Limit), Rounded, Magnitude);
    } else {
      Whole = B.CreateUnaryIntrinsic(Intrinsic::floor, Magnitude);
    }
    Value *Avoided = B.CreateCopySign(Whole, Call->getArgOperand(0));
    Value *IsLavapipe = B.CreateIsNotNull(emitBuiltin(
        B, Builtin::SpecConstant, B.getInt32Ty(), {B.getInt32(unsigned(DriverSwitch::Lavapipe))}));
    replaceAndErase(Call, B.CreateSelect(IsLavapipe, Avoided, B.Insert(Call->clone())));
  }
}

} // namespace vkkc
