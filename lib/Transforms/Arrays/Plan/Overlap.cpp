#include "Arrays/Plan/Overlap.h"

#include "vkkc/IR/Memory.h"

using namespace llvm;

namespace vkkc::arrays {
namespace {

using Op = Expression::Op;

using Span = std::pair<Expression, Expression>;

/// From the lowest byte to the one after the highest, counted from the first element. The axes
/// whose strides are multiples of Period are left out. The host must know the strides.
Span reachOf(const Node *Load, const Values &Extents, HostTranslator &Host,
             const std::optional<Expression> &Period = std::nullopt) {
  Span Bytes{0, Load->Bytes};
  for (auto [Stride, Extent] : zip_equal(Load->Numbers, Extents)) {
    Expression Step = *Host.of(Stride) * Load->Alignment;
    Expression Reach = Step * (*Host.of(Extent) - 1);
    if (Period)
      Reach = select(combine(Op::Mod, Step, *Period), Reach, 0);
    Bytes = {Bytes.first + smaller(Reach, 0), Bytes.second + larger(Reach, 0)};
  }
  return Bytes;
}

std::optional<Span> spanOf(const Node *Load, const Values &Extents, HostTranslator &Host) {
  HostTranslator::Maybe Start = Host.offsetOf(Load->First);
  if (!Start || Load->Numbers.size() != Extents.size() ||
      !all_of(Load->Numbers, [&](Value *Stride) { return Host.of(Stride).has_value(); }))
    return std::nullopt;
  Span Reach = reachOf(Load, Extents, Host);
  return Span(*Start + Reach.first, *Start + Reach.second);
}

} // namespace

const Argument *Overlap::parameterOf(Value *Root) const { return argumentOf(Root, Description); }

Expression Overlap::areApart(Value *Root, Value *Other) const {
  const Argument *First = parameterOf(Root);
  const Argument *Second = parameterOf(Other);
  if (Root == Other || !First || !Second || First->Restrict || Second->Restrict)
    return Root == Other ? 0 : 1;
  return !Expression::between(Op::Overlaps, std::min(First, Second)->Name,
                              std::max(First, Second)->Name);
}

Expression Overlap::areApart(const Node *Target, const Node *Load, const Values &Extents) const {
  if (rootOf(Target) != rootOf(Load))
    return areApart(rootOf(Target), rootOf(Load));
  auto Written = spanOf(Target, Extents, Host);
  auto Read = spanOf(Load, Extents, Host);
  if (!Written || !Read)
    return 0;
  Expression Apart = !both(less(Written->first, Read->second), less(Read->first, Written->second));
  return Apart.is(1) ? Apart : either(Apart, interleave(Target, Load, Extents));
}

// Two blocks of one matrix share no element if their columns differ, though their spans meet. So
// for each stride of the target, both are taken modulo that stride.
Expression Overlap::interleave(const Node *Target, const Node *Load, const Values &Extents) const {
  if (Target->Alignment != Load->Alignment)
    return 0;
  Expression Distance = sortTerms(*Host.offsetOf(Load->First) - *Host.offsetOf(Target->First));
  Expression Any = 0;
  for (Value *Stride : Target->Numbers) {
    Expression Period = *Host.of(Stride) * Target->Alignment;
    if (Period.Most <= Target->Bytes)
      continue;
    auto [WrittenLow, WrittenHigh] = reachOf(Target, Extents, Host, Period);
    auto [ReadLow, ReadHigh] = reachOf(Load, Extents, Host, Period);
    // From the target's lowest byte to the load's next lowest, which must leave room for both.
    Expression Shift = combine(Op::Mod, Distance + ReadLow - WrittenLow, Period);
    Shift = select(less(Shift, 0), Shift + Period, Shift);
    Any = either(Any, both(less(0, Period), both(!less(Shift, WrittenHigh - WrittenLow),
                                                 !less(Period, Shift + ReadHigh - ReadLow))));
  }
  return Any;
}

Expression Overlap::areSameElements(const Node *Target, const Node *Load,
                                    const Values &Extents) const {
  if (Target->Bytes != Load->Bytes || Target->Alignment != Load->Alignment ||
      Load->Numbers.size() != Extents.size())
    return 0;
  auto AreEqual = [](const HostTranslator::Maybe &A, const HostTranslator::Maybe &B) {
    return A && B ? equal(*A, *B) : 0;
  };
  const Argument *Written = parameterOf(rootOf(Target));
  const Argument *Read = parameterOf(rootOf(Load));
  Expression Same = 1;
  if (Written != Read)
    Same = Expression::between(Op::SameView, Written->Name, Read->Name);
  if (Target->First != Load->First)
    Same = both(Same, AreEqual(Host.offsetOf(Target->First), Host.offsetOf(Load->First)));
  for (auto [Stride, Other, Extent] : zip_equal(Target->Numbers, Load->Numbers, Extents)) {
    if (Stride != Other)
      Same = both(Same, AreEqual(Host.of(Stride), Host.of(Other)));
    // With a stride of 0, several points write one element.
    if (Written && Written->Layout == Argument::Order::Strided)
      Same = both(Same, either(!!Host.of(Stride).value_or(0), less(*Host.of(Extent), 2)));
  }
  return Same;
}

Expression Overlap::allowsInPlace(const Node *Target, const Node *Source,
                                  const Values &Extents) const {
  Expression Allows = 1;
  for (const Node *Load : loadsOf(Source)) {
    Expression Apart = Load == Target ? 0 : areApart(Target, Load, Extents);
    if (!Apart.is(1))
      Allows = both(Allows, select(Apart, 1, areSameElements(Target, Load, Extents)));
  }
  // A device address may lead anywhere.
  if (Source->ReadsCaptures && isDeviceMemory(rootOf(Target)))
    return 0;
  if (Source->ReadsCaptures)
    for (Value *Captured : Code.Captured)
      Allows = both(Allows, areApart(rootOf(Target), Captured));
  return Allows;
}

} // namespace vkkc::arrays
