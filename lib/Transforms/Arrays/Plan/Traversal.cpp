#include "Arrays/Plan/Traversal.h"

#include "Arrays/ArrayBuiltins.h"
#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/HostValues.h"

using namespace llvm;

namespace vkkc::arrays {
namespace {

constexpr int64_t WordMask = 0xffffffff;

/// Whether stepping along the last axis, past its end, reaches the elements of the others in turn.
Expression isLinear(ArrayRef<Value *> Strides, ArrayRef<Expression> Extents, HostTranslator &Host) {
  if (!all_of(Strides, [&](Value *Stride) { return Host.of(Stride).has_value(); }))
    return 0;
  Expression Linear = 1;
  Expression Expected = *Host.of(Strides.back());
  for (size_t Axis = Strides.size() - 1; Axis-- > 0;) {
    Expected = Expected * Extents[Axis + 1];
    Linear =
        both(Linear, either(equal(*Host.of(Strides[Axis]), Expected), equal(Extents[Axis], 1)));
  }
  return Linear;
}

bool isDenseAlong(const Node *Load, unsigned Axis, HostTranslator &Host) {
  HostTranslator::Maybe Stride = Host.of(Load->Numbers[Axis]);
  return Stride && !Stride->is(0) && Stride->isWithin(0, Load->Bytes / Load->Alignment);
}

/// All of a walk's arithmetic repeats this, so it is kept short where the layout is known: the
/// dense axis is taken, unless a plain extent shows that it has one element.
Expression prefersFirstAxis(const Node *Leader, unsigned First, ArrayRef<Expression> Extents,
                            HostTranslator &Host) {
  unsigned Last = First + Extents.size() - 1;
  auto IsPlainOne = [](const Expression &Extent) {
    return Extent.operands().empty() ? equal(Extent, 1) : 0;
  };
  if (isDenseAlong(Leader, Last, Host))
    return IsPlainOne(Extents.back());
  if (isDenseAlong(Leader, First, Host))
    return !IsPlainOne(Extents.front());
  return less(spacing(Leader, First, 1, Host), spacing(Leader, Last, 1, Host));
}

} // namespace

Expression countOf(const Values &Extents, HostTranslator &Host) {
  Expression Count = 1;
  for (Value *Extent : Extents)
    Count = Count * *Host.of(Extent);
  return Count;
}

Expression spacing(const Node *Load, unsigned First, unsigned Count, HostTranslator &Host) {
  auto Along = [&](unsigned Axis) {
    Expression Stride = Host.of(Load->Numbers[Axis]).value_or(0);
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

Value *emitSpecialized(IRBuilderBase &B, const Expression &Number) {
  if (Number.constant())
    return B.getInt32(Number.Number);
  return emitHostValue(B, Number, Builtin::PipelineValue);
}

Value *emitSpecializedTest(IRBuilderBase &B, const Expression &Condition) {
  return B.CreateIsNotNull(emitSpecialized(B, Condition));
}

// The host's reciprocal gives a quotient that is at most one short, for a dividend of one word.
std::pair<Value *, Value *> emitDivision(IRBuilderBase &B, Value *Dividend, const Expression &By) {
  Value *Divisor = emitIndex(B, By);
  if (!Dividend->getType()->isIntegerTy(32)) {
    Value *Quotient = B.CreateUDiv(Dividend, Divisor);
    return {Quotient, B.CreateSub(Dividend, B.CreateMul(Quotient, Divisor))};
  }
  Value *Reciprocal = emitIndex(B, smaller((WordMask + 1) / larger(By, 1), WordMask));
  Value *Quotient = emitBuiltin(B, Builtin::MultiplyHigh, B.getInt32Ty(), {Dividend, Reciprocal});
  Value *Rest = B.CreateSub(Dividend, B.CreateMul(Quotient, Divisor));
  Value *IsShort = B.CreateICmpUGE(Rest, Divisor);
  Quotient = B.CreateAdd(Quotient, B.CreateZExt(IsShort, B.getInt32Ty()));
  return {Quotient, B.CreateSelect(IsShort, B.CreateSub(Rest, Divisor), Rest)};
}

Traversal::Traversal(const Values &Extents, unsigned First, const Node *Leader,
                     ArrayRef<const Node *> Roots, HostTranslator &Host)
    : Host(Host), First(First), Count(countOf(Extents, Host)) {
  size_t Rank = Extents.size();
  auto Forward = map_to_vector(Extents, [&](Value *Extent) { return *Host.of(Extent); });
  auto Backward = to_vector(reverse(Forward));
  if (Rank > 1 && Leader)
    IsReversed = prefersFirstAxis(Leader, First, Forward, Host);
  for (auto [Usual, Other] : zip(Forward, Backward))
    Ordered.push_back(select(IsReversed, Other, Usual));
  if (Rank < 2 || Roots.empty())
    return;

  Expression FlatForward = 1;
  Expression FlatBackward = 1;
  for (const Node *Each : nodesOf(Roots)) {
    if (!Each->hasStrides() || !(Each->UsedAxes >> First))
      continue;
    ArrayRef<Value *> Strides = ArrayRef(Each->Numbers).slice(First, Rank);
    FlatForward = both(FlatForward, isLinear(Strides, Forward, Host));
    FlatBackward = both(FlatBackward, isLinear(to_vector(reverse(Strides)), Backward, Host));
  }
  IsFlat = zeroIfLonger(MaxConditionNodes, select(IsReversed, FlatBackward, FlatForward));
}

Expression Traversal::rowCount() const {
  Expression Rows = 1;
  for (const Expression &Extent : drop_end(Ordered))
    Rows = Rows * Extent;
  return Rows;
}

Expression Traversal::strideOf(const Node *Load, unsigned Back) const {
  return select(IsReversed, *Host.of(Load->Numbers[First + Back]),
                *Host.of(Load->Numbers[First + rank() - 1 - Back])) *
         Load->Alignment;
}

/// Position counts along the slowest Axes, and the other indices are 0.
Values Traversal::split(IRBuilderBase &B, Value *Position, unsigned Axes) const {
  Values Walked(Axes, Position);
  Walked.resize(rank(), emitIndex(B, 0));
  for (unsigned Axis = Axes; Axis-- > 1;)
    std::tie(Walked[Axis - 1], Walked[Axis]) = emitDivision(B, Walked[Axis], Ordered[Axis]);
  Value *Reversed = emitSpecializedTest(B, IsReversed);
  Values Indices;
  for (auto [Usual, Other] : zip(Walked, reverse(Walked)))
    Indices.push_back(B.CreateSelect(Reversed, Other, Usual));
  return Indices;
}

Values Traversal::indicesOf(IRBuilderBase &B, Value *Position) const {
  return split(B, Position, rank());
}

Values Traversal::startOfRow(IRBuilderBase &B, Value *Row) const {
  return split(B, Row, rank() - 1);
}

} // namespace vkkc::arrays
