#include "vkkc/Transforms/Tune.h"

#include "Tune/Unrolling.h"
#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/HostValues.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace vkkc {
namespace {

/// A stretch keeps its operands in registers to its end, and its code is there twice.
constexpr unsigned MaxCalls = 16;
constexpr unsigned MaxInstructions = 256;

constexpr unsigned UnrollCount = 4;
constexpr unsigned MaxUnrolledInstructions = 64;

/// A kernel with more is left as it is, since the copies take time to compile, and count toward the
/// limit on inlining.
constexpr unsigned MaxUnrolledLoops = 16, MaxCallsInKernel = 256;

/// Calls with a rare branch, and what is computed from their results, up to the last such call.
using Stretch = SmallSetVector<Instruction *, 16>;

/// The name of the common path of the function that I calls, or "".
std::string quickName(const Instruction *I, const DeviceLibrary &Library) {
  const auto *Call = dyn_cast<CallInst>(I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  if (!Callee || !Callee->getName().starts_with("__vkk_"))
    return "";
  std::string Name = (Callee->getName() + "_quick").str();
  return Library.typeOf(Name) ? Name : "";
}

bool calls(const Instruction &I, std::initializer_list<StringRef> Names) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call && Call->getCalledFunction() &&
         is_contained(Names, Call->getCalledFunction()->getName());
}

/// Where the device's instructions are tight these two have none, and are best left to the driver.
bool hasRareBranch(const Instruction &I, const DeviceLibrary &Library) {
  return !quickName(&I, Library).empty() && !calls(I, {"__vkk_expf", "__vkk_exp2f"});
}

/// Whether I, or its common path, is short and does no harm with a meaningless operand.
bool canAttempt(const Instruction &I, const DeviceLibrary &Library) {
  if (isa<CallInst>(I) && !isa<IntrinsicInst>(I))
    return !quickName(&I, Library).empty() ||
           calls(I, {"__vkk_fmin", "__vkk_fminf", "__vkk_fmax", "__vkk_fmaxf"});
  return !I.getType()->isPointerTy() && !I.mayReadOrWriteMemory() &&
         isSafeToSpeculativelyExecute(&I);
}

bool uses(Instruction &I, const Stretch &Members) {
  return any_of(I.operand_values(),
                [&](Value *Operand) { return Members.contains(dyn_cast<Instruction>(Operand)); });
}

/// A short loop of straight code, in which no result of a common path is stored or decides
/// anything.
bool canShareAcrossIterations(BasicBlock &Body, const DeviceLibrary &Library) {
  if (!is_contained(successors(&Body), &Body) || Body.size() > MaxUnrolledInstructions ||
      hasUnrollPragma(Body))
    return false;
  Stretch Members;
  unsigned Calls = 0;
  for (Instruction &I : Body) {
    bool Branches = hasRareBranch(I, Library);
    bool IsMember = Branches || uses(I, Members);
    if ((IsMember || isa<CallInst>(I)) && !canAttempt(I, Library))
      return false;
    if (IsMember)
      Members.insert(&I);
    Calls += Branches ? 1 : 0;
  }
  return Calls > 0 && Calls * UnrollCount <= MaxCalls;
}

/// Drivers unroll no loop that holds the long rare paths, and could not join their branches.
void unrollShortLoops(Function &Entry, const DeviceLibrary &Library) {
  SmallVector<BasicBlock *> Bodies;
  for (BasicBlock &Block : Entry)
    if (canShareAcrossIterations(Block, Library))
      Bodies.push_back(&Block);
  if (Bodies.empty() || Bodies.size() > MaxUnrolledLoops)
    return;
  LoopCounts Counts(Entry);
  for (BasicBlock *Body : Bodies)
    if (Loop *Repeat = Counts.Loops.getLoopFor(Body))
      unrollLoop(*Repeat, UnrollCount, Leftovers::InSecondLoop, Counts);
}

/// In one stretch the sine and the cosine of an angle share their reduction and their polynomials.
void bringSinesToCosines(Function &Entry) {
  std::vector<Instruction *> InOrder = snapshotInOrder(Entry);
  DominatorTree Dominators(Entry);
  DenseMap<Value *, Instruction *> FirstOfAngle;
  for (Instruction *I : InOrder) {
    if (!calls(*I, {"__vkk_sin", "__vkk_sinf", "__vkk_cos", "__vkk_cosf"}))
      continue;
    auto [First, IsNew] = FirstOfAngle.try_emplace(I->getOperand(0), I);
    if (!IsNew && Dominators.dominates(First->second, I))
      I->moveAfter(First->second);
    else
      First->second = I;
  }
}

std::vector<Stretch> findStretches(Function &Entry, const DeviceLibrary &Library) {
  std::vector<Stretch> Found;
  Stretch Open;
  unsigned Calls = 0;
  auto Close = [&] {
    while (!Open.empty() && !hasRareBranch(*Open.back(), Library))
      Open.pop_back();
    if (Calls > 1)
      Found.push_back(Open);
    Open.clear();
    Calls = 0;
  };
  for (Instruction *I : snapshot(Entry)) {
    bool Branches = hasRareBranch(*I, Library);
    bool Depends = uses(*I, Open);
    if (Branches || (Depends && canAttempt(*I, Library))) {
      Open.insert(I);
      Calls += Branches ? 1 : 0;
    } else if (Depends || I->isTerminator()) {
      Close();
    }
    if (Calls == MaxCalls || Open.size() == MaxInstructions)
      Close();
  }
  return Found;
}

/// The same number, which neither LLVM nor the driver can tell. Else they would keep the
/// intermediate values of the common paths in registers, for the second attempt to use.
Value *hide(IRBuilderBase &B, Value *Real) {
  Type *Bits = B.getIntNTy(Real->getType()->getScalarSizeInBits());
  Value *Zero = B.CreateZExt(emitHiddenZero(B), Bits);
  if (Bits->isIntegerTy(64))
    Zero = B.CreateOr(B.CreateShl(Zero, 32), Zero);
  return B.CreateBitCast(B.CreateXor(B.CreateBitCast(Real, Bits), Zero), Real->getType());
}

void shareBranch(const Stretch &Members, const DeviceLibrary &Library) {
  BasicBlock *Common = Members.front()->getParent();
  IRBuilder<> B(Common->getContext());
  Value *Flag = createVariable(*Common->getParent(), B.getInt8Ty());
  Value *AllCertain = nullptr;

  // Copies make the first attempt, in place.
  DenseMap<Value *, Value *> Attempts;
  for (Instruction *I : Members) {
    B.SetInsertPoint(I);
    Instruction *Copy = nullptr;
    if (std::string Quick = quickName(I, Library); Quick.empty()) {
      Copy = B.Insert(I->clone());
      Copy->dropUBImplyingAttrsAndMetadata();
    } else {
      SmallVector<Value *> Arguments(cast<CallInst>(I)->args());
      Arguments.push_back(Flag);
      Copy = Library.emitCall(B, Quick, Arguments);
      // A meaningless operand can be poison.
      Value *IsCertain = B.CreateFreeze(B.CreateIsNotNull(B.CreateLoad(B.getInt8Ty(), Flag)));
      AllCertain = AllCertain ? B.CreateAnd(AllCertain, IsCertain) : IsCertain;
    }
    for (Use &Operand : Copy->operands())
      if (Value *Attempt = Attempts.lookup(Operand))
        Operand = Attempt;
    Attempts[I] = Copy;
  }

  enterIf(B, B.CreateNot(AllCertain));
  BasicBlock *Rare = B.GetInsertBlock();
  for (Instruction *I : Members)
    I->moveBefore(Rare->getTerminator());
  IRBuilder<> After(&Rare->getSingleSuccessor()->front());
  for (Instruction *I : Members) {
    B.SetInsertPoint(I);
    if (!quickName(I, Library).empty())
      for (Use &Argument : cast<CallInst>(I)->args())
        if (!isa<Constant>(Argument) && !Attempts.contains(Argument))
          Argument = hide(B, Argument);
    if (!I->isUsedOutsideOfBlock(Rare))
      continue;
    PHINode *Result = After.CreatePHI(I->getType(), 2);
    I->replaceUsesOutsideBlock(Result, Rare);
    Result->addIncoming(Attempts[I], Common);
    Result->addIncoming(I, Rare);
  }
}

} // namespace

void shareRareBranches(Function &Entry, const PassContext &Context) {
  size_t Calls = count_if(instructions(Entry),
                          [&](const Instruction &I) { return hasRareBranch(I, Context.Library); });
  if (Calls == 0 || Calls > MaxCallsInKernel)
    return;
  bringSinesToCosines(Entry);
  unrollShortLoops(Entry, Context.Library);
  // Backwards, so that each splits a short block.
  std::vector<Stretch> Stretches = findStretches(Entry, Context.Library);
  for (const Stretch &Members : reverse(Stretches))
    shareBranch(Members, Context.Library);
}

} // namespace vkkc
