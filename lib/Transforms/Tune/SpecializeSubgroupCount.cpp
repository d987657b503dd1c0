#include "vkkc/Transforms/Tune.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/HostValues.h"
#include "vkkc/Manifest/PipelineHints.h"

using namespace llvm;

namespace vkkc {
namespace {

Value *emitInvocations(IRBuilderBase &B, const Kernel &Description) {
  if (const auto &Fixed = Description.FixedWorkgroupSize)
    return B.getInt32((*Fixed)[0] * (*Fixed)[1] * (*Fixed)[2]);
  Value *Product = nullptr;
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Value *Size =
        emitHostValue(B, Expression::fact(Expression::Op::LocalSize, Axis), Builtin::PipelineValue);
    Product = Product ? B.CreateMul(Product, Size) : Size;
  }
  return Product;
}

} // namespace

void specializeSubgroupCount(Function &Entry, const PassContext &Context) {
  // Its workgroup on the device is not the launch's.
  if (Context.Form.SubgroupSize)
    return;
  for (CallInst *Asked : callsOf(Entry, Builtin::Input)) {
    if (constantOperand<codes::id_kind>(*Asked, 0) != codes::id_kind::subgroup_count)
      continue;
    IRBuilder<> B(Asked->getNextNode());
    Value *Lanes = emitBuiltin(B, Builtin::SpecConstant, B.getInt32Ty(),
                               {B.getInt32(unsigned(PipelineHint::FullSubgroupLanes))});
    Value *Known = B.CreateUDiv(emitInvocations(B, Context.Description), Lanes);
    Value *Count = B.CreateSelect(B.CreateICmpEQ(Lanes, B.getInt32(1)), Asked, Known);
    Asked->replaceUsesWithIf(Count, [&](Use &Each) { return Each.getUser() != Count; });
  }
}

} // namespace vkkc
