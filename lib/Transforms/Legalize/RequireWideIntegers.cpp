#include "vkkc/IR/Builtins.h"
#include "vkkc/Transforms/Legalize.h"

#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace vkkc {

Error requireWideIntegers(Function &Entry, PassContext &Context) {
  const CompileOptions &Options = Context.Options;
  NativeSupport &Native = Context.Plan.Native;
  for (Instruction &I : instructions(Entry)) {
    if (Native.Int64 || !I.getType()->isIntegerTy(64) ||
        (builtinOf(&I) != Builtin::Atomic && builtinOf(&I) != Builtin::Scan))
      continue;
    if (Options.Denied.contains("shaderInt64") || Options.NarrowIntegers)
      return errorAt(I, Twine("this needs the device feature shaderInt64, which ") +
                            (Options.NarrowIntegers ? "--narrow=i64" : "--deny") + " forbids");
    Native.Int64 = true;
  }
  return Error::success();
}

} // namespace vkkc
