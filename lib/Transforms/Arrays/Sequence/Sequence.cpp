// Walks the kernel in order, and plans the steps for its statements, its loops and its scalar code.
//
// Scalar code without effects needs no step: each step works out again the values that it uses. The
// rest, such as an access to an array or a loop, runs once, in a step of one invocation. Such code
// is put off for as long as the statements after it allow, so that more of it shares a step.

#include "Arrays/ArrayBuiltins.h"
#include "Arrays/Plan/Statements.h"
#include "Arrays/Sequence/Lodging.h"
#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/Entry.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace vkkc::arrays {
namespace {

bool isPrivateOrConstant(const Value *Pointer) {
  SmallVector<const Value *> Roots;
  getUnderlyingObjects(Pointer, Roots, nullptr, 0);
  return all_of(Roots, IsaPred<AllocaInst, Constant>);
}

bool touchesArrays(const Instruction &I) {
  return I.mayReadOrWriteMemory() && any_of(I.operands(), [&](const Value *Operand) {
           return Operand->getType()->isPointerTy() && !isPrivateOrConstant(Operand);
         });
}

bool readsParameter(const Instruction &I) {
  return isa<LoadInst>(I) && roleOf(getUnderlyingObject(I.getOperand(0), 0)) == BufferRole::Service;
}

/// Scalar code that has been put off.
struct Waiting {
  std::vector<Action> Actions;
  SmallPtrSet<const Value *, 16> Results;
  bool ReadsArrays = false;
  bool WritesArrays = false;

  void note(const Instruction &I) {
    Results.insert(&I);
    if (touchesArrays(I))
      (I.mayWriteToMemory() ? WritesArrays : ReadsArrays) = true;
  }
};

class Sequencer {
public:
  explicit Sequencer(const Planning &With)
      : With(With), Host(With.Host), Steps(With.Result.Steps),
        Statements(StatementPlanner::create(With)) {}

  Error run() {
    std::vector<Instruction *> Ordered;
    listInstructions(nullptr, Ordered);
    Lodgings = findLodgings(With, Ordered);
    TRY(planLevel(nullptr));
    planScalarCode();
    // A fault ends its invocation, so nothing that later steps rely on may follow it.
    Pending.Actions = std::move(Faults);
    planScalarCode("reports a fault, if there is one");
    if (none_of(Steps, [](const StepPlan &Step) { return Step.Is != StepPlan::Kind::Control; }))
      addStep(StepPlan::Kind::Scalar, &With.Entry.getEntryBlock().back(), 1, "does nothing");
    return Error::success();
  }

private:
  void listInstructions(const Loop *Level, std::vector<Instruction *> &Into) {
    for (BasicBlock *Block : Host.blocksOf(Level)) {
      append_range(Into, make_pointer_range(*Block));
      if (Loop *Inner = Host.loopAfter(Block); Inner && Host.isStepped(Inner))
        listInstructions(Inner, Into);
      else if (Inner)
        for (BasicBlock *Each : Inner->blocks())
          append_range(Into, make_pointer_range(*Each));
    }
  }

  StepPlan &addStep(StepPlan::Kind Is, Instruction *At, const Expression &When,
                    std::string Explanation) {
    StepPlan &Step = Steps.emplace_back();
    Step.Is = Is;
    Step.At = At;
    Step.When = When;
    Step.Explanation = std::move(Explanation);
    return Step;
  }

  Error planLevel(const Loop *Level) {
    for (BasicBlock *Block : Host.blocksOf(Level)) {
      // Planning adds host values to the first block.
      for (Instruction *I : to_vector(make_pointer_range(*Block)))
        TRY(visit(*I));
      if (Loop *Inner = Host.loopAfter(Block); Inner && Host.isStepped(Inner))
        TRY(planLoop(Inner));
      else if (Inner)
        putOffLoop(Inner);
    }
    return Error::success();
  }

  Error visit(Instruction &I) {
    ArrayBuiltin Which = arrayBuiltinOf(&I);
    if (Which == ArrayBuiltin::Require)
      return planCheck(cast<CallInst>(I));
    if (Which == ArrayBuiltin::Reserve)
      reserve(cast<CallInst>(I));
    else if (isStatement(Which))
      addStatement(With.Code.Statements.at(cast<CallInst>(&I)));
    else if (builtinOf(&I) == Builtin::Report)
      Faults.push_back({Action::Kind::Run, &I});
    else if (Which == ArrayBuiltin::None && runsOnce(I)) {
      Pending.Actions.push_back({Action::Kind::Run, &I});
      Pending.note(I);
    }
    return Error::success();
  }

  /// Arithmetic on what a step has loaded costs that step next to nothing, so it goes there too.
  bool runsOnce(Instruction &I) const {
    if (I.isTerminator() || isa<PHINode, AllocaInst>(I) || readsParameter(I))
      return false;
    if (I.mayReadOrWriteMemory() || I.mayHaveSideEffects())
      return true;
    return !I.getType()->isPointerTy() && !isa<PtrToIntInst>(I) &&
           any_of(I.operands(), [&](Value *Operand) { return Pending.Results.contains(Operand); });
  }

  void putOffLoop(Loop *Inner) {
    Pending.Actions.push_back({Action::Kind::RunLoop, nullptr, Inner});
    for (BasicBlock *Block : Inner->blocks())
      for (Instruction &I : *Block)
        Pending.note(I);
    for (PHINode &Phi : Inner->getUniqueExitBlock()->phis())
      Pending.note(Phi);
  }

  Error planCheck(CallInst &Check) {
    Expression Holds = *Host.of(Check.getArgOperand(RequireHolds));
    StringRef Problem = textOperand(Check, RequireProblem);
    std::vector<Expression> Details;
    for (Value *Detail : drop_begin(Check.args(), RequireFirst))
      if (HostTranslator::Maybe Known = Host.of(Detail))
        Details.push_back(*Known);
    if (all_of(Details, [](const Expression &Each) { return Each.is(0); }))
      Details.clear();
    Reach Runs = Host.overall(Check.getParent());
    if (Holds.is(0) && Runs.IsExact && Runs.Host.is(1) && Problem != IndexProblem) {
      bool AreKnown = Details.size() == 2 && Details[0].constant() && Details[1].constant();
      return errorAt(Check, Problem + (AreKnown ? ": extents " + itostr(Details[0].Number) +
                                                      " and " + itostr(Details[1].Number)
                                                : ""));
    }
    With.require(Holds, Check, Problem, std::move(Details));
    return Error::success();
  }

  void reserve(CallInst &Reservation) {
    Expression When = Host.inRound(Reservation.getParent()).Host;
    if (auto Found = Lodgings.find(&Reservation); Found != Lodgings.end())
      When = andThen(When, !Found->second.When);
    With.Memory.reserve(Reservation.getArgOperand(0), reservedBytes(Reservation, Host), When,
                        Steps.size());
  }

  bool mayNeedPending(Value *Used, SmallPtrSetImpl<Value *> &Seen) {
    auto *I = dyn_cast<Instruction>(Used);
    if (!I || !Seen.insert(I).second || Host.of(I) || arrayBuiltinOf(I) == ArrayBuiltin::Result)
      return false;
    // The choice of a phi may depend on any branch before it.
    if (isa<PHINode>(I))
      return Host.startOf(Host.levelOf(I->getParent())) != I->getParent();
    return Pending.Results.contains(I) || isa<AllocaInst>(I) ||
           any_of(I->operands(), [&](Value *Operand) { return mayNeedPending(Operand, Seen); });
  }

  bool mayPassPending(const Statement &Next) {
    SmallPtrSet<Value *, 32> Seen;
    bool OnlyReads = arrayBuiltinOf(Next.At) == ArrayBuiltin::Evaluate;
    return !Pending.WritesArrays && (OnlyReads || !Pending.ReadsArrays) &&
           Host.inRound(Next.At->getParent()).IsExact &&
           none_of(Next.At->args(), [&](Value *Operand) { return mayNeedPending(Operand, Seen); });
  }

  void addStatement(const Statement &Next) {
    if (!Pending.Actions.empty() && !mayPassPending(Next))
      planScalarCode();
    if (BasicBlock *Own = Host.leaderOf(Next.At->getParent()); Own != Leader) {
      planRun();
      Statements->forgetResults();
      Leader = Own;
    }
    auto Found = Lodgings.find(Next.At);
    bool IsLodged = Found != Lodgings.end();
    if (!IsLodged && arrayBuiltinOf(Next.At) != ArrayBuiltin::Dispatch)
      return Run.push_back(Next);
    planRun();
    Expression When = Host.inRound(Leader).Host;
    if (IsLodged && !Next.Target)
      planDispatch(Next, andThen(When, Found->second.When), &Found->second);
    When = andThen(When, IsLodged ? !Found->second.When : 1);
    if (Next.Target && !When.is(0))
      Statements->plan(Next, When);
    else if (!When.is(0))
      planDispatch(Next, When, nullptr);
    Statements->forgetResults();
  }

  void planDispatch(const Statement &Each, const Expression &When, const Lodging *Elsewhere) {
    StepPlan &Step =
        addStep(StepPlan::Kind::Dispatch, Each.At, When,
                linesOf(Each.At) + ": " + textOperand(*Each.At, DispatchPurpose).str() +
                    (Elsewhere ? ", in the target itself" : "") +
                    (Elsewhere && !Elsewhere->When.is(1) ? " if that is dense and apart" : ""));
    Step.Stores = {{Each.Source, Each.Source}};
    if (Each.Capture)
      Step.Captures.push_back(Each.Capture);
    if (Elsewhere)
      Step.Lodging = {Elsewhere->Temporary, Elsewhere->Target};
  }

  void planRun() {
    if (!Run.empty())
      Statements->plan(std::exchange(Run, {}), Host.inRound(Leader).Host);
  }

  Expression conditionOf(const Action &Each) {
    if (Each.Is == Action::Kind::EndRound)
      return Host.again(Each.Around).IsExact ? Host.again(Each.Around).Host : 1;
    return Host.inRound(Each.I ? Each.I->getParent() : Each.Around->getLoopPreheader()).Host;
  }

  void planScalarCode(std::string What = "runs scalar code once") {
    planRun();
    Waiting Due = std::exchange(Pending, {});
    if (Due.Actions.empty())
      return;
    if (Due.WritesArrays)
      Statements->forgetResults();
    Expression When = 0;
    std::vector<Instruction *> Places;
    for (const Action &Each : Due.Actions) {
      When = either(When, conditionOf(Each));
      Places.push_back(Each.I ? Each.I : Each.Around->getLoopLatch()->getTerminator());
    }
    if (const Action &Last = Due.Actions.back(); Last.Is == Action::Kind::EndRound)
      What += Host.again(Last.Around).IsExact ? ", and keeps values for the next round"
                                              : ", and decides whether the loop goes on";
    addStep(StepPlan::Kind::Scalar, Places.back(), When, linesOf(Places) + ": " + What).Actions =
        std::move(Due.Actions);
  }

  Error planLoop(Loop *Inner) {
    BasicBlock *Preheader = Inner->getLoopPreheader();
    Reach Again = Host.again(Inner);
    StepLoop Outline{{}, {}, Again.Host, std::nullopt};
    bool NeedsDevice = !Again.IsExact;
    for (PHINode &Phi : Inner->getHeader()->phis()) {
      if (std::optional<unsigned> Number = Host.variableOf(&Phi))
        Outline.Variables.push_back(
            {*Number, *Host.of(Phi.getIncomingValueForBlock(Preheader)),
             *Host.of(Phi.getIncomingValueForBlock(Inner->getLoopLatch()))});
      else
        NeedsDevice = true;
    }
    if (!Again.IsExact) {
      Outline.RunningAt = With.Result.RunningAt[Inner] = With.Memory.addSlot(4);
      if (!Again.Host.uses(Expression::Op::Variable))
        Outline.Again = 1;
    }

    if (NeedsDevice)
      Pending.Actions.push_back({Action::Kind::Enter, nullptr, Inner});
    planScalarCode();
    size_t Position = Steps.size();
    Instruction *At = Inner->getLoopLatch()->getTerminator();
    addStep(StepPlan::Kind::Control, At, Host.inRound(Preheader).Host,
            linesOf(At) + (Again.IsExact ? ": the host counts its rounds"
                                         : ": the device decides when it ends"))
        .Outline.Loop = std::move(Outline);
    TRY(planLevel(Inner));
    if (NeedsDevice)
      Pending.Actions.push_back({Action::Kind::EndRound, nullptr, Inner});
    planScalarCode();
    Steps[Position].BodySteps = Steps.size() - Position - 1;
    return Error::success();
  }

  const Planning &With;
  Flow &Host;
  std::vector<StepPlan> &Steps;
  std::unique_ptr<StatementPlanner> Statements;
  DenseMap<const Instruction *, Lodging> Lodgings;
  /// Statements that are yet to be planned, and the leader of their blocks. They come before
  /// Pending.
  std::vector<Statement> Run;
  BasicBlock *Leader = nullptr;
  Waiting Pending;
  std::vector<Action> Faults;
};

} // namespace

Error planSteps(const Planning &With) { return Sequencer(With).run(); }

} // namespace vkkc::arrays
