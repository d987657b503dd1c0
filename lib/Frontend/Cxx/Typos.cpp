#include "Cxx/Typos.h"

#include "Cxx/Preamble.h"

#include <clang/Basic/CharInfo.h>
#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

using namespace clang;

namespace vkkc {
namespace {

std::string firstWord(StringRef Text) {
  return Text.ltrim(" \t").take_while([](char C) { return isAsciiIdentifierContinue(C); }).str();
}

bool folderHasWord(const std::string &Folder, StringRef Word, StringRef Prefix = "") {
  std::error_code Failure;
  for (llvm::sys::fs::recursive_directory_iterator Entry(Folder, Failure), End;
       !Failure && Entry != End; Entry.increment(Failure)) {
    StringRef Name = llvm::sys::path::filename(Entry->path());
    if (Name == "__cxx03" || !Name.starts_with(Prefix))
      Entry.no_push();
    else if (auto File = llvm::MemoryBuffer::getFile(Entry->path());
             File && hasWord((*File)->getBuffer(), Word))
      return true;
  }
  return bool(Failure);
}

} // namespace

std::optional<std::string> suspectWord(const Diagnostic &Error) {
  switch (Error.getID()) {
  case diag::err_undeclared_var_use:
  case diag::err_undeclared_var_use_suggest:
  case diag::err_unknown_typename:
  case diag::err_unknown_typename_suggest:
  case diag::err_unknown_nested_typename_suggest:
  case diag::err_typename_nested_not_found:
  case diag::err_no_template:
  case diag::err_no_template_suggest:
  case diag::err_no_member:
  case diag::err_no_member_suggest:
  case diag::err_no_member_template:
  case diag::err_no_member_template_suggest: {
    SmallString<128> Text;
    Error.FormatDiagnostic(Text);
    return firstWord(Text.str().split('\'').second);
  }
  // A macro that is not defined looks like this too, as in `"%" PRId64`.
  case diag::err_expected:
  case diag::err_expected_after:
  case diag::err_expected_semi_after_expr:
  case diag::err_expected_semi_after_stmt:
  case diag::err_expected_semi_declaration:
  case diag::err_expected_semi_decl_list:
  case diag::err_extraneous_token_before_semi:
    return firstWord(Error.getSourceManager().getCharacterData(Error.getLocation()));
  default: return std::nullopt;
  }
}

bool isLibraryWord(StringRef Word, const FrontendOptions &Frontend) {
  if (Word.empty())
    return false;
  // The headers paste some reserved names together.
  if (Word.starts_with("_") || folderHasWord(Frontend.ownHeaders("libc"), Word))
    return true;
  return any_of(std::array{"std", "__std", "limits", "float"},
                [&](StringRef Start) {
                  return folderHasWord(Frontend.ownHeaders("clang"), Word, Start);
                }) ||
         folderHasWord(Frontend.ownHeaders("overrides"), Word) ||
         folderHasWord(Frontend.ownHeaders("libcxx"), Word);
}

} // namespace vkkc
