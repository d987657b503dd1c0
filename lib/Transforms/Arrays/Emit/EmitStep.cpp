// An invocation takes a batch of elements, and loads them all before it stores any.

#include "Arrays/Emit/EmitStep.h"

#include "Arrays/ArrayBuiltins.h"
#include "Arrays/Emit/Elements.h"
#include "Arrays/Emit/Team.h"
#include "Arrays/Emit/Tiling.h"
#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"

#include <deque>

using namespace llvm;

namespace vkkc::arrays {
namespace {

using codes::id_kind;

constexpr unsigned ReducedPerLane = 8;
constexpr unsigned StencilLayers = 4;

class StepEmitter {
public:
  StepEmitter(StepFunction &Copies, const StepPlan &Step, HostTranslator &Host)
      : Step(Step), Host(Host), Copies(Copies), B(Copies.beginBody()) {
    for (const Store &Each : Step.Stores)
      append_range(Roots, std::array{Each.Target, Each.Source});
    append_range(Targets, map_range(Step.Stores, std::mem_fn(&Store::Target)));
    if (Step.Is != StepPlan::Kind::Unstage)
      Loads = directLoadsOf(map_to_vector(Step.Stores, std::mem_fn(&Store::Source)));
  }

  Grid run() {
    if (Step.Is == StepPlan::Kind::Rows)
      emitRows();
    else if (Step.Is == StepPlan::Kind::Reduce)
      emitReduction();
    else if (Step.Is == StepPlan::Kind::Dispatch)
      emitDispatch();
    else
      emitMap();
    return {WorkgroupSize, {Groups, Step.Parts}};
  }

private:
  void emitDispatch() {
    auto *Call = cast<CallInst>(Step.At);
    auto *Body = cast<Function>(Call->getArgOperand(DispatchFunction));
    Value *Closure = Elements(B, Copies, Host, {}).at(Step.Stores.front().Source, 0);
    B.CreateCall(Body, Closure)->setCallingConv(Body->getCallingConv());
    WorkgroupSize = *Host.of(Call->getArgOperand(DispatchWorkgroupSize));
    Groups = *Host.of(Call->getArgOperand(DispatchGroups));
  }

  /// Enough for 16 bytes of the widest element; more for a stencil, most of whose loads hit the
  /// cache.
  unsigned mappedPerLane() const {
    unsigned Widest = 1;
    for (const Node *Each : nodesOf(Roots))
      Widest = std::max(Widest, Each->Is == Node::Kind::Load ? Each->Bytes : 1);
    unsigned Bytes = isStencil(Loads) ? 32 : 16;
    return countOf(Step.Inner, Host).is(1) ? 1 : std::clamp(bit_floor(Bytes / Widest), 1U, 8U);
  }

  /// Staged elements lie in the order of the walk, which the target alone decides.
  Value *stagedAddress(const Node *Like, const Batch &Where, unsigned Which) {
    Value *Start = Copies.valueOf(Step.Staging);
    return B.CreateGEP(ArrayType::get(B.getInt8Ty(), Like->Bytes), Start,
                       B.CreateAdd(Where.RowStart, Where.Points[Which].Column));
  }

  /// For each store, a variable for each point.
  std::vector<Values> emitResults(Elements &Made) {
    std::vector<Values> Results(Step.Stores.size());
    for (unsigned Which = 0; Which < Made.batch().Points.size(); ++Which) {
      for (auto [Each, Variables] : zip(Step.Stores, Results)) {
        bool IsCopy = Step.Is == StepPlan::Kind::Unstage;
        Variables.push_back(IsCopy ? newElement(B, Each.Target) : Made.at(Each.Source, Which));
        if (IsCopy)
          copyElement(B, Each.Target, Variables.back(),
                      stagedAddress(Each.Target, Made.batch(), Which));
      }
    }
    return Results;
  }

  void emitStores(Elements &Made, Value *IsAllowed) {
    const Batch &Where = Made.batch();
    std::vector<Values> Results = emitResults(Made);
    auto ForEachStore = [&](unsigned Width, auto Write) {
      for (unsigned Which = 0; Which < Where.Points.size(); Which += Width)
        emitIf(B, B.CreateAnd(Where.Points[Which].IsInside, IsAllowed), [&] {
          for (auto [Target, Variables] : zip(Targets, Results))
            Write(Target, Which, ArrayRef(Variables).slice(Which, Width));
        });
    };
    auto Staged = [&](const Node *Target, unsigned Which, ArrayRef<Value *> Variables) {
      copyElement(B, Target, stagedAddress(Target, Where, Which), Variables.front());
    };
    auto Narrow = [&](const Node *Target, unsigned Which, ArrayRef<Value *> Variables) {
      copyElement(B, Target, Made.address(Target, Which), Variables.front());
    };
    auto Wide = [&](const Node *Target, unsigned Which, ArrayRef<Value *> Variables) {
      Made.storeWide(Target, Which, Variables);
    };
    emitIfElse(
        B, emitSpecializedTest(B, Step.IsStaged), [&] { ForEachStore(1, Staged); },
        [&] {
          emitIfElse(
              B, Where.IsWide, [&] { ForEachStore(Where.Width, Wide); },
              [&] { ForEachStore(1, Narrow); });
        });
  }

  void emitMap() {
    Traversal Walk(Step.Inner, 0, Targets.front(), Roots, Host);
    unsigned Points = mappedPerLane();
    // Down a stencil's columns, an invocation's loads meet the same cache lines. With only two
    // loads, wide accesses gain more.
    unsigned Layers =
        isStencil(Loads) && Loads.size() > 2 ? std::clamp(Points / 2, 1U, StencilLayers) : 1;
    Tiling Tiles(Walk, Points / Layers, Host);
    Tiles.stack(Layers);
    Tiles.alignWith(Targets.front());
    Tiles.allowBands(Loads);
    if (Layers == 1)
      Tiles.allowWideAccesses(Loads, Targets);
    WorkgroupSize = Walk.count().is(1) ? 1 : usualWorkgroupSize();
    Groups = ceilDiv(Tiles.batchCount(), WorkgroupSize);
    Value *Number = asIndex(B, emitId(B, id_kind::group_id));
    Number = B.CreateMul(Number, asIndex(B, emitId(B, id_kind::local_size)));
    Number = B.CreateAdd(Number, asIndex(B, emitId(B, id_kind::local_id)));
    std::deque<Elements> Stack;
    for (unsigned Layer = 0; Layer < Layers; ++Layer)
      Stack.emplace_back(B, Copies, Host, Tiles.batch(B, {}, Number, Layer));
    emitIf(B, Stack.front().batch().HasPoints, [&] {
      for (Elements &Made : Stack)
        Made.fetch(Loads);
      for (Elements &Made : Stack)
        emitStores(Made, Made.batch().HasPoints);
    });
  }

  /// The outer point that a team works on.
  struct Assignment {
    Values Indices;
    Value *IsInside;
  };

  /// Teams past the last outer point repeat its work, so that all reach the barriers.
  Assignment assign(const Team &Own, const Expression &Lanes, const Node *Leader) {
    Traversal Walk(Step.Outer, 0, Leader, {}, Host);
    Groups = ceilDiv(Walk.count(), WorkgroupSize / Lanes);
    Value *End = emitIndex(B, Walk.count());
    Value *IsInside = B.CreateICmpULT(Own.number(), End);
    Value *Last = B.CreateSub(End, emitIndex(B, 1));
    return {Walk.indicesOf(B, B.CreateSelect(IsInside, Own.number(), Last)), IsInside};
  }

  Value *reserveSlots(unsigned Count) {
    uint64_t Bytes = 0;
    for (const Node *Each : nodesOf(Roots))
      if (Each->Is == Node::Kind::Reduce || Each->Is == Node::Kind::RowReduce)
        Bytes = std::max<uint64_t>(Bytes, Team::slotBytes(Each));
    return createSharedArray(*B.GetInsertBlock()->getModule(),
                             ArrayType::get(B.getInt8Ty(), Count * Bytes), Align(16), "partial");
  }

  void emitRows() {
    Traversal Row(Step.Inner, Step.Outer.size(), nullptr, {}, Host);
    Expression Lanes = atLeast(ceilDiv(Row.count(), RowElementsPerLane),
                               {1, 4, 16, 32, 64, 128, 256, 512, MaxRowLanes});
    WorkgroupSize = larger(usualWorkgroupSize(), Lanes);
    Tiling Tiles(Row, RowElementsPerLane, Host);
    Tiles.dealTo(Lanes);
    Tiles.allowWideAccesses(Loads, Targets);
    Team Own(B, Lanes, 0, reserveSlots(MaxRowLanes));
    Assignment Given = assign(Own, Lanes, Targets.front());
    Elements Made(B, Copies, Host, Tiles.batch(B, Given.Indices, asIndex(B, Own.lane())));
    // A point past the end reads another lane's element, so every load comes before the barriers.
    Made.fetch(Loads);
    for (const Node *Each : nodesOf(Roots))
      if (Each->Is == Node::Kind::RowReduce)
        Made.define(Each, Own.combine(Each, Made.combinePoints(Each)));
    emitStores(Made, Given.IsInside);
  }

  void emitReduction() {
    const Node *Target = Targets.front();
    const Node *Reduction = Step.Stores.front().Source;
    const Node *Leader = leadingLoad(Reduction, Step.Outer.size());
    Traversal Walk(Step.Inner, Step.Outer.size(), Leader, Reduction, Host);
    Tiling Tiles(Walk, ReducedPerLane, Host);
    Tiles.allowWideAccesses(Loads, {});
    Expression Results = countOf(Step.Outer, Host);
    WorkgroupSize = usualWorkgroupSize();
    Expression MostLanes = WorkgroupSize / select(Step.IsAcross, atLeast(Results, {4, 32}), 1);
    Expression Lanes = smaller(
        MostLanes, atLeast(Walk.count() / ReducedPerLane, {1, 8, 64, PreferredInvocations}));
    Team Own(B, Lanes, Step.IsAcross, reserveSlots(PreferredInvocations));
    Assignment Given = assign(Own, Lanes, Leader);

    Elements Outer(B, Copies, Host, {Given.Indices});
    Value *Total = newElement(B, Reduction);
    copyElement(B, Reduction, Total, Outer.at(Reduction->Operands[0], 0));
    Value *Part = asIndex(B, emitId(B, id_kind::group_id, 1));
    Value *Width = asIndex(B, Own.lanes());
    Value *Stride = B.CreateMul(Width, emitIndex(B, Step.Parts));
    Value *Start = B.CreateMul(Part, Width);
    Start = B.CreateAdd(Start, asIndex(B, Own.lane()));
    emitLoop(B, Start, emitIndex(B, Tiles.batchCount()), [&](Value *Number) {
      Elements Made(B, Copies, Host, Tiles.batch(B, Given.Indices, Number));
      emitIf(B, Made.batch().HasPoints, [&] {
        Made.fetch(Loads);
        accumulate(B, Reduction, Total, Made.combinePoints(Reduction));
      });
      return B.CreateAdd(Number, Stride);
    });
    Total = Own.combine(Reduction, Total);
    emitIf(B, B.CreateAnd(Given.IsInside, B.CreateIsNull(Own.lane())), [&] {
      Value *Before = B.CreateMul(Part, emitIndex(B, Results));
      copyElement(B, Target,
                  B.CreateGEP(ArrayType::get(B.getInt8Ty(), Target->Bytes),
                              Outer.address(Target, 0), Before),
                  Total);
      if (Step.Finishes.is(0))
        return;
      emitIf(B, emitSpecializedTest(B, Step.Finishes), [&] {
        Value *Result = Outer.at(Step.Finish.Source, 0);
        copyElement(B, Step.Finish.Target, Outer.address(Step.Finish.Target, 0), Result);
      });
    });
  }

  const StepPlan &Step;
  HostTranslator &Host;
  StepFunction &Copies;
  IRBuilder<> B;
  std::vector<const Node *> Roots;
  std::vector<const Node *> Targets;
  std::vector<const Node *> Loads;
  Expression WorkgroupSize = 1;
  Expression Groups = 1;
};

} // namespace

Grid emitStep(StepFunction &Into, const StepPlan &Step, HostTranslator &Host) {
  return StepEmitter(Into, Step, Host).run();
}

} // namespace vkkc::arrays
