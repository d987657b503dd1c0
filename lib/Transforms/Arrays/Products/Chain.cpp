// The headers spell the scores out once for each reduction that uses them, each time with other
// axes. Once every reduction along a row has been moved onto the second product's depth, those
// copies are one node.

#include "Arrays/Products/Chain.h"

#include "Arrays/Products/Meaning.h"

#include <llvm/ADT/SetVector.h>

#include <numeric>

using namespace llvm;

namespace vkkc::arrays {
namespace {

/// Each pass computes the scores again.
constexpr size_t MaxPasses = 4;
/// So that the tiles fit in shared memory.
constexpr unsigned MaxChainedBytes = 8;

bool isRowReduction(const Node *Each) { return Each->Is == Node::Kind::RowReduce; }

/// It is the same at each point along the axis.
bool isUniformAlong(const Node *Of, unsigned Axis) {
  if (isRowReduction(Of) || !Of->uses(Axis))
    return true;
  return Of->Is == Node::Kind::Map &&
         all_of(Of->Operands, [&](const Node *Operand) { return isUniformAlong(Operand, Axis); });
}

/// How many passes it takes to know the node.
unsigned passesBefore(const Node *Of) {
  DenseMap<const Node *, unsigned> Passes;
  for (const Node *Each : nodesOf(Of)) {
    unsigned Most = 0;
    for (const Node *Operand : Each->Operands)
      Most = std::max(Most, Passes.lookup(Operand));
    Passes[Each] = Most + unsigned(isRowReduction(Each));
  }
  return Passes.lookup(Of);
}

std::optional<Softmax> findSoftmax(const Chain &Of, ArrayRef<const Node *> Reductions) {
  std::string Type = resultTypeOf(Of.Second.reduction());
  auto Is = [&](const Node *Each, Meaning Which) { return isOperation(Each, Which, Type); };
  Softmax Found{nullptr, nullptr, Of.Second.Left.Factors.front().Of, nullptr};
  if (Is(Found.Weight, Meaning::Divide) || Is(Found.Weight, Meaning::Multiply)) {
    Found.Scaling = Found.Weight;
    bool IsFirst = isUniformAlong(Found.Scaling->Operands[2], Of.Second.outerRank());
    if (!IsFirst && (Is(Found.Scaling, Meaning::Divide) ||
                     !isUniformAlong(Found.Scaling->Operands[1], Of.Second.outerRank())))
      return std::nullopt;
    Found.Weight = Found.Scaling->Operands[IsFirst ? 1 : 2];
  }
  if (!Of.Second.IsPlain || !Is(Found.Weight, Meaning::Exp) ||
      !Is(Found.Weight->Operands[1], Meaning::Subtract))
    return std::nullopt;
  Found.Exponent = Found.Weight->Operands[1]->Operands[1];
  Found.Max = Found.Weight->Operands[1]->Operands[2];
  auto Reduces = [&](const Node *Each, Meaning How, const Node *What) {
    return isRowReduction(Each) && Is(Each, How) && withoutCopies(Each->Operands[1]) == What;
  };
  bool Fits = Reduces(Found.Max, Meaning::Max, Found.Exponent) &&
              all_of(Reductions,
                     [&](const Node *Each) {
                       return Each == Found.Max || Reduces(Each, Meaning::Sum, Found.Weight);
                     }) &&
              none_of(Of.Results, [&](const auto &Each) { return Each.InChain == Found.Max; });
  return Fits ? std::optional(Found) : std::nullopt;
}

class ChainFinder {
public:
  ChainFinder(const Node *Reduction, const Values &Outer, const Meeting &Sides, Graph &Nodes,
              const ProductFinder &Products, ForeignNodes Replace)
      : Reduction(Reduction), Outer(Outer), Along(Outer.size()), Scope(Outer), Sides(Sides),
        Nodes(Nodes), Products(Products), Replace(Replace) {
    Scope.push_back(Reduction->Numbers.front());
  }

  std::optional<Chain> run(ArrayRef<const Node *> Beside) {
    Node Second = *Reduction;
    Second.Operands[1] = aligned(Second.Operands[1]);
    Found.Results = {{Reduction, Nodes.add(Second)}};
    for (const Node *Other : Beside)
      if (Other != Reduction && Other->Numbers.size() == 1 &&
          !(Other->UsedAxes & Sides.RightAxes) && holdsScores(Other->Operands[1]))
        Found.Results.push_back({Other, rowReduction(Other, Other->Operands[1])});
    if (Scores.size() != 1 || Reductions.empty() || !splitProducts() || !orderPasses())
      return std::nullopt;
    return Found;
  }

private:
  /// With the row's axis on the right.
  std::optional<Meeting> asScores(const Node *Each) const {
    if (Each->Is != Node::Kind::Reduce || (Each->UsedAxes & Sides.RightAxes))
      return std::nullopt;
    for (const Meeting &Either : ProductFinder::meetingsOf(Each, Scope.size()))
      for (const Meeting &At : {Either, Either.mirrored()})
        if ((At.RightAxes >> Along & 1) != 0 && (At.LeftAxes & Sides.LeftAxes))
          return Meeting{At.Map, At.LeftAxes & Sides.LeftAxes, uint64_t(1) << Along};
    return std::nullopt;
  }

  /// The elements of a reduction that is the same along the row, as if it were along the row.
  const Node *elementsAlongRow(const Node *Each) const {
    if (Each->Is != Node::Kind::Reduce || Each->Numbers.size() != 1 || Each->uses(Along))
      return nullptr;
    SmallVector<int> To(Along + 2, int(Along));
    std::iota(To.begin(), To.end() - 2, 0);
    To[Along] = -1;
    return Nodes.moveAxes(Each->Operands[1], To, Scope.size());
  }

  bool holdsScores(const Node *Root) const {
    return any_of(leavesOf(Root), [&](const Node *Leaf) {
      if (Leaf->Is == Node::Kind::Choice)
        return any_of(Leaf->Operands, [&](const Node *Side) { return holdsScores(Side); });
      const Node *Elements = elementsAlongRow(Leaf);
      return Elements ? holdsScores(Elements) : asScores(Leaf).has_value();
    });
  }

  const Node *rowReduction(const Node *Like, const Node *Elements) {
    Node New = *Like;
    New.Is = Node::Kind::RowReduce;
    New.Operands[1] = aligned(Elements);
    const Node *Made = Nodes.add(New);
    Reductions.insert(Made);
    return Made;
  }

  const Node *aligned(const Node *Root) {
    return Nodes.rewrite(Root, [&](const Node *Old) -> const Node * {
      if (!Old->Reduces || Old->Is == Node::Kind::Map || Old->Is == Node::Kind::Choice)
        return Old->Reduces ? nullptr : Old;
      if (const Node *Elements = elementsAlongRow(Old); Elements && holdsScores(Elements))
        return rowReduction(Old, Elements);
      if (!asScores(Old))
        return Replace(Old, Scope);
      Values Inner = Scope;
      append_range(Inner, Old->Numbers);
      Node New = *Old;
      New.Operands[1] = Nodes.rewrite(Old->Operands[1], [&](const Node *Part) -> const Node * {
        if (!Part->Reduces || Part->Is == Node::Kind::Map)
          return Part->Reduces ? nullptr : Part;
        return Replace(Part, Inner);
      });
      const Node *Made = Nodes.add(New);
      Scores.insert(Made);
      return Made;
    });
  }

  bool splitProducts() {
    const Node *Last = Found.Results.front().InChain;
    std::optional<Meeting> AtScores = asScores(Scores.front());
    if (!AtScores)
      return false;
    std::optional<Product> First = Products.split(Scores.front(), Scope, *AtScores);
    std::optional<Product> Second;
    for (const Meeting &Either : ProductFinder::meetingsOf(Last, Along))
      for (const Meeting &At : {Either, Either.mirrored()})
        if (!Second && At.LeftAxes == Sides.LeftAxes && At.RightAxes == Sides.RightAxes)
          Second = Products.split(Last, Outer, {At.Map, AtScores->LeftAxes, At.RightAxes});
    if (!First || !Second || Second->Left.Factors.size() != 1)
      return false;
    Found.First = *First;
    Found.Second = *Second;
    Found.Second.Left.Own = First->Left.Own;
    auto Reduces = [](const Worded &Each) { return Each.Of->Reduces; };
    auto IsSmall = [](const Product &Each) {
      return std::max({Each.Total.bytes(), bytesOf(Each.Left.Factors),
                       bytesOf(Each.Right.Factors)}) <= MaxChainedBytes;
    };
    return IsSmall(*First) && IsSmall(*Second) && none_of(Second->Right.Factors, Reduces) &&
           none_of(Second->Uniforms, Reduces) &&
           all_of(Reductions, [](const Node *Each) { return Each->Bytes <= MaxChainedBytes; });
  }

  bool orderPasses() {
    Found.Online = findSoftmax(Found, Reductions.getArrayRef());
    Found.Passes.resize(Found.Online ? 1 : passesBefore(Found.Results.front().InChain) + 1);
    for (const Node *Each : Reductions) {
      size_t Pass = Found.Online ? 0 : passesBefore(Each) - 1;
      Found.Passes.resize(std::max(Found.Passes.size(), Pass + 1));
      if (!Found.Online || Each != Found.Online->Max)
        Found.Passes[Pass].push_back(Each);
    }
    return Found.Passes.size() <= MaxPasses;
  }

  const Node *Reduction;
  const Values &Outer;
  unsigned Along;
  Values Scope;
  Meeting Sides;
  Graph &Nodes;
  const ProductFinder &Products;
  ForeignNodes Replace;
  SetVector<const Node *> Scores;
  SetVector<const Node *> Reductions;
  Chain Found;
};

} // namespace

std::optional<Chain> findChain(const Node *Reduction, ArrayRef<const Node *> Beside,
                               const Values &Scope, Graph &Nodes, const ProductFinder &Products,
                               ForeignNodes Replace) {
  if (Reduction->Numbers.size() != 1 || !Reduction->Operands[1]->Reduces)
    return std::nullopt;
  // Replace adds steps, so a trial comes first, with a node that only uses the same axes.
  auto StandIn = [&](const Node *Old, const Values &Around) {
    Node New{Node::Kind::Position, Old->Bytes, Old->Alignment, nullptr, nullptr, {}, {}};
    for (auto [Axis, Extent] : enumerate(Around))
      New.Numbers.push_back(ConstantInt::get(Extent->getType(), Old->uses(Axis) ? 1 : 0));
    return Nodes.add(New);
  };
  for (const Meeting &Either : ProductFinder::meetingsOf(Reduction, Scope.size()))
    for (const Meeting &Sides : {Either, Either.mirrored()})
      if (Sides.LeftAxes && Sides.RightAxes &&
          ChainFinder(Reduction, Scope, Sides, Nodes, Products, StandIn).run(Beside))
        return ChainFinder(Reduction, Scope, Sides, Nodes, Products, Replace).run(Beside);
  return std::nullopt;
}

const Node *withoutChain(const Node *InChain, unsigned Rank, Graph &Nodes) {
  // The row's axis is the last of Depth in scope.
  auto Restore = [&](auto &Self, const Node *Root, unsigned Depth) -> const Node * {
    return Nodes.rewrite(Root, [&](const Node *Old) -> const Node * {
      if (!isRowReduction(Old))
        return Old->Reduces && Old->Is != Node::Kind::Reduce ? nullptr : Old;
      SmallVector<int> To(Depth, int(Depth));
      std::iota(To.begin(), To.end() - 1, 0);
      Node New = *Old;
      New.Is = Node::Kind::Reduce;
      New.Operands[1] = Self(Self, Nodes.moveAxes(Old->Operands[1], To, Depth + 1), Depth + 1);
      return Nodes.add(New);
    });
  };
  Node New = *InChain;
  New.Is = Node::Kind::Reduce;
  New.Operands[1] = Restore(Restore, InChain->Operands[1], Rank + 1);
  return Nodes.add(New);
}

} // namespace vkkc::arrays
