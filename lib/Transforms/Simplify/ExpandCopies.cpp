#include "vkkc/Transforms/Simplify.h"

#include "vkkc/IR/Rewriting.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace vkkc {
namespace {

constexpr uint64_t MaxInlinePieces = 64, MaxPiecesForSize = 8;

bool isInVariable(const Value *Pointer) {
  return isa<AllocaInst>(Pointer->stripInBoundsConstantOffsets());
}

class Expander {
public:
  explicit Expander(MemIntrinsic *Call)
      : Call(Call), Copy(dyn_cast<MemTransferInst>(Call)),
        FavorsSize(Call->getFunction()->hasOptSize()), B(Call) {
    const DataLayout &Layout = Call->getDataLayout();
    ToAlignment =
        std::max(Call->getDestAlign().valueOrOne(), getKnownAlignment(Call->getDest(), Layout));
    FromAlignment = Copy ? std::max(Copy->getSourceAlign().valueOrOne(),
                                    getKnownAlignment(Copy->getSource(), Layout))
                         : ToAlignment;
  }

  void expand() {
    auto *Length = dyn_cast<ConstantInt>(Call->getLength());
    // A word that is not aligned is moved as four bytes anyway.
    bool IsBytewise = FavorsSize && std::min(ToAlignment, FromAlignment) < 4;
    // A loop would keep a variable out of registers.
    bool IsOfVariable = isInVariable(Call->getDest()) || (Copy && isInVariable(Copy->getSource()));
    uint64_t MaxInlineBytes =
        4 * (FavorsSize && !IsOfVariable ? MaxPiecesForSize : MaxInlinePieces);
    if (Length && Length->getZExtValue() <= MaxInlineBytes)
      expandInline(Length->getZExtValue());
    else if (IsBytewise)
      loop(1, B.getInt32(0), B.CreateZExtOrTrunc(Call->getLength(), B.getInt32Ty()), isBackwards());
    else
      expandAsLoops();
    Call->eraseFromParent();
  }

private:
  /// Keeps the kinds of memory that the call cannot reach.
  Instruction *withNote(Instruction *Access) {
    if (FavorsSize)
      Access->copyMetadata(*Call, LLVMContext::MD_noalias);
    return Access;
  }

  Value *isBackwards() {
    return isa<MemMoveInst>(Call) ? B.CreateICmpUGT(Call->getDest(), Copy->getSource())
                                  : B.getFalse();
  }

  Value *read(Value *Offset, unsigned Bytes, uint64_t Multiple) {
    Type *Ty = B.getIntNTy(8 * Bytes);
    if (!Copy)
      return B.CreateMul(B.CreateZExt(cast<MemSetInst>(Call)->getValue(), Ty),
                         ConstantInt::get(Ty, APInt::getSplat(8 * Bytes, APInt(8, 1))));
    return withNote(B.CreateAlignedLoad(Ty, B.CreatePtrAdd(Copy->getSource(), Offset),
                                        commonAlignment(FromAlignment, Multiple)));
  }

  void write(Value *Piece, Value *Offset, uint64_t Multiple) {
    withNote(B.CreateAlignedStore(Piece, B.CreatePtrAdd(Call->getDest(), Offset),
                                  commonAlignment(ToAlignment, Multiple)));
  }

  /// All the loads come first: that is right for overlap, and lets both sides become wide accesses.
  void expandInline(uint64_t Length) {
    SmallVector<std::pair<Value *, uint64_t>> Pieces;
    for (uint64_t Offset = 0; Offset < Length;) {
      unsigned Bytes = bit_floor(std::min<uint64_t>(4, Length - Offset));
      Pieces.emplace_back(read(B.getInt64(Offset), Bytes, Offset), Offset);
      Offset += Bytes;
    }
    for (auto [Piece, Offset] : Pieces)
      write(Piece, B.getInt64(Offset), Offset);
  }

  /// Moves pieces First to First + Count, in the order that Backwards says.
  void loop(unsigned Bytes, Value *First, Value *Count, Value *Backwards) {
    enterIf(B, B.CreateIsNotNull(Count));
    auto [Body, Step] = SplitBlockAndInsertSimpleForLoop(Count, &*B.GetInsertPoint());
    B.SetInsertPoint(Body);
    B.SetCurrentDebugLocation(Call->getDebugLoc());
    Value *Index = B.CreateSelect(Backwards, B.CreateAdd(Count, B.CreateNot(Step)), Step);
    Value *Offset =
        B.CreateMul(B.CreateZExt(B.CreateAdd(First, Index), B.getInt64Ty()), B.getInt64(Bytes));
    write(read(Offset, Bytes, Bytes), Offset, Bytes);
    B.SetInsertPoint(Call);
  }

  void expandAsLoops() {
    Value *Length = B.CreateZExtOrTrunc(Call->getLength(), B.getInt32Ty());
    Value *Words = B.CreateLShr(Length, 2);
    Value *TailStart = B.CreateShl(Words, 2);
    bool IsWholeWords =
        computeKnownBits(Call->getLength(), Call->getDataLayout()).countMinTrailingZeros() >= 2;
    Value *Tail = IsWholeWords ? B.getInt32(0) : B.CreateAnd(Length, 3);
    if (!isa<MemMoveInst>(Call)) {
      loop(4, B.getInt32(0), Words, B.getFalse());
      loop(1, TailStart, Tail, B.getFalse());
      return;
    }
    Value *Backwards = isBackwards();
    loop(1, TailStart, B.CreateSelect(Backwards, Tail, B.getInt32(0)), B.getTrue());
    loop(4, B.getInt32(0), Words, Backwards);
    loop(1, TailStart, B.CreateSelect(Backwards, B.getInt32(0), Tail), B.getFalse());
  }

  MemIntrinsic *Call;
  MemTransferInst *Copy;
  bool FavorsSize;
  IRBuilder<> B;
  Align ToAlignment;
  Align FromAlignment;
};

} // namespace

void expandCopies(Function &Entry) {
  for (MemIntrinsic *Call : snapshot<MemIntrinsic>(Entry))
    Expander(Call).expand();
}

} // namespace vkkc
