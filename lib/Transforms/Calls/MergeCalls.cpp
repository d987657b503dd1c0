// A shader cannot recurse, and drivers inline its functions. So a function is shared by making it a
// case of a switch in a loop, the dispatcher. The code after each of its calls is a case too. A
// call sets the parameters and the case to come back to, and goes to the dispatcher, as a return
// does. Where many calls go through pointers to the same functions, the choice among those is one
// more case.
//
// Invocations do not stay together in a dispatcher. So the entry function's calls are put into
// groups that have no barrier or subgroup operation between them, and each group has a dispatcher
// of its own.

#include "vkkc/Transforms/Calls.h"

#include "Calls/CallGraph.h"
#include "Calls/CarriedValues.h"
#include "Calls/Frames.h"
#include "Memory/ExcludedKinds.h"
#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Rewriting.h"
#include "vkkc/IR/SourceNotes.h"
#include "vkkc/Transforms/Optimizer.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/Analysis/CaptureTracking.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace vkkc {
namespace {

/// A function of this size that calls no other is copied for each call.
constexpr unsigned MaxCopiedSize = 60;

/// Each variable in a register costs a choice for each case of the dispatcher.
constexpr size_t MaxChoices = 40'000;

/// With more cases than this, the nesting would have to be cut into sections, which each trip
/// through the dispatcher passes one by one.
constexpr unsigned MaxCasesWithJoins = 24;

/// This many indirect calls with the same callees share the code that chooses among them.
constexpr unsigned LeastSharedChoices = 2;

/// What passes between a call and a function. Each is read as soon as the jump is made.
struct Slots {
  std::vector<AllocaInst *> Parameters;
  AllocaInst *Result = nullptr, *CalledFrom = nullptr;
};

/// Leads on to the function whose address is in Target.
struct SharedChoice {
  ConstantInt *Case = nullptr;
  AllocaInst *Target = nullptr;
};

/// One function's copy, or the entry function's own code.
struct Routine {
  BasicBlock *Start = nullptr;
  ConstantInt *Case = nullptr;
  bool IsRecursive = false;
  Slots Passes = {};
  std::vector<AllocaInst *> Variables = {};
  /// Those that become jumps.
  std::vector<CallInst *> Calls = {};
  Frames::Frame OnStack = {};
  /// Null for the entry function.
  Frames::Area *Fixed = nullptr;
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
  Dispatcher(Function &Entry, const PassContext &Context, Frames &Memory,
             ArrayRef<CallInst *> Group)
      : Entry(Entry), Inlined(Context.Calls), FavorsSize(Entry.hasOptSize()), Memory(Memory),
        Graph(Group), B(Entry.getContext()), Place(Group.front()->getDebugLoc()) {}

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

    addCallees(Own);
    std::vector<AllocaInst *> Passed = passedVariables();
    replaceCalls(Own);
    for (auto &[Source, Each] : Routines)
      replaceCalls(*Each);
    if (FavorsSize && Cases->getNumCases() > MaxCasesWithJoins)
      dispatchToJoins();
    keepValuesAcrossCalls();
    for (AllocaInst *Variable : Passed)
      fix(Variable);
    placeCarriedVariables();
    for (auto &[Source, Each] : Routines)
      if (Each->IsRecursive)
        Memory.addFrame(Each->OnStack);
    if (FavorsSize)
      for (AllocaInst *Variable : variablesAcrossCalls(*Loop))
        if (Variable != Next && canJoinFrames(*Variable))
          fix(Variable);
  }

private:
  bool isCopied(Function &Callee) const {
    return Graph.countCallsOf(&Callee) == 1 ||
           (Inlined.sizeOf(Callee) <= MaxCopiedSize && callsWithBodies(Callee).empty() &&
            !Callee.hasFnAttribute(Attribute::NoInline));
  }

  bool sharesChoice(const CallInst &Call) const {
    return FavorsSize && Call.isIndirectCall() && !calleesOf(Call).empty() &&
           Graph.countCallsLike(Call) >= LeastSharedChoices;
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
      if (sharesChoice(*Work[Index])) {
        Own.Calls.push_back(Work[Index]);
        continue;
      }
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

  void fix(AllocaInst *Variable) { Memory.addFixed(Variable, Homes.lookup(Variable)); }

  AllocaInst *addCarried(Type *Ty, Frames::Area *Home) {
    AllocaInst *Variable = Carried.emplace_back(createVariable(Entry, Ty));
    Homes[Variable] = Home;
    return Variable;
  }

  /// Numbers wait in memory, to spare the registers. Pointers do so only if they must, since one
  /// that is read from memory may have many roots.
  void placeCarriedVariables() {
    auto IsPointer = [](AllocaInst *Each) { return Each->getAllocatedType()->isPointerTy(); };
    bool HasRoom =
        !FavorsSize && size_t(count_if(Carried, IsPointer)) * Cases->getNumCases() <= MaxChoices;
    for (AllocaInst *Each : Carried)
      if (!HasRoom || !IsPointer(Each))
        fix(Each);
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

  void failCall(const Slots &Passes, StringRef Message) {
    emitReport(B, Message);
    if (Passes.Result)
      B.CreateStore(Constant::getNullValue(Passes.Result->getAllocatedType()), Passes.Result);
    jumpTo(read(Passes.CalledFrom));
  }

  Slots addSlots(FunctionType *Ty) {
    Slots Made;
    Frames::Area *Home = Memory.addPassingArea();
    Made.CalledFrom = addCarried(B.getInt32Ty(), Home);
    if (!Ty->getReturnType()->isVoidTy())
      Made.Result = addCarried(Ty->getReturnType(), Home);
    for (Type *Parameter : Ty->params())
      Made.Parameters.push_back(addCarried(Parameter, Home));
    return Made;
  }

  /// An indirect call fills them before it knows its callee.
  Slots commonSlots(FunctionType *Ty) {
    auto [Found, IsNew] = SlotsByType.try_emplace(Ty);
    if (IsNew)
      Found->second = addSlots(Ty);
    return Found->second;
  }

  void addCallees(const Routine &Caller) {
    for (CallInst *Call : Caller.Calls)
      for (Function *Callee : calleesOf(*Call)) {
        routineFor(*Callee);
        if (Caller.Fixed)
          Caller.Fixed->Callees.push_back(Routines[Callee]->Fixed);
      }
  }

  SharedChoice choiceFor(const CallInst &Call) {
    SharedChoice &Choice = Choices[Call.getMetadata(LLVMContext::MD_callees)];
    if (Choice.Case)
      return Choice;
    IRBuilderBase::InsertPointGuard Restore(B);
    B.SetInsertPoint(BasicBlock::Create(Entry.getContext(), "choose", &Entry));
    B.SetCurrentDebugLocation(Place);
    Choice = {addCase(B.GetInsertBlock()), addCarried(B.getPtrTy(), nullptr)};
    Value *Target = take(Choice.Target), *Case = B.getInt32(0);
    for (Function *Callee : calleesOf(Call))
      Case = B.CreateSelect(B.CreateICmpEQ(Target, Callee), Routines[Callee]->Case, Case);
    BasicBlock *Known = BasicBlock::Create(Entry.getContext(), "", &Entry);
    BasicBlock *Unknown = BasicBlock::Create(Entry.getContext(), "unknown", &Entry);
    B.CreateCondBr(B.CreateIsNull(Case), Unknown, Known);
    B.SetInsertPoint(Known);
    jumpTo(Case);
    B.SetInsertPoint(Unknown);
    failCall(commonSlots(Call.getFunctionType()), UnknownCalleeMessage);
    return Choice;
  }

  void checkRoom(Routine &Own) {
    BasicBlock *Full = BasicBlock::Create(Entry.getContext(), "overflow", &Entry);
    BasicBlock *Fits = BasicBlock::Create(Entry.getContext(), "", &Entry);
    B.CreateCondBr(Memory.isFull(B, Own.OnStack), Full, Fits);
    B.SetInsertPoint(Full);
    failCall(Own.Passes, "stack overflow; raise --stack-size or [[vkk::stack_size]]");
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
    Own.Fixed = Memory.addArea();
    Own.Passes = FavorsSize && Graph.isCalledIndirectly(&Source)
                     ? commonSlots(Source.getFunctionType())
                     : addSlots(Source.getFunctionType());
    B.SetInsertPoint(Own.Start);
    B.SetCurrentDebugLocation(Place);
    // First, since the parameters may have to wait in the frame.
    if (Own.IsRecursive)
      checkRoom(Own);
    SmallVector<Value *> Arguments;
    for (AllocaInst *Parameter : Own.Passes.Parameters)
      Arguments.push_back(take(Parameter));
    Value *CalledFrom = take(Own.Passes.CalledFrom);
    CallInst *Body = B.CreateCall(&Source, Arguments);
    Body->setCallingConv(Source.getCallingConv());
    if (Own.Passes.Result)
      B.CreateStore(Body, Own.Passes.Result);
    // Before the frame is given up, since it may have to be read from there.
    B.CreateStore(CalledFrom, Next);
    if (Own.IsRecursive)
      Memory.pop(B, Own.OnStack);
    B.CreateBr(Again);

    if (!Source.isDeclaration())
      expand(Own, inlineInto(Own, *Body));
    df_iterator_default_set<BasicBlock *> Seen;
    Seen.insert(Again);
    for (BasicBlock *Block : depth_first_ext(Own.Start, Seen))
      Owners[Block] = &Own;
    if (Own.IsRecursive)
      Own.OnStack.Variables = Own.Variables;
    else
      for (AllocaInst *Variable : Own.Variables)
        Homes[Variable] = Own.Fixed;
    addCallees(Own);
  }

  bool canJoinFrames(const AllocaInst &Variable) const {
    bool HasOwnSize =
        any_of(Variable.users(), [](const User *U) { return builtinOf(U) == Builtin::UseOnly; });
    return !Memory.owns(&Variable) && !HasOwnSize && Variable.isStaticAlloca();
  }

  /// Those whose addresses may reach another function, and that are not on the stack.
  std::vector<AllocaInst *> passedVariables() const {
    DenseSet<AllocaInst *> OnStack;
    for (const auto &[Source, Each] : Routines)
      OnStack.insert(Each->OnStack.Variables.begin(), Each->OnStack.Variables.end());
    std::vector<AllocaInst *> Variables = snapshot<AllocaInst>(Entry);
    erase_if(Variables, [&](AllocaInst *Each) {
      return OnStack.contains(Each) || !canJoinFrames(*Each) ||
             !PointerMayBeCaptured(Each, true, true, 1000);
    });
    return Variables;
  }

  void replaceCalls(Routine &Own) {
    for (CallInst *Call : Own.Calls) {
      // Of several, any will do: they have the same slots.
      const Routine &Callee = *Routines[calleesOf(*Call).front()];
      BasicBlock *Before = Call->getParent(), *After = Before->splitBasicBlock(Call);
      Owners[After] = &Own;
      Before->getTerminator()->eraseFromParent();
      B.SetInsertPoint(Before);
      B.SetCurrentDebugLocation(Call->getDebugLoc());
      for (auto [Given, Parameter] : zip(Call->args(), Callee.Passes.Parameters))
        B.CreateStore(Given, Parameter);
      B.CreateStore(addCase(After), Callee.Passes.CalledFrom);
      if (Call->isIndirectCall()) {
        SharedChoice Choice = choiceFor(*Call);
        B.CreateStore(Call->getCalledOperand(), Choice.Target);
        jumpTo(Choice.Case);
      } else {
        jumpTo(Callee.Case);
      }
      B.SetInsertPoint(Call);
      if (Callee.Passes.Result)
        Call->replaceAllUsesWith(take(Callee.Passes.Result));
      Call->eraseFromParent();
    }
  }

  /// Where paths meet after a call, the switch is the only dominator, and a loop with a call has
  /// several entries. Structured control flow would need a level for each, so they become cases.
  void dispatchToJoins() {
    df_iterator_default_set<BasicBlock *> Seen;
    Seen.insert(Loop);
    DominatorTree Dominators(Entry);
    SmallVector<BasicBlock *> Joins;
    for (BasicBlock *Block : drop_begin(inverse_depth_first_ext(Again, Seen)))
      if (Dominators[Block] && Dominators[Block]->getIDom()->getBlock() == Loop &&
          !is_contained(predecessors(Block), Loop))
        Joins.push_back(Block);
    for (BasicBlock *Join : Joins) {
      SmallSetVector<BasicBlock *, 4> Sources;
      for (BasicBlock *From : predecessors(Join))
        if (!Dominators.dominates(Join, From))
          Sources.insert(From);
      // What comes from its own piece, as in a loop without calls, still goes straight to it.
      dispatchTo(*SplitBlockPredecessors(Join, Sources.getArrayRef(), ""), Sources.getArrayRef());
    }
  }

  void dispatchTo(BasicBlock &Join, ArrayRef<BasicBlock *> Sources) {
    auto Phis = to_vector(make_pointer_range(Join.phis()));
    Frames::Area *Home = Memory.addPassingArea();
    auto Variables =
        map_to_vector(Phis, [&](PHINode *Phi) { return addCarried(Phi->getType(), Home); });
    ConstantInt *Case = addCase(&Join);
    B.SetCurrentDebugLocation(Place);
    for (BasicBlock *From : Sources) {
      B.SetInsertPoint(BasicBlock::Create(Entry.getContext(), "", &Entry));
      From->getTerminator()->replaceSuccessorWith(&Join, B.GetInsertBlock());
      for (auto [Phi, Variable] : zip(Phis, Variables))
        B.CreateStore(Phi->getIncomingValueForBlock(From), Variable);
      jumpTo(Case);
    }
    Owners[&Join] = Owners.lookup(Join.getSingleSuccessor());
    B.SetInsertPoint(Join.getTerminator());
    for (auto [Phi, Variable] : zip(Phis, Variables))
      replaceAndErase(Phi, take(Variable));
  }

  void keepValuesAcrossCalls() {
    // What inlining makes of `__restrict` holds for one call only.
    for (Instruction &I : instructions(Entry))
      I.setMetadata(LLVMContext::MD_noalias, nullptr);
    for (auto [Source, Variable] : carryValues(*Loop)) {
      Routine *Owner = Owners.lookup(Source->getParent());
      if (Owner && Owner->IsRecursive) {
        Owner->OnStack.Variables.push_back(Variable);
      } else if (!isMatrixOperation(builtinOf(Source))) {
        Carried.push_back(Variable);
        Homes[Variable] = Owner ? Owner->Fixed : nullptr;
      }
    }
  }

  Function &Entry;
  Inliner &Inlined;
  bool FavorsSize;
  Frames &Memory;
  CallGraph Graph;
  IRBuilder<> B;
  DebugLoc Place;
  MapVector<Function *, std::unique_ptr<Routine>> Routines;
  DenseMap<BasicBlock *, Routine *> Owners;
  /// For the variables that can share their places.
  DenseMap<AllocaInst *, Frames::Area *> Homes;
  DenseMap<FunctionType *, Slots> SlotsByType;
  DenseMap<const MDNode *, SharedChoice> Choices;
  /// The variables that live through the dispatcher, and are not on the stack.
  std::vector<AllocaInst *> Carried;
  AllocaInst *Next = nullptr;
  BasicBlock *Loop = nullptr, *Again = nullptr;
  SwitchInst *Cases = nullptr;
};

bool mayCall(const CallInst &Call, const DenseSet<Function *> &Among) {
  return any_of(calleesOf(Call), [&](Function *Callee) { return Among.contains(Callee); });
}

/// The functions that cannot be shared, and those that call them at any depth.
DenseSet<Function *> leadingToUnshareable(const CallGraph &Graph) {
  DenseSet<Function *> Found;
  for (Function *F : Graph.functions())
    if (!canBeShared(*F))
      Found.insert(F);
  for (size_t Before = 0; Before != Found.size();) {
    Before = Found.size();
    for (Function *F : Graph.functions())
      if (any_of(callsWithBodies(*F), [&](CallInst *Call) { return mayCall(*Call, Found); }))
        Found.insert(F);
  }
  return Found;
}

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
  DenseSet<Function *> Unshareable = leadingToUnshareable(CallGraph(callsWithBodies(Entry)));
  for (Instruction *I : snapshotInOrder(Entry))
    if (auto *Call = dyn_cast<CallInst>(I);
        Call && mayReachBody(*Call) && !isCallOfUnknown(*Call) && !mayCall(*Call, Unshareable))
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
    Dispatcher(Entry, Context, Memory, Group).build(Group, blockBefore(Group, Dominators));
  }
  if (Entry.hasOptSize())
    noteExcludedKinds(Entry);
  Memory.finish();
  Context.Passes.run(Optimizer::List::CleanUpAddresses, Entry);
  return Error::success();
}

} // namespace vkkc
