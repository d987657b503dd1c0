#include "Resources.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>

using namespace llvm;

namespace vkkc {
namespace {

void anchorInThisProgram() {}

} // namespace

Resources::Resources(const char *ProgramName)
    : Program(
          sys::fs::getMainExecutable(ProgramName, reinterpret_cast<void *>(&anchorInThisProgram))),
      ProgramFolder(sys::path::parent_path(Program)),
      Folder((sys::path::parent_path(ProgramFolder) + "/lib/vkkc").str()) {}

Expected<std::string> Resources::findTranslator() const {
  for (StringRef Name : {"llvm-spirv-19", "llvm-spirv"}) {
    if (ErrorOr<std::string> Beside = sys::findProgramByName(Name, {ProgramFolder}))
      return *Beside;
    if (ErrorOr<std::string> OnPath = sys::findProgramByName(Name))
      return *OnPath;
  }
  return createStringError(
      "--target=opencl needs SPIRV-LLVM-Translator for LLVM 19, and no 'llvm-spirv-19' or "
      "'llvm-spirv' "
      "is beside vkkc or on PATH; install the package llvm-spirv-19 (from apt or conda-forge), or "
      "give --llvm-spirv=PROGRAM");
}

} // namespace vkkc
