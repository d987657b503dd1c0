// Left out on purpose: jump threading, unswitching and the hoisting or sinking of common code,
// which change where invocations reconverge; idiom recognition and vectorizers, whose work we would
// undo; and tail-call elimination, which would make recursion compile at one level and not at
// another.

#include "vkkc/Transforms/Optimizer.h"

#include "Common/CostModel.h"
#include "vkkc/IR/Builtins.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Passes/PassBuilder.h>

using namespace llvm;

namespace vkkc {
namespace {

bool hasUnrollCount(const BasicBlock &Block) {
  return findOptionMDForLoopID(Block.getTerminator()->getMetadata(LLVMContext::MD_loop),
                               "llvm.loop.unroll.count") != nullptr;
}

/// A value that is loaded before a loop, and again for each next iteration, is a prefetch.
/// InstCombine would make the two one load at the top of the loop; it cannot see past a freeze.
struct KeepPrefetches : PassInfoMixin<KeepPrefetches> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &Analyses) {
    for (Loop *Each : Analyses.getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
      for (PHINode &Phi : Each->getHeader()->phis()) {
        if (!Phi.getType()->isIntOrIntVectorTy() && !Phi.getType()->isFPOrFPVectorTy())
          continue;
        for (BasicBlock *From : Phi.blocks())
          if (auto *Load = dyn_cast<LoadInst>(Phi.getIncomingValueForBlock(From));
              Load && !Each->contains(From))
            Phi.setIncomingValueForBlock(From, new FreezeInst(Load, "", Load->getNextNode()));
      }
    }
    return PreservedAnalyses::allInSet<CFGAnalyses>();
  }
};

/// If one arm of a branch has `i + 1`, GVN moves the counter's own step into the other arm. The
/// counter then goes through a phi, where no analysis knows it for one.
struct RejoinCounters : PassInfoMixin<RejoinCounters> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &Analyses) {
    for (Loop *Each : Analyses.getResult<LoopAnalysis>(F).getLoopsInPreorder())
      for (PHINode &Counter : Each->getHeader()->phis())
        if (BasicBlock *Latch = Each->getLoopLatch())
          if (auto *Next = dyn_cast<PHINode>(Counter.getIncomingValueForBlock(Latch));
              Next && Next->getParent() != Each->getHeader() && Each->contains(Next))
            rejoin(*Next, Counter);
    return PreservedAnalyses::allInSet<CFGAnalyses>();
  }

  static void rejoin(PHINode &Next, PHINode &Counter) {
    auto *First = dyn_cast<BinaryOperator>(Next.getIncomingValue(0));
    if (!First || First->getOpcode() != Instruction::Add || First->getOperand(0) != &Counter ||
        !isa<Constant>(First->getOperand(1)) || !all_of(Next.incoming_values(), [&](Value *Other) {
          return isa<Instruction>(Other) &&
                 First->isIdenticalToWhenDefined(cast<Instruction>(Other));
        }))
      return;
    Instruction *Step = First->clone();
    for (Value *Other : Next.incoming_values())
      Step->andIRFlags(Other);
    Step->insertBefore(*Next.getParent(), Next.getParent()->getFirstInsertionPt());
    Next.replaceAllUsesWith(Step);
    Next.eraseFromParent();
  }
};

bool maySynchronize(const Instruction &I) {
  if (builtinOf(&I) != Builtin::Atomic)
    return is_contained({Builtin::Barrier, Builtin::SubgroupBarrier, Builtin::Fence},
                        builtinOf(&I));
  const auto *Order = dyn_cast<ConstantInt>(I.getOperand(AtomicOrder));
  return !Order || codes::order(Order->getZExtValue()) != codes::order::relaxed;
}

/// `__restrict` rules out other pointers, but not other invocations. LLVM lets no call reach such
/// memory until its address escapes, so it would move accesses across a barrier. Returns the call
/// through which the addresses escape, if F needs one.
CallInst *exposeRestrictedMemory(Function &F) {
  bool Synchronizes = false;
  for (Instruction &I : make_filter_range(instructions(F), maySynchronize)) {
    Synchronizes = true;
    // What inlining makes of a helper's `__restrict`.
    I.setMetadata(LLVMContext::MD_noalias, nullptr);
  }
  if (!Synchronizes)
    return nullptr;
  SmallVector<Value *> Restricted;
  for (llvm::Argument &Buffer : F.args())
    if (Buffer.hasNoAliasAttr())
      Restricted.push_back(&Buffer);
  IRBuilder<> B(&*F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  Function *Expose = Function::Create(FunctionType::get(B.getVoidTy(), true),
                                      Function::ExternalLinkage, "expose", F.getParent());
  Expose->setOnlyAccessesInaccessibleMemory();
  Expose->setDoesNotThrow();
  Expose->setWillReturn();
  return B.CreateCall(Expose, Restricted);
}

/// Rotating loops and hoisting from them take up to cubic time; larger kernels leave that to the
/// driver.
constexpr size_t MaxBlocksForLoopPasses = 600;

/// Analyses are dropped after each part.
SmallVector<StringRef, 4> partsOf(Optimizer::List Which, const Function &F) {
  switch (Which) {
  case Optimizer::List::CleanUp: return {"sroa<modify-cfg>,early-cse,simplifycfg"};
  case Optimizer::List::Full: {
    SmallVector<StringRef, 4> Parts{
        "lower-expect,sroa<modify-cfg>,keep-prefetches,early-cse<memssa>,"
        "instcombine<no-verify-fixpoint>,simplifycfg"};
    if (F.size() <= MaxBlocksForLoopPasses)
      Parts.push_back("loop-mssa(loop-instsimplify,loop-simplifycfg,loop-rotate,licm),"
                      "simplifycfg,instcombine<no-verify-fixpoint>,"
                      "loop(indvars,loop-deletion,loop-unroll-full)");
    else
      Parts.push_back("loop(loop-unroll-full)");
    Parts.push_back(
        "sroa<modify-cfg>,keep-prefetches,gvn,rejoin-counters,sccp,correlated-propagation,"
        "instcombine<no-verify-fixpoint>,dse,adce,simplifycfg");
    // Again, for what unrolling an inner loop has made invariant in the outer one.
    if (F.size() <= MaxBlocksForLoopPasses)
      Parts.push_back("loop-mssa(licm),simplifycfg");
    // Only where `#pragma unroll N` asks: it would also unroll in part the loops that the driver
    // can unroll whole once it knows a `spec` bound.
    if (any_of(F, hasUnrollCount))
      Parts.push_back("loop-unroll<O2;no-partial;no-peeling;no-runtime;no-upperbound>");
    return Parts;
  }
  case Optimizer::List::Short:
    // A few speculated instructions cost less than the branches of an `&&` or `||`.
    return {"sroa<modify-cfg>,early-cse<memssa>,instcombine<no-verify-fixpoint>,"
            "simplifycfg<bonus-inst-threshold=4>"};
  case Optimizer::List::CleanUpAddresses: return {"mem2reg,early-cse,simplifycfg"};
  case Optimizer::List::Lowered: return {"instsimplify,early-cse"};
  // fix-irreducible can miscompile unless critical edges are split first.
  case Optimizer::List::Reducible: return {"lower-switch,break-crit-edges,fix-irreducible"};
  case Optimizer::List::SingleExits:
    return {"lower-switch,mergereturn,break-crit-edges,fix-irreducible",
            "loop-simplify,unify-loop-exits", "loop-simplify,lcssa"};
  }
  llvm_unreachable("every list is handled");
}

} // namespace

struct Optimizer::Managers {
  PassBuilder Builder;
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager CallGraph;
  ModuleAnalysisManager Modules;
  StringMap<FunctionPassManager> Parts;
};

Optimizer::Optimizer() : Passes(std::make_unique<Managers>()) {
  // With no C library in sight, LLVM neither invents calls of one nor folds them with the host's.
  TargetLibraryInfoImpl NoLibrary;
  NoLibrary.disableAllFunctions();
  Passes->Functions.registerPass([&] { return TargetLibraryAnalysis(NoLibrary); });
  Passes->Functions.registerPass([] { return TargetIRAnalysis(gpuCosts); });
  Passes->Builder.registerPipelineParsingCallback(
      [](StringRef Name, FunctionPassManager &Into, ArrayRef<PassBuilder::PipelineElement>) {
        if (Name == "keep-prefetches")
          Into.addPass(KeepPrefetches());
        else if (Name == "rejoin-counters")
          Into.addPass(RejoinCounters());
        else
          return false;
        return true;
      });
  Passes->Builder.registerModuleAnalyses(Passes->Modules);
  Passes->Builder.registerFunctionAnalyses(Passes->Functions);
  Passes->Builder.registerLoopAnalyses(Passes->Loops);
  Passes->Builder.crossRegisterProxies(Passes->Loops, Passes->Functions, Passes->CallGraph,
                                       Passes->Modules);
}

Optimizer::~Optimizer() = default;

void Optimizer::run(List Which, Function &F) {
  WeakVH Exposure = exposeRestrictedMemory(F);
  for (StringRef Part : partsOf(Which, F)) {
    auto [Found, IsNew] = Passes->Parts.try_emplace(Part);
    if (IsNew)
      cantFail(Passes->Builder.parsePassPipeline(Found->second, Part));
    Found->second.run(F, Passes->Functions);
    // Our own passes do not keep analyses up to date.
    Passes->Functions.clear();
  }
  if (auto *Call = cast_or_null<CallInst>(Exposure)) {
    Function *Expose = Call->getCalledFunction();
    Call->eraseFromParent();
    Expose->eraseFromParent();
  }
}

} // namespace vkkc
