#include "Structure/ParkedValues.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/SSAUpdater.h>

using namespace llvm;

namespace vkkc {
namespace {

constexpr StringLiteral Forgets = "vkk.forgets", Selects = "vkk.selects";

/// Undefined stores end a variable's life on the paths that only a selector rules out.
void forget(AllocaInst *Variable, Instruction *Before) {
  IRBuilder<>(Before)
      .CreateStore(PoisonValue::get(Variable->getAllocatedType()), Variable)
      ->setMetadata(Forgets, MDNode::get(Before->getContext(), {}));
}

/// Else the search for its values would go on to the entry, along the paths that skip sections.
/// A value that goes round a loop is also stored before it, so only a selector can pass that point.
void forgetBeforeAllUses(AllocaInst *Variable, DominatorTree &Dominators, const LoopInfo &Loops) {
  BasicBlock *Start = nullptr;
  for (User *Each : Variable->users())
    if (BasicBlock *Block = cast<Instruction>(Each)->getParent();
        Dominators[Block] && !cast<Instruction>(Each)->hasMetadata(Forgets))
      Start = Start ? Dominators.findNearestCommonDominator(Start, Block) : Block;
  if (Loop *Around = Loops.getLoopFor(Start); Around && Variable->hasMetadata(Selects))
    Start = Dominators[Around->getOutermostLoop()->getHeader()]->getIDom()->getBlock();
  if (Start && !Start->isEntryBlock())
    forget(Variable, Start->getFirstNonPHI());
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
  Variables.push_back(createVariable(F, Type::getInt32Ty(F.getContext()), "selector"));
  Variables.back()->setMetadata(Selects, MDNode::get(F.getContext(), {}));
  return Variables.back();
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

// For each variable, LLVM's mem2reg would walk all that its stores dominate. This walks only the
// blocks in which it is live.
void ParkedValues::restore() {
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  SmallVector<PHINode *> Phis;
  for (AllocaInst *Variable : Variables) {
    forgetBeforeAllUses(Variable, Dominators, Loops);
    SSAUpdater Updater(&Phis);
    auto Accesses = map_to_vector(Variable->users(), [](User *U) { return cast<Instruction>(U); });
    LoadAndStorePromoter(Accesses, Updater, Variable->getName()).run(Accesses);
    Variable->eraseFromParent();
  }
  for (bool Changed = true; std::exchange(Changed, false);)
    for (PHINode *&Phi : Phis)
      if (Value *Same =
              Phi ? simplifyInstruction(Phi, {F.getDataLayout(), nullptr, &Dominators}) : nullptr) {
        replaceAndErase(std::exchange(Phi, nullptr), Same);
        Changed = true;
      }
}

} // namespace vkkc
