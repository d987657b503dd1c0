#include "vkkc/Transforms/SwitchHiddenZeros.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/HostValues.h"

using namespace llvm;

namespace vkkc {
namespace {

Value *emitSwitch(IRBuilderBase &B, DriverSwitch Driver) {
  return emitBuiltin(B, Builtin::SpecConstant, B.getInt32Ty(), {B.getInt32(unsigned(Driver))});
}

bool isSwitch(const Value *Operand) {
  return builtinOf(Operand) == Builtin::SpecConstant &&
         constantOperand<unsigned>(*cast<CallInst>(Operand), 0) >= unsigned(DriverSwitch::Nvidia);
}

bool lacksSwitch(const Use &Zero) { return none_of(Zero.getUser()->operand_values(), isSwitch); }

} // namespace

Value *emitZeroHiddenFrom(IRBuilderBase &B, DriverSwitch Driver) {
  Value *Zero = emitHiddenZero(B);
  return B.CreateMul(Zero, emitSwitch(B, Driver));
}

void switchHiddenZeros(Function &Entry) {
  for (CallInst *Zero : callsOf(Entry, Builtin::LaunchValue)) {
    if (hostValueOf(*Zero) != Expression(0) || none_of(Zero->uses(), lacksSwitch))
      continue;
    IRBuilder<> B(Zero->getNextNode());
    Zero->replaceUsesWithIf(B.CreateMul(Zero, emitSwitch(B, DriverSwitch::Nvidia)), lacksSwitch);
  }
}

} // namespace vkkc
