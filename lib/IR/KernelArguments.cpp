#include "vkkc/IR/KernelArguments.h"

#include <llvm/ADT/STLExtras.h>

namespace vkkc {

void addArgument(Kernel &Description, Argument Added) {
  while (llvm::any_of(Description.Arguments,
                      [&](const Argument &Earlier) { return Earlier.Name == Added.Name; }))
    Added.Name += std::to_string(Description.Arguments.size());
  Description.Arguments.push_back(std::move(Added));
}

Binding firstFreeBinding(const Kernel &Description) {
  Binding Free;
  while ((Description.Scratch && Description.Scratch->BoundAt == Free) ||
         llvm::any_of(Description.Arguments,
                      [&](const Argument &Parameter) { return Parameter.BoundAt == Free; }))
    ++Free.Index;
  return Free;
}

} // namespace vkkc
