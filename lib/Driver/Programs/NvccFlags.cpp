#include "Programs/NvccFlags.h"

#include "vkkc/Frontend/Cuda.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>
#include <llvm/TargetParser/Host.h>

#include <deque>

using namespace llvm;

namespace vkkc {
namespace {

using Goal = ProgramRequest::Goal;
using InputKind = ProgramRequest::Input::Kind;

// These tune NVIDIA's tools, or allow what is always allowed here.
constexpr const char *IdleSwitches =
    "expt-relaxed-constexpr expt-extended-lambda extended-lambda lineinfo generate-line-info G "
    "device-debug m64 restrict res-usage resource-usage keep save-temps dlto lto "
    "forward-unknown-to-host-compiler forward-unknown-to-host-linker forward-unknown-opts "
    "Wno-deprecated-gpu-targets Wreorder Wdefault-stream-launch Wext-lambda-captures-this "
    "allow-unsupported-compiler extra-device-vectorization src-in-ptx source-in-ptx no-compress "
    "display-error-number err-no hip-link munsafe-fp-atomics MP";
constexpr const char *IdleOptions =
    "Xptxas ptxas-options Xcudafe Xnvlink nvlink-options Xfatbin Xcicc code gpu-code maxrregcount "
    "machine cudart cudadevrt default-stream diag-suppress diag-warn ftz prec-div "
    "prec-sqrt keep-dir dopt split-compile offload-arch amdgpu-target rocm-path";
constexpr const char *OtherOutputs = "ptx cubin fatbin cuda optix-ir E preprocess";
constexpr const char *KindsOfWarning =
    "^(all-warnings|cross-execution-space-call|reorder|default-stream-launch|"
    "missing-launch-bounds|ext-lambda-captures-this|deprecated-declarations)";
/// The runtime takes the place of some, and a source that needs any other has been refused.
constexpr const char *ToolkitLibraries =
    "^(cuda(rt|rt_static|devrt)?|amdhip64|nvToolsExt|(cu|hip|roc)(blas|fft|rand|sparse|solver).*)$";

class FlagReader {
public:
  FlagReader(ArrayRef<const char *> Arguments, bool IsHipcc)
      : Rest(Arguments.begin(), Arguments.end()), IsHipcc(IsHipcc) {}

  Expected<ProgramRequest> run() {
    Request.Device.Options.Targets = {Target::Vulkan12};
    Request.Device.HasDefaultTarget = true;
    Request.Device.Frontend.Cuda.ForOwnHost = true;
    // The runtime does the same on the one driver that needs it.
    Request.Device.Options.Workarounds.erase(Workaround::HideUniformAddresses);
    while (!Rest.empty() && Problem.empty()) {
      Flag = next();
      if (!StringRef(Flag).starts_with("-"))
        Request.Inputs.push_back({InputKind::ForLinker, Flag});
      else if (!readGoal() && !readDeviceFlag() && !readSharedFlag() && !readHostFlag())
        Problem = "unknown option '" + Flag + "'";
    }
    if (!Problem.empty())
      return createStringError(Problem);
    // As in nvcc, -x applies to the files before it too.
    for (ProgramRequest::Input &Each : Request.Inputs)
      if (!StringRef(Each.Text).starts_with("-"))
        Each.Is = kindOf(Each.Text);
    return std::move(Request);
  }

private:
  std::string next() {
    std::string First = std::move(Rest.front());
    Rest.pop_front();
    return First;
  }

  /// Names are separated by spaces. Each may have one dash or two.
  bool is(StringRef Names) const {
    return is_contained(split(Names, ' '), StringRef(Flag).ltrim('-'));
  }

  /// Sets Value from after `=`, or from the next argument, or from after a name of one letter.
  bool takes(StringRef Names) {
    auto [Name, After] = StringRef(Flag).ltrim('-').split('=');
    if (is(Names) && Rest.empty())
      Problem = Flag + " needs a value";
    else if (is(Names))
      Value = next();
    else if (is_contained(split(Names, ' '), Name))
      Value = After;
    else if (StringRef("IDULl").contains(Flag[1]) && Names.split(' ').first == Flag.substr(1, 1))
      Value = Flag.substr(2);
    else
      return false;
    return true;
  }

  SmallVector<std::string> listedValues() const {
    SmallVector<StringRef> Parts;
    SplitString(Value, Parts, ", ");
    return {Parts.begin(), Parts.end()};
  }

  InputKind kindOf(StringRef Path) const {
    StringRef Extension = sys::path::extension(Path).substr(1);
    if (is_contained({"o", "obj", "a", "lib", "so"}, Extension) || Path.contains(".so."))
      return InputKind::ForLinker;
    StringRef Named = LanguageName.empty() ? Extension : LanguageName;
    if (Named == "c")
      return InputKind::C;
    bool IsCuda = Named == "cu" || Named == "cuda";
    if (!IsCuda && !is_contained({"hip", "c++", "cpp", "cc", "cxx", "C"}, Named))
      return InputKind::ForLinker;
    auto File = MemoryBuffer::getFile(Path);
    bool UsesHip = IsHipcc || (File && (*File)->getBuffer().contains("hip/hip_runtime.h"));
    if (Named == "hip" || (UsesHip && LanguageName != "c++"))
      return InputKind::Hip;
    return IsCuda ? InputKind::Cuda : InputKind::Cxx;
  }

  bool readGoal() {
    static constexpr std::pair<const char *, Goal> Goals[] = {
        {"c compile dc device-c dw device-w", Goal::Objects},
        {"dlink device-link", Goal::LinkedDeviceCode},
        {"lib", Goal::Archive},
        {"M MM generate-dependencies generate-nonsystem-dependencies", Goal::Dependencies},
        {"h help", Goal::Help},
        {"V version", Goal::Version}};
    Request.Device.Frontend.Cuda.Relocatable |= is("dc device-c fgpu-rdc");
    for (auto [Names, Which] : Goals)
      if (is(Names)) {
        Request.Wanted = Which;
        return true;
      }
    if (is(OtherOutputs))
      Problem = Flag + " is not supported: vkkcc writes objects and programs, and vkkc bundles";
    else if (takes("o output-file"))
      Request.Output = Value;
    else if (takes("x"))
      LanguageName = Value;
    else if (takes("optf options-file"))
      readOptionsFile();
    else if (is("v verbose"))
      Request.IsVerbose = true;
    else if (is("MD MMD generate-dependencies-with-compile"))
      Request.WantsDepfile = true;
    else if (takes("MF dependency-output"))
      Request.Device.Depfile = Value;
    else if (takes("MT dependency-target-name"))
      Request.Device.DepfileTarget = Value;
    else
      return is("fgpu-rdc link");
    return true;
  }

  void readOptionsFile() {
    auto File = MemoryBuffer::getFile(Value);
    if (!File) {
      Problem = "cannot read '" + Value + "': " + File.getError().message();
      return;
    }
    BumpPtrAllocator Memory;
    StringSaver Saver(Memory);
    SmallVector<const char *> Words;
    cl::TokenizeGNUCommandLine((*File)->getBuffer(), Saver, Words);
    Rest.insert(Rest.begin(), Words.begin(), Words.end());
  }

  bool readDeviceFlag() {
    Invocation &Job = Request.Device;
    if (takes("arch gpu-architecture gencode generate-code")) {
      SmallVector<StringRef> Parts;
      if (unsigned Version = 0;
          Regex("(sm|compute)_([0-9]+)").match(Value, &Parts) && to_integer(Parts[2], Version, 10))
        Job.Frontend.Cuda.Architecture = Newest = std::max(Newest, 10 * Version);
    } else if (takes("rdc relocatable-device-code")) {
      Job.Frontend.Cuda.Relocatable = Value == "true";
    } else if (takes("fmad")) {
      Job.ChoosesContraction = true;
      Job.Options.Contract = Value == "true";
    } else if (is("use_fast_math use-fast-math ffast-math")) {
      Job.Options.FastMath = true;
    } else if (takes("t threads")) {
      if (!to_integer(Value, Job.Jobs, 10))
        Problem = "--threads takes a number, not '" + Value + "'";
    } else if (takes("ccbin compiler-bindir")) {
      Job.Frontend.Cuda.HostCompiler = Value;
    } else if (is("Werror") || StringRef(Flag).ltrim('-').starts_with("Werror=")) {
      // Clang's warnings are not nvcc's, so they do not stop a build that was clean.
      if (is("Werror") && !Rest.empty() && Regex(KindsOfWarning).match(Rest.front()))
        next();
    } else {
      return is(IdleSwitches) || takes(IdleOptions);
    }
    return true;
  }

  void addForAllSources(const std::vector<std::string> &Words) {
    append_range(Request.Device.Frontend.ClangFlags, Words);
    append_range(Request.ForHostCompiler, Words);
  }

  bool readSharedFlag() {
    if (takes("I include-path")) {
      for (StringRef Folder : split(Value, ','))
        if (!Folder.empty() && !hasToolkitHeaders(Folder))
          addForAllSources({"-I" + Folder.str()});
    } else if (takes("isystem system-include")) {
      if (!hasToolkitHeaders(Value))
        addForAllSources({"-isystem", Value});
    } else if (takes("include pre-include")) {
      addForAllSources({"-include", Value});
    } else if (takes("D define-macro")) {
      addForAllSources({"-D" + Value});
    } else if (takes("U undefine-macro")) {
      addForAllSources({"-U" + Value});
    } else if (takes("std")) {
      // nvcc's headers need the GNU dialect, so programs have come to rely on it.
      Request.Standard = "-std=gnu++" + StringRef(Value).rsplit("++").second.str();
    } else if (is("w disable-warnings")) {
      Request.Device.HideWarnings = true;
      addForAllSources({"-w"});
    } else {
      return false;
    }
    return true;
  }

  void addHostFlag(StringRef Word) {
    Request.ForHostCompiler.push_back(Word.str());
    std::vector<std::string> &ForClang = Request.ForClang;
    if (Word.starts_with("-D") || Word.starts_with("-U") || Word.starts_with("-I"))
      Request.Device.Frontend.ClangFlags.push_back(Word.str());
    else if (Word.starts_with("-O"))
      ForClang.push_back(Word == "-Ofast" ? "-O3" : Word.str());
    else if (Word == "-g")
      ForClang.insert(ForClang.end(), {"-debug-info-kind=constructor", "-dwarf-version=4"});
    else if (Word.consume_front("-march="))
      ForClang.insert(ForClang.end(),
                      {"-target-cpu", (Word == "native" ? sys::getHostCPUName() : Word).str()});
    else if (Regex("^-m(avx|sse|ssse|fma|f16c|bmi|popcnt)").match(Word))
      ForClang.insert(ForClang.end(), {"-target-feature", "+" + Word.substr(2).str()});
  }

  bool readHostFlag() {
    auto AddForLinker = [&](const std::string &Word) {
      Request.Inputs.push_back({InputKind::ForLinker, Word});
    };
    if (takes("Xcompiler compiler-options")) {
      for (const std::string &Word : listedValues())
        addHostFlag(Word);
    } else if (takes("Xlinker linker-options")) {
      AddForLinker("-Wl," + join(listedValues(), ","));
    } else if (takes("L library-path")) {
      AddForLinker("-L" + Value);
    } else if (takes("l library")) {
      for (const std::string &Name : listedValues())
        if (!Regex(ToolkitLibraries).match(Name))
          AddForLinker("-l" + Name);
    } else if (is("shared") || StringRef(Flag).starts_with("-Wl,")) {
      AddForLinker(is("shared") ? "-shared" : Flag);
    } else if (is("g debug")) {
      addHostFlag("-g");
    } else if (Regex("^-([fmWgO]|p(g|thread|edantic)$)").match(Flag)) {
      addHostFlag(Flag);
    } else if (takes("optimize")) {
      addHostFlag("-O" + Value);
    } else {
      return false;
    }
    return true;
  }

  std::deque<std::string> Rest;
  bool IsHipcc;
  ProgramRequest Request;
  std::string Flag, Value, LanguageName, Problem;
  unsigned Newest = 0;
};

} // namespace

Expected<ProgramRequest> readNvccFlags(ArrayRef<const char *> Arguments, bool IsHipcc) {
  return FlagReader(Arguments, IsHipcc).run();
}

} // namespace vkkc
