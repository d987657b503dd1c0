// Finds the places that each value may be the address of, and those that each word of each variable
// may hold, until nothing changes. The order of instructions is ignored. A value of any type is
// followed, since an address may be copied as bytes or pass through a union. Where one value has
// many places, their objects become one, which keeps the work close to linear.

#include "Memory/ExcludedKinds.h"

#include "Globals/Marks.h"
#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"
#include "vkkc/Transforms/Globals.h"
#include "vkkc/Transforms/Inliner.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/PatternMatch.h>

#include <deque>
#include <map>

using namespace llvm;

namespace vkkc {
namespace {

/// External is all that other invocations can reach: buffers and shared arrays.
enum class Kind : std::uint8_t { Private, Table, External };

constexpr unsigned bitOf(Kind Which) { return 1U << unsigned(Which); }

MDNode *scopeOf(Kind Which, LLVMContext &Context) {
  constexpr StringLiteral Names[] = {"vkk.private", "vkk.table", "vkk.external"};
  MDBuilder Notes(Context);
  return Notes.createAliasScope(Names[unsigned(Which)], Notes.createAliasScopeDomain("vkk.kinds"));
}

Kind kindOfRoot(const Value *Root) {
  const auto *Global = dyn_cast<GlobalVariable>(Root);
  if (!Global)
    return isa<AllocaInst>(Root) ? Kind::Private : Kind::External;
  if (isOfInvocation(*Global) || Global->getName() == HeapName)
    return Kind::Private;
  return Global->hasInitializer() && (Global->isConstant() || isFrozen(Global)) ? Kind::Table
                                                                                : Kind::External;
}

constexpr int64_t Anywhere = std::numeric_limits<int64_t>::min();
constexpr int64_t CellBytes = 4;
constexpr size_t MaxPlaces = 48, MaxOffsetsInObject = 4;

struct Object;

struct Place {
  Object *In;
  int64_t Offset;
};

/// A table that holds no address needs no object, and has only its kind.
struct Addresses {
  SmallVector<Place, 1> Places;
  unsigned Kinds = 0;
};

struct Object {
  std::map<int64_t, Addresses> Cells;
  /// What is stored where the offset is not known, and all that is stored.
  Addresses Unplaced, All;
  Object *JoinedTo = nullptr;
  /// Offsets in it mean nothing: it stands for several objects, or its layout is not known.
  bool IsBlurred = false;

  Object *leader() { return JoinedTo ? JoinedTo = JoinedTo->leader() : this; }
};

bool isDifference(const Value *V) {
  using namespace PatternMatch;
  return match(V, m_Sub(m_PtrToInt(m_Value()), m_PtrToInt(m_Value())));
}

/// An address plus the distance to another object is a way there that this cannot follow.
bool cannotBeFollowed(const Instruction *I) {
  if (const auto *Call = dyn_cast<CallInst>(I))
    return mayReachBody(*Call);
  const auto *Sum = isa<IntToPtrInst>(I) ? dyn_cast<BinaryOperator>(I->getOperand(0)) : nullptr;
  return Sum && is_contained({Instruction::Add, Instruction::Sub}, Sum->getOpcode()) &&
         none_of(Sum->operands(), IsaPred<ConstantInt>);
}

class AddressFlow {
public:
  AddressFlow(ArrayRef<Instruction *> Ordered, const DataLayout &Layout) : Layout(Layout) {
    External->IsBlurred = true;
    while (std::exchange(Changed, false)) {
      for (Instruction *I : Ordered)
        visit(*I);
      for (Object &Each : Objects)
        if (Each.JoinedTo)
          add(Each.leader()->All, Each.All);
    }
  }

  unsigned kindsOf(Value *Pointer) { return of(Pointer).Kinds; }

private:
  void join(Object *Into, Object *Other) {
    Changed = Into->IsBlurred = true;
    if (Into != Other)
      Other->JoinedTo = Into;
  }

  void addPlace(Addresses &To, Place New) {
    New.In = New.In->leader();
    New.Offset = New.In->IsBlurred ? Anywhere : New.Offset;
    auto IsInSame = [&](const Place &Old) { return Old.In->leader() == New.In; };
    size_t InSame = 0;
    for (const Place &Old : make_filter_range(To.Places, IsInSame)) {
      if (Old.Offset == New.Offset || Old.Offset == Anywhere)
        return;
      ++InSame;
    }
    if (InSame == MaxOffsetsInObject)
      New.Offset = Anywhere;
    if (New.Offset == Anywhere)
      erase_if(To.Places, IsInSame);
    To.Places.push_back(New);
    Changed = true;
    if (To.Places.size() <= MaxPlaces)
      return;
    SmallVector<Place, 1> Many = std::exchange(To.Places, {{New.In, Anywhere}});
    for (const Place &Each : Many)
      join(New.In->leader(), Each.In->leader());
  }

  void add(Addresses &To, const Addresses &More, int64_t Shift = 0) {
    Changed |= (More.Kinds & ~To.Kinds) != 0;
    To.Kinds |= More.Kinds;
    for (auto [In, Offset] : to_vector(More.Places))
      addPlace(To, {In, Offset == Anywhere || Shift == Anywhere ? Anywhere : Offset + Shift});
  }

  Addresses &of(Value *V) {
    auto [Found, IsNew] = Known.try_emplace(V, nullptr);
    if (!IsNew)
      return *Found->second;
    Addresses &Made = *(Found->second = &Sets.emplace_back());
    if (isa<AllocaInst, GlobalVariable>(V) ||
        (isa<llvm::Argument>(V) && V->getType()->isPointerTy()))
      describeRoot(V, Made);
    else if (isa<ConstantExpr, ConstantAggregate, GlobalAlias>(V))
      derive(*cast<User>(V), Made);
    return Made;
  }

  void describeRoot(Value *Root, Addresses &Into) {
    Kind Is = kindOfRoot(Root);
    auto *Global = dyn_cast<GlobalVariable>(Root);
    bool HoldsAddresses =
        Global && Global->hasInitializer() && Global->getInitializer()->needsRelocation();
    Into.Kinds = bitOf(Is);
    if (Is == Kind::Table && !HoldsAddresses)
      return;
    Object *Own = Is == Kind::External ? External : &Objects.emplace_back();
    Own->IsBlurred |= Global != nullptr;
    addPlace(Into, {Own, 0});
    if (HoldsAddresses)
      store(Into, Anywhere, of(Global->getInitializer()));
  }

  static auto cellsIn(Object &Holder, int64_t Offset, int64_t Bytes) {
    return make_range(Holder.Cells.upper_bound(Offset - CellBytes),
                      Holder.Cells.lower_bound(Offset + Bytes));
  }

  static bool isExact(const Place &At, int64_t Bytes) {
    return At.Offset != Anywhere && Bytes != Anywhere && !At.In->leader()->IsBlurred;
  }

  void load(Addresses &Into, const Addresses &Pointer, int64_t Bytes) {
    for (const Place &At : to_vector(Pointer.Places)) {
      if (!isExact(At, Bytes)) {
        add(Into, At.In->leader()->All);
        continue;
      }
      add(Into, At.In->Unplaced);
      for (auto &[Start, Held] : cellsIn(*At.In, At.Offset, Bytes))
        add(Into, Held);
    }
  }

  void storeAt(const Place &At, int64_t Bytes, const Addresses &Stored) {
    if (Stored.Kinds == 0)
      return;
    if (isExact(At, Bytes))
      for (int64_t Start = At.Offset & -CellBytes; Start < At.Offset + Bytes; Start += CellBytes)
        add(At.In->Cells[Start], Stored);
    else if (!At.In->leader()->IsBlurred)
      add(At.In->Unplaced, Stored);
    add(At.In->leader()->All, Stored);
  }

  void store(const Addresses &Pointer, int64_t Bytes, const Addresses &Stored) {
    for (const Place &At : to_vector(Pointer.Places))
      storeAt(At, Bytes, Stored);
  }

  /// A short one is a load and a store of each cell, so that the fields of a struct stay apart.
  void copy(MemTransferInst &Copy) {
    constexpr uint64_t MaxExactBytes = 128;
    auto *Length = dyn_cast<ConstantInt>(Copy.getLength());
    bool IsShort = Length && Length->getZExtValue() <= MaxExactBytes;
    int64_t Bytes = IsShort ? Length->getSExtValue() : 1;
    for (int64_t Done = 0; Done < Bytes; Done += CellBytes) {
      auto &[From, To, Moved] = Pieces[{&Copy, Done}];
      int64_t Size = IsShort ? std::min(CellBytes, Bytes - Done) : Anywhere;
      add(From, of(Copy.getSource()), Done);
      add(To, of(Copy.getDest()), Done);
      load(Moved, From, Size);
      store(To, Size, Moved);
    }
  }

  void derive(User &Made, Addresses &Into) {
    if (auto *Step = dyn_cast<GEPOperator>(&Made)) {
      APInt Bytes(64, 0);
      bool IsFixed = Step->accumulateConstantOffset(Layout, Bytes) && Bytes.isSignedIntN(32);
      add(Into, of(Step->getPointerOperand()), IsFixed ? Bytes.getSExtValue() : Anywhere);
      // What the optimizer may make of a cast from an integer.
      if (!isa<ConstantPointerNull>(Step->getPointerOperand()))
        return;
    }
    if (isa<CmpInst>(Made) || isDifference(&Made))
      return;
    bool Copies = isa<PHINode, SelectInst, PtrToIntOperator, IntToPtrInst, FreezeInst,
                      ExtractValueInst, InsertValueInst>(Made);
    for (Value *Operand : Made.operands())
      if (!isa<ConstantData, Function, MetadataAsValue>(Operand))
        add(Into, of(Operand), Copies ? 0 : Anywhere);
  }

  int64_t bytesOf(const Value &V) const { return int64_t(Layout.getTypeStoreSize(V.getType())); }

  void visit(Instruction &I) {
    if (auto *Load = dyn_cast<LoadInst>(&I)) {
      load(of(Load), of(Load->getPointerOperand()), bytesOf(I));
    } else if (auto *Store = dyn_cast<StoreInst>(&I)) {
      store(of(Store->getPointerOperand()), bytesOf(*Store->getValueOperand()),
            of(Store->getValueOperand()));
    } else if (auto *Copy = dyn_cast<MemTransferInst>(&I)) {
      copy(*Copy);
    } else if (builtinOf(&I) == Builtin::Atomic) {
      load(of(&I), of(I.getOperand(AtomicPointer)), bytesOf(I));
      add(of(&I), of(I.getOperand(AtomicValue)), Anywhere);
      store(of(I.getOperand(AtomicPointer)), bytesOf(I), of(&I));
    } else if (!I.getType()->isVoidTy() && !isa<AllocaInst>(I)) {
      derive(I, of(&I));
      if (isa<CallInst>(I) && !isa<IntrinsicInst>(I) && I.getType()->isPointerTy())
        add(of(&I), {{{External, Anywhere}}, bitOf(Kind::External)});
    }
  }

  const DataLayout &Layout;
  std::deque<Object> Objects;
  Object *External = &Objects.emplace_back();
  std::deque<Addresses> Sets;
  DenseMap<Value *, Addresses *> Known;
  /// For each cell of a copy: its source, its destination and its contents.
  std::map<std::pair<Instruction *, int64_t>, std::array<Addresses, 3>> Pieces;
  bool Changed = true;
};

} // namespace

void noteExcludedKinds(Function &Entry) {
  std::vector<Instruction *> Ordered = snapshot(Entry);
  // Any number may be a physical address.
  if (hasPhysicalAddresses(*Entry.getParent()) || any_of(Ordered, cannotBeFollowed))
    return;
  AddressFlow Flow(Ordered, Entry.getDataLayout());
  for (Instruction *I : Ordered) {
    if (!isa<LoadInst, StoreInst, MemIntrinsic>(I))
      continue;
    auto *Copy = dyn_cast<MemTransferInst>(I);
    unsigned Reached =
        Flow.kindsOf(isa<MemIntrinsic>(I) ? I->getOperand(0) : getLoadStorePointerOperand(I));
    unsigned Read = Copy ? Flow.kindsOf(Copy->getSource()) : Reached;
    if (Reached == 0 || Read == 0)
      continue;
    SmallVector<Metadata *, 2> Excluded;
    for (Kind Each : {Kind::Private, Kind::Table, Kind::External})
      if (((Reached | Read) & bitOf(Each)) == 0)
        Excluded.push_back(scopeOf(Each, I->getContext()));
    I->setMetadata(LLVMContext::MD_noalias, MDNode::get(I->getContext(), Excluded));
  }
}

bool excludesKindOf(const Instruction &I, const Value *Root) {
  const MDNode *Note = I.getMetadata(LLVMContext::MD_noalias);
  return Note && is_contained(Note->operands(), scopeOf(kindOfRoot(Root), I.getContext()));
}

} // namespace vkkc
