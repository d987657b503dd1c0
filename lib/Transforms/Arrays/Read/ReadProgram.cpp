#include "Arrays/Read/ReadProgram.h"

#include "Arrays/ArrayBuiltins.h"
#include "Arrays/Read/Captures.h"
#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"
#include "vkkc/Transforms/Arrays.h"

#include <llvm/Analysis/ValueTracking.h>

#include <map>

using namespace llvm;

namespace vkkc::arrays {
namespace {

Error refuse(const Instruction &At, const Twine &Reason) {
  return errorAt(At, "cannot schedule this: " + Reason);
}

template <class... Kind> bool pointsOnlyInto(const Value *Pointer) {
  SmallVector<const Value *> Roots;
  getUnderlyingObjects(Pointer, Roots, nullptr, 0);
  return all_of(Roots, IsaPred<Kind...>);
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

Error refuseSharedMemory(Function &Entry) {
  Instruction *First = nullptr;
  forEachGlobal(Entry, [&](GlobalValue &Global, Instruction &User) {
    if (!First && isSharedArray(&Global))
      First = &User;
  });
  return First ? refuse(*First, "an array kernel has no shared arrays") : Error::success();
}

class Reader {
public:
  Reader(Function &Entry, const PassContext &Context, HostTranslator &Host, Program &Into)
      : Entry(Entry), Context(Context), Host(Host), Into(Into) {}

  Error run() {
    TRY(refuseSharedMemory(Entry));
    for (Instruction *I : snapshotInOrder(Entry)) {
      TRY(checkRepeatable(*I));
      auto *Call = dyn_cast<CallInst>(I);
      if (Call && Call->isIndirectCall())
        return refuse(*I, "the function that this calls is not known");
      ArrayBuiltin Which = arrayBuiltinOf(I);
      if (Which == ArrayBuiltin::Capture)
        LastCapture = Call;
      else if (Which == ArrayBuiltin::Reserve)
        TRY(checkExtents(*Call, Values(Call->arg_begin() + 2, Call->arg_end())));
      else if (nodeKindOf(Which))
        TRY(readNode(*Call));
      else if (isStatement(Which))
        TRY(readStatement(*Call));
    }
    return Error::success();
  }

private:
  /// Returns whether it reads memory other than its operands.
  Expected<bool> readElementFunction(Function &F) {
    if (auto Found = ReadsCaptures.find(&F); Found != ReadsCaptures.end())
      return Found->second;
    TRY(Context.Calls.flatten(F));
    TRY(keepArrayLoops(F, Context));
    bool Reads = false;
    for (Instruction &I : instructions(F)) {
      TRY(checkRepeatable(I));
      auto [Read, Written] = pointersOf(I);
      if (Written && !pointsOnlyInto<llvm::Argument, AllocaInst>(Written))
        return refuse(I, "a callable in an expression cannot write through what it captures");
      Reads |= (Read && !pointsOnlyInto<llvm::Argument, AllocaInst, Constant>(Read)) ||
               (isa<CallInst>(I) && cast<CallInst>(I).isIndirectCall());
    }
    return ReadsCaptures[&F] = Reads;
  }

  static Error checkArray(CallInst &Call, Value *First, bool IsWritten) {
    Value *Root = getUnderlyingObject(First, 0);
    if (isa<llvm::Argument>(Root) && IsWritten && isReadOnly(Root))
      return errorAt(Call, "this writes to '" + Root->getName() + "', which is const");
    if (isa<llvm::Argument>(Root) || arrayBuiltinOf(Root) == ArrayBuiltin::Region ||
        (!IsWritten && isa<GlobalVariable>(Root) && !isSharedArray(Root)))
      return Error::success();
    return refuse(Call, "each array in an array kernel's statements must be an argument, a "
                        "temporary or a constant table, not a local array or a view that is kept "
                        "in one");
  }

  /// The instruction that keeps the host from knowing an integer.
  Instruction *unknownPartOf(Instruction *Whole) {
    for (Value *Operand : Whole->operands())
      if (auto *Part = dyn_cast<Instruction>(Operand);
          Part && Part->getType()->isIntegerTy() && !isa<PHINode>(Whole) && !Host.of(Part))
        return unknownPartOf(Part);
    return Whole;
  }

  Error checkExtents(CallInst &Call, ArrayRef<Value *> Extents) {
    for (Value *Extent : Extents) {
      if (Host.of(Extent))
        continue;
      Instruction *Part =
          isa<Instruction>(Extent) ? unknownPartOf(cast<Instruction>(Extent)) : &Call;
      StringRef Cause = isa<PHINode>(Part) ? "a branch or a loop that the device decides"
                        : isa<FPToSIInst, FPToUIInst, FCmpInst>(Part) ? "floating-point numbers"
                        : builtinOf(Part) == Builtin::Parameter       ? "a member of a struct"
                        : isa<LoadInst>(Part) || arrayBuiltinOf(Part) != ArrayBuiltin::None
                            ? "the elements of an array"
                            : "an operation that the host cannot do";
      return refuse(Call, "a shape must follow from extents, integer parameters and loop counters, "
                          "but this one depends on " +
                              Cause + ", at line " + Twine(CallChain::of(*Part).userFrame().Line));
    }
    return Error::success();
  }

  /// One value for all the integers that the host finds equal, so that equal nodes are one.
  Values unified(ArrayRef<Value *> Numbers) {
    Values Result;
    for (Value *Number : Numbers) {
      HostTranslator::Maybe Known = Host.of(Number);
      Result.push_back(Known ? Host.emit(*Known) : Number);
    }
    return Result;
  }

  Value *unified(Value *Pointer) {
    HostTranslator::Maybe Offset = Host.offsetOf(Pointer);
    if (!Offset)
      return Pointer;
    return Pointers.try_emplace({getUnderlyingObject(Pointer, 0), Offset->digest()}, Pointer)
        .first->second;
  }

  void findCaptured(Statement &Of) const {
    SetVector<Value *> Found;
    for (Value *Word : valueWordsOf(Of.At))
      findAddressesIn(Word, Found);
    if (LastCapture && any_of(Found, IsaPred<AllocaInst>)) {
      Of.Capture = LastCapture;
      for (Value *Word : LastCapture->args())
        findAddressesIn(Word, Found);
    }
    Found.remove_if(IsaPred<AllocaInst>);
    Of.Captured.assign(Found.begin(), Found.end());
  }

  Error readStatement(CallInst &Call) {
    Values Arguments(Call.arg_begin(), Call.arg_end());
    ArrayBuiltin Which = arrayBuiltinOf(&Call);
    Statement &Found = Into.Statements[&Call];
    Found = {&Call, {Host.emit(1)}, nullptr, Made.lookup(Arguments[1])};
    findCaptured(Found);
    if (Which == ArrayBuiltin::Dispatch) {
      Found.Source = Made.lookup(Arguments[DispatchClosure]);
      Found.Extents = {Arguments[DispatchGroups]};
      return checkExtents(Call, Found.Extents);
    }
    for (Value *Root : Found.Captured)
      if (!is_contained(Into.Captured, Root))
        Into.Captured.push_back(Root);
    if (Which == ArrayBuiltin::Assign) {
      Values Shape = unified(ArrayRef(Arguments).drop_front(2));
      Found.Extents = ArrayRef(Shape).take_front(Shape.size() / 2);
      Found.Target = Into.Nodes.load(*Found.Source, unified(Arguments[0]),
                                     ArrayRef(Shape).take_back(Shape.size() / 2));
      TRY(checkArray(Call, Arguments[0], true));
    }
    return checkExtents(Call, Found.Extents);
  }

  Error readNode(CallInst &Call) {
    Node New;
    New.Is = *nodeKindOf(arrayBuiltinOf(&Call));
    New.Bytes = constantOperand<unsigned>(Call, 0);
    New.Alignment = constantOperand<unsigned>(Call, 1);
    unsigned Next = 2;
    if (New.Is == Node::Kind::Load) {
      New.First = unified(Call.getArgOperand(Next++));
      TRY(checkArray(Call, New.First, false));
    } else if (New.Is == Node::Kind::Map || New.Is == Node::Kind::Reduce) {
      New.Callee = cast<Function>(Call.getArgOperand(Next++));
      TRY(readElementFunction(*New.Callee).moveInto(New.ReadsCaptures));
    }
    for (Value *Argument : drop_begin(Call.args(), Next)) {
      if (const Node *Operand = Made.lookup(Argument))
        New.Operands.push_back(Operand);
      else
        New.Numbers.push_back(Argument);
    }
    if (New.Is != Node::Kind::Value)
      New.Numbers = unified(New.Numbers);
    Made[&Call] = Into.Nodes.add(New);
    bool HasExtents = New.Is == Node::Kind::Reduce || New.Is == Node::Kind::Gather;
    return HasExtents ? checkExtents(Call, New.Numbers) : Error::success();
  }

  Function &Entry;
  const PassContext &Context;
  HostTranslator &Host;
  Program &Into;
  DenseMap<Value *, const Node *> Made;
  DenseMap<Function *, bool> ReadsCaptures;
  std::map<std::pair<Value *, Expression::Digest>, Value *> Pointers;
  CallInst *LastCapture = nullptr;
};

} // namespace

Error readProgram(Function &Entry, const PassContext &Context, HostTranslator &Host,
                  Program &Into) {
  return Reader(Entry, Context, Host, Into).run();
}

} // namespace vkkc::arrays
