#include "Elements.h"

#include "vkkc/IR/Rewriting.h"

using namespace llvm;

namespace vkkc::arrays {

Value *newElement(IRBuilderBase &B, const Node *Like) {
  AllocaInst *Variable = createVariable(*B.GetInsertBlock()->getParent(),
                                        ArrayType::get(B.getInt8Ty(), alignTo(Like->Bytes, 8)));
  Variable->setAlignment(Align(std::max(Like->Alignment, 8U)));
  return Variable;
}

void copyElement(IRBuilderBase &B, const Node *Like, Value *To, Value *From) {
  B.CreateMemCpy(To, Align(Like->Alignment), From, Align(Like->Alignment), Like->Bytes);
}

Value *callElementFunction(IRBuilderBase &B, const Node *Of, Values Operands) {
  Operands.insert(Operands.begin(), newElement(B, Of));
  B.CreateCall(Of->Callee, Operands)->setCallingConv(Of->Callee->getCallingConv());
  return Operands.front();
}

void emitIf(IRBuilderBase &B, Value *Condition, function_ref<void()> Body) {
  DebugLoc Where = B.getCurrentDebugLocation();
  Instruction *After = &*B.GetInsertPoint();
  B.SetInsertPoint(SplitBlockAndInsertIfThen(Condition, After, false));
  B.SetCurrentDebugLocation(Where);
  Body();
  B.SetInsertPoint(After);
  B.SetCurrentDebugLocation(Where);
}

void emitLoop(IRBuilderBase &B, Value *Start, Value *End, function_ref<Value *(Value *)> Body) {
  BasicBlock *Before = B.GetInsertBlock();
  BasicBlock *Header = SplitBlock(Before, B.GetInsertPoint());
  B.SetInsertPoint(Header, Header->begin());
  PHINode *Counter = B.CreatePHI(Start->getType(), 2);
  Counter->addIncoming(Start, Before);
  emitIf(B, B.CreateICmpULT(Counter, End), [&] {
    Value *Next = Body(Counter);
    Counter->addIncoming(Next, B.GetInsertBlock());
    B.GetInsertBlock()->getTerminator()->setSuccessor(0, Header);
  });
}

Value *Elements::copyOf(Value *Original) const {
  return isa<Constant>(Original) ? Original : static_cast<Value *>(Copies.lookup(Original));
}

Value *Elements::offset(const Node *Of, unsigned Which) {
  Value *Sum = B.getInt32(0);
  for (auto [Stride, Index] : zip(Of->Numbers, Points[Which].Indices))
    Sum = B.CreateAdd(B.CreateMul(Index, copyOf(Stride)), Sum);
  return Sum;
}

Value *Elements::address(const Node *Load, unsigned Which) {
  return B.CreateGEP(ArrayType::get(B.getInt8Ty(), Load->Alignment), copyOf(Load->First),
                     offset(Load, Which));
}

void Elements::define(const Node *Of, Value *Variable) {
  for (unsigned Which = 0; Which < Points.size(); ++Which)
    Made[{Of, Which}] = Variable;
}

Value *Elements::at(const Node *Of, unsigned Which) {
  Value *&Variable = Made[{Of, Of->UsedAxes ? Which : 0}];
  if (Variable)
    return Variable;
  if (Of->Is == Node::Kind::Map) {
    Values Operands;
    for (const Node *Operand : Of->Operands)
      Operands.push_back(at(Operand, Which));
    return Variable = callElementFunction(B, Of, Operands);
  }
  Variable = newElement(B, Of);
  if (Of->Is == Node::Kind::Load) {
    copyElement(B, Of, Variable, address(Of, Which));
  } else if (Of->Is == Node::Kind::Position) {
    B.CreateStore(offset(Of, Which), Variable);
  } else {
    for (auto [Index, Word] : enumerate(Of->Numbers))
      B.CreateStore(copyOf(Word), B.CreateConstGEP1_32(Word->getType(), Variable, Index));
  }
  return Variable;
}

Value *Elements::combinePoints(const Node *Reduction) {
  Value *Identity = at(Reduction->Operands[0], 0);
  Values Terms;
  for (unsigned Which = 0; Which < Points.size(); ++Which)
    copyElement(B, Reduction, Terms.emplace_back(newElement(B, Reduction)),
                at(Reduction->Operands[1], Which));
  for (auto [Term, Each] : zip(Terms, Points))
    emitIf(B, B.CreateNot(Each.IsInside), [&] { copyElement(B, Reduction, Term, Identity); });
  // In pairs, which rounds less than a running total and has a shorter chain.
  for (size_t Next = 0; Next + 1 < Terms.size(); Next += 2)
    Terms.push_back(callElementFunction(B, Reduction, {Terms[Next], Terms[Next + 1]}));
  return Terms.back();
}

} // namespace vkkc::arrays
