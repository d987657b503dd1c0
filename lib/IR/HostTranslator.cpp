// The manifest's integers are 64-bit and do not wrap. So a value is kept as its signed number, and
// is brought back into its width after any instruction that may wrap.

#include "vkkc/IR/HostTranslator.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/HostValues.h"
#include "vkkc/IR/Memory.h"

#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace vkkc {
namespace {

using Op = Expression::Op;
using Maybe = HostTranslator::Maybe;

Expression wrapped(const Expression &Number, unsigned Bits) {
  if (Bits == 1 || Bits >= 64)
    return Bits == 1 ? Number & 1 : Number;
  int64_t Half = int64_t(1) << (Bits - 1);
  if (Number.isWithin(-Half, Half - 1))
    return Number;
  return ((Number + Half) & int64_t(maxUIntN(Bits))) - Half;
}

bool isNeverNegative(const Value *V, const Instruction &User) {
  return V->getType()->isIntegerTy(1) || isKnownNonNegative(V, SimplifyQuery(User.getDataLayout()));
}

Maybe compare(CmpInst::Predicate Relation, const Expression &A, const Expression &B) {
  if (ICmpInst::isEquality(Relation))
    return Relation == CmpInst::ICMP_EQ ? equal(A, B) : !equal(A, B);
  if (ICmpInst::isLT(Relation) || ICmpInst::isGE(Relation))
    return ICmpInst::isLT(Relation) ? less(A, B) : !less(A, B);
  return ICmpInst::isGT(Relation) ? less(B, A) : !less(B, A);
}

bool readsUnsigned(const Instruction &I) {
  if (const auto *Comparison = dyn_cast<ICmpInst>(&I))
    return Comparison->isUnsigned();
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    return is_contained({Intrinsic::umin, Intrinsic::umax, Intrinsic::usub_sat},
                        Call->getIntrinsicID());
  return isa<ZExtInst>(I) ||
         is_contained({Instruction::UDiv, Instruction::URem, Instruction::LShr}, I.getOpcode());
}

Maybe ofIntrinsic(Intrinsic::ID Which, ArrayRef<Expression> Operands) {
  switch (Which) {
  case Intrinsic::smin:
  case Intrinsic::umin: return smaller(Operands[0], Operands[1]);
  case Intrinsic::smax:
  case Intrinsic::umax: return larger(Operands[0], Operands[1]);
  case Intrinsic::usub_sat: return larger(Operands[0] - Operands[1], 0);
  case Intrinsic::abs: return larger(Operands[0], 0 - Operands[0]);
  default: return std::nullopt;
  }
}

/// The result before it wraps.
Maybe ofInstruction(const Instruction &I, ArrayRef<Expression> Operands) {
  const Expression &A = Operands.front();
  const Expression &B = Operands.back();
  switch (I.getOpcode()) {
  case Instruction::Add: return A + B;
  case Instruction::Sub: return A - B;
  case Instruction::Mul: return A * B;
  case Instruction::SDiv:
  case Instruction::UDiv: return A / B;
  case Instruction::SRem:
  case Instruction::URem: return combine(Op::Mod, A, B);
  case Instruction::AShr:
  case Instruction::LShr: return combine(Op::ShiftRight, A, B);
  case Instruction::Shl: return A * combine(Op::ShiftRight, int64_t(1) << 62, 62 - B);
  case Instruction::And: return A & B;
  case Instruction::Or: return combine(Op::Or, A, B);
  case Instruction::Xor:
    if (I.getType()->isIntegerTy(1))
      return B.is(1) ? !A : !equal(A, B);
    return B.is(-1) ? -1 - A : combine(Op::Or, A, B) - (A & B);
  case Instruction::Select: return select(A, Operands[1], B);
  case Instruction::ICmp: return compare(cast<ICmpInst>(I).getPredicate(), A, B);
  case Instruction::SExt: return I.getOperand(0)->getType()->isIntegerTy(1) ? 0 - A : A;
  case Instruction::ZExt:
  case Instruction::Trunc:
  case Instruction::Freeze: return A;
  case Instruction::Call: return ofIntrinsic(cast<CallInst>(I).getIntrinsicID(), Operands);
  default: return std::nullopt;
  }
}

/// For unsigned 64-bit operands, which do not all fit in the host's integers.
Maybe ofWideUnsigned(const Instruction &I, ArrayRef<Expression> Operands) {
  auto Ranked = [](const Expression &N) {
    return select(less(N, 0), N & INT64_MAX, N | INT64_MIN);
  };
  const Expression &A = Operands.front();
  const Expression &B = Operands.back();
  if (const auto *Comparison = dyn_cast<ICmpInst>(&I))
    return compare(Comparison->getPredicate(), Ranked(A), Ranked(B));
  if (const auto *Extreme = dyn_cast<MinMaxIntrinsic>(&I))
    return select(*compare(Extreme->getPredicate(), Ranked(A), Ranked(B)), A, B);
  // This overflows from 2^63 on, and so has the launch refused.
  auto Checked = [](const Expression &N) { return N.Least < 0 ? N + INT64_MIN - INT64_MIN : N; };
  return ofInstruction(I, {Checked(A), Checked(B)});
}

/// It is meant to overflow, which the host refuses.
bool isWideHashStep(const Instruction &I) {
  if (I.getOpcode() != Instruction::Mul || I.hasNoSignedWrap())
    return false;
  const auto *Factor = dyn_cast<ConstantInt>(I.getOperand(1));
  return Factor && !Factor->getValue().isSignedIntN(32);
}

bool mayLeaveItsWidth(const Instruction &I) {
  if (isa<TruncInst>(I) || I.getOpcode() == Instruction::Shl)
    return !I.hasNoSignedWrap() || I.getType()->isIntegerTy(1);
  if (isa<OverflowingBinaryOperator>(I))
    return !I.hasNoSignedWrap();
  return (readsUnsigned(I) || isa<CallInst>(I)) && !isNeverNegative(&I, I);
}

} // namespace

HostTranslator::HostTranslator(Function &Entry, const Kernel &Description, bool ForPipeline)
    : Entry(Entry), Dominators(Entry), Loops(Dominators), Description(Description),
      ForPipeline(ForPipeline), PostDominators(Entry) {}

Maybe HostTranslator::of(Value *V) {
  if (!V->getType()->isIntegerTy() || V->getType()->getIntegerBitWidth() > 64)
    return std::nullopt;
  if (auto *Number = dyn_cast<ConstantInt>(V))
    return Number->getBitWidth() == 1 ? int64_t(Number->isOne()) : Number->getSExtValue();
  if (isa<UndefValue>(V))
    return 0;
  auto *I = dyn_cast<Instruction>(V);
  // The empty entry also ends a cycle of phis.
  if (!I || !Known.try_emplace(V).second)
    return Known.lookup(V);
  Maybe Result = translate(*I);
  return Known[V] = Result;
}

Maybe HostTranslator::translate(Instruction &I) {
  if (auto *Phi = dyn_cast<PHINode>(&I))
    return translatePhi(*Phi);
  auto *Call = dyn_cast<CallInst>(&I);
  if (Call && !isa<IntrinsicInst>(Call))
    return translateCall(*Call);

  if (isWideHashStep(I))
    return std::nullopt;
  SmallVector<Expression> Operands;
  bool IsWideUnsigned = false;
  for (Value *Operand : Call ? Call->args() : I.operands()) {
    Maybe Number = of(Operand);
    if (!Number)
      return std::nullopt;
    unsigned Bits = Operand->getType()->getIntegerBitWidth();
    bool NeedsMask = readsUnsigned(I) && Number->Least < 0 && !isNeverNegative(Operand, I);
    if (Bits == 1 && isa<ICmpInst>(I) && cast<ICmpInst>(I).isSigned())
      return std::nullopt;
    IsWideUnsigned |= NeedsMask && Bits == 64;
    Operands.push_back(NeedsMask && Bits < 64 ? *Number & int64_t(maxUIntN(Bits)) : *Number);
  }
  if (IsWideUnsigned)
    return ofWideUnsigned(I, Operands);
  Maybe Result = Operands.empty() ? std::nullopt : ofInstruction(I, Operands);
  return Result && mayLeaveItsWidth(I) ? wrapped(*Result, I.getType()->getIntegerBitWidth())
                                       : Result;
}

Maybe HostTranslator::translateCall(CallInst &Call) {
  if (builtinOf(&Call) == Builtin::WideValue)
    return translateCall(*cast<CallInst>(Call.getArgOperand(0)));
  Builtin Which = builtinOf(&Call);
  if (Which == Builtin::PipelineValue)
    return hostValueOf(Call);
  if (ForPipeline && Which != Builtin::SpecConstant)
    return std::nullopt;
  if (Which == Builtin::LaunchValue) {
    Expression Fact = hostValueOf(Call);
    // Where an argument starts is known only inside a variant.
    if (Fact.uses(Op::ByteOffset) || Fact.uses(Op::Address))
      return std::nullopt;
    if (Fact.Operator == Op::Extent && !hasPhysicalAddresses(*Entry.getParent()))
      Fact.Most = INT32_MAX;
    return Fact;
  }
  for (const Argument &Parameter : Description.Arguments) {
    int64_t Word = -1;
    if (Which == Builtin::SpecConstant && Parameter.Is == Argument::Kind::Spec)
      Word = constantOperand<int64_t>(Call, 0) - Parameter.SpecId;
    else if (Which == Builtin::Parameter && Parameter.Is == Argument::Kind::Value &&
             parameterLocation(Call).In == Parameter.At.In)
      Word = (int64_t{parameterLocation(Call).Offset} - Parameter.At.Offset) / 4;
    if (Word < 0 || 4 * Word >= Parameter.Type.Size || !isInteger(Parameter.Type.Is))
      continue;
    Expression Whole = Expression::about(Op::Value, Parameter.Name);
    if (Parameter.Type.Is == DataType::Kind::Int32)
      return Whole;
    if (Word == 1)
      return combine(Op::ShiftRight, Whole, 32);
    return wrapped(Whole & int64_t(maxUIntN(std::min(32U, 8 * Parameter.Type.Size))), 32);
  }
  return std::nullopt;
}

Maybe HostTranslator::translatePhi(PHINode &Phi) {
  BasicBlock *Dominator = Dominators[Phi.getParent()]->getIDom()->getBlock();
  Maybe Result;
  for (auto [Incoming, From] : zip(Phi.incoming_values(), Phi.blocks())) {
    Maybe Choice = isInLoop(From) ? std::nullopt : of(Incoming);
    Maybe IsChosen = Result ? takesEdge(From, Phi.getParent(), Dominator) : 1;
    if (!Choice || !IsChosen)
      return std::nullopt;
    Result = select(*IsChosen, *Choice, Result.value_or(0));
  }
  return Result;
}

Maybe HostTranslator::reaches(BasicBlock *Block, BasicBlock *Dominator) {
  if (Block == Dominator)
    return 1;
  if (isInLoop(Block))
    return std::nullopt;
  BasicBlock *Nearest = Dominators[Block]->getIDom()->getBlock();
  Maybe Before = reaches(Nearest, Dominator);
  if (PostDominators.dominates(Block, Dominator))
    return 1;
  if (!Before || PostDominators.dominates(Block, Nearest))
    return Before;
  Expression Any = 0;
  for (BasicBlock *From : predecessors(Block)) {
    Maybe Taken =
        Dominators.dominates(Block, From) ? std::nullopt : takesEdge(From, Block, Nearest);
    if (!Taken)
      return std::nullopt;
    Any = either(Any, *Taken);
  }
  return both(*Before, Any);
}

Maybe HostTranslator::takesEdge(BasicBlock *From, BasicBlock *To, BasicBlock *Dominator) {
  Maybe Before = isInLoop(From) ? std::nullopt : reaches(From, Dominator);
  if (!Before || From->getUniqueSuccessor())
    return Before;
  Instruction *Branch = From->getTerminator();
  Maybe Condition = of(Branch->getOperand(0));
  if (!Condition)
    return std::nullopt;
  auto *Switch = dyn_cast<SwitchInst>(Branch);
  if (!Switch)
    return both(*Before, Branch->getSuccessor(0) == To ? *Condition : !*Condition);
  Expression Taken = Switch->getDefaultDest() == To ? 1 : 0;
  for (auto Case : Switch->cases())
    Taken = select(equal(*Condition, *of(Case.getCaseValue())),
                   Case.getCaseSuccessor() == To ? 1 : 0, Taken);
  return both(*Before, Taken);
}

Maybe HostTranslator::offsetOf(Value *Pointer) {
  MapVector<Value *, APInt> Terms;
  APInt Fixed(64, 0);
  while (auto *Step = dyn_cast<GEPOperator>(Pointer)) {
    if (!Step->collectOffset(Entry.getDataLayout(), 64, Terms, Fixed))
      return std::nullopt;
    Pointer = Step->getPointerOperand();
  }
  Expression Offset = Fixed.getSExtValue();
  for (auto &[Index, Scale] : Terms) {
    Maybe Term = of(Index);
    if (!Term)
      return std::nullopt;
    Offset = Offset + *Term * Scale.getSExtValue();
  }
  return sortTerms(Offset);
}

Maybe HostTranslator::addressOf(Value *Pointer) {
  Value *Root = getUnderlyingObject(Pointer, 0);
  const Argument *Parameter = argumentOf(Root, Description);
  Maybe Offset = Parameter || isa<CallInst>(Root) ? offsetOf(Pointer) : std::nullopt;
  if (!Parameter || !Offset)
    return Offset;
  Op Start = hasPhysicalAddresses(*Entry.getParent()) ? Op::Address : Op::ByteOffset;
  return sortTerms(*Offset + Expression::about(Start, Parameter->Name));
}

Value *HostTranslator::emit(const Expression &Number) {
  IRBuilder<> B(&*Entry.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  Value *&Made = Emitted[expressionToMetadata(B.getContext(), Number)];
  if (!Made) {
    Made = emitIndex(B, Number);
    Known[Made] = Number;
  }
  return Made;
}

} // namespace vkkc
