#include "vkkc/Transforms/Legalize.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Rewriting.h"

using namespace llvm;

namespace vkkc {

void chooseMatrixScope(Function &Entry, const PassContext &Context) {
  settleCalls(Entry, callsOf(Entry, Builtin::HasWorkgroupMatrices),
              Context.Plan.Native.WorkgroupMatrices);
}

} // namespace vkkc
