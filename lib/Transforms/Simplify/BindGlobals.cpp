#include "vkkc/Transforms/Simplify.h"

#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/IR/ReplaceConstant.h>

using namespace llvm;

namespace vkkc {

void bindGlobals(Function &Entry, const PassContext &Context) {
  const Kernel &Description = Context.Description;
  ArrayRef<Argument> Bound = ArrayRef(Description.Arguments).take_back(Context.Globals.size());
  for (auto [Global, Parameter] : zip_equal(Context.Globals, Bound)) {
    convertUsersOfConstantsToInstructions({Global}, &Entry, false);
    hoistVariables(Entry);
    IRBuilder<> B(&*Entry.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    Value *Memory =
        isBuffer(Parameter)
            ? emitFirstElement(B, bufferOf(Entry, Parameter, Description), Parameter)
            : createArrayOfSharedView(Context.M, Parameter, Description, Align(Address::MaxScale));
    Global->replaceUsesWithIf(Memory, [&](Use &U) {
      auto *I = dyn_cast<Instruction>(U.getUser());
      return I && I->getFunction() == &Entry;
    });
  }
}

} // namespace vkkc
