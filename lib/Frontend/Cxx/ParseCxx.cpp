#include "Cxx/ParseCxx.h"

#include "Cxx/AdvicePrinter.h"
#include "Cxx/Attributes.h"
#include "Cxx/FindKernels.h"
#include "Cxx/Macros.h"
#include "Cxx/Precompiled.h"
#include "Cxx/Typos.h"

using namespace clang;

namespace vkkc {
namespace {

std::vector<std::string> clangArguments(const std::string &Path, const FrontendOptions &Frontend,
                                        const CompileOptions &Options) {
  std::vector<std::string> Arguments = cxxDeviceArguments();
  llvm::append_range(Arguments, reportingArguments());
  Arguments.insert(Arguments.end(), {"-Werror=format", "-Werror=return-type"});
  if (Options.CheckBounds)
    Arguments.emplace_back("-DVKK_CHECK_BOUNDS=1");
  if (Options.PhysicalAddressing)
    Arguments.emplace_back("-DVKK_PHYSICAL_ADDRESSING=1");
  llvm::append_range(Arguments, Frontend.ClangFlags);
  addSystemFolders(Arguments, Frontend.SystemFolders);
  Arguments.insert(Arguments.end(), {"-x", "c++", Path});
  return Arguments;
}

class CxxDialect : public Dialect {
public:
  CxxDialect(StringRef LibraryFolder, bool HidesUserMacros)
      : LibraryFolder(LibraryFolder), HidesUserMacros(HidesUserMacros) {}

  std::unique_ptr<TextDiagnosticPrinter> makePrinter(raw_ostream &Out,
                                                     DiagnosticOptions &Options) const override {
    return std::make_unique<AdvicePrinter>(Out, Options, Suspect);
  }

  void watch(Preprocessor &PP) override {
    refuseUnknownAttributes(PP);
    alignEigenAsOnHost(PP);
    watchUserMacros(PP, LibraryFolder, HidesUserMacros, MacrosClashed);
  }

  void readSource(Sema &S, TranslationUnit &Unit) override { Symbols = findKernels(S, Unit); }

  void readModule(Sema & /*S*/, CodeGenerator &Generator, TranslationUnit &Unit) override {
    for (auto [Found, Symbol] : llvm::zip(Unit.Kernels, Symbols))
      Found.Body = Generator.GetModule()->getFunction(Symbol);
  }

  bool MacrosClashed = false;
  mutable std::optional<std::string> Suspect;

private:
  StringRef LibraryFolder;
  bool HidesUserMacros;
  std::vector<std::string> Symbols;
};

} // namespace

std::vector<std::string> cxxDeviceArguments() {
  return {
#include "DeviceFlags.inc"
  };
}

std::vector<std::string> cxxLibraryFolders(const FrontendOptions &Frontend) {
  std::vector<std::string> Folders;
  for (const char *Name : {"kernel", "overrides", "libcxx", "clang", "libc"})
    Folders.push_back(Frontend.ownHeaders(Name));
  return Folders;
}

Attempt parseCxx(const std::string &Path, const FrontendOptions &Frontend,
                 const CompileOptions &Options, llvm::LLVMContext &Context) {
  FrontendOptions WithLibraries = Frontend;
  llvm::append_range(WithLibraries.SystemFolders, cxxLibraryFolders(Frontend));
  PrecompiledHeaders Precompiled(Path, WithLibraries, Options);
  bool MacrosClashed = false;
  std::optional<std::string> Suspect;
  auto Parse = [&](const std::vector<std::string> &MoreArguments, bool HidesUserMacros) {
    std::vector<std::string> Arguments = clangArguments(Path, WithLibraries, Options);
    llvm::append_range(Arguments, MoreArguments);
    CxxDialect Hooks(Frontend.ResourceFolder, HidesUserMacros);
    Attempt Result = parseForDevice(Arguments, Hooks, Context);
    MacrosClashed = Hooks.MacrosClashed;
    Suspect = Hooks.Suspect;
    return Result;
  };
  auto ParseText = [&](const std::vector<std::string> &MoreArguments) {
    Attempt Plain = Parse(MoreArguments, false);
    // A macro such as N breaks <vkk/kernel.h>, which has an N of its own.
    return !Plain.Unit && MacrosClashed ? Parse(MoreArguments, true) : std::move(Plain);
  };

  // The quickest way first.
  Attempt Parsed;
  if (std::vector<std::string> Arguments = Precompiled.arguments(); !Arguments.empty())
    Parsed = Parse(Arguments, false);
  if ((!Parsed.Unit && !Suspect) || Precompiled.isShadowed(Parsed.Dependencies) ||
      Precompiled.namesUserMacro(Parsed.Dependencies))
    Parsed = ParseText({});
  llvm::erase_if(Parsed.Dependencies, [&](StringRef File) { return Precompiled.owns(File); });
  // This lets libc++'s headers include all that they do on a host, which is many times slower, and
  // which only code that forgot an #include needs.
  if (!Parsed.Unit && (!Suspect || isLibraryWord(*Suspect, Frontend)))
    if (Attempt Lenient = ParseText({"-DVKK_TRANSITIVE_INCLUDES"}); Lenient.Unit)
      return Lenient;
  return Parsed;
}

} // namespace vkkc
