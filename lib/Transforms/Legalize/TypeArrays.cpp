#include "vkkc/Transforms/Legalize.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/LoopCounts.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/IR/CFG.h>

using namespace llvm;

namespace vkkc {
namespace {

unsigned bytesOf(Type *Ty) { return Ty->getPrimitiveSizeInBits() / 8; }

Type *vectorOf(Type *Lane, unsigned Lanes) {
  return Lanes > 1 ? FixedVectorType::get(Lane, Lanes) : Lane;
}

/// Whether a shared array is faster with elements of Bytes, which cut its wider accesses into
/// pieces, than with words, in which a narrow store is two atomics.
bool prefersNarrowElements(ArrayRef<Access> Accesses, unsigned Bytes) {
  constexpr uint64_t PairOfAtomics = 8;
  DominatorTree Dominators(*Accesses.front().I->getFunction());
  LoopInfo Loops(Dominators);
  uint64_t InWords = 0, InPieces = 0;
  for (const Access &Each : Accesses) {
    if (!Each.isPlain())
      return false;
    uint64_t Runs = guessRuns(Each.I->getParent(), Loops);
    InWords += Runs * (Each.Writes && Each.bytes() < 4 ? PairOfAtomics : 1);
    InPieces += Runs * Each.bytes() / Bytes;
  }
  return InPieces <= InWords;
}

Expected<Type *> chooseElement(ArrayRef<Access> Accesses, const VariantPlan &Plan) {
  Type *Word = Type::getInt32Ty(Accesses.front().I->getContext());
  Type *AtomicType = nullptr;
  Type *FloatType = nullptr;
  unsigned Narrowest = Address::MaxScale;
  unsigned Widest = 0;
  unsigned MatrixLimit = Address::MaxScale;
  for (const Access &Each : Accesses) {
    if (Each.isAtomic() && AtomicType && AtomicType != Each.type())
      return errorAt(
          *Each.I,
          "one shared array cannot take atomic operations of two sizes; use an array for each");
    if (Each.isAtomic())
      AtomicType = Each.type();
    if (Each.isMatrix())
      MatrixLimit = std::min(MatrixLimit, Each.bytes());
    if (Each.type()->isFPOrFPVectorTy())
      FloatType = Each.type()->getScalarType();
    Narrowest = std::min(Narrowest, bytesOf(Each.type()->getScalarType()));
    Widest = std::max(Widest, Each.bytes());
  }
  if (AtomicType)
    return AtomicType;
  if (Narrowest < 4 &&
      any_of(Accesses, [](const Access &Each) { return Each.Writes && Each.bytes() < 4; })) {
    bool MayBeNarrow = Plan.Native.NarrowShared && isSharedArray(Accesses.front().address().Root);
    return MayBeNarrow && prefersNarrowElements(Accesses, Narrowest)
               ? Type::getIntNTy(Word->getContext(), 8 * Narrowest)
               : Word;
  }

  Type *Lane = Narrowest == 8 ? Accesses.front().type()->getScalarType() : Word;
  // A driver may change the bits of a NaN that it takes for a float.
  bool ReadsIntegers =
      Plan.needs(Workaround::KeepIntegerArrays) && any_of(Accesses, [](const Access &Each) {
        return Each.Reads && !Each.isMatrix() && Each.type()->isIntOrIntVectorTy();
      });
  if (FloatType && bytesOf(FloatType) == Narrowest && (Narrowest != 4 || !ReadsIntegers))
    Lane = FloatType;
  return vectorOf(Lane, std::min(Widest, MatrixLimit) / bytesOf(Lane));
}

using Instructions = DenseSet<const Instruction *>;

/// Adds all that leads to Found, or follows from it, with no barrier between.
void growToBarriers(Instructions &Found, bool Forwards) {
  SmallVector<const Instruction *> Work(Found.begin(), Found.end());
  auto Visit = [&](const Instruction *I) {
    if (builtinOf(I) != Builtin::Barrier && Found.insert(I).second)
      Work.push_back(I);
  };
  while (!Work.empty()) {
    const Instruction *I = Work.pop_back_val();
    if (const Instruction *Neighbour = Forwards ? I->getNextNode() : I->getPrevNode())
      Visit(Neighbour);
    else if (Forwards)
      for (const BasicBlock *Block : successors(I))
        Visit(&Block->front());
    else
      for (const BasicBlock *Block : predecessors(I->getParent()))
        Visit(Block->getTerminator());
  }
}

/// What one invocation may run while another of its workgroup stores to a part of a lane.
Instructions besidePartialStores(ArrayRef<Access> Accesses, Type *Lane) {
  Instructions Found;
  for (const Access &Each : Accesses)
    if (Each.isPlain() && Each.Writes && Each.bytes() < bytesOf(Lane))
      Found.insert(Each.I);
  growToBarriers(Found, false);
  growToBarriers(Found, true);
  return Found;
}

/// A lane is contended if another invocation may store to its other parts meanwhile. Those stores
/// are atomics on the whole lane, with which a plain load would race.
void accessPartOfLane(const Access &Each, Type *Lane, bool IsContended) {
  FoldingBuilder B(Each.I);
  Address At = Each.address();
  unsigned LaneBytes = bytesOf(Lane);
  Type *LaneBits = B.getIntNTy(8 * LaneBytes);
  Type *PartBits = B.getIntNTy(8 * Each.bytes());
  Value *Shift = B.getInt32(8 * (At.Offset & (LaneBytes - 1)));
  Address Whole = At.plus(-(At.Offset & (LaneBytes - 1)));
  if (At.Scale < LaneBytes) {
    Shift = B.CreateShl(B.CreateAnd(At.index(B, 1), LaneBytes - 1), 3);
    Whole = {At.Root, At.index(B, LaneBytes), LaneBytes, 0};
  }
  Shift = B.CreateZExtOrTrunc(Shift, LaneBits);
  RootKind Kind = rootKind(At.Root);
  codes::scope Scope = Kind == RootKind::Shared ? codes::scope::workgroup : codes::scope::device;
  auto LoadLane = [&]() -> Value * {
    if (IsContended)
      return emitAtomic(B, Whole.emit(B), codes::operation::load, Scope,
                        Constant::getNullValue(LaneBits));
    return B.CreateBitCast(B.CreateLoad(Lane, Whole.emit(B)), LaneBits);
  };
  if (Each.Reads) {
    replaceAndErase(
        Each.I,
        B.CreateBitCast(B.CreateTrunc(B.CreateLShr(LoadLane(), Shift), PartBits), Each.type()));
    return;
  }

  Value *Others =
      B.CreateNot(B.CreateShl(B.CreateZExt(Constant::getAllOnesValue(PartBits), LaneBits), Shift));
  Value *Part = B.CreateShl(
      B.CreateZExt(B.CreateBitCast(B.CreateFreeze(Each.I->getOperand(0)), PartBits), LaneBits),
      Shift);
  if (Kind == RootKind::Private) {
    Value *Changed = B.CreateOr(B.CreateAnd(LoadLane(), Others), Part);
    B.CreateStore(Changed, Whole.emit(B));
  } else {
    // Each bit goes straight to its new value, so that invocations that store the same byte agree.
    Value *Kept = B.CreateOr(Others, Part);
    emitAtomic(B, Whole.emit(B), codes::operation::bit_and, Scope, Kept);
    emitAtomic(B, Whole.emit(B), codes::operation::bit_or, Scope, Part);
  }
  Each.I->eraseFromParent();
}

/// Moves the value as pieces of type Piece, each an element or a lane of one.
void accessInPieces(const Access &Each, Type *Piece) {
  FoldingBuilder B(Each.I);
  Address At = Each.address();
  unsigned Count = Each.bytes() / bytesOf(Piece);
  Type *Lane = Piece->getScalarType();
  unsigned PieceLanes = bytesOf(Piece) / bytesOf(Lane);
  Type *AllLanes = vectorOf(Lane, Count * PieceLanes);
  Value *Whole =
      Each.Writes ? B.CreateBitCast(Each.I->getOperand(0), AllLanes) : PoisonValue::get(AllLanes);
  auto Copy = [&](Value *To, unsigned ToLane, Value *From, unsigned FromLane) {
    for (unsigned Index = 0; Index < PieceLanes; ++Index) {
      Value *Moved = From->getType()->isVectorTy()
                         ? B.CreateExtractElement(From, B.getInt32(FromLane + Index))
                         : From;
      To = To->getType()->isVectorTy()
               ? B.CreateInsertElement(To, Moved, B.getInt32(ToLane + Index))
               : Moved;
    }
    return To;
  };
  for (unsigned Index = 0; Index < Count; ++Index) {
    Value *Pointer = At.plus(int64_t(Index) * bytesOf(Piece)).emit(B);
    if (Each.Writes) {
      B.CreateStore(Count == 1 ? Whole
                               : Copy(PoisonValue::get(Piece), 0, Whole, Index * PieceLanes),
                    Pointer);
    } else {
      Value *Read = B.CreateLoad(Piece, Pointer);
      Whole = Count == 1 ? Read : Copy(Whole, Index * PieceLanes, Read, 0);
    }
  }
  if (Each.Reads)
    Each.I->replaceAllUsesWith(B.CreateBitCast(Whole, Each.type()));
  Each.I->eraseFromParent();
}

/// The same for narrow elements, of which there are no vectors.
void accessInNarrowPieces(const Access &Each, Type *Piece) {
  FoldingBuilder B(Each.I);
  Address At = Each.address();
  Type *Lane = Each.type()->getScalarType();
  Type *LaneBits = B.getIntNTy(8 * bytesOf(Lane));
  Value *Whole = Each.Writes ? Each.I->getOperand(0) : PoisonValue::get(Each.type());
  bool HasLanes = Each.type()->isVectorTy();
  for (unsigned Index = 0; Index < Each.bytes() / bytesOf(Lane); ++Index) {
    Value *Bits = Constant::getNullValue(LaneBits);
    if (Each.Writes)
      Bits = B.CreateBitCast(HasLanes ? B.CreateExtractElement(Whole, B.getInt32(Index)) : Whole,
                             LaneBits);
    for (unsigned Byte = 0; Byte < bytesOf(Lane); Byte += bytesOf(Piece)) {
      Value *Pointer = At.plus(Index * bytesOf(Lane) + Byte).emit(B);
      if (Each.Writes)
        B.CreateStore(B.CreateTrunc(B.CreateLShr(Bits, 8 * Byte), Piece), Pointer);
      else
        Bits = B.CreateOr(
            B.CreateShl(B.CreateZExt(B.CreateLoad(Piece, Pointer), LaneBits), 8 * Byte), Bits);
    }
    if (Each.Reads) {
      Value *Read = B.CreateBitCast(Bits, Lane);
      Whole = HasLanes ? B.CreateInsertElement(Whole, Read, B.getInt32(Index)) : Read;
    }
  }
  if (Each.Reads)
    Each.I->replaceAllUsesWith(Whole);
  Each.I->eraseFromParent();
}

void fit(const Access &Each, Type *Element, bool IsContended) {
  Type *Lane = Element->getScalarType();
  if (!Each.isPlain() || Each.type() == Element || Each.type() == Lane)
    return;
  if (Each.bytes() < bytesOf(Lane))
    accessPartOfLane(Each, Lane, IsContended);
  else if (isNarrow(Lane))
    accessInNarrowPieces(Each, Lane);
  else
    accessInPieces(Each, Each.bytes() >= bytesOf(Element) ? Element : Lane);
}

/// A buffer can be seen as an array of any type at once, but the device may lack the narrow ones.
void fitBuffer(ArrayRef<Access> Accesses, const NativeSupport &Native) {
  auto IsLacking = [&](const Access &Each) {
    return (Each.bytes() == 1 && !Native.Storage8) || (Each.bytes() == 2 && !Native.Storage16);
  };
  bool IsContended =
      any_of(Accesses, [&](const Access &Each) { return Each.Writes && IsLacking(Each); });
  for (const Access &Each : Accesses)
    if (IsLacking(Each) || (IsContended && Each.bytes() < 4))
      fit(Each, Type::getInt32Ty(Each.I->getContext()), IsContended);
}

} // namespace

Error typeArrays(Function &Entry, const PassContext &Context) {
  removeDeadCode(Entry);
  const DataLayout &Layout = Entry.getDataLayout();
  for (auto &[Root, Accesses] : accessesByRoot(Entry)) {
    if (rootKind(Root) == RootKind::Buffer) {
      fitBuffer(Accesses, Context.Plan.Native);
      continue;
    }
    Expected<Type *> Element = chooseElement(Accesses, Context.Plan);
    if (!Element)
      return Element.takeError();
    // An access to a lane of a vector needs two indices.
    if (Entry.hasOptSize() && rootKind(Root) == RootKind::Private)
      *Element = (*Element)->getScalarType();
    Instructions Contended;
    if (isSharedArray(Root))
      Contended = besidePartialStores(Accesses, (*Element)->getScalarType());
    for (const Access &Each : Accesses)
      fit(Each, *Element, Contended.contains(Each.I));
    uint64_t Length = std::max<uint64_t>(1, divideCeil(rootBytes(Root, Layout), bytesOf(*Element)));
    retypeRoot(Root, ArrayType::get(*Element, Length), Entry);
  }
  removeDeadCode(Entry);
  return Error::success();
}

} // namespace vkkc
