#pragma once

#include <clang/Frontend/TextDiagnosticPrinter.h>

namespace vkkc {

/// Prints as Clang does, but keeps the headers' advice on a NumPy habit to one message.
class AdvicePrinter : public clang::TextDiagnosticPrinter {
public:
  using TextDiagnosticPrinter::TextDiagnosticPrinter;
  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

private:
  bool FollowsAdvice = false;
};

} // namespace vkkc
