#pragma once

#include <clang/Frontend/TextDiagnosticPrinter.h>

namespace vkkc {

/// Prints as Clang does, but keeps the headers' advice on a NumPy habit to one message.
class AdvicePrinter : public clang::TextDiagnosticPrinter {
public:
  /// Sets Suspect to the suspectWord of the first error, and MinOrMaxClashed if one of those two
  /// names is ambiguous.
  AdvicePrinter(llvm::raw_ostream &Out, clang::DiagnosticOptions &Options,
                std::optional<std::string> &Suspect, bool &MinOrMaxClashed)
      : TextDiagnosticPrinter(Out, &Options), Suspect(Suspect), MinOrMaxClashed(MinOrMaxClashed) {}
  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

private:
  std::optional<std::string> &Suspect;
  bool &MinOrMaxClashed;
  bool FollowsAdvice = false;
};

} // namespace vkkc
