// SPIR-V can leave only the innermost loop or switch. A scope is a switch with only a default; a
// jump over several constructs sets a selector to its target's level, and is passed on after each
// merge.

#include "vkkc/SPIRV/Structurize.h"

#include "Structure/ControlTree.h"
#include "Structure/CutIntoSections.h"
#include "Structure/NestingDepth.h"
#include "Structure/ParkedValues.h"
#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/MatrixTypes.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>
#include <spirv/unified1/spirv.hpp11>

using namespace llvm;

namespace vkkc {
namespace {

using Kind = Statement::Kind;

/// lavapipe silently ignores what is more than 80 deep, and adds a few levels of its own.
constexpr unsigned SafeDepth = 64;
constexpr unsigned NoJump = 1U << 30;

spv::LoopControlMask loopControl(const Loop &Repeat) {
  // Splitting the back edge leaves the pragma on the block before the latch.
  BasicBlock *Latch = Repeat.getLoopLatch();
  MDNode *Pragmas = Repeat.getLoopID();
  if (BasicBlock *Before = Latch ? Latch->getSinglePredecessor() : nullptr;
      Before && !Pragmas && Repeat.isLoopExiting(Before))
    Pragmas = Before->getTerminator()->getMetadata(LLVMContext::MD_loop);
  auto Has = [&](StringRef Name) { return findOptionMDForLoopID(Pragmas, Name) != nullptr; };
  if (Has("llvm.loop.unroll.disable"))
    return spv::LoopControlMask::DontUnroll;
  if (Has("llvm.loop.unroll.enable") || Has("llvm.loop.unroll.full"))
    return spv::LoopControlMask::Unroll;
  return Repeat.getHeader()->getParent()->hasOptSize() ? spv::LoopControlMask::DontUnroll
                                                       : spv::LoopControlMask::MaskNone;
}

class Rewirer {
public:
  Rewirer(Function &Entry, const VariantPlan &Plan)
      : Entry(Entry), Plan(Plan), B(Entry.getContext()) {}

  void run(const Sequence &Program) {
    DominatorTree Dominators(Entry);
    LoopInfo Loops(Dominators);
    for (const Loop *Each : Loops.getLoopsInPreorder())
      Controls[Each->getHeader()] = loopControl(*Each);
    ParkedValues Values(Entry);
    Selector = Values.addSelector();
    for (BasicBlock &Block : Entry) {
      if (auto *Branch = dyn_cast<BranchInst>(Block.getTerminator());
          Branch && Branch->isConditional())
        Conditions[&Block] = Branch->getCondition();
      Block.getTerminator()->eraseFromParent();
    }

    B.ClearInsertionPoint();
    emit(Program);
    if (isOpen())
      B.CreateUnreachable();
    Values.parkStranded();
    joinStraightLines();
    Values.restore();
  }

private:
  /// An open scope or loop. Breaking out of it has its level, and continuing it the next.
  struct Construct {
    const Statement *Source;
    BasicBlock *Merge;
    BasicBlock *Continue;
    unsigned Level;
    /// The levels of the jumps that pass through it.
    std::set<unsigned> Passing;
  };

  /// The time that validation takes grows with the square of the number of blocks.
  void joinStraightLines() {
    for (BasicBlock &Block : make_early_inc_range(Entry))
      if (BasicBlock *Before = Block.getSinglePredecessor();
          Before && !isMergeMark(Before->getTerminator()->getPrevNode()))
        MergeBlockIntoPredecessor(&Block);
  }

  bool isOpen() const { return B.GetInsertBlock() && !B.GetInsertBlock()->getTerminator(); }
  BasicBlock *newBlock(const Twine &Name) {
    return BasicBlock::Create(Entry.getContext(), Name, &Entry);
  }

  void enter(BasicBlock *Block) {
    if (isOpen())
      B.CreateBr(Block);
    if (B.GetInsertBlock())
      Block->moveAfter(B.GetInsertBlock());
    B.SetInsertPoint(Block);
  }

  void enterMerge(BasicBlock *Merge) {
    enter(Merge);
    if (pred_empty(Merge))
      B.CreateUnreachable();
  }

  void branchFrom(BasicBlock *Merge) {
    if (isOpen())
      B.CreateBr(Merge);
  }

  void emitIf(Value *Condition, function_ref<void()> Then, function_ref<void()> Else) {
    BasicBlock *Merge = newBlock("merge");
    BasicBlock *ThenBlock = Then ? newBlock("then") : Merge;
    BasicBlock *ElseBlock = Else ? newBlock("else") : Merge;
    emitBuiltin(B, Builtin::SelectionMerge, B.getVoidTy(), {BlockAddress::get(Merge)});
    B.CreateCondBr(Condition, ThenBlock, ElseBlock);
    for (auto [Arm, Block] : {std::pair(Then, ThenBlock), std::pair(Else, ElseBlock)}) {
      if (!Arm)
        continue;
      enter(Block);
      Arm();
      branchFrom(Merge);
    }
    enterMerge(Merge);
  }

  void emitChoice(const Statement &Choice) {
    auto Then = [&] { emit(Choice.Body); };
    auto Else = [&] { emit(Choice.Otherwise); };
    if (!Choice.Body.empty() || !Choice.Otherwise.empty())
      emitIf(Conditions[Choice.Block], Choice.Body.empty() ? function_ref<void()>() : Then,
             Choice.Otherwise.empty() ? function_ref<void()>() : Else);
  }

  /// Where a branch to Level can go at once, if anywhere.
  BasicBlock *directTarget(unsigned Level) const {
    if (Open.back().Level == Level)
      return Open.back().Merge;
    // SPIR-V lets a `continue` leave any number of switches, but in Mesa it can stop after one.
    size_t InReach = Plan.needs(Workaround::ContinueOneSwitch) ? 2 : Open.size();
    for (const Construct &Each : reverse(ArrayRef(Open).take_back(InReach)))
      if (Each.Continue)
        return Each.Level + 1 == Level ? Each.Continue : nullptr;
    return nullptr;
  }

  /// Sets the selector if Jump needs it, and returns the block to branch to.
  BasicBlock *prepareJump(const Statement &Jump) {
    unsigned Level =
        find_if(reverse(Open), [&](const Construct &Each) { return Each.Source == Jump.Target; })
            ->Level +
        (Jump.Is == Kind::Continue ? 1 : 0);
    BasicBlock *Target = directTarget(Level);
    if (!Target) {
      B.CreateStore(B.getInt32(Level), Selector);
      Open.back().Passing.insert(Level);
      Target = Open.back().Merge;
    }
    return Target;
  }

  /// The selector is set whether or not the loop ends, and the header resets it.
  void emitClosingTest(const Statement &Test, BasicBlock *Header) {
    if (Test.Body.empty())
      B.CreateCondBr(Conditions[Test.Block], Header, prepareJump(Test.Otherwise.front()));
    else
      B.CreateCondBr(Conditions[Test.Block], prepareJump(Test.Body.front()), Header);
  }

  /// A level that an inner jump left in the selector is higher than any that is tested here.
  void passOn(const std::set<unsigned> &Levels) {
    auto BranchIf = [&](CmpInst::Predicate Relation, unsigned Level, BasicBlock *Target) {
      emitIf(
          B.CreateICmp(Relation, B.CreateLoad(B.getInt32Ty(), Selector), B.getInt32(Level)),
          [&] { B.CreateBr(Target); }, nullptr);
    };
    std::optional<unsigned> HighestBreak;
    for (unsigned Level : Levels) {
      BasicBlock *Target = directTarget(Level);
      if (Target && Target != Open.back().Merge) {
        BranchIf(CmpInst::ICMP_EQ, Level, Target);
        continue;
      }
      HighestBreak = Level;
      if (!Target)
        Open.back().Passing.insert(Level);
    }
    if (HighestBreak)
      BranchIf(CmpInst::ICMP_ULE, *HighestBreak, Open.back().Merge);
  }

  void emitConstruct(const Statement &Source) {
    bool IsLoop = Source.Is == Kind::Loop;
    BasicBlock *Header = newBlock(IsLoop ? "loop" : "scope");
    BasicBlock *Body = newBlock("body");
    BasicBlock *Continue = IsLoop ? newBlock("continue") : nullptr;
    BasicBlock *Merge = newBlock("exit");
    enter(Header);
    Instruction *Mark =
        IsLoop ? emitBuiltin(B, Builtin::LoopMerge, B.getVoidTy(),
                             {BlockAddress::get(Merge), BlockAddress::get(Continue),
                              B.getInt32(unsigned(Controls[Source.Block]))})
               : emitBuiltin(B, Builtin::SwitchMerge, B.getVoidTy(), {BlockAddress::get(Merge)});
    Open.push_back({&Source, Merge, Continue, unsigned(2 * Open.size()), {}});
    enter(Body);
    emit(Source.Body);
    if (IsLoop) {
      enter(Continue);
      if (Source.Body.back().Is == Kind::Test)
        emitClosingTest(Source.Body.back(), Header);
      else
        B.CreateBr(Header);
    }
    enterMerge(Merge);
    std::set<unsigned> Passing = std::move(Open.back().Passing);
    Open.pop_back();
    if (Passing.empty())
      return;
    new StoreInst(B.getInt32(NoJump), Selector, Mark);
    passOn(Passing);
  }

  void emit(const Sequence &Statements) {
    for (const Statement &Each : Statements) {
      switch (Each.Is) {
      case Kind::Code: enter(Each.Block); break;
      case Kind::Return: B.CreateRetVoid(); break;
      case Kind::If: emitChoice(Each); break;
      case Kind::Scope:
      case Kind::Loop: emitConstruct(Each); break;
      case Kind::Test: break; // Its loop puts it in the continue block.
      case Kind::Break:
      case Kind::Continue: B.CreateBr(prepareJump(Each)); break;
      }
    }
  }

  Function &Entry;
  const VariantPlan &Plan;
  IRBuilder<> B;
  DenseMap<BasicBlock *, spv::LoopControlMask> Controls;
  DenseMap<BasicBlock *, Value *> Conditions;
  AllocaInst *Selector = nullptr;
  std::vector<Construct> Open;
};

/// OpSelect does not take cooperative matrices.
Error branchForMatrixSelects(Function &Entry) {
  auto Matrices = inferMatrixTypes(Entry);
  if (!Matrices)
    return Matrices.takeError();
  for (SelectInst *Select : snapshot<SelectInst>(Entry)) {
    if (!Matrices->contains(Select))
      continue;
    auto *Chosen = new FreezeInst(Select->getTrueValue(), "", Select);
    Select->replaceAllUsesWith(Chosen);
    predicate(Chosen, Select->getCondition(), Select->getFalseValue());
    Select->eraseFromParent();
  }
  return Error::success();
}

} // namespace

Error structurize(Function &Entry, const VariantPlan &Plan) {
  for (BasicBlock &Block : Entry)
    ConstantFoldTerminator(&Block);
  EliminateUnreachableBlocks(Entry);
  if (Error Misused = branchForMatrixSelects(Entry))
    return Misused;
  bool MovesTests = Plan.needs(Workaround::MoveClosingTests);
  unsigned MaxDepth = Plan.needs(Workaround::LimitNesting) ? SafeDepth : MaxNesting;
  std::optional<Sequence> Program = buildControlTree(Entry, MovesTests);
  if (!Program || nestingDepth(*Program) > MaxDepth) {
    cutIntoSections(Entry);
    Program = buildControlTree(Entry, MovesTests);
  }
  const Instruction &Start = *Entry.getEntryBlock().getTerminator();
  if (!Program)
    return errorAt(Start, "the loops of this kernel nest too deep for SPIR-V, which allows about " +
                              Twine(MaxNesting) + " levels of control flow");
  if (Plan.needs(Workaround::LimitNesting) && nestingDepth(*Program) > SafeDepth)
    warnAt(Start, "the loops of this kernel nest so deep that lavapipe may silently compute wrong "
                  "results; nest fewer to run it there");
  Rewirer(Entry, Plan).run(*Program);
  return Error::success();
}

} // namespace vkkc
