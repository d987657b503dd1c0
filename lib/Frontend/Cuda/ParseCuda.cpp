// Both sides are parsed in Clang's HIP mode, since its CUDA mode ignores `__managed__` and looks
// for NVIDIA's toolkit. The device's triple is spir64, where a kernel's type is as on the host.

#include "Cuda/ParseCuda.h"

#include "Cuda/DescribeUnit.h"
#include "Cuda/HostCompiler.h"
#include "Cuda/MarkDeclarations.h"
#include "Cuda/Missing.h"
#include "Cuda/NvccSpellings.h"
#include "HostLikeTarget.h"
#include "vkkc/Frontend/Cuda.h"

#include <clang/CodeGen/CodeGenAction.h>
#include <clang/Frontend/FrontendActions.h>
#include <llvm/Support/Regex.h>
#include <llvm/TargetParser/Host.h>

using namespace clang;

namespace vkkc {
namespace {

constexpr const char *DeviceTriple = "spir64";
constexpr const char *PackedBundlePath = "/vkkc-packed-bundle";

using Flags = std::vector<std::string>;

const char *hostProcessor() {
  return llvm::Triple(llvm::sys::getProcessTriple()).isX86() ? "x86-64" : "generic";
}

Flags languageMacros(Language Which) {
  if (Which == Language::Hip)
    return {"-D__HIP_PLATFORM_VKKC__=1"};
  return {"-U__HIP__",
          "-U__HIPCC__",
          "-U__HIP_DEVICE_COMPILE__",
          "-D__CUDACC__=1",
          "-D__NVCC__=1",
          "-D__CUDACC_VER_MAJOR__=12",
          "-D__CUDACC_VER_MINOR__=8",
          "-D__CUDACC_VER_BUILD__=0",
          "-D__CUDACC_EXTENDED_LAMBDA__=1",
          "-D__CUDACC_RELAXED_CONSTEXPR__=1"};
}

bool namesToolkit(StringRef Flag) { return Flag.consume_front("-I") && hasToolkitHeaders(Flag); }

llvm::Expected<Flags> argumentsFor(const std::string &Path, const FrontendOptions &Frontend,
                                   Flags ForSide) {
  Flags Arguments = {
      "-std=gnu++17", "-fgnuc-version=4.2.1", "-D__VKKC__=1", "-nostdsysteminc", "-nobuiltininc",
      "-fcxx-exceptions", "-fexceptions", "-fhip-new-launch-api", "-fcuda-allow-variadic-functions",
      "-fgpu-defer-diag", "-ffp-contract=off", "-relaxed-aliasing",
      // For `threadIdx.x`, which is a property.
      "-fdeclspec",
      // nvcc accepts all that these are about.
      "-Wno-c++11-narrowing", "-Wno-register", "-Wno-writable-strings", "-Wno-vla-extension",
      "-Wno-duplicate-decl-specifier", "-Wno-cuda-compat", "-Wno-ignored-attributes",
      "-Wno-reserved-user-defined-literal", "-Wno-missing-template-arg-list-after-template-kw",
      "-Wno-unused-value", "-Wno-builtin-macro-redefined", "-Wno-pass-failed"};
  llvm::append_range(Arguments, reportingArguments());
  llvm::append_range(Arguments, languageMacros(languageOf(Path, Frontend)));
  if (Frontend.Cuda.Relocatable)
    Arguments.insert(Arguments.end(), {"-fgpu-rdc", "-D__CUDACC_RDC__=1"});
  Arguments.push_back("-cuid=" + (Frontend.Cuda.UnitId.empty() ? Path : Frontend.Cuda.UnitId));
  Arguments.insert(Arguments.end(), {"-include", Frontend.ownHeaders("cuda/cuda_runtime.h")});
  llvm::append_range(Arguments, ForSide);
  llvm::copy_if(Frontend.ClangFlags, std::back_inserter(Arguments), std::not_fn(namesToolkit));
  // The headers need C++14, and recent versions of nvcc raise an older standard too.
  for (std::string &Flag : Arguments)
    if (llvm::Regex("^-std=.*\\+\\+(98|03|0x|11)$").match(Flag))
      Flag = "-std=gnu++14";

  Flags Folders;
  llvm::copy_if(Frontend.SystemFolders, std::back_inserter(Folders),
                std::not_fn(hasToolkitHeaders));
  for (const char *Name : {"cuda", "kernel", "clang/cuda_wrappers"})
    Folders.push_back(Frontend.ownHeaders(Name));
  llvm::Expected<Flags> OfHost = hostHeaderFolders(Frontend.Cuda, Frontend.ownHeaders("clang"));
  if (!OfHost)
    return OfHost.takeError();
  llvm::append_range(Folders, *OfHost);
  addSystemFolders(Arguments, Folders);
  Arguments.insert(Arguments.end(), {"-x", "hip", Path});
  return Arguments;
}

class EitherSide : public Dialect {
public:
  std::unique_ptr<TextDiagnosticPrinter> makePrinter(raw_ostream &Out,
                                                     DiagnosticOptions &Options) const override {
    return std::make_unique<MissingFeaturePrinter>(Out, &Options);
  }

  IntrusiveRefCntPtr<llvm::vfs::FileSystem> files() const override {
    return withClangSpellings(llvm::vfs::getRealFileSystem());
  }
};

class DeviceSide : public EitherSide {
public:
  DeviceSide(const CudaOptions &Cuda, const CompileOptions &Options)
      : Cuda(Cuda), Options(Options) {}

  TargetInfo *target(TargetInfo &OfTriple) const override { return makeHostLike(OfTriple); }
  void watch(Preprocessor &PP) override { refuseVendorHeaders(PP); }

  void readModule(Sema &S, CodeGenerator &Generator, TranslationUnit & /*Unit*/) override {
    markDeclarations(S, Generator, Cuda, Options);
  }

private:
  const CudaOptions &Cuda;
  const CompileOptions &Options;
};

class HostSide : public EitherSide {
public:
  explicit HostSide(StringRef PackedBundle) : PackedBundle(PackedBundle) {}

  IntrusiveRefCntPtr<llvm::vfs::FileSystem> files() const override {
    auto Packed = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
    Packed->addFile(PackedBundlePath, 0, llvm::MemoryBuffer::getMemBufferCopy(PackedBundle));
    auto All = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(EitherSide::files());
    All->pushOverlay(Packed);
    return All;
  }

private:
  StringRef PackedBundle;
};

class HostSource : public EitherSide {
public:
  std::unique_ptr<TextDiagnosticPrinter> makePrinter(raw_ostream &Out,
                                                     DiagnosticOptions &Options) const override {
    // Clang would end with a count of errors that were not shown.
    Options.ShowCarets = false;
    return std::make_unique<MissingFeaturePrinter>(Out, &Options, /*PrintsOthers=*/false);
  }
};

class FindMissingPart : public SyntaxOnlyAction {
  bool BeginSourceFileAction(CompilerInstance &Compiler) override {
    refuseVendorHeaders(Compiler.getPreprocessor());
    return true;
  }
};

Attempt failedWith(llvm::Error Failure) {
  return {std::nullopt, "vkkc: error: " + toString(std::move(Failure)) + "\n"};
}

} // namespace

Attempt parseCuda(const std::string &Path, const FrontendOptions &Frontend,
                  const CompileOptions &Options, llvm::LLVMContext &Context) {
  Flags ForSide = {"-triple",
                   DeviceTriple,
                   "-aux-triple",
                   llvm::sys::getProcessTriple(),
                   "-aux-target-cpu",
                   hostProcessor(),
                   "-fcuda-is-device",
                   "-DVKKCC_ON_DEVICE=1",
                   "-O2",
                   "-disable-llvm-passes",
                   "-fno-threadsafe-statics",
                   "-complex-range=basic",
                   "-fnative-half-type",
                   "-fnative-half-arguments-and-returns"};
  if (languageOf(Path, Frontend) == Language::Cuda)
    ForSide.push_back("-D__CUDA_ARCH__=" + std::to_string(Frontend.Cuda.Architecture));
  if (!Frontend.Cuda.ForOwnHost)
    ForSide.emplace_back("-DVKKCC_OBJECTS_ARE_IMAGES=1");
  // The host side gives the same warnings.
  if (Frontend.Cuda.ForOwnHost)
    ForSide.emplace_back("-w");
  llvm::Expected<Flags> Arguments = argumentsFor(Path, Frontend, ForSide);
  if (!Arguments)
    return failedWith(Arguments.takeError());
  DeviceSide Hooks(Frontend.Cuda, Options);
  Attempt Parsed = parseForDevice(*Arguments, Hooks, Context);
  // Clang's count of errors ends in the name of the device, which has none.
  if (StringRef Text = Parsed.Messages; Text.consume_back(" when compiling for .\n"))
    Parsed.Messages = Text.str() + ".\n";
  if (Parsed.Unit && !Frontend.Cuda.Relocatable)
    if (llvm::Error Failure = describeUnit(*Parsed.Unit, Options))
      return failedWith(std::move(Failure));
  return Parsed;
}

std::optional<TranslationUnit> parseHostSide(const std::string &Path,
                                             const FrontendOptions &Frontend,
                                             StringRef PackedBundle, llvm::LLVMContext &Context) {
  llvm::Expected<Flags> Arguments =
      argumentsFor(Path, Frontend,
                   {"-triple", llvm::sys::getProcessTriple(), "-aux-triple", DeviceTriple,
                    "-target-cpu", hostProcessor(), "-fcuda-include-gpubinary", PackedBundlePath,
                    "-mrelocation-model", "pic", "-pic-level", "2", "-funwind-tables=2",
                    "-mconstructor-aliases", "-vectorize-loops", "-vectorize-slp",
                    // As with g++, a function that lacks its `return` goes back to its caller.
                    "-fno-strict-return",
                    // nvcc leaves the host's code unoptimized by default, so programs get away with
                    // overflow, late tests for null, endless loops and unset arguments.
                    "-fwrapv", "-fno-delete-null-pointer-checks", "-fno-finite-loops",
                    "-no-enable-noundef-analysis"});
  EmitLLVMOnlyAction Action(&Context);
  Attempt Parsed = Arguments ? runAction(*Arguments, HostSide(PackedBundle), Action)
                             : failedWith(Arguments.takeError());
  llvm::errs() << Parsed.Messages;
  if (Parsed.Unit) {
    Parsed.Unit->IR = Action.takeModule();
    Parsed.Unit->Dependencies = std::move(Parsed.Dependencies);
  }
  return std::move(Parsed.Unit);
}

void explainMissingPart(const std::string &Path, const FrontendOptions &Frontend) {
  llvm::Expected<Flags> Arguments = argumentsFor(
      Path, Frontend, {"-triple", llvm::sys::getProcessTriple(), "-aux-triple", DeviceTriple});
  if (!Arguments)
    return llvm::consumeError(Arguments.takeError());
  FindMissingPart Action;
  llvm::errs() << runAction(*Arguments, HostSource(), Action).Messages;
}

} // namespace vkkc
