// Within a block, accesses that differ only in a constant offset form a group. A group is closed by
// anything that may touch its bytes; its loads then move up to the first, its stores down to the
// last.

#include "vkkc/Transforms/Legalize.h"

#include "Legalize/LinearAddress.h"
#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Analysis/ValueTracking.h>

#include <map>

using namespace llvm;

namespace vkkc {
namespace {

/// Older groups are closed, so that a long block takes linear time.
constexpr size_t MaxOpenGroups = 64;

struct Member {
  Access Of;
  LinearAddress At;
  unsigned Position;
};

using Group = std::map<int64_t, Member>;

bool mayOverlap(const Group &Open, const Member &Next) {
  const LinearAddress &Base = Open.begin()->second.At;
  if (Base.hasSameBase(Next.At)) {
    // A load that joins later moves up past Next, whatever bytes the group holds by then.
    if (Open.begin()->second.Of.Reads)
      return true;
    auto After = Open.lower_bound(Next.At.Offset + Next.Of.bytes());
    return After != Open.begin() &&
           std::prev(After)->first + std::prev(After)->second.Of.bytes() > Next.At.Offset;
  }
  auto MayBeShared = [](Value *Root) {
    return isa<llvm::Argument>(Root) && !cast<llvm::Argument>(Root)->hasNoAliasAttr();
  };
  return Base.Root == Next.At.Root || (MayBeShared(Base.Root) && MayBeShared(Next.At.Root));
}

Type *laneType(ArrayRef<Member> Run) {
  for (const Member &Each : Run)
    if (Each.Of.type()->isFloatingPointTy() || Each.Of.bytes() == 8)
      return Each.Of.type();
  return Type::getInt32Ty(Run.front().Of.I->getContext());
}

void merge(ArrayRef<Member> Run, unsigned Bytes) {
  bool IsLoad = Run.front().Of.Reads;
  auto [First, Last] =
      std::minmax_element(Run.begin(), Run.end(),
                          [](const Member &A, const Member &B) { return A.Position < B.Position; });
  FoldingBuilder B((IsLoad ? First : Last)->Of.I);
  // The lowest member's address may be computed only after the first load.
  const Member &Known = IsLoad ? *First : Run.front();
  Type *Lane = laneType(Run);
  unsigned LaneBytes = Lane->getScalarSizeInBits() / 8;
  unsigned Lanes = Bytes / LaneBytes;
  Type *Wide = Lanes > 1 ? FixedVectorType::get(Lane, Lanes) : Lane;
  Type *LaneBits = B.getIntNTy(8 * LaneBytes);
  Value *Pointer = Known.Of.address().plus(Run.front().At.Offset - Known.At.Offset).emit(B);

  Value *Whole = IsLoad ? static_cast<Value *>(B.CreateAlignedLoad(Wide, Pointer, Align(Bytes)))
                        : PoisonValue::get(Wide);
  Value *Packed = nullptr;
  for (const Member &Each : Run) {
    uint64_t Offset = Each.At.Offset - Run.front().At.Offset;
    uint64_t Shift = 8 * (Offset % LaneBytes);
    bool IsNarrow = Each.Of.bytes() < LaneBytes;
    if (IsLoad) {
      Value *Part =
          Lanes > 1 ? B.CreateExtractElement(Whole, B.getInt32(Offset / LaneBytes)) : Whole;
      if (IsNarrow)
        Part = B.CreateTrunc(B.CreateLShr(B.CreateBitCast(Part, LaneBits), Shift), Each.Of.type());
      Each.Of.I->replaceAllUsesWith(B.CreateBitCast(Part, Each.Of.type()));
      continue;
    }
    Value *Part = Each.Of.I->getOperand(0);
    if (IsNarrow) {
      // Undefined padding must not make its neighbours undefined.
      Part = B.CreateShl(B.CreateZExt(B.CreateFreeze(Part), LaneBits), Shift);
      Part = Packed = Shift ? B.CreateOr(Packed, Part) : Part;
    }
    if ((Offset + Each.Of.bytes()) % LaneBytes == 0)
      Whole = Lanes > 1 ? B.CreateInsertElement(Whole, B.CreateBitCast(Part, Lane),
                                                B.getInt32(Offset / LaneBytes))
                        : Part;
  }
  if (!IsLoad)
    B.CreateAlignedStore(Whole, Pointer, Align(Bytes));
  for (const Member &Each : Run)
    Each.Of.I->eraseFromParent();
}

/// The members that fill exactly Bytes from Start, if there are several.
SmallVector<Member> runFrom(Group::const_iterator Start, const Group &Members, unsigned Bytes) {
  SmallVector<Member> Run;
  int64_t End = Start->first;
  for (auto Next = Start; Next != Members.end() && Next->first == End && End < Start->first + Bytes;
       ++Next) {
    if ((Next->second.Of.bytes() == 8) != (Start->second.Of.bytes() == 8))
      break;
    Run.push_back(Next->second);
    End += Next->second.Of.bytes();
  }
  if (End != Start->first + Bytes || Run.size() < 2)
    Run.clear();
  return Run;
}

void close(const Group &Members) {
  // What one member promises of its alignment holds for the others, by their distance from it.
  std::pair<Align, int64_t> Best;
  for (const auto &[Offset, Each] : Members)
    Best = std::max(Best, {Each.Of.alignment(), Offset});
  for (auto Start = Members.begin(); Start != Members.end();) {
    size_t Taken = 1;
    uint64_t Alignment = commonAlignment(Best.first, Start->first - Best.second).value();
    for (unsigned Bytes = std::min<uint64_t>(Alignment, 16); Bytes >= 4 && Taken == 1; Bytes /= 2) {
      if (SmallVector<Member> Run = runFrom(Start, Members, Bytes); !Run.empty()) {
        merge(Run, Bytes);
        Taken = Run.size();
      }
    }
    std::advance(Start, Taken);
  }
}

std::vector<Group> groupsOf(BasicBlock &Block) {
  std::vector<Group> Open;
  std::vector<Group> Closed;
  auto CloseIf = [&](function_ref<bool(const Group &)> Condition) {
    auto Kept = std::stable_partition(Open.begin(), Open.end(),
                                      [&](const Group &Each) { return !Condition(Each); });
    std::move(Kept, Open.end(), std::back_inserter(Closed));
    Open.erase(Kept, Open.end());
  };
  unsigned Position = 0;
  for (Instruction &I : Block) {
    std::optional<Access> Found = Access::of(I);
    if (!Found || !Found->isPlain()) {
      if (I.mayReadOrWriteMemory() || Open.size() > MaxOpenGroups)
        CloseIf([](const Group &) { return true; });
      continue;
    }
    Member Next{*Found, LinearAddress(Found->address()), Position++};
    if (rootKind(Next.At.Root) != RootKind::Buffer && rootKind(Next.At.Root) != RootKind::Shared)
      continue;
    CloseIf([&](const Group &Each) {
      bool HoldsStores = Each.begin()->second.Of.Writes;
      return (HoldsStores || Next.Of.Writes) && mayOverlap(Each, Next);
    });
    auto Own = find_if(Open, [&](const Group &Each) {
      return Each.begin()->second.At.hasSameBase(Next.At) &&
             Each.begin()->second.Of.Writes == Next.Of.Writes;
    });
    (Own == Open.end() ? Open.emplace_back() : *Own).emplace(Next.At.Offset, Next);
  }
  CloseIf([](const Group &) { return true; });
  return Closed;
}

} // namespace

void mergeAccesses(Function &Entry) {
  for (BasicBlock &Block : Entry)
    for_each(groupsOf(Block), close);
}

} // namespace vkkc
