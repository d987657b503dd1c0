// Vulkan does not say which local ids a subgroup has, so the ids are worked out from the subgroup's
// own. That needs full subgroups, which only a row of a multiple of their size is sure to have.

#include "vkkc/Transforms/Warps.h"

#include "Warps/Emit.h"
#include "vkkc/IR/Combining.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace vkkc {
namespace warps {
namespace {

using codes::id_kind;
using codes::shuffle_kind;

Expression subgroupSize() { return Expression::fact(Expression::Op::SubgroupSize); }

Expression fillsSubgroups() {
  return equal(combine(Expression::Op::Mod, workgroupInvocations(), subgroupSize()), 0);
}

class Divider {
public:
  Divider(Function &Entry, unsigned WarpSize)
      : Entry(Entry), B(Entry.getContext()), WarpSize(WarpSize) {}

  void run() {
    std::vector<CallInst *> Calls = snapshot<CallInst>(Entry);
    B.SetInsertPoint(startOf(Entry));
    Size = emitPipelineValue(B, subgroupSize());
    IsDivided = B.CreateICmpNE(Size, B.getInt32(WarpSize));
    Value *InSubgroup = emitInput(B, id_kind::subgroup_lane);
    Index = B.CreateAdd(B.CreateMul(emitInput(B, id_kind::subgroup_id), Size), InSubgroup);
    Lane = B.CreateAnd(InSubgroup, WarpSize - 1);
    FirstLane = B.CreateAnd(InSubgroup, B.CreateSub(Size, B.getInt32(WarpSize)));
    findLocalIds();
    if (callsOf(Entry, Builtin::Barrier).empty())
      endPadding();

    for (CallInst *Call : Calls) {
      B.SetInsertPoint(Call);
      if (builtinOf(Call) == Builtin::Input)
        replaceId(Call);
      else if (builtinOf(Call) == Builtin::Ballot && constantOperand<unsigned>(*Call, 1) != 0)
        eraseAsZero(Call);
      else if (builtinOf(Call) == Builtin::Shuffle &&
               constantOperand<shuffle_kind>(*Call, 0) != shuffle_kind::first)
        keepShuffleInWarp(Call);
      else if (is_contained({Builtin::Ballot, Builtin::Vote, Builtin::Scan, Builtin::Shuffle},
                            builtinOf(Call)))
        addDividedForm(Call);
    }
    removeDeadCode(Entry);
  }

private:
  Value *holds(const Expression &Condition) {
    return B.CreateIsNotNull(emitPipelineValue(B, Condition));
  }

  /// The choices let the driver drop the divisions along the axes that a launch does not use.
  void findLocalIds() {
    Value *Width = emitPipelineValue(B, localSize(0));
    Value *Height = emitPipelineValue(B, localSize(1));
    Value *IsRow = holds(equal(localSize(1) * localSize(2), 1));
    Value *IsPlane = holds(equal(localSize(2), 1));
    Value *Row = B.CreateSelect(IsRow, B.getInt32(0), B.CreateUDiv(Index, Width));
    Value *Plane = B.CreateSelect(IsPlane, B.getInt32(0), B.CreateUDiv(Row, Height));
    LocalIds = {B.CreateSub(Index, B.CreateMul(Row, Width)),
                B.CreateSub(Row, B.CreateMul(Plane, Height)), Plane};
  }

  void endPadding() {
    Value *IsPast = B.CreateICmpUGE(Index, emitPipelineValue(B, workgroupInvocations()));
    Value *IsPadding = B.CreateAnd(holds(!fillsSubgroups()), IsPast);
    ReplaceInstWithInst(SplitBlockAndInsertIfThen(IsPadding, B.GetInsertPoint(), true),
                        ReturnInst::Create(Entry.getContext()));
  }

  void replaceId(CallInst *Call) {
    auto Axis = constantOperand<unsigned>(*Call, 1);
    switch (constantOperand<id_kind>(*Call, 0)) {
    case id_kind::local_id: return replaceAndErase(Call, LocalIds[Axis]);
    case id_kind::global_id: {
      Value *Group = emitInput(B, id_kind::group_id, Axis);
      Value *Before = B.CreateMul(Group, emitPipelineValue(B, localSize(Axis)));
      return replaceAndErase(Call, B.CreateAdd(Before, LocalIds[Axis]));
    }
    case id_kind::subgroup_size: return replaceAndErase(Call, B.getInt32(WarpSize));
    case id_kind::subgroup_lane: return replaceAndErase(Call, Lane);
    case id_kind::subgroup_id: return replaceAndErase(Call, B.CreateLShr(Index, Log2_32(WarpSize)));
    case id_kind::subgroup_count:
      return replaceAndErase(Call, emitPipelineValue(B, ceilDiv(workgroupInvocations(), WarpSize)));
    default: return;
    }
  }

  /// A relative shuffle that leaves the warp has no defined result anyway.
  void keepShuffleInWarp(CallInst *Call) {
    using namespace PatternMatch;
    if (constantOperand<shuffle_kind>(*Call, 0) != shuffle_kind::index)
      return;
    Value *Source = Call->getArgOperand(2);
    auto IsLane =
        m_CombineOr(m_Specific(Lane), m_And(m_Specific(Lane), m_SpecificInt(WarpSize - 1)));
    // Some devices have a faster instruction for this.
    if (ConstantInt *Flipped = nullptr; match(Source, m_Xor(IsLane, m_ConstantInt(Flipped)))) {
      Call->setArgOperand(0, B.getInt32(unsigned(shuffle_kind::bit_xor)));
      Call->setArgOperand(2, Flipped);
    } else {
      Call->setArgOperand(2, B.CreateAdd(FirstLane, Source));
    }
  }

  void addDividedForm(CallInst *Whole) {
    auto *Call = cast<CallInst>(cloneIf(Whole, IsDivided));
    B.SetInsertPoint(Call);
    switch (builtinOf(Call)) {
    case Builtin::Ballot: return replaceAndErase(Call, ballot(Call->getArgOperand(0)));
    case Builtin::Vote:
      return replaceAndErase(Call,
                             emitVote(B, *Call, Lane, [&](Value *Holds) { return ballot(Holds); }));
    case Builtin::Scan: return scanEachWarp(Call);
    default:
      Call->setArgOperand(0, B.getInt32(unsigned(shuffle_kind::index)));
      Call->setArgOperand(2, B.CreateAdd(FirstLane, emitLowestBit(B, ballot(B.getTrue()))));
    }
  }

  Value *ballot(Value *Holds) {
    Value *Own = nullptr;
    for (unsigned Word = 0; Word < 4; ++Word) {
      Value *Lanes = emitBuiltin(B, Builtin::Ballot, B.getInt32Ty(), {Holds, B.getInt32(Word)});
      Own = Own ? B.CreateSelect(B.CreateICmpUGE(FirstLane, B.getInt32(32 * Word)), Lanes, Own)
                : Lanes;
    }
    return B.CreateAnd(B.CreateLShr(Own, B.CreateAnd(FirstLane, 31)),
                       maskTrailingOnes<uint32_t>(WarpSize));
  }

  /// All lanes take part in the scan of each warp, and those of the others add nothing.
  void scanEachWarp(CallInst *Scan) {
    Type *Ty = Scan->getType();
    auto [Body, Warp] =
        SplitBlockAndInsertSimpleForLoop(B.CreateLShr(Size, Log2_32(WarpSize)), Scan);
    auto *Counter = cast<PHINode>(Warp);
    PHINode *Earlier = PHINode::Create(Ty, 2, "", Counter->getIterator());
    B.SetInsertPoint(Body);
    Value *IsOwn = B.CreateICmpEQ(B.CreateShl(Warp, Log2_32(WarpSize)), FirstLane);
    Constant *Nothing = identityOf(constantOperand<codes::operation>(*Scan, 0), Ty);
    Instruction *Part = Scan->clone();
    Part->setOperand(2, B.CreateSelect(IsOwn, Scan->getArgOperand(2), Nothing));
    Value *Result = B.CreateSelect(IsOwn, B.Insert(Part), Earlier);
    for (BasicBlock *From : Counter->blocks())
      Earlier->addIncoming(From == Counter->getParent() ? Result : Nothing, From);
    replaceAndErase(Scan, Result);
  }

  Function &Entry;
  IRBuilder<> B;
  unsigned WarpSize;
  /// Of a subgroup.
  Value *Size = nullptr;
  Value *IsDivided = nullptr;
  /// In the workgroup.
  Value *Index = nullptr;
  Value *Lane = nullptr;
  /// Where the warp starts in the subgroup.
  Value *FirstLane = nullptr;
  std::array<Value *, 3> LocalIds{};
};

} // namespace
} // namespace warps

bool usesWarps(Function &Entry) { return any_of(instructions(Entry), warps::isWarpOperation); }

std::optional<Expression> conditionForSubgroups(Function &Entry) {
  // The invocations that pad the row return at once, which a barrier does not allow.
  if (callsOf(Entry, Builtin::Barrier).empty())
    return std::nullopt;
  return warps::fillsSubgroups();
}

void divideSubgroups(Function &Entry, PassContext &Context) {
  Variant &Form = Context.Form;
  Form.SubgroupSize = Context.Promises.WarpSize;
  // A matrix belongs to a whole subgroup.
  if (any_of(instructions(Entry), [](Instruction &I) { return isMatrixOperation(builtinOf(&I)); }))
    Form.When = both(equal(warps::subgroupSize(), *Form.SubgroupSize), warps::fillsSubgroups());
  warps::Divider(Entry, *Form.SubgroupSize).run();
}

} // namespace vkkc
