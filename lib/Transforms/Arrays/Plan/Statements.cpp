// Neighbouring assignments form a group while each reads the others' targets only element for
// element. A group gets one fused step, which keeps its rows' reductions on chip, under a condition
// on shapes and overlap that the host tests. Where that fails each statement runs alone, in a way
// that is right for any arguments: its reductions go to the scratch buffer, innermost first, and
// its result is staged there if it would overwrite what it reads.

#include "Arrays/Plan/Statements.h"

#include "Arrays/Plan/CostlyFactors.h"
#include "Arrays/Plan/Reductions.h"
#include "Arrays/Plan/ShortReductions.h"
#include "Arrays/Plan/Traversal.h"
#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InstIterator.h>

#include <numeric>

using namespace llvm;

namespace vkkc::arrays {
namespace {

/// A fused step is compiled beside its statements' own, and holds all their values at once.
constexpr size_t MaxFusedStatements = 16;
/// MaxRowLanes of these fit in the shared memory that every device has.
constexpr unsigned MaxRowStateBytes = 16;

std::string linesOf(ArrayRef<Statement> Statements) {
  return arrays::linesOf(map_to_vector(
      Statements, [](const Statement &Each) -> const Instruction * { return Each.At; }));
}

std::string nameOf(Value *Root) {
  return isa<llvm::Argument>(Root) ? "'" + Root->getName().str() + "'" : "a temporary";
}

/// Whether it may be worked out from any bits, and so before it is known that it is needed.
bool isHarmless(const Node *Each) {
  if (Each->Is != Node::Kind::Map)
    return Each->Is == Node::Kind::Load || Each->Is == Node::Kind::Value;
  return !Each->ReadsCaptures && loopHeaders(*Each->Callee).empty() &&
         all_of(instructions(*Each->Callee), [](const Instruction &I) {
           return !isa<CallInst>(I) || cast<CallInst>(I).willReturn();
         });
}

class Planner final : public StatementPlanner {
public:
  explicit Planner(const Planning &With)
      : With(With), Nodes(With.Code.Nodes), Host(With.Host),
        Hazards(With.Description, With.Code, Host), Memory(With.Memory), Result(With.Result),
        List(With), Reductions(With, Hazards, List) {}

  void plan(ArrayRef<Statement> Rest, const Expression &When) override {
    while (!Rest.empty()) {
      size_t Size = 1;
      std::string Obstacle;
      while (Size < Rest.size() && (Obstacle = obstacle(Rest.take_front(Size), Rest[Size])).empty())
        ++Size;
      planVersions(Rest.take_front(Size), When);
      Rest = Rest.drop_front(Size);
      List.Split = Obstacle.empty() ? "" : "; split from what comes before, since " + Obstacle;
    }
  }

  void forgetResults() override { Reductions.forgetResults(); }

private:
  /// Some rewritings pay only for some shapes, so the statements are planned with them and without.
  void planVersions(ArrayRef<Statement> Group, const Expression &When) {
    Expression AreShort = 1;
    Expression AreMany = 1;
    std::vector<Statement> Rewritten = Group;
    std::vector<StoredFactor> Factors;
    // What a later statement of the group reads may not have been written yet.
    Rewritten.front().Source = storeCostlyFactors(Group.front(), With, Factors, AreMany);
    for (Statement &Each : Rewritten)
      Each.Source = foldShortReductions(Each.Source, Each.Extents, Nodes, Host, AreShort);
    Expression Pays = both(AreShort, AreMany);
    bool HasTwo = !Pays.is(1);
    if (HasTwo) {
      forgetResults();
      List.Split +=
          AreShort.is(1)
              ? ""
              : "; this version is for short inner reductions, which it computes in place";
      List.Split += AreMany.is(1)
                        ? ""
                        : "; this version is for large products, whose costly factors it stores";
    }
    for (const auto &[Region, Store] : Factors) {
      Memory.reserve(Region, countOf(Store.Extents, Host) * Store.Source->Bytes,
                     andThen(When, Pays), Result.Steps.size());
      planVersion(Store, andThen(When, Pays), false);
    }
    planVersion(Rewritten, andThen(When, Pays), HasTwo);
    if (!HasTwo)
      return;
    forgetResults();
    List.Split = "; this version is for other shapes";
    planVersion(Group, andThen(When, !Pays), true);
    forgetResults();
  }

  void planVersion(ArrayRef<Statement> Group, const Expression &When, bool IsOneOfTwo) {
    size_t First = Result.Steps.size();
    List.Limits = When;
    if (Group.front().Target)
      planGroup(Group);
    else
      planEvaluation(Group.front(), IsOneOfTwo);
    for (StepPlan &Step : drop_begin(Result.Steps, First)) {
      if (Step.Is != StepPlan::Kind::Control)
        Step.When = andThen(List.Limits, Step.When);
      if (Group.front().Capture)
        Step.Captures.push_back(Group.front().Capture);
    }
    Reductions.endGroup();
  }

  Expression sameExtents(const Values &First, const Values &Second) {
    Expression Same = 1;
    for (auto [A, B] : zip_equal(First, Second))
      Same = both(Same, equal(*Host.of(A), *Host.of(B)));
    return Same;
  }

  /// Source with each reduction made one along the statement's rows, whose length must then be that
  /// of each of Lengths. Null if some reduction is not the same throughout a row.
  const Node *alongRows(const Node *Source, unsigned Rank, Values &Lengths) {
    bool Fits = true;
    const Node *Rewritten = Nodes.rewrite(Source, [&](const Node *Old) -> const Node * {
      if (!Old->Reduces || Old->Is == Node::Kind::Map)
        return Old->Reduces ? nullptr : Old;
      Fits &= Old->Is == Node::Kind::Reduce && Old->Numbers.size() == 1 && !Old->uses(Rank - 1) &&
              Old->Bytes <= MaxRowStateBytes;
      if (!Fits)
        return Old;
      SmallVector<int> To(Rank + 1, int(Rank) - 1);
      std::iota(To.begin(), To.end() - 2, 0);
      To[Rank - 1] = -1;
      Node New = *Old;
      New.Is = Node::Kind::RowReduce;
      append_range(Lengths, std::exchange(New.Numbers, {}));
      New.Operands[1] = alongRows(Nodes.moveAxes(Old->Operands[1], To, Rank), Rank, Lengths);
      Fits = New.Operands[1] != nullptr;
      return Fits ? Nodes.add(New) : Old;
    });
    return Fits ? Rewritten : nullptr;
  }

  bool staysInRows(const Statement &Each) {
    Values Lengths;
    return alongRows(Each.Source, Each.Extents.size(), Lengths) != nullptr;
  }

  /// Why Next cannot join Group, if it cannot.
  std::string obstacle(ArrayRef<Statement> Group, const Statement &Next) {
    if (!Next.Target || !Group.front().Target)
      return "scalar code needs a value from the device";
    if (Next.Source->ReadsCaptures || Group.front().Source->ReadsCaptures)
      return "a callable reads memory that it captured";
    if (Next.Capture || Group.front().Capture)
      return "a callable holds the address of a variable";
    if (Next.Extents.size() != Group.front().Extents.size() ||
        sameExtents(Next.Extents, Group.front().Extents).is(0))
      return "the shapes differ";
    if (Group.size() >= MaxFusedStatements)
      return "a step holds at most " + utostr(MaxFusedStatements) + " statements";
    if (!staysInRows(Next))
      return "a reduction needs elements of other rows";
    Values Lengths;
    std::vector<const Node *> Accesses{Next.Target};
    for (const Statement &Each : concat<const Statement>(Group, ArrayRef(Next)))
      if (const Node *Source = alongRows(Each.Source, Each.Extents.size(), Lengths))
        append_range(Accesses, loadsOf(Source));
    for (const Statement &Each : concat<const Statement>(Group, ArrayRef(Next)))
      for (const Node *Other : Accesses)
        if (Other != Each.Target && rootOf(Other) == rootOf(Each.Target))
          return nameOf(rootOf(Other)) + " is written, and used at other positions";
    return "";
  }

  /// Whether a step that makes all of its loads before any of its stores is right for Stores.
  Expression allowsFusion(ArrayRef<Store> Stores, const Values &Extents) {
    Expression Allows = 1;
    for (auto [Index, Each] : enumerate(Stores)) {
      for (const Store &Later : Stores.drop_front(Index))
        Allows = both(Allows, Hazards.allowsInPlace(Later.Target, Each.Source, Extents));
      std::vector<const Node *> Accesses = loadsOf(Each.Source);
      Accesses.push_back(Each.Target);
      for (const Store &Earlier : Stores.take_front(Index))
        for (const Node *Access : Accesses)
          if (Access != Earlier.Target)
            Allows = both(Allows, Hazards.areApart(Earlier.Target, Access, Extents));
    }
    return Allows;
  }

  /// Returns the condition under which the step runs.
  Expression planFused(ArrayRef<Statement> Group) {
    const Values &Extents = Group.front().Extents;
    unsigned Rank = Extents.size();
    Expression When = 1;
    Values Lengths;
    std::vector<Store> Stores;
    for (const Statement &Each : Group) {
      When = both(When, sameExtents(Extents, Each.Extents));
      Stores.push_back({Each.Target, alongRows(Each.Source, Rank, Lengths)});
    }
    When = both(When, allowsFusion(Stores, Extents));
    if (!Lengths.empty()) {
      Expression Length = *Host.of(Extents.back());
      Expression Invocations = Expression::fact(Expression::Op::MaxInvocations);
      Expression Lanes = select(less(Invocations, MaxRowLanes), usualWorkgroupSize(), MaxRowLanes);
      When = both(When, both(less(0, Length), !less(Lanes * RowElementsPerLane, Length)));
      for (Value *Reduced : Lengths)
        When = both(When, equal(*Host.of(Reduced), Length));
      // Rows that interleave in memory are better walked side by side.
      if (const Node *Leader = leadingLoad(Stores.front().Source, Rank - 1))
        When = both(When,
                    !less(spacing(Leader, 0, Rank - 1, Host), spacing(Leader, Rank - 1, 1, Host)));
    }
    if (When.is(0))
      return When;

    DenseMap<const Node *, const Node *> Written;
    for (Store &Each : Stores) {
      Each.Source =
          Nodes.rewrite(Each.Source, [&](const Node *Old) { return Written.lookup(Old); });
      Written[Each.Target] = Each.Source;
    }
    std::string What =
        Group.size() > 1 ? "fuses " + utostr(Group.size()) + " statements" : "assigns";
    if (!Lengths.empty())
      What += ", keeping each row on chip across its reductions";
    if (!When.is(1))
      What += Lengths.empty() ? ", if their shapes agree and their arrays do not overlap"
                              : ", if the rows fit and the arrays do not overlap";
    StepPlan &Step = List.add(Lengths.empty() ? StepPlan::Kind::Map : StepPlan::Kind::Rows,
                              Group.back().At, When, linesOf(Group) + ": " + What);
    auto Boundary = Lengths.empty() ? Extents.begin() : Extents.end() - 1;
    Step.Outer.assign(Extents.begin(), Boundary);
    Step.Inner.assign(Boundary, Extents.end());
    Step.Stores = std::move(Stores);
    return When;
  }

  void planGroup(ArrayRef<Statement> Given) {
    std::vector<Statement> Group = Given;
    for (const Statement &Each : Group)
      List.checkedCount(Each.Extents, Each);
    Statement &First = Group.front();
    if (!staysInRows(First))
      First.Source = Reductions.storeProductOfRows(First);
    if (Group.size() > 1 && !staysInRows(First))
      First.Source = Reductions.store(First.Source, First.Extents, First, 1);
    bool MayFuse = Group.size() > 1 || (First.Source->Reduces && staysInRows(First));
    Expression IsAlone = MayFuse ? !planFused(Group) : 1;
    for (const Statement &Each : Group) {
      if (!IsAlone.is(0))
        planAlone(Each, IsAlone);
      Reductions.noteWrite(Each.Target);
    }
  }

  void planAlone(const Statement &Each, const Expression &When) {
    auto [Source, IsFinished] = Reductions.storeAndFinish(Each, When);
    Expression IsStaged = !Hazards.allowsInPlace(Each.Target, Source, Each.Extents);
    std::string Target = nameOf(rootOf(Each.Target));
    if (IsFinished.is(1)) {
      Result.Steps.back().Explanation += "; the reduction's last step assigns to " + Target;
      return;
    }
    StepPlan &Step = List.add(
        StepPlan::Kind::Map, Each.At, both(When, !IsFinished),
        StepList::heading(Each, When) + "assigns to " + Target +
            (IsFinished.is(0) ? "" : ", if overlap kept the reduction's last step from doing so"));
    Step.Inner = Each.Extents;
    Step.Stores = {{Each.Target, Source}};
    Step.IsStaged = IsStaged;
    if (IsStaged.is(0))
      return;
    Expression Copies = both(When, IsStaged);
    Value *Staging = List.allocate(select(Copies, countOf(Each.Extents, Host) * Source->Bytes, 0));
    Step.Staging = Staging;
    StepPlan &Copy =
        List.add(StepPlan::Kind::Unstage, Each.At, Copies,
                 StepList::heading(Each, When) + "copies the result from scratch, " +
                     (IsStaged.is(1) ? "since " : "if ") + Target + " overlaps what was read");
    Copy.Staging = Staging;
    Copy.Inner = Each.Extents;
    Copy.Stores = {{Each.Target, Each.Target}};
  }

  void planEvaluation(const Statement &Each, bool IsOneOfTwo) {
    const Node *Source = Reductions.store(Each.Source, Each.Extents, Each, 1);
    bool AreResults = true;
    for (const Node *Load : loadsOf(Source))
      AreResults &= Reductions.freeze(rootOf(Load));
    if (IsOneOfTwo || !AreResults || !all_of(nodesOf(Source), isHarmless)) {
      const Node *Copy = Result.Results.lookup(Each.At);
      Copy = Copy ? Copy : Memory.array(*Source, List.allocate(Source->Bytes), Each.Extents);
      StepPlan &Step =
          List.add(StepPlan::Kind::Map, Each.At, 1,
                   StepList::heading(Each, 1) + "keeps an element in scratch for scalar code");
      Step.Inner = Each.Extents;
      Step.Stores = {{Copy, Source}};
      Source = Copy;
    }
    Result.Results[Each.At] = Source;
  }

  const Planning &With;
  Graph &Nodes;
  Flow &Host;
  Overlap Hazards;
  Scratch &Memory;
  Plan &Result;
  StepList List;
  ReductionPlanner Reductions;
};

} // namespace

std::unique_ptr<StatementPlanner> StatementPlanner::create(const Planning &With) {
  return std::make_unique<Planner>(With);
}

} // namespace vkkc::arrays
