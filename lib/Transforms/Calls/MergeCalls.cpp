// A shader cannot recurse, and drivers inline its functions. So a function is shared by making it a
// case of a switch in a loop, the dispatcher. The code after each of its calls is a case too. A
// call sets the parameters and the case to come back to, and goes to the dispatcher, as a return
// does.
//
// Invocations do not stay together in a dispatcher. So the entry function's calls are put into
// groups that have no barrier or subgroup operation between them, and each group has a dispatcher
// of its own.

#include "vkkc/Transforms/Calls.h"

#include "Calls/CallGraph.h"
#include "Calls/Frames.h"
#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Rewriting.h"
#include "vkkc/IR/SourceNotes.h"
#include "vkkc/Transforms/Optimizer.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/Analysis/CaptureTracking.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace vkkc {
namespace {

/// A function of this size that calls no other is copied for each call.
constexpr unsigned MaxCopiedSize = 60;

/// Each variable in a register costs a choice for each case of the dispatcher.
constexpr size_t MaxChoices = 40'000;

/// One function's copy, or the entry function's own code.
struct Routine {
  BasicBlock *Start = nullptr;
  ConstantInt *Case = nullptr;
  bool IsRecursive = false;
  std::vector<AllocaInst *> Parameters = {};
  AllocaInst *Result = nullptr, *CalledFrom = nullptr;
  std::vector<BasicBlock *> Blocks = {};
  std::vector<AllocaInst *> Variables = {};
  /// Those that become jumps.
  std::vector<CallInst *> Calls = {};
  Frames::Frame OnStack = {};
};

/// A pointer that the kernel never sets to a function is a callback that it does not use, and a
/// call of it is a fault. One that comes from the host is left for the error that says so.
bool isCallOfUnknown(const CallInst &Call) {
  const Value *Source = Call.getCalledOperand();
  while (isa<LoadInst, IntToPtrInst>(Source))
    Source = getUnderlyingObject(cast<User>(Source)->getOperand(0), 0);
  return calleesOf(Call).empty() && isa<llvm::Argument>(Source);
}

/// The blocks on the paths from the end of Start to the calls.
df_iterator_default_set<BasicBlock *> blocksLeadingTo(ArrayRef<CallInst *> Calls,
                                                      BasicBlock *Start) {
  df_iterator_default_set<BasicBlock *> Blocks;
  Blocks.insert(Start);
  for (CallInst *Call : Calls)
    for (BasicBlock *Each : inverse_depth_first_ext(Call->getParent(), Blocks))
      std::ignore = Each;
  Blocks.erase(Start);
  return Blocks;
}

/// Each call starts its block.
BasicBlock *blockBefore(ArrayRef<CallInst *> Calls, const DominatorTree &Dominators) {
  BasicBlock *Common = Calls.front()->getParent()->getSinglePredecessor();
  for (CallInst *Call : Calls)
    Common =
        Dominators.findNearestCommonDominator(Common, Call->getParent()->getSinglePredecessor());
  return Common;
}

class Dispatcher {
public:
  Dispatcher(Function &Entry, Inliner &Calls, Frames &Memory, ArrayRef<CallInst *> Group)
      : Entry(Entry), Inlined(Calls), Memory(Memory), Graph(Group), B(Entry.getContext()),
        Place(Group.front()->getDebugLoc()) {}

  /// It goes at the end of Before.
  void build(ArrayRef<CallInst *> Group, BasicBlock *Before) {
    Routine Own;
    BasicBlock *Rest = Before->splitBasicBlock(Before->getTerminator());
    expand(Own, {Group.begin(), Group.end()});
    if (Own.Calls.empty())
      return;
    Next = createVariable(Entry, B.getInt32Ty(), "next");
    Loop = BasicBlock::Create(Entry.getContext(), "dispatch", &Entry, Rest);
    Again = BasicBlock::Create(Entry.getContext(), "again", &Entry);
    BranchInst::Create(Loop, Again);
    Before->getTerminator()->setSuccessor(0, Loop);
    new StoreInst(B.getInt32(0), Next, Before->getTerminator());
    B.SetInsertPoint(Loop);
    Cases = B.CreateSwitch(B.CreateLoad(B.getInt32Ty(), Next), Rest);

    for (CallInst *Call : Own.Calls)
      routineFor(*Call->getCalledFunction());
    std::vector<AllocaInst *> Passed = passedVariables();
    replaceCalls(Own);
    for (auto &[Source, Each] : Routines)
      replaceCalls(*Each);
    keepValuesAcrossCalls();
    for (AllocaInst *Variable : Passed)
      Memory.addFixed(Variable);
    placeCarriedVariables();
    for (auto &[Source, Each] : Routines)
      if (Each->IsRecursive)
        Memory.place(Each->OnStack);
  }

private:
  bool isCopied(Function &Callee) const {
    return Graph.countCallsOf(&Callee) == 1 ||
           (Inlined.sizeOf(Callee) <= MaxCopiedSize && callsWithBodies(Callee).empty() &&
            !Callee.hasFnAttribute(Attribute::NoInline));
  }

  /// Returns the calls that come with it.
  static std::vector<CallInst *> inlineInto(Routine &Own, CallInst &Call) {
    InlineFunctionInfo Info;
    InlineFunction(Call, Info, false, nullptr, /*InsertLifetime=*/false);
    append_range(Own.Variables, Info.StaticAllocas);
    std::vector<CallInst *> Inner;
    for (CallBase *Each : Info.InlinedCallSites)
      Inner.push_back(cast<CallInst>(Each));
    return Inner;
  }

  void expand(Routine &Own, std::vector<CallInst *> Work) {
    for (size_t Index = 0; Index < Work.size(); ++Index) {
      if (!mayReachBody(*Work[Index]) || isCallOfUnknown(*Work[Index]))
        continue;
      for (CallInst *Call : makeDirect(*Work[Index])) {
        if (!mayReachBody(*Call))
          continue;
        if (isCopied(*Call->getCalledFunction()))
          append_range(Work, inlineInto(Own, *Call));
        else
          Own.Calls.push_back(Call);
      }
    }
  }

  AllocaInst *addCarried(Type *Ty) { return Carried.emplace_back(createVariable(Entry, Ty)); }

  /// Numbers wait in memory, to spare the registers. Pointers do so only if they must, since one
  /// that is read from memory may have many roots.
  void placeCarriedVariables() {
    auto IsPointer = [](AllocaInst *Each) { return Each->getAllocatedType()->isPointerTy(); };
    bool HasRoom = size_t(count_if(Carried, IsPointer)) * Cases->getNumCases() <= MaxChoices;
    for (AllocaInst *Each : Carried)
      if (!HasRoom || !IsPointer(Each))
        Memory.addFixed(Each);
  }

  ConstantInt *addCase(BasicBlock *Target) {
    ConstantInt *Number = B.getInt32(Cases->getNumCases() + 1);
    Cases->addCase(Number, Target);
    return Number;
  }

  Value *read(AllocaInst *Variable) { return B.CreateLoad(Variable->getAllocatedType(), Variable); }

  /// Ends a pointer's life too, so that it is not carried through other functions.
  Value *take(AllocaInst *Variable) {
    Value *Held = read(Variable);
    if (Held->getType()->isPointerTy())
      B.CreateStore(PoisonValue::get(Held->getType()), Variable);
    return Held;
  }

  void jumpTo(Value *Case) {
    B.CreateStore(Case, Next);
    B.CreateBr(Again);
  }

  void checkRoom(Routine &Own) {
    BasicBlock *Full = BasicBlock::Create(Entry.getContext(), "overflow", &Entry);
    BasicBlock *Fits = BasicBlock::Create(Entry.getContext(), "", &Entry);
    B.CreateCondBr(Memory.isFull(B, Own.OnStack), Full, Fits);
    B.SetInsertPoint(Full);
    emitReport(B, "stack overflow; raise --stack-size or [[vkk::stack_size]]");
    if (Own.Result)
      B.CreateStore(Constant::getNullValue(Own.Result->getAllocatedType()), Own.Result);
    jumpTo(read(Own.CalledFrom));
    B.SetInsertPoint(Fits);
    Memory.push(B, Own.OnStack);
  }

  void routineFor(Function &Source) {
    if (Routines.contains(&Source))
      return;
    Routine &Own = *(Routines[&Source] = std::make_unique<Routine>());
    Own.Start = BasicBlock::Create(Entry.getContext(), Source.getName(), &Entry);
    Own.Case = addCase(Own.Start);
    Own.IsRecursive = isRecursive(Source);
    Own.CalledFrom = addCarried(B.getInt32Ty());
    if (!Source.getReturnType()->isVoidTy())
      Own.Result = addCarried(Source.getReturnType());
    B.SetInsertPoint(Own.Start);
    B.SetCurrentDebugLocation(Place);
    // First, since the parameters may have to wait in the frame.
    if (Own.IsRecursive)
      checkRoom(Own);
    SmallVector<Value *> Arguments;
    for (llvm::Argument &Parameter : Source.args())
      Arguments.push_back(take(Own.Parameters.emplace_back(addCarried(Parameter.getType()))));
    Value *CalledFrom = take(Own.CalledFrom);
    CallInst *Body = B.CreateCall(&Source, Arguments);
    Body->setCallingConv(Source.getCallingConv());
    if (Own.Result)
      B.CreateStore(Body, Own.Result);
    // Before the frame is given up, since it may have to be read from there.
    B.CreateStore(CalledFrom, Next);
    if (Own.IsRecursive)
      Memory.pop(B, Own.OnStack);
    B.CreateBr(Again);

    expand(Own, inlineInto(Own, *Body));
    df_iterator_default_set<BasicBlock *> Seen;
    Seen.insert(Again);
    for (BasicBlock *Block : depth_first_ext(Own.Start, Seen))
      Own.Blocks.push_back(Block);
    if (Own.IsRecursive)
      Own.OnStack.Variables = Own.Variables;
    for (CallInst *Call : Own.Calls)
      routineFor(*Call->getCalledFunction());
  }

  /// Those whose addresses may reach another function, and that are not on the stack.
  std::vector<AllocaInst *> passedVariables() const {
    DenseSet<AllocaInst *> OnStack;
    for (const auto &[Source, Each] : Routines)
      OnStack.insert(Each->OnStack.Variables.begin(), Each->OnStack.Variables.end());
    std::vector<AllocaInst *> Variables = snapshot<AllocaInst>(Entry);
    erase_if(Variables, [&](AllocaInst *Each) {
      bool HasOwnSize =
          any_of(Each->users(), [](User *U) { return builtinOf(U) == Builtin::UseOnly; });
      return OnStack.contains(Each) || Memory.owns(Each) || HasOwnSize || !Each->isStaticAlloca() ||
             !PointerMayBeCaptured(Each, true, true, 1000);
    });
    return Variables;
  }

  void replaceCalls(Routine &Own) {
    for (CallInst *Call : Own.Calls) {
      const Routine &Callee = *Routines[Call->getCalledFunction()];
      BasicBlock *Before = Call->getParent(), *After = Before->splitBasicBlock(Call);
      Own.Blocks.push_back(After);
      Before->getTerminator()->eraseFromParent();
      B.SetInsertPoint(Before);
      B.SetCurrentDebugLocation(Call->getDebugLoc());
      for (auto [Given, Parameter] : zip(Call->args(), Callee.Parameters))
        B.CreateStore(Given, Parameter);
      B.CreateStore(addCase(After), Callee.CalledFrom);
      jumpTo(Callee.Case);
      B.SetInsertPoint(Call);
      if (Callee.Result)
        Call->replaceAllUsesWith(take(Callee.Result));
      Call->eraseFromParent();
    }
  }

  /// Returns the variable that it now goes through, if any use of it is beyond a call.
  AllocaInst *keepAcrossCalls(Instruction &I, const DominatorTree &Dominators) {
    AllocaInst *Variable = nullptr;
    bool IsFixedAddress =
        isa<GetElementPtrInst>(I) && all_of(I.operands(), IsaPred<Constant, AllocaInst>);
    for (Use *Each : to_vector(make_pointer_range(I.uses()))) {
      if (Each->get() != &I || Dominators.dominates(&I, *Each))
        continue;
      if (!Variable && !IsFixedAddress) {
        Variable = createVariable(Entry, I.getType());
        new StoreInst(&I, Variable, *I.getInsertionPointAfterDef());
      }
      auto *Phi = dyn_cast<PHINode>(Each->getUser());
      B.SetInsertPoint(Phi ? Phi->getIncomingBlock(*Each)->getTerminator()
                           : cast<Instruction>(Each->getUser()));
      Value *Same = Variable ? read(Variable) : B.Insert(I.clone());
      if (Phi)
        Phi->setIncomingValueForBlock(Phi->getIncomingBlock(*Each), Same);
      else
        Each->set(Same);
    }
    return Variable;
  }

  void keepValuesAcrossCalls() {
    DenseMap<BasicBlock *, Routine *> Recursive;
    for (auto &[Source, Each] : Routines)
      for (BasicBlock *Block : Each->Blocks)
        if (Each->IsRecursive)
          Recursive[Block] = Each.get();
    DominatorTree Dominators(Entry);
    for (Instruction *I : snapshot(Entry)) {
      // What inlining makes of `__restrict` holds for one call only.
      I->setMetadata(LLVMContext::MD_noalias, nullptr);
      AllocaInst *Variable = keepAcrossCalls(*I, Dominators);
      if (Routine *Owner = Recursive.lookup(I->getParent()); Variable && Owner)
        Owner->OnStack.Variables.push_back(Variable);
      else if (Variable && !isMatrixOperation(builtinOf(I)))
        Carried.push_back(Variable);
    }
  }

  Function &Entry;
  Inliner &Inlined;
  Frames &Memory;
  CallGraph Graph;
  IRBuilder<> B;
  DebugLoc Place;
  MapVector<Function *, std::unique_ptr<Routine>> Routines;
  /// The variables that live through the dispatcher, and are not on the stack.
  std::vector<AllocaInst *> Carried;
  AllocaInst *Next = nullptr;
  BasicBlock *Loop = nullptr, *Again = nullptr;
  SwitchInst *Cases = nullptr;
};

/// The longest run of calls from the first that one dispatcher can serve.
size_t groupLength(ArrayRef<CallInst *> Calls, const DominatorTree &Dominators) {
  auto Fits = [&](ArrayRef<CallInst *> Group) {
    return none_of(blocksLeadingTo(Group, blockBefore(Group, Dominators)),
                   [](BasicBlock *Block) { return any_of(*Block, isCollective); });
  };
  if (Fits(Calls))
    return Calls.size();
  size_t Length = 1;
  while (Fits(Calls.take_front(Length + 1)))
    ++Length;
  return Length;
}

} // namespace

Error mergeCalls(Function &Entry, const PassContext &Context) {
  if (callsWithBodies(Entry).empty())
    return Error::success();
  TRY(noteCallees(Entry, Context.Calls));
  // The others are errors, unless the optimizer finds them dead.
  std::vector<CallInst *> Calls;
  for (Instruction *I : snapshotInOrder(Entry))
    if (auto *Call = dyn_cast<CallInst>(I);
        Call && mayReachBody(*Call) && !isCallOfUnknown(*Call) &&
        all_of(CallGraph(Call).functions(), [](Function *F) { return canBeShared(*F); }))
      Calls.push_back(Call);
  if (Calls.empty())
    return Error::success();
  for (CallInst *Call : reverse(Calls)) {
    Call->getParent()->splitBasicBlock(Call->getNextNode());
    Call->getParent()->splitBasicBlock(Call);
  }

  Frames Memory(Entry, areaBytes(Entry, PrivateArea::Stack).value_or(Context.Options.StackBytes));
  for (ArrayRef<CallInst *> Rest = Calls; !Rest.empty();) {
    DominatorTree Dominators(Entry);
    ArrayRef<CallInst *> Group = Rest.take_front(groupLength(Rest, Dominators));
    Rest = Rest.drop_front(Group.size());
    Dispatcher(Entry, Context.Calls, Memory, Group).build(Group, blockBefore(Group, Dominators));
  }
  Memory.finish();
  Context.Passes.run(Optimizer::List::CleanUpAddresses, Entry);
  return Error::success();
}

} // namespace vkkc
