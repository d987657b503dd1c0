#pragma once

#include "Output/Bundle.h"
#include "Variants.h"
#include "vkkc/Driver/Driver.h"
#include "vkkc/Transforms/Arrays.h"
#include "vkkc/Transforms/DeviceLibrary.h"
#include "vkkc/Transforms/Inliner.h"

namespace vkkc {

/// The order of the passes, for the kernels of one source file.
class Pipeline {
public:
  Pipeline(TranslationUnit &Unit, const Invocation &Job, const DeviceLibrary &Library)
      : Unit(Unit), Job(Job), Options(Job.Options), Library(Library), Calls(Passes) {}

  /// Once, before any kernel.
  llvm::Error prepare();
  llvm::Error compile(const SourceKernel &Source, Bundle &Into);

private:
  /// A copy of a step that is lowered for Vulkan or OpenCL, and for some native features.
  struct Lowered {
    llvm::Function *Entry;
    NativeSupport Native;
    Variant Form;
    VariantPlan Plan;
    size_t StepIndex;
    std::string Constants;
    bool UsesAliasIds;
  };

  llvm::Error lowerStep(llvm::Function &Entry, Kernel &Description, bool FastMath,
                        std::vector<Lowered> &Copies);
  llvm::Error lowerArraySteps(llvm::Function &Entry, Kernel &Description, bool FastMath,
                              std::vector<ArrayStep> &Steps, std::vector<Lowered> &Copies);
  llvm::Error simplify(llvm::Function &Entry, Kernel &Description, bool FastMath);
  llvm::Error inlineEverything(llvm::Function &Entry);
  llvm::Expected<bool> lowerMemory(llvm::Function &Entry, Kernel &Description);
  llvm::Error legalize(Lowered &Copy, const Kernel &Description);
  void runLowered(llvm::Function &Entry);
  void warnOfDoubleLiterals(llvm::Function &Entry);

  TranslationUnit &Unit;
  const Invocation &Job;
  const CompileOptions &Options;
  const DeviceLibrary &Library;
  Optimizer Passes;
  Inliner Calls;
};

} // namespace vkkc
