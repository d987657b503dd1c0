#include "Cxx/AdvicePrinter.h"

#include "Cxx/Typos.h"

#include <clang/Basic/DiagnosticSema.h>

using namespace clang;

namespace vkkc {

void AdvicePrinter::HandleDiagnostic(DiagnosticsEngine::Level Level, const Diagnostic &Info) {
  if (Level == DiagnosticsEngine::Note) {
    // Where a template was instantiated leads to the user's line; the other overloads are noise.
    StringRef Format = Info.getDiags()->getDiagnosticIDs()->getDescription(Info.getID());
    if (!FollowsAdvice || Format.starts_with("in instantiation of"))
      TextDiagnosticPrinter::HandleDiagnostic(Level, Info);
    return;
  }
  if (Level == DiagnosticsEngine::Error && getNumErrors() == 0)
    Suspect = suspectWord(Info);
  SmallString<256> Text;
  Info.FormatDiagnostic(Text);
  MinOrMaxClashed |= Info.getID() == diag::err_ambiguous_reference &&
                     (Text.str().contains("'min'") || Text.str().contains("'max'"));
  bool IsComma = Info.getID() == diag::warn_deprecated_comma_subscript;
  FollowsAdvice = Info.getID() == diag::err_diagnose_if_succeeded ||
                  Info.getID() == diag::warn_diagnose_if_succeeded ||
                  (Level == DiagnosticsEngine::Error && Text.str().contains(": write "));
  if (Level != DiagnosticsEngine::Error || !IsComma)
    return TextDiagnosticPrinter::HandleDiagnostic(Level, Info);

  DiagnosticsEngine Own(Info.getDiags()->getDiagnosticIDs(),
                        &Info.getDiags()->getDiagnosticOptions(), this, false);
  Own.setSourceManager(&Info.getSourceManager());
  Own.Report(Info.getLocation(),
             Own.getCustomDiagID(DiagnosticsEngine::Error,
                                 "a[i, j] would mean a[j] in C++; write a(i, j)"));
}

} // namespace vkkc
