#include "vkkc/Transforms/Workarounds.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Dependents.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/Transforms/SwitchHiddenZeros.h"

using namespace llvm;

namespace vkkc {

void hideUniformAddresses(Function &Entry, const PassContext &Context) {
  std::vector<Access> Loads = accessesOf(Entry);
  erase_if(Loads, [&](const Access &Each) {
    Value *Root = Each.address().Root;
    return !isa<LoadInst>(Each.I) || !isDeviceMemory(Root) || argumentOf(Root, Context.Description);
  });
  if (Loads.empty())
    return;

  Dependents Varying;
  for (CallInst *Id : callsOf(Entry, Builtin::Input))
    if (is_contained({codes::id_kind::global_id, codes::id_kind::local_id},
                     constantOperand<codes::id_kind>(*Id, 0)))
      Varying.add(Id);
  for (const Access &Each : Loads) {
    if (Varying.contains(Each.pointer()))
      continue;
    IRBuilder<> B(Each.I);
    Value *Id = emitBuiltin(B, Builtin::Input, B.getInt32Ty(),
                            {B.getInt32(unsigned(codes::id_kind::local_id)), B.getInt32(0)});
    Value *Zero = B.CreateZExt(B.CreateAnd(Id, emitZeroHiddenFrom(B, DriverSwitch::Lavapipe)),
                               B.getInt64Ty());
    Address At = Each.address();
    At.Units = At.Units ? B.CreateXor(At.Units, Zero) : Zero;
    Each.setPointer(At.emit(B));
  }
}

} // namespace vkkc
