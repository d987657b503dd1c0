#include "vkkc/Transforms/Simplify.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace vkkc {
namespace {

using Scalars = SmallVector<Value *, 4>;

bool isCompound(const Type *Ty) { return Ty->isVectorTy() || Ty->isAggregateType(); }

unsigned memberCount(Type *Ty) {
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty))
    return Vector->getNumElements();
  return Ty->isStructTy() ? Ty->getStructNumElements() : Ty->getArrayNumElements();
}

Type *memberType(Type *Ty, unsigned Index) { return GetElementPtrInst::getTypeAtIndex(Ty, Index); }

struct Leaf {
  Type *Ty;
  uint64_t Offset;
};

class Scalarizer {
public:
  explicit Scalarizer(Function &Entry) : Layout(Entry.getDataLayout()), B(Entry.getContext()) {}

  Error run(Function &Entry) {
    std::vector<Instruction *> Replaced;
    for (Instruction *I : snapshotInOrder(Entry)) {
      if (!isCompound(I->getType()) &&
          none_of(I->operands(), [](Value *V) { return isCompound(V->getType()); }))
        continue;
      B.SetInsertPoint(I);
      if (isa<CallInst>(I) && (I->getType()->isStructTy() || builtinOf(I) != Builtin::None)) {
        takeApart(cast<CallInst>(I));
        continue;
      }
      std::optional<Scalars> Result = split(*I);
      if (!Result)
        return errorAt(*I, "this operation on a vector is not supported in a kernel");
      if (isCompound(I->getType()))
        Parts[I] = std::move(*Result);
      else if (!Result->empty())
        I->replaceAllUsesWith(Result->front());
      Replaced.push_back(I);
    }
    for (Instruction *I : Replaced)
      if (auto *Phi = dyn_cast<PHINode>(I))
        for (auto [Incoming, From] : zip(Phi->incoming_values(), Phi->blocks()))
          for (auto [Part, Scalar] : zip(scalars(Phi), scalars(Incoming)))
            cast<PHINode>(Part)->addIncoming(Scalar, From);
    eraseTogether(Replaced);
    return Error::success();
  }

private:
  SmallVector<Leaf> leaves(Type *Ty, uint64_t Offset = 0) const {
    if (!isCompound(Ty))
      return {{Ty, Offset}};
    SmallVector<Leaf> Found;
    for (unsigned I = 0; I < memberCount(Ty); ++I) {
      Type *Member = memberType(Ty, I);
      auto *Struct = dyn_cast<StructType>(Ty);
      uint64_t Start = Struct ? Layout.getStructLayout(Struct)->getElementOffset(I)
                              : I * Layout.getTypeAllocSize(Member);
      append_range(Found, leaves(Member, Offset + Start));
    }
    return Found;
  }

  Scalars scalars(Value *V) {
    if (!isCompound(V->getType()))
      return {V};
    auto *Known = dyn_cast<Constant>(V);
    if (!Known)
      return Parts.lookup(V);
    Scalars Found;
    for (unsigned I = 0; I < memberCount(V->getType()); ++I)
      append_range(Found, scalars(Known->getAggregateElement(I)));
    return Found;
  }

  Value *lane(Value *V, unsigned Index) { return isCompound(V->getType()) ? scalars(V)[Index] : V; }

  /// An intrinsic with two results stays, as does a builtin that gives a texel. Only their parts
  /// are used.
  void takeApart(CallInst *Call) {
    B.SetInsertPoint(Call->getNextNode());
    Scalars Results;
    for (unsigned I = 0; I < memberCount(Call->getType()); ++I)
      Results.push_back(Call->getType()->isVectorTy() ? B.CreateExtractElement(Call, B.getInt32(I))
                                                      : B.CreateExtractValue(Call, I));
    Parts[Call] = Results;
  }

  unsigned firstLeaf(Type *Ty, ArrayRef<unsigned> Path) const {
    unsigned First = 0;
    for (unsigned Index : Path) {
      for (unsigned Before = 0; Before < Index; ++Before)
        First += leaves(memberType(Ty, Before)).size();
      Ty = memberType(Ty, Index);
    }
    return First;
  }

  Scalars eachLeaf(Type *Ty, function_ref<Value *(unsigned, Leaf)> Make) {
    Scalars Made;
    for (auto [Index, Each] : enumerate(leaves(Ty)))
      Made.push_back(Make(Index, Each));
    return Made;
  }

  /// Through one integer that is as wide as the whole value.
  Scalars reinterpret(Value *From, Type *To) {
    Type *Whole = B.getIntNTy(Layout.getTypeSizeInBits(To));
    unsigned FromBits = From->getType()->getScalarSizeInBits();
    unsigned ToBits = To->getScalarSizeInBits();
    Value *Bits = ConstantInt::get(Whole, 0);
    for (auto [Index, Part] : enumerate(scalars(From)))
      Bits = B.CreateOr(
          B.CreateShl(
              B.CreateZExt(B.CreateBitCast(B.CreateFreeze(Part), B.getIntNTy(FromBits)), Whole),
              Index * FromBits),
          Bits);
    return eachLeaf(To, [&](unsigned Index, Leaf Each) {
      return B.CreateBitCast(
          B.CreateTrunc(B.CreateLShr(Bits, uint64_t(Index) * ToBits), B.getIntNTy(ToBits)),
          Each.Ty);
    });
  }

  Scalars splitAccess(Instruction &I) {
    Type *Ty = getLoadStoreType(&I);
    return eachLeaf(Ty, [&](unsigned Index, Leaf Each) -> Value * {
      Value *Pointer =
          B.CreateConstGEP1_64(B.getInt8Ty(), getLoadStorePointerOperand(&I), Each.Offset);
      Align Alignment = commonAlignment(getLoadStoreAlignment(&I), Each.Offset);
      if (isa<LoadInst>(I))
        return B.CreateAlignedLoad(Each.Ty, Pointer, Alignment);
      return B.CreateAlignedStore(lane(I.getOperand(0), Index), Pointer, Alignment);
    });
  }

  Value *isLane(Value *Index, unsigned Lane) {
    return B.CreateICmpEQ(Index, ConstantInt::get(Index->getType(), Lane));
  }

  std::optional<Scalars> splitIntrinsic(IntrinsicInst &Call) {
    Intrinsic::ID Which = Call.getIntrinsicID();
    if (isTriviallyVectorizable(Which))
      return eachLeaf(Call.getType(), [&](unsigned Index, Leaf Each) {
        return B.CreateIntrinsic(
            Each.Ty, Which, map_to_vector(Call.args(), [&](Value *V) { return lane(V, Index); }),
            &Call);
      });
    if (!Call.getCalledFunction()->getName().starts_with("llvm.vector.reduce."))
      return std::nullopt;
    Scalars Terms;
    for (Value *Operand : Call.args())
      append_range(Terms, scalars(Operand));
    unsigned Opcode = getArithmeticReductionInstruction(Which);
    Value *Total = Terms.front();
    for (Value *Term : drop_begin(Terms))
      Total = Instruction::isBinaryOp(Opcode)
                  ? B.CreateBinOp(Instruction::BinaryOps(Opcode), Total, Term)
                  : B.CreateBinaryIntrinsic(getMinMaxReductionIntrinsicOp(Which), Total, Term);
    return Scalars{Total};
  }

  std::optional<Scalars> split(Instruction &I) {
    Type *Ty = I.getType();
    if (isa<LoadInst, StoreInst>(I)) {
      if (Type *Moved = getLoadStoreType(&I);
          Moved->isVectorTy() && Moved->getScalarSizeInBits() % 8)
        return std::nullopt;
      Scalars Accesses = splitAccess(I);
      return isa<LoadInst>(I) ? Accesses : Scalars();
    }
    if (isa<PHINode>(I))
      return eachLeaf(
          Ty, [&](unsigned, Leaf Each) { return B.CreatePHI(Each.Ty, I.getNumOperands()); });
    if (isa<BitCastInst>(I) &&
        Ty->getScalarSizeInBits() != I.getOperand(0)->getType()->getScalarSizeInBits())
      return reinterpret(I.getOperand(0), Ty);
    if (auto *Extract = dyn_cast<ExtractValueInst>(&I)) {
      unsigned First = firstLeaf(I.getOperand(0)->getType(), Extract->getIndices());
      return eachLeaf(Ty,
                      [&](unsigned Index, Leaf) { return lane(I.getOperand(0), First + Index); });
    }
    if (auto *Insert = dyn_cast<InsertValueInst>(&I)) {
      Scalars Result = scalars(I.getOperand(0));
      copy(scalars(I.getOperand(1)), Result.begin() + firstLeaf(Ty, Insert->getIndices()));
      return Result;
    }
    if (isa<ExtractElementInst>(I)) {
      if (auto *Known = dyn_cast<ConstantInt>(I.getOperand(1));
          Known && builtinOf(I.getOperand(0)) != Builtin::None)
        return Scalars{lane(I.getOperand(0), Known->getZExtValue())};
      Value *Result = lane(I.getOperand(0), 0);
      for (auto [Index, Part] : enumerate(scalars(I.getOperand(0))))
        Result = B.CreateSelect(isLane(I.getOperand(1), Index), Part, Result);
      return Scalars{Result};
    }
    if (isa<InsertElementInst>(I))
      return eachLeaf(Ty, [&](unsigned Index, Leaf) {
        return B.CreateSelect(isLane(I.getOperand(2), Index), I.getOperand(1),
                              lane(I.getOperand(0), Index));
      });
    if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I)) {
      Scalars Both = scalars(I.getOperand(0));
      append_range(Both, scalars(I.getOperand(1)));
      return eachLeaf(Ty, [&](unsigned Index, Leaf) {
        return Both[std::max(Shuffle->getMaskValue(Index), 0)];
      });
    }
    if (auto *Call = dyn_cast<IntrinsicInst>(&I))
      return splitIntrinsic(*Call);
    if (!isa<BinaryOperator, UnaryOperator, CmpInst, CastInst, SelectInst, FreezeInst>(I))
      return std::nullopt;
    return eachLeaf(Ty, [&](unsigned Index, Leaf Each) {
      Instruction *Copy = I.clone();
      Copy->mutateType(Each.Ty);
      for (Use &Operand : Copy->operands())
        Operand = lane(Operand, Index);
      return B.Insert(Copy);
    });
  }

  const DataLayout &Layout;
  IRBuilder<> B;
  DenseMap<Value *, Scalars> Parts;
};

} // namespace

Error scalarize(Function &Entry) { return Scalarizer(Entry).run(Entry); }

} // namespace vkkc
