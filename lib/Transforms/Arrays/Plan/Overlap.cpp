#include "Arrays/Plan/Overlap.h"

#include "vkkc/IR/Memory.h"

using namespace llvm;

namespace vkkc::arrays {
namespace {

using Op = Expression::Op;

/// From the lowest byte to the one after the highest.
std::optional<std::pair<Expression, Expression>> spanOf(const Node *Load, const Values &Extents,
                                                        HostTranslator &Host) {
  HostTranslator::Maybe Start = Host.offsetOf(Load->First);
  if (!Start || Load->Numbers.size() != Extents.size())
    return std::nullopt;
  std::pair Span{*Start, *Start + Load->Bytes};
  for (auto [Stride, Extent] : zip_equal(Load->Numbers, Extents)) {
    HostTranslator::Maybe Units = Host.of(Stride);
    if (!Units)
      return std::nullopt;
    Expression Reach = *Units * (*Host.of(Extent) - 1) * Load->Alignment;
    Span = {Span.first + smaller(Reach, 0), Span.second + larger(Reach, 0)};
  }
  return Span;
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
  return !both(less(Written->first, Read->second), less(Read->first, Written->second));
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
