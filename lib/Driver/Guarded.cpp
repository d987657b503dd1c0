#include "Guarded.h"

#include "Output/Files.h"
#include "vkkc/IR/Diagnostics.h"

#include <llvm/Support/CrashRecoveryContext.h>
#include <llvm/Support/Process.h>

using namespace llvm;

namespace vkkc {
namespace {

/// Deeply nested source makes Clang and the structurizer recurse.
constexpr unsigned StackBytes = 512U << 20;

} // namespace

void printError(StringRef Program, const Twine &Message) {
  errs() << Program << ": error: " << Message << '\n';
}

int exitStatus(StringRef Program, bool Succeeded) {
  if (Error Failure = finishStandardOutput()) {
    printError(Program, toString(std::move(Failure)));
    Succeeded = false;
  }
  // A message that was lost is no reason to fail, and LLVM would abort for it.
  errs().clear_error();
  return Succeeded ? 0 : ErrorStatus;
}

bool runOnLargeStack(function_ref<void()> Work) {
  CrashRecoveryContext Recovery;
  Recovery.DumpStackAndCleanupOnFailure = true;
  return Recovery.RunSafelyOnThread(Work, StackBytes) || Recovery.RetCode == ErrorStatus;
}

int runGuarded(const char *Program, function_ref<bool()> Work) {
  install_fatal_error_handler(
      [](void *Name, const char *Reason, bool) {
        printError(static_cast<const char *>(Name), internalErrorText(Reason));
        sys::Process::Exit(ErrorStatus, /*NoCleanup=*/true);
      },
      const_cast<char *>(Program));
  CrashRecoveryContext::Enable();
  bool Succeeded = false;
  if (!runOnLargeStack([&] { Succeeded = Work(); }))
    printError(Program, internalErrorText("the compiler crashed"));
  return exitStatus(Program, Succeeded);
}

} // namespace vkkc
