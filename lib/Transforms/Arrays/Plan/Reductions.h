// The steps that put reductions in the scratch buffer, products among them.
#pragma once

#include "Arrays/Plan/Overlap.h"
#include "Arrays/Plan/StepList.h"
#include "Arrays/Products/Chain.h"

#include <map>

namespace vkkc::arrays {

class ReductionPlanner {
public:
  ReductionPlanner(const Planning &With, const Overlap &Hazards, StepList &List)
      : Nodes(With.Code.Nodes), Host(With.Host), Memory(With.Memory), Steps(With.Result.Steps),
        Hazards(Hazards), List(List), Products(With.Context, Host) {}

  /// Source with each reduction replaced by a load of its result. Scope has the extents of its
  /// axes.
  const Node *store(const Node *Source, const Values &Scope, const Statement &Of,
                    const Expression &When);

  /// Source with one product stored, if that leaves it with reductions along its rows only, and
  /// those are of that product. Otherwise Source.
  const Node *storeProductOfRows(const Statement &Each);

  /// As `store`, for an assignment's source. The steps of its last reduction make the assignment
  /// too, if that has a result for each element; it also returns the condition under which they do.
  std::pair<const Node *, Expression> storeAndFinish(const Statement &Each, const Expression &When);

  /// Whether only reductions write the region. If so, none will again, so that scalar code may read
  /// it at any later time.
  bool freeze(llvm::Value *Region);
  void noteWrite(const Node *Target);
  /// Once the steps of some statements have their whole conditions.
  void endGroup();
  void forgetResults();

private:
  /// A reduction's result in the scratch buffer, which is there and current if IsValid.
  struct StoredReduction {
    Values Outer;
    llvm::Value *Region;
    Expression IsValid;
    /// Scalar code may read it at any later time.
    bool IsFinal = false;
  };

  /// A product's result, which takes room only in launches that write it.
  struct ProductResult {
    Expression Bytes;
    std::vector<std::size_t> Steps;
  };

  /// Some steps that make one reduction, in the launches where When holds.
  struct Way {
    std::size_t First;
    std::size_t End;
    Expression When;
  };

  const Node *storeChains(const Node *Source, const Values &Scope, const Statement &Of,
                          const Expression &When);
  std::vector<const Node *> planChain(const Chain &Found, const Values &Outer, const Statement &Of,
                                      const Expression &When);
  const Node *storeOrShare(const Node *Reduction, const Values &Scope, const Statement &Of,
                           const Expression &When);
  /// Returns the result's region, which is not written if IsShared.
  llvm::Value *storeReduction(const Node *Reduction, const Values &Outer, const Statement &Of,
                              const Expression &When, const Expression &IsShared = 0);
  /// These return the number of parts.
  Expression planProduct(const Product &Found, const Node *Array, const Statement &Of,
                         const Expression &Runs, const std::string &Heading);
  Expression planTeams(const Node *Reduction, const Node *Array, const Values &Outer,
                       const Statement &Of, const Expression &Runs, const std::string &Explanation);
  void planJoin(Node Reduction, llvm::Value *Region, const Values &Outer, const Expression &Parts,
                const Statement &Of, const Expression &When, const std::string &Heading);
  Expression finish(const Statement &Each, const Node *Source, const Way &Last);
  const StoredReduction *find(const Node *Reduction, const Values &Outer) const;
  void remember(const Node *Reduction, StoredReduction Result);
  void noteReuse(llvm::Value *Region);

  Graph &Nodes;
  Flow &Host;
  Scratch &Memory;
  std::vector<StepPlan> &Steps;
  const Overlap &Hazards;
  StepList &List;
  ProductFinder Products;
  /// A reduction has a result for each spelling of its extents.
  std::map<const Node *, std::vector<StoredReduction>> Stored;
  /// The regions that only reductions write.
  llvm::SmallPtrSet<llvm::Value *, 16> Reduced;
  llvm::MapVector<llvm::Value *, ProductResult> ProductResults;
  /// Of the reduction that was planned last.
  std::vector<Way> LastWays;
};

} // namespace vkkc::arrays
