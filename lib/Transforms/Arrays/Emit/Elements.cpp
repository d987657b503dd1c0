#include "Arrays/Emit/Elements.h"

#include "Arrays/ArrayBuiltins.h"
#include "Arrays/Plan/Traversal.h"
#include "vkkc/IR/Rewriting.h"

using namespace llvm;

namespace vkkc::arrays {
namespace {

/// Word by word, for MergeAccesses to join. Frozen, or the optimizer would share the loads with
/// the narrow ones of another branch.
void copyWide(IRBuilderBase &B, unsigned Bytes, Value *To, Value *From) {
  Type *Word = B.getInt32Ty();
  for (unsigned Byte = 0; Byte < Bytes; Byte += 4) {
    Align Alignment = commonAlignment(Align(Bytes), Byte);
    Value *Bits = B.CreateFreeze(
        B.CreateAlignedLoad(Word, B.CreatePtrAdd(From, B.getInt32(Byte)), Alignment));
    B.CreateAlignedStore(Bits, B.CreatePtrAdd(To, B.getInt32(Byte)), Alignment);
  }
}

Value *newWideVariable(IRBuilderBase &B, unsigned Bytes) {
  Node Whole;
  Whole.Bytes = Whole.Alignment = Bytes;
  return newElement(B, &Whole);
}

} // namespace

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

void accumulate(IRBuilderBase &B, const Node *Reduction, Value *Total, Value *More) {
  copyElement(B, Reduction, Total, callElementFunction(B, Reduction, {Total, More}));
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

void emitIfElse(IRBuilderBase &B, Value *Condition, function_ref<void()> Then,
                function_ref<void()> Else) {
  if (auto *Known = dyn_cast<ConstantInt>(Condition))
    return Known->isOne() ? Then() : Else();
  DebugLoc Where = B.getCurrentDebugLocation();
  auto MoveTo = [&](Instruction *Place) {
    B.SetInsertPoint(Place);
    B.SetCurrentDebugLocation(Where);
  };
  Instruction *After = &*B.GetInsertPoint();
  Instruction *ThenEnd = nullptr;
  Instruction *ElseEnd = nullptr;
  SplitBlockAndInsertIfThenElse(Condition, After, &ThenEnd, &ElseEnd);
  MoveTo(ThenEnd);
  Then();
  MoveTo(ElseEnd);
  Else();
  MoveTo(After);
}

Value *emitLoop(IRBuilderBase &B, Value *Start, Value *End, function_ref<Value *(Value *)> Body) {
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
  return Counter;
}

Value *Elements::rowOffset(const Node *Of) {
  Value *Sum = emitIndex(B, 0);
  for (auto [Stride, Index] : zip(Of->Numbers, Where.Indices))
    Sum = B.CreateAdd(B.CreateMul(Index, Copies.index(Stride)), Sum);
  return Sum;
}

Value *Elements::offsetInRow(const Node *Of, unsigned Which) {
  Value *Column = Where.Points[Which].Column;
  if (!Column)
    return emitIndex(B, 0);
  Value *IfReversed = Copies.index(Of->Numbers[Where.FirstAxis]);
  Value *Along = B.CreateSelect(Where.IsReversed, IfReversed, Copies.index(Of->Numbers.back()));
  return B.CreateMul(Column, Along);
}

Value *Elements::address(const Node *Load, unsigned Which) {
  Type *Unit = ArrayType::get(B.getInt8Ty(), Load->Alignment);
  Value *Pointer = Copies.address(Load->First, Load->Alignment);
  Pointer = B.CreateGEP(Unit, Pointer, rowOffset(Load));
  return B.CreateGEP(Unit, Pointer, offsetInRow(Load, Which));
}

void Elements::define(const Node *Of, Value *Variable) {
  for (unsigned Which = 0; Which < Where.Points.size(); ++Which)
    Made[{Of, Which}] = Variable;
}

void Elements::loadWide(const Node *Load, unsigned First) {
  Value *Whole = newWideVariable(B, Where.Width * Load->Bytes);
  copyWide(B, Where.Width * Load->Bytes, Whole, address(Load, First));
  for (unsigned Index = 0; Index < Where.Width; ++Index)
    copyElement(B, Load, Made[{Load, First + Index}],
                B.CreatePtrAdd(Whole, B.getInt32(Index * Load->Bytes)));
}

void Elements::storeWide(const Node *Target, unsigned First, ArrayRef<Value *> Variables) {
  Value *Whole = newWideVariable(B, Where.Width * Target->Bytes);
  for (auto [Index, Variable] : enumerate(Variables))
    copyElement(B, Target, B.CreatePtrAdd(Whole, B.getInt32(Index * Target->Bytes)), Variable);
  copyWide(B, Where.Width * Target->Bytes, address(Target, First), Whole);
}

void Elements::fetch(ArrayRef<const Node *> Loads) {
  std::vector<const Node *> Wide;
  for (const Node *Load : Loads) {
    bool IsWide = is_contained(Where.Wide, Load);
    if (IsWide)
      Wide.push_back(Load);
    for (unsigned Which = 0; Which < Where.Points.size(); ++Which)
      if (IsWide)
        Made[{Load, Which}] = newElement(B, Load);
      else
        at(Load, Which);
  }
  if (Wide.empty())
    return;
  emitIfElse(
      B, Where.IsWide,
      [&] {
        for (const Node *Load : Wide)
          for (unsigned First = 0; First < Where.Points.size(); First += Where.Width)
            loadWide(Load, First);
      },
      [&] {
        for (const Node *Load : Wide)
          for (unsigned Which = 0; Which < Where.Points.size(); ++Which)
            copyElement(B, Load, Made[{Load, Which}], address(Load, Which));
      });
}

Values Elements::indicesAt(unsigned Which) {
  Values Indices = Where.Indices;
  if (Value *Column = Where.Points[Which].Column) {
    Value *Zero = emitIndex(B, 0);
    Value *&First = Indices[Where.FirstAxis];
    First = B.CreateAdd(First, B.CreateSelect(Where.IsReversed, Column, Zero));
    Indices.back() = B.CreateAdd(Indices.back(), B.CreateSelect(Where.IsReversed, Zero, Column));
  }
  return Indices;
}

Value *Elements::gather(const Node *Of, unsigned Which) {
  Values Indices = indicesAt(Which);
  for (const Node *Index : drop_begin(Of->Operands))
    Indices.push_back(B.CreateLoad(emitIndex(B, 0)->getType(), at(Index, Which)));
  return Elements(B, Copies, Host, {Indices}).at(Of->Operands.front(), 0);
}

Value *Elements::fold(const Node *Of, unsigned Which) {
  Value *Total = newElement(B, Of);
  copyElement(B, Of, Total, at(Of->Operands[0], Which));
  Values Indices = indicesAt(Which);
  Value *Length = asIndex(B, emitSpecialized(B, *Host.of(Of->Numbers.front())));
  emitLoop(B, emitIndex(B, 0), Length, [&](Value *Index) {
    Indices.push_back(Index);
    accumulate(B, Of, Total, Elements(B, Copies, Host, {Indices}).at(Of->Operands[1], 0));
    return B.CreateAdd(Index, emitIndex(B, 1));
  });
  return Total;
}

Value *Elements::choose(const Node *Of, unsigned Which) {
  Value *Result = newElement(B, Of);
  Value *Condition = B.CreateIsNotNull(B.CreateLoad(B.getInt8Ty(), at(Of->Operands[0], Which)));
  // What a side makes is not available after it.
  auto Take = [&](const Node *Side) {
    copyElement(B, Of, Result, Elements(*this).at(Side, Which));
  };
  emitIfElse(B, Condition, [&] { Take(Of->Operands[1]); }, [&] { Take(Of->Operands[2]); });
  return Result;
}

Value *Elements::at(const Node *Of, unsigned Which) {
  Value *&Variable = Made[{Of, Of->UsedAxes ? Which : 0}];
  if (Variable)
    return Variable;
  if (Of->Is == Node::Kind::Fold)
    return Variable = fold(Of, Which);
  if (Of->Is == Node::Kind::Gather || Of->Is == Node::Kind::Choice)
    return Variable = Of->Is == Node::Kind::Gather ? gather(Of, Which) : choose(Of, Which);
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
    Value *Before = rowOffset(Of);
    B.CreateStore(B.CreateAdd(Before, offsetInRow(Of, Which)), Variable);
  } else {
    for (auto [Index, Word] : enumerate(Of->Numbers))
      B.CreateStore(Copies.valueOf(Word), B.CreateConstGEP1_32(Word->getType(), Variable, Index));
  }
  return Variable;
}

Value *Elements::combinePoints(const Node *Reduction) {
  Value *Identity = at(Reduction->Operands[0], 0);
  Values Terms;
  for (unsigned Which = 0; Which < Where.Points.size(); ++Which)
    copyElement(B, Reduction, Terms.emplace_back(newElement(B, Reduction)),
                at(Reduction->Operands[1], Which));
  for (auto [Term, Each] : zip(Terms, Where.Points))
    emitIf(B, B.CreateNot(Each.IsInside), [&] { copyElement(B, Reduction, Term, Identity); });
  // In pairs, which rounds less than a running total and has a shorter chain.
  for (size_t Next = 0; Next + 1 < Terms.size(); Next += 2)
    Terms.push_back(callElementFunction(B, Reduction, {Terms[Next], Terms[Next + 1]}));
  return Terms.back();
}

} // namespace vkkc::arrays
