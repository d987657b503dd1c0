#include "vkkc/Transforms/Workarounds.h"

#include "vkkc/IR/Rewriting.h"

#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace vkkc {

void separateCarries(Function &Entry) {
  for (ICmpInst *Test : snapshot<ICmpInst>(Entry)) {
    CmpInst::Predicate Relation = CmpInst::BAD_ICMP_PREDICATE;
    Value *Compared = nullptr;
    Value *Added = nullptr;
    if (!match(Test, m_c_ICmp(Relation, m_Value(Compared),
                              m_c_Add(m_Deferred(Compared), m_Value(Added)))) ||
        (Relation != CmpInst::ICMP_UGT && Relation != CmpInst::ICMP_ULE))
      continue;
    // Inverting a constant costs nothing.
    if (isa<Constant>(Compared))
      std::swap(Compared, Added);
    IRBuilder<> B(Test);
    replaceAndErase(Test, B.CreateICmp(Relation, Compared, B.CreateNot(Added)));
  }
}

} // namespace vkkc
