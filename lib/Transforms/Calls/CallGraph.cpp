#include "Calls/CallGraph.h"

#include "vkkc/IR/Rewriting.h"

using namespace llvm;

namespace vkkc {

SmallVector<Function *, 4> calleesOf(const CallInst &Call) {
  if (Function *Callee = Call.getCalledFunction())
    return {Callee};
  SmallVector<Function *, 4> Callees;
  if (const MDNode *Note = Call.getMetadata(LLVMContext::MD_callees))
    for (const MDOperand &Each : Note->operands())
      Callees.push_back(mdconst::extract<Function>(Each));
  return Callees;
}

std::vector<CallInst *> callsWithBodies(Function &F) {
  std::vector<CallInst *> Calls = snapshot<CallInst>(F);
  erase_if(Calls, [](CallInst *Call) { return !mayReachBody(*Call); });
  return Calls;
}

CallGraph::CallGraph(ArrayRef<CallInst *> Calls) {
  std::vector<CallInst *> Work = Calls;
  for (size_t Index = 0; Index < Work.size(); ++Index) {
    SmallVector<Function *, 4> Callees = calleesOf(*Work[Index]);
    if (Work[Index]->isIndirectCall()) {
      ++IndirectSites[Work[Index]->getMetadata(LLVMContext::MD_callees)];
      Indirect.insert(Callees.begin(), Callees.end());
    }
    for (Function *Callee : Callees)
      if (!Callee->isDeclaration() && Sites[Callee]++ == 0)
        append_range(Work, callsWithBodies(*Callee));
  }
}

unsigned CallGraph::countCallsLike(const CallInst &Call) const {
  return IndirectSites.lookup(Call.getMetadata(LLVMContext::MD_callees));
}

bool isRecursive(Function &F) { return CallGraph(callsWithBodies(F)).countCallsOf(&F) != 0; }

} // namespace vkkc
