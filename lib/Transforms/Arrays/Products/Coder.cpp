#include "Arrays/Products/Coder.h"

#include "Arrays/ArrayBuiltins.h"
#include "Arrays/Plan/Traversal.h"
#include "vkkc/IR/Memory.h"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace vkkc::arrays {
namespace {

/// No schedule asks for more.
constexpr unsigned MaxSharedBytes = 65536;

} // namespace

std::pair<Value *, Value *> Int::widened(Int Other) const {
  Type *Wider = Bits->getType()->isIntegerTy(32) ? Other.Bits->getType() : Bits->getType();
  Value *Own = B->CreateZExt(Bits, Wider);
  return {Own, B->CreateZExt(Other.Bits, Wider)};
}

Int Coder::index(const Expression &Number) const { return {B, emitIndex(B, Number)}; }

Int Coder::fixed(const Expression &Number) const { return {B, emitSpecialized(B, Number)}; }

Value *Coder::test(const Expression &Condition) const { return emitSpecializedTest(B, Condition); }

Int Coder::id(codes::id_kind Kind, unsigned Axis) const { return {B, emitId(B, Kind, Axis)}; }

std::pair<Int, Int> Coder::divide(Int Dividend, const Expression &By) const {
  if (By.is(1))
    return {Dividend, index(0)};
  auto [Quotient, Rest] = emitDivision(B, asIndex(B, *Dividend), By);
  return {{B, Quotient}, {B, Rest}};
}

Values Coder::place(Values Indices, const AxisGroup &Group, Int Position) const {
  for (size_t Which = Group.Axes.size(); Which-- > 0;) {
    Int Index = Position;
    if (Which != 0)
      std::tie(Position, Index) = divide(Position, Group.Extents[Which]);
    Indices[Group.Axes[Which]] = asIndex(B, *Index);
  }
  return Indices;
}

Values Coder::wordsAt(ArrayRef<Worded> Nodes, const Values &Indices) const {
  Elements Point = elementsAt(Indices);
  Values Words;
  for (const Worded &Each : Nodes)
    append_range(Words, Each.read(B, Point.at(Each.Of, 0)));
  return Words;
}

// NVIDIA's driver unrolls a loop only if its test is at the end, and its count is free of `min` and
// `max`. The optimizer would make a `max` of the test `<`.
void Coder::repeat(Int Count, Unrolling How, function_ref<void(Int)> Body) const {
  DebugLoc Where = B.getCurrentDebugLocation();
  Instruction *After = &*B.GetInsertPoint();
  BasicBlock *Before = B.GetInsertBlock();
  BasicBlock *Header = SplitBlock(Before, After);
  BasicBlock *Exit = SplitBlock(Header, After);
  B.SetInsertPoint(Header->getTerminator());
  B.SetCurrentDebugLocation(Where);
  PHINode *Counter = B.CreatePHI(B.getInt32Ty(), 2);
  Counter->addIncoming(B.getInt32(0), Before);
  Body({B, Counter});
  Int Next = Int(B, Counter) + 1;
  Counter->addIncoming(*Next, B.GetInsertBlock());
  auto *Latch = BranchInst::Create(Exit, Header, Next.equals(Count));
  ReplaceInstWithInst(B.GetInsertBlock()->getTerminator(), Latch);

  LLVMContext &Context = B.getContext();
  StringRef Hint = How == Unrolling::Never ? "llvm.loop.unroll.disable" : "llvm.loop.unroll.enable";
  MDNode *Loop =
      MDNode::getDistinct(Context, {nullptr, MDNode::get(Context, MDString::get(Context, Hint))});
  Loop->replaceOperandWith(0, Loop);
  Latch->setMetadata(LLVMContext::MD_loop, Loop);
  B.SetInsertPoint(After);
  B.SetCurrentDebugLocation(Where);
}

void Coder::walk(Int Start, Int End, Int Stride, function_ref<void(Int)> Body) const {
  Value *First = asIndex(B, *Start);
  emitLoop(B, First, asIndex(B, *End), [&](Value *Counter) {
    Body({B, Counter});
    return *(Int(B, Counter) + Stride);
  });
}

void Coder::barrier() const { emitBuiltin(B, Builtin::Barrier, B.getVoidTy(), {}); }

Value *Coder::sharedMemory(const Expression &Bytes, StringRef Name) const {
  Type *Room = ArrayType::get(B.getInt8Ty(), Bytes.constant().value_or(MaxSharedBytes));
  Value *Array = createSharedArray(*B.GetInsertBlock()->getModule(), Room, Align(16), Name);
  if (!Bytes.constant())
    setSpecializedBytes(Array, Bytes);
  // With a check at each access, a slab's loop takes a driver minutes to compile.
  setStaysInBounds(Array);
  return Array;
}

Value *Coder::advance(Value *Pointer, Int Count, unsigned Bytes) const {
  return B.CreateGEP(ArrayType::get(B.getInt8Ty(), Bytes), Pointer, *Count);
}

} // namespace vkkc::arrays
