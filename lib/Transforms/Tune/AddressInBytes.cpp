#include "vkkc/Transforms/Tune.h"

#include "vkkc/IR/HostValues.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace vkkc {
namespace {

using Op = Expression::Op;

constexpr unsigned MaxSumDepth = 16;

/// As one shift, so that hide-signed-shifts sees the amount that the driver would.
Value *shiftedLeft(IRBuilderBase &B, Value *V, unsigned Bits) {
  Value *Inner = nullptr;
  if (uint64_t Earlier = 0;
      match(V, m_Shl(m_Value(Inner), m_ConstantInt(Earlier))) && Earlier + Bits < 64)
    return B.CreateShl(Inner, Earlier + Bits);
  return Bits == 0 ? V : B.CreateShl(V, Bits);
}

class Rescaler {
public:
  /// If Units is where an argument starts, it is worked out from the address from now on.
  void noteStart(Instruction &Units) {
    std::optional<Expression> Given = wideHostValueOf(&Units);
    if (!Given || Given->Operator != Op::Div || Given->operands()[0].Operator != Op::Address)
      return;
    IRBuilder<> B(&Units);
    unsigned Bits = Log2_64(Given->operands()[1].Number);
    Value *Bytes = emitWideHostValue(B, Given->operands()[0]);
    Value *Derived = B.CreateLShr(Bytes, Bits);
    replaceAndErase(&Units, Derived);
    Shifted[{Derived, Bits}] = Bytes;
  }

  /// `Sum << Bits`, or null unless a start in that sum then becomes its address.
  Value *inBytes(Value *Sum, unsigned Bits, unsigned Depth = 0) {
    if (auto [Known, IsNew] = Shifted.try_emplace({Sum, Bits}); !IsNew)
      return Known->second;
    auto *I = dyn_cast<Instruction>(Sum);
    if (!I || Depth == MaxSumDepth || Bits >= 64)
      return nullptr;
    Value *Result = distribute(*I, Bits, Depth + 1);
    Shifted[{Sum, Bits}] = Result;
    return Result;
  }

private:
  /// The sum keeps its shape and its place, and so what is constant in a loop stays outside it.
  Value *distribute(Instruction &Sum, unsigned Bits, unsigned Depth) {
    if (auto *Walker = dyn_cast<PHINode>(&Sum))
      return walkInBytes(*Walker, Bits, Depth);
    if (uint64_t More = 0; match(&Sum, m_Shl(m_Value(), m_ConstantInt(More))) && More < 64)
      return inBytes(Sum.getOperand(0), Bits + More, Depth);
    bool Subtracts = Sum.getOpcode() == Instruction::Sub;
    if (!Subtracts && !match(&Sum, m_AddLike(m_Value(), m_Value())))
      return nullptr;
    for (unsigned Side : seq(Subtracts ? 1U : 2U))
      if (Value *WithStart = inBytes(Sum.getOperand(Side), Bits, Depth)) {
        IRBuilder<> B(&Sum);
        Value *Other = shiftedLeft(B, Sum.getOperand(1 - Side), Bits);
        return Subtracts ? B.CreateSub(WithStart, Other) : B.CreateAdd(WithStart, Other);
      }
    return nullptr;
  }

  Value *walkInBytes(PHINode &Walker, unsigned Bits, unsigned Depth) {
    BinaryOperator *Next = nullptr;
    Value *First = nullptr, *Step = nullptr;
    if (!matchSimpleRecurrence(&Walker, Next, First, Step) || Next->getOpcode() != Instruction::Add)
      return nullptr;
    Value *Start = inBytes(First, Bits, Depth);
    if (!Start)
      return nullptr;
    PHINode *Bytes = PHINode::Create(Walker.getType(), 2, "", Walker.getIterator());
    IRBuilder<> B(Next);
    Value *Onward = B.CreateAdd(Bytes, shiftedLeft(B, Step, Bits));
    for (auto [Choice, From] : zip(Walker.incoming_values(), Walker.blocks()))
      Bytes->addIncoming(Choice == Next ? Onward : Start, From);
    return Bytes;
  }

  DenseMap<std::pair<Value *, unsigned>, Value *> Shifted;
};

} // namespace

void addressInBytes(Function &Entry) {
  Rescaler Addresses;
  for (BinaryOperator *Each : snapshot<BinaryOperator>(Entry))
    Addresses.noteStart(*Each);
  for (const Access &Each : accessesOf(Entry)) {
    Address At = Each.address();
    if (!At.Units || !isDeviceMemory(At.Root))
      continue;
    if (Value *Bytes = Addresses.inBytes(At.Units, Log2_32(At.Scale))) {
      IRBuilder<> B(Each.I);
      Each.setPointer(Address{At.Root, Bytes, 1, At.Offset}.emit(B));
    }
  }
  removeDeadCode(Entry);
}

} // namespace vkkc
