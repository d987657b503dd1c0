#include "vkkc/Driver/Reporter.h"

#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/Support/WithColor.h>

using namespace llvm;

namespace vkkc {
namespace {

std::string textOf(const DiagnosticInfo &Info) {
  std::string Text;
  raw_string_ostream Out(Text);
  DiagnosticPrinterRawOStream Printer(Out);
  Info.print(Printer);
  return Text;
}

} // namespace

Reporter::Reporter(LLVMContext &Context, bool HideWarnings, bool WarningsAreErrors)
    : HideWarnings(HideWarnings), WarningsAreErrors(WarningsAreErrors) {
  // LLVM's own remarks, such as on a loop that it did not unroll, are dropped.
  Context.setDiagnosticHandlerCallBack(
      [](const DiagnosticInfo *Info, void *Self) {
        auto &Owner = *static_cast<Reporter *>(Self);
        if (const auto *Warning = dyn_cast<SourceWarning>(Info); Warning && !Owner.HideWarnings)
          Owner.print(Warning->Where,
                      Owner.WarningsAreErrors ? SourceMgr::DK_Error : SourceMgr::DK_Warning,
                      Warning->Message);
        if (Info->getKind() == DK_Linker && Info->getSeverity() == DS_Error)
          Owner.print({}, SourceMgr::DK_Error, textOf(*Info));
      },
      this);
}

bool Reporter::report(Error Errors) {
  bool IsFailure = bool(Errors);
  handleAllErrors(
      std::move(Errors),
      [&](const SourceError &Each) { print(Each.Where, SourceMgr::DK_Error, Each.Message); },
      [&](const ErrorInfoBase &Each) { print({}, SourceMgr::DK_Error, Each.message()); });
  return IsFailure;
}

void Reporter::print(const CallChain &Where, SourceMgr::DiagKind Kind, const std::string &Message) {
  Failed |= Kind == SourceMgr::DK_Error;
  SourceFrame User = Where.userFrame();
  if (!Printed.emplace(User.File, User.Line, Message).second)
    return;
  printAt(User, Kind, Message);
  auto First = find_if(Where.Frames, [](const SourceFrame &Frame) { return !Frame.InLibrary; });
  if (First == Where.Frames.end())
    return;
  if (First != Where.Frames.begin() && Kind == SourceMgr::DK_Error)
    note(Where.Frames.front(),
         "inside the library function '" + Where.Frames.front().Function + "'");
  for (auto Callee = First, Caller = std::next(First); Caller != Where.Frames.end();
       Callee = Caller++)
    if (!Caller->InLibrary)
      note(*Caller, "'" + Callee->Function + "' is called from '" + Caller->Function + "' here");
}

void Reporter::printAt(const SourceFrame &At, SourceMgr::DiagKind Kind, const Twine &Message) {
  if (At.File.empty()) {
    SMDiagnostic("", Kind, Message.str()).print("vkkc", errs());
    return;
  }
  auto [Buffer, IsNew] = Buffers.try_emplace(At.File, 0);
  if (IsNew)
    if (auto Contents = MemoryBuffer::getFile(At.File))
      Buffer->second = Sources.AddNewSourceBuffer(std::move(*Contents), {});
  SMLoc Location = Buffer->second
                       ? Sources.FindLocForLineAndColumn(Buffer->second, At.Line, At.Column)
                       : SMLoc();
  if (Location.isValid())
    Sources.PrintMessage(errs(), Location, Kind, Message);
  else
    SMDiagnostic(At.File + ":" + std::to_string(At.Line) + ":" + std::to_string(At.Column), Kind,
                 Message.str())
        .print(nullptr, errs());
}

} // namespace vkkc
