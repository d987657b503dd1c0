#include "Calls/CallGraph.h"

#include "vkkc/IR/Rewriting.h"

using namespace llvm;

namespace vkkc {

bool mayReachBody(const CallInst &Call) {
  const Function *Callee = Call.getCalledFunction();
  return Call.isIndirectCall() || (Callee && !Callee->isDeclaration());
}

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
  for (size_t Index = 0; Index < Work.size(); ++Index)
    for (Function *Callee : calleesOf(*Work[Index]))
      if (!Callee->isDeclaration() && Sites[Callee]++ == 0)
        append_range(Work, callsWithBodies(*Callee));
}

bool isRecursive(Function &F) { return CallGraph(callsWithBodies(F)).countCallsOf(&F) != 0; }

} // namespace vkkc
