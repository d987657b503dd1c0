// The lanes of a team differ in a run of bits of their number. The bits within a subgroup are
// combined by shuffles, and the rest through shared memory. No result depends on timing: the tree
// follows from the team's shape and the subgroup's size.

#include "Arrays/Emit/Team.h"

#include "Arrays/ArrayBuiltins.h"
#include "Arrays/Emit/Elements.h"
#include "Arrays/Plan/Traversal.h"
#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Rewriting.h"
#include "vkkc/Transforms/Arrays.h"

using namespace llvm;

namespace vkkc::arrays {
namespace {

using codes::id_kind;

/// Values that one invocation combines from shared memory in a round.
constexpr unsigned Radix = 8;

} // namespace

Team::Team(IRBuilderBase &B, const Expression &Size, const Expression &IsAcross, Value *Slots)
    : B(B), Slots(Slots), Lanes(emitSpecialized(B, Size)) {
  // Vulkan does not say which local ids a subgroup has.
  Value *Subgroup = emitId(B, id_kind::subgroup_id);
  Self = B.CreateMul(Subgroup, emitId(B, id_kind::subgroup_size));
  Self = B.CreateAdd(Self, emitId(B, id_kind::subgroup_lane));
  Value *Teams = B.CreateUDiv(emitId(B, id_kind::local_size), Lanes);
  Value *Across = emitSpecializedTest(B, IsAcross);
  Value *Width = B.CreateSelect(Across, Teams, Lanes);
  Value *Fast = B.CreateURem(Self, Width);
  Value *Slow = B.CreateUDiv(Self, Width);
  Lane = B.CreateSelect(Across, Slow, Fast);
  Pitch = B.CreateSelect(Across, Teams, B.getInt32(1));
  Value *Group = asIndex(B, emitId(B, id_kind::group_id));
  Number = B.CreateMul(Group, asIndex(B, Teams));
  Number = B.CreateAdd(Number, asIndex(B, B.CreateSelect(Across, Fast, Slow)));
}

void Team::barrier() { emitBuiltin(B, Builtin::Barrier, B.getVoidTy(), {}); }

void Team::combineInSubgroup(const Node *Reduction, Value *Total, Value *End) {
  emitLoop(B, Pitch, End, [&](Value *Apart) {
    Type *Word = B.getInt32Ty();
    Value *Other = newElement(B, Reduction);
    for (unsigned Index = 0; 4 * Index < Reduction->Bytes; ++Index) {
      Value *Own = B.CreateFreeze(B.CreateLoad(Word, B.CreateConstGEP1_32(Word, Total, Index)));
      Value *Theirs = emitBuiltin(B, Builtin::Shuffle, Word,
                                  {B.getInt32(unsigned(codes::shuffle_kind::bit_xor)), Own, Apart});
      B.CreateStore(Theirs, B.CreateConstGEP1_32(Word, Other, Index));
    }
    accumulate(B, Reduction, Total, Other);
    return B.CreateShl(Apart, 1);
  });
}

Value *Team::slotOf(const Node &Slot, Value *Invocation) {
  return B.CreateGEP(ArrayType::get(B.getInt8Ty(), Slot.Bytes), Slots, Invocation);
}

/// Those that are less than End after First.
Value *Team::combineSlots(const Node &Slot, Value *First, Value *Apart, Value *End) {
  Value *Total = newElement(B, &Slot);
  copyElement(B, &Slot, Total, slotOf(Slot, First));
  emitLoop(B, Apart, End, [&](Value *Distance) {
    Value *More = newElement(B, &Slot);
    copyElement(B, &Slot, More, slotOf(Slot, B.CreateAdd(First, Distance)));
    accumulate(B, &Slot, Total, More);
    return B.CreateAdd(Distance, Apart);
  });
  return Total;
}

Value *Team::combine(const Node *Reduction, Value *Partial) {
  // Whole words, so that no store shares one with its neighbours.
  Node Slot = *Reduction;
  Slot.Bytes = slotBytes(Reduction);
  Slot.Alignment = std::clamp(Slot.Alignment, 4U, 16U);
  Value *Span = B.CreateMul(Lanes, Pitch);
  Value *Offset = B.CreateMul(Lane, Pitch);
  Value *Near = B.CreateBinaryIntrinsic(Intrinsic::umin, Span, emitId(B, id_kind::subgroup_size));
  combineInSubgroup(Reduction, Partial, Near);

  if (std::exchange(SlotsAreInUse, true))
    barrier();
  copyElement(B, &Slot, slotOf(Slot, Self), Partial);
  barrier();
  Value *Start = B.CreateBinaryIntrinsic(Intrinsic::umax, Near, Pitch);
  Value *Last = emitLoop(B, Start, B.CreateUDiv(Span, B.getInt32(Radix)), [&](Value *Apart) {
    Value *Next = B.CreateMul(Apart, B.getInt32(Radix));
    emitIf(B, B.CreateIsNull(B.CreateURem(Offset, Next)), [&] {
      Value *Total = combineSlots(Slot, Self, Apart, Next);
      copyElement(B, &Slot, slotOf(Slot, Self), Total);
    });
    barrier();
    return Next;
  });
  // Every lane makes the last round from the same slots, and so gets the same bits.
  return combineSlots(Slot, B.CreateSub(Self, Offset), Last, Span);
}

} // namespace vkkc::arrays

void vkkc::useSubgroupsOfOne(Function &Step) {
  using codes::id_kind;
  for (CallInst *Call : callsOf(Step, Builtin::Shuffle))
    replaceAndErase(Call, Call->getArgOperand(1));
  for (CallInst *Call : callsOf(Step, Builtin::Input)) {
    IRBuilder<> B(Call);
    auto Kind = constantOperand<id_kind>(*Call, 0);
    if (Kind == id_kind::subgroup_id)
      Call->setArgOperand(0, B.getInt32(unsigned(id_kind::local_id)));
    else if (isSubgroupId(Kind))
      replaceAndErase(Call, B.getInt32(Kind == id_kind::subgroup_size ? 1 : 0));
  }
}
