// The flags of the `vkkc` command.

#include "Guarded.h"
#include "Output/Header.h"
#include "Passes.h"
#include "vkkc/Driver/Driver.h"
#include "vkkc/IR/SourceNotes.h"
#include "vkkc/Target/Features.h"

#include <CLI/CLI.hpp>
#include <llvm/Support/CommandLine.h>

#include <llvm/Support/FormatVariadic.h>
#include <sstream>

using namespace llvm;

namespace vkkc {
namespace {

constexpr const char *Program = "vkkc";

constexpr const char *ClangFlagsHelp = R"(As Clang spells them:
  -I DIR  -isystem DIR  -idirafter DIR  -D NAME[=VALUE]  -U NAME  -std=c++20|c++23
  For C: -std=c99 and later  For CUDA and HIP: -std=c++11 and later, -dc  For OpenCL C: -cl-std=CL1.2|CL3.0
  -O0 (only what a shader needs)  -O1 -O2 -O3 (all the same, and the default)
  -g  -w  -W...  -MD  -MF FILE  -MT TARGET  @RESPONSE_FILE)";

/// Takes out the flags that are spelt as Clang's, which CLI11 cannot parse, and returns the rest.
std::vector<std::string> takeClangFlags(ArrayRef<const char *> Arguments, Invocation &Job,
                                        bool &WantsDepfile) {
  std::vector<std::string> Rest;
  std::vector<std::string> &ForClang = Job.Frontend.ClangFlags;
  while (!Arguments.empty()) {
    StringRef Flag = Arguments.front();
    Arguments = Arguments.drop_front();
    auto ValueAfter = [&](size_t Length) -> std::string {
      if (Flag.size() > Length)
        return Flag.substr(Length).str();
      if (Arguments.empty())
        throw CLI::ValidationError(Flag.str() + " needs a value");
      return std::exchange(Arguments, Arguments.drop_front()).front();
    };
    if (Flag.starts_with("-I") || Flag.starts_with("-D") || Flag.starts_with("-U")) {
      ForClang.push_back(Flag.take_front(2).str() + ValueAfter(2));
    } else if (Flag.starts_with("-isystem")) {
      Job.Frontend.SystemFolders.push_back(ValueAfter(strlen("-isystem")));
    } else if (Flag.starts_with("-idirafter")) {
      ForClang.push_back("-idirafter" + ValueAfter(strlen("-idirafter")));
    } else if (Flag.starts_with("-MT")) {
      Job.DepfileTarget = ValueAfter(3);
    } else if (Flag.starts_with("-MF")) {
      Job.Depfile = ValueAfter(3);
    } else if (Flag == "-MD" || Flag == "-MMD") {
      WantsDepfile = true;
    } else if (Flag == "-g") {
      Job.Options.DebugInfo = true;
    } else if (is_contained({"-O", "-O0", "-O1", "-O2", "-O3"}, Flag)) {
      Job.Options.Optimize = Flag != "-O0";
    } else if (Flag.starts_with("-std=") || Flag.starts_with("-cl-std=")) {
      ForClang.push_back(Flag.str());
    } else if (Flag == "-dc") {
      Job.Frontend.Cuda.Relocatable = true;
    } else if (Flag.starts_with("-W") || Flag == "-w") {
      Job.HideWarnings |= Flag == "-w";
      Job.WarningsAreErrors = Flag == "-Werror" || (Job.WarningsAreErrors && Flag != "-Wno-error");
      ForClang.push_back(Flag.str());
    } else {
      Rest.push_back(Flag.str());
    }
  }
  return Rest;
}

void checkCxxStandard(ArrayRef<std::string> Flags, bool HasC) {
  for (StringRef Flag : Flags)
    if (Flag.starts_with("-std=") && (Flag.contains("++") || !HasC) &&
        !is_contained({"20", "2a", "23", "2b"}, Flag.rsplit("++").second))
      throw CLI::ValidationError(Flag.str() + " is not supported; use -std=c++20 or -std=c++23");
}

/// Leaves out only what is known not to matter, so that a new flag is part of the cache's key.
std::vector<std::string> settingsOf(const CLI::App &App, const Invocation &Job) {
  std::vector<std::string> Settings = Job.Frontend.ClangFlags;
  append_range(Settings, Job.Frontend.SystemFolders);
  Settings.emplace_back(Job.Options.Optimize ? "-O2" : "-O0");
  Settings.emplace_back(Job.Frontend.Cuda.Relocatable ? "-dc" : "-c");
  Settings.emplace_back(Job.Options.DebugInfo ? "-g" : "-g0");
  for (const CLI::Option *Flag : App.get_options())
    if (!is_contained(
            {"-o", "--header", "--header-namespace", "--check-interface", "--cache-dir", "--jobs"},
            Flag->get_name()))
      for (const std::string &Value : Flag->results())
        Settings.push_back(Flag->get_name() + "=" + Value);
  return Settings;
}

std::string listPasses() {
  std::string Listing;
  for (const Pass &Each : passTable())
    Listing += formatv("{0,-27}{1,-11}{2}\n", Each.Name, stageName(Each.In),
                       Each.IsOptional ? "optional" : "required");
  return Listing;
}

std::string listWorkarounds() {
  std::string Listing;
  for (const WorkaroundInfo &Each : workaroundTable())
    Listing += formatv("{0,-25}{1}\n", Each.Name, Each.Driver);
  return Listing;
}

std::string checkPassName(const std::string &Name) {
  return findPass(Name) ? "" : "there is no pass '" + Name + "'; --list-passes names them";
}

/// The flags for looking into the compiler.
void addDebuggingFlags(CLI::App &App, CompileOptions &Options) {
  using Names = std::vector<std::string>;
  auto AddList = [&](const char *Flag, const char *Help, std::function<void(const Names &)> Take) {
    return App.add_option_function(Flag, Take, Help)->delimiter(',')->allow_extra_args(false);
  };
  auto AddListing = [&](const char *Flag, const char *Help, std::string (*List)()) {
    App.add_flag_callback(
           Flag, [List] { throw CLI::CallForVersion(StringRef(List()).rtrim().str(), 0); }, Help)
        ->trigger_on_parse();
  };
  AddList("--print-after", "Print the IR after these passes, or after all",
          [&](const Names &Given) { Options.PrintAfter.insert(Given.begin(), Given.end()); })
      ->check([](const std::string &Name) { return Name == "all" ? "" : checkPassName(Name); });
  AddList("--skip-pass", "Leave out these optional passes", [&](const Names &Given) {
    Options.SkippedPasses.insert(Given.begin(), Given.end());
  })->check([](const std::string &Name) {
    const Pass *Found = findPass(Name);
    return !Found || Found->IsOptional
               ? checkPassName(Name)
               : "kernels need the pass '" + Name + "'; --list-passes tells which are optional";
  });
  App.add_flag("--verify-each", Options.VerifyEach, "Verify the IR after each pass")
      ->envname("VKKC_VERIFY_EACH");
  AddList("--workarounds", "For drivers' faults: all (the default), none, NAME or no-NAME",
          [&](const Names &Given) {
            if (Error Failure = parseWorkarounds(Given).moveInto(Options.Workarounds))
              throw CLI::ValidationError("--workarounds", toString(std::move(Failure)));
          });
  AddListing("--list-passes", "Print the passes in their order, with their stages", listPasses);
  AddListing("--list-workarounds", "Print the workarounds, with their drivers", listWorkarounds);
}

/// Throws CLI::Error.
Invocation parse(CLI::App &App, ArrayRef<const char *> Arguments) {
  Invocation Job;
  CompileOptions &Options = Job.Options;
  std::vector<std::string> Targets;
  std::vector<std::string> Checks;
  std::vector<std::string> Narrowed;
  std::vector<std::string> Denied;
  std::string Contract;
  std::string Stage;
  std::string Addressing;
  std::string LanguageName;
  static const std::map<std::string, Language> Languages = {
      {"c++", Language::Cxx}, {"c", Language::C},     {"cuda", Language::Cuda},
      {"cu", Language::Cuda}, {"hip", Language::Hip}, {"cl", Language::OpenCLC}};
  auto AddList = [&](const char *Name, std::vector<std::string> &Into, const char *Help) {
    return App.add_option(Name, Into, Help)->delimiter(',')->allow_extra_args(false);
  };
  App.footer(ClangFlagsHelp);
  App.set_version_flag("--version", "vkkc " VKKC_VERSION " (LLVM " LLVM_VERSION_STRING ")");
  App.add_option("FILE", Job.Sources,
                 "Sources in C++, C (.c), CUDA (.cu), HIP (.hip) or OpenCL C (.cl)")
      ->required();
  App.add_option("-x", LanguageName, "The language of all sources, whatever their extensions")
      ->check(CLI::IsMember(Languages));
  App.add_option("-o", Job.Output, "The bundle to write, a folder");
  App.add_option("--header", Job.Header, "Write typed C++ launchers, with the bundle embedded");
  App.add_option("--header-namespace", Job.HeaderNamespace, "Theirs; the default is kernels");
  App.add_option("--check-interface", Job.OldBundle,
                 "Fail if a kernel of this bundle is gone, or is launched differently");
  App.add_option("--cache-dir", Job.CacheFolder, "Keep results here, by content");
  App.add_option("-j,--jobs", Job.Jobs, "Threads that compile kernels; by default one a processor")
      ->check(CLI::Range(1, 1024))
      ->take_last();
  AddList("--target", Targets, "Repeatable; the default is vulkan1.2, in modules that suit 1.1")
      ->check(CLI::IsMember({"vulkan1.1", "vulkan1.2", "vulkan1.3", "opencl"}));
  AddList("--check", Checks, "Report these faults at run time")
      ->check(CLI::IsMember({"bounds", "divide"}));
  AddList("--narrow", Narrowed, "Compute these types in 32 bits")
      ->check(CLI::IsMember({"f64", "i64"}));
  AddList("--deny", Denied, "Device features to do without, by their Vulkan or OpenCL names")
      ->check(CLI::IsMember(deniableFeatures()).description(""));
  App.add_flag("--fast-math", Options.FastMath,
               "Reassociate, fuse, and use the device's math instructions");
  App.add_option("--fp-contract", Contract,
                 "Fuse products into sums; on by default only for CUDA and HIP")
      ->check(CLI::IsMember({"on", "off"}))
      ->take_last();
  App.add_option("--addressing", Addressing, "physical: device addresses and 64-bit indices")
      ->check(CLI::IsMember({"descriptor", "physical"}));
  App.add_option("--coarsen", Options.Coarsening,
                 "Invocations to run as one, where that is possible; by default vkkc chooses")
      ->check(CLI::IsMember({1, 2, 4, 8}))
      ->take_last();
  App.add_option("--heap-size", Options.HeapBytes,
                 "Bytes for one invocation's new and malloc; the default is 4096")
      ->check(CLI::Range(0U, MaxPrivateBytes))
      ->take_last();
  App.add_option("--stack-size", Options.StackBytes,
                 "Bytes for one invocation's recursion; the default is 4096")
      ->check(CLI::Range(0U, MaxPrivateBytes))
      ->take_last();
  App.add_option("--inline-limit", Options.InlineLimit,
                 "Instructions that copies of functions may add to a kernel; the default is 20000")
      ->take_last();
  App.add_flag("--whole-variants", Options.WholeVariants,
               "Store a module for each set of float controls, and for arguments that are apart");
  App.add_flag("!--no-fallbacks", Job.AddsFallbacks,
               "Require the 64-bit integers and narrow storage that the parameters have");
  App.add_flag("--share-expressions", Job.ShareExpressions,
               "Write the manifest's repeated expressions once, in format version 2");
  App.add_option("--emit", Stage, "Print a stage instead of writing a bundle")
      ->check(CLI::IsMember({"llvm", "spirv-asm"}));
  App.add_flag("--explain", Job.Explain, "Print each array kernel's steps, and why they are split");
  App.add_option("--llvm-spirv", Job.Translator, "The translator that --target=opencl runs");
  addDebuggingFlags(App, Options);

  bool WantsDepfile = false;
  std::vector<std::string> Rest = takeClangFlags(Arguments, Job, WantsDepfile);
  std::reverse(Rest.begin(), Rest.end());
  App.parse(Rest);
  if (Job.Output.empty() && Job.Header.empty() && Job.OldBundle.empty() && Stage.empty() &&
      !Job.Explain)
    throw CLI::ValidationError("give the bundle to write with -o");
  if (!isQualifiedIdentifier(Job.HeaderNamespace))
    throw CLI::ValidationError("--header-namespace: '" + Job.HeaderNamespace +
                               "' is not a C++ name");

  for (Target Each : {Target::Vulkan11, Target::Vulkan12, Target::Vulkan13, Target::OpenCL})
    if (is_contained(Targets, targetName(Each)) || (Targets.empty() && Each == Target::Vulkan12))
      Options.Targets.push_back(Each);
  Job.HasDefaultTarget = Targets.empty();
  Options.CheckBounds = is_contained(Checks, "bounds");
  Options.CheckDivide = is_contained(Checks, "divide");
  Options.NarrowDoubles = is_contained(Narrowed, "f64");
  Options.NarrowIntegers = is_contained(Narrowed, "i64");
  if (!LanguageName.empty())
    Job.Frontend.Forced = Languages.at(LanguageName);
  auto Has = [&](Language Which) {
    return any_of(Job.Sources,
                  [&](const std::string &Path) { return languageOf(Path, Job.Frontend) == Which; });
  };
  if (Has(Language::Cxx))
    checkCxxStandard(Job.Frontend.ClangFlags, Has(Language::C));
  Job.ChoosesContraction = !Contract.empty();
  Job.ChoosesAddressing = !Addressing.empty();
  Options.Contract = Contract == "on";
  Options.PhysicalAddressing = Addressing == "physical";
  if (Options.PhysicalAddressing &&
      (Options.NarrowIntegers || is_contained(Options.Targets, Target::OpenCL)))
    throw CLI::ValidationError(
        "--addressing=physical goes with neither --narrow=i64 nor --target=opencl");
  if (!Options.Optimize && !Options.Coarsening)
    Options.Coarsening = 1;
  Options.Denied.insert(Denied.begin(), Denied.end());
  if (!Stage.empty())
    Job.Stage = Stage == "llvm" ? Emit::LLVM : Emit::SpirvAssembly;
  const std::string &Written = Job.Output.empty() ? Job.Header : Job.Output;
  if (WantsDepfile && Job.Depfile.empty())
    Job.Depfile = StringRef(Written).rtrim('/').str() + ".d";
  if (Job.DepfileTarget.empty())
    Job.DepfileTarget = Written;
  Job.Settings = settingsOf(App, Job);
  return Job;
}

} // namespace

int runCommandLine(int Count, char **Arguments) {
  BumpPtrAllocator Memory;
  SmallVector<const char *> Expanded(Arguments + 1, Arguments + Count);
  if (Error Failure =
          cl::ExpansionContext(Memory, cl::TokenizeGNUCommandLine).expandResponseFiles(Expanded)) {
    printError(Program, toString(std::move(Failure)));
    return UsageStatus;
  }
  CLI::App App("Compiles C++ kernels to a bundle of SPIR-V modules and a launch manifest.", "vkkc");
  Invocation Job;
  try {
    Job = parse(App, Expanded);
  } catch (const CLI::Success &Request) {
    std::ostringstream Text;
    App.exit(Request, Text);
    outs() << Text.str();
    return exitStatus(Program, true);
  } catch (const CLI::Error &Misuse) {
    printError(Program, Twine(Misuse.what()) + " (see vkkc --help)");
    return UsageStatus;
  }
  Job.ProgramName = Arguments[0];

  return runGuarded(Program, [&] { return compile(std::move(Job)); });
}

} // namespace vkkc
