#include "Dialect.h"

#include "vkkc/IR/Memory.h"

#include <clang/Basic/TargetInfo.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Frontend/Utils.h>
#include <llvm/Support/Process.h>

using namespace clang;

namespace vkkc {
namespace {

/// SPIR's targets would put virtual tables and a language's kinds of memory in address spaces of
/// their own, and name no native integer width, which the optimizer needs in order to prefer 32
/// bits.
struct FlatLayout : TargetInfo {
  static void applyTo(TargetInfo &Target) {
    static constexpr LangASMap OneSpace = {};
    Target.*&FlatLayout::AddrSpaceMap = &OneSpace;
    (Target.*&FlatLayout::resetDataLayout)(DeviceLayout, "");
    // The host's headers name this type.
    Target.*&FlatLayout::HasBFloat16 = true;
    Target.*&FlatLayout::BFloat16Width = Target.*&FlatLayout::BFloat16Align = 16;
    Target.*&FlatLayout::BFloat16Format = &llvm::APFloat::BFloat();
  }
};

class AfterParsing : public ASTConsumer {
public:
  explicit AfterParsing(std::function<void()> Read) : Read(std::move(Read)) {}

  void HandleTranslationUnit(ASTContext &Context) override {
    if (!Context.getDiagnostics().hasErrorOccurred())
      Read();
  }

private:
  std::function<void()> Read;
};

class DeviceAction : public ASTFrontendAction {
public:
  DeviceAction(Dialect &Hooks, llvm::LLVMContext &Context) : Hooks(Hooks), Context(Context) {}

  bool BeginInvocation(CompilerInstance &Compiler) override {
    Compiler.setTarget(Hooks.target(Compiler.getTarget()));
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    FlatLayout::applyTo(Compiler.getTarget());
    Hooks.watch(Compiler.getPreprocessor());
    Generator = CreateLLVMCodeGen(Compiler.getDiagnostics(), File, &Compiler.getVirtualFileSystem(),
                                  Compiler.getHeaderSearchOpts(), Compiler.getPreprocessorOpts(),
                                  Compiler.getCodeGenOpts(), Context);
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    Consumers.push_back(
        std::make_unique<AfterParsing>([&] { Hooks.readSource(Compiler.getSema(), Unit); }));
    Consumers.emplace_back(Generator);
    Consumers.push_back(std::make_unique<AfterParsing>([&] {
      markLibraryFunctions(*Generator->GetModule());
      Hooks.readModule(Compiler.getSema(), *Generator, Unit);
    }));
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

  void EndSourceFileAction() override {
    if (Generator && !getCompilerInstance().getDiagnostics().hasErrorOccurred())
      Unit.IR.reset(Generator->ReleaseModule());
  }

  TranslationUnit Unit;

private:
  void markLibraryFunctions(llvm::Module &M) {
    CompilerInstance &Compiler = getCompilerInstance();
    std::vector<std::string> Folders;
    for (const HeaderSearchOptions::Entry &Folder : Compiler.getHeaderSearchOpts().UserEntries)
      if (Folder.Group == frontend::System)
        Folders.push_back(Folder.Path);
    setLibraryFolders(M, Folders);
    for (llvm::Function &F : M) {
      const Decl *Source = F.empty() ? nullptr : Generator->GetDeclForMangledName(F.getName());
      if (!Source || !Source->hasBody())
        continue;
      PresumedLoc At = Compiler.getSourceManager().getPresumedLoc(Source->getBody()->getBeginLoc());
      if (At.isValid() && isLibraryFile(M, At.getFilename()))
        markLibraryCode(F);
    }
  }

  Dialect &Hooks;
  llvm::LLVMContext &Context;
  CodeGenerator *Generator = nullptr;
};

struct AllDependencies : DependencyCollector {
  bool needSystemDependencies() override { return true; }
};

} // namespace

std::vector<std::string> reportingArguments() {
  std::vector<std::string> Arguments = {"-ferror-limit", "20", "-fconstexpr-steps=16777216"};
  if (llvm::sys::Process::StandardErrHasColors())
    Arguments.emplace_back("-fcolor-diagnostics");
  return Arguments;
}

void addSystemFolders(std::vector<std::string> &Arguments, ArrayRef<std::string> Folders) {
  for (const std::string &Folder : Folders)
    Arguments.insert(Arguments.end(), {"-isystem", Folder});
}

Attempt runAction(ArrayRef<std::string> Arguments, const Dialect &Hooks, FrontendAction &Action) {
  Attempt Result;
  llvm::raw_string_ostream Out(Result.Messages);
  Out.enable_colors(llvm::sys::Process::StandardErrHasColors());
  CompilerInstance Compiler;
  Compiler.setVerboseOutputStream(Out);
  auto CreateDiagnostics = [&] {
    Compiler.createDiagnostics(Hooks.makePrinter(Out, Compiler.getDiagnosticOpts()).release());
  };
  CreateDiagnostics();
  auto Texts = llvm::map_to_vector(Arguments, [](const std::string &Text) { return Text.c_str(); });
  if (!CompilerInvocation::CreateFromArgs(Compiler.getInvocation(), Texts,
                                          Compiler.getDiagnostics()))
    return Result;
  // Again, now that the warning flags are known.
  CreateDiagnostics();
  Compiler.createFileManager(Hooks.files());
  auto Dependencies = std::make_shared<AllDependencies>();
  Compiler.addDependencyCollector(Dependencies);
  if (Compiler.ExecuteAction(Action))
    Result.Unit.emplace();
  Result.Dependencies = Dependencies->getDependencies();
  return Result;
}

Attempt parseForDevice(ArrayRef<std::string> Arguments, Dialect &Hooks,
                       llvm::LLVMContext &Context) {
  std::vector<std::string> WithLines = {"-debug-info-kind=line-tables-only",
                                        "-fdebug-compilation-dir=."};
  llvm::append_range(WithLines, Arguments);
  DeviceAction Action(Hooks, Context);
  Attempt Result = runAction(WithLines, Hooks, Action);
  if (!Result.Unit || !Action.Unit.IR)
    return {std::nullopt, Result.Messages, Result.Dependencies};
  Action.Unit.IR->setTargetTriple("spirv64");
  Result.Unit = std::move(Action.Unit);
  return Result;
}

void makeCallable(llvm::Function &F) {
  F.setCallingConv(llvm::CallingConv::SPIR_FUNC);
  for (llvm::User *Caller : F.users())
    if (auto *Call = dyn_cast<llvm::CallInst>(Caller); Call && Call->getCalledFunction() == &F)
      Call->setCallingConv(llvm::CallingConv::SPIR_FUNC);
}

void makeShared(llvm::GlobalVariable &Variable) {
  llvm::GlobalVariable *Array =
      createSharedArray(*Variable.getParent(), Variable.getValueType(),
                        Variable.getDataLayout().getPreferredAlign(&Variable), "");
  Array->takeName(&Variable);
  Variable.replaceAllUsesWith(Array);
  Variable.eraseFromParent();
}

} // namespace vkkc
