// A statement never writes private memory. So if scalar code writes a variable only directly, a
// second variable that gets the same stores always holds the same, and can be put in registers.

#include "Arrays/Read/Captures.h"

#include "Arrays/ArrayBuiltins.h"
#include "vkkc/IR/Rewriting.h"
#include "vkkc/Transforms/Simplify.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace vkkc::arrays {
namespace {

struct VariableUses {
  /// With their constant offsets.
  std::vector<std::pair<StoreInst *, int64_t>> Stores;
  std::vector<std::pair<LoadInst *, int64_t>> Loads;
  /// What any store writes, wherever in the variable.
  Values Contents;
  bool Escapes = false;
  bool HasOtherReads = false;
  bool HasOtherWrites = false;
};

void addUses(Value *Pointer, std::optional<int64_t> Offset, VariableUses &Uses) {
  for (Use &Each : Pointer->uses()) {
    auto *I = cast<Instruction>(Each.getUser());
    if (isa<StoreInst>(I) && Each.getOperandNo() == 1)
      Uses.Contents.push_back(I->getOperand(0));
    if (auto *Step = dyn_cast<GetElementPtrInst>(I)) {
      APInt More(64, 0);
      bool IsKnown = Offset && Step->accumulateConstantOffset(I->getDataLayout(), More);
      addUses(Step, IsKnown ? std::optional(*Offset + More.getSExtValue()) : std::nullopt, Uses);
    } else if (isa<PtrToIntInst>(I) || (isa<StoreInst>(I) && Each.getOperandNo() == 0)) {
      Uses.Escapes = true;
    } else if (isa<StoreInst>(I) && Offset) {
      Uses.Stores.emplace_back(cast<StoreInst>(I), *Offset);
    } else if (isa<LoadInst>(I) && Offset) {
      Uses.Loads.emplace_back(cast<LoadInst>(I), *Offset);
    } else if (isa<LoadInst, ICmpInst>(I)) {
      Uses.HasOtherReads = true;
    } else {
      Uses.HasOtherWrites = true;
    }
  }
}

VariableUses usesOf(AllocaInst *Variable) {
  VariableUses Uses;
  addUses(Variable, 0, Uses);
  return Uses;
}

Value *placeIn(IRBuilderBase &B, Value *Variable, int64_t Offset) {
  return B.CreatePtrAdd(Variable, B.getInt64(Offset));
}

AllocaInst *mirror(AllocaInst *Variable, const VariableUses &Uses) {
  AllocaInst *Copy = createVariable(*Variable->getFunction(), Variable->getAllocatedType());
  Copy->setAlignment(Variable->getAlign());
  for (auto [Store, Offset] : Uses.Stores) {
    IRBuilder<> B(Store);
    B.CreateAlignedStore(Store->getValueOperand(), placeIn(B, Copy, Offset), Store->getAlign());
  }
  return Copy;
}

/// The variables that Words lead to, also through the pointers that those hold.
SetVector<AllocaInst *> variablesBehind(const Values &Words,
                                        const DenseMap<AllocaInst *, VariableUses> &Uses) {
  SetVector<Value *> Found;
  for (Value *Word : Words)
    findAddressesIn(Word, Found);
  SetVector<AllocaInst *> Variables;
  for (size_t Next = 0; Next < Found.size(); ++Next) {
    auto *Variable = dyn_cast<AllocaInst>(Found[Next]);
    if (!Variable || Uses.at(Variable).HasOtherWrites)
      continue;
    Variables.insert(Variable);
    for (auto [Store, Offset] : Uses.at(Variable).Stores)
      findAddressesIn(Store->getValueOperand(), Found);
  }
  return Variables;
}

/// The variables that scalar code may write through an address that it has loaded.
SmallPtrSet<Value *, 8> writtenIndirectly(Function &Entry) {
  enum class Role : std::uint8_t { Target, Source, Contents };
  SetVector<std::pair<Value *, Role>> Work;
  for (Instruction *I : snapshot(Entry))
    if (I->mayWriteToMemory() && arrayBuiltinOf(I) == ArrayBuiltin::None)
      for (Value *Operand : drop_begin(I->operands(), isa<StoreInst>(I) ? 1 : 0))
        if (Operand->getType()->isPointerTy())
          Work.insert({Operand, Role::Target});
  SmallPtrSet<Value *, 8> Written;
  for (size_t Next = 0; Next < Work.size(); ++Next) {
    auto [Part, As] = Work[Next];
    auto *I = dyn_cast<Instruction>(Part);
    if (auto *Variable = dyn_cast<AllocaInst>(Part); Variable && As != Role::Target) {
      if (As == Role::Contents)
        Written.insert(Variable);
      for (Value *Held : usesOf(Variable).Contents)
        Work.insert({Held, Role::Contents});
    } else if (I && isa<LoadInst, GetElementPtrInst>(I)) {
      Work.insert({I->getOperand(0), isa<LoadInst>(I) ? Role::Source : As});
    } else if (I && !isa<CallInst>(I)) {
      for (Value *Operand : I->operands())
        Work.insert({Operand, As});
    }
  }
  return Written;
}

bool readsThroughUnknownPointer(Function &Entry) {
  return any_of(snapshot<LoadInst>(Entry), [](LoadInst *Load) {
    SmallVector<const Value *> Roots;
    getUnderlyingObjects(Load->getPointerOperand(), Roots, nullptr, 0);
    return any_of(Roots, IsaPred<LoadInst, IntToPtrInst>);
  });
}

/// In pieces that keep a pointer whole.
void expandShortCopies(Function &Entry) {
  constexpr uint64_t MaxBytes = 1024;
  for (MemTransferInst *Copy : snapshot<MemTransferInst>(Entry)) {
    auto *Length = dyn_cast<ConstantInt>(Copy->getLength());
    if (!Length || Length->getZExtValue() > MaxBytes || Length->getZExtValue() % 8 != 0 ||
        std::min(Copy->getDestAlign().valueOrOne(), Copy->getSourceAlign().valueOrOne()) < 8 ||
        !isa<AllocaInst>(getUnderlyingObject(Copy->getSource(), 0)))
      continue;
    IRBuilder<> B(Copy);
    Values Pieces;
    for (int64_t Offset = 0; Offset < Length->getSExtValue(); Offset += 8)
      Pieces.push_back(B.CreateLoad(B.getInt64Ty(), placeIn(B, Copy->getSource(), Offset)));
    for (auto [Index, Piece] : enumerate(Pieces))
      B.CreateStore(Piece, placeIn(B, Copy->getDest(), int64_t(8 * Index)));
    Copy->eraseFromParent();
  }
  expandCopies(Entry);
}

} // namespace

void forwardCapturedVariables(Function &Entry, Optimizer &Passes) {
  expandShortCopies(Entry);
  for (bool HasChanged = true; std::exchange(HasChanged, false);) {
    Passes.run(Optimizer::List::CleanUp, Entry);
    SmallPtrSet<Value *, 8> Unsafe = writtenIndirectly(Entry);
    for (AllocaInst *Variable : snapshot<AllocaInst>(Entry)) {
      VariableUses Uses = usesOf(Variable);
      if (!Uses.Escapes || Uses.HasOtherWrites || Uses.Loads.empty() || Unsafe.contains(Variable))
        continue;
      AllocaInst *Copy = mirror(Variable, Uses);
      for (auto [Load, Offset] : Uses.Loads) {
        IRBuilder<> B(Load);
        Load->setOperand(0, placeIn(B, Copy, Offset));
      }
      HasChanged = true;
    }
  }
}

void recordCaptures(Function &Entry, Optimizer &Passes) {
  DenseMap<AllocaInst *, VariableUses> Uses;
  SmallPtrSet<Value *, 8> Unsafe = writtenIndirectly(Entry);
  for (AllocaInst *Variable : snapshot<AllocaInst>(Entry)) {
    Uses[Variable] = usesOf(Variable);
    Uses[Variable].HasOtherWrites |= Unsafe.contains(Variable);
  }
  MapVector<AllocaInst *, AllocaInst *> Copies;
  for (CallInst *Statement : snapshot<CallInst>(Entry)) {
    if (!isStatement(arrayBuiltinOf(Statement)))
      continue;
    IRBuilder<> B(Statement);
    Values Contents;
    for (AllocaInst *Variable : variablesBehind(valueWordsOf(Statement), Uses)) {
      AllocaInst *&Copy = Copies[Variable];
      Copy = Copy ? Copy : mirror(Variable, Uses[Variable]);
      SetVector<std::pair<int64_t, Type *>> Parts;
      for (auto [Store, Offset] : Uses[Variable].Stores)
        Parts.insert({Offset, Store->getValueOperand()->getType()});
      for (auto [Offset, Ty] : Parts) {
        Contents.push_back(placeIn(B, Variable, Offset));
        Contents.push_back(B.CreateAlignedLoad(Ty, placeIn(B, Copy, Offset),
                                               commonAlignment(Copy->getAlign(), Offset)));
      }
    }
    if (!Contents.empty())
      emitArrayBuiltin(B, ArrayBuiltin::Capture, Contents);
  }
  if (Copies.empty())
    return;
  if (!readsThroughUnknownPointer(Entry))
    for (AllocaInst *Variable : make_first_range(Copies))
      if (Uses[Variable].Loads.empty() && !Uses[Variable].HasOtherReads)
        for (auto [Store, Offset] : Uses[Variable].Stores)
          Store->eraseFromParent();
  Passes.run(Optimizer::List::CleanUp, Entry);
}

void findAddressesIn(Value *Word, SetVector<Value *> &Found) {
  SmallPtrSet<Value *, 16> Seen;
  SmallVector<Value *> Work{Word};
  while (!Work.empty()) {
    Value *Part = Work.pop_back_val();
    if (!Seen.insert(Part).second || Part->getType()->isFloatingPointTy() ||
        Part->getType()->isIntegerTy(1))
      continue;
    if (isa<AllocaInst, llvm::Argument>(Part) ||
        is_contained({ArrayBuiltin::Temporary, ArrayBuiltin::Region}, arrayBuiltinOf(Part)))
      Found.insert(Part);
    else if (isa<GetElementPtrInst>(Part))
      Work.push_back(cast<Instruction>(Part)->getOperand(0));
    else if (auto *I = dyn_cast<Instruction>(Part); I && !isa<LoadInst, CallInst>(I))
      append_range(Work, I->operands());
  }
}

Values valueWordsOf(CallInst *Statement) {
  Values Words;
  SetVector<CallInst *> Parts;
  Parts.insert(Statement);
  for (size_t Next = 0; Next < Parts.size(); ++Next) {
    CallInst *Part = Parts[Next];
    for (Value *Operand : Part->args())
      if (arrayBuiltinOf(Part) == ArrayBuiltin::Value)
        Words.push_back(Operand);
      else if (nodeKindOf(arrayBuiltinOf(Operand)))
        Parts.insert(cast<CallInst>(Operand));
  }
  return Words;
}

} // namespace vkkc::arrays
