// LLVM's own evaluator takes no loop and no allocation, which is what tables are made with. This
// one leaves arithmetic to LLVM's constant folding, and does only addresses and memory itself.

#include "Globals/Interpreter.h"

#include "Globals/InterpreterMemory.h"
#include "Globals/Marks.h"
#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/Memory.h"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/SaveAndRestore.h>

using namespace llvm;

namespace vkkc {
namespace {

using interpreter::Datum;

constexpr uint64_t MaxSteps = 20'000'000;
constexpr unsigned MaxCallDepth = 1000;

class Interpreter {
public:
  Interpreter(Function &First, Optimizer &Passes, GlobalVariable *Guard)
      : Layout(First.getDataLayout()), Memory(*First.getParent()), Passes(Passes), Guard(Guard) {}

  Error runAndCommit(BasicBlock &Start) {
    Prepared.insert(Start.getParent());
    Frame Values;
    TRY(run(Start, Values).takeError());
    Memory.commit();
    for (Function *F : Prepared)
      F->addFnAttr(InitializerMark);
    return Error::success();
  }

private:
  using Frame = DenseMap<Value *, Datum>;

  Expected<Datum> datumOf(Value *V, Frame &Values) {
    if (auto *Known = dyn_cast<Constant>(V))
      return Memory.datumOf(Known);
    if (auto Found = Values.find(V); Found != Values.end())
      return Found->second;
    auto *Variable = dyn_cast<AllocaInst>(V);
    if (!Variable || !Variable->isStaticAlloca())
      return createStringError("it depends on a variable of its function");
    TRY(Memory.allocate(rootBytes(Variable, Layout)).moveInto(Values[V]));
    Values[V].Target->Unknown.assign(Values[V].Target->Bytes.size(), true);
    return Values[V];
  }

  Error enter(BasicBlock &Block, BasicBlock &From, Frame &Values) {
    SmallVector<Datum> Incoming;
    for (PHINode &Phi : Block.phis())
      TRY(datumOf(Phi.getIncomingValueForBlock(&From), Values).moveInto(Incoming.emplace_back()));
    for (auto [Phi, Chosen] : zip(Block.phis(), Incoming))
      Values[&Phi] = Chosen;
    return Error::success();
  }

  static BasicBlock *successorOf(Instruction &I, ArrayRef<Datum> Operands) {
    if (auto *Switch = dyn_cast<SwitchInst>(&I); Switch && isa<ConstantInt>(Operands[0].Number))
      return Switch->findCaseValue(cast<ConstantInt>(Operands[0].Number))->getCaseSuccessor();
    if (!isa<BranchInst>(I))
      return nullptr;
    return I.getSuccessor(Operands.empty() || Operands[0].word() != 0 ? 0 : 1);
  }

  Expected<Datum> run(BasicBlock &Start, Frame &Values) {
    SmallVector<Datum> Operands;
    for (Instruction *I = Start.getFirstNonPHI();;) {
      if (++Steps > MaxSteps)
        return createStringError("it takes more than " + Twine(MaxSteps) + " steps");
      Operands.clear();
      for (Value *Each : I->operands())
        if (!isa<BasicBlock, MetadataAsValue, InlineAsm>(Each))
          TRY(datumOf(Each, Values).moveInto(Operands.emplace_back()));
      if (isa<ReturnInst>(I))
        return Operands.empty() ? Datum() : Operands[0];
      if (I->isTerminator()) {
        BasicBlock *Next = successorOf(*I, Operands);
        if (!Next)
          return createStringError("what it does is undefined");
        TRY(enter(*Next, *I->getParent(), Values));
        I = Next->getFirstNonPHI();
        continue;
      }
      Datum Result;
      TRY(execute(*I, Operands).moveInto(Result));
      if (Depth == 0 && isa<StoreInst>(I) && I->getOperand(1) == Guard)
        return Datum();
      Values[I] = Result;
      I = I->getNextNode();
    }
  }

  static Expected<Datum> done(Error Failure) {
    return Failure ? Expected<Datum>(std::move(Failure)) : Datum();
  }

  Expected<Datum> execute(Instruction &I, MutableArrayRef<Datum> Operands) {
    switch (I.getOpcode()) {
    case Instruction::Alloca:
      return Memory.allocate(Layout.getTypeAllocSize(cast<AllocaInst>(I).getAllocatedType()) *
                             Operands[0].word());
    case Instruction::Load: return Memory.load(Operands[0], I.getType());
    case Instruction::Store: return done(Memory.store(Operands[1], Operands[0]));
    case Instruction::GetElementPtr: return advance(cast<GetElementPtrInst>(I), Operands);
    case Instruction::Call:
      if (cast<CallInst>(I).isInlineAsm())
        return createStringError("it has inline assembly");
      return call(cast<CallInst>(I), Operands.back(), Operands.drop_back());
    case Instruction::Freeze: return Operands[0];
    case Instruction::PtrToInt:
    case Instruction::IntToPtr:
      if (Operands[0].Target && Layout.getTypeSizeInBits(I.getType()) != 64)
        return createStringError("it takes a part of an address");
      return Datum{ConstantFoldIntegerCast(Operands[0].Number,
                                           isa<IntToPtrInst>(I) ? Layout.getIntPtrType(I.getType())
                                                                : I.getType(),
                                           false, Layout),
                   Operands[0].Target};
    case Instruction::Select:
      if (!I.getOperand(0)->getType()->isVectorTy())
        return Operands[Operands[0].word() != 0 ? 1 : 2];
      [[fallthrough]];
    default: return compute(I, Operands);
    }
  }

  Datum advance(GetElementPtrInst &Step, ArrayRef<Datum> Operands) {
    uint64_t Offset = Operands[0].word();
    gep_type_iterator Indexed = gep_type_begin(Step);
    for (const Datum &Index : Operands.drop_front()) {
      int64_t Count =
          SignExtend64(Index.word(), std::min(64U, Index.Number->getType()->getScalarSizeInBits()));
      StructType *Struct = Indexed.getStructTypeOrNull();
      Offset += Struct ? Layout.getStructLayout(Struct)->getElementOffset(Count)
                       : Count * Indexed.getSequentialElementStride(Layout);
      ++Indexed;
    }
    return Memory.address(Operands[0].Target, Offset);
  }

  /// Of an operation on addresses: what its result leads into, which may be nothing.
  static Expected<interpreter::Object *> targetOf(Instruction &I, ArrayRef<Datum> Operands) {
    interpreter::Object *Left = Operands.front().Target, *Right = Operands.back().Target;
    uint64_t Mask = Operands.back().word();
    if (I.getOpcode() == Instruction::Add && !(Left && Right))
      return Left ? Left : Right;
    if (I.getOpcode() == Instruction::Sub && (!Right || Left == Right))
      return Right ? nullptr : Left;
    // To test its alignment, or to round it.
    if (I.getOpcode() == Instruction::And && !Right && (Mask < 16 || ~Mask < 16))
      return Mask < 16 ? nullptr : Left;
    return createStringError("it computes with addresses");
  }

  Expected<Datum> compute(Instruction &I, ArrayRef<Datum> Operands) {
    auto Numbers = map_to_vector(Operands, [](const Datum &Each) { return Each.Number; });
    Datum Result;
    if (auto *Comparison = dyn_cast<CmpInst>(&I)) {
      // Any order of the objects will do that keeps null first.
      if (Operands[0].Target != Operands[1].Target)
        for (unsigned Side : {0, 1})
          Numbers[Side] = Memory.address(nullptr, rankOf(Operands[Side].Target)).Number;
      Result.Number = ConstantFoldCompareInstOperands(Comparison->getPredicate(), Numbers[0],
                                                      Numbers[1], Layout);
    } else {
      if (any_of(Operands, [](const Datum &Each) { return Each.Target != nullptr; }))
        TRY(targetOf(I, Operands).moveInto(Result.Target));
      Result.Number = ConstantFoldInstOperands(&I, Numbers, Layout);
    }
    if (!Result.Number || isa<ConstantExpr>(Result.Number))
      return createStringError(Twine("it has the operation '") + I.getOpcodeName() + "'");
    return Result;
  }

  uint64_t rankOf(interpreter::Object *Each) {
    return Each ? Ranks.try_emplace(Each, Ranks.size() + 1).first->second : 0;
  }

  Expected<Datum> callIntrinsic(IntrinsicInst &Call, ArrayRef<Datum> Arguments) {
    if (isa<MemSetInst>(Call))
      return done(Memory.fill(Arguments[0], Arguments[1].word(), Arguments[2].word()));
    if (isa<MemTransferInst>(Call))
      return done(Memory.copy(Arguments[0], Arguments[1], Arguments[2].word()));
    switch (Call.getIntrinsicID()) {
    case Intrinsic::expect:
    case Intrinsic::launder_invariant_group: return Arguments[0];
    case Intrinsic::is_constant: return Datum{ConstantInt::getFalse(Call.getContext())};
    case Intrinsic::objectsize: return Memory.address(nullptr, Arguments[1].word() - 1);
    default:
      return Call.isAssumeLikeIntrinsic() ? Memory.address(nullptr, 0)
                                          : callForNumbers(Call, Arguments);
    }
  }

  Expected<Datum> callForNumbers(CallInst &Call, ArrayRef<Datum> Arguments) {
    Function *Callee = Call.getCalledFunction();
    if (!Callee || builtinOf(&Call) != Builtin::None)
      return createStringError("it faults, or needs a running kernel");
    auto Numbers = map_to_vector(Arguments, [](const Datum &Each) { return Each.Number; });
    StringRef Name = Callee->getName();
    Constant *Result = evaluateMath(Name.consume_front("llvm.") ? Name.split('.').first : Name,
                                    Numbers, Call.getType());
    if (!Result && Callee->isIntrinsic() &&
        none_of(Arguments, [](const Datum &Each) { return Each.Target; }))
      Result = ConstantFoldCall(&Call, Callee, Numbers);
    if (!Result)
      return createStringError("it calls '" + demangle(Callee->getName()) + "'");
    return Datum{Result};
  }

  /// The device library's own allocator needs a kernel's heap.
  std::optional<Expected<Datum>> callAllocator(const Function &Callee, ArrayRef<Datum> Arguments) {
    StringRef Name = Callee.getName();
    if (Name == "free" || Name == "__cxa_atexit")
      return Memory.address(nullptr, 0);
    if (Name == "malloc" || Name == "aligned_alloc")
      return Memory.allocate(Arguments.back().word());
    if (Name != "realloc")
      return std::nullopt;
    Expected<Datum> Larger = Memory.allocate(Arguments[1].word());
    if (Larger && Arguments[0].Target)
      if (Error Failure = Memory.copy(
              *Larger, Arguments[0],
              std::min<uint64_t>(Arguments[0].Target->Bytes.size(), Arguments[1].word())))
        return Failure;
    return Larger;
  }

  Expected<Datum> call(CallInst &Call, Datum Called, ArrayRef<Datum> Arguments) {
    if (auto *Intrinsic = dyn_cast<IntrinsicInst>(&Call))
      return callIntrinsic(*Intrinsic, Arguments);
    auto *Callee = Called.Target ? dyn_cast_or_null<Function>(Called.Target->Global) : nullptr;
    if (!Callee || Callee->getFunctionType() != Call.getFunctionType())
      return createStringError("it calls what is no function");
    if (std::optional<Expected<Datum>> Allocated = callAllocator(*Callee, Arguments))
      return std::move(*Allocated);
    if (Callee->isDeclaration())
      return callForNumbers(Call, Arguments);
    if (Depth == MaxCallDepth)
      return createStringError("its calls nest too deeply");
    if (Prepared.insert(Callee).second)
      Passes.run(Optimizer::List::CleanUp, *Callee);
    Frame Values;
    for (auto [Parameter, Given] : zip(Callee->args(), Arguments)) {
      Datum &Own = Values[&Parameter] = Given;
      if (Type *Copied = Parameter.getParamByValType()) {
        TRY(Memory.allocate(Layout.getTypeAllocSize(Copied)).moveInto(Own));
        TRY(Memory.copy(Own, Given, Layout.getTypeAllocSize(Copied)));
      }
    }
    SaveAndRestore Deeper(Depth, Depth + 1);
    return run(Callee->getEntryBlock(), Values);
  }

  const DataLayout &Layout;
  interpreter::Memory Memory;
  Optimizer &Passes;
  GlobalVariable *Guard;
  DenseSet<Function *> Prepared;
  DenseMap<interpreter::Object *, uint64_t> Ranks;
  uint64_t Steps = 0;
  unsigned Depth = 0;
};

} // namespace

Error evaluateCall(Function &F, Optimizer &Passes) {
  Passes.run(Optimizer::List::CleanUp, F);
  return Interpreter(F, Passes, nullptr).runAndCommit(F.getEntryBlock());
}

Error evaluateUntilSet(BasicBlock &Start, GlobalVariable &Guard, Optimizer &Passes) {
  return Interpreter(*Start.getParent(), Passes, &Guard).runAndCommit(Start);
}

} // namespace vkkc
