#pragma once

#include "vkkc/IR/Diagnostics.h"

#include <llvm/Support/SourceMgr.h>

#include <map>
#include <set>

namespace vkkc {

/// Prints the passes' errors and warnings as Clang prints its own, each once.
class Reporter {
public:
  /// Takes over Context's diagnostics.
  Reporter(llvm::LLVMContext &Context, bool HideWarnings, bool WarningsAreErrors);

  /// Returns whether there was an error to report.
  bool report(llvm::Error Errors);
  void note(const SourceFrame &At, const llvm::Twine &Message) {
    printAt(At, llvm::SourceMgr::DK_Note, Message);
  }
  bool hasFailed() const { return Failed; }
  bool hasPrinted() const { return !Printed.empty(); }

private:
  void print(const CallChain &Where, llvm::SourceMgr::DiagKind Kind, const std::string &Message);
  void printAt(const SourceFrame &At, llvm::SourceMgr::DiagKind Kind, const llvm::Twine &Message);

  bool HideWarnings;
  bool WarningsAreErrors;
  bool Failed = false;
  llvm::SourceMgr Sources;
  std::map<std::string, unsigned> Buffers;
  std::set<std::tuple<std::string, unsigned, std::string>> Printed;
};

} // namespace vkkc
