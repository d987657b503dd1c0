// Sets Clang up for the device, and runs its code generator with our own consumer beside it.

#include "vkkc/Frontend/Frontend.h"

#include "Attributes.h"
#include "FindKernels.h"

#include <clang/Basic/TargetInfo.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Frontend/Utils.h>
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

class KernelAction : public ASTFrontendAction {
public:
  KernelAction(TranslationUnit &Unit, llvm::LLVMContext &Context) : Unit(Unit), Context(Context) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    FlatLayout::applyTo(Compiler.getTarget());
    refuseUnknownAttributes(Compiler.getPreprocessor());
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
  }

private:
  TranslationUnit &Unit;
  llvm::LLVMContext &Context;
  CodeGenerator *Generator = nullptr;
  std::vector<std::string> Symbols;
};

struct AllDependencies : DependencyCollector {
  bool needSystemDependencies() override { return true; }
};

} // namespace

std::optional<TranslationUnit> parseSource(const std::string &Path, const FrontendOptions &Frontend,
                                           const CompileOptions &Options,
                                           llvm::LLVMContext &Context) {
  std::vector<std::string> Arguments = clangArguments(Path, Frontend, Options);
  CompilerInstance Compiler;
  Compiler.createDiagnostics();
  if (!CompilerInvocation::CreateFromArgs(
          Compiler.getInvocation(),
          llvm::map_to_vector(Arguments, [](const std::string &Text) { return Text.c_str(); }),
          Compiler.getDiagnostics()))
    return std::nullopt;
  // Again, now that the warning flags are known.
  Compiler.createDiagnostics();
  auto Dependencies = std::make_shared<AllDependencies>();
  Compiler.addDependencyCollector(Dependencies);

  TranslationUnit Unit;
  KernelAction Action(Unit, Context);
  if (!Compiler.ExecuteAction(Action) || !Unit.IR)
    return std::nullopt;
  Unit.Dependencies = Dependencies->getDependencies();
  Unit.IR->setSourceFileName(Path);
  setLibraryFolders(*Unit.IR, Frontend.SystemFolders);
  return Unit;
}

} // namespace vkkc
