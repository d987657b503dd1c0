#include "OpenCL/OpenCLSubgroups.h"

#include "vkkc/IR/Combining.h"

#include <llvm/IR/InstIterator.h>
#include <spirv/unified1/spirv.hpp11>

using namespace llvm;

namespace vkkc {
namespace {

/// The translator knows a builtin only by its mangled name.
SubgroupCall call(const std::string &Name, Type *Result, ArrayRef<Value *> Arguments,
                  const char *Extension) {
  std::string Symbol = "_Z" + std::to_string(Name.size()) + Name + (Arguments.empty() ? "v" : "");
  for (Type *Ty : map_range(Arguments, [](Value *V) { return V->getType(); })) {
    bool IsWide = Ty->getScalarSizeInBits() == 64;
    if (Ty->isFloatingPointTy())
      Symbol += IsWide ? 'd' : 'f';
    else
      Symbol += Ty->isIntegerTy(1) ? 'b' : "jm"[IsWide];
  }
  return {Symbol, Result, SmallVector<Value *, 3>(Arguments), Extension};
}

std::string scanName(codes::operation Which, bool IsFloat) {
  switch (Which) {
  case codes::operation::add: return IsFloat ? "FAdd" : "IAdd";
  case codes::operation::mul: return IsFloat ? "FMul" : "IMul";
  case codes::operation::min: return IsFloat ? "FMin" : "SMin";
  case codes::operation::max: return IsFloat ? "FMax" : "SMax";
  case codes::operation::unsigned_min: return "UMin";
  case codes::operation::unsigned_max: return "UMax";
  case codes::operation::bit_and: return "BitwiseAnd";
  case codes::operation::bit_or: return "BitwiseOr";
  default: return "BitwiseXor";
  }
}

std::optional<SubgroupCall> idCall(const CallInst &Call) {
  auto Query = [&](const char *Name) { return call(Name, Call.getType(), {}, "cl_khr_subgroups"); };
  switch (constantOperand<codes::id_kind>(Call, 0)) {
  case codes::id_kind::subgroup_size: return Query("get_max_sub_group_size");
  case codes::id_kind::subgroup_lane: return Query("get_sub_group_local_id");
  case codes::id_kind::subgroup_id: return Query("get_sub_group_id");
  case codes::id_kind::subgroup_count: return Query("get_num_sub_groups");
  default: return std::nullopt;
  }
}

} // namespace

std::optional<SubgroupCall> subgroupCallFor(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  Type *Word = Type::getInt32Ty(I.getContext());
  auto Instruction = [&](const std::string &Name, unsigned First, unsigned Count,
                         const char *Extension) {
    SmallVector<Value *> Arguments{ConstantInt::get(Word, unsigned(spv::Scope::Subgroup))};
    Arguments.append(Call->arg_begin() + First, Call->arg_begin() + First + Count);
    Type *Result = Name == "Ballot" ? FixedVectorType::get(Word, 4) : I.getType();
    return call("__spirv_GroupNonUniform" + Name, Result, Arguments, Extension);
  };
  switch (builtinOf(&I)) {
  case Builtin::Input: return idCall(*Call);
  case Builtin::SubgroupBarrier:
    return call("sub_group_barrier", I.getType(), {ConstantInt::get(Word, 3)}, "cl_khr_subgroups");
  case Builtin::Ballot: return Instruction("Ballot", 0, 1, "cl_khr_subgroup_ballot");
  case Builtin::Scan:
    return Instruction(
        scanName(constantOperand<codes::operation>(*Call, 0), I.getType()->isFloatingPointTy()), 1,
        2, "cl_khr_subgroup_non_uniform_arithmetic");
  case Builtin::Vote: {
    constexpr const char *Names[] = {"Any", "All", "Elect"};
    auto Kind = constantOperand<codes::vote_kind>(*Call, 0);
    return Instruction(Names[unsigned(Kind)], 1, Kind == codes::vote_kind::elect ? 0 : 1,
                       "cl_khr_subgroup_non_uniform_vote");
  }
  case Builtin::Shuffle:
    switch (constantOperand<codes::shuffle_kind>(*Call, 0)) {
    case codes::shuffle_kind::index: return Instruction("Shuffle", 1, 2, "cl_khr_subgroup_shuffle");
    case codes::shuffle_kind::bit_xor:
      return Instruction("ShuffleXor", 1, 2, "cl_khr_subgroup_shuffle");
    case codes::shuffle_kind::up:
      return Instruction("ShuffleUp", 1, 2, "cl_khr_subgroup_shuffle_relative");
    case codes::shuffle_kind::down:
      return Instruction("ShuffleDown", 1, 2, "cl_khr_subgroup_shuffle_relative");
    default: return Instruction("BroadcastFirst", 1, 1, "cl_khr_subgroup_ballot");
    }
  default: return std::nullopt;
  }
}

bool suitsSingleLanes(const Function &Entry) {
  auto Calls = [&](Builtin Which) {
    return any_of(instructions(Entry),
                  [&](const Instruction &I) { return builtinOf(&I) == Which; });
  };
  return (Calls(Builtin::Scan) || Calls(Builtin::Vote)) && !Calls(Builtin::Shuffle) &&
         !Calls(Builtin::Ballot);
}

Value *answerForSingleLane(const CallInst &Call, IRBuilderBase &B,
                           function_ref<Value *(StringRef, Value *)> Ask) {
  switch (builtinOf(&Call)) {
  case Builtin::SubgroupBarrier: return nullptr;
  case Builtin::Scan:
    return constantOperand<codes::scan_kind>(Call, 1) == codes::scan_kind::exclusive
               ? identityOf(constantOperand<codes::operation>(Call, 0), Call.getType())
               : Call.getArgOperand(2);
  case Builtin::Vote:
    return constantOperand<codes::vote_kind>(Call, 0) == codes::vote_kind::elect
               ? B.getTrue()
               : Call.getArgOperand(1);
  default: break;
  }
  auto Kind = constantOperand<codes::id_kind>(Call, 0);
  if (Kind == codes::id_kind::subgroup_size || Kind == codes::id_kind::subgroup_lane)
    return B.getInt32(Kind == codes::id_kind::subgroup_size ? 1 : 0);
  bool IsCount = Kind == codes::id_kind::subgroup_count;
  Value *Total = B.getInt32(IsCount ? 1 : 0);
  for (unsigned Axis : {2, 1, 0}) {
    Total = B.CreateMul(Total, Ask("_Z14get_local_sizej", B.getInt32(Axis)));
    if (!IsCount)
      Total = B.CreateAdd(Total, Ask("_Z12get_local_idj", B.getInt32(Axis)));
  }
  return Total;
}

} // namespace vkkc
