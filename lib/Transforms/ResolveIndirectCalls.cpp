// A pointer is traced back through selects, phis and loads to constants. A load from a constant
// table gives what the table holds; a load from other memory gives any constant that the kernel
// puts in memory.

#include "vkkc/Transforms/ResolveIndirectCalls.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace vkkc {
namespace {

constexpr int64_t AnyOffset = std::numeric_limits<int64_t>::min() / 2;
using Places = SetVector<std::pair<GlobalValue *, int64_t>>;

class Tracer {
public:
  explicit Tracer(Function &Entry) : Layout(Entry.getDataLayout()) {
    // Twice, as what is stored may itself have been loaded.
    for (int Round = 0; Round < 2; ++Round) {
      for (Instruction *I : snapshot(Entry)) {
        if (auto *Store = dyn_cast<StoreInst>(I))
          InMemory.set_union(trace(Store->getValueOperand()));
        else if (auto *Copy = dyn_cast<MemTransferInst>(I))
          for (auto [Table, Offset] : trace(Copy->getSource()))
            load(Table, AnyOffset, InMemory);
      }
    }
  }

  Places trace(Value *V) {
    Places Found;
    if (!Active.insert(V).second)
      return Found;
    DenseMap<Value *, unsigned> Seen;
    walk(V, 0, Seen, Found);
    Active.erase(V);
    return Found;
  }

  /// Cleared when a trace passes through memory that the kernel can write.
  bool IsExact = true;

private:
  void walk(Value *V, int64_t Offset, DenseMap<Value *, unsigned> &Seen, Places &Found) {
    if (!V->getType()->isPointerTy() && V->getType()->isSingleValueType() &&
        !V->getType()->isIntegerTy(64))
      return;
    if (auto *Global = dyn_cast<GlobalValue>(V)) {
      Found.insert({Global, Offset});
    } else if (auto *Step = dyn_cast<GEPOperator>(V)) {
      APInt Bytes(64, 0);
      bool IsKnown = Offset != AnyOffset && Step->accumulateConstantOffset(Layout, Bytes);
      walk(Step->getPointerOperand(), IsKnown ? Offset + Bytes.getSExtValue() : AnyOffset, Seen,
           Found);
    } else if (auto *Load = dyn_cast<LoadInst>(V)) {
      Places Loaded;
      for (auto [Table, At] : trace(Load->getPointerOperand()))
        load(Table, At, Loaded);
      SmallVector<const Value *> Objects;
      getUnderlyingObjects(Load->getPointerOperand(), Objects, nullptr, 0);
      if (!all_of(Objects, [](const Value *Object) {
            return isa<GlobalVariable>(Object) && !isSharedArray(Object);
          })) {
        Loaded.set_union(InMemory);
        IsExact = false;
      }
      for (auto [Global, At] : Loaded)
        Found.insert({Global, At == AnyOffset || Offset == AnyOffset ? AnyOffset : At + Offset});
    } else if (isa<PHINode, SelectInst, CastInst, FreezeInst, ExtractValueInst, ConstantExpr,
                   ConstantAggregate>(V)) {
      // A second visit may come with another offset, as in a loop that walks a table.
      if (unsigned Visit = ++Seen[V]; Visit <= 2)
        for (Value *Operand : cast<User>(V)->operands())
          walk(Operand, Visit == 1 ? Offset : AnyOffset, Seen, Found);
    } else if (!isa<ConstantData>(V)) {
      IsExact = false;
    }
  }

  void load(GlobalValue *From, int64_t Offset, Places &Found) {
    auto *Table = dyn_cast<GlobalVariable>(From);
    if (!Table || !Table->isConstant() || !Table->hasInitializer())
      return;
    Constant *Held = Table->getInitializer();
    if (Offset != AnyOffset)
      Held = ConstantFoldLoadFromConst(Held, From->getType(), APInt(64, Offset, true), Layout);
    if (Held)
      Found.set_union(trace(Held));
  }

  const DataLayout &Layout;
  Places InMemory;
  SmallPtrSet<Value *, 8> Active;
};

bool isInside(const CallInst &Call, const Function &Callee) {
  for (const DILocation *At = Call.getDebugLoc(); At; At = At->getInlinedAt())
    if (At->getScope()->getSubprogram() == Callee.getSubprogram())
      return true;
  return false;
}

void callOneOf(CallInst *Call, ArrayRef<Function *> Callees, bool IsComplete) {
  for (Function *Callee : Callees.drop_back(IsComplete ? 1 : 0)) {
    IRBuilder<> B(Call);
    cast<CallInst>(cloneIf(Call, B.CreateICmpEQ(Call->getCalledOperand(), Callee)))
        ->setCalledOperand(Callee);
  }
  if (IsComplete) {
    Call->setCalledOperand(Callees.back());
    return;
  }
  IRBuilder<> B(Call);
  emitReport(B, "call through a pointer that leads to no known function");
  eraseAsZero(Call);
}

} // namespace

bool resolveIndirectCalls(Function &Entry) {
  std::vector<CallInst *> Calls = snapshot<CallInst>(Entry);
  erase_if(Calls, [](CallInst *Call) { return !Call->isIndirectCall(); });
  if (Calls.empty())
    return false;

  Tracer Pointers(Entry);
  bool Changed = false;
  for (CallInst *Call : Calls) {
    SetVector<Function *> Callees;
    Pointers.IsExact = true;
    for (auto [Global, Offset] : Pointers.trace(Call->getCalledOperand()))
      if (auto *Callee = dyn_cast_or_null<Function>(Global->getAliaseeObject());
          Callee && Callee->getFunctionType() == Call->getFunctionType())
        Callees.insert(Callee);
    // One that may be recursive is left for the error that names it.
    if (Callees.empty() ||
        any_of(Callees, [&](Function *Callee) { return isInside(*Call, *Callee); }))
      continue;
    callOneOf(Call, Callees.getArrayRef(), Pointers.IsExact);
    Changed = true;
  }
  return Changed;
}

} // namespace vkkc
