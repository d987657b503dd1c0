#include "Cuda/HostCompiler.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>

namespace vkkc {
namespace {

namespace sys = llvm::sys;

llvm::Expected<std::string> verboseOutputOf(const std::string &Compiler) {
  llvm::SmallString<128> Log;
  if (std::error_code Reason = sys::fs::createTemporaryFile("vkkc", "txt", Log))
    return llvm::createStringError("cannot create a temporary file: " + Reason.message());
  llvm::FileRemover RemoveLog(Log);
  int Status = sys::ExecuteAndWait(Compiler, {Compiler, "-x", "c++", "-E", "-v", "-"}, std::nullopt,
                                   {llvm::StringRef(), llvm::StringRef(), Log.str()});
  auto Text = llvm::MemoryBuffer::getFile(Log);
  if (Status != 0 || !Text)
    return llvm::createStringError("the host compiler '" + Compiler + "' cannot preprocess C++");
  return (*Text)->getBuffer().str();
}

} // namespace

llvm::Expected<std::string> findHostCompiler(const CudaOptions &Options) {
  std::string Name = Options.HostCompiler;
  if (Name.empty())
    Name = sys::Process::GetEnv("NVCC_CCBIN").value_or("g++");
  if (sys::fs::is_directory(Name))
    Name += "/g++";
  llvm::ErrorOr<std::string> Path = sys::findProgramByName(Name);
  if (!Path || !sys::fs::can_execute(*Path))
    return llvm::createStringError("CUDA and HIP sources need a C++ compiler for the host, and '" +
                                   Name +
                                   "' was not found; install g++, or name another in "
                                   "NVCC_CCBIN");
  return *Path;
}

bool hasToolkitHeaders(llvm::StringRef Folder) {
  return sys::fs::exists(Folder + "/crt/host_defines.h") ||
         sys::fs::exists(Folder + "/hip/hip_version.h");
}

llvm::Expected<std::vector<std::string>> hostHeaderFolders(const CudaOptions &Options,
                                                           const std::string &ClangFolder) {
  std::string Compiler;
  std::string Output;
  TRY(findHostCompiler(Options).moveInto(Compiler));
  TRY(verboseOutputOf(Compiler).moveInto(Output));

  std::vector<std::string> Folders;
  std::vector<std::string> OfCompiler;
  // The words around the list are translated, but its lines alone start with a space.
  for (llvm::StringRef Line : llvm::split(llvm::StringRef(Output).split("<...>").second, '\n')) {
    if (!Line.consume_front(" ") || !sys::fs::is_directory(Line))
      continue;
    bool IsCompilers = sys::fs::exists(Line + "/unwind.h") && sys::fs::exists(Line + "/stdarg.h");
    Folders.push_back(IsCompilers ? ClangFolder : Line.str());
    if (IsCompilers)
      OfCompiler.push_back(Line.str());
  }
  // For the few headers that Clang lacks, such as <omp.h>.
  llvm::append_range(Folders, OfCompiler);
  return Folders;
}

} // namespace vkkc
