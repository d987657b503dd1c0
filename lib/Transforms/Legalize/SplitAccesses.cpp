#include "vkkc/Transforms/Legalize.h"

#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"

using namespace llvm;

namespace vkkc {
namespace {

bool isMemoryType(Type *Ty, const NativeSupport &Native) {
  return Ty->isFloatTy() || Ty->isDoubleTy() || Ty->isIntegerTy(8) || Ty->isIntegerTy(16) ||
         Ty->isIntegerTy(32) || (Ty->isIntegerTy(64) && Native.Int64);
}

/// The two words that a misaligned one may lie in. They are the same if it turns out to be aligned.
struct Straddled {
  Straddled(IRBuilderBase &B, const Address &At) : B(B) {
    Low = Address{At.Root, At.index(B, 4), 4, 0}.emit(B);
    High = Address{At.Root, At.plus(3).index(B, 4), 4, 0}.emit(B);
    Shift = B.CreateShl(B.CreateAnd(At.index(B, 1), 3), 3);
    // It is one short, so that neither shift is by a whole word.
    Rest = B.CreateXor(Shift, 31);
  }

  Value *load() {
    Value *First = B.CreateLShr(word(Low), Shift);
    return B.CreateOr(First, B.CreateShl(B.CreateShl(word(High), 1), Rest));
  }

  void store(Value *Stored) {
    Value *Upper = B.CreateShl(B.getInt32(~0U), Shift);
    Value *Kept = B.CreateAnd(word(Low), B.CreateNot(Upper));
    B.CreateStore(B.CreateOr(Kept, B.CreateShl(Stored, Shift)), Low);
    Kept = B.CreateAnd(word(High), Upper);
    B.CreateStore(B.CreateOr(Kept, B.CreateLShr(B.CreateLShr(Stored, 1), Rest)), High);
  }

private:
  Value *word(Value *Pointer) { return B.CreateLoad(B.getInt32Ty(), Pointer); }

  IRBuilderBase &B;
  Value *Low, *High, *Shift, *Rest;
};

} // namespace

void splitAccesses(Function &Entry, const PassContext &Context) {
  for (const Access &Whole : accessesOf(Entry)) {
    if (!Whole.isPlain() ||
        (isMemoryType(Whole.type(), Context.Plan.Native) && Whole.alignment() >= Whole.bytes()))
      continue;
    IRBuilder<> B(Whole.I);
    Address At = Whole.address();
    Type *Exact = B.getIntNTy(Whole.type()->getScalarSizeInBits());
    Type *Padded = B.getIntNTy(8 * Whole.bytes());
    Value *Bits = Whole.Writes
                      ? B.CreateZExt(B.CreateBitCast(Whole.I->getOperand(0), Exact), Padded)
                      : nullptr;
    auto PieceOfStored = [&](uint64_t Offset, Type *Piece) {
      return B.CreateTrunc(Offset ? B.CreateLShr(Bits, 8 * Offset) : Bits, Piece);
    };
    auto AddLoaded = [&](uint64_t Offset, Value *Piece) {
      Value *Read = B.CreateZExt(Piece, Padded);
      Bits = Offset ? B.CreateOr(Bits, B.CreateShl(Read, 8 * Offset)) : Read;
    };
    for (uint64_t Offset = 0; Offset < Whole.bytes();) {
      Align Alignment = commonAlignment(Whole.alignment(), Offset);
      // Nothing else writes the rest of a private word meanwhile.
      if (Entry.hasOptSize() && Alignment < 4 && Whole.bytes() - Offset >= 4 &&
          rootKind(At.Root) == RootKind::Private) {
        Straddled Word(B, At.plus(int64_t(Offset)));
        if (Whole.Writes)
          Word.store(B.CreateFreeze(PieceOfStored(Offset, B.getInt32Ty())));
        else
          AddLoaded(Offset, Word.load());
        Offset += 4;
        continue;
      }
      uint64_t Bytes =
          bit_floor(std::min<uint64_t>({4, Whole.bytes() - Offset, Alignment.value()}));
      Type *Piece = B.getIntNTy(8 * Bytes);
      Value *Pointer = At.plus(int64_t(Offset)).emit(B);
      if (Whole.Writes)
        B.CreateAlignedStore(PieceOfStored(Offset, Piece), Pointer, Alignment);
      else
        AddLoaded(Offset, B.CreateAlignedLoad(Piece, Pointer, Alignment));
      Offset += Bytes;
    }
    if (Whole.Reads)
      Whole.I->replaceAllUsesWith(B.CreateBitCast(B.CreateTrunc(Bits, Exact), Whole.type()));
    Whole.I->eraseFromParent();
  }
}

} // namespace vkkc
