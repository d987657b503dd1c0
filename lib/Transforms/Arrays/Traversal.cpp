#include "Traversal.h"

#include "vkkc/IR/Builtins.h"

using namespace llvm;

namespace vkkc::arrays {
namespace {

constexpr int64_t WordMask = 0xffffffff;

/// Whether stepping along the last axis, past its end, reaches the elements of the others in turn.
HostInteger isLinear(ArrayRef<Value *> Strides, ArrayRef<HostInteger> Extents, HostValues &Host) {
  if (!all_of(Strides, [&](Value *Stride) { return Host.of(Stride).has_value(); }))
    return 0;
  HostInteger Linear = 1;
  HostInteger Expected = *Host.of(Strides.back());
  for (size_t Axis = Strides.size() - 1; Axis-- > 0;) {
    Expected = Expected * Extents[Axis + 1];
    Linear =
        both(Linear, either(equal(*Host.of(Strides[Axis]), Expected), equal(Extents[Axis], 1)));
  }
  return Linear;
}

/// The host's reciprocal gives a quotient that is at most one short, for a dividend below 2^31.
std::pair<Value *, Value *> divide(IRBuilderBase &B, Value *Dividend, const HostInteger &By) {
  Value *Divisor = emitLaunchValue(B, By);
  Value *Reciprocal = emitLaunchValue(B, smaller((WordMask + 1) / larger(By, 1), WordMask));
  Value *Quotient = emitBuiltin(B, Builtin::MultiplyHigh, B.getInt32Ty(), {Dividend, Reciprocal});
  Value *Rest = B.CreateSub(Dividend, B.CreateMul(Quotient, Divisor));
  Value *IsShort = B.CreateICmpUGE(Rest, Divisor);
  Quotient = B.CreateAdd(Quotient, B.CreateZExt(IsShort, B.getInt32Ty()));
  return {Quotient, B.CreateSelect(IsShort, B.CreateSub(Rest, Divisor), Rest)};
}

} // namespace

HostInteger countOf(const Values &Extents, HostValues &Host) {
  HostInteger Count = 1;
  for (Value *Extent : Extents)
    Count = Count * *Host.of(Extent);
  return Count;
}

HostInteger spacing(const Node *Load, unsigned First, unsigned Count, HostValues &Host) {
  auto Along = [&](unsigned Axis) {
    HostInteger Stride = Host.of(Load->Numbers[Axis]).value_or(0);
    return (larger(Stride, 0 - Stride) - 1) & WordMask;
  };
  return Load && Count ? smaller(Along(First), Along(First + Count - 1)) : WordMask;
}

const Node *leadingLoad(const Node *Source, unsigned First) {
  const Node *Leader = nullptr;
  for (const Node *Load : loadsOf(Source))
    if (Load->UsedAxes >> First &&
        (!Leader || popcount(Load->UsedAxes) > popcount(Leader->UsedAxes)))
      Leader = Load;
  return Leader;
}

Value *emitSpecialized(IRBuilderBase &B, const HostInteger &Number) {
  if (Number.constant())
    return B.getInt32(Number.Tree.Number);
  return emitHostValue(B, Number.Tree, Builtin::PipelineValue);
}

Value *emitLaunchValue(IRBuilderBase &B, const HostInteger &Number) {
  if (Number.constant())
    return B.getInt32(Number.Tree.Number);
  return emitHostValue(B, Number.Tree);
}

Traversal::Traversal(const Values &Extents, unsigned First, const Node *Leader,
                     ArrayRef<const Node *> Roots, HostValues &Host)
    : Count(countOf(Extents, Host)) {
  size_t Rank = Extents.size();
  auto Forward = map_to_vector(Extents, [&](Value *Extent) { return *Host.of(Extent); });
  auto Backward = to_vector(reverse(Forward));
  if (Rank > 1)
    IsReversed = less(spacing(Leader, First, 1, Host), spacing(Leader, First + Rank - 1, 1, Host));
  for (auto [Usual, Other] : zip(Forward, Backward))
    Ordered.push_back(select(IsReversed, Other, Usual));
  if (Rank < 2 || Roots.empty())
    return;

  HostInteger FlatForward = 1;
  HostInteger FlatBackward = 1;
  for (const Node *Each : nodesOf(Roots)) {
    if (!Each->hasStrides() || !(Each->UsedAxes >> First))
      continue;
    ArrayRef<Value *> Strides = ArrayRef(Each->Numbers).slice(First, Rank);
    FlatForward = both(FlatForward, isLinear(Strides, Forward, Host));
    FlatBackward = both(FlatBackward, isLinear(to_vector(reverse(Strides)), Backward, Host));
  }
  IsFlat = select(IsReversed, FlatBackward, FlatForward);
}

Values Traversal::indicesOf(IRBuilderBase &B, Value *Position) const {
  size_t Rank = Ordered.size();
  Values Walked(Rank, Position);
  if (Rank < 2)
    return Walked;
  for (size_t Axis = Rank - 1; Axis > 0; --Axis)
    std::tie(Walked[Axis - 1], Walked[Axis]) = divide(B, Walked[Axis], Ordered[Axis]);
  Value *Flat = B.CreateIsNotNull(emitSpecialized(B, IsFlat));
  for (size_t Axis = 0; Axis < Rank; ++Axis)
    Walked[Axis] = B.CreateSelect(Flat, Axis + 1 == Rank ? Position : B.getInt32(0), Walked[Axis]);
  Value *Reversed = B.CreateIsNotNull(emitSpecialized(B, IsReversed));
  Values Indices;
  for (size_t Axis = 0; Axis < Rank; ++Axis)
    Indices.push_back(B.CreateSelect(Reversed, Walked[Rank - 1 - Axis], Walked[Axis]));
  return Indices;
}

} // namespace vkkc::arrays
