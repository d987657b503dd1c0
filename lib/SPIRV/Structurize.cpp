// SPIR-V can leave only the innermost loop or switch. A scope is a switch with only a default; a
// jump over several constructs sets a selector to its target's level, and is passed on after each
// merge. Values wait in variables while the edges change, and are put back in registers at the end.

#include "vkkc/SPIRV/Structurize.h"

#include "ControlTree.h"
#include "GroupEarlyExits.h"
#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/MatrixTypes.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>
#include <spirv/unified1/spirv.hpp11>

using namespace llvm;

namespace vkkc {
namespace {

using Kind = Statement::Kind;

constexpr unsigned MaxNesting = 1000;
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
  return spv::LoopControlMask::MaskNone;
}

unsigned nesting(const Sequence &Statements) {
  unsigned Deepest = 0;
  for (const Statement &Each : Statements)
    Deepest = std::max(Deepest, 1 + std::max(nesting(Each.Body), nesting(Each.Otherwise)));
  return Deepest;
}

class Rewirer {
public:
  explicit Rewirer(Function &Entry) : Entry(Entry), B(Entry.getContext()) {}

  void run(const Sequence &Program) {
    DominatorTree Dominators(Entry);
    LoopInfo Loops(Dominators);
    for (BasicBlock &Block : Entry) {
      if (Loop *Around = Loops.getLoopFor(&Block))
        Headers[&Block] = Around->getHeader();
      if (Loops.isLoopHeader(&Block))
        Controls[&Block] = loopControl(*Loops.getLoopFor(&Block));
    }
    demotePhis(Dominators);
    Selector = Variables.emplace_back(createVariable(Entry, B.getInt32Ty(), "selector"));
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
    Dominators.recalculate(Entry);
    demoteStrandedValues(Dominators);
    joinStraightLines();
    Dominators.recalculate(Entry);
    PromoteMemToReg(Variables, Dominators);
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

  /// Undefined stores end a variable's life on the paths that only the selector rules out.
  void forget(AllocaInst *Variable, Instruction *Before) {
    new StoreInst(PoisonValue::get(Variable->getAllocatedType()), Variable, Before);
  }

  void demotePhis(const DominatorTree &Dominators) {
    for (PHINode *Phi : snapshot<PHINode>(Entry)) {
      AllocaInst *Variable =
          Variables.emplace_back(createVariable(Entry, Phi->getType(), Phi->getName()));
      forget(Variable, Dominators[Phi->getParent()]->getIDom()->getBlock()->getTerminator());
      for (auto [Incoming, From] : zip(Phi->incoming_values(), Phi->blocks()))
        new StoreInst(Incoming, Variable, From->getTerminator());
      replaceAndErase(
          Phi, new LoadInst(Phi->getType(), Variable, "", Phi->getParent()->getFirstNonPHI()));
    }
  }

  void demoteStrandedValues(const DominatorTree &Dominators) {
    for (Instruction *I : snapshot(Entry)) {
      AllocaInst *Variable = nullptr;
      for (Use &U : make_early_inc_range(I->uses())) {
        auto *Reader = cast<Instruction>(U.getUser());
        if (Dominators.dominates(I->getParent(), Reader->getParent()))
          continue;
        if (!Variable) {
          Variable = Variables.emplace_back(createVariable(Entry, I->getType(), I->getName()));
          new StoreInst(I, Variable, I->getNextNode());
          if (BasicBlock *Header = Headers.lookup(I->getParent()))
            forget(Variable, &Header->front());
        }
        U.set(new LoadInst(I->getType(), Variable, "",
                           isMergeMark(Reader->getPrevNode()) ? Reader->getPrevNode() : Reader));
      }
    }
  }

  /// The time that validation takes grows with the square of the number of blocks.
  void joinStraightLines() {
    for (BasicBlock &Block : make_early_inc_range(Entry))
      if (BasicBlock *Before = Block.getSinglePredecessor();
          Before && !isMergeMark(Before->getTerminator()->getPrevNode()))
        MergeBlockIntoPredecessor(&Block);
  }

  static bool isMergeMark(const Instruction *I) {
    return I && builtinOf(I) >= Builtin::SelectionMerge;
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
    for (const Construct &Each : reverse(ArrayRef(Open).take_back(2)))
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
  IRBuilder<> B;
  DenseMap<BasicBlock *, BasicBlock *> Headers;
  DenseMap<BasicBlock *, spv::LoopControlMask> Controls;
  DenseMap<BasicBlock *, Value *> Conditions;
  std::vector<AllocaInst *> Variables;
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

Error structurize(Function &Entry) {
  for (BasicBlock &Block : Entry)
    ConstantFoldTerminator(&Block);
  EliminateUnreachableBlocks(Entry);
  if (Error Misused = branchForMatrixSelects(Entry))
    return Misused;
  Sequence Program = buildControlTree(Entry);
  groupEarlyExits(Program);
  if (nesting(Program) > MaxNesting)
    return errorAt(*Entry.getEntryBlock().getTerminator(),
                   "the control flow of this kernel nests more than " + Twine(MaxNesting) +
                       " deep, which SPIR-V does not allow");
  Rewirer(Entry).run(Program);
  return Error::success();
}

} // namespace vkkc
