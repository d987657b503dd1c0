#include "vkkc/Transforms/Globals.h"

#include "Globals/HostWrites.h"
#include "Globals/Interpreter.h"
#include "Globals/Marks.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"
#include "vkkc/IR/SourceNotes.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;

namespace vkkc {
namespace {

/// Null unless it is a mutable variable whose contents the module decides.
GlobalVariable *asMutable(GlobalValue *Global) {
  auto *Variable = dyn_cast<GlobalVariable>(Global);
  return Variable && (!Variable->isConstant() || isFrozen(Variable)) &&
                 Variable->hasInitializer() && !Variable->isExternallyInitialized() &&
                 !isSharedArray(Variable) && !isOfInvocation(*Variable)
             ? Variable
             : nullptr;
}

bool isGuard(const GlobalValue &Global) { return Global.getName().starts_with("_ZGV"); }

/// In the order in which a program would run them, and one for each variable.
std::vector<Function *> takeConstructors(Module &M) {
  GlobalVariable *List = M.getNamedGlobal("llvm.global_ctors");
  if (!List)
    return {};
  auto Entries = map_to_vector(List->getInitializer()->operands(),
                               [](Value *Each) { return cast<Constant>(Each); });
  stable_sort(Entries, [](Constant *First, Constant *Second) {
    return cast<ConstantInt>(First->getOperand(0))->getZExtValue() <
           cast<ConstantInt>(Second->getOperand(0))->getZExtValue();
  });
  std::vector<Function *> Constructors;
  for (Constant *Each : Entries) {
    auto *F = cast<Function>(Each->getOperand(1));
    if (!F->getName().starts_with("_GLOBAL__"))
      Constructors.push_back(F);
    else
      for (CallInst *Call : snapshot<CallInst>(*F))
        Constructors.push_back(Call->getCalledFunction());
  }
  List->eraseFromParent();
  return Constructors;
}

void runConstructor(Function &Constructor, const PassContext &Context) {
  std::string Obstacle = toString(evaluateCall(Constructor, Context.Passes));
  SetVector<GlobalValue *> Reached = globalsReachedFrom(Constructor);
  // Its destructors too, which run only after the last kernel.
  Constructor.addFnAttr(InitializerMark);
  for (GlobalValue *Each : Reached)
    if (Each->getName().starts_with("__cxx_global_array_dtor"))
      cast<Function>(Each)->addFnAttr(InitializerMark);
  if (Obstacle.empty())
    return;
  for (GlobalValue *Each : Reached)
    if (GlobalVariable *Variable = asMutable(Each);
        Variable &&
        findWrite(*Variable, Context.Passes, [&](Function &F) { return Reached.contains(&F); }))
      Variable->addAttribute(ObstacleMark, Obstacle);
}

/// Where the code that a guard protects starts, or null.
BasicBlock *guardedBlock(LoadInst &Test) {
  using namespace PatternMatch;
  BasicBlock *Then = nullptr, *Else = nullptr;
  ICmpInst::Predicate Relation{};
  if (!match(Test.getParent()->getTerminator(),
             m_Br(m_ICmp(Relation, m_Specific(&Test), m_Zero()), Then, Else)))
    return nullptr;
  return Relation == ICmpInst::ICMP_EQ ? Then : Else;
}

std::vector<LoadInst *> guardTestsOf(Function &F) {
  std::vector<LoadInst *> Tests = snapshot<LoadInst>(F);
  erase_if(Tests, [](LoadInst *Each) {
    auto *Guard = dyn_cast<GlobalVariable>(Each->getPointerOperand());
    return !Guard || !isGuard(*Guard) || !asMutable(Guard) || !obstacleOf(*Guard).empty();
  });
  return Tests;
}

void initializeStatics(Function &F, const PassContext &Context) {
  if (guardTestsOf(F).empty())
    return;
  Context.Passes.run(Optimizer::List::CleanUp, F);
  for (LoadInst *Test : guardTestsOf(F)) {
    auto *Guard = cast<GlobalVariable>(Test->getPointerOperand());
    std::string Name = "_Z" + Guard->getName().drop_front(strlen("_ZGV")).str(), Obstacle;
    if (BasicBlock *Start = guardedBlock(*Test); Guard->getInitializer()->isNullValue())
      Obstacle = Start ? toString(evaluateUntilSet(*Start, *Guard, Context.Passes))
                       : "its initialization cannot be found";
    if (Obstacle.empty()) {
      replaceAndErase(Test, ConstantInt::get(Test->getType(), 1));
      continue;
    }
    Guard->addAttribute(ObstacleMark, Obstacle);
    if (GlobalVariable *Variable = F.getParent()->getNamedGlobal(Name))
      Variable->addAttribute(ObstacleMark, Obstacle);
  }
  Context.Passes.run(Optimizer::List::CleanUp, F);
}

} // namespace

void evaluateGlobals(Function &Body, const PassContext &Context) {
  if (none_of(globalsReachedFrom(Body), asMutable))
    return;
  for (Function *Constructor : takeConstructors(Context.M))
    runConstructor(*Constructor, Context);
  // A static object may lead to more functions, through its virtual table.
  for (SetVector<Function *> Done;;) {
    size_t Before = Done.size();
    for (GlobalValue *Each : globalsReachedFrom(Body))
      if (auto *F = dyn_cast<Function>(Each))
        Done.insert(F);
    if (Done.size() == Before)
      break;
    for (Function *F : drop_begin(Done, Before))
      initializeStatics(*F, Context);
  }

  SetVector<GlobalValue *> Reached = globalsReachedFrom(Body);
  auto IsHostCode = [&](Function &F) {
    return !Reached.contains(&F) && !F.hasFnAttribute(InitializerMark);
  };
  for (GlobalValue *Each : Reached) {
    GlobalVariable *Variable = asMutable(Each);
    if (!Variable || !obstacleOf(*Variable).empty())
      continue;
    if (!isFrozen(Variable) && !isDeclaredConst(*Variable))
      if (Instruction *Write = findWrite(*Variable, Context.Passes, IsHostCode))
        warnAt(*Write, "this may write '" + demangle(Variable->getName()) + "', but the kernel '" +
                           Context.Description.Name +
                           "' sees only its first value; mark it [[vkk::device]], or pass it as a "
                           "parameter");
    Variable->addAttribute(FrozenMark);
    Variable->setConstant(true);
  }
}

} // namespace vkkc
