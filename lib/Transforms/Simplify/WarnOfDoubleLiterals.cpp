#include "vkkc/IR/Rewriting.h"
#include "vkkc/Transforms/Simplify.h"

#include <llvm/Support/Path.h>

using namespace llvm;

namespace vkkc {

void warnOfDoubleLiterals(Function &Entry, const PassContext &Context) {
  if (Context.DoubleLiterals.empty())
    return;
  for (FPExtInst *Promotion : snapshot<FPExtInst>(Entry)) {
    for (User *U : Promotion->users()) {
      CallChain Where = CallChain::of(*cast<Instruction>(U));
      SourceFrame At = Where.userFrame();
      if (any_of(Context.DoubleLiterals, [&](const SourceFrame &Literal) {
            return Literal.Line == At.Line &&
                   sys::path::filename(Literal.File) == sys::path::filename(At.File);
          }))
        warnAt(*cast<Instruction>(U),
               "an unsuffixed literal makes this float arithmetic double, which is slow or "
               "missing on many devices; add the suffix 'f', or cast to double if that is meant");
    }
  }
}

} // namespace vkkc
