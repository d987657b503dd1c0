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
    for (uint64_t Offset = 0; Offset < Whole.bytes();) {
      Align Alignment = commonAlignment(Whole.alignment(), Offset);
      uint64_t Bytes =
          bit_floor(std::min<uint64_t>({4, Whole.bytes() - Offset, Alignment.value()}));
      Type *Piece = B.getIntNTy(8 * Bytes);
      Value *Pointer = At.plus(int64_t(Offset)).emit(B);
      if (Whole.Writes) {
        B.CreateAlignedStore(B.CreateTrunc(Offset ? B.CreateLShr(Bits, 8 * Offset) : Bits, Piece),
                             Pointer, Alignment);
      } else {
        Value *Read = B.CreateZExt(B.CreateAlignedLoad(Piece, Pointer, Alignment), Padded);
        Bits = Offset ? B.CreateOr(Bits, B.CreateShl(Read, 8 * Offset)) : Read;
      }
      Offset += Bytes;
    }
    if (Whole.Reads)
      Whole.I->replaceAllUsesWith(B.CreateBitCast(B.CreateTrunc(Bits, Exact), Whole.type()));
    Whole.I->eraseFromParent();
  }
}

} // namespace vkkc
