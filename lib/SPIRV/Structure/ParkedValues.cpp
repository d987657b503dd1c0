#include "Structure/ParkedValues.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

using namespace llvm;

namespace vkkc {
namespace {

/// Undefined stores end a variable's life on the paths that only a selector rules out.
void forget(AllocaInst *Variable, Instruction *Before) {
  IRBuilder<>(Before).CreateStore(PoisonValue::get(Variable->getAllocatedType()), Variable);
}

} // namespace

ParkedValues::ParkedValues(Function &F) : F(F) {
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  for (BasicBlock &Block : F)
    if (Loop *Around = Loops.getLoopFor(&Block))
      Headers[&Block] = Around->getHeader();
  for (PHINode *Phi : snapshot<PHINode>(F)) {
    AllocaInst *Variable = addVariable(*Phi);
    forget(Variable, Dominators[Phi->getParent()]->getIDom()->getBlock()->getTerminator());
    for (auto [Incoming, From] : zip(Phi->incoming_values(), Phi->blocks()))
      new StoreInst(Incoming, Variable, From->getTerminator());
    replaceAndErase(Phi,
                    new LoadInst(Phi->getType(), Variable, "", Phi->getParent()->getFirstNonPHI()));
  }
}

AllocaInst *ParkedValues::addSelector() {
  return Variables.emplace_back(createVariable(F, Type::getInt32Ty(F.getContext()), "selector"));
}

AllocaInst *ParkedValues::addVariable(const Instruction &For) {
  return Variables.emplace_back(createVariable(F, For.getType(), For.getName()));
}

void ParkedValues::parkStranded() {
  DominatorTree Dominators(F);
  for (Instruction *I : snapshot(F)) {
    AllocaInst *Variable = nullptr;
    for (Use &U : make_early_inc_range(I->uses())) {
      auto *Reader = cast<Instruction>(U.getUser());
      if (Dominators.dominates(I->getParent(), Reader->getParent()))
        continue;
      if (!Variable) {
        Variable = addVariable(*I);
        new StoreInst(I, Variable, I->getNextNode());
        if (BasicBlock *Header = Headers.lookup(I->getParent()))
          forget(Variable, &Header->front());
      }
      U.set(new LoadInst(I->getType(), Variable, "",
                         isMergeMark(Reader->getPrevNode()) ? Reader->getPrevNode() : Reader));
    }
  }
}

void ParkedValues::restore() {
  DominatorTree Dominators(F);
  PromoteMemToReg(Variables, Dominators);
}

} // namespace vkkc
