#include "vkkc/Driver/Driver.h"

#include <llvm/Support/Path.h>

// vkkcc is a link to this program, which is large. Builds that know only nvcc may link that name
// too.
int main(int Count, char **Arguments) {
  llvm::StringRef Name = llvm::sys::path::filename(Arguments[0]);
  return Name == "vkkcc" || Name == "nvcc" || Name == "hipcc"
             ? vkkc::runProgramCommandLine(Count, Arguments)
             : vkkc::runCommandLine(Count, Arguments);
}
