// The thresholds were measured on an H100. The host does not know how many cores a device has, so
// they aim at 128 or more workgroups, which also suits smaller devices.
//
// Nor does it know how much shared memory there is. Every device has 16 KiB, and those that allow
// 1,024 invocations have 32 KiB.

#include "Arrays/Products/Schedules.h"

#include "Arrays/Products/Meaning.h"

using namespace llvm;

namespace vkkc::arrays {
namespace {

/// A side with at most this many rows is read straight from memory.
constexpr int64_t ThinSide = 8;
constexpr int64_t SmallSide = 16;
/// A longer term is repeated for fewer totals, which keeps the module small.
constexpr unsigned CheapTerm = 4;
/// The invocations that keep enough loads in flight.
constexpr int64_t BusyInvocations = 3 << 15;

Expression invocationLimit() { return Expression::fact(Expression::Op::MaxInvocations); }
Expression hasRoom() { return less(1023, invocationLimit()); }

Expression resultsOf(const Product &Of) {
  return Of.Batch.Count * Of.Left.Own.Count * Of.Right.Own.Count;
}

unsigned widestElement(const Product &Of) {
  return std::max({Of.Total.bytes(), bytesOf(Of.Left.Factors), bytesOf(Of.Right.Factors)});
}

/// A direct team holds a square of each load. In a large workgroup those would be spilled.
bool needsManyRegisters(const Product &Of) {
  constexpr unsigned MaxBytesAtOnePoint = 24;
  unsigned Bytes = 0;
  for (const Side *Each : {&Of.Left, &Of.Right})
    for (const Node *Load : loadsOf(Each->roots()))
      Bytes += Load->Bytes;
  return Bytes > MaxBytesAtOnePoint;
}

} // namespace

Expression suitsTiles(const Product &Of) {
  if (Of.Left.Own.empty() || Of.Right.Own.empty())
    return 0;
  const Expression &Rows = Of.Left.Own.Count;
  const Expression &Columns = Of.Right.Own.Count;
  return both(both(less(ThinSide, smaller(Rows, Columns)), less(SmallSide, larger(Rows, Columns))),
              both(less(0, Of.Depth.Count), less(63, invocationLimit())));
}

Expression tiledParts(const Product &Of) {
  return larger(1, smaller(Of.Depth.Count / 128, (3 << 19) / resultsOf(Of)));
}

Expression directParts(const Product &Of) {
  return larger(1, smaller(Of.Depth.Count / 8192, 4096 / resultsOf(Of)));
}

Expression suitsLargeTiles(const Product &Of) {
  return both(less(64, smaller(Of.Left.Own.Count, Of.Right.Own.Count)),
              less(1 << 21, resultsOf(Of)));
}

TileShape tileShapeOf(const Product &Of) {
  unsigned Bytes = widestElement(Of);
  if (Bytes > 8)
    return {8, 8, 4, 4, select(hasRoom(), 8, 4)};
  // A tile has 32 x 32 totals, and each side of it doubles where there is enough work.
  Expression HasWork = less(1 << 25, resultsOf(Of) * smaller(Of.Depth.Count, 1 << 16));
  HasWork = both(HasWork, Bytes > 4 ? hasRoom() : less(127, invocationLimit()));
  Expression Across = select(both(HasWork, less(32, Of.Right.Own.Count)), 16, 8);
  if (costOf(*Of.AddTerm) > CheapTerm)
    return {8, Across, 4, 4, 8};
  Expression IsTall = both(HasWork, less(32, Of.Left.Own.Count));
  Expression Rows = select(IsTall, 8, 4);
  Expression IsLarge = both(HasWork, suitsLargeTiles(Of));
  if (Bytes > 4)
    return {select(IsLarge, 16, 8), Across, Rows, select(IsLarge, 8, 4), 8, !IsLarge};
  IsLarge = both(IsLarge, less(6 << 20, resultsOf(Of)));
  return {8, Across, Rows, select(IsLarge, 8, 4), select(IsTall, 8, 16)};
}

unsigned maxDirectInvocations(const Product &Of) { return 4096 / bit_ceil(Of.Total.bytes()); }

DirectShape directShapeOf(const Product &Of) {
  const Expression &Rows = Of.Left.Own.Count;
  const Expression &Columns = Of.Right.Own.Count;
  DirectShape Shape;
  Shape.Rows = select(less(1, Rows), DirectSide, 1);
  Shape.Columns = Of.Left.Own.empty() ? DirectSide : select(less(1, Columns), DirectSide, 1);
  Shape.Teams = Of.Batch.Count * ceilDiv(Rows, DirectSide) * ceilDiv(Columns, DirectSide);
  // The larger side is read in the order of its memory.
  Expression LeftIsLarger = Of.Left.Own.empty() ? 0 : less(Columns, Rows);
  Shape.IsAcross = !select(LeftIsLarger, Of.Left.RunsAlongDepth, Of.Right.RunsAlongDepth);
  Shape.RowsAreFastest = equal(LeftIsLarger, Shape.IsAcross);

  Expression Limit = invocationLimit();
  Expression Most = select(hasRoom(), maxDirectInvocations(Of),
                           select(less(Limit, 128), 32, select(less(Limit, 256), 128, 256)));
  Expression Wanted = larger(BusyInvocations / Shape.Teams, select(Shape.IsAcross, 1, 32));
  Wanted = smaller(Wanted, Of.Depth.Count / DirectSide);
  // Teams side by side read whole sectors of a cache line, at the least.
  Expression Beside = select(Shape.IsAcross, atLeast(Shape.Teams / 256, {2, 4, 8, 32}), 1);
  if (needsManyRegisters(Of)) {
    Most = smaller(Most, 128);
    Beside = smaller(Beside, 4);
  }
  Shape.Lanes = smaller(select(less(Wanted, 5), 1, atLeast(Wanted, {8, 32, 64, 128, 256, 512})),
                        Most / Beside);
  Shape.Invocations = smaller(Most, larger(Shape.Lanes * Beside, 128));
  return Shape;
}

Expression suitsChain(const Chain &Of, HostTranslator &Host) {
  const Product &Second = Of.Second;
  // Each 128 columns of the result compute the scores afresh.
  Expression Suits = both(less(ThinSide, Second.Left.Own.Count), less(0, Second.Depth.Count));
  Suits = both(Suits, both(less(0, Of.First.Depth.Count), less(Second.Right.Own.Count, 257)));
  for (const Chain::Result &Result : Of.Results)
    for (const Node *Each : nodesOf(Result.InChain))
      if (Each->Is == Node::Kind::RowReduce)
        Suits = both(Suits, equal(*Host.of(Each->Numbers.front()), Second.Depth.Count));
  return both(Suits, less(63, invocationLimit()));
}

std::pair<TileShape, TileShape> tileShapesOf(const Chain &Of) {
  unsigned Bytes = std::max(widestElement(Of.First), widestElement(Of.Second));
  for (const auto &Pass : Of.Passes)
    for (const Node *Reduction : Pass)
      Bytes = std::max(Bytes, Reduction->Bytes);
  if (Bytes > 4) {
    TileShape Shape{8, 8, 4, 4, select(hasRoom(), 8, 4)};
    return {Shape, Shape};
  }
  Expression Across = select(hasRoom(), 16, 8);
  Expression IsWide = less(Across * 4, Of.Second.Right.Own.Count);
  return {{8, Across, 4, 4, 8}, {8, Across, 4, select(IsWide, 8, 4), 8}};
}

} // namespace vkkc::arrays
