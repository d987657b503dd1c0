// Every step replays the scalar code that comes before it, in every invocation. So that code may
// have no effect but on private variables, and may read nothing that a step writes: its accesses to
// buffers become statements of one element.

#include "Arrays/Read/ReadProgram.h"

#include "Arrays/ArrayBuiltins.h"
#include "Arrays/Read/CheckShapes.h"
#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"
#include "vkkc/Transforms/Arrays.h"
#include "vkkc/Transforms/Prepare.h"

#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace vkkc::arrays {
namespace {

Error refuse(const Instruction &At, const Twine &Reason) {
  return errorAt(At, "cannot schedule this: " + Reason);
}

SmallVector<const Value *> rootsOf(const Value *Pointer) {
  SmallVector<const Value *> Roots;
  getUnderlyingObjects(Pointer, Roots, nullptr, 0);
  return Roots;
}

template <class... Kind> bool pointsOnlyInto(const Value *Pointer) {
  return all_of(rootsOf(Pointer), [](const Value *Root) { return isa<Kind...>(Root); });
}

/// The pointer that a load, store or copy reads through, and the one that it writes through.
std::pair<Value *, Value *> pointersOf(Instruction &I) {
  if (auto *Copy = dyn_cast<MemIntrinsic>(&I))
    return {isa<MemTransferInst>(I) ? Copy->getArgOperand(1) : nullptr, Copy->getRawDest()};
  Value *Pointer = getLoadStorePointerOperand(&I);
  return {isa<LoadInst>(I) ? Pointer : nullptr, isa<StoreInst>(I) ? Pointer : nullptr};
}

/// Neither scalar code nor an element function knows which invocation runs it, or how often.
Error checkRepeatable(Instruction &I) {
  Builtin Which = builtinOf(&I);
  if (isCollective(I) || is_contained({Builtin::Id, Builtin::Atomic, Builtin::Fence}, Which))
    return refuse(I, "an array kernel has no ids, barriers, atomics or subgroup operations; "
                     "use a [[vkk::kernel]]");
  auto *Call = dyn_cast<CallInst>(&I);
  if (Call && Call->getCalledOperand()->getName() == "printf")
    return refuse(I, "an array kernel cannot print");
  return Error::success();
}

bool escapes(Value *Pointer, SmallPtrSetImpl<Value *> &Seen) {
  return Seen.insert(Pointer).second && any_of(Pointer->users(), [&](User *U) {
           return isa<PtrToIntInst>(U) || (isa<StoreInst>(U) && U->getOperand(0) == Pointer) ||
                  (isa<GetElementPtrInst, PHINode, SelectInst>(U) && escapes(U, Seen));
         });
}

/// Rewrites a load or store as the calls that the headers would make for a view of one element.
void makeStatement(Instruction &I) {
  IRBuilder<> B(&I);
  Type *Ty = getLoadStoreType(&I);
  uint64_t Size = I.getDataLayout().getTypeStoreSize(Ty);
  Value *Bytes = B.getInt32(Size);
  Value *Alignment = B.getInt32(commonAlignment(getLoadStoreAlignment(&I), Size).value());
  Value *Pointer = getLoadStorePointerOperand(&I);
  if (isa<StoreInst>(I)) {
    Value *Source = emitArrayBuiltin(B, ArrayBuiltin::Value, {Bytes, Alignment, I.getOperand(0)});
    emitArrayBuiltin(B, ArrayBuiltin::Assign, {Pointer, Source, emitIndex(B, 1), emitIndex(B, 0)});
    I.eraseFromParent();
    return;
  }
  AllocaInst *Result = createVariable(*I.getFunction(), Ty);
  Result->setAlignment(std::max(Result->getAlign(), getLoadStoreAlignment(&I)));
  Value *Source =
      emitArrayBuiltin(B, ArrayBuiltin::Load, {Bytes, Alignment, Pointer, emitIndex(B, 0)});
  emitArrayBuiltin(B, ArrayBuiltin::Evaluate, {Result, Source});
  I.setOperand(0, Result);
}

class Reader {
public:
  Reader(Function &Entry, const PassContext &Context, HostTranslator &Host, Program &Into)
      : Entry(Entry), Context(Context), Description(Context.Description), Host(Host), Into(Into) {}

  Error run() {
    for (llvm::Argument &Buffer : Entry.args())
      if (SmallPtrSet<Value *, 8> Seen; escapes(&Buffer, Seen))
        Into.Captured.push_back(&Buffer);
    for (Instruction *I : snapshotInOrder(Entry))
      if (Error Failure = readScalarCode(*I))
        return Failure;
    for (Instruction *I : snapshotInOrder(Entry))
      if (nodeKindOf(arrayBuiltinOf(I)) || isStatement(arrayBuiltinOf(I)))
        if (Error Failure = readCall(cast<CallInst>(*I)))
          return Failure;
    for (Instruction *Read : ReplayedReads)
      if (Error Failure = checkNeverWritten(*Read))
        return Failure;
    return Error::success();
  }

private:
  Error checkRunsOnce(Instruction &I) {
    if (Host.isInLoop(I.getParent()))
      return refuse(I, "a loop around array statements, or around writes to a buffer, needs a "
                       "small constant count");
    if (!Host.runsOnce(I.getParent()))
      return refuse(I, "an array statement, or a write to a buffer, cannot depend on a run-time "
                       "condition; use vkk::where");
    return Error::success();
  }

  Error readScalarCode(Instruction &I) {
    if (Error Failure = checkRepeatable(I))
      return Failure;
    if (auto *Call = dyn_cast<CallInst>(&I); Call && Call->getCalledFunction()) {
      Function *Callee = Call->getCalledFunction();
      Into.ScalarCodeFaults |= isAbort(*Callee) || !Callee->isDeclaration() ||
                               (!Call->willReturn() && !Callee->isIntrinsic());
    } else if (Call) {
      return refuse(I, "the function that this calls is not known");
    }
    auto [Read, Written] = pointersOf(I);
    if (Read && pointsOnlyInto<AllocaInst, Constant>(Read))
      Read = nullptr;
    if (Written && pointsOnlyInto<AllocaInst>(Written))
      Written = nullptr;
    if (!Read && !Written)
      return Error::success();
    if (Written)
      if (Error Failure = checkRunsOnce(I))
        return Failure;
    Value *Pointer = Written ? Written : Read;
    if (isa<LoadInst, StoreInst>(I) && Host.runsOnce(I.getParent()) &&
        isa<llvm::Argument>(getUnderlyingObject(Pointer, 0)) && !isInServiceBuffer(Pointer))
      makeStatement(I);
    else if (!Written && pointsOnlyInto<llvm::Argument, AllocaInst, Constant>(Read))
      ReplayedReads.push_back(&I);
    else
      return refuse(I, "it is not known which array this access goes to");
    return Error::success();
  }

  bool isInServiceBuffer(Value *Pointer) {
    return getUnderlyingObject(Pointer, 0) == serviceBuffer(Entry);
  }

  Error checkNeverWritten(Instruction &Read) {
    for (const Value *Root : rootsOf(pointersOf(Read).first)) {
      const Argument *Source = argumentOf(Root, Description);
      for (const Statement &Each : Into.Statements) {
        if (!Source || !Each.Target)
          continue;
        const Argument *Target =
            argumentOf(getUnderlyingObject(Each.Target->First, 0), Description);
        if (Target == Source)
          return refuse(Read, "scalar code in a loop or a branch cannot read '" + Source->Name +
                                  "', which the kernel writes");
        require(Description,
                !Expression::between(Expression::Op::Overlaps, Source->Name, Target->Name), Read,
                "'" + Target->Name + "' must not overlap '" + Source->Name +
                    "', which scalar code reads");
      }
    }
    return Error::success();
  }

  /// Returns whether it reads memory other than its operands.
  Expected<bool> readElementFunction(Function &F) {
    if (auto Found = ReadsCaptures.find(&F); Found != ReadsCaptures.end())
      return Found->second;
    if (Error Failure = Context.Calls.flatten(F))
      return Failure;
    if (Error Failure = keepArrayLoops(F, Context))
      return Failure;
    bool Reads = false;
    for (Instruction &I : instructions(F)) {
      if (Error Failure = checkRepeatable(I))
        return Failure;
      auto [Read, Written] = pointersOf(I);
      if (Written && !pointsOnlyInto<llvm::Argument, AllocaInst>(Written))
        return refuse(I, "a callable in an expression cannot write through what it captures");
      Reads |= (Read && !pointsOnlyInto<llvm::Argument, AllocaInst, Constant>(Read)) ||
               (isa<CallInst>(I) && cast<CallInst>(I).isIndirectCall());
    }
    return ReadsCaptures[&F] = Reads;
  }

  Error checkArray(CallInst &Call, Value *First, bool IsWritten) {
    Value *Root = getUnderlyingObject(First, 0);
    if (isa<llvm::Argument>(Root) && IsWritten && isReadOnly(Root))
      return errorAt(Call, "this writes to '" + Root->getName() + "', which is const");
    if (isa<llvm::Argument>(Root) ||
        (!IsWritten && isa<GlobalVariable>(Root) && !isSharedArray(Root)))
      return Error::success();
    return refuse(Call, "each array in an array kernel's statements must be a constant table or "
                        "one known argument, not a local array or one chosen at run time");
  }

  Error checkExtents(CallInst &Call, ArrayRef<Value *> Extents) {
    if (all_of(Extents, [&](Value *Extent) { return Host.of(Extent).has_value(); }))
      return Error::success();
    return unknownShapeError(Call);
  }

  Error readStatement(CallInst &Call) {
    Values Arguments(Call.arg_begin(), Call.arg_end());
    Statement Found{&Call, {Host.emit(1)}, nullptr, Made.lookup(Arguments[1])};
    if (arrayBuiltinOf(&Call) == ArrayBuiltin::Assign) {
      ArrayRef<Value *> Shape = ArrayRef(Arguments).drop_front(2);
      Found.Extents = Shape.take_front(Shape.size() / 2);
      Found.Target =
          Into.Nodes.load(*Found.Source, Arguments[0], Shape.take_back(Shape.size() / 2));
      if (Error Failure = checkArray(Call, Arguments[0], true))
        return Failure;
    }
    Into.Statements.push_back(Found);
    return checkExtents(Call, Found.Extents);
  }

  Error readCall(CallInst &Call) {
    if (Error Failure = checkRunsOnce(Call))
      return Failure;
    ArrayBuiltin Which = arrayBuiltinOf(&Call);
    if (isStatement(Which))
      return readStatement(Call);

    Node New;
    New.Is = *nodeKindOf(Which);
    New.Bytes = constantOperand<unsigned>(Call, 0);
    New.Alignment = constantOperand<unsigned>(Call, 1);
    unsigned Next = 2;
    if (Which == ArrayBuiltin::Load) {
      New.First = Call.getArgOperand(Next++);
      if (Error Failure = checkArray(Call, New.First, false))
        return Failure;
    } else if (Which == ArrayBuiltin::Map || Which == ArrayBuiltin::Reduce) {
      New.Callee = cast<Function>(Call.getArgOperand(Next++));
      if (Error Failure = readElementFunction(*New.Callee).moveInto(New.ReadsCaptures))
        return Failure;
    }
    for (Value *Argument : drop_begin(Call.args(), Next)) {
      if (const Node *Operand = Made.lookup(Argument))
        New.Operands.push_back(Operand);
      else
        New.Numbers.push_back(Argument);
    }
    Made[&Call] = Into.Nodes.add(New);
    return Which == ArrayBuiltin::Reduce ? checkExtents(Call, New.Numbers) : Error::success();
  }

  Function &Entry;
  const PassContext &Context;
  Kernel &Description;
  HostTranslator &Host;
  Program &Into;
  DenseMap<Value *, const Node *> Made;
  DenseMap<Function *, bool> ReadsCaptures;
  std::vector<Instruction *> ReplayedReads;
};

} // namespace

Error readProgram(Function &Entry, const PassContext &Context, HostTranslator &Host,
                  Program &Into) {
  return Reader(Entry, Context, Host, Into).run();
}

} // namespace vkkc::arrays
