// No package has the translator's headers, so it runs as a program.

#include "OpenCL/Translator.h"

#include "vkkc/IR/Diagnostics.h"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Program.h>

#include <sys/mman.h>

using namespace llvm;

namespace vkkc {
namespace {

/// A file that a child process inherits. On a full disk the translator would cut its output short
/// and still report success.
class MemoryFile {
public:
  MemoryFile()
      : Descriptor(memfd_create("vkkc", 0)),
        Failure(Descriptor < 0 ? errnoAsErrorCode() : std::error_code()), Stream(Descriptor, true) {
  }

  std::string path() const { return "/proc/self/fd/" + std::to_string(Descriptor); }
  std::error_code failure() const { return Failure; }

  void write(const Module &Kernel) {
    if (Failure)
      return;
    WriteBitcodeToFile(Kernel, Stream);
    Stream.flush();
    Failure = Stream.error();
    Stream.clear_error();
  }

private:
  int Descriptor;
  std::error_code Failure;
  raw_fd_ostream Stream;
};

} // namespace

Expected<std::vector<uint32_t>> translate(const Module &Kernel, StringRef Translator,
                                          bool UsesSubgroups) {
  // The translator would say only that it cannot read the module.
  std::string Fault;
  if (raw_string_ostream Stream(Fault); verifyModule(Kernel, &Stream))
    return internalError("the module for OpenCL is malformed: " + Fault);

  MemoryFile Input, Output, Log;
  Input.write(Kernel);
  for (const MemoryFile *File : {&Input, &Output, &Log})
    if (File->failure())
      return createStringError("cannot write a temporary file: " + File->failure().message());

  std::string Reason;
  int Status = sys::ExecuteAndWait(
      Translator,
      {Translator, UsesSubgroups ? "--spirv-max-version=1.3" : "--spirv-max-version=1.2",
       "--spirv-fp-contract=off", Input.path(), "-o", Output.path()},
      std::nullopt, {std::nullopt, Log.path(), Log.path()}, 0, 0, &Reason);
  auto Written = MemoryBuffer::getFile((Status == 0 ? Output : Log).path());
  if (Status == -1)
    return createStringError("cannot run '" + Translator + "': " + Reason);
  if (Status != 0 || !Written)
    return internalError("'" + Translator + "' failed: " + Reason +
                         (Written ? (*Written)->getBuffer() : ""));
  std::vector<uint32_t> Words((*Written)->getBufferSize() / 4);
  std::memcpy(Words.data(), (*Written)->getBufferStart(), 4 * Words.size());
  return Words;
}

} // namespace vkkc
