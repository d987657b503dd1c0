#include "vkkc/Transforms/Resources.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"

using namespace llvm;

namespace vkkc {
namespace {

/// The word that holds the byte at that address, shifted so that the byte is lowest.
Value *wordFrom(IRBuilderBase &B, const Address &At, unsigned Position, Align Alignment) {
  Type *Word = B.getInt32Ty();
  // What the variable part of the address cannot change is a constant.
  auto Within = [&](unsigned Period, unsigned Size) {
    Address Part = At.Scale >= Period ? Address{At.Root}.plus(At.Offset) : At;
    return B.CreateAnd(Part.index(B, Size, Word), Period / Size - 1);
  };
  Value *Whole = emitBuiltin(B, Builtin::UniformWord, Word,
                             {B.getInt32(Position), At.index(B, 16, Word), Within(16, 4)});
  return Alignment >= 4 ? Whole : B.CreateLShr(Whole, B.CreateShl(Within(4, 1), 3));
}

} // namespace

void readUniformBuffers(Function &Entry, const PassContext &Context) {
  if (none_of(Entry.args(), [](auto &Root) { return roleOf(&Root) == BufferRole::Uniform; }))
    return;
  for (const Access &Each : accessesOf(Entry)) {
    Address At = Each.address();
    if (roleOf(At.Root) != BufferRole::Uniform)
      continue;
    // The kernel has its own copy of what it may change, so no pointer that is written leads here.
    if (!isa<LoadInst>(Each.I)) {
      eraseAsZero(Each.I);
      continue;
    }
    IRBuilder<> B(Each.I);
    unsigned Position =
        argumentOf(At.Root, Context.Description) - Context.Description.Arguments.data();
    Align Alignment = std::min(Each.alignment(), Align(4));
    Type *Whole = B.getIntNTy(8 * Each.bytes());
    Value *Bits = nullptr;
    for (unsigned Start = 0; Start < Each.bytes(); Start += Alignment.value()) {
      Value *Piece = B.CreateTrunc(wordFrom(B, At.plus(Start), Position, Alignment),
                                   B.getIntNTy(8 * Alignment.value()));
      Piece = B.CreateZExtOrTrunc(Piece, Whole);
      Bits = Bits ? B.CreateOr(Bits, B.CreateShl(Piece, 8UL * Start)) : Piece;
    }
    replaceAndErase(Each.I, B.CreateTruncOrBitCast(Bits, Each.type()));
  }
}

} // namespace vkkc
