// Neighbouring assignments form a group while each reads the others' targets only element for
// element. A group gets one fused step, which keeps its rows' reductions on chip, under a condition
// on shapes and overlap that the host tests. Where that fails each statement runs alone, in a way
// that is right for any arguments: its reductions go to the scratch buffer, innermost first, and
// its result is staged there if it would overwrite what it reads.

#include "Arrays/Plan/Statements.h"

#include "Arrays/Plan/Overlap.h"
#include "Arrays/Plan/Traversal.h"
#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InstIterator.h>

#include <map>
#include <numeric>

using namespace llvm;

namespace vkkc::arrays {
namespace {

/// A fused step is compiled beside its statements' own, and holds all their values at once.
constexpr size_t MaxFusedStatements = 16;
/// MaxRowLanes of these fit in the shared memory that every device has.
constexpr unsigned MaxRowStateBytes = 16;
// A reduction is cut into parts until about this many teams share it, each with enough elements.
constexpr int64_t MaxParts = 4096;
constexpr int64_t TeamsAcross = 65536;
constexpr int64_t LeastPartAlong = 4096;
constexpr int64_t LeastPartAcross = 256;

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
      : With(With), Entry(With.Entry), Nodes(With.Code.Nodes), Host(With.Host),
        Hazards(With.Description, With.Code, Host), Memory(With.Memory), Result(With.Result) {}

  void plan(ArrayRef<Statement> Rest, const Expression &When) override {
    while (!Rest.empty()) {
      size_t Size = 1;
      std::string Obstacle;
      while (Size < Rest.size() && (Obstacle = obstacle(Rest.take_front(Size), Rest[Size])).empty())
        ++Size;
      size_t First = Result.Steps.size();
      Limits = When;
      if (Rest.front().Target)
        planGroup(Rest.take_front(Size));
      else
        planEvaluation(Rest.front());
      for (StepPlan &Step : drop_begin(Result.Steps, First)) {
        Step.When = Step.Is == StepPlan::Kind::Control ? Step.When : andThen(Limits, Step.When);
        if (Rest.front().Capture)
          Step.Captures.push_back(Rest.front().Capture);
      }
      std::erase_if(Stored, [](const auto &Known) { return Known.first->ReadsCaptures; });
      Rest = Rest.drop_front(Size);
      Split = Obstacle.empty() ? "" : "; split from what comes before, since " + Obstacle;
    }
  }

  void forgetResults() override { Stored.clear(); }

private:
  /// A reduction's result in the scratch buffer, which is there and current if IsValid.
  struct StoredReduction {
    Values Outer;
    Value *Region;
    Expression IsValid;
    /// Scalar code may read it at any later time.
    bool IsFinal = false;
  };

  StepPlan &addStep(StepPlan::Kind Is, CallInst *At, const Expression &When,
                    const std::string &Explanation) {
    StepPlan &Step = Result.Steps.emplace_back();
    Step.Is = Is;
    Step.At = At;
    Step.When = When;
    Step.Explanation = Explanation + std::exchange(Split, "");
    return Step;
  }

  Expression sameExtents(const Values &First, const Values &Second) {
    Expression Same = 1;
    for (auto [A, B] : zip_equal(First, Second))
      Same = both(Same, equal(*Host.of(A), *Host.of(B)));
    return Same;
  }

  Expression checkedCount(const Values &Extents, const Statement &Of) {
    Expression Count = countOf(Extents, Host);
    if (Extents.size() > 1 && !hasPhysicalAddresses(*Entry.getParent()))
      With.require(less(Count, int64_t(1) << 31), *Of.At, "there must be fewer than 2^31 elements");
    for (Value *Extent : Extents) {
      Expression IsValid = less(-1, *Host.of(Extent));
      // The host may run a round that the device does not.
      if (IsValid.uses(Expression::Op::Variable) && !Host.overall(Of.At->getParent()).IsExact)
        Limits = both(Limits, IsValid);
      else
        With.require(IsValid, *Of.At, "an extent is negative");
    }
    return Count;
  }

  /// A region for the statements in hand.
  Value *allocate(const Expression &Bytes) {
    return Memory.allocate(Bytes, Limits, Result.Steps.size());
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
    StepPlan &Step = addStep(Lengths.empty() ? StepPlan::Kind::Map : StepPlan::Kind::Rows,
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
      checkedCount(Each.Extents, Each);
    Statement &First = Group.front();
    if (Group.size() > 1 && !staysInRows(First))
      First.Source = storeReductions(First.Source, First.Extents, First, 1);
    bool MayFuse = Group.size() > 1 || (First.Source->Reduces && staysInRows(First));
    Expression IsAlone = MayFuse ? !planFused(Group) : 1;
    for (const Statement &Each : Group) {
      if (!IsAlone.is(0))
        planAlone(Each, IsAlone);
      for (auto &[Reduction, Known] : Stored) {
        Known.IsValid = Reduction->ReadsCaptures ? 0 : Known.IsValid;
        for (const Node *Load : loadsOf(Reduction))
          Known.IsValid = both(Known.IsValid, Hazards.areApart(rootOf(Each.Target), rootOf(Load)));
      }
    }
  }

  static std::string heading(const Statement &Of, const Expression &When) {
    return linesOf(Of) + (When.is(1) ? ": " : ", otherwise: ");
  }

  /// Has the statement's last reduction make the assignment too, from Source, if it has a result
  /// for each element. Returns the condition under which it does.
  Expression finishInReduction(const Statement &Each, const Node *Source, const Expression &When,
                               MutableArrayRef<StepPlan> Steps) {
    if (Steps.empty() || Steps.back().Outer != Each.Extents || Each.Source->ReadsCaptures)
      return 0;
    const Node *Last = Steps.back().Stores.front().Target;
    Steps = Steps.drop_until([&](const StepPlan &Step) {
      return !Step.Stores.empty() && Step.Stores.front().Target == Last;
    });
    if (Steps.front().When != When || !is_contained(loadsOf(Source), Last))
      return 0;
    // Each point must read only the result that its own team has made.
    if (any_of(loadsOf(Source),
               [&](const Node *Load) { return Load != Last && rootOf(Load) == rootOf(Last); }))
      return 0;
    Expression Finishes = Hazards.allowsInPlace(Each.Target, Source, Each.Extents);
    for (const Node *Load : loadsOf(Steps.front().Stores.front().Source))
      Finishes = both(Finishes, Hazards.areApart(rootOf(Each.Target), rootOf(Load)));
    for (StepPlan &Step : Steps) {
      Step.Finish = {Each.Target, Source};
      Step.Finishes = both(Finishes, equal(Step.Parts, 1));
    }
    return Finishes;
  }

  void planAlone(const Statement &Each, const Expression &When) {
    size_t First = Result.Steps.size();
    const Node *Source = storeReductions(Each.Source, Each.Extents, Each, When);
    Expression IsFinished =
        finishInReduction(Each, Source, When, MutableArrayRef(Result.Steps).drop_front(First));
    Expression IsStaged = !Hazards.allowsInPlace(Each.Target, Source, Each.Extents);
    std::string Target = nameOf(rootOf(Each.Target));
    if (IsFinished.is(1)) {
      Result.Steps.back().Explanation += "; the reduction's last step assigns to " + Target;
      return;
    }
    StepPlan &Step = addStep(
        StepPlan::Kind::Map, Each.At, both(When, !IsFinished),
        heading(Each, When) + "assigns to " + Target +
            (IsFinished.is(0) ? "" : ", if overlap kept the reduction's last step from doing so"));
    Step.Inner = Each.Extents;
    Step.Stores = {{Each.Target, Source}};
    Step.IsStaged = IsStaged;
    if (IsStaged.is(0))
      return;
    Expression Copies = both(When, IsStaged);
    Value *Staging = allocate(select(Copies, countOf(Each.Extents, Host) * Source->Bytes, 0));
    Step.Staging = Staging;
    StepPlan &Copy =
        addStep(StepPlan::Kind::Unstage, Each.At, Copies,
                heading(Each, When) + "copies the result from scratch, " +
                    (IsStaged.is(1) ? "since " : "if ") + Target + " overlaps what was read");
    Copy.Staging = Staging;
    Copy.Inner = Each.Extents;
    Copy.Stores = {{Each.Target, Each.Target}};
  }

  void planEvaluation(const Statement &Each) {
    const Node *Source = storeReductions(Each.Source, Each.Extents, Each, 1);
    std::vector<Value *> Roots;
    append_range(Roots, map_range(loadsOf(Source), rootOf));
    for (auto &[Reduction, Known] : Stored)
      Known.IsFinal |= is_contained(Roots, Known.Region);
    if (!all_of(nodesOf(Source), isHarmless) ||
        !all_of(Roots, [&](Value *Root) { return Reduced.contains(Root); })) {
      const Node *Copy = Memory.array(*Source, allocate(Source->Bytes), Each.Extents);
      StepPlan &Step = addStep(StepPlan::Kind::Map, Each.At, 1,
                               heading(Each, 1) + "keeps an element in scratch for scalar code");
      Step.Inner = Each.Extents;
      Step.Stores = {{Copy, Source}};
      Source = Copy;
    }
    Result.Results[Each.At] = Source;
  }

  /// Source with each reduction replaced by a load of its result. Scope has the extents of its
  /// axes.
  const Node *storeReductions(const Node *Source, const Values &Scope, const Statement &Of,
                              const Expression &When) {
    return Nodes.rewrite(Source, [&](const Node *Old) -> const Node * {
      if (Old->Is == Node::Kind::Gather && Old->Reduces)
        return storeGatheredReductions(*Old, Scope, Of, When);
      if (Old->Is != Node::Kind::Reduce)
        return Old->Reduces ? nullptr : Old;
      // It is computed once for the axes that it does not vary along.
      SmallVector<int> Packed(Scope.size(), -1);
      SmallVector<int> Unpacked;
      Values Outer;
      for (auto [Axis, Extent] : enumerate(Scope)) {
        if (!Old->uses(Axis))
          continue;
        Packed[Axis] = int(Outer.size());
        Unpacked.push_back(int(Axis));
        Outer.push_back(Extent);
      }
      const Node *Reduction = Nodes.moveAxes(Old, Packed, Outer.size());
      const Node *Array = Memory.array(*Old, storeReduction(Reduction, Outer, Of, When), Outer);
      Values Strides(Scope.size(), Host.emit(0));
      for (auto [Axis, Stride] : zip(Unpacked, Array->Numbers))
        Strides[Axis] = Stride;
      return Nodes.load(*Array, Array->First, Strides);
    });
  }

  const Node *storeGatheredReductions(Node Gather, const Values &Scope, const Statement &Of,
                                      const Expression &When) {
    Values Wider = Scope;
    append_range(Wider, Gather.Numbers);
    for (auto [Index, Operand] : enumerate(Gather.Operands))
      Operand = storeReductions(Operand, Index == 0 ? Wider : Scope, Of, When);
    return Nodes.add(Gather);
  }

  /// Returns the result's region.
  Value *storeReduction(const Node *Reduction, const Values &Outer, const Statement &Of,
                        const Expression &When) {
    Expression IsKept = 0;
    Value *Start = nullptr;
    if (auto Found = Stored.find(Reduction);
        Found != Stored.end() && Found->second.Outer == Outer) {
      const StoredReduction &Known = Found->second;
      if (Known.IsValid.is(1) || Known.IsValid == When)
        return Known.Region;
      if (!Known.IsFinal && !Known.IsValid.is(0))
        std::tie(IsKept, Start) = std::pair(Known.IsValid, Known.Region);
    }
    Expression Runs = both(When, !IsKept);
    Values Scope = Outer;
    append_range(Scope, Reduction->Numbers);
    Node Flat = *Reduction;
    Flat.Operands[1] = storeReductions(Flat.Operands[1], Scope, Of, When);

    Expression Results = checkedCount(Outer, Of);
    const Node *Leader = leadingLoad(Flat.Operands[1], Outer.size());
    Expression IsAcross = Outer.empty()
                              ? 0
                              : less(spacing(Leader, 0, Outer.size(), Host),
                                     spacing(Leader, Outer.size(), Flat.Numbers.size(), Host));
    Expression Elements = checkedCount(Flat.Numbers, Of);
    Expression Parts = larger(
        1, select(IsAcross,
                  smaller(smaller(Elements / LeastPartAcross, TeamsAcross / Results), MaxParts),
                  smaller(Elements / LeastPartAlong, MaxParts / Results)));
    if (!Start)
      Start = allocate(larger(Results, Outer.empty() ? MaxParts : TeamsAcross) * Flat.Bytes);
    Reduced.insert(Start);

    std::string Heading = heading(Of, When);
    StepPlan &Step = addStep(StepPlan::Kind::Reduce, Of.At, Runs,
                             Heading + "reduces into scratch" +
                                 (IsKept.is(0) ? "" : ", unless an earlier result still holds"));
    Step.Outer = Outer;
    Step.Inner = Flat.Numbers;
    Step.Stores = {{Memory.array(Flat, Start, Outer), Nodes.add(Flat)}};
    Step.Parts = Parts;
    Step.IsAcross = IsAcross;
    if (!Parts.is(1))
      planJoin(Flat, Start, Outer, Parts, Of, Runs, Heading);

    Stored[Reduction] = {Outer, Start, either(IsKept, When)};
    return Start;
  }

  /// Reduces the parts' arrays into the first.
  void planJoin(Node Reduction, Value *Start, const Values &Outer, const Expression &Parts,
                const Statement &Of, const Expression &When, const std::string &Heading) {
    Reduction.Numbers = {Host.emit(Parts)};
    Values Stacked = Reduction.Numbers;
    append_range(Stacked, Outer);
    SmallVector<int> PartsLast{int(Outer.size())};
    append_range(PartsLast, seq(int(Outer.size())));
    Reduction.Operands[1] =
        Nodes.moveAxes(Memory.array(Reduction, Start, Stacked), PartsLast, Stacked.size());
    StepPlan &Step =
        addStep(StepPlan::Kind::Reduce, Of.At, both(When, less(1, Parts)),
                Heading + "joins the parts, if several workgroups shared the reduction");
    Step.Outer = Outer;
    Step.Inner = Reduction.Numbers;
    Step.Stores = {{Memory.array(Reduction, Start, Outer), Nodes.add(Reduction)}};
    Step.IsAcross = less(1, countOf(Outer, Host));
  }

  const Planning &With;
  Function &Entry;
  Graph &Nodes;
  Flow &Host;
  Overlap Hazards;
  Scratch &Memory;
  Plan &Result;
  /// The condition of every step of the statements in hand.
  Expression Limits = 1;
  /// The end of the next step's explanation.
  std::string Split;
  std::map<const Node *, StoredReduction> Stored;
  /// The regions that only reductions write.
  SmallPtrSet<Value *, 16> Reduced;
};

} // namespace

std::unique_ptr<StatementPlanner> StatementPlanner::create(const Planning &With) {
  return std::make_unique<Planner>(With);
}

} // namespace vkkc::arrays
