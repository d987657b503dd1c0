#include "vkkc/Transforms/Resources.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Images.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"

using namespace llvm;

namespace vkkc {
namespace {

SmallVector<Instruction *> accessesToTexels(Function &Entry, const Kernel &Description) {
  auto ByRoot = accessesByRoot(Entry);
  SmallVector<Instruction *> Found;
  for (const Argument &Image : make_filter_range(Description.Arguments, isImage))
    for (const Access &Each : ByRoot[bufferOf(Entry, Image, Description)])
      Found.push_back(Each.I);
  return Found;
}

void removeUnreached(Instruction *I) {
  if (I->getType()->isVoidTy())
    I->eraseFromParent();
  else
    replaceAndErase(I, Constant::getNullValue(I->getType()));
}

} // namespace

void assumeImages(Module &M) {
  for (Function &F : M)
    settleCalls(F, callsOf(F, Builtin::HasImages), true);
}

void chooseImageAccess(Function &Entry, const PassContext &Context) {
  SmallVector<CallInst *> Questions = callsOf(Entry, Builtin::HasImages);
  if (Questions.empty())
    return;
  bool HasImages = Context.Form.For != Target::OpenCL;
  settleCalls(Entry, Questions, HasImages);
  // A case of the loop that runs shared functions stays behind, although nothing leads to it.
  if (HasImages)
    for_each(accessesToTexels(Entry, Context.Description), removeUnreached);
  else
    for_each(imageOperationsOf(Entry), removeUnreached);
  removeDeadCode(Entry);
}

} // namespace vkkc
