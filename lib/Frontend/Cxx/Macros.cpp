#include "Cxx/Macros.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/MapVector.h>

using namespace clang;

namespace vkkc {
namespace {

class UserMacros : public PPCallbacks {
public:
  UserMacros(Preprocessor &PP, StringRef LibraryFolder, bool Hide, bool &Clashed)
      : PP(PP), LibraryFolder(LibraryFolder.str() + "/"), Hide(Hide), Clashed(Clashed) {}

  void MacroDefined(const Token &Name, const MacroDirective *Macro) override {
    if (!InLibrary && !isMeantForLibraries(Name.getIdentifierInfo()->getName()))
      Defined[Name.getIdentifierInfo()] = const_cast<MacroInfo *>(Macro->getMacroInfo());
  }

  void MacroUndefined(const Token &Name, const MacroDefinition & /*Macro*/,
                      const MacroDirective * /*Undefinition*/) override {
    if (!InLibrary)
      Defined.erase(Name.getIdentifierInfo());
  }

  void MacroExpands(const Token &Name, const MacroDefinition & /*Macro*/, SourceRange /*Range*/,
                    const MacroArgs * /*Arguments*/) override {
    Clashed |= InLibrary && Defined.contains(Name.getIdentifierInfo());
  }

  void FileChanged(SourceLocation At, FileChangeReason /*Reason*/,
                   SrcMgr::CharacteristicKind /*Kind*/, FileID /*Previous*/) override {
    bool IsLibrary = PP.getSourceManager().getFilename(At).starts_with(LibraryFolder);
    if (std::exchange(InLibrary, IsLibrary) == IsLibrary || !Hide)
      return;
    for (auto [Name, Macro] : Defined) {
      if (InLibrary)
        PP.appendMacroDirective(Name, new (PP.getPreprocessorAllocator()) UndefMacroDirective(At));
      else
        PP.appendDefMacroDirective(Name, Macro, At);
    }
  }

private:
  Preprocessor &PP;
  std::string LibraryFolder;
  bool Hide;
  bool &Clashed;
  bool InLibrary = false;
  llvm::MapVector<IdentifierInfo *, MacroInfo *> Defined;
};

/// Eigen gives up the alignment of fixed-size types on a processor that it does not know. Defining
/// its public setting instead would collide with a source that chooses for itself.
struct EigenAlignment : PPCallbacks {
  void MacroDefined(const Token &Name, const MacroDirective *Macro) override {
    if (!Name.getIdentifierInfo()->isStr("EIGEN_GCC_AND_ARCH_DOESNT_WANT_STACK_ALIGNMENT"))
      return;
    for (const Token &Value : Macro->getMacroInfo()->tokens())
      if (Value.is(tok::numeric_constant) && Value.getLength() == 1)
        const_cast<Token &>(Value).setLiteralData("0");
  }
};

} // namespace

bool isMeantForLibraries(StringRef Macro) {
  return Macro.starts_with("_") || Macro.starts_with("VKK") || Macro == "NDEBUG";
}

void watchUserMacros(Preprocessor &PP, StringRef LibraryFolder, bool Hide, bool &Clashed) {
  PP.addPPCallbacks(std::make_unique<UserMacros>(PP, LibraryFolder, Hide, Clashed));
}

void alignEigenAsOnHost(Preprocessor &PP) { PP.addPPCallbacks(std::make_unique<EigenAlignment>()); }

} // namespace vkkc
