// Sizes are known only at a launch, so regions cannot be fitted into each other's gaps. Instead
// those that are never alive together share a bin, which is as large as the largest of them. A
// region whose size changes from round to round would move the bins after its own, so those are
// stacked after all the bins.

#include "Arrays/Plan/Scratch.h"

#include "Arrays/ArrayBuiltins.h"

#include <map>

using namespace llvm;

namespace vkkc::arrays {
namespace {

/// How many extents a size is the product of. A vector is kept out of a matrix's bin, which another
/// matrix may soon need.
unsigned degreeOf(const Expression &Size, std::map<Expression::Digest, unsigned> &Known) {
  using Op = Expression::Op;
  std::span Parts = Size.operands();
  if (Parts.empty())
    return Size.constant() ? 0 : 1;
  if (auto Found = Known.find(Size.digest()); Found != Known.end())
    return Found->second;
  unsigned Degree = 0;
  for (const Expression &Part : Parts.subspan(Size.Operator == Op::Select ? 1 : 0))
    Degree = Size.Operator == Op::Mul ? Degree + degreeOf(Part, Known)
                                      : std::max(Degree, degreeOf(Part, Known));
  return Known[Size.digest()] = Degree;
}

struct Bin {
  unsigned Degree;
  Expression Units = 0;
  std::vector<Scratch::Region *> Members = {};
};

std::vector<Bin> fillBins(ArrayRef<Scratch::Region *> ByStart) {
  std::map<Expression::Digest, unsigned> Degrees;
  std::vector<Bin> Bins;
  for (Scratch::Region *Next : ByStart) {
    unsigned Degree = degreeOf(Next->Units, Degrees);
    auto IsFree = [&](const Bin &Each) {
      return Each.Degree == Degree && Each.Members.back()->Lifetime->second < Next->Lifetime->first;
    };
    auto Found = find_if(Bins, [&](const Bin &Each) {
      return IsFree(Each) &&
             any_of(Each.Members, [&](auto *Other) { return Other->Units == Next->Units; });
    });
    Found = Found != Bins.end() ? Found : find_if(Bins, IsFree);
    Bin &Chosen = Found != Bins.end() ? *Found : Bins.emplace_back(Bin{Degree});
    Chosen.Units = larger(Chosen.Units, Next->Units);
    Chosen.Members.push_back(Next);
  }
  // The starts of the first bins are then constants.
  stable_sort(Bins, [](const Bin &A, const Bin &B) { return A.Degree < B.Degree; });
  return Bins;
}

} // namespace

uint32_t Scratch::addSlot(unsigned Bytes, unsigned Alignment) {
  uint32_t Start = alignTo(SlotBytes, Alignment);
  SlotBytes = alignTo(Start + Bytes, 4);
  return Start;
}

void Scratch::reserve(Value *Address, const Expression &Bytes, const Expression &When,
                      size_t MadeAt) {
  Expression Units = ceilDiv(larger(Bytes, 0), ScratchUnit);
  constexpr Expression::Op Variable = Expression::Op::Variable;
  if (!Units.constant() && (Units.uses(Variable) || !When.uses(Variable)))
    Units = select(When, Units, 0);
  Regions[Address] = {Units, MadeAt};
}

Value *Scratch::allocate(const Expression &Bytes, const Expression &When, size_t MadeAt) {
  IRBuilder<> B(&*Entry.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  // The temporaries have the numbers from 0 up.
  Value *Address = emitArrayBuiltin(B, ArrayBuiltin::Region, B.getInt32(~uint32_t(Regions.size())),
                                    B.getPtrTy());
  reserve(Address, Bytes, When, MadeAt);
  return Address;
}

const Node *Scratch::array(const Node &Like, Value *Address, const Values &Extents) {
  Node Element = Like;
  Element.Alignment = std::min(Like.Alignment, ScratchUnit);
  Values Strides(Extents.size());
  Expression Stride = Element.Bytes / Element.Alignment;
  for (size_t Axis = Extents.size(); Axis-- > 0;) {
    Strides[Axis] = Host.emit(Stride);
    Stride = Stride * *Host.of(Extents[Axis]);
  }
  return Nodes.load(Element, Address, Strides);
}

void Scratch::noteUse(Value *Address, size_t Step, ArrayRef<Interval> Loops) {
  Region &Used = Regions[Address];
  Interval Needed = Used.Lifetime.value_or(Interval(Step, Step));
  auto Cover = [&](Interval More) {
    Needed = {std::min(Needed.first, More.first), std::max(Needed.second, More.second)};
  };
  Cover({Step, Step});
  // It keeps its contents from round to round of a loop that it is not made in.
  for (Interval Around : Loops)
    if (Used.MadeAt <= Around.first || Used.MadeAt > Around.second)
      Cover(Around);
  Used.Lifetime = Needed;
}

Expression Scratch::layOut() {
  std::vector<Region *> Fixed;
  std::vector<Region *> Varying;
  for (Region &Each : make_second_range(Regions))
    if (Each.Lifetime)
      (Each.Units.uses(Expression::Op::Variable) ? Varying : Fixed).push_back(&Each);
  auto StartsEarlier = [](Region *A, Region *B) { return A->Lifetime->first < B->Lifetime->first; };
  stable_sort(Fixed, StartsEarlier);
  stable_sort(Varying, StartsEarlier);

  Expression End = int64_t(divideCeil(SlotBytes, ScratchUnit));
  for (const Bin &Each : fillBins(Fixed)) {
    for (Region *Member : Each.Members)
      Member->Start = End;
    End = sortTerms(End + Each.Units);
  }
  for (auto [Index, Next] : enumerate(Varying)) {
    Next->Start = End;
    for (const Region *Earlier : ArrayRef(Varying).take_front(Index))
      if (Earlier->Lifetime->second >= Next->Lifetime->first)
        Next->Start = larger(Next->Start, Earlier->Start + Earlier->Units);
  }
  return End * ScratchUnit;
}

} // namespace vkkc::arrays
