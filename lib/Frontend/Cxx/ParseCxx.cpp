#include "Cxx/ParseCxx.h"

#include "Cxx/AdvicePrinter.h"
#include "Cxx/Attributes.h"
#include "Cxx/FindKernels.h"
#include "Cxx/Macros.h"
#include "Cxx/NoteDeclarations.h"
#include "Cxx/Precompiled.h"
#include "Cxx/Typos.h"
#include "HostLikeTarget.h"

using namespace clang;

namespace vkkc {
namespace {

std::vector<std::string> clangArguments(const std::string &Path, const FrontendOptions &Frontend,
                                        const CompileOptions &Options) {
  std::vector<std::string> Arguments = cxxDeviceArguments();
  llvm::append_range(Arguments, reportingArguments());
  // With the last two, a virtual call names its class, and a virtual table those that it serves.
  Arguments.insert(Arguments.end(),
                   {"-Werror=return-type", "-fwhole-program-vtables", "-flto-unit"});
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
    return std::make_unique<AdvicePrinter>(Out, Options, Suspect, MinOrMaxClashed);
  }

  TargetInfo *target(TargetInfo &OfTriple) const override { return makeHostLike(OfTriple); }

  void watch(Preprocessor &PP) override {
    refuseUnknownAttributes(PP);
    alignEigenAsOnHost(PP);
    watchUserMacros(PP, LibraryFolder, HidesUserMacros, MacrosClashed);
  }

  void readSource(Sema &S, TranslationUnit &Unit) override { Symbols = findKernels(S, Unit); }

  void readModule(Sema &S, CodeGenerator &Generator, TranslationUnit &Unit) override {
    noteDeclarations(S, Generator);
    for (auto [Found, Symbol] : llvm::zip(Unit.Kernels, Symbols))
      Found.Body = Generator.GetModule()->getFunction(Symbol);
  }

  bool MacrosClashed = false;
  mutable bool MinOrMaxClashed = false;
  mutable std::optional<std::string> Suspect;

private:
  StringRef LibraryFolder;
  bool HidesUserMacros;
  std::vector<std::string> Symbols;
};

struct CDialect : Dialect {
  TargetInfo *target(TargetInfo &OfTriple) const override { return makeHostLike(OfTriple); }

  void readModule(Sema &S, CodeGenerator &Generator, TranslationUnit & /*Unit*/) override {
    noteDeclarations(S, Generator);
  }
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
  bool MacrosClashed = false, MinOrMaxClashed = false;
  std::optional<std::string> Suspect;
  auto Parse = [&](const std::vector<std::string> &MoreArguments, bool HidesUserMacros) {
    std::vector<std::string> Arguments = clangArguments(Path, WithLibraries, Options);
    llvm::append_range(Arguments, MoreArguments);
    // As objects they clash with those of <algorithm>, where both namespaces are open.
    if (MinOrMaxClashed)
      Arguments.emplace_back("-DVKK_MIN_AND_MAX_AS_FUNCTIONS");
    CxxDialect Hooks(Frontend.ResourceFolder, HidesUserMacros);
    Attempt Result = parseForDevice(Arguments, Hooks, Context);
    MacrosClashed = Hooks.MacrosClashed;
    MinOrMaxClashed |= Hooks.MinOrMaxClashed;
    Suspect = Hooks.Suspect;
    return Result;
  };
  auto ParseText = [&](const std::vector<std::string> &MoreArguments) {
    bool HadClashed = MinOrMaxClashed;
    Attempt Plain = Parse(MoreArguments, false);
    if (MinOrMaxClashed && !HadClashed)
      Plain = Parse(MoreArguments, false);
    // A macro such as N breaks <vkk/kernel.h>, which has an N of its own.
    return !Plain.Unit && MacrosClashed ? Parse(MoreArguments, true) : std::move(Plain);
  };

  // The quickest way first.
  Attempt Parsed;
  if (std::vector<std::string> Arguments = Precompiled.arguments(); !Arguments.empty())
    Parsed = Parse(Arguments, false);
  if ((!Parsed.Unit && !Suspect) || MinOrMaxClashed ||
      Precompiled.isShadowed(Parsed.Dependencies) ||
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

Attempt parseC(const std::string &Path, const FrontendOptions &Frontend,
               const CompileOptions &Options, llvm::LLVMContext &Context) {
  std::vector<std::string> Arguments = cxxDeviceArguments();
  llvm::append_range(Arguments, reportingArguments());
  Arguments.emplace_back("-std=gnu17");
  llvm::append_range(Arguments, Frontend.ClangFlags);
  addSystemFolders(Arguments, Frontend.SystemFolders);
  addSystemFolders(Arguments, {Frontend.ownHeaders("clang"), Frontend.ownHeaders("libc")});
  Arguments.insert(Arguments.end(), {"-x", "c", Path});
  CDialect Hooks;
  Attempt Parsed = parseForDevice(Arguments, Hooks, Context);
  // A file of this name may only include kernels that are in C++.
  if (!Parsed.Unit && !Frontend.Forced)
    if (Attempt AsCxx = parseCxx(Path, Frontend, Options, Context); AsCxx.Unit)
      return AsCxx;
  return Parsed;
}

} // namespace vkkc
