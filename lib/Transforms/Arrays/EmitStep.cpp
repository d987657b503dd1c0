// An invocation takes several elements, a team's width apart, and loads them all before it stores
// any. Neighbouring invocations then touch neighbouring elements whatever the alignment, and there
// are as many bytes in flight as with 16-byte accesses. No result depends on timing: the shape of
// each reduction's tree follows from the extents, the strides and the device's limits.

#include "EmitStep.h"

#include "ArrayBuiltins.h"
#include "Elements.h"
#include "Traversal.h"
#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace vkkc::arrays {
namespace {

using codes::id_kind;

constexpr unsigned ReducedPerLane = 8;

HostInteger usualWorkgroupSize() {
  return select(less(Expression::fact(Expression::Op::MaxInvocations), PreferredInvocations), 128,
                PreferredInvocations);
}

/// The first of Choices that is at least Wanted, or the last.
HostInteger atLeast(const HostInteger &Wanted, std::initializer_list<int64_t> Choices) {
  HostInteger Chosen = *std::prev(Choices.end());
  for (int64_t Choice : reverse(drop_end(Choices)))
    Chosen = select(less(Choice, Wanted), Chosen, Choice);
  return Chosen;
}

class StepEmitter {
public:
  StepEmitter(Function &Entry, const Plan &Whole, const StepPlan &Step, HostValues &Host)
      : Whole(Whole), Step(Step), Host(Host), Copy(*CloneFunction(&Entry, Copies)),
        B(Entry.getContext()) {
    for (const Store &Each : Step.Stores)
      append_range(Roots, std::array{Each.Target, Each.Source});
    replayScalarCode(Entry);
  }

  ArrayStep run() {
    if (Step.Is == StepPlan::Kind::Rows)
      emitRows();
    else if (Step.Is == StepPlan::Kind::Reduce)
      emitReduction();
    else if (Step.Is != StepPlan::Kind::Check)
      emitMap();
    removeUnreachableBlocks(Copy);
    std::vector<Instruction *> Described = snapshot(Copy);
    erase_if(Described, [](Instruction *I) { return arrayBuiltinOf(I) == ArrayBuiltin::None; });
    eraseTogether(Described);
    removeDeadCode(Copy);
    return {&Copy,
            Step.When.is(1) ? std::nullopt : std::optional(Step.When.Tree),
            WorkgroupSize.Tree,
            {Groups.Tree, Step.Parts.Tree},
            Step.Explanation};
  }

private:
  /// An invocation's place among the teams of its workgroup.
  struct Team {
    Value *Lanes;
    Value *Lane;
    Value *Pitch; ///< Invocations from one lane to the next.
    Value *IsInside;
    Values Indices;
  };

  void replayScalarCode(Function &Entry) {
    for (CallInst *Original : arrayCallsOf(Entry, ArrayBuiltin::Evaluate)) {
      auto *Call = cast<CallInst>(Copies[Original]);
      if (Original == Step.At)
        break;
      B.SetInsertPoint(Call);
      const Node *Result = Whole.Results.lookup(Original);
      copyElement(B, Result, Call->getArgOperand(0), Elements(B, Copies, {Point()}).at(Result, 0));
    }
    if (!Step.At)
      return;
    auto *At = cast<Instruction>(Copies[Step.At]);
    BasicBlock *Last = At->getParent();
    SplitBlock(Last, At);
    ReplaceInstWithInst(Last->getTerminator(), ReturnInst::Create(Copy.getContext()));
    Last->getTerminator()->setDebugLoc(At->getDebugLoc());
    B.SetInsertPoint(Last->getTerminator());
  }

  Value *id(id_kind Kind, unsigned Axis = 0) {
    return emitBuiltin(B, Builtin::Id, B.getInt32Ty(),
                       {B.getInt32(unsigned(Kind)), B.getInt32(Axis)});
  }

  /// Count points of Inner, Apart from each other. One past the end stands at Spare.
  std::vector<Point> pointsOf(const Traversal &Inner, const Values &Outer, Value *First,
                              Value *Apart, unsigned Count, Value *Spare) {
    Value *End = emitLaunchValue(B, Inner.count());
    std::vector<Point> Points;
    for (unsigned Index = 0; Index < Count; ++Index) {
      Value *Position = B.CreateAdd(First, B.CreateMul(Apart, B.getInt32(Index)));
      Value *IsInside = B.CreateICmpULT(Position, End);
      Point &Added = Points.emplace_back(Point{Outer, Position, IsInside});
      Added.Position = B.CreateSelect(IsInside, Position, Spare);
      append_range(Added.Indices, Inner.indicesOf(B, Added.Position));
    }
    return Points;
  }

  /// Enough for 16 bytes of the widest element.
  unsigned mappedPerLane() const {
    unsigned Widest = 1;
    for (const Node *Each : nodesOf(Roots))
      Widest = std::max(Widest, Each->Is == Node::Kind::Load ? Each->Bytes : 1);
    return countOf(Step.Inner, Host).is(1) ? 1 : std::clamp(16 / Widest, 1U, 8U);
  }

  /// Staged elements lie in the order of the walk, which the target alone decides.
  Value *stagedAddress(const Node *Like, const Point &At) {
    return B.CreateGEP(ArrayType::get(B.getInt8Ty(), Like->Bytes),
                       scratchAddress(B, emitLaunchValue(B, Whole.StagingStart)), At.Position);
  }

  void emitStores(Elements &Made, Value *IsAllowed) {
    std::vector<Value *> Results;
    for (auto [Which, At] : enumerate(Made.points())) {
      for (const Store &Each : Step.Stores) {
        bool IsCopy = Step.Is == StepPlan::Kind::Unstage;
        Results.push_back(IsCopy ? newElement(B, Each.Target) : Made.at(Each.Source, Which));
        if (IsCopy)
          copyElement(B, Each.Target, Results.back(), stagedAddress(Each.Target, At));
      }
    }
    Value *IsStaged = B.CreateIsNotNull(emitSpecialized(B, Step.IsStaged));
    auto Next = Results.begin();
    for (unsigned Which = 0; Which < Made.points().size(); ++Which) {
      const Point &At = Made.points()[Which];
      emitIf(B, B.CreateAnd(At.IsInside, IsAllowed), [&] {
        for (const Store &Each : Step.Stores) {
          Value *Result = *Next++;
          if (!Step.IsStaged.is(0))
            emitIf(B, IsStaged,
                   [&] { copyElement(B, Each.Target, stagedAddress(Each.Target, At), Result); });
          emitIf(B, B.CreateNot(IsStaged),
                 [&] { copyElement(B, Each.Target, Made.address(Each.Target, Which), Result); });
        }
      });
    }
  }

  void emitMap() {
    Traversal Walk(Step.Inner, 0, Step.Stores.front().Target, Roots, Host);
    unsigned Count = mappedPerLane();
    WorkgroupSize = Walk.count().is(1) ? 1 : usualWorkgroupSize();
    Groups = ceilDiv(Walk.count(), WorkgroupSize * Count);
    Value *Lanes = id(id_kind::local_size);
    Value *Before = B.CreateMul(id(id_kind::group_id), B.getInt32(Count));
    Before = B.CreateMul(Before, Lanes);
    Value *First = B.CreateAdd(Before, id(id_kind::local_id));
    emitIf(B, B.CreateICmpULT(First, emitLaunchValue(B, Walk.count())), [&] {
      Elements Made(B, Copies, pointsOf(Walk, {}, First, Lanes, Count, First));
      emitStores(Made, B.getTrue());
    });
  }

  /// Teams past the last outer point repeat its work, so that all reach the barriers.
  Team joinTeam(const HostInteger &Lanes, const Node *Leader) {
    Traversal Walk(Step.Outer, 0, Leader, {}, Host);
    Groups = ceilDiv(Walk.count(), WorkgroupSize / Lanes);
    Team Own{};
    Own.Lanes = emitSpecialized(B, Lanes);
    Value *Teams = B.CreateUDiv(id(id_kind::local_size), Own.Lanes);
    Value *IsAcross = B.CreateIsNotNull(emitSpecialized(B, Step.IsAcross));
    Value *Width = B.CreateSelect(IsAcross, Teams, Own.Lanes);
    Value *Fast = B.CreateURem(id(id_kind::local_id), Width);
    Value *Slow = B.CreateUDiv(id(id_kind::local_id), Width);
    Own.Lane = B.CreateSelect(IsAcross, Slow, Fast);
    Own.Pitch = B.CreateSelect(IsAcross, Teams, B.getInt32(1));
    Value *Before = B.CreateMul(id(id_kind::group_id), Teams);
    Value *Position = B.CreateAdd(Before, B.CreateSelect(IsAcross, Fast, Slow));
    Value *End = emitLaunchValue(B, Walk.count());
    Own.IsInside = B.CreateICmpULT(Position, End);
    Own.Indices =
        Walk.indicesOf(B, B.CreateSelect(Own.IsInside, Position, B.CreateSub(End, B.getInt32(1))));
    return Own;
  }

  void reserveSlots(unsigned Count) {
    uint64_t Bytes = 0;
    for (const Node *Each : nodesOf(Roots))
      if (Each->Is == Node::Kind::Reduce || Each->Is == Node::Kind::RowReduce)
        Bytes = std::max<uint64_t>(Bytes, alignTo(Each->Bytes, 4));
    Slots = createSharedArray(*Copy.getParent(), ArrayType::get(B.getInt8Ty(), Count * Bytes),
                              Align(16), "partial");
  }

  void barrier() { emitBuiltin(B, Builtin::Barrier, B.getVoidTy(), {}); }

  /// Gives every lane the combination of the team's values. Each round combines Radix of them.
  Value *combineTeam(const Node *Reduction, const Team &Own, Value *Partial) {
    constexpr unsigned Radix = 4;
    // Whole words, so that no store shares one with its neighbours.
    Node Slot = *Reduction;
    Slot.Bytes = alignTo(Slot.Bytes, 4);
    Slot.Alignment = std::clamp(Slot.Alignment, 4U, 16U);
    auto SlotAfter = [&](Value *Lanes) {
      Value *Distance = B.CreateMul(Lanes, Own.Pitch);
      return B.CreateGEP(ArrayType::get(B.getInt8Ty(), Slot.Bytes), Slots,
                         B.CreateAdd(id(id_kind::local_id), Distance));
    };
    auto Read = [&](Value *Lanes) {
      Value *Variable = newElement(B, Reduction);
      copyElement(B, &Slot, Variable, SlotAfter(Lanes));
      return Variable;
    };
    copyElement(B, &Slot, SlotAfter(B.getInt32(0)), Partial);
    barrier();
    for (unsigned Apart = MaxRowLanes / Radix; Apart > 0; Apart /= Radix) {
      emitIf(B, B.CreateICmpUGT(Own.Lanes, B.getInt32(Apart)), [&] {
        emitIf(B, B.CreateICmpULT(Own.Lane, B.getInt32(Apart)), [&] {
          Value *Total = Read(B.getInt32(0));
          for (unsigned Distance = Apart; Distance < Radix * Apart; Distance += Apart)
            emitIf(B, B.CreateICmpUGT(Own.Lanes, B.getInt32(Distance)), [&] {
              copyElement(B, Reduction, Total,
                          callElementFunction(B, Reduction, {Total, Read(B.getInt32(Distance))}));
            });
          copyElement(B, &Slot, SlotAfter(B.getInt32(0)), Total);
        });
        barrier();
      });
    }
    Value *Total = Read(B.CreateNeg(Own.Lane));
    barrier();
    return Total;
  }

  void emitRows() {
    Traversal Row(Step.Inner, Step.Outer.size(), nullptr, {}, Host);
    HostInteger Lanes = atLeast(ceilDiv(Row.count(), RowElementsPerLane),
                                {1, 4, 16, 32, 64, 128, 256, 512, MaxRowLanes});
    WorkgroupSize = larger(usualWorkgroupSize(), Lanes);
    reserveSlots(MaxRowLanes);
    Team Own = joinTeam(Lanes, Step.Stores.front().Target);
    Elements Made(
        B, Copies,
        pointsOf(Row, Own.Indices, Own.Lane, Own.Lanes, RowElementsPerLane, B.getInt32(0)));
    // A point past the end reads another lane's element, so every load comes before the barriers.
    std::vector<const Node *> Ordered = nodesOf(Roots);
    for (const Store &Each : Step.Stores)
      for (const Node *Load : loadsOf(Each.Source))
        for (unsigned Which = 0; Which < RowElementsPerLane; ++Which)
          Made.at(Load, Which);
    for (const Node *Each : Ordered)
      if (Each->Is == Node::Kind::RowReduce)
        Made.define(Each, combineTeam(Each, Own, Made.combinePoints(Each)));
    emitStores(Made, Own.IsInside);
  }

  void emitReduction() {
    const Node *Target = Step.Stores.front().Target;
    const Node *Reduction = Step.Stores.front().Source;
    const Node *Leader = leadingLoad(Reduction, Step.Outer.size());
    Traversal Walk(Step.Inner, Step.Outer.size(), Leader, Reduction, Host);
    HostInteger Results = countOf(Step.Outer, Host);
    WorkgroupSize = usualWorkgroupSize();
    HostInteger MostLanes = WorkgroupSize / select(Step.IsAcross, atLeast(Results, {4, 32}), 1);
    HostInteger Lanes = smaller(
        MostLanes, atLeast(Walk.count() / ReducedPerLane, {1, 8, 64, PreferredInvocations}));
    reserveSlots(PreferredInvocations);
    Team Own = joinTeam(Lanes, Leader);

    Elements Outer(B, Copies, {{Own.Indices}});
    Value *Total = newElement(B, Reduction);
    copyElement(B, Reduction, Total, Outer.at(Reduction->Operands[0], 0));
    Value *Part = id(id_kind::group_id, 1);
    Value *Tile = B.CreateMul(Own.Lanes, B.getInt32(ReducedPerLane));
    Value *Stride = B.CreateMul(Tile, emitLaunchValue(B, Step.Parts));
    Value *Start = B.CreateAdd(B.CreateMul(Part, Tile), Own.Lane);
    emitLoop(B, Start, emitLaunchValue(B, Walk.count()), [&](Value *First) {
      Elements Made(B, Copies,
                    pointsOf(Walk, Own.Indices, First, Own.Lanes, ReducedPerLane, First));
      copyElement(B, Reduction, Total,
                  callElementFunction(B, Reduction, {Total, Made.combinePoints(Reduction)}));
      return B.CreateAdd(First, Stride);
    });
    Total = combineTeam(Reduction, Own, Total);
    emitIf(B, B.CreateAnd(Own.IsInside, B.CreateIsNull(Own.Lane)), [&] {
      Value *Before = B.CreateMul(Part, emitLaunchValue(B, Results));
      copyElement(B, Target,
                  B.CreateGEP(ArrayType::get(B.getInt8Ty(), Target->Bytes),
                              Outer.address(Target, 0), Before),
                  Total);
    });
  }

  const Plan &Whole;
  const StepPlan &Step;
  HostValues &Host;
  ValueToValueMapTy Copies;
  Function &Copy;
  IRBuilder<> B;
  std::vector<const Node *> Roots;
  GlobalVariable *Slots = nullptr;
  HostInteger WorkgroupSize = 1;
  HostInteger Groups = 1;
};

} // namespace

ArrayStep emitStep(Function &Entry, const Plan &Whole, const StepPlan &Step, HostValues &Host) {
  return StepEmitter(Entry, Whole, Step, Host).run();
}

} // namespace vkkc::arrays
