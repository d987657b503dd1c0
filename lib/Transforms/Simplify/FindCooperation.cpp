#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"
#include "vkkc/Transforms/Simplify.h"

#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace vkkc {

void findCooperation(Function &Entry, PassContext &Context) {
  bool Found = any_of(instructions(Entry), [](const Instruction &I) {
    return isCollective(I) || (builtinOf(&I) == Builtin::Input &&
                               isSubgroupId(constantOperand<codes::id_kind>(cast<CallInst>(I), 0)));
  });
  forEachGlobal(Entry,
                [&](GlobalValue &Global, Instruction &) { Found |= isSharedArray(&Global); });
  Context.Cooperates = Found;
  Context.Description.Cooperates |= Found;
}

} // namespace vkkc
