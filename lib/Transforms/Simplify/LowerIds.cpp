#include "vkkc/Transforms/Simplify.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/HostValues.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace vkkc {
namespace {

using Op = Expression::Op;
using codes::id_kind;

constexpr uint64_t IndexLimit = 1ULL << 31;

Value *inRange(CallInst *Call, uint64_t Least, uint64_t Limit) {
  Call->addRangeRetAttr(ConstantRange(APInt(32, Least), APInt(32, Limit)));
  return Call;
}

Value *input(IRBuilderBase &B, id_kind Kind, unsigned Axis, uint64_t Limit = IndexLimit) {
  return inRange(emitBuiltin(B, Builtin::Input, B.getInt32Ty(),
                             {B.getInt32(unsigned(Kind)), B.getInt32(Axis)}),
                 0, Limit);
}

Expression invocationsBefore(unsigned Axis) {
  return Expression::fact(Op::GroupBase, Axis) * Expression::fact(Op::LocalSize, Axis);
}

Value *idAlong(IRBuilderBase &B, id_kind Kind, unsigned Axis, const Kernel &Description) {
  auto Fact = [&](Op Which) { return Expression::fact(Which, Axis); };
  auto After = [&](const Expression &Before) {
    return B.CreateAdd(input(B, Kind, Axis), inRange(emitHostValue(B, Before), 0, IndexLimit), "",
                       true, true);
  };
  const auto &Fixed = Description.FixedWorkgroupSize;
  switch (Kind) {
  case id_kind::global_id: return After(Fact(Op::GlobalOffset) + invocationsBefore(Axis));
  case id_kind::group_id: return After(Fact(Op::GroupBase));
  case id_kind::local_id: return input(B, Kind, Axis, Fixed ? (*Fixed)[Axis] : 1U << 16);
  case id_kind::global_size: return inRange(emitHostValue(B, Fact(Op::GlobalSize)), 1, IndexLimit);
  case id_kind::group_count:
    return inRange(emitHostValue(B, ceilDiv(Fact(Op::GlobalSize), Fact(Op::LocalSize))), 1,
                   IndexLimit);
  default:
    return Fixed ? B.getInt32((*Fixed)[Axis])
                 : inRange(emitHostValue(B, Fact(Op::LocalSize), Builtin::PipelineValue), 1,
                           1U << 16);
  }
}

/// The device's global id wraps at 32 bits, so it is worked out from the workgroup's.
Value *widePositionInDispatch(IRBuilderBase &B, unsigned Axis) {
  auto Wide = [&](Value *Word) { return B.CreateZExt(Word, B.getInt64Ty()); };
  Value *Group = Wide(input(B, id_kind::group_id, Axis));
  Value *Start = B.CreateMul(
      Group, Wide(emitHostValue(B, Expression::fact(Op::LocalSize, Axis), Builtin::PipelineValue)));
  return B.CreateAdd(Start, Wide(input(B, id_kind::local_id, Axis)));
}

Value *wideIdAlong(IRBuilderBase &B, id_kind Kind, unsigned Axis, const Kernel &Description) {
  auto Fact = [&](Op Which) { return Expression::fact(Which, Axis); };
  auto Plus = [&](Value *Id, const Expression &Start) {
    return B.CreateAdd(B.CreateZExt(Id, B.getInt64Ty()), emitWideHostValue(B, Start));
  };
  switch (Kind) {
  case id_kind::global_id:
    return Plus(widePositionInDispatch(B, Axis), Fact(Op::GlobalOffset) + invocationsBefore(Axis));
  case id_kind::group_id: return Plus(input(B, Kind, Axis), Fact(Op::GroupBase));
  case id_kind::global_size: return emitWideHostValue(B, Fact(Op::GlobalSize));
  case id_kind::group_count:
    return emitWideHostValue(B, ceilDiv(Fact(Op::GlobalSize), Fact(Op::LocalSize)));
  default: return B.CreateZExt(idAlong(B, Kind, Axis, Description), B.getInt64Ty());
  }
}

Value *isPastRange(IRBuilderBase &B, unsigned Axis, bool IsWide) {
  Expression Remaining = Expression::fact(Op::GlobalSize, Axis) - invocationsBefore(Axis);
  if (IsWide) {
    Value *Position = widePositionInDispatch(B, Axis);
    return B.CreateICmpUGE(Position, emitWideHostValue(B, Remaining));
  }
  auto *Id = cast<CallInst>(input(B, id_kind::global_id, Axis));
  // The last workgroup of the longest range reaches past the largest int.
  Id->removeRetAttr(Attribute::Range);
  return B.CreateICmpUGE(Id, emitHostValue(B, Remaining));
}

} // namespace

void lowerIds(Function &Entry, const PassContext &Context) {
  for (CallInst *Call : callsOf(Entry, Builtin::Id)) {
    IRBuilder<> B(Call);
    auto Kind = constantOperand<id_kind>(*Call, 0);
    if (isSubgroupId(Kind)) {
      replaceAndErase(Call, B.CreateZExt(input(B, Kind, 0), Call->getType()));
      continue;
    }
    bool IsSize =
        Kind == id_kind::global_size || Kind == id_kind::local_size || Kind == id_kind::group_count;
    auto *Along = Call->getType()->isIntegerTy(64) ? wideIdAlong : idAlong;
    Value *Result = ConstantInt::get(Call->getType(), IsSize ? 1 : 0);
    for (unsigned Axis = 0; Axis < 3; ++Axis) {
      Value *IsAsked = B.CreateICmpEQ(Call->getArgOperand(1), B.getInt32(Axis));
      if (IsAsked == B.getTrue())
        Result = Along(B, Kind, Axis, Context.Description);
      else if (IsAsked != B.getFalse())
        Result = B.CreateSelect(IsAsked, Along(B, Kind, Axis, Context.Description), Result);
    }
    replaceAndErase(Call, Result);
  }
}

void guardRange(Function &Entry, const PassContext &Context) {
  hoistVariables(Entry);
  IRBuilder<> B(&*Entry.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  Value *IsOutside = nullptr;
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Value *IsPast = isPastRange(B, Axis, hasPhysicalAddresses(*Entry.getParent()));
    // So that the driver drops the test for an axis that the launch does not use.
    if (Axis != 0)
      IsPast = B.CreateAnd(
          IsPast, B.CreateICmpNE(idAlong(B, id_kind::local_size, Axis, Context.Description),
                                 B.getInt32(1)));
    IsOutside = IsOutside ? B.CreateOr(IsOutside, IsPast) : IsPast;
  }
  Instruction *Stop = SplitBlockAndInsertIfThen(IsOutside, B.GetInsertPoint(), true);
  ReplaceInstWithInst(Stop, ReturnInst::Create(Entry.getContext()));
}

} // namespace vkkc
