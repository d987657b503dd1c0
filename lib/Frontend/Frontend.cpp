// Sets Clang up for the device, and runs its code generator with our own consumer beside it.

#include "vkkc/Frontend/Frontend.h"

#include "AdvicePrinter.h"
#include "Cxx/Attributes.h"
#include "Cxx/FindKernels.h"
#include "Macros.h"
#include "Precompiled.h"

#include <clang/Basic/TargetInfo.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Frontend/Utils.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>

using namespace clang;

namespace vkkc {
namespace {

std::vector<std::string> clangArguments(const std::string &Path, const FrontendOptions &Frontend,
                                        const CompileOptions &Options) {
  std::vector<std::string> Arguments = {
#include "DeviceFlags.inc"
      "-debug-info-kind=line-tables-only",
      "-fdebug-compilation-dir=.",
      "-ferror-limit",
      "20",
      "-fconstexpr-steps=16777216",
      "-Werror=format",
      "-Werror=return-type"};
  if (Options.CheckBounds)
    Arguments.emplace_back("-DVKK_CHECK_BOUNDS=1");
  if (Options.PhysicalAddressing)
    Arguments.emplace_back("-DVKK_PHYSICAL_ADDRESSING=1");
  if (llvm::sys::Process::StandardErrHasColors())
    Arguments.emplace_back("-fcolor-diagnostics");
  llvm::append_range(Arguments, Frontend.ClangFlags);
  for (const std::string &Folder : Frontend.SystemFolders)
    llvm::append_range(Arguments, std::array<std::string, 2>{"-isystem", Folder});
  llvm::append_range(Arguments, std::array<std::string, 3>{"-x", "c++", Path});
  return Arguments;
}

/// spirv64 would put virtual tables in an address space of their own, and names no native integer
/// width, which the optimizer needs in order to prefer 32 bits.
struct FlatLayout : TargetInfo {
  static void applyTo(TargetInfo &Target) {
    (Target.*&FlatLayout::resetDataLayout)(
        "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n32",
        "");
  }
};

class KernelConsumer : public ASTConsumer {
public:
  KernelConsumer(CompilerInstance &Compiler, TranslationUnit &Unit,
                 std::vector<std::string> &Symbols)
      : Compiler(Compiler), Unit(Unit), Symbols(Symbols) {}

  void HandleTranslationUnit(ASTContext & /*Context*/) override {
    if (!Compiler.getDiagnostics().hasErrorOccurred())
      Symbols = findKernels(Compiler.getSema(), Unit);
  }

private:
  CompilerInstance &Compiler;
  TranslationUnit &Unit;
  std::vector<std::string> &Symbols;
};

/// One way to parse a source.
struct Approach {
  std::vector<std::string> MoreArguments;
  bool HidesUserMacros = false;
};

struct Attempt {
  std::optional<TranslationUnit> Unit;
  std::string Messages;
  bool MacrosClashed = false;
};

class KernelAction : public ASTFrontendAction {
public:
  KernelAction(TranslationUnit &Unit, llvm::LLVMContext &Context,
               std::function<void(Preprocessor &)> Watch)
      : Unit(Unit), Context(Context), Watch(std::move(Watch)) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    FlatLayout::applyTo(Compiler.getTarget());
    refuseUnknownAttributes(Compiler.getPreprocessor());
    alignEigenAsOnHost(Compiler.getPreprocessor());
    Watch(Compiler.getPreprocessor());
    Generator = CreateLLVMCodeGen(Compiler.getDiagnostics(), File, &Compiler.getVirtualFileSystem(),
                                  Compiler.getHeaderSearchOpts(), Compiler.getPreprocessorOpts(),
                                  Compiler.getCodeGenOpts(), Context);
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    Consumers.push_back(std::make_unique<KernelConsumer>(Compiler, Unit, Symbols));
    Consumers.emplace_back(Generator);
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

  void EndSourceFileAction() override {
    if (!Generator || getCompilerInstance().getDiagnostics().hasErrorOccurred())
      return;
    Unit.IR.reset(Generator->ReleaseModule());
    for (auto [Found, Symbol] : llvm::zip(Unit.Kernels, Symbols))
      Found.Body = Unit.IR->getFunction(Symbol);
    markLibraryFunctions();
  }

private:
  void markLibraryFunctions() {
    CompilerInstance &Compiler = getCompilerInstance();
    std::vector<std::string> Folders;
    for (const HeaderSearchOptions::Entry &Folder : Compiler.getHeaderSearchOpts().UserEntries)
      if (Folder.Group == frontend::System)
        Folders.push_back(Folder.Path);
    setLibraryFolders(*Unit.IR, Folders);
    for (llvm::Function &F : *Unit.IR) {
      const Decl *Source = F.empty() ? nullptr : Generator->GetDeclForMangledName(F.getName());
      if (!Source || !Source->hasBody())
        continue;
      PresumedLoc At = Compiler.getSourceManager().getPresumedLoc(Source->getBody()->getBeginLoc());
      if (At.isValid() && isLibraryFile(*Unit.IR, At.getFilename()))
        markLibraryCode(F);
    }
  }

  TranslationUnit &Unit;
  llvm::LLVMContext &Context;
  std::function<void(Preprocessor &)> Watch;
  CodeGenerator *Generator = nullptr;
  std::vector<std::string> Symbols;
};

struct AllDependencies : DependencyCollector {
  bool needSystemDependencies() override { return true; }
};

Attempt runClang(std::vector<std::string> Arguments, const Approach &How, StringRef LibraryFolder,
                 llvm::LLVMContext &Context) {
  llvm::append_range(Arguments, How.MoreArguments);
  Attempt Result;
  llvm::raw_string_ostream Out(Result.Messages);
  Out.enable_colors(llvm::sys::Process::StandardErrHasColors());
  CompilerInstance Compiler;
  Compiler.setVerboseOutputStream(Out);
  auto CreateDiagnostics = [&] {
    Compiler.createDiagnostics(new AdvicePrinter(Out, &Compiler.getDiagnosticOpts()));
  };
  CreateDiagnostics();
  auto Texts = llvm::map_to_vector(Arguments, [](const std::string &Text) { return Text.c_str(); });
  if (!CompilerInvocation::CreateFromArgs(Compiler.getInvocation(), Texts,
                                          Compiler.getDiagnostics()))
    return Result;
  // Again, now that the warning flags are known.
  CreateDiagnostics();
  auto Dependencies = std::make_shared<AllDependencies>();
  Compiler.addDependencyCollector(Dependencies);

  TranslationUnit Unit;
  KernelAction Action(Unit, Context, [&](Preprocessor &PP) {
    watchUserMacros(PP, LibraryFolder, How.HidesUserMacros, Result.MacrosClashed);
  });
  if (Compiler.ExecuteAction(Action) && Unit.IR) {
    Unit.Dependencies = Dependencies->getDependencies();
    Result.Unit = std::move(Unit);
  }
  return Result;
}

} // namespace

std::optional<TranslationUnit> parseSource(const std::string &Path, const FrontendOptions &Frontend,
                                           const CompileOptions &Options,
                                           llvm::LLVMContext &Context) {
  std::vector<std::string> Arguments = clangArguments(Path, Frontend, Options);
  PrecompiledHeaders Precompiled(Path, Frontend, Options);
  auto Parse = [&](const Approach &How) {
    return runClang(Arguments, How, Frontend.ResourceFolder, Context);
  };
  auto ParseText = [&](const std::vector<std::string> &MoreArguments) {
    Attempt Plain = Parse({MoreArguments});
    // A macro such as N breaks <vkk/kernel.h>, which has an N of its own.
    return !Plain.Unit && Plain.MacrosClashed ? Parse({MoreArguments, true}) : std::move(Plain);
  };

  // The quickest way first.
  Attempt Parsed;
  if (std::string Header = Precompiled.largest(); !Header.empty())
    Parsed = Parse({{"-include-pch", Header, "-isysroot", Frontend.ResourceFolder}});
  if (Parsed.Unit && !Precompiled.isShadowed(Parsed.Unit->Dependencies) &&
      !Precompiled.namesUserMacro(Parsed.Unit->Dependencies))
    llvm::erase_if(Parsed.Unit->Dependencies,
                   [&](StringRef File) { return Precompiled.owns(File); });
  else
    Parsed = ParseText({});
  // This lets libc++'s headers include all that they do on a host, which is many times slower, and
  // which only code that forgot an #include needs.
  if (!Parsed.Unit)
    if (Attempt Lenient = ParseText({"-DVKK_TRANSITIVE_INCLUDES"}); Lenient.Unit)
      Parsed = std::move(Lenient);

  llvm::errs() << Parsed.Messages;
  if (Parsed.Unit)
    Parsed.Unit->IR->setSourceFileName(Path);
  return std::move(Parsed.Unit);
}

} // namespace vkkc
