#include "Arrays/Products/EmitProduct.h"

#include "Arrays/Products/Schedules.h"

using namespace llvm;

namespace vkkc::arrays {

Grid emitProductStep(StepFunction &Into, const StepPlan &Step, HostTranslator &Host,
                     const MatrixPlan *Shape) {
  IRBuilder<> B(Into.beginBody());
  Coder Code(B, Into, Host);
  Destination Results{{}, Step.Finish.Target, Step.Finish.Source, Step.Finishes, Step.Keeps};
  for (const Store &Each : Step.Stores)
    Results.Stored.push_back(Each.Target);
  if (Step.Is == StepPlan::Kind::Chain)
    return emitChain(Code, *Step.Chained, Results);
  if (Step.Is == StepPlan::Kind::Direct)
    return emitDirect(Code, *Step.Multiplied, Results);
  return Shape ? emitMatrices(Code, *Step.Multiplied, *Shape, Results)
               : emitTiled(Code, *Step.Multiplied, Results);
}

Assignment assignTile(const Coder &Code, const Product &Of, const Expression &Height,
                      const Expression &Width, const Expression &Parts) {
  Expression Down = ceilDiv(Of.Left.Own.Count, Height);
  Expression Across = ceilDiv(Of.Right.Own.Count, Width);
  auto [Row, Column] = Code.divide(Code.id(codes::id_kind::group_id), Across);
  Values Indices(Of.Scope.size(), *Code.index(0));
  if (!Of.Batch.empty()) {
    auto [Batch, InBatch] = Code.divide(Row, Down);
    Indices = Code.place(Indices, Of.Batch, Batch);
    Row = InBatch;
  }
  // There are no more parts than granules, and the first parts take those that are left over.
  Expression Granules = ceilDiv(Of.Depth.Count, PartGranule);
  Int Spare = Code.index(combine(Expression::Op::Mod, Granules, Parts));
  auto StartOf = [&](Int Part) {
    return (Part * Code.index(Granules / Parts) + Part.atMost(Spare)) * PartGranule;
  };
  Int Part = Code.id(codes::id_kind::group_id, 1);
  Int Depth = Code.index(Of.Depth.Count);
  return {Indices,
          Row * Code.fixed(Height),
          Column * Code.fixed(Width),
          Parts.is(1) ? Code.index(0) : StartOf(Part),
          Parts.is(1) ? Depth : StartOf(Part + 1).atMost(Depth),
          Of.Batch.Count * Down * Across};
}

} // namespace vkkc::arrays
