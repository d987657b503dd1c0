#include "vkkc/Transforms/LowerIds.h"

#include "vkkc/IR/Builtins.h"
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
  return Expression::apply(
      Op::Mul, {Expression::fact(Op::GroupBase, Axis), Expression::fact(Op::LocalSize, Axis)});
}

Value *idAlong(IRBuilderBase &B, id_kind Kind, unsigned Axis, const Kernel &Description) {
  auto Fact = [&](Op Which) { return Expression::fact(Which, Axis); };
  auto After = [&](const Expression &Before) {
    return B.CreateAdd(input(B, Kind, Axis), inRange(emitHostValue(B, Before), 0, IndexLimit), "",
                       true, true);
  };
  const auto &Fixed = Description.FixedWorkgroupSize;
  switch (Kind) {
  case id_kind::global_id:
    return After(Expression::apply(Op::Add, {Fact(Op::GlobalOffset), invocationsBefore(Axis)}));
  case id_kind::group_id: return After(Fact(Op::GroupBase));
  case id_kind::local_id: return input(B, Kind, Axis, Fixed ? (*Fixed)[Axis] : 1U << 16);
  case id_kind::global_size: return inRange(emitHostValue(B, Fact(Op::GlobalSize)), 1, IndexLimit);
  case id_kind::group_count:
    return inRange(emitHostValue(B, Expression::apply(Op::CeilDiv,
                                                      {Fact(Op::GlobalSize), Fact(Op::LocalSize)})),
                   1, IndexLimit);
  default:
    return Fixed ? B.getInt32((*Fixed)[Axis])
                 : inRange(emitHostValue(B, Fact(Op::LocalSize), Builtin::PipelineValue), 1,
                           1U << 16);
  }
}

} // namespace

void lowerIds(Function &Entry, const Kernel &Description) {
  for (CallInst *Call : callsOf(Entry, Builtin::Id)) {
    IRBuilder<> B(Call);
    auto Kind = constantOperand<id_kind>(*Call, 0);
    if (Kind >= id_kind::subgroup_size) {
      replaceAndErase(Call, input(B, Kind, 0));
      continue;
    }
    bool IsSize =
        Kind == id_kind::global_size || Kind == id_kind::local_size || Kind == id_kind::group_count;
    Value *Result = B.getInt32(IsSize ? 1 : 0);
    for (unsigned Axis = 0; Axis < 3; ++Axis) {
      Value *IsAsked = B.CreateICmpEQ(Call->getArgOperand(1), B.getInt32(Axis));
      if (IsAsked == B.getTrue())
        Result = idAlong(B, Kind, Axis, Description);
      else if (IsAsked != B.getFalse())
        Result = B.CreateSelect(IsAsked, idAlong(B, Kind, Axis, Description), Result);
    }
    replaceAndErase(Call, Result);
  }
}

void guardRange(Function &Entry) {
  hoistVariables(Entry);
  IRBuilder<> B(&*Entry.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  Value *IsOutside = nullptr;
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Value *Id = input(B, id_kind::global_id, Axis);
    Value *Remaining =
        emitHostValue(B, Expression::apply(Op::Sub, {Expression::fact(Op::GlobalSize, Axis),
                                                     invocationsBefore(Axis)}));
    // The last workgroup of the longest range reaches past the largest int.
    cast<CallInst>(Id)->removeRetAttr(Attribute::Range);
    Value *IsPast = B.CreateICmpUGE(Id, Remaining);
    IsOutside = IsOutside ? B.CreateOr(IsOutside, IsPast) : IsPast;
  }
  Instruction *Stop = SplitBlockAndInsertIfThen(IsOutside, B.GetInsertPoint(), true);
  ReplaceInstWithInst(Stop, ReturnInst::Create(Entry.getContext()));
}

} // namespace vkkc
