#include "Arrays/Plan/ShortReductions.h"

#include "Arrays/Products/Meaning.h"
#include "Arrays/Products/Product.h"

using namespace llvm;

namespace vkkc::arrays {
namespace {

/// Each length gets a pipeline of its own, in which the driver unrolls the loop.
constexpr int64_t MaxFoldLength = 16;
/// A fold is repeated along the axes that it does not use.
constexpr int64_t MaxTermsForEachResult = 64;

bool isMatrixProduct(const Node *Reduction, unsigned OuterRank) {
  return any_of(ProductFinder::meetingsOf(Reduction, OuterRank),
                [](const Meeting &Each) { return meaningOf(Each.Map) == Meaning::Multiply; });
}

class Folder {
public:
  Folder(Graph &Nodes, HostTranslator &Host, Expression &AreShort)
      : Nodes(Nodes), Host(Host), AreShort(AreShort) {}

  /// The last Reduced axes in scope are those of the reduction that Source is in.
  const Node *rewrite(const Node *Source, const Values &Scope, size_t Reduced) {
    return Nodes.rewrite(Source, [&](const Node *Old) -> const Node * {
      if (!Old->Reduces || Old->Is != Node::Kind::Reduce)
        return Old->Reduces && Old->Is == Node::Kind::Map ? nullptr : Old;
      Node New = *Old;
      if (Expression IsShort = suits(Old, Scope, Reduced); !IsShort.is(0)) {
        AreShort = both(AreShort, IsShort);
        New.Is = Node::Kind::Fold;
        return Nodes.add(New);
      }
      Values Wider = Scope;
      append_range(Wider, Old->Numbers);
      New.Operands[1] = rewrite(Old->Operands[1], Wider, Old->Numbers.size());
      return Nodes.add(New);
    });
  }

private:
  Expression suits(const Node *Inner, const Values &Scope, size_t Reduced) {
    auto IsUsed = [&](size_t Axis) { return Inner->uses(Axis); };
    if (Inner->Numbers.size() != 1 || Inner->Operands[1]->Reduces ||
        none_of(seq(Scope.size() - Reduced, Scope.size()), IsUsed) ||
        count_if(seq(Scope.size()), IsUsed) < 2 || isMatrixProduct(Inner, Scope.size()))
      return 0;
    Expression Length = *Host.of(Inner->Numbers.front());
    if (Length.uses(Expression::Op::Variable))
      return 0;
    Expression Terms = Length;
    for (auto [Axis, Extent] : enumerate(Scope))
      Terms = Terms * (IsUsed(Axis) ? 1 : *Host.of(Extent));
    return both(less(Length, MaxFoldLength + 1), less(Terms, MaxTermsForEachResult + 1));
  }

  Graph &Nodes;
  HostTranslator &Host;
  Expression &AreShort;
};

} // namespace

const Node *foldShortReductions(const Node *Source, const Values &Scope, Graph &Nodes,
                                HostTranslator &Host, Expression &AreShort) {
  return Folder(Nodes, Host, AreShort).rewrite(Source, Scope, 0);
}

} // namespace vkkc::arrays
