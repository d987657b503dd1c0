// A pointer becomes two integers: a tag that names its root, and an offset. Where the root is known
// the tag is a constant and disappears; otherwise an access branches on it. As a 64-bit integer,
// and in memory, a pointer is its tag above its offset. Arguments that share a buffer have one tag,
// and are bound alike, so that their addresses compare as on the host.
//
// Under physical addressing all device memory has tag 0 and its address for an offset, and the tags
// of the other roots are the high words of addresses that no device uses.

#include "vkkc/Transforms/Memory.h"

#include "Memory/PointerRoots.h"
#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/HostValues.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"
#include "vkkc/Transforms/Globals.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/ReplaceConstant.h>

using namespace llvm;

namespace vkkc {
namespace {

/// Added to the offset in an address, so that a pointer that steps just before its array is less.
constexpr int64_t AddressBias = (1LL << 32) - MaxBoundBytes;

constexpr uint32_t UnusedAddresses = 0x7FFF0000;

struct Pointer {
  Value *Tag = nullptr;
  Address At; ///< Without its root.
};

/// Where an access goes. The handles follow a load that the address uses when it is replaced.
struct Destination {
  Access Of;
  PointerRoots::Set Roots;
  Address At;
  WeakTrackingVH Tag;
  WeakTrackingVH Units;
};

class PointerLowering {
public:
  PointerLowering(Function &Entry, const Kernel &Description, bool ExactOffsets)
      : Entry(Entry), Description(Description), Layout(Entry.getDataLayout()),
        IsPhysical(hasPhysicalAddresses(*Entry.getParent())), ExactOffsets(ExactOffsets),
        Roots(Entry, !ExactOffsets && !IsPhysical), B(Entry.getContext()),
        OffsetType(B.getIntNTy(ExactOffsets || IsPhysical ? 64 : 32)) {}

  Expected<bool> run() {
    std::vector<Instruction *> Ordered = snapshotInOrder(Entry);
    tagRoots();
    std::vector<Instruction *> Replaced;
    std::vector<Access> Accesses;
    for (Instruction *I : Ordered) {
      B.SetInsertPoint(I);
      if (rewrite(*I))
        Replaced.push_back(I);
      else if (std::optional<Access> Found = Access::of(*I))
        Accesses.push_back(*Found);
    }
    for (Instruction *I : Replaced)
      if (auto *Phi = dyn_cast<PHINode>(I))
        completePhi(*Phi);
    completeNarrowedPhis();
    append_range(Accesses, MadeAccesses);
    std::vector<Destination> Destinations;
    for (const Access &Each : Accesses) {
      Pointer Through = lowered(Each.pointer());
      Destinations.push_back(
          {Each, Roots.rootsOf(Each), Through.At, Through.Tag, Through.At.Units});
    }
    for (const Destination &Each : Destinations)
      if (Error Failure = dispatch(Each))
        return Failure;
    eraseTogether(Replaced);
    removeDeadCode(Entry);
    return Roots.comparesBuffers();
  }

private:
  void tagRoots() {
    B.SetInsertPoint(&*Entry.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    unsigned FirstOwnTag = IsPhysical ? UnusedAddresses : Description.Arguments.size() + 1;
    for (auto [Number, Root] : enumerate(Roots.roots())) {
      const Argument *Parameter = argumentOf(Root, Description);
      Value *Tag = B.getInt32(isDeviceMemory(Root) ? 0 : FirstOwnTag + Number);
      if (Parameter && Roots.comparesBuffers())
        Tag = B.CreateAdd(
            emitHostValue(B, Expression::about(Expression::Op::AliasId, Parameter->Name)),
            B.getInt32(1));
      Lowered[Root] = {Tag, {}};
    }
  }

  Pointer lowered(Value *V) {
    if (auto Found = Lowered.find(V); Found != Lowered.end())
      return Found->second;
    if (auto *Step = dyn_cast<GEPOperator>(V))
      return advance(*Step);
    if (auto *Cast = dyn_cast<ConstantExpr>(V))
      return Cast->getOpcode() == Instruction::IntToPtr ? fromInteger(Cast->getOperand(0))
                                                        : lowered(Cast->getOperand(0));
    return {B.getInt32(0), {nullptr, nullptr, Address::MaxScale, IsPhysical ? 0 : -AddressBias}};
  }

  /// The low word of an integer, computed in 32 bits where the high bits cannot matter.
  Value *narrowed(Value *V) {
    auto *I = dyn_cast<Instruction>(V);
    if (!I || !V->getType()->isIntegerTy(64))
      return B.CreateTrunc(V, B.getInt32Ty());
    if (Value *Known = Narrowed.lookup(V))
      return Known;
    IRBuilderBase::InsertPointGuard Restore(B);
    if (auto *Phi = dyn_cast<PHINode>(I)) {
      B.SetInsertPoint(Phi);
      NarrowedPhis.push_back(Phi);
      return Narrowed[V] = B.CreatePHI(B.getInt32Ty(), Phi->getNumIncomingValues());
    }
    B.SetInsertPoint(I->getNextNode());
    auto *Amount =
        I->getOpcode() == Instruction::Shl ? dyn_cast<ConstantInt>(I->getOperand(1)) : nullptr;
    Value *Result = nullptr;
    if (isa<ZExtInst, SExtInst>(I))
      Result = B.CreateIntCast(I->getOperand(0), B.getInt32Ty(), isa<SExtInst>(I));
    else if (I->isBitwiseLogicOp() ||
             is_contained({Instruction::Add, Instruction::Sub, Instruction::Mul}, I->getOpcode()) ||
             (Amount && Amount->getZExtValue() < 32)) {
      Value *Left = narrowed(I->getOperand(0));
      Result =
          B.CreateBinOp(cast<BinaryOperator>(I)->getOpcode(), Left, narrowed(I->getOperand(1)));
    } else
      Result = B.CreateTrunc(I, B.getInt32Ty());
    return Narrowed[V] = Result;
  }

  void completeNarrowedPhis() {
    while (!NarrowedPhis.empty()) {
      PHINode *Wide = NarrowedPhis.pop_back_val();
      auto *Narrow = cast<PHINode>(Narrowed[Wide]);
      for (auto [Choice, From] : zip(Wide->incoming_values(), Wide->blocks()))
        Narrow->addIncoming(narrowed(Choice), From);
    }
  }

  Value *times(Value *V, int64_t Factor) {
    if (Factor == 1)
      return V;
    if (Factor > 0 && isPowerOf2_64(Factor) && Log2_64(Factor) < 32)
      return B.CreateShl(V, Log2_64(Factor));
    return B.CreateMul(V, ConstantInt::get(OffsetType, Factor, true));
  }

  Pointer advance(GEPOperator &Step) {
    bool Wraps = OffsetType->isIntegerTy(32);
    LinearOffset Added = LinearOffset::of(Step, Layout, Wraps);
    Pointer Result = lowered(Step.getPointerOperand());
    Address &At = Result.At;
    At.Offset += Added.Constant;
    for (const LinearOffset::Term &Term : Added.Terms) {
      Value *Index = Wraps && Term.Index->getType()->isIntegerTy(64)
                         ? narrowed(Term.Index)
                         : B.CreateIntCast(Term.Index, OffsetType, Term.IsSigned);
      unsigned Scale = MinAlign(At.Scale, Term.Stride);
      Index = times(Index, Term.Stride / Scale);
      At.Units = At.Units ? B.CreateAdd(times(At.Units, At.Scale / Scale), Index) : Index;
      At.Scale = Scale;
    }
    return Result;
  }

  Value *toInteger(const Pointer &P) {
    Value *High = B.CreateShl(B.CreateZExt(P.Tag, B.getInt64Ty()), 32);
    if (IsPhysical)
      return B.CreateAdd(High, units(P, 1));
    return B.CreateOr(
        High, B.CreateZExt(P.At.plus(AddressBias).index(B, 1, B.getInt32Ty()), B.getInt64Ty()));
  }

  Pointer fromInteger(Value *Integer) {
    Integer = B.CreateZExtOrTrunc(Integer, B.getInt64Ty());
    if (IsPhysical) {
      // Rounded, for a pointer that has stepped just before its array.
      Value *High = B.CreateAnd(B.CreateAdd(Integer, B.getInt64(AddressBias)), ~0ULL << 32);
      Value *IsOwn = B.CreateICmpEQ(B.CreateLShr(High, 48), B.getInt64(UnusedAddresses >> 16));
      High = B.CreateSelect(IsOwn, High, B.getInt64(0));
      return {B.CreateTrunc(B.CreateLShr(High, 32), B.getInt32Ty()),
              {nullptr, B.CreateSub(Integer, High), 1, 0}};
    }
    Value *Tag = B.CreateTrunc(B.CreateLShr(Integer, 32), B.getInt32Ty());
    return {Tag,
            {nullptr, B.CreateZExt(B.CreateTrunc(Integer, B.getInt32Ty()), OffsetType), 1,
             -AddressBias}};
  }

  Value *compare(ICmpInst &Comparison) {
    Pointer Left = lowered(Comparison.getOperand(0));
    Pointer Right = lowered(Comparison.getOperand(1));
    CmpInst::Predicate Relation = Comparison.getUnsignedPredicate();
    if (IsPhysical) {
      Value *LeftAddress = toInteger(Left);
      return B.CreateICmp(Relation, LeftAddress, toInteger(Right));
    }
    // The coarsest unit that both share saves a shift in a pointer walk.
    unsigned Unit = MinAlign(MinAlign(Left.At.Scale, Right.At.Scale),
                             MinAlign(Left.At.Offset, Right.At.Offset));
    auto Position = [&](const Pointer &P) {
      return P.At.plus(AddressBias).index(B, Unit, B.getInt32Ty());
    };
    Value *LeftPosition = Position(Left);
    Value *ByOffset = B.CreateICmp(Relation, LeftPosition, Position(Right));
    Value *ByTag = B.CreateICmp(Relation, Left.Tag, Right.Tag);
    return B.CreateSelect(B.CreateICmpEQ(Left.Tag, Right.Tag), ByOffset, ByTag);
  }

  Value *units(const Pointer &P, unsigned Scale) { return P.At.index(B, Scale, OffsetType); }

  Pointer choose(SelectInst &Select) {
    unsigned Scale = Roots.granuleOf(&Select);
    Pointer Then = lowered(Select.getTrueValue());
    Pointer Else = lowered(Select.getFalseValue());
    Value *ThenUnits = units(Then, Scale);
    Value *Units = B.CreateSelect(Select.getCondition(), ThenUnits, units(Else, Scale));
    return {B.CreateSelect(Select.getCondition(), Then.Tag, Else.Tag), {nullptr, Units, Scale, 0}};
  }

  void completePhi(PHINode &Phi) {
    Pointer Merged = Lowered[&Phi];
    SmallDenseMap<BasicBlock *, std::pair<Value *, Value *>> Edges;
    for (auto [Choice, From] : zip(Phi.incoming_values(), Phi.blocks())) {
      auto [Edge, IsNew] = Edges.try_emplace(From);
      if (IsNew) {
        B.SetInsertPoint(From->getTerminator());
        Pointer Incoming = lowered(Choice);
        Edge->second = {Incoming.Tag, units(Incoming, Merged.At.Scale)};
      }
      cast<PHINode>(Merged.Tag)->addIncoming(Edge->second.first, From);
      cast<PHINode>(Merged.At.Units)->addIncoming(Edge->second.second, From);
    }
  }

  Instruction *noteAccess(Instruction *Made) {
    Made->copyMetadata(*B.GetInsertPoint(), LLVMContext::MD_noalias);
    MadeAccesses.push_back(*Access::of(*Made));
    return Made;
  }

  /// Returns whether I is no longer needed.
  bool rewrite(Instruction &I) {
    if (I.getType()->isPointerTy() && !isa<AllocaInst>(I)) {
      Pointer Result;
      if (auto *Step = dyn_cast<GEPOperator>(&I))
        Result = advance(*Step);
      else if (isa<PHINode>(I))
        Result = {B.CreatePHI(B.getInt32Ty(), 2),
                  {nullptr, B.CreatePHI(OffsetType, 2), Roots.granuleOf(&I), 0}};
      else if (auto *Select = dyn_cast<SelectInst>(&I))
        Result = choose(*Select);
      else if (auto *Load = dyn_cast<LoadInst>(&I))
        Result = fromInteger(noteAccess(
            B.CreateAlignedLoad(B.getInt64Ty(), Load->getPointerOperand(), Load->getAlign())));
      else
        Result = isa<IntToPtrInst>(I) ? fromInteger(I.getOperand(0)) : lowered(I.getOperand(0));
      Lowered[&I] = Result;
      return true;
    }
    if (I.getNumOperands() == 0 || !I.getOperand(0)->getType()->isPointerTy())
      return false;
    if (auto *Store = dyn_cast<StoreInst>(&I))
      noteAccess(B.CreateAlignedStore(toInteger(lowered(Store->getValueOperand())),
                                      Store->getPointerOperand(), Store->getAlign()));
    else if (auto *Comparison = dyn_cast<ICmpInst>(&I))
      I.replaceAllUsesWith(compare(*Comparison));
    else if (isa<PtrToIntInst>(I))
      I.replaceAllUsesWith(B.CreateZExtOrTrunc(toInteger(lowered(I.getOperand(0))), I.getType()));
    else
      return false;
    return true;
  }

  /// A constant table as plain words, its pointers as their integers.
  Value *storageOf(Value *Root) {
    auto *Table = dyn_cast<GlobalVariable>(Root);
    if (!Table || !Table->isConstant() || !Table->getInitializer()->needsRelocation())
      return Root;
    Value *&Copy = Relocated[Root];
    if (!Copy) {
      Constant *Contents = withoutPointers(Table->getInitializer());
      Copy = new GlobalVariable(*Entry.getParent(), Contents->getType(), true,
                                GlobalValue::InternalLinkage, Contents, Table->getName() + ".");
    }
    return Copy;
  }

  Constant *withoutPointers(Constant *Held) {
    if (auto *Cast = dyn_cast<PtrToIntOperator>(Held))
      return withoutPointers(cast<Constant>(Cast->getPointerOperand()));
    if (Held->getType()->isPointerTy())
      return cast<Constant>(toInteger(lowered(Held)));
    if (!isa<ConstantAggregate>(Held) || !Held->needsRelocation())
      return Held;
    auto Parts = map_to_vector(Held->operands(),
                               [&](Value *Part) { return withoutPointers(cast<Constant>(Part)); });
    auto *Struct = dyn_cast<StructType>(Held->getType());
    return ConstantStruct::getAnon(Held->getContext(), Parts, Struct && Struct->isPacked());
  }

  void aim(const Access &Each, Value *Root, Address At) {
    // A lone variable has only one place, and then can go back into a register.
    if (isa<AllocaInst>(Root) && !ExactOffsets && Each.isPlain() &&
        rootBytes(Root, Layout) == Each.bytes())
      At = {};
    At.Root = storageOf(Root);
    IRBuilder<> Plain(Each.I);
    if (At.Units && !ExactOffsets && !isDeviceMemory(Root))
      At.Units = Plain.CreateTrunc(At.Units, Plain.getInt32Ty());
    Each.setPointer(At.emit(Plain));
  }

  /// An address needs no branch to choose among buffers.
  void joinDeviceMemory(SmallVectorImpl<Value *> &Candidates) {
    if (count_if(Candidates, isDeviceMemory) < 2)
      return;
    for (Value *Root : make_filter_range(Candidates, isDeviceMemory))
      cast<llvm::Argument>(Root)->removeAttr(Attribute::NoAlias);
    erase_if(Candidates, isDeviceMemory);
    Candidates.push_back(bufferWithRole(Entry, BufferRole::AnyDeviceMemory));
  }

  Error dispatch(const Destination &To) {
    const Access &Each = To.Of;
    Pointer Through{To.Tag, {nullptr, To.Units, To.At.Scale, To.At.Offset}};
    SmallVector<Value *> Candidates;
    for (unsigned Number : To.Roots)
      if (Value *Root = Roots.roots()[Number];
          isa<llvm::Argument, AllocaInst, GlobalVariable>(Root))
        Candidates.push_back(Root);
    // Under a test such as `p == table` the optimizer puts the table in p's place. It then drops
    // the stores through p, but not the atomics.
    bool MayBeDead = !Each.isPlain() && all_of(Candidates, IsaPred<GlobalVariable>);
    if (Each.Writes && !MayBeDead && !Candidates.empty() && all_of(Candidates, isReadOnly) &&
        none_of(Candidates, isFrozen))
      return errorAt(*Each.I,
                     "this writes to '" + Candidates.front()->getName() + "', which is const");
    for (Value *Root : make_filter_range(Candidates, isFrozen)) {
      if (!Each.Writes)
        break;
      B.SetInsertPoint(Each.I);
      enterIf(B, B.CreateICmpEQ(Through.Tag, Lowered[Root].Tag));
      emitReport(B, describeWriteTo(*Root));
    }
    erase_if(Candidates, [&](Value *Root) { return Each.Writes && isReadOnly(Root); });
    if (IsPhysical)
      joinDeviceMemory(Candidates);
    if (Candidates.empty()) {
      eraseAsZero(Each.I);
      return Error::success();
    }

    for (Value *Root : drop_end(Candidates)) {
      B.SetInsertPoint(Each.I);
      Access Copy = Each;
      Copy.I = cloneIf(Each.I, B.CreateICmpEQ(Through.Tag, Lowered[Root].Tag));
      aim(Copy, Root, Through.At);
    }
    aim(Each, Candidates.back(), Through.At);
    return Error::success();
  }

  Function &Entry;
  const Kernel &Description;
  const DataLayout &Layout;
  bool IsPhysical;
  bool ExactOffsets;
  PointerRoots Roots;
  IRBuilder<> B;
  IntegerType *OffsetType;
  DenseMap<Value *, Pointer> Lowered;
  DenseMap<Value *, Value *> Narrowed;
  DenseMap<Value *, Value *> Relocated;
  SmallVector<PHINode *> NarrowedPhis;
  std::vector<Access> MadeAccesses;
};

/// Leaves only the ways of using a pointer that the lowering knows.
void normalize(Function &Entry) {
  SetVector<Constant *> Globals;
  forEachGlobal(Entry, [&](GlobalValue &Global, Instruction &) { Globals.insert(&Global); });
  convertUsersOfConstantsToInstructions(Globals.getArrayRef(), &Entry, false);
  for (IntrinsicInst *Call : snapshot<IntrinsicInst>(Entry)) {
    if (Call->getIntrinsicID() != Intrinsic::ptrmask)
      continue;
    IRBuilder<> B(Call);
    Value *Integer = B.CreatePtrToInt(Call->getArgOperand(0), B.getInt64Ty());
    Value *Masked = B.CreateAnd(Integer, Call->getArgOperand(1));
    replaceAndErase(Call, B.CreatePtrAdd(Call->getArgOperand(0), B.CreateSub(Masked, Integer)));
  }
  hoistVariables(Entry);
}

} // namespace

Error lowerPointers(Function &Entry, PassContext &Context) {
  normalize(Entry);
  return PointerLowering(Entry, Context.Description, Context.Options.CheckBounds)
      .run()
      .moveInto(Context.UsesAliasIds);
}

} // namespace vkkc
