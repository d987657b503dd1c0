// An LLVM context serves one thread, so each batch gets a copy of the module in a context of its
// own. What a kernel leaves in a module could change the code of the next. The batches therefore
// follow from the source alone, and the number of jobs decides only when each one runs.

#include "Batches.h"

#include "Guarded.h"
#include "Pipeline.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/ThreadPool.h>

using namespace llvm;

namespace vkkc {
namespace {

/// A batch inlines the headers' functions anew, which a smaller one would not make up for.
constexpr uint64_t LeastBatchSize = 4'000;
constexpr uint64_t MaxBatches = 8;

/// In instructions, before any is optimized away.
uint64_t inlinedSize(const Function &F, DenseMap<const Function *, uint64_t> &Known) {
  if (!Known.try_emplace(&F, 0).second)
    return Known[&F];
  uint64_t Size = 0;
  for (const Instruction &I : instructions(F)) {
    const auto *Call = dyn_cast<CallInst>(&I);
    Size += Call && Call->getCalledFunction() ? inlinedSize(*Call->getCalledFunction(), Known) : 1;
  }
  return Known[&F] = std::min<uint64_t>(Size, Inliner::GrowthLimit);
}

/// The position after the last kernel of each.
std::vector<size_t> planBatches(ArrayRef<SourceKernel> Kernels) {
  // What the passes cost even for an empty kernel.
  constexpr uint64_t Overhead = 400;
  DenseMap<const Function *, uint64_t> Known;
  uint64_t Total = 0;
  for (const SourceKernel &Each : Kernels)
    Total += inlinedSize(*Each.Body, Known) + Overhead;
  std::vector<size_t> Ends;
  uint64_t Filled = 0;
  for (auto [Index, Each] : enumerate(Kernels)) {
    Filled += Known[Each.Body] + Overhead;
    if (Filled >= std::max(LeastBatchSize, Total / MaxBatches) || Index + 1 == Kernels.size()) {
      Ends.push_back(Index + 1);
      Filled = 0;
    }
  }
  return Ends;
}

struct WarningCollector : DiagnosticHandler {
  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    if (const auto *Warning = dyn_cast<SourceWarning>(&Info))
      Warnings.push_back(*Warning);
    return true;
  }

  std::vector<SourceWarning> Warnings;
};

void compileBatch(TranslationUnit &Unit, const Invocation &Job, const DeviceLibrary &Library,
                  MutableArrayRef<CompiledKernel> Results) {
  LLVMContext &Context = Unit.IR->getContext();
  std::unique_ptr<DiagnosticHandler> Usual = Context.getDiagnosticHandler();
  auto Collector = std::make_unique<WarningCollector>();
  std::vector<SourceWarning> &Warnings = Collector->Warnings;
  Context.setDiagnosticHandler(std::move(Collector));
  Pipeline Passes(Unit, Job, Library);
  for (auto [Source, Result] : zip_equal(Unit.Kernels, Results)) {
    Error Failure = Passes.compile(Source, Result.Output);
    Result.Failure.emplace(std::move(Failure));
    Result.Warnings = std::exchange(Warnings, {});
  }
  Context.setDiagnosticHandler(std::move(Usual));
}

Error compileCopy(const TranslationUnit &Original, StringRef Bitcode, size_t First,
                  const Invocation &Job, const DeviceLibrary &Library,
                  MutableArrayRef<CompiledKernel> Results) {
  LLVMContext Context;
  TranslationUnit Unit;
  TRY(parseBitcodeFile({Bitcode, Original.IR->getModuleIdentifier()}, Context).moveInto(Unit.IR));
  // The reader has given globals an address space of their own.
  Unit.IR->setDataLayout(Original.IR->getDataLayout());
  Unit.DoubleLiterals = Original.DoubleLiterals;
  Unit.Kernels = ArrayRef(Original.Kernels).slice(First, Results.size());
  for (SourceKernel &Each : Unit.Kernels) {
    Each.Body = Unit.IR->getFunction(Each.Body->getName());
    for (GlobalVariable *&Global : Each.Globals)
      Global = Unit.IR->getNamedGlobal(Global->getName());
  }
  std::optional<DeviceLibrary> OwnLibrary;
  TRY(Library.copyFor(Context).moveInto(OwnLibrary));
  compileBatch(Unit, Job, *OwnLibrary, Results);
  return Error::success();
}

} // namespace

std::vector<CompiledKernel> compileInBatches(TranslationUnit &Unit, const Invocation &Job,
                                             const DeviceLibrary &Library) {
  std::vector<CompiledKernel> Results(Unit.Kernels.size());
  std::vector<size_t> Ends = planBatches(Unit.Kernels);
  if (Ends.size() <= 1) {
    compileBatch(Unit, Job, Library, Results);
    return Results;
  }

  std::string Bitcode;
  raw_string_ostream Out(Bitcode);
  WriteBitcodeToFile(*Unit.IR, Out);
  // The listings of several threads would be mixed.
  DefaultThreadPool Workers(hardware_concurrency(Job.Options.PrintAfter.empty() ? Job.Jobs : 1));
  for (size_t First = 0; size_t End : Ends) {
    MutableArrayRef Own = MutableArrayRef(Results).slice(First, End - First);
    Workers.async([&, First, Own] {
      std::string Problem = "the compiler crashed";
      runOnLargeStack(
          [&] { Problem = toString(compileCopy(Unit, Bitcode, First, Job, Library, Own)); });
      for (CompiledKernel &Each : Own)
        if (!Each.Failure)
          Each.Failure.emplace(internalError(Problem));
    });
    First = End;
  }
  Workers.wait();
  return Results;
}

} // namespace vkkc
