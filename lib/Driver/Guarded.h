#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/Twine.h>

namespace vkkc {

inline constexpr int ErrorStatus = 1;
inline constexpr int UsageStatus = 2;

void printError(llvm::StringRef Program, const llvm::Twine &Message);

/// Also fails if the standard output could not be written.
int exitStatus(llvm::StringRef Program, bool Succeeded);

/// Runs a command's work on a large stack, with a message in place of a crash. Returns the
/// command's exit status.
int runGuarded(const char *Program, llvm::function_ref<bool()> Work);

/// On a thread of its own. Returns false if Work crashes, and has not said why.
bool runOnLargeStack(llvm::function_ref<void()> Work);

} // namespace vkkc
