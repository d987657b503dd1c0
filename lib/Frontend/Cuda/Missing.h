// One clear error for a part of NVIDIA's or AMD's toolkit that vkkc does not have.
#pragma once

#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Lex/Preprocessor.h>

namespace vkkc {

/// Refuses the header of a vendor's library, even where it is installed.
void refuseVendorHeaders(clang::Preprocessor &PP);

/// Explains an undeclared name that belongs to such a part, and prints nothing after that.
class MissingFeaturePrinter : public clang::TextDiagnosticPrinter {
public:
  MissingFeaturePrinter(llvm::raw_ostream &Out, clang::DiagnosticOptions *Options,
                        bool PrintsOthers = true)
      : TextDiagnosticPrinter(Out, Options), PrintsOthers(PrintsOthers) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

private:
  bool PrintsOthers;
  bool HasExplained = false;
};

} // namespace vkkc
