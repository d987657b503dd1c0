#include "vkkc/Transforms/Simplify.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/IR/CFG.h>

using namespace llvm;

namespace vkkc {
namespace {

using Op = Expression::Op;

std::optional<Op> operatorOf(const Instruction &I) {
  // The manifest's integers do not wrap, so only arithmetic that cannot wrap means the same there.
  bool CannotWrap = isa<OverflowingBinaryOperator>(I) && I.hasNoSignedWrap();
  switch (I.getOpcode()) {
  case Instruction::Add: return CannotWrap ? std::optional(Op::Add) : std::nullopt;
  case Instruction::Sub: return CannotWrap ? std::optional(Op::Sub) : std::nullopt;
  case Instruction::Mul: return CannotWrap ? std::optional(Op::Mul) : std::nullopt;
  case Instruction::SDiv: return Op::Div;
  case Instruction::SRem: return Op::Mod;
  case Instruction::AShr: return Op::ShiftRight;
  default: return std::nullopt;
  }
}

std::optional<Expression> toExpression(const Value *V, const Kernel &Description,
                                       unsigned Depth = 0) {
  if (const auto *Known = dyn_cast<ConstantInt>(V))
    return Expression::constant(Known->getSExtValue());
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || Depth > 8)
    return std::nullopt;
  if (builtinOf(I) == Builtin::PipelineValue)
    return hostValueOf(cast<CallInst>(*I));
  if (builtinOf(I) == Builtin::SpecConstant)
    for (const Argument &Parameter : Description.Arguments)
      if (Parameter.Is == Argument::Kind::Spec &&
          Parameter.SpecId == constantOperand<unsigned>(cast<CallInst>(*I), 0) &&
          (Parameter.Type.Is == DataType::Kind::Int32 ||
           Parameter.Type.Is == DataType::Kind::UInt32))
        return Expression::about(Op::Value, Parameter.Name);
  std::optional<Op> Operator = operatorOf(*I);
  if (!Operator)
    return std::nullopt;
  std::optional<Expression> Left = toExpression(I->getOperand(0), Description, Depth + 1);
  std::optional<Expression> Right = toExpression(I->getOperand(1), Description, Depth + 1);
  if (!Left || !Right)
    return std::nullopt;
  return Expression::apply(*Operator, {std::move(*Left), std::move(*Right)});
}

bool dependsOnSpec(const Value *V, unsigned Depth = 0) {
  const auto *I = dyn_cast<Instruction>(V);
  return I && Depth < 8 &&
         (builtinOf(I) == Builtin::SpecConstant ||
          any_of(
              I->operands(),
              [&](const Value *Operand) { return dependsOnSpec(Operand, Depth + 1); }));
}

/// Whether the value of a `spec` may keep every invocation away from Block.
bool isChosenBySpec(BasicBlock *Block) {
  return any_of(inverse_depth_first(Block), [&](BasicBlock *Before) {
    Instruction *Branch = Before->getTerminator();
    return Before != Block && Branch->getNumSuccessors() > 1 && dependsOnSpec(Branch) &&
           !is_contained(depth_first(Block), Before);
  });
}

/// Returns the count if the host can work it out.
std::optional<Expression> checkCount(CallInst *Call, Kernel &Description) {
  Value *Count = Call->getArgOperand(1);
  auto Capacity = constantOperand<int>(*Call, 2);
  std::optional<Expression> Known = toExpression(Count, Description);
  if (Known && !isa<Constant>(Count) && !isChosenBySpec(Call->getParent())) {
    SourceFrame Where = CallChain::of(*Call).userFrame();
    Description.Preconditions.push_back(
        {Expression::apply(
             Op::And, {Expression::apply(Op::Less, {Expression::constant(-1), *Known}),
                       Expression::apply(Op::Less, {*Known, Expression::constant(Capacity + 1)})}),
         "the length of the array at " + portableFileName(*Call->getModule(), Where.File) + ":" +
             std::to_string(Where.Line) + " must be from 0 to " + std::to_string(Capacity)});
    return Known;
  }
  IRBuilder<> B(Call);
  enterIf(B, B.CreateICmpUGT(Count, B.getInt32(Capacity)));
  emitReport(B, "array length is negative or above its capacity",
             {{"length", Count}, {"capacity", B.getInt32(Capacity)}});
  return std::nullopt;
}

} // namespace

void sizeArrays(Function &Entry, Kernel &Description) {
  const DataLayout &Layout = Entry.getDataLayout();
  MapVector<Value *, std::optional<Expression>> Sizes;
  for (CallInst *Call : callsOf(Entry, Builtin::UseOnly)) {
    std::optional<Expression> Count = checkCount(Call, Description);
    APInt Start(64, 0);
    Value *Root = Call->getArgOperand(0)->stripAndAccumulateConstantOffsets(Layout, Start, true);
    auto ElementBytes = constantOperand<int64_t>(*Call, 3);
    uint64_t End = Start.getZExtValue() + constantOperand<uint64_t>(*Call, 2) * ElementBytes;
    Call->eraseFromParent();
    if (!isa<AllocaInst>(Root) && !isSharedArray(Root))
      continue;

    std::optional<Expression> Bytes;
    if (Count && End == rootBytes(Root, Layout))
      Bytes = Expression::apply(
          Op::Add, {Expression::constant(Start.getSExtValue()),
                    Expression::apply(Op::Mul, {*Count, Expression::constant(ElementBytes)})});
    auto [Size, IsFirst] = Sizes.insert({Root, Bytes});
    if (!IsFirst && Size->second != Bytes)
      Size->second = Size->second && Bytes
                         ? std::optional(Expression::apply(Op::Max, {*Size->second, *Bytes}))
                         : std::nullopt;
  }

  for (auto &[Root, Bytes] : Sizes) {
    if (!Bytes)
      continue;
    // Another kernel may reach the same call site, and size it otherwise.
    Value *Own = isa<AllocaInst>(Root) ? Root : retypeRoot(Root, rootType(Root), Entry);
    setSpecializedBytes(Own, *Bytes);
  }
}

} // namespace vkkc
