#include "vkkc/Transforms/Prepare.h"

#include <llvm/Passes/PassBuilder.h>

using namespace llvm;

namespace vkkc {

void splitCoroutines(Module &M) {
  if (none_of(M, [](const Function &F) { return F.getName().starts_with("llvm.coro."); }))
    return;
  PassBuilder Builder;
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager CallGraph;
  ModuleAnalysisManager Modules;
  Builder.registerModuleAnalyses(Modules);
  Builder.registerCGSCCAnalyses(CallGraph);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerLoopAnalyses(Loops);
  Builder.crossRegisterProxies(Loops, Functions, CallGraph, Modules);
  ModulePassManager Passes;
  cantFail(Builder.parsePassPipeline(Passes, "coro-early,cgscc(coro-split),coro-cleanup"));
  Passes.run(M, Modules);
}

} // namespace vkkc
