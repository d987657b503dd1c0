// A row is cut into tiles, and the lanes of a tile take its points in turn: one at a time, or as
// many as fill a wide access. So neighbouring invocations touch neighbouring memory whatever the
// alignment, and a batch needs at most one division for each axis, and none in a flat walk.

#include "Arrays/Emit/Tiling.h"

#include "Arrays/ArrayBuiltins.h"

#include <llvm/ADT/SetOperations.h>
#include <llvm/ADT/SetVector.h>

using namespace llvm;

namespace vkkc::arrays {
namespace {

constexpr unsigned WideBytes = 16;
/// Lanes whose words fill the least that a device fetches, and a cache line.
constexpr unsigned SectorLanes = 8;
constexpr unsigned LineLanes = 32;
/// Those of a load that runs across them then fill a line too.
constexpr unsigned CrossedRows = 32;
constexpr unsigned StencilRows = 8;
constexpr unsigned MostInBand = CrossedRows * LineLanes;
/// For a tree that several of a step's numbers contain.
constexpr size_t MaxRepeatedNodes = 300;

Expression isMultiple(const Expression &Number, unsigned Of) { return !(Number & (Of - 1)); }

} // namespace

bool isStencil(ArrayRef<const Node *> Loads) {
  DenseMap<Value *, Value *> Firsts;
  return any_of(Loads, [&](const Node *Load) {
    return popcount(Load->UsedAxes) > 1 &&
           Firsts.try_emplace(rootOf(Load), Load->First).first->second != Load->First;
  });
}

bool Tiling::hasKnownStrides(const Node *Load) const {
  return all_of(Load->Numbers, [&](Value *Stride) { return Host.of(Stride).has_value(); });
}

void Tiling::stack(unsigned Count) {
  Layers = Count;
  if (Layers > 1 && Walk.rank() > 1)
    IsFlat = both(IsFlat, less(Walk.rowLength(), int64_t(2 * LineLanes) * Size));
}

void Tiling::alignWith(const Node *Target) {
  if (HostTranslator::Maybe Start = Host.addressOf(Target->First); Start && Size > 1)
    Misalignment = zeroIfLonger(MaxRepeatedNodes, (*Start / Target->Bytes) & (LineLanes - 1));
}

void Tiling::allowBands(ArrayRef<const Node *> Loads) {
  if (Walk.rank() < 2)
    return;
  Expression IsCrossed = 0;
  for (const Node *Load : Loads) {
    if (popcount(Load->UsedAxes) < 2 || !hasKnownStrides(Load))
      continue;
    IsCrossed = either(IsCrossed, both(equal(Walk.strideOf(Load, 1), Load->Bytes),
                                       less(Load->Bytes, Walk.strideOf(Load, 0))));
  }
  IsCrossed = zeroIfLonger(MaxRepeatedNodes, IsCrossed);
  Height = select(less(Walk.rowCount(), CrossedRows), 1,
                  select(IsCrossed, CrossedRows, isStencil(Loads) ? StencilRows : 1));
  TurnLanes = select(IsCrossed, SectorLanes, LineLanes);
}

bool Tiling::canBeWide(const Node *Load, unsigned Elements) const {
  return isPowerOf2_32(Load->Bytes) && Load->Bytes * Elements >= 4 &&
         Load->uses(Walk.firstAxis() + Walk.rank() - 1) && hasKnownStrides(Load) &&
         Host.addressOf(Load->First);
}

void Tiling::allowWideAccesses(ArrayRef<const Node *> Loads, ArrayRef<const Node *> Targets) {
  SetVector<const Node *> Accesses(Loads.begin(), Loads.end());
  Accesses.insert(Targets.begin(), Targets.end());
  unsigned Elements = Size;
  for (const Node *Each : Accesses)
    if (Each->UsedAxes >> Walk.firstAxis())
      Elements = std::min(Elements, bit_floor(WideBytes / Each->Bytes));
  Accesses.remove_if([&](const Node *Each) { return !canBeWide(Each, Elements); });
  if (Elements < 2 || Accesses.empty() || !set_is_subset(Targets, Accesses))
    return;

  Expression Fits = 1;
  Expression RowsFit = isMultiple(Walk.rowLength(), Elements);
  for (const Node *Each : Accesses) {
    Expression Bits = *Host.addressOf(Each->First);
    for (Value *Stride : ArrayRef(Each->Numbers).take_front(Walk.firstAxis()))
      Bits = Bits | (*Host.of(Stride) * Each->Alignment);
    Fits = both(Fits, both(equal(Walk.strideOf(Each, 0), Each->Bytes),
                           isMultiple(Bits, Each->Bytes * Elements)));
    for (unsigned Back = 1; Back < Walk.rank(); ++Back)
      RowsFit = both(RowsFit, isMultiple(Walk.strideOf(Each, Back), Each->Bytes * Elements));
  }
  IsWide = both(Fits, select(IsFlat, isMultiple(Walk.count(), Elements), RowsFit));
  IsWide = zeroIfLonger(MaxConditionNodes, IsWide);
  if (IsWide.is(0))
    return;
  Width = Elements;
  Wide.assign(Accesses.begin(), Accesses.end());
}

Tiling::Row Tiling::rowOf(const Expression &Length) const {
  if (FixedLanes)
    return {Length, *FixedLanes, 0, *FixedLanes};
  // A row has at least two tiles, so that most of the lanes have work.
  Expression IsLong = !less(Length, int64_t(2 * LineLanes) * Size);
  Expression Lanes = select(IsLong, LineLanes,
                            select(less(Length, int64_t(2 * SectorLanes) * Size), 1, SectorLanes));
  Expression Lead = select(IsLong, Misalignment, 0);
  return {Length, Lanes, Lead, ceilDiv(Length + Lead, Lanes * Size) * Lanes};
}

Expression Tiling::batchesInRows() const {
  Expression InBands = ceilDiv(Walk.rowCount(), Height * Layers) * rowOf(Walk.rowLength()).Batches;
  return Height.is(1) ? InBands : ceilDiv(InBands, LineLanes) * LineLanes * Height;
}

Expression Tiling::batchCount() const {
  Row Whole = rowOf(Walk.count());
  return select(IsFlat,
                Layers == 1 ? Whole.Batches
                            : ceilDiv(Whole.Batches, Whole.Lanes * Layers) * Whole.Lanes,
                batchesInRows());
}

std::pair<Value *, Value *> Tiling::placeInRows(IRBuilderBase &B, Value *Number) const {
  Expression Batches = rowOf(Walk.rowLength()).Batches;
  if (Height.is(1))
    return emitDivision(B, Number, Batches);
  Value *Rows = emitSpecialized(B, Height);
  Value *Lanes = emitSpecialized(B, TurnLanes);
  // The pattern repeats, so it needs no division of a 64-bit index.
  Value *Within = B.CreateTrunc(B.CreateAnd(Number, MostInBand - 1), B.getInt32Ty());
  Value *Turn = B.CreateUDiv(Within, Lanes);
  Value *Near = B.CreateMul(B.CreateUDiv(Turn, Rows), Lanes);
  Near = B.CreateAdd(Near, B.CreateURem(Within, Lanes));
  Value *Before = asIndex(B, B.CreateUDiv(B.getInt32(MostInBand), Rows));
  Before = B.CreateMul(B.CreateLShr(Number, Log2_32(MostInBand)), Before);
  auto [Band, InRow] = emitDivision(B, B.CreateAdd(Before, asIndex(B, Near)), Batches);
  Band = B.CreateMul(Band, asIndex(B, Rows));
  return {B.CreateAdd(Band, asIndex(B, B.CreateURem(Turn, Rows))), InRow};
}

Batch Tiling::batch(IRBuilderBase &B, const Values &Outer, Value *Number, unsigned Layer) const {
  Type *Index = Number->getType();
  auto Whole = [&](unsigned Count) { return ConstantInt::get(Index, Count); };
  Value *Flat = emitSpecializedTest(B, IsFlat);
  auto Choose = [&](Expression Row::*Member, auto *Emit) {
    Value *InFlat = Emit(B, rowOf(Walk.count()).*Member);
    if (IsFlat.is(1))
      return B.CreateZExt(InFlat, Index);
    return B.CreateZExt(B.CreateSelect(Flat, InFlat, Emit(B, rowOf(Walk.rowLength()).*Member)),
                        Index);
  };
  Value *Length = Choose(&Row::Length, emitIndex);
  Value *Lanes = Choose(&Row::Lanes, emitSpecialized);
  Value *Lead = Choose(&Row::Lead, emitIndex);

  Value *RowNumber = Whole(0);
  Value *HasRow = B.getTrue();
  if (!IsFlat.is(1)) {
    auto [Found, InRow] = placeInRows(B, Number);
    Found = B.CreateMul(Found, Whole(Layers));
    Value *Own = B.CreateAdd(Found, Whole(Layer));
    HasRow = B.CreateOr(Flat, B.CreateICmpULT(Own, emitIndex(B, Walk.rowCount())));
    RowNumber = B.CreateSelect(Flat, RowNumber, B.CreateSelect(HasRow, Own, Found));
    Number = B.CreateSelect(Flat, Number, InRow);
  }
  Batch Result{Outer};
  append_range(Result.Indices, Walk.startOfRow(B, RowNumber));
  Result.FirstAxis = Walk.firstAxis();
  Result.IsReversed = emitSpecializedTest(B, Walk.isReversed());
  Result.RowStart = B.CreateMul(RowNumber, Length);
  Result.IsWide = emitSpecializedTest(B, IsWide);
  Result.Width = Width;
  Result.Wide = Wide;

  Value *Lane = B.CreateAnd(Number, B.CreateSub(Lanes, Whole(1)));
  // In a flat walk the layers are neighbouring tiles.
  Value *Span = B.CreateSelect(Flat, Whole(Size * Layers), Whole(Size));
  Value *Start = B.CreateSub(B.CreateMul(B.CreateSub(Number, Lane), Span), Lead);
  Start =
      B.CreateAdd(Start, B.CreateMul(Lane, B.CreateSelect(Result.IsWide, Whole(Width), Whole(1))));
  if (Layer != 0) {
    Value *Later = B.CreateAdd(Start, B.CreateMul(Lanes, Whole(Size * Layer)));
    Value *Exists = B.CreateICmpULT(Later, Length);
    Start = B.CreateSelect(B.CreateAnd(Flat, Exists), Later, Start);
    HasRow = B.CreateSelect(Flat, Exists, HasRow);
  }
  Value *Next = B.CreateSelect(Result.IsWide, Whole(1), Lanes);
  // Each test that the driver can fold or share saves a mask and a choice of address.
  Value *IsFull = emitSpecializedTest(B, FixedLanes ? equal(*FixedLanes * Size, Walk.count()) : 0);
  Result.Points.clear();
  for (unsigned Which = 0; Which < Size; ++Which) {
    Value *Column = B.CreateAdd(Start, B.CreateMul(Lanes, Whole(Which - Which % Width)));
    Value *Tested = Column;
    Column = B.CreateAdd(Column, B.CreateMul(Next, Whole(Which % Width)));
    Tested = B.CreateSelect(Result.IsWide, Tested, Column);
    Result.Points.push_back({Column, B.CreateOr(B.CreateICmpULT(Tested, Length), IsFull)});
  }

  // Only the first access can come before the row.
  const Point &First = Result.Points.front();
  Value *Spare = FixedLanes ? Whole(0) : First.Column;
  if (!Misalignment.is(0)) {
    Value *IfWide = Result.Points[Width % Size].Column;
    Value *Second = B.CreateSelect(Result.IsWide, IfWide, Result.Points[1].Column);
    Spare = B.CreateSelect(First.IsInside, Spare, Second);
  }
  Result.HasPoints = B.CreateAnd(HasRow, B.CreateICmpULT(Spare, Length));
  for (auto [Which, Each] : enumerate(Result.Points)) {
    Value *Within = B.CreateSelect(Result.IsWide, Whole(Which % Width), Whole(0));
    Each.Column = B.CreateSelect(Each.IsInside, Each.Column, B.CreateAdd(Spare, Within));
  }
  return Result;
}

} // namespace vkkc::arrays
