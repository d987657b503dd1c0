#include "vkkc/Transforms/Memory.h"

#include "Memory/PointerRoots.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"
#include "vkkc/Transforms/Globals.h"

#include <llvm/Transforms/Utils/ValueMapper.h>

using namespace llvm;

namespace vkkc {
namespace {

/// An array of its own keeps its element type, and may stay in registers.
constexpr unsigned MaxSeparateRoots = 3;

void joinVariables(ArrayRef<Value *> Variables, Function &Entry) {
  const DataLayout &Layout = Entry.getDataLayout();
  IRBuilder<> B(&*Entry.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  AllocaInst *Whole = createVariable(Entry, B.getInt8Ty(), "variables");
  Whole->setAlignment(Align(Address::MaxScale));
  uint64_t Bytes = 0;
  for (Value *Each : Variables) {
    Bytes = alignTo(Bytes, cast<AllocaInst>(Each)->getAlign());
    Value *Start = B.CreateInBoundsPtrAdd(Whole, B.getInt64(Bytes));
    Bytes += rootBytes(Each, Layout);
    replaceAndErase(cast<AllocaInst>(Each), Start);
  }
  Whole->setAllocatedType(ArrayType::get(B.getInt32Ty(), divideCeil(Bytes, 4)));
}

/// Adds where each table is in the result to Moved.
GlobalVariable *concatenate(ArrayRef<GlobalVariable *> Tables, ValueToValueMapTy &Moved) {
  Module &M = *Tables.front()->getParent();
  const DataLayout &Layout = M.getDataLayout();
  Type *Byte = Type::getInt8Ty(M.getContext());
  SmallVector<Constant *> Parts;
  SmallVector<uint64_t> Starts;
  uint64_t Bytes = 0;
  for (GlobalVariable *Each : Tables) {
    Starts.push_back(alignTo(Bytes, Layout.getPreferredAlign(Each)));
    if (Starts.back() != Bytes)
      Parts.push_back(Constant::getNullValue(ArrayType::get(Byte, Starts.back() - Bytes)));
    Parts.push_back(Each->getInitializer());
    Bytes = Starts.back() + rootBytes(Each, Layout);
  }
  Constant *Contents = ConstantStruct::getAnon(M.getContext(), Parts, true);
  auto *Whole = new GlobalVariable(M, Contents->getType(), true, GlobalValue::InternalLinkage,
                                   Contents, "tables");
  Whole->setAlignment(Align(Address::MaxScale));
  if (isFrozen(Tables.front()))
    markFrozenTogether(*Whole);
  for (auto [Each, Start] : zip(Tables, Starts))
    Moved[Each] = ConstantExpr::getInBoundsGetElementPtr(
        Byte, Whole, ConstantInt::get(Type::getInt64Ty(M.getContext()), Start));
  return Whole;
}

/// Other kernels use the same tables, so Entry gets copies: of these, and of those that lead to
/// them.
void joinTables(const SetVector<Value *> &Wanted, Function &Entry) {
  SmallVector<GlobalVariable *> Tables;
  forEachGlobal(Entry, [&](GlobalValue &Global, Instruction &) {
    auto *Table = dyn_cast<GlobalVariable>(&Global);
    if (Table && (Wanted.contains(Table) || Table->getInitializer()->needsRelocation()))
      Tables.push_back(Table);
  });
  // A write to a frozen one must stay a fault.
  auto *Constants = std::stable_partition(Tables.begin(), Tables.end(), isFrozen);
  ValueToValueMapTy Moved;
  SmallVector<GlobalVariable *, 2> Made;
  for (ArrayRef<GlobalVariable *> Part :
       {ArrayRef(Tables.begin(), Constants), ArrayRef(Constants, Tables.end())})
    if (!Part.empty())
      Made.push_back(concatenate(Part, Moved));
  for (GlobalVariable *Each : Made)
    Each->setInitializer(MapValue(Each->getInitializer(), Moved));
  for (Instruction *I : snapshot(Entry))
    for (Use &Operand : I->operands())
      if (isa<Constant>(Operand) && !isa<ConstantData, Function, BlockAddress>(Operand))
        Operand = MapValue(Operand, Moved);
}

} // namespace

void joinRoots(Function &Entry) {
  hoistVariables(Entry);
  PointerRoots Roots(Entry, false);
  SetVector<Value *> Variables, Tables;
  for (const Access &Each : accessesOf(Entry)) {
    SmallVector<Value *> Candidates;
    for (unsigned Number : Roots.rootsOf(Each))
      if (Value *Root = Roots.roots()[Number];
          isa<AllocaInst, GlobalVariable>(Root) && !isSharedArray(Root) && !specializedBytes(Root))
        Candidates.push_back(Root);
    if (Candidates.size() > (Entry.hasOptSize() ? 1 : MaxSeparateRoots))
      for (Value *Root : Candidates)
        (isa<AllocaInst>(Root) ? Variables : Tables).insert(Root);
  }
  if (Variables.size() > 1)
    joinVariables(Variables.getArrayRef(), Entry);
  if (Tables.size() > 1)
    joinTables(Tables, Entry);
}

} // namespace vkkc
