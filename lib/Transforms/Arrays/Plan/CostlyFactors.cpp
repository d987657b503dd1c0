#include "Arrays/Plan/CostlyFactors.h"

#include "Arrays/Products/Meaning.h"
#include "Arrays/Products/Product.h"

using namespace llvm;

namespace vkkc::arrays {
namespace {

/// As costOf counts.
constexpr unsigned CostlyFunction = 30;
/// The other side then has at least four tiles.
constexpr int64_t ManyRows = 512;

bool isCostly(const Node *Factor) {
  return Factor->Is == Node::Kind::Map &&
         (costOf(*Factor->Callee) >= CostlyFunction || any_of(Factor->Operands, isCostly));
}

/// Whether it is no larger than an array that it reads. Windows and attention's scores are larger.
bool followsArray(const Node *Factor, uint64_t Scope) {
  auto IsWhole = [&](const Node *Leaf) {
    SmallPtrSet<Value *, 4> Strides;
    for (auto [Axis, Stride] : enumerate(Leaf->Numbers))
      if (Leaf->uses(Axis))
        Strides.insert(Stride);
    return Leaf->Is == Node::Kind::Load && Leaf->UsedAxes == (Factor->UsedAxes & Scope) &&
           popcount(Leaf->UsedAxes) <= 3 && int(Strides.size()) == popcount(Leaf->UsedAxes);
  };
  std::vector<const Node *> Leaves = leavesOf(Factor);
  return any_of(Leaves, IsWhole) && none_of(Leaves, [&](const Node *Leaf) {
           return Leaf->Reduces && (Leaf->UsedAxes & Scope) == (Factor->UsedAxes & Scope);
         });
}

class FactorStorer {
public:
  FactorStorer(const Statement &Of, const Planning &With, std::vector<StoredFactor> &Found,
               Expression &Pays)
      : Of(Of), With(With), Nodes(With.Code.Nodes), Found(Found), Pays(Pays) {}

  const Node *rewrite(const Node *Source, const Values &Scope) {
    return Nodes.rewrite(Source, [&](const Node *Old) -> const Node * {
      if (!Old->Reduces || Old->Is == Node::Kind::Map || Old->Is == Node::Kind::Choice)
        return Old->Reduces ? nullptr : Old;
      Values Wider = Scope;
      append_range(Wider, Old->Numbers);
      Node New = *Old;
      const Node *&Elements = New.Operands[Old->Is == Node::Kind::Gather ? 0 : 1];
      if (Old->Is == Node::Kind::Reduce)
        Elements = withStoredFactors(Old, Scope.size(), Wider);
      Elements = rewrite(Elements, Wider);
      return Nodes.add(New);
    });
  }

private:
  const Node *withStoredFactors(const Node *Reduction, unsigned OuterRank, const Values &Scope) {
    std::vector<Meeting> Meetings = ProductFinder::meetingsOf(Reduction, OuterRank);
    if (Meetings.empty() || !Meetings.front().LeftAxes || !Meetings.front().RightAxes)
      return Reduction->Operands[1];
    const Meeting &At = Meetings.front();
    auto All = maskTrailingOnes<uint64_t>(Scope.size());
    Node Term = *At.Map;
    for (const Node *&Factor : Term.Operands) {
      if (!isCostly(Factor) || !followsArray(Factor, All))
        continue;
      Expression Uses = 1;
      for (auto [Axis, Extent] : enumerate(Scope))
        if (!Factor->uses(Axis) && ((At.LeftAxes | At.RightAxes) >> Axis & 1) != 0)
          Uses = Uses * *With.Host.of(Extent);
      if (Expression AreMany = !less(Uses, ManyRows); !AreMany.is(0)) {
        Pays = both(Pays, AreMany);
        Factor = store(Factor, Scope);
      }
    }
    return Nodes.rewrite(Reduction->Operands[1], [&](const Node *Old) -> const Node * {
      return Old == At.Map ? Nodes.add(Term) : Old->Is == Node::Kind::Map ? nullptr : Old;
    });
  }

  const Node *store(const Node *Factor, const Values &Scope) {
    Statement Store = Of;
    Store.Extents.clear();
    SmallVector<int> Packed(Scope.size(), -1);
    for (auto [Axis, Extent] : enumerate(Scope)) {
      if (!Factor->uses(Axis))
        continue;
      Packed[Axis] = int(Store.Extents.size());
      Store.Extents.push_back(Extent);
    }
    Store.Source = Nodes.moveAxes(Factor, Packed, Store.Extents.size());
    auto Same = find_if(Found, [&](const StoredFactor &Earlier) {
      return Earlier.Store.Source == Store.Source && Earlier.Store.Extents == Store.Extents;
    });
    if (Same == Found.end()) {
      Value *Region = With.Memory.allocate(0, 1, With.Result.Steps.size());
      Store.Target = With.Memory.array(*Factor, Region, Store.Extents);
      Same = Found.insert(Same, {Region, Store});
    }
    const Node *Array = Same->Store.Target;
    Values Strides;
    for (int Axis : Packed)
      Strides.push_back(Axis < 0 ? With.Host.emit(0) : Array->Numbers[Axis]);
    return Nodes.load(*Array, Array->First, Strides);
  }

  const Statement &Of;
  const Planning &With;
  Graph &Nodes;
  std::vector<StoredFactor> &Found;
  Expression &Pays;
};

} // namespace

const Node *storeCostlyFactors(const Statement &Each, const Planning &With,
                               std::vector<StoredFactor> &Found, Expression &Pays) {
  return FactorStorer(Each, With, Found, Pays).rewrite(Each.Source, Each.Extents);
}

} // namespace vkkc::arrays
