#include "vkkc/Transforms/Prepare.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace vkkc {
namespace {

/// Clang builds the view in place, so the variable that the user named is where the result goes.
std::string variableName(const CallInst &Site) {
  StringRef Name = Site.hasStructRetAttr() ? Site.getArgOperand(0)->getName() : "";
  return Name.empty() || Name.contains('.') ? "shared" : Name.str();
}

void createArrays(Function &F, StringRef Name) {
  for (CallInst *Call : callsOf(F, Builtin::SharedMemory))
    replaceAndErase(Call, createSharedArray(*F.getParent(),
                                            ArrayType::get(Type::getInt8Ty(F.getContext()),
                                                           constantOperand<unsigned>(*Call, 0)),
                                            Align(constantOperand<unsigned>(*Call, 1)), Name));
}

} // namespace

void numberSharedArrays(Module &M) {
  SmallPtrSet<Function *, 8> Makers;
  for (Function &F : M)
    if (builtinOf(F) == Builtin::SharedMemory)
      for (User *Call : F.users())
        Makers.insert(cast<Instruction>(Call)->getFunction());
  if (Makers.empty())
    return;

  for (Function &F : M) {
    for (CallInst *Site : snapshot<CallInst>(F)) {
      if (!Makers.contains(Site->getCalledFunction()))
        continue;
      std::string Name = variableName(*Site);
      InlineFunctionInfo Info;
      InlineFunction(*Site, Info);
      createArrays(F, Name);
    }
  }
  // What is left is reached only through a function pointer.
  for (Function &F : M)
    if (Makers.contains(&F))
      createArrays(F, "shared");
}

} // namespace vkkc
