// Reductions are stored innermost first, each once for the axes that it varies along. A product has
// a step for each of its schedules, of which the host picks one. A chain's step is followed by
// those of its separate reductions, which run where it does not and write the same regions.

#include "Arrays/Plan/Reductions.h"

#include "Arrays/Plan/Traversal.h"
#include "Arrays/Products/Schedules.h"

#include <llvm/ADT/StringExtras.h>

using namespace llvm;

namespace vkkc::arrays {
namespace {

// A reduction is cut into parts until about this many teams share it, each with enough elements.
constexpr int64_t MaxParts = 4096;
constexpr int64_t TeamsAcross = 65536;
constexpr int64_t LeastPartAlong = 4096;
constexpr int64_t LeastPartAcross = 256;

/// Some of the axes in scope, as a scope of their own.
class Packing {
public:
  Packing(const Node *Used, const Values &Scope, Graph &Nodes)
      : Nodes(Nodes), Packed(Scope.size(), -1) {
    for (auto [Axis, Extent] : enumerate(Scope)) {
      if (!Used->uses(Axis))
        continue;
      Packed[Axis] = int(Outer.size());
      Unpacked.push_back(int(Axis));
      Outer.push_back(Extent);
    }
  }

  const Values &extents() const { return Outer; }
  bool isWhole() const { return Outer.size() == Packed.size(); }
  bool covers(const Node *Other) const {
    return all_of(seq(Packed.size()),
                  [&](size_t Axis) { return Packed[Axis] >= 0 || !Other->uses(Axis); });
  }
  const Node *pack(const Node *Of) const { return Nodes.moveAxes(Of, Packed, Outer.size()); }
  const Node *unpack(const Node *Load, Value *Zero) const {
    Values Strides(Packed.size(), Zero);
    for (auto [Axis, Stride] : zip(Unpacked, Load->Numbers))
      Strides[Axis] = Stride;
    return Nodes.load(*Load, Load->First, Strides);
  }

private:
  Graph &Nodes;
  Values Outer;
  SmallVector<int> Packed;
  SmallVector<int> Unpacked;
};

/// Those that are reached through maps alone.
std::vector<const Node *> reductionsOf(const Node *Source) {
  std::vector<const Node *> Found = leavesOf(Source);
  erase_if(Found, [](const Node *Leaf) { return Leaf->Is != Node::Kind::Reduce; });
  return Found;
}

const Node *substitute(const Node *Source, const DenseMap<const Node *, const Node *> &With,
                       Graph &Nodes) {
  if (With.empty())
    return Source;
  return Nodes.rewrite(Source, [&](const Node *Old) {
    return Old->Is == Node::Kind::Map && Old->Reduces ? nullptr
           : With.contains(Old)                       ? With.at(Old)
                                                      : Old;
  });
}

std::string axesOf(const Product &Found) {
  return "axes: " + utostr(Found.Batch.Axes.size()) + " batch, " +
         utostr(Found.Left.Own.Axes.size()) + " row, " + utostr(Found.Right.Own.Axes.size()) +
         " column, " + utostr(Found.Depth.Axes.size()) + " summed";
}

} // namespace

const ReductionPlanner::StoredReduction *ReductionPlanner::find(const Node *Reduction,
                                                                const Values &Outer) const {
  if (auto Found = Stored.find(Reduction); Found != Stored.end())
    for (const StoredReduction &Each : Found->second)
      if (Each.Outer == Outer)
        return &Each;
  return nullptr;
}

void ReductionPlanner::remember(const Node *Reduction, StoredReduction Result) {
  std::vector<StoredReduction> &All = Stored[Reduction];
  auto Old = find_if(All, [&](const StoredReduction &Each) { return Each.Outer == Result.Outer; });
  (Old != All.end() ? *Old : All.emplace_back()) = std::move(Result);
}

void ReductionPlanner::noteReuse(Value *Region) {
  for (const auto &[Own, Result] : ProductResults)
    for (size_t Position : Result.Steps)
      if (StepPlan &Step = Steps[Position];
          Step.Finish.Target &&
          any_of(Step.Stores, [&](const Store &Each) { return rootOf(Each.Target) == Region; }))
        Step.Keeps = true;
}

const Node *ReductionPlanner::store(const Node *Source, const Values &Scope, const Statement &Of,
                                    const Expression &When) {
  Source = storeChains(Source, Scope, Of, When);
  return Nodes.rewrite(Source, [&](const Node *Old) -> const Node * {
    if (Old->Is == Node::Kind::Gather && Old->Reduces) {
      Node Gather = *Old;
      Values Wider = Scope;
      append_range(Wider, Gather.Numbers);
      for (auto [Index, Operand] : enumerate(Gather.Operands))
        Operand = store(Operand, Index == 0 ? Wider : Scope, Of, When);
      return Nodes.add(Gather);
    }
    if (Old->Is != Node::Kind::Reduce)
      return Old->Reduces ? nullptr : Old;
    return storeOrShare(Old, Scope, Of, When);
  });
}

// A target's extents and its operands' are different values, which are equal in most launches.
const Node *ReductionPlanner::storeOrShare(const Node *Reduction, const Values &Scope,
                                           const Statement &Of, const Expression &When) {
  Packing Used(Reduction, Scope, Nodes);
  const Node *Packed = Used.pack(Reduction);
  const Values &Outer = Used.extents();
  auto LoadOf = [&](Value *Region) {
    return Used.unpack(Memory.array(*Reduction, Region, Outer), Host.emit(0));
  };
  const std::vector<StoredReduction> &Known = Stored[Packed];
  if (Known.empty() || Known.front().Outer == Outer)
    return LoadOf(storeReduction(Packed, Outer, Of, When));
  Value *Earlier = Known.front().Region;
  Expression IsShared = Known.front().IsValid;
  for (auto [Own, Other] : zip(Outer, Known.front().Outer))
    IsShared = both(IsShared, equal(*Host.of(Own), *Host.of(Other)));
  if (IsShared.is(0))
    return LoadOf(storeReduction(Packed, Outer, Of, When));
  noteReuse(Earlier);
  if (IsShared.is(1))
    return LoadOf(Earlier);
  const Node *Own = LoadOf(storeReduction(Packed, Outer, Of, When, IsShared));
  const Node *Condition =
      Nodes.add({Node::Kind::Value, 1, 1, nullptr, nullptr, {Host.emit(IsShared)}, {}});
  return Nodes.add({Node::Kind::Choice,
                    Own->Bytes,
                    Own->Alignment,
                    nullptr,
                    nullptr,
                    {},
                    {Condition, LoadOf(Earlier), Own}});
}

const Node *ReductionPlanner::storeProductOfRows(const Statement &Each) {
  unsigned Rank = Each.Extents.size();
  SmallPtrSet<const Node *, 2> Found;
  bool HasRows = false;
  bool Fits = true;
  // Calls Replace for each reduction that varies along the row.
  auto Walk = [&](auto &Self, const Node *Root, const Values &Scope,
                  ForeignNodes Replace) -> const Node * {
    return Nodes.rewrite(Root, [&](const Node *Old) -> const Node * {
      if (!Old->Reduces || Old->Is == Node::Kind::Map)
        return Old->Reduces ? nullptr : Old;
      if (Old->Is == Node::Kind::Reduce && Old->uses(Scope.size() - 1))
        return Replace(Old, Scope);
      Fits &= Old->Is == Node::Kind::Reduce && Old->Numbers.size() == 1;
      if (!Fits)
        return Old;
      HasRows = true;
      Values Wider = Scope;
      Wider.push_back(Old->Numbers.front());
      Node New = *Old;
      New.Operands[1] = Self(Self, Old->Operands[1], Wider, Replace);
      return Nodes.add(New);
    });
  };
  bool IsElement = false;
  Walk(Walk, Each.Source, Each.Extents, [&](const Node *Old, const Values &Scope) {
    Found.insert(Packing(Old, Scope, Nodes).pack(Old));
    IsElement |= Scope.size() == Rank && !ProductFinder::meetingsOf(Old, Rank).empty();
    return Old;
  });
  if (!Fits || !HasRows || !IsElement || Found.size() != 1)
    return Each.Source;
  return Walk(Walk, Each.Source, Each.Extents,
              [&](const Node *Old, const Values &Scope) { return store(Old, Scope, Each, 1); });
}

const Node *ReductionPlanner::storeChains(const Node *Source, const Values &Scope,
                                          const Statement &Of, const Expression &When) {
  if (!Source->Reduces)
    return Source;
  std::vector<const Node *> Reductions = reductionsOf(Source);
  DenseMap<const Node *, const Node *> Loads;
  for (const Node *Last : Reductions) {
    if (Loads.contains(Last) || !Last->Operands[1]->Reduces)
      continue;
    Packing Used(Last, Scope, Nodes);
    const Values &Outer = Used.extents();
    if (const StoredReduction *Known = find(Used.pack(Last), Outer);
        Known && (Known->IsValid.is(1) || Known->IsValid == When))
      continue;
    MapVector<const Node *, const Node *> Originals;
    for (const Node *Other : Reductions)
      if (Used.covers(Other) && !Loads.contains(Other))
        Originals[Used.pack(Other)] = Other;
    std::optional<Chain> Found =
        findChain(Used.pack(Last), to_vector(make_first_range(Originals)), Outer, Nodes, Products,
                  [&](const Node *Foreign, const Values &Around) {
                    return store(Foreign, Around, Of, When);
                  });
    if (!Found)
      continue;
    for (auto [Result, Load] : zip(Found->Results, planChain(*Found, Outer, Of, When))) {
      Loads[Originals[Result.Given]] = Used.unpack(Load, Host.emit(0));
      Packing Own(Result.Given, Outer, Nodes);
      remember(Own.pack(Result.Given), {Own.extents(), rootOf(Load), When});
    }
  }
  return substitute(Source, Loads, Nodes);
}

std::vector<const Node *> ReductionPlanner::planChain(const Chain &Found, const Values &Outer,
                                                      const Statement &Of, const Expression &When) {
  Expression Suits = suitsChain(Found, Host);
  Expression Otherwise = both(When, !Suits);
  size_t Position = Steps.size();
  std::string Passes = Found.Online || Found.Passes.size() == 1
                           ? "one pass"
                           : utostr(Found.Passes.size()) + " passes";
  List.add(StepPlan::Kind::Chain, Of.At, both(When, Suits),
           StepList::heading(Of, When) + "makes two products and the reductions between them in " +
               Passes +
               ", without storing the middle matrix, if there are many rows and few columns");
  std::vector<const Node *> Loads(Found.Results.size());
  std::vector<Store> Stores(Loads.size());
  // The product is last, so that it can make the assignment.
  for (size_t Which = Loads.size(); Which-- > 0;) {
    const Node *InChain = Found.Results[Which].InChain;
    const Node *Alone = withoutChain(InChain, Outer.size(), Nodes);
    Packing Used(Alone, Outer, Nodes);
    Stored.erase(Used.pack(Alone));
    Value *Region = storeReduction(Used.pack(Alone), Used.extents(), Of, Otherwise);
    Loads[Which] = Used.unpack(Memory.array(*Alone, Region, Used.extents()), Host.emit(0));
    Stores[Which] = {Loads[Which], InChain};
  }
  StepPlan &Step = Steps[Position];
  Step.Outer = Outer;
  Step.Stores = std::move(Stores);
  Step.Chained = std::make_shared<Chain>(Found);
  if (auto *Result = ProductResults.find(rootOf(Loads.front())); Result != ProductResults.end())
    Result->second.Steps.push_back(Position);
  LastWays.push_back({Position, Position + 1, Step.When});
  return Loads;
}

Value *ReductionPlanner::storeReduction(const Node *Reduction, const Values &Outer,
                                        const Statement &Of, const Expression &When,
                                        const Expression &IsShared) {
  Expression Needed = both(When, !IsShared);
  Expression IsKept = 0;
  Value *Region = nullptr;
  if (const StoredReduction *Known = find(Reduction, Outer); Known && !Known->IsValid.is(0)) {
    noteReuse(Known->Region);
    if (Known->IsValid.is(1) || Known->IsValid == Needed)
      return Known->Region;
    if (!Known->IsFinal)
      std::tie(IsKept, Region) = std::pair(Known->IsValid, Known->Region);
  }
  Expression Runs = both(Needed, !IsKept);
  Values Scope = Outer;
  append_range(Scope, Reduction->Numbers);
  Node Flat = *Reduction;
  Flat.Operands[1] = store(Flat.Operands[1], Scope, Of, When);
  const Node *Made = Nodes.add(Flat);

  Expression Results = List.checkedCount(Outer, Of, Runs);
  List.checkedCount(Flat.Numbers, Of, Runs);
  std::optional<Product> Found = Products.find(Made, Outer);
  if (!Region)
    Region = List.allocate(larger(Results, Outer.empty() ? MaxParts : TeamsAcross) * Flat.Bytes);
  Reduced.insert(Region);

  size_t First = Steps.size();
  const Node *Array = Memory.array(Flat, Region, Outer);
  std::string Heading = StepList::heading(Of, When);
  Expression Parts =
      Found ? planProduct(*Found, Array, Of, Runs, Heading)
            : planTeams(Made, Array, Outer, Of, Runs, Heading + "reduces into scratch");
  bool IsFresh = IsKept.is(0) && IsShared.is(0);
  if (!IsFresh)
    for (StepPlan &Step : drop_begin(Steps, First))
      Step.Explanation += ", unless an earlier result still holds";
  if (!Parts.is(1))
    planJoin(Flat, Region, Outer, Parts, Of, Runs, Heading);
  LastWays.clear();
  if (IsFresh)
    LastWays.push_back({First, Steps.size(), When});
  remember(Reduction, {Outer, Region, either(IsKept, Needed)});
  return Region;
}

Expression ReductionPlanner::planProduct(const Product &Found, const Node *Array,
                                         const Statement &Of, const Expression &Runs,
                                         const std::string &Heading) {
  auto Shared = std::make_shared<Product>(Found);
  Values Outer(Found.Scope.begin(), Found.Scope.begin() + Found.outerRank());
  Expression IsTiled = suitsTiles(Found);
  Expression Parts = select(IsTiled, tiledParts(Found), directParts(Found));
  ProductResult &Result = ProductResults[rootOf(Array)];
  Result.Bytes = larger(Result.Bytes, countOf(Outer, Host) * Parts * Array->Bytes);
  auto Add = [&](StepPlan::Kind Is, const Expression &Suits, const Expression &OwnParts,
                 const std::string &How, const std::string &Condition) {
    if (Suits.is(0))
      return;
    Result.Steps.push_back(Steps.size());
    StepPlan &Step = List.add(Is, Of.At, both(Runs, Suits),
                              Heading + "multiplies " + How + " (" + axesOf(Found) + ")" +
                                  (Suits.is(1) ? "" : Condition));
    Step.Outer = Outer;
    Step.Stores = {{Array, Found.reduction()}};
    Step.Parts = OwnParts;
    Step.Multiplied = Shared;
  };
  Add(StepPlan::Kind::Tiled, IsTiled, tiledParts(Found),
      Found.Component ? "in tiles, with cooperative matrices where the device has them"
                      : "in tiles",
      ", if there are many rows and columns");
  Add(StepPlan::Kind::Direct, !IsTiled, directParts(Found), "straight from memory",
      ", if there are few rows or columns");
  return Parts;
}

Expression ReductionPlanner::planTeams(const Node *Reduction, const Node *Array,
                                       const Values &Outer, const Statement &Of,
                                       const Expression &Runs, const std::string &Explanation) {
  const Node *Leader = leadingLoad(Reduction->Operands[1], Outer.size());
  Expression Results = countOf(Outer, Host);
  Expression Elements = countOf(Reduction->Numbers, Host);
  StepPlan &Step = List.add(StepPlan::Kind::Reduce, Of.At, Runs, Explanation);
  Step.Outer = Outer;
  Step.Inner = Reduction->Numbers;
  Step.Stores = {{Array, Reduction}};
  Step.IsAcross = Outer.empty() ? 0
                                : less(spacing(Leader, 0, Outer.size(), Host),
                                       spacing(Leader, Outer.size(), Step.Inner.size(), Host));
  return Step.Parts = larger(
             1,
             select(Step.IsAcross,
                    smaller(smaller(Elements / LeastPartAcross, TeamsAcross / Results), MaxParts),
                    smaller(Elements / LeastPartAlong, MaxParts / Results)));
}

/// Reduces the parts' arrays into the first.
void ReductionPlanner::planJoin(Node Reduction, Value *Region, const Values &Outer,
                                const Expression &Parts, const Statement &Of,
                                const Expression &When, const std::string &Heading) {
  Reduction.Numbers = {Host.emit(Parts)};
  Values Stacked = Reduction.Numbers;
  append_range(Stacked, Outer);
  SmallVector<int> PartsLast{int(Outer.size())};
  append_range(PartsLast, seq(int(Outer.size())));
  Reduction.Operands[1] =
      Nodes.moveAxes(Memory.array(Reduction, Region, Stacked), PartsLast, Stacked.size());
  StepPlan &Step =
      List.add(StepPlan::Kind::Reduce, Of.At, both(When, less(1, Parts)),
               Heading + "joins the parts, if several workgroups shared the reduction");
  Step.Outer = Outer;
  Step.Inner = Reduction.Numbers;
  Step.Stores = {{Memory.array(Reduction, Region, Outer), Nodes.add(Reduction)}};
  Step.IsAcross = less(1, countOf(Outer, Host));
}

/// Returns the condition under which the steps make the assignment, if they run.
Expression ReductionPlanner::finish(const Statement &Each, const Node *Source, const Way &Last) {
  MutableArrayRef<StepPlan> Own = MutableArrayRef(Steps).slice(Last.First, Last.End - Last.First);
  const StepPlan &Main = Own.front();
  std::vector<const Node *> Loads = loadsOf(Source);
  if (Main.Outer != Each.Extents || !is_contained(leavesOf(Source), Main.Stores.front().Target))
    return 0;
  // Each point must read only the result that it has made, and not through a gather.
  std::vector<const Node *> Gathered;
  for (const Node *Leaf : leavesOf(Source))
    if (Leaf->Is != Node::Kind::Load)
      append_range(Gathered, loadsOf(Leaf));
  Expression Finishes = Hazards.allowsInPlace(Each.Target, Source, Each.Extents);
  for (const Store &Made : Main.Stores) {
    auto IsOther = [&](const Node *Load) {
      return rootOf(Load) == rootOf(Made.Target) &&
             (Load != Made.Target || is_contained(Gathered, Load));
    };
    if (any_of(Loads, IsOther))
      return 0;
    for (const Node *Load : loadsOf(Made.Source))
      Finishes = both(Finishes, Hazards.areApart(rootOf(Each.Target), rootOf(Load)));
  }
  for (StepPlan &Step : Own) {
    Step.Finish = {Each.Target, Source};
    Step.Finishes = both(Finishes, equal(Step.Parts, 1));
  }
  return Finishes;
}

std::pair<const Node *, Expression> ReductionPlanner::storeAndFinish(const Statement &Each,
                                                                     const Expression &When) {
  LastWays.clear();
  const Node *Source = storeChains(Each.Source, Each.Extents, Each, When);
  // Those that have a result for each element come last, so that one of them can finish.
  DenseMap<const Node *, const Node *> Loads;
  for (const Node *Reduction : reductionsOf(Source))
    if (!Packing(Reduction, Each.Extents, Nodes).isWhole())
      Loads[Reduction] = store(Reduction, Each.Extents, Each, When);
  Source = store(substitute(Source, Loads, Nodes), Each.Extents, Each, When);
  if (LastWays.empty() || Each.Source->ReadsCaptures)
    return {Source, 0};
  Expression Finishes = finish(Each, Source, LastWays.front());
  if (LastWays.size() > 1)
    Finishes = select(LastWays.back().When, finish(Each, Source, LastWays.back()), Finishes);
  return {Source, Finishes};
}

bool ReductionPlanner::freeze(Value *Region) {
  for (auto &[Reduction, Results] : Stored)
    for (StoredReduction &Known : Results)
      Known.IsFinal |= Known.Region == Region;
  return Reduced.contains(Region);
}

void ReductionPlanner::noteWrite(const Node *Target) {
  for (auto &[Reduction, Results] : Stored) {
    Expression Lasts = Reduction->ReadsCaptures ? 0 : 1;
    for (const Node *Load : loadsOf(Reduction))
      Lasts = both(Lasts, Hazards.areApart(rootOf(Target), rootOf(Load)));
    for (StoredReduction &Known : Results)
      Known.IsValid = both(Known.IsValid, Lasts);
    erase_if(Results, [](const StoredReduction &Known) { return Known.IsValid.is(0); });
  }
}

void ReductionPlanner::endGroup() {
  std::erase_if(Stored, [](const auto &Known) { return Known.first->ReadsCaptures; });
  for (const auto &[Region, Result] : ProductResults) {
    Expression IsWritten = 0;
    for (size_t Position : Result.Steps) {
      const StepPlan &Step = Steps[Position];
      IsWritten = either(IsWritten, both(Step.When, Step.Keeps ? 1 : !Step.Finishes));
    }
    Memory.reserve(Region, Result.Bytes, IsWritten, Memory.regionAt(Region).MadeAt);
  }
}

void ReductionPlanner::forgetResults() {
  Stored.clear();
  ProductResults.clear();
}

} // namespace vkkc::arrays
