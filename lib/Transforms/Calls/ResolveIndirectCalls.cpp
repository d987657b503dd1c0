// Finds, for each value, the functions and constant tables whose address it may hold, until nothing
// changes. A load from a constant table gives what the table holds; a load from other memory gives
// any address that the kernel puts in memory. A function that a call may reach is searched too,
// since it may store or return the next one.

#include "vkkc/Transforms/Calls.h"

#include "Calls/CallGraph.h"
#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>

using namespace llvm;

namespace vkkc {
namespace {

constexpr int64_t AnyOffset = std::numeric_limits<int64_t>::min() / 2;
/// Past this a pointer is taken to lead anywhere in its table, so that a walk is not followed on.
constexpr unsigned MaxOffsets = 16;
/// Calls through pointers may nest this deep.
constexpr unsigned MaxLevels = 16;

struct Places {
  MapVector<GlobalValue *, SmallSetVector<int64_t, 2>> Offsets;
  /// Whether the value may also be anything else, such as the address of a variable.
  bool IsOpen = false;

  bool add(GlobalValue *Global, int64_t Offset) {
    auto &Known = Offsets[Global];
    if (Known.contains(AnyOffset) || !Known.insert(Offset))
      return false;
    if (Known.size() > MaxOffsets)
      Known.insert(AnyOffset);
    return true;
  }

  bool add(const Places &Other, int64_t Shift = 0) {
    bool Changed = Other.IsOpen && !std::exchange(IsOpen, true);
    for (const auto &[Global, Known] : Other.Offsets)
      for (int64_t Offset : Known)
        Changed |=
            add(Global, Offset == AnyOffset || Shift == AnyOffset ? AnyOffset : Offset + Shift);
    return Changed;
  }
};

bool mayHoldAddress(const Type *Ty) {
  return Ty->isPtrOrPtrVectorTy() || Ty->isIntOrIntVectorTy(64) || Ty->isAggregateType();
}

constexpr StringLiteral ClassNote = "vkk.class";

/// The places that can be the virtual table of an object of the class.
Places tablesOfClass(const Places &Among, const Metadata *Class) {
  Places Kept{{}, Among.IsOpen};
  for (const auto &[Global, Offsets] : Among.Offsets) {
    SmallVector<MDNode *> Served;
    if (auto *Table = dyn_cast<GlobalVariable>(Global))
      Table->getMetadata(LLVMContext::MD_type, Served);
    for (const MDNode *Each : Served)
      if (int64_t Offset = mdconst::extract<ConstantInt>(Each->getOperand(0))->getSExtValue();
          Each->getOperand(1) == Class && (Offsets.contains(Offset) || Offsets.contains(AnyOffset)))
        Kept.add(Global, Offset);
  }
  return Kept;
}

class Tracer {
public:
  Tracer(Function &Entry, Inliner &Calls) : Layout(Entry.getDataLayout()), Calls(Calls) {
    Searched.insert(&Entry);
    for (llvm::Argument &Buffer : Entry.args())
      Known[&Buffer].IsOpen = true;
    InMemory.IsOpen = true;
  }

  Error run() {
    while (std::exchange(Changed, false)) {
      for (Function *F : Searched)
        for (Instruction &I : instructions(*F))
          visit(I);
      // In its raw form a function passes everything through memory.
      for (Function *Callee : Reached.takeVector()) {
        if (!Searched.insert(Callee))
          continue;
        if (Error Failure = Calls.flattenOnce(*Callee))
          return Failure;
        Changed = true;
      }
    }
    return Error::success();
  }

  Places placesOf(Value *V) {
    if (!isa<Constant>(V))
      return Known.lookup(V);
    if (auto *Global = dyn_cast<GlobalValue>(V)) {
      auto *Variable = dyn_cast<GlobalVariable>(Global);
      Places Itself{{}, Variable && !(Variable->isConstant() && Variable->hasInitializer())};
      if (!Variable || (!Itself.IsOpen && Variable->getInitializer()->needsRelocation()))
        Itself.add(Global, 0);
      return Itself;
    }
    return isa<ConstantExpr, ConstantAggregate>(V) ? derive(*cast<User>(V)) : Places();
  }

  SmallSetVector<Function *, 4> calleesOf(CallInst &Call) {
    SmallSetVector<Function *, 4> Callees;
    for (const auto &Place : placesOf(Call.getCalledOperand()).Offsets)
      if (auto *Callee = dyn_cast_or_null<Function>(Place.first->getAliaseeObject());
          Callee && Callee->getFunctionType() == Call.getFunctionType())
        Callees.insert(Callee);
    return Callees;
  }

  ArrayRef<Function *> functions() const { return Searched.getArrayRef(); }

private:
  void visit(Instruction &I) {
    if (auto *Store = dyn_cast<StoreInst>(&I))
      Changed |= InMemory.add(placesStoredBy(*Store));
    else if (auto *Copy = dyn_cast<MemTransferInst>(&I))
      Changed |= InMemory.add(load(Copy->getSource(), nullptr));
    else if (auto *Call = dyn_cast<CallInst>(&I); Call && mayReachBody(*Call))
      follow(*Call);
    else if (auto *Return = dyn_cast<ReturnInst>(&I); Return && Return->getReturnValue())
      note(I.getFunction(), placesOf(Return->getReturnValue()));
    else if (builtinOf(&I) == Builtin::Atomic)
      Changed |= InMemory.add(placesOf(I.getOperand(AtomicValue)));
    if (mayHoldAddress(I.getType()))
      note(&I, derive(I));
  }

  Places placesStoredBy(StoreInst &Store) {
    // A loop that copies bytes moves addresses too.
    auto *Byte = dyn_cast<LoadInst>(Store.getValueOperand());
    return Byte && Byte->getType()->isIntegerTy(8) ? derive(*Byte)
                                                   : placesOf(Store.getValueOperand());
  }

  void note(Value *V, const Places &More) { Changed |= Known[V].add(More); }

  void follow(CallInst &Call) {
    for (Function *Callee : calleesOf(Call)) {
      if (Callee->isDeclaration())
        continue;
      Reached.insert(Callee);
      for (auto [Parameter, Passed] : zip(Callee->args(), Call.args()))
        note(&Parameter, placesOf(Passed));
      note(&Call, Known.lookup(Callee));
    }
  }

  Places derive(User &Made) {
    Places Result;
    if (auto *Step = dyn_cast<GEPOperator>(&Made)) {
      APInt Bytes(64, 0);
      Result.add(placesOf(Step->getPointerOperand()),
                 Step->accumulateConstantOffset(Layout, Bytes) ? Bytes.getSExtValue() : AnyOffset);
    } else if (auto *Load = dyn_cast<LoadInst>(&Made)) {
      Result = load(Load->getPointerOperand(), Load->getType());
      if (const MDNode *Class = Load->getMetadata(ClassNote))
        Result = tablesOfClass(Result, Class->getOperand(0));
    } else if (builtinOf(&Made) == Builtin::Atomic) {
      Result = InMemory;
    } else if (auto *Call = dyn_cast<CallInst>(&Made); Call && mayReachBody(*Call)) {
      Result.IsOpen = true;
    } else {
      bool Copies = isa<PHINode, SelectInst, PtrToIntOperator, IntToPtrInst, BitCastInst,
                        FreezeInst, ExtractValueInst, InsertValueInst, Constant>(Made);
      Result.IsOpen = !Copies;
      for (Value *Operand : Call ? Call->args() : Made.operands())
        Result.add(placesOf(Operand), Copies ? 0 : AnyOffset);
      // An address that is cut into pieces is lost from sight, and any computed one may be it.
      if (isa<TruncInst>(Made))
        Changed |= InMemory.add(Result);
      if (isa<IntToPtrInst>(Made) && Result.IsOpen)
        Result.add(InMemory);
    }
    return Result;
  }

  /// Without a type, all that can be reached from Pointer.
  Places load(Value *Pointer, Type *Ty) {
    Places From = placesOf(Pointer);
    // An object that the host has made leads to no table of ours.
    auto *Start = dyn_cast<LoadInst>(Pointer->stripInBoundsConstantOffsets());
    bool IsVirtual = Start && Start->hasMetadata(ClassNote);
    Places Result = From.IsOpen && !IsVirtual ? InMemory : Places{{}, From.IsOpen};
    for (const auto &[Global, Offsets] : From.Offsets) {
      auto *Table = dyn_cast<GlobalVariable>(Global);
      if (!Table)
        continue;
      if (!Ty || Offsets.contains(AnyOffset)) {
        Result.add(placesOf(Table->getInitializer()));
        continue;
      }
      for (int64_t Offset : Offsets) {
        Constant *Held =
            ConstantFoldLoadFromConst(Table->getInitializer(), Ty, APInt(64, Offset, true), Layout);
        Result.add(placesOf(Held ? Held : Table->getInitializer()));
      }
    }
    return Result;
  }

  const DataLayout &Layout;
  Inliner &Calls;
  SetVector<Function *> Searched, Reached;
  /// A function stands for what it returns.
  DenseMap<Value *, Places> Known;
  Places InMemory;
  bool Changed = true;
};

struct Choice {
  CallInst *Call;
  SmallVector<Function *, 4> Callees;
  bool IsComplete;
};

SmallVector<CallInst *> callOneOf(const Choice &Among) {
  CallInst *Call = Among.Call;
  Call->setMetadata(LLVMContext::MD_callees, nullptr);
  SmallVector<CallInst *> Direct;
  for (Function *Callee : drop_end(Among.Callees, Among.IsComplete ? 1 : 0)) {
    IRBuilder<> B(Call);
    Direct.push_back(
        cast<CallInst>(cloneIf(Call, B.CreateICmpEQ(Call->getCalledOperand(), Callee))));
    Direct.back()->setCalledOperand(Callee);
  }
  if (Among.IsComplete) {
    Direct.emplace_back(Call)->setCalledOperand(Among.Callees.back());
    return Direct;
  }
  IRBuilder<> B(Call);
  emitReport(B, UnknownCalleeMessage);
  eraseAsZero(Call);
  return Direct;
}

/// Returns whether it changed anything.
Expected<bool> resolveOneLevel(Function &Entry, Inliner &Calls) {
  std::vector<CallInst *> Indirect = snapshot<CallInst>(Entry);
  erase_if(Indirect, [](CallInst *Call) { return !Call->isIndirectCall(); });
  if (Indirect.empty())
    return false;

  Tracer Pointers(Entry, Calls);
  if (Error Failure = Pointers.run())
    return Failure;
  std::vector<Choice> Choices;
  for (CallInst *Call : Indirect) {
    SmallVector<Function *, 4> Callees = Pointers.calleesOf(*Call).takeVector();
    // One that may be recursive is left for mergeCalls.
    if (!Callees.empty() &&
        none_of(Callees, [&](Function *Callee) { return isInlinedFrom(*Call, *Callee); }))
      Choices.push_back({Call, Callees, !Pointers.placesOf(Call->getCalledOperand()).IsOpen});
  }
  for_each(Choices, callOneOf);
  return !Choices.empty();
}

} // namespace

void noteVirtualCalls(Function &F) {
  for (IntrinsicInst *Test : snapshot<IntrinsicInst>(F)) {
    if (!is_contained({Intrinsic::type_test, Intrinsic::public_type_test}, Test->getIntrinsicID()))
      continue;
    Metadata *Class = cast<MetadataAsValue>(Test->getArgOperand(1))->getMetadata();
    if (auto *Table = dyn_cast<LoadInst>(Test->getArgOperand(0)))
      Table->setMetadata(ClassNote, MDNode::get(F.getContext(), Class));
    replaceAndErase(Test, ConstantInt::getTrue(F.getContext()));
  }
}

Error noteCallees(Function &Entry, Inliner &Calls) {
  Tracer Pointers(Entry, Calls);
  TRY(Pointers.run());
  MDBuilder Notes(Entry.getContext());
  for (Function *F : Pointers.functions())
    for (CallInst *Call : snapshot<CallInst>(*F))
      if (Call->isIndirectCall())
        Call->setMetadata(LLVMContext::MD_callees,
                          Notes.createCallees(Pointers.calleesOf(*Call).getArrayRef()));
  return Error::success();
}

SmallVector<CallInst *> makeDirect(CallInst &Call) {
  return Call.isIndirectCall() ? callOneOf({&Call, calleesOf(Call), false})
                               : SmallVector<CallInst *>{&Call};
}

Error resolveIndirectCalls(Function &Entry, const PassContext &Context) {
  for (unsigned Level = 0; Level < MaxLevels; ++Level) {
    Expected<bool> Resolved = resolveOneLevel(Entry, Context.Calls);
    if (!Resolved || !*Resolved)
      return Resolved.takeError();
    if (Error Failure = inlineWhatPays(Entry, Context))
      return Failure;
  }
  return Error::success();
}

} // namespace vkkc
