#include "vkkc/Transforms/Inliner.h"

#include "Arrays/ArrayBuiltins.h"
#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/Entry.h"
#include "vkkc/IR/Images.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace vkkc {
namespace {

/// Past this, a function that is passed to itself is taken to be recursive.
constexpr unsigned MaxRounds = 32;
/// The least size of a large function, and the least that its copies add. A shared call costs some
/// tens of instructions.
constexpr std::pair<unsigned, unsigned> LargeElsewhere{100, 1000}, LargeInLargeProgram{25, 60};
constexpr StringLiteral Recursive = "vkk.recursive";
constexpr StringLiteral CallersNote = "vkk.inlined_from";

/// Adds the frames of Call, which leads to the function where Failure arose.
Error calledFrom(Error Failure, const CallInst &Call) {
  return handleErrors(std::move(Failure), [&](std::unique_ptr<SourceError> Inner) -> Error {
    append_range(Inner->Where.Frames, CallChain::of(Call).Frames);
    return {std::move(Inner)};
  });
}

void addCallers(CallBase &Call, MDNode *Callers) {
  if (mayReachBody(Call))
    Call.setMetadata(CallersNote, MDNode::concatenate(Call.getMetadata(CallersNote), Callers));
}

/// Inlining copies the note with the call, so it gathers every function on the way.
void noteOnIndirectCalls(Function &F) {
  MDNode *Itself = MDNode::get(F.getContext(), ValueAsMetadata::get(&F));
  for (CallInst *Call : snapshot<CallInst>(F))
    addCallers(*Call, Itself);
}

bool isWorthSharing(const Function &F, uint64_t Size) {
  if (F.hasFnAttribute(Attribute::AlwaysInline))
    return false;
  if (F.hasFnAttribute(Attribute::NoInline))
    return F.hasNUsesOrMore(2);
  auto [LeastSize, LeastGrowth] = F.hasMinSize() ? LargeInLargeProgram : LargeElsewhere;
  return Size >= LeastSize && F.hasNUsesOrMore(1 + divideCeil(LeastGrowth, Size));
}

bool canBeInSharedCode(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (const auto *Variable = dyn_cast<AllocaInst>(&I))
    return Variable->isStaticAlloca();
  if (!Call || !Call->getCalledFunction())
    return true;
  StringRef Name = Call->getCalledFunction()->getName();
  Builtin Which = builtinOf(Call);
  if (Name == "printf" || Which == Builtin::Fault)
    return isa<Constant>(Call->getArgOperand(0));
  // There a kernel's parameter could not be told from any other number.
  if (Which == Builtin::ImageOfObject)
    return constantOperand<bool>(*Call, ObjectMayBeMemory);
  if (Which == Builtin::None)
    return !Name.starts_with("vkk.");
  return !isCollective(I) && !isMatrixOperation(Which) && Which != Builtin::UseOnly &&
         all_of(Call->args(), [&](const Use &Operand) {
           return !(constantOperandMask(Which) >> Operand.getOperandNo() & 1) ||
                  isa<ConstantInt>(Operand);
         });
}

/// Each inlining would lengthen the names, and make a new scope for a result that aliases nothing.
void dropWhatSlowsInlining(Function &F) {
  for (llvm::Argument &Parameter : F.args())
    if (Parameter.hasStructRetAttr())
      Parameter.removeAttr(Attribute::NoAlias);
  for (BasicBlock &Block : F) {
    Block.setName("");
    for (Instruction &I : Block)
      if (!isa<AllocaInst>(I))
        I.setName("");
  }
}

SmallVector<CallInst *> questionsOfForm(Function &F) {
  SmallVector<CallInst *> Questions;
  if (F.getParent()->getFunction("vkk.array.is_scheduled"))
    for (CallInst *Call : snapshot<CallInst>(F))
      if (arrays::arrayBuiltinOf(Call) == arrays::ArrayBuiltin::IsScheduled)
        Questions.push_back(Call);
  return Questions;
}

/// Those that run for only one answer to whether array statements are scheduled.
SmallPtrSet<BasicBlock *, 8> blocksOfStatementForms(Function &F) {
  SmallPtrSet<BasicBlock *, 8> Blocks;
  for (CallInst *Question : questionsOfForm(F))
    for (User *U : Question->users())
      if (auto *Branch = dyn_cast<BranchInst>(U))
        for (BasicBlock *Arm : successors(Branch))
          if (Arm->getSinglePredecessor())
            Blocks.insert(Arm);
  return Blocks;
}

/// Returns whether there were any.
bool chooseStatementForms(Function &F) {
  SmallVector<CallInst *> Questions = questionsOfForm(F);
  for (CallInst *Question : Questions)
    replaceAndErase(Question, ConstantInt::getBool(F.getContext(), hasScheduledStatements(F)));
  return !Questions.empty();
}

} // namespace

bool mayReachBody(const CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  return Call.isIndirectCall() || (Callee && !Callee->isDeclaration());
}

bool canBeShared(const Function &F) {
  return !F.isVarArg() && all_of(instructions(F), canBeInSharedCode);
}

bool isInlinedFrom(const CallInst &Call, const Function &Callee) {
  const MDNode *Callers = Call.getMetadata(CallersNote);
  return Callers && any_of(Callers->operands(), [&](const MDOperand &Caller) {
           return mdconst::extract_or_null<Function>(Caller) == &Callee;
         });
}

Error Inliner::flatten(Function &F, Callees Which) {
  TRY(inlineAll(F, Which));
  for (unsigned Round = 0; Round < MaxRounds && chooseStatementForms(F); ++Round)
    TRY(inlineAll(F, Which));
  return Error::success();
}

Error Inliner::inlineAll(Function &F, Callees Which) {
  // First, so that calls in dead code are not followed.
  Passes.run(Optimizer::List::CleanUp, F);

  // Inlining can show which function a pointer leads to, and so make more direct calls.
  uint64_t Growth = 0;
  for (unsigned Round = 0; Round < MaxRounds; ++Round) {
    uint64_t Before = Growth;
    if (Error Failure = inlineOnce(F, Which, Growth))
      return Failure;
    if (Growth == Before)
      break;
    Passes.run(Optimizer::List::CleanUp, F);
  }
  return Error::success();
}

Error Inliner::flattenOnce(Function &F) {
  if (!Sizes.try_emplace(&F, 0).second)
    return Error::success();
  if (Error Failure = inlineAll(F, Callees::NotLarge)) {
    Sizes.erase(&F);
    return Failure;
  }
  noteOnIndirectCalls(F);
  if (isLibraryCode(F))
    dropWhatSlowsInlining(F);
  Sizes[&F] = F.getInstructionCount();
  return Error::success();
}

bool Inliner::hasBecomeLarge(Function &F) {
  // Inlining its callers and resolving pointers both add calls.
  if (!Large.contains(&F) && isWorthSharing(F, Sizes[&F]))
    Large[&F] = canBeShared(F);
  return isLarge(F);
}

Error Inliner::inlineOnce(Function &F, Callees Which, uint64_t &Growth) {
  std::vector<CallInst *> Calls;
  SmallPtrSet<BasicBlock *, 8> Undecided = blocksOfStatementForms(F);
  for (CallInst *Call : snapshot<CallInst>(F)) {
    Function *Callee = Call->getCalledFunction();
    if (!Callee || Callee->isDeclaration() || Call->hasFnAttr(Recursive) ||
        Undecided.contains(Call->getParent()))
      continue;
    if (Error Failure = flattenOnce(*Callee))
      return calledFrom(std::move(Failure), *Call);
    if (Sizes[Callee] == 0) {
      Call->addFnAttr(Attribute::get(F.getContext(), Recursive));
      continue;
    }
    if (Which == Callees::NotLarge && hasBecomeLarge(*Callee))
      continue;
    Growth += Sizes[Callee];
    if (Growth > GrowthLimit)
      return errorAt(
          *Call,
          "inlining '" + demangle(Callee->getName()) + "' grows '" + demangle(F.getName()) +
              "' past the limit of " + Twine(GrowthLimit) +
              " instructions; a function that is always_inline, cooperates or is in an array "
              "kernel is copied for each call, so use a loop in place of repeated calls");
    Calls.push_back(Call);
  }

  // Backwards, so that each call splits a short block.
  for (CallInst *Call : reverse(Calls)) {
    InlineFunctionInfo Info;
    MDNode *Callers = Call->getMetadata(CallersNote);
    InlineFunction(*Call, Info, false, nullptr, /*InsertLifetime=*/false);
    for (CallBase *Inner : Info.InlinedCallSites)
      addCallers(*Inner, Callers);
  }
  return Error::success();
}

} // namespace vkkc
