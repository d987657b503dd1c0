// The `vkkcc` command. Clang compiles both sides of CUDA and HIP sources in this process; the
// host's own compiler takes the other sources, and links.

#include "Compilation.h"
#include "Guarded.h"
#include "Output/Depfile.h"
#include "Programs/ExpectLaunches.h"
#include "Programs/HostObject.h"
#include "Programs/NvccFlags.h"
#include "vkkc/Frontend/Cuda.h"
#include "vkkc/Manifest/PackedBundle.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>

using namespace llvm;

namespace vkkc {
namespace {

constexpr const char *Command = "vkkcc";
constexpr const char *Usage = R"(Builds CUDA and HIP programs that run on any Vulkan device.
Usage: vkkcc [OPTIONS] FILE...

The options are nvcc's. Those that only tune NVIDIA's tools are accepted and have no effect.
  -o FILE  -c  -dc  -rdc=true  -dlink  -lib  -shared  -x cu|hip|c++|c
  -I DIR  -isystem DIR  -include FILE  -D NAME[=VALUE]  -U NAME  -std=c++NN  -w
  -O0 ... -O3  -g          For the host's code; kernels are always optimized
  -arch=sm_NN  -gencode    Sets __CUDA_ARCH__; the default is 800
  --use_fast_math  -fmad=false
  -L DIR  -l NAME  -Xcompiler FLAGS  -Xlinker FLAGS  -ccbin PROGRAM
  -M  -MD  -MF FILE  -MT TARGET  --options-file FILE  -v  --version
)";

using Words = std::vector<std::string>;
using Input = ProgramRequest::Input;

std::string packed(const Bundle &Compiled) {
  std::map<std::string, std::string> Files(Compiled.files().begin(), Compiled.files().end());
  Files["manifest.json"] = printManifest(Compiled.Contents);
  return packBundle(Files);
}

/// Each step prints its own errors, and returns whether it succeeded.
class ProgramBuilder {
public:
  explicit ProgramBuilder(const ProgramRequest &Request) : Request(Request), Run(Request.Device) {}
  ProgramBuilder(const ProgramBuilder &) = delete;
  ProgramBuilder &operator=(const ProgramBuilder &) = delete;
  ~ProgramBuilder() {
    for (const std::string &Path : Temporaries)
      std::ignore = sys::fs::remove(Path);
  }

  bool build() {
    using enum ProgramRequest::Goal;
    if (!Run.start() || !succeeds(findHostCompiler(Run.Job.Frontend.Cuda).moveInto(HostCompiler)))
      return false;
    bool Links = Request.Wanted != Objects && Request.Wanted != Dependencies;
    Words ToLink;
    for (const Input &Each : Request.Inputs) {
      if (Each.Is == Input::Kind::ForLinker) {
        ToLink.push_back(Each.Text);
        continue;
      }
      std::string Named = outputOr(sys::path::stem(Each.Text) + ".o");
      ToLink.push_back(Links ? temporaryObject() : Named);
      if (!compile(Each, ToLink.back(), Named))
        return false;
    }
    switch (Request.Wanted) {
    case Program: return linkProgram(ToLink, outputOr("a.out"));
    case LinkedDeviceCode: return linkOnlyDeviceCode(ToLink, outputOr("a_dlink.o"));
    case Archive: return archive(ToLink, outputOr("a.a"));
    default: return true;
    }
  }

private:
  bool succeeds(Error Failure) {
    if (!Failure)
      return true;
    printError(Command, toString(std::move(Failure)));
    return false;
  }

  std::string outputOr(const Twine &Usual) const {
    return Request.Output.empty() ? Usual.str() : Request.Output;
  }

  std::string temporaryObject() {
    SmallString<128> Path;
    sys::fs::createUniquePath("vkkcc-%%%%%%%%%%%%.o", Path, true);
    return Temporaries.emplace_back(Path.str());
  }

  bool execute(const Words &Arguments) {
    if (Request.IsVerbose)
      errs() << join(Arguments, " ") << '\n';
    std::string Problem;
    int Status = sys::ExecuteAndWait(Arguments.front(), to_vector_of<StringRef>(Arguments),
                                     std::nullopt, {}, 0, 0, &Problem);
    if (Status < 0)
      printError(Command, "cannot run '" + Arguments.front() + "': " + Problem);
    return Status == 0;
  }

  /// Where the rule for an object goes, or "".
  std::string depfileFor(StringRef Object) const {
    if (!Run.Job.Depfile.empty())
      return Run.Job.Depfile;
    if (Request.Wanted == ProgramRequest::Goal::Dependencies)
      return outputOr("-");
    SmallString<128> Path(Object);
    sys::path::replace_extension(Path, "d");
    return Request.WantsDepfile ? Path.str().str() : "";
  }

  bool compile(const Input &Source, const std::string &Object, const std::string &Named) {
    bool OnlyLists = Request.Wanted == ProgramRequest::Goal::Dependencies;
    std::string Depfile = depfileFor(Named);
    std::string Target = !Run.Job.DepfileTarget.empty() ? Run.Job.DepfileTarget
                         : OnlyLists ? (sys::path::stem(Source.Text) + ".o").str()
                                     : Named;
    if (Source.Is == Input::Kind::Cuda || Source.Is == Input::Kind::Hip) {
      std::set<std::string> Read;
      return compileBothSides(Source, OnlyLists ? temporaryObject() : Object, Read) &&
             (Depfile.empty() || succeeds(writeDepfile(Depfile, Target, Read)));
    }
    Words Arguments = {HostCompiler, "-x", Source.Is == Input::Kind::C ? "c" : "c++", Source.Text};
    append_range(Arguments, Request.ForHostCompiler);
    append_range(Arguments, Words{"-isystem", Run.Job.Frontend.ownHeaders("cuda")});
    if (Source.Is == Input::Kind::Cxx && !Request.Standard.empty())
      Arguments.push_back(Request.Standard);
    if (!Depfile.empty())
      append_range(Arguments, Words{OnlyLists ? "-M" : "-MD", "-MF", Depfile, "-MQ", Target});
    if (!OnlyLists)
      append_range(Arguments, Words{"-c", "-o", Object});
    if (execute(Arguments))
      return true;
    if (Source.Is == Input::Kind::Cxx)
      explainMissingPart(Source.Text, Run.Job.Frontend);
    return false;
  }

  bool compileBothSides(const Input &Source, const std::string &Object,
                        std::set<std::string> &Read) {
    FrontendOptions &Frontend = Run.Job.Frontend;
    Frontend.Forced = Source.Is == Input::Kind::Hip ? Language::Hip : Language::Cuda;
    // One source may be compiled twice for a program, with other macros.
    SmallString<128> Path(Source.Text);
    std::ignore = sys::fs::make_absolute(Path);
    Frontend.Cuda.UnitId = (Path + " " + join(Frontend.ClangFlags, " ")).str();

    std::optional<TranslationUnit> Device = Run.parse(Source.Text);
    if (!Device)
      return false;
    std::string Pack = packBundle({});
    if (!Frontend.Cuda.Relocatable) {
      std::optional<Bundle> Compiled = Run.compile(*Device);
      if (!Compiled)
        return false;
      Pack = packed(*Compiled);
    }

    FrontendOptions ForHost = Frontend;
    // By default enough to show the sizes of blocks, unless the code is for a debugger.
    if (!is_contained(Request.ForHostCompiler, "-g"))
      ForHost.ClangFlags.emplace_back("-O1");
    append_range(ForHost.ClangFlags, Request.ForClang);
    std::optional<TranslationUnit> Host = parseHostSide(Source.Text, ForHost, Pack, Run.Context);
    if (!Host)
      return false;
    expectLaunches(*Host->IR);
    if (Frontend.Cuda.Relocatable)
      embedDeviceCode(*Host->IR, *Device->IR);
    for (const TranslationUnit *Side : {&*Device, &*Host})
      Read.insert(Side->Dependencies.begin(), Side->Dependencies.end());
    return succeeds(writeObject(*Host->IR, Object));
  }

  /// Writes the object that holds the bundle for these modules.
  bool compileDeviceCode(std::vector<std::unique_ptr<Module>> Modules, const std::string &Object) {
    std::string Pack = packBundle({});
    if (!Modules.empty()) {
      std::optional<TranslationUnit> Unit = Run.link(std::move(Modules));
      std::optional<Bundle> Compiled = Unit ? Run.compile(*Unit) : std::nullopt;
      if (!Compiled)
        return false;
      Pack = packed(*Compiled);
    }
    return succeeds(writeObject(*makeLinkedBundleModule(Pack, Run.Context), Object));
  }

  bool linkWithRuntime(const Words &Inputs, const std::string &Output) {
    Words Arguments = {HostCompiler, "-o", Output};
    append_range(Arguments, concat<const std::string>(Request.ForHostCompiler, Inputs));
    append_range(Arguments, Words{Run.Shipped.folder() + "/libvkkcc.a", "-pthread", "-ldl"});
    // So that the program runs where the machine has a Vulkan driver but no loader.
    if (std::string Loader = Run.Shipped.folder() + "/loader"; sys::fs::exists(Loader))
      append_range(Arguments, Words{"-Xlinker", "-rpath", "-Xlinker", Loader});
    return execute(Arguments);
  }

  /// Only a first link tells which members of archives have device code that counts.
  bool linkProgram(Words Inputs, const std::string &Output) {
    std::vector<std::unique_ptr<Module>> Modules;
    if (!linkWithRuntime(Inputs, Output))
      return false;
    if (!sys::fs::is_regular_file(Output) ||
        (succeeds(extractDeviceCode(Output, Run.Context).moveInto(Modules)) && Modules.empty()))
      return true;
    // Make must not find a program that lacks its kernels.
    std::ignore = sys::fs::remove(Output);
    Inputs.insert(Inputs.begin(), temporaryObject());
    return !Modules.empty() && compileDeviceCode(std::move(Modules), Inputs.front()) &&
           linkWithRuntime(Inputs, Output);
  }

  bool linkOnlyDeviceCode(const Words &Inputs, const std::string &Output) {
    std::string Joined = temporaryObject();
    Words Arguments = {HostCompiler, "-r", "-nostdlib", "-o", Joined, "-Wl,--whole-archive"};
    copy_if(Inputs, std::back_inserter(Arguments),
            [](StringRef Word) { return !Word.starts_with("-") && !Word.contains(".so"); });
    std::vector<std::unique_ptr<Module>> Modules;
    return execute(Arguments) &&
           succeeds(extractDeviceCode(Joined, Run.Context).moveInto(Modules)) &&
           compileDeviceCode(std::move(Modules), Output);
  }

  bool archive(const Words &Inputs, const std::string &Output) {
    ErrorOr<std::string> Archiver = sys::findProgramByName("ar");
    if (!Archiver)
      return succeeds(createStringError("-lib needs the program 'ar', which is not on PATH"));
    std::ignore = sys::fs::remove(Output);
    Words Arguments = {*Archiver, "qcs", Output};
    copy_if(Inputs, std::back_inserter(Arguments),
            [](StringRef Word) { return !Word.starts_with("-"); });
    return execute(Arguments);
  }

  const ProgramRequest &Request;
  Compilation Run;
  std::string HostCompiler;
  Words Temporaries;
};

Error checkInputs(const ProgramRequest &Request) {
  auto IsFile = [](const Input &Each) { return !StringRef(Each.Text).starts_with("-"); };
  auto IsSource = [](const Input &Each) { return Each.Is != Input::Kind::ForLinker; };
  if (none_of(Request.Inputs, IsFile))
    return createStringError("no input file");
  if (Request.Wanted != ProgramRequest::Goal::Objects)
    return Error::success();
  if (none_of(Request.Inputs, IsSource))
    return createStringError("no input is a source file; give its language with -x");
  if (!Request.Output.empty() && count_if(Request.Inputs, IsSource) > 1)
    return createStringError("-c with -o takes one source file");
  return Error::success();
}

} // namespace

int runProgramCommandLine(int Count, char **Arguments) {
  BumpPtrAllocator Memory;
  SmallVector<const char *> Expanded(Arguments + 1, Arguments + Count);
  ProgramRequest Request;
  Error Misuse =
      cl::ExpansionContext(Memory, cl::TokenizeGNUCommandLine).expandResponseFiles(Expanded);
  if (!Misuse)
    Misuse =
        readNvccFlags(Expanded, sys::path::filename(Arguments[0]) == "hipcc").moveInto(Request);
  if (Request.Wanted == ProgramRequest::Goal::Help ||
      Request.Wanted == ProgramRequest::Goal::Version) {
    consumeError(std::move(Misuse));
    outs() << (Request.Wanted == ProgramRequest::Goal::Help
                   ? Usage
                   : "vkkcc " VKKC_VERSION ", for the language of CUDA release 12.8\n");
    return exitStatus(Command, true);
  }
  if (Error Failure = Misuse ? std::move(Misuse) : checkInputs(Request)) {
    printError(Command, toString(std::move(Failure)) + " (see vkkcc --help)");
    return UsageStatus;
  }

  Request.Device.ProgramName = Arguments[0];
  if (!Request.Standard.empty())
    Request.Device.Frontend.ClangFlags.push_back(Request.Standard);
  initializeHostTarget();
  return runGuarded(Command, [&] { return ProgramBuilder(Request).build(); });
}

} // namespace vkkc
