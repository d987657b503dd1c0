// A pointer cannot pass from one step to the next, but integers can. So a pointer that a phi or a
// select chooses becomes a tag, which says what array it leads into, and an offset. A statement is
// planned for known arrays, so one that uses such a pointer is repeated for each tag.

#include "vkkc/Transforms/Arrays.h"

#include "Arrays/ArrayBuiltins.h"
#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/Utils/Local.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace vkkc {
namespace {

using namespace arrays;

constexpr size_t MaxStatementVersions = 16;

bool isChoice(const Value *V) { return isa<PHINode, SelectInst>(V) && V->getType()->isPointerTy(); }

Value *beneathOffsets(Value *Pointer) {
  while (auto *Step = dyn_cast<GEPOperator>(Pointer))
    Pointer = Step->getPointerOperand();
  return Pointer;
}

/// Whether two tags never are equal, as those of swapped views.
bool alwaysDiffer(Value *First, Value *Second, DenseSet<std::pair<Value *, Value *>> &Assumed) {
  if (isa<ConstantInt>(First) && isa<ConstantInt>(Second))
    return First != Second;
  if (!Assumed.insert({First, Second}).second)
    return true;
  auto *One = dyn_cast<PHINode>(First);
  auto *Other = dyn_cast<PHINode>(Second);
  return One && Other && One->getParent() == Other->getParent() &&
         all_of(One->blocks(), [&](BasicBlock *From) {
           return alwaysDiffer(One->getIncomingValueForBlock(From),
                               Other->getIncomingValueForBlock(From), Assumed);
         });
}

class PointerSplitter {
public:
  explicit PointerSplitter(Function &Entry) : Entry(Entry) {}

  Error run() {
    hoistTemporaries();
    std::vector<std::pair<Instruction *, Sources>> Chosen;
    DominatorTree Tree(Entry);
    LoopInfo Loops(Tree);
    for (Instruction *I : snapshotInOrder(Entry)) {
      if (std::optional<Sources> From = isChoice(I) ? sourcesOf(I) : std::nullopt) {
        TRY(checkLifetimes(*I, *From, Loops));
        Chosen.emplace_back(I, std::move(*From));
      }
    }
    for (auto &[Pointer, From] : Chosen)
      partsOf(Pointer);
    for (auto &[Pointer, From] : Chosen)
      Pointer->replaceAllUsesWith(rebuild(Pointer, From));
    for (auto &[Pointer, From] : Chosen)
      Pointer->eraseFromParent();
    for (CallInst *Call : snapshot<CallInst>(Entry))
      if (is_contained({ArrayBuiltin::Assign, ArrayBuiltin::Evaluate}, arrayBuiltinOf(Call)))
        TRY(repeatForEachArray(Call));
    removeDeadCode(Entry);
    return Error::success();
  }

private:
  struct Sources {
    SetVector<Value *> Arrays;
    /// It divides every offset.
    Align Unit = Align(16);
  };
  struct Parts {
    Value *Tag;
    Value *Bytes;
  };
  /// What stands for the start of whichever array Tag names.
  struct Alternatives {
    Value *Tag;
    Values Arrays;
  };
  using Version = MapVector<Value *, Value *>;

  /// So that each address is available wherever a pointer may lead to it.
  void hoistTemporaries() {
    unsigned Count = 0;
    for (CallInst *Call : arrayCallsOf(Entry, ArrayBuiltin::Temporary)) {
      IRBuilder<> B(&*Entry.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
      Value *Region = emitArrayBuiltin(B, ArrayBuiltin::Region, B.getInt32(Count++), B.getPtrTy());
      Values Operands{Region, Call->getArgOperand(0)};
      append_range(Operands, drop_begin(Call->args(), 2));
      B.SetInsertPoint(Call);
      Reservations[Region] = emitArrayBuiltin(B, ArrayBuiltin::Reserve, Operands);
      replaceAndErase(Call, Region);
    }
  }

  /// Nothing if it may lead anywhere but into an argument, a temporary or a table.
  std::optional<Sources> sourcesOf(Value *Pointer) const {
    Sources Found;
    SetVector<Value *> Seen;
    Seen.insert(Pointer);
    for (size_t Next = 0; Next < Seen.size(); ++Next) {
      Value *Each = Seen[Next];
      if (auto *Step = dyn_cast<GEPOperator>(Each)) {
        Found.Unit = std::min(Found.Unit, Step->getMaxPreservedAlignment(Entry.getDataLayout()));
        Seen.insert(Step->getPointerOperand());
      } else if (isChoice(Each)) {
        for (Value *Operand : drop_begin(cast<User>(Each)->operands(), isa<SelectInst>(Each)))
          Seen.insert(Operand);
      } else if (isa<llvm::Argument, GlobalVariable, ConstantPointerNull>(Each) ||
                 Reservations.contains(Each)) {
        Found.Arrays.insert(Each);
      } else if (!isa<UndefValue>(Each)) {
        return std::nullopt;
      }
    }
    return Found.Arrays.empty() ? std::nullopt : std::optional(Found);
  }

  Error checkLifetimes(Instruction &Pointer, const Sources &From, const LoopInfo &Loops) const {
    if (!isa<PHINode>(Pointer) || !Loops.isLoopHeader(Pointer.getParent()))
      return Error::success();
    for (Value *Array : From.Arrays)
      if (CallInst *Made = Reservations.lookup(Array);
          Made && Loops.getLoopFor(Pointer.getParent())->contains(Made))
        return errorAt(*Made, "this temporary is still in use when the loop makes it again; make "
                              "it before the loop, or assign its elements in place of swapping");
    return Error::success();
  }

  ConstantInt *tagOf(Value *Array) {
    unsigned Number = Tags.try_emplace(Array, Tags.size()).first->second;
    return ConstantInt::get(Type::getInt32Ty(Entry.getContext()), Number);
  }

  Parts partsOf(Value *Pointer) {
    if (auto Found = Split.find(Pointer); Found != Split.end())
      return Found->second;
    IRBuilder<> B(Entry.getContext());
    auto *Step = dyn_cast<GEPOperator>(Pointer);
    if (!Step && !isChoice(Pointer))
      return {isa<UndefValue>(Pointer) ? B.getInt32(0) : tagOf(Pointer), B.getInt64(0)};
    if (auto *I = dyn_cast<Instruction>(Pointer))
      B.SetInsertPoint(I);
    if (auto *Phi = dyn_cast<PHINode>(Pointer)) {
      PHINode *Tag = B.CreatePHI(B.getInt32Ty(), 2);
      PHINode *Bytes = B.CreatePHI(B.getInt64Ty(), 2);
      Split[Pointer] = {Tag, Bytes};
      for (auto [Incoming, From] : zip(Phi->incoming_values(), Phi->blocks())) {
        Parts Each = partsOf(Incoming);
        Tag->addIncoming(Each.Tag, From);
        Bytes->addIncoming(Each.Bytes, From);
      }
      return {Tag, Bytes};
    }
    if (Step) {
      Parts Base = partsOf(Step->getPointerOperand());
      Value *More = emitGEPOffset(&B, Entry.getDataLayout(), Step);
      return Split[Pointer] = {Base.Tag, B.CreateAdd(Base.Bytes, More)};
    }
    auto *Choice = cast<SelectInst>(Pointer);
    Parts IfTrue = partsOf(Choice->getTrueValue());
    Parts IfFalse = partsOf(Choice->getFalseValue());
    return Split[Pointer] = {B.CreateSelect(Choice->getCondition(), IfTrue.Tag, IfFalse.Tag),
                             B.CreateSelect(Choice->getCondition(), IfTrue.Bytes, IfFalse.Bytes)};
  }

  Value *rebuild(Instruction *Pointer, const Sources &From) {
    IRBuilder<> B(&**Pointer->getInsertionPointAfterDef());
    Parts Own = partsOf(Pointer);
    Value *Start = From.Arrays.front();
    for (Value *Array : drop_begin(From.Arrays))
      Start = B.Insert(SelectInst::Create(B.CreateICmpEQ(Own.Tag, tagOf(Array)), Array, Start));
    if (From.Arrays.size() > 1)
      Starts[Start] = {Own.Tag, {From.Arrays.begin(), From.Arrays.end()}};
    return B.CreateGEP(ArrayType::get(B.getInt8Ty(), From.Unit.value()), Start,
                       B.CreateAShr(Own.Bytes, Log2(From.Unit)));
  }

  void findStarts(Value *Part, SetVector<Value *> &Found) const {
    if (Starts.contains(beneathOffsets(Part)))
      Found.insert(beneathOffsets(Part));
    else if (ArrayBuiltin Which = arrayBuiltinOf(Part); nodeKindOf(Which))
      for (Value *Operand : cast<CallInst>(Part)->args())
        findStarts(Operand, Found);
  }

  std::vector<Version> versionsOf(CallInst *Statement) const {
    SetVector<Value *> Open;
    for (Value *Operand : Statement->args())
      findStarts(Operand, Open);
    std::vector<Version> Versions(1);
    for (Value *Start : Open) {
      std::vector<Version> Longer;
      for (const Version &Earlier : Versions) {
        for (Value *Array : Starts.at(Start).Arrays) {
          auto Clashes = [&](const auto &Other) {
            DenseSet<std::pair<Value *, Value *>> Assumed;
            return Other.second == Array &&
                   alwaysDiffer(Starts.at(Other.first).Tag, Starts.at(Start).Tag, Assumed);
          };
          if (none_of(Earlier, Clashes) && Longer.size() <= MaxStatementVersions)
            Longer.emplace_back(Earlier).insert({Start, Array});
        }
      }
      if (Longer.size() > MaxStatementVersions)
        return Longer;
      Versions = std::move(Longer);
    }
    return Versions;
  }

  Value *cloneFor(IRBuilderBase &B, Value *Part, const Version &Arrays) const {
    if (Value *Array = Arrays.lookup(Part))
      return Array;
    if (!isa<GetElementPtrInst>(Part) && !nodeKindOf(arrayBuiltinOf(Part)))
      return Part;
    return cloneWithOperands(B, cast<Instruction>(Part), Arrays);
  }

  Value *cloneWithOperands(IRBuilderBase &B, Instruction *Part, const Version &Arrays) const {
    Instruction *Copy = Part->clone();
    for (Use &Operand : Copy->operands())
      Operand = cloneFor(B, Operand, Arrays);
    return B.Insert(Copy);
  }

  Error repeatForEachArray(CallInst *Statement) {
    std::vector<Version> Versions = versionsOf(Statement);
    if (Versions.size() > MaxStatementVersions)
      return errorAt(*Statement, "cannot schedule this: too many of its arrays are chosen at run "
                                 "time; make them slices of one array");
    if (Versions.front().empty())
      return Error::success();
    MapVector<Instruction *, Value *> Results;
    for (User *Part : Statement->users())
      Results[cast<Instruction>(Part)] = Constant::getNullValue(Part->getType());
    for (const Version &Arrays : Versions) {
      IRBuilder<> B(Statement);
      Value *Applies = B.getTrue();
      for (auto [Start, Array] : Arrays)
        Applies = B.CreateAnd(B.CreateICmpEQ(Starts.at(Start).Tag, tagOf(Array)), Applies);
      BasicBlock *Before = Statement->getParent();
      enterIf(B, Applies);
      Value *Copy = cloneWithOperands(B, Statement, Arrays);
      for (auto &[Part, SoFar] : Results) {
        Instruction *Own = B.Insert(Part->clone());
        Own->setOperand(0, Copy);
        PHINode *Joined = PHINode::Create(Own->getType(), 2, "", Statement->getIterator());
        Joined->addIncoming(SoFar, Before);
        Joined->addIncoming(Own, Own->getParent());
        SoFar = Joined;
      }
    }
    for (auto &[Part, Joined] : Results)
      replaceAndErase(Part, Joined);
    Statement->eraseFromParent();
    return Error::success();
  }

  Function &Entry;
  DenseMap<Value *, CallInst *> Reservations;
  DenseMap<Value *, unsigned> Tags;
  DenseMap<Value *, Parts> Split;
  DenseMap<Value *, Alternatives> Starts;
};

/// A description is no longer of use once its statement has been replaced.
void removeUnusedNodes(Function &Entry) {
  std::vector<Instruction *> Ordered = snapshotInOrder(Entry);
  for (Instruction *I : reverse(Ordered))
    if (nodeKindOf(arrayBuiltinOf(I)) && I->use_empty())
      I->eraseFromParent();
}

} // namespace

Error splitPointers(Function &Entry, const PassContext &Context) {
  TRY(PointerSplitter(Entry).run());
  removeUnusedNodes(Entry);
  Context.Passes.run(Optimizer::List::SingleExits, Entry);
  return Error::success();
}

} // namespace vkkc
