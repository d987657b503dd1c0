#pragma once

#include "Output/Bundle.h"
#include "vkkc/Driver/Driver.h"
#include "vkkc/Transforms/Inliner.h"
#include "vkkc/Transforms/PassContext.h"

namespace vkkc {

/// Takes the kernels of one source file through the stages: each kernel splits into steps, and
/// each step into variants.
class Pipeline {
public:
  Pipeline(TranslationUnit &Unit, const Invocation &Job, const DeviceLibrary &Library)
      : Unit(Unit), Job(Job), Library(Library), Calls(Passes) {}

  /// Once, before any kernel.
  llvm::Error prepare();
  llvm::Error compile(const SourceKernel &Source, Bundle &Into);

private:
  struct LoweredVariant {
    PassContext Context;
    size_t StepIndex;
  };

  PassContext contextFor(Kernel &Description);
  llvm::Error lowerStep(PassContext Context, std::vector<LoweredVariant> &Variants,
                        const std::optional<Expression> &Only = std::nullopt);
  llvm::Error lowerArraySteps(PassContext Context, std::vector<ArrayStep> &Steps,
                              std::vector<LoweredVariant> &Variants, std::string &Explanation);

  TranslationUnit &Unit;
  const Invocation &Job;
  const DeviceLibrary &Library;
  Optimizer Passes;
  Inliner Calls;
  /// The functions of the kernel that is being compiled.
  llvm::SmallPtrSet<llvm::Function *, 8> Made;
};

} // namespace vkkc
