// Neighbouring invocations have their copies of an element side by side, so a subgroup that uses
// the same index touches one line of the cache.

#include "vkkc/Transforms/Legalize.h"

#include "vkkc/IR/HostValues.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"

using namespace llvm;

namespace vkkc {
namespace {

using codes::id_kind;

/// This leaves the driver room for the registers that it spills.
constexpr uint64_t MaxBytesLeft = MaxPortablePrivateBytes / 2;

struct PrivateArray {
  Value *Root;
  uint64_t Bytes;
  std::vector<Access> Accesses;
};

std::vector<PrivateArray> largestFirst(Function &Entry) {
  std::vector<PrivateArray> Arrays;
  for (auto &[Root, Accesses] : accessesByRoot(Entry))
    if (rootKind(Root) == RootKind::Private && !specializedBytes(Root))
      Arrays.push_back({Root, rootBytes(Root, Entry.getDataLayout()), std::move(Accesses)});
  stable_sort(Arrays, [](const auto &A, const auto &B) { return A.Bytes > B.Bytes; });
  return Arrays;
}

/// Among the invocations of this dispatch.
Value *emitPosition(IRBuilderBase &B) {
  auto Input = [&](id_kind Kind, unsigned Axis) {
    return emitBuiltin(B, Builtin::Input, B.getInt32Ty(),
                       {B.getInt32(unsigned(Kind)), B.getInt32(Axis)});
  };
  Value *Position = B.getInt32(0);
  auto Refine = [&](Value *Size, id_kind Kind, unsigned Axis) {
    Position = B.CreateMul(Position, Size);
    Position = B.CreateAdd(Position, Input(Kind, Axis));
  };
  for (unsigned Axis : {2, 1, 0})
    Refine(Input(id_kind::group_count, Axis), id_kind::group_id, Axis);
  for (unsigned Axis : {2, 1, 0})
    Refine(
        emitHostValue(B, Expression::fact(Expression::Op::LocalSize, Axis), Builtin::PipelineValue),
        id_kind::local_id, Axis);
  return Position;
}

/// Start is where this invocation's copy of the first element lies, in elements.
void redirect(const Access &Each, Type *Array, Value *Start) {
  IRBuilder<> B(Each.I);
  Address At = Each.address();
  unsigned ElementBytes = Array->getArrayElementType()->getPrimitiveSizeInBits() / 8;
  // A stray index must not reach another invocation's arrays.
  Value *Index = At.index(B, ElementBytes), *Last = B.getInt32(Array->getArrayNumElements() - 1);
  Index = B.CreateSelect(B.CreateICmpULT(Index, Last), Index, Last);
  Value *Units = B.CreateAdd(Start, B.CreateShl(Index, Log2_32(InterleavedInvocations)));
  if (unsigned Lanes = ElementBytes / Each.bytes(); Lanes > 1) {
    Value *Lane = B.CreateAnd(At.index(B, Each.bytes()), Lanes - 1);
    Units = B.CreateAdd(B.CreateShl(Units, Log2_32(Lanes)), Lane);
  }
  Value *Scratch = bufferWithRole(*Each.I->getFunction(), BufferRole::Scratch);
  Each.setPointer(Address{Scratch, Units, Each.bytes(), 0}.emit(B));
}

} // namespace

uint64_t privateBytes(Function &Entry) {
  uint64_t Bytes = 0;
  for (const PrivateArray &Each : largestFirst(Entry))
    Bytes += Each.Bytes;
  return Bytes;
}

void moveArraysToScratch(Function &Entry, PassContext &Context) {
  std::vector<PrivateArray> Arrays = largestFirst(Entry);
  uint64_t Left = privateBytes(Entry), Moved = 0;
  size_t Count = 0;
  for (; Left > MaxBytesLeft; ++Count) {
    Left -= Arrays[Count].Bytes;
    Moved += alignTo(Arrays[Count].Bytes, Address::MaxScale);
  }
  Context.Form.InvocationScratchBytes = Moved;

  IRBuilder<> B(&*Entry.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  Value *Position = emitPosition(B);
  Value *Neighbour = B.CreateAnd(Position, InterleavedInvocations - 1);
  Value *Bytes = B.CreateMul(B.CreateSub(Position, Neighbour), B.getInt32(Moved));
  for (const PrivateArray &Each : ArrayRef(Arrays).take_front(Count)) {
    Type *Array = rootType(Each.Root);
    unsigned ElementBytes = Array->getArrayElementType()->getPrimitiveSizeInBits() / 8;
    Value *Start = B.CreateAdd(B.CreateLShr(Bytes, Log2_32(ElementBytes)), Neighbour);
    for (const Access &Through : Each.Accesses)
      redirect(Through, Array, Start);
    Bytes = B.CreateAdd(
        Bytes, B.getInt32(InterleavedInvocations * alignTo(Each.Bytes, Address::MaxScale)));
  }
  removeDeadCode(Entry);
}

} // namespace vkkc
