#include "vkkc/Transforms/Memory.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/HostValues.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace vkkc {
namespace {

using Op = Expression::Op;

struct Bounds {
  Expression Begin;
  Expression End;
};

Bounds boundsOf(const Argument &Buffer) {
  // A negative stride reaches below the first element.
  bool IsStrided = Buffer.Layout == Argument::Order::Strided;
  return {IsStrided ? Expression(0) : Expression::about(Op::ByteOffset, Buffer.Name),
          Expression::about(Op::BoundBytes, Buffer.Name)};
}

/// A pointer into one argument may be followed through any other that shares its buffer.
Bounds boundsWithAliases(const Argument &Buffer, const Kernel &Description) {
  Bounds Own = boundsOf(Buffer);
  Bounds All = Own;
  for (const Argument &Other : Description.Arguments) {
    if (!isBuffer(Other) || &Other == &Buffer)
      continue;
    Expression Shares = equal(Expression::about(Op::AliasId, Buffer.Name),
                              Expression::about(Op::AliasId, Other.Name));
    All.Begin = smaller(All.Begin, select(Shares, boundsOf(Other).Begin, Own.Begin));
    All.End = larger(All.End, select(Shares, boundsOf(Other).End, Own.End));
  }
  return All;
}

Value *emitBytes(IRBuilderBase &B, const Expression &Bytes) {
  if (Bytes.Operator == Op::Constant)
    return B.getInt64(Bytes.Number);
  if (hasPhysicalAddresses(*B.GetInsertBlock()->getModule()))
    return emitWideHostValue(B, Bytes);
  return B.CreateZExt(emitHostValue(B, Bytes), B.getInt64Ty());
}

/// From the first byte that the access touches to just past the last.
Value *spanOf(IRBuilderBase &B, const Access &Each) {
  if (!Each.isMatrix())
    return B.getInt64(Each.bytes());
  const auto &Call = cast<CallInst>(*Each.I);
  codes::matrix_type Matrix = matrixTypeOperand(Call, 1);
  auto [Lines, Length] = constantOperand<bool>(Call, 3) ? std::pair(Matrix.columns, Matrix.rows)
                                                        : std::pair(Matrix.rows, Matrix.columns);
  Value *LastLine =
      B.CreateMul(B.CreateZExt(Call.getArgOperand(2), B.getInt64Ty()), B.getInt64(Lines - 1));
  return B.CreateMul(B.CreateAdd(LastLine, B.getInt64(Length)),
                     B.getInt64(componentBytes(Matrix.component)));
}

/// A device would round the address down. It stays inside the root, so the access needs no guard.
void checkAlignment(IRBuilderBase &B, const Access &Each, Value *Position) {
  Align Promised = std::min(Each.alignment(), Align(Address::MaxScale));
  if (Each.isMatrix() || Promised <= Each.address().alignment())
    return;
  Value *Excess = B.CreateAnd(Position, Promised.value() - 1);
  enterIf(B, B.CreateIsNotNull(Excess));
  emitReport(B, "misaligned pointer",
             {{"alignment", B.getInt64(Promised.value())}, {"excess", Excess}});
  B.SetInsertPoint(Each.I);
}

} // namespace

void guardAccesses(Function &Entry, const PassContext &Context) {
  for (const Access &Each : accessesOf(Entry)) {
    IRBuilder<> B(Each.I);
    Address At = Each.address();
    bool IsExact = !At.Units || At.Units->getType()->isIntegerTy(64);
    Value *Position =
        B.CreateZExt(At.index(B, 1, IsExact ? B.getInt64Ty() : B.getInt32Ty()), B.getInt64Ty());
    bool IsPhysical = isDeviceMemory(At.Root);
    if (At.Units && !IsPhysical)
      At.Units = B.CreateTrunc(At.Units, B.getInt32Ty());
    Each.setPointer(At.emit(B));
    if (staysInBounds(At.Root))
      continue;
    if (Context.Options.CheckBounds)
      checkAlignment(B, Each, Position);
    if (rootKind(At.Root) == RootKind::Buffer && !argumentOf(At.Root, Context.Description))
      continue;

    Bounds Allowed;
    uint64_t ElementBytes = Each.bytes();
    if (rootKind(At.Root) == RootKind::Buffer) {
      const Argument &Buffer = *argumentOf(At.Root, Context.Description);
      Allowed =
          Context.UsesAliasIds ? boundsWithAliases(Buffer, Context.Description) : boundsOf(Buffer);
      ElementBytes = std::max(Buffer.Type.Size, 1U);
      if (IsPhysical)
        Position = B.CreateSub(
            Position, emitWideHostValue(B, Expression::about(Op::Address, Buffer.Name) -
                                               Expression::about(Op::ByteOffset, Buffer.Name)));
    } else {
      Allowed.End = specializedBytes(At.Root).value_or(
          Expression(int64_t(rootBytes(At.Root, Entry.getDataLayout()))));
    }
    Value *Begin = emitBytes(B, Allowed.Begin);
    Value *Size = B.CreateSub(emitBytes(B, Allowed.End), Begin);
    Value *First = B.CreateSub(Position, Begin);
    Value *Last = B.CreateAdd(First, B.CreateSub(spanOf(B, Each), B.getInt64(1)));
    Value *StartsInside = B.CreateICmpULT(First, Size);
    Value *IsInside = B.CreateAnd(StartsInside, B.CreateICmpULT(Last, Size));
    if (IsInside == B.getTrue())
      continue;
    if (Context.Options.CheckBounds) {
      enterIf(B, B.CreateNot(IsInside));
      Value *Stray = B.CreateSelect(StartsInside, Last, First);
      // Rounds down, so that a field of the element before the first has index -1.
      Stray = B.CreateSelect(B.CreateIsNeg(Stray), B.CreateSub(Stray, B.getInt64(ElementBytes - 1)),
                             Stray);
      Value *Index = B.CreateSDiv(Stray, B.getInt64(ElementBytes));
      Value *Extent = B.CreateUDiv(Size, B.getInt64(ElementBytes));
      emitReport(B, OutOfBoundsMessage, {{"index", Index}, {"extent", Extent}});
    }
    predicate(Each.I, IsInside);
  }
}

} // namespace vkkc
