// Each operation of a warp takes one barrier of the workgroup: all write their operands to shared
// memory before it, and read what they need after it. Successive operations use different words, so
// that one need not wait for the reads of the last.

#include "vkkc/Transforms/Warps.h"

#include "Warps/Emit.h"
#include "Warps/Masking.h"
#include "vkkc/IR/Combining.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

using namespace llvm;

namespace vkkc {
namespace warps {
namespace {

using codes::id_kind;
using codes::shuffle_kind;

/// OpenCL's shared arrays have a fixed length.
constexpr unsigned MaxEmulatedInvocations = 1024;

/// An array of shared words with several parts, which the workgroup uses in turn.
class Rotation {
public:
  Rotation(Function &Entry, unsigned Parts, const Expression &PartWords, unsigned MaxPartWords,
           StringRef Name)
      : Turns(Entry), Root(createSharedWords(Entry, Parts * MaxPartWords, Name)), Parts(Parts) {
    setSpecializedBytes(Root, PartWords * (4L * Parts));
    IRBuilder<> B(startOf(Entry));
    Length = emitPipelineValue(B, PartWords);
  }

  /// The index of the part for a turn, which Turns gives.
  Value *partFor(IRBuilderBase &B, Value *Turn) const {
    return B.CreateMul(B.CreateAnd(Turn, Parts - 1), Length);
  }
  Value *load(IRBuilderBase &B, Value *Index) const {
    return B.CreateLoad(B.getInt32Ty(), emitWordAddress(B, Root, Index));
  }

  Counter Turns;
  Value *Root;

private:
  unsigned Parts;
  Value *Length;
};

class Emulator {
public:
  Emulator(Function &Entry, unsigned WarpSize)
      : Entry(Entry), B(Entry.getContext()), WarpSize(WarpSize) {}

  void run(const Participation &TakesPart) {
    std::vector<CallInst *> Calls = snapshot<CallInst>(Entry);
    for (CallInst *Scan : callsOf(Entry, Builtin::Scan))
      WordsOfOperand = std::max(WordsOfOperand, Scan->getType()->getScalarSizeInBits() / 32);
    findPosition();
    for (CallInst *Call : Calls) {
      B.SetInsertPoint(Call);
      IsActive = TakesPart.contains(Call) ? TakesPart.at(Call) : B.getTrue();
      if (Value *Result = emulate(*Call))
        replaceAndErase(Call, Result);
    }

    SmallVector<AllocaInst *> Counters;
    for (const std::optional<Rotation> &Each : {Operands, Ballots})
      if (Each)
        Counters.push_back(Each->Turns.variable());
    DominatorTree Tree(Entry);
    PromoteMemToReg(Counters, Tree);
    removeDeadCode(Entry);
  }

private:
  Expression warpCount() const { return ceilDiv(workgroupInvocations(), WarpSize); }

  void findPosition() {
    B.SetInsertPoint(startOf(Entry));
    Index = emitInput(B, id_kind::local_id, 2);
    for (unsigned Axis : {1, 0}) {
      Index = B.CreateMul(Index, emitPipelineValue(B, localSize(Axis)));
      Index = B.CreateAdd(Index, emitInput(B, id_kind::local_id, Axis));
    }
    Lane = B.CreateAnd(Index, WarpSize - 1);
    FirstIndex = B.CreateSub(Index, Lane);
    Value *Rest = B.CreateSub(emitPipelineValue(B, workgroupInvocations()), FirstIndex);
    LaneCount = B.CreateBinaryIntrinsic(Intrinsic::umin, Rest, B.getInt32(WarpSize));
    Warp = B.CreateLShr(Index, Log2_32(WarpSize));
    Prologue = B.CreateFreeze(Index);
  }

  /// Null if the call is to stay.
  Value *emulate(CallInst &Call) {
    switch (builtinOf(&Call)) {
    case Builtin::Input: return id(constantOperand<id_kind>(Call, 0));
    case Builtin::SubgroupBarrier: return emitBarrier(B);
    case Builtin::Shuffle: return shuffle(Call.getArgOperand(1), sourceOf(Call));
    case Builtin::Scan: return scan(Call);
    case Builtin::Vote: return emitVote(B, Call, Lane, [&](Value *Holds) { return ballot(Holds); });
    case Builtin::Ballot: {
      Value *Lanes = ballot(Call.getArgOperand(0));
      return constantOperand<unsigned>(Call, 1) == 0 ? Lanes : B.getInt32(0);
    }
    default: return nullptr;
    }
  }

  Value *id(id_kind Kind) {
    switch (Kind) {
    case id_kind::subgroup_size: return B.getInt32(WarpSize);
    case id_kind::subgroup_lane: return Lane;
    case id_kind::subgroup_id: return Warp;
    case id_kind::subgroup_count: return emitPipelineValue(B, warpCount());
    default: return nullptr;
    }
  }

  Value *ifActive(Value *Own, Value *Otherwise) {
    return IsActive == B.getTrue() ? Own : B.CreateSelect(IsActive, Own, Otherwise);
  }

  /// Each warp has one word in each part. A part is cleared one turn before it is used, when the
  /// barriers of two more turns have passed since it was read.
  Value *ballot(Value *Holds) {
    if (!Ballots) {
      Ballots.emplace(Entry, 4, warpCount(), MaxEmulatedInvocations / WarpSize, "ballots");
      IRBuilder<> First(cast<Instruction>(Prologue));
      Value *Word = First.CreateAdd(Ballots->partFor(First, First.getInt32(1)), Warp);
      emitCommonStore(First, Ballots->Root, Word, First.getInt32(0));
      emitBarrier(First);
    }
    Value *Turn = Ballots->Turns.advance(B);
    Value *Word = B.CreateAdd(Ballots->partFor(B, Turn), Warp);
    Value *NextWord = B.CreateAdd(Ballots->partFor(B, B.CreateAdd(Turn, B.getInt32(1))), Warp);
    emitCommonStore(B, Ballots->Root, NextWord, B.getInt32(0));
    Value *Bit = B.CreateShl(B.CreateZExt(ifActive(Holds, B.getFalse()), B.getInt32Ty()), Lane);
    emitAtomic(B, emitWordAddress(B, Ballots->Root, Word), codes::operation::bit_or,
               codes::scope::workgroup, Bit);
    emitBarrier(B);
    return Ballots->load(B, Word);
  }

  Value *wordOf(Value *Part, Value *Invocation, unsigned Word) {
    Value *First = B.CreateAdd(Part, B.CreateMul(Invocation, B.getInt32(WordsOfOperand)));
    return B.CreateAdd(First, B.getInt32(Word));
  }

  /// Returns the part in which every invocation's operand now is.
  Value *publish(Value *Operand) {
    if (!Operands)
      Operands.emplace(Entry, 2, warpCount() * int64_t(WarpSize * WordsOfOperand),
                       MaxEmulatedInvocations * WordsOfOperand, "operands");
    Value *Part = Operands->partFor(B, Operands->Turns.advance(B));
    unsigned Bits = Operand->getType()->getScalarSizeInBits();
    Value *Integer = B.CreateBitCast(Operand, B.getIntNTy(Bits));
    for (unsigned Word = 0; Word < Bits / 32; ++Word) {
      Value *Piece = B.CreateTrunc(B.CreateLShr(Integer, 32UL * Word), B.getInt32Ty());
      B.CreateStore(Piece, emitWordAddress(B, Operands->Root, wordOf(Part, Index, Word)));
    }
    emitBarrier(B);
    return Part;
  }

  Value *operandOf(Value *Part, Value *Source, Type *Ty) {
    Type *Integer = B.getIntNTy(Ty->getScalarSizeInBits());
    Value *Whole = ConstantInt::get(Integer, 0);
    for (unsigned Word = 0; Word < Ty->getScalarSizeInBits() / 32; ++Word) {
      Value *Piece = Operands->load(B, wordOf(Part, B.CreateAdd(FirstIndex, Source), Word));
      Whole = B.CreateOr(B.CreateShl(B.CreateZExt(Piece, Integer), 32UL * Word), Whole);
    }
    return B.CreateBitCast(Whole, Ty);
  }

  Value *sourceOf(CallInst &Shuffle) {
    Value *Given = ifActive(Shuffle.getArgOperand(2), B.getInt32(0));
    switch (constantOperand<shuffle_kind>(Shuffle, 0)) {
    case shuffle_kind::index: return Given;
    case shuffle_kind::bit_xor: return B.CreateXor(Lane, Given);
    case shuffle_kind::up: return B.CreateSub(Lane, Given);
    case shuffle_kind::down: return B.CreateAdd(Lane, Given);
    default: return emitLowestBit(B, ballot(B.getTrue()));
    }
  }

  /// A lane that takes no part, or does not exist, gives 0.
  Value *shuffle(Value *Own, Value *Source) {
    Value *Part = publish(ifActive(Own, B.getInt32(0)));
    Value *Theirs = operandOf(Part, B.CreateAnd(Source, WarpSize - 1), B.getInt32Ty());
    return B.CreateSelect(B.CreateICmpULT(Source, LaneCount), Theirs, B.getInt32(0));
  }

  Value *scan(CallInst &Call) {
    Type *Ty = Call.getType();
    auto Op = constantOperand<codes::operation>(Call, 0);
    auto Kind = constantOperand<codes::scan_kind>(Call, 1);
    Value *Part = publish(ifActive(Call.getArgOperand(2), identityOf(Op, Ty)));
    Value *Count = Kind == codes::scan_kind::reduce ? LaneCount : B.CreateAdd(Lane, B.getInt32(1));

    auto [Body, Source] = SplitBlockAndInsertSimpleForLoop(Count, &Call);
    auto *Counter = cast<PHINode>(Source);
    PHINode *Before = PHINode::Create(Ty, 2, "", Counter->getIterator());
    B.SetInsertPoint(Body);
    Value *Total = emitCombination(B, Op, Before, operandOf(Part, Source, Ty));
    for (BasicBlock *From : Counter->blocks())
      Before->addIncoming(From == Counter->getParent() ? Total : identityOf(Op, Ty), From);
    return Kind == codes::scan_kind::exclusive ? Before : Total;
  }

  Function &Entry;
  IRBuilder<> B;
  unsigned WarpSize;
  unsigned WordsOfOperand = 1;
  std::optional<Rotation> Operands, Ballots;

  /// In the workgroup: of the invocation, and of its warp's first lane.
  Value *Index = nullptr;
  Value *FirstIndex = nullptr;
  Value *Warp = nullptr;
  Value *Lane = nullptr;
  /// The last warp may have fewer than the others.
  Value *LaneCount = nullptr;
  /// Marks the place after those values.
  Value *Prologue = nullptr;
  /// Whether the invocation takes part in the operation at hand.
  Value *IsActive = nullptr;
};

bool hasWarpOperation(const Span &Within) {
  return any_of(Within.Blocks, [](BasicBlock *Block) { return any_of(*Block, isWarpOperation); });
}

} // namespace
} // namespace warps

Error emulateWarps(Function &Entry, const PassContext &Context) {
  using namespace warps;
  auto ReadsWarpId = [](CallInst *Input) {
    return isSubgroupId(constantOperand<codes::id_kind>(*Input, 0));
  };
  Participation TakesPart;
  if (usesWarps(Entry)) {
    TRY(checkEmulation(Entry));
    if (Context.Form.For == Target::OpenCL)
      Context.Description.Preconditions.push_back(
          {less(workgroupInvocations(), MaxEmulatedInvocations + 1),
           "a workgroup with warps has at most " + std::to_string(MaxEmulatedInvocations) +
               " invocations"});
    prepareForMasking(Entry, Context.Passes);
    // A race that a warp in step wins is no reason to lose count of the barriers.
    TakesPart = maskBranches(Entry, Races::Possible, isCollective, hasWarpOperation);
  } else if (none_of(callsOf(Entry, Builtin::Input), ReadsWarpId)) {
    return Error::success();
  }
  Emulator(Entry, Context.Promises.WarpSize).run(TakesPart);
  if (!TakesPart.empty())
    Context.Passes.run(Optimizer::List::CleanUpAddresses, Entry);
  return Error::success();
}

} // namespace vkkc
