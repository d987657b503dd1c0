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
  Int Length = Code.index(ceilDiv(Of.Depth.Count, Parts * PartGranule) * PartGranule);
  Int Start = Code.id(codes::id_kind::group_id, 1) * Length;
  return {Indices,
          Row * Code.fixed(Height),
          Column * Code.fixed(Width),
          Start,
          (Start + Length).atMost(Code.index(Of.Depth.Count)),
          Of.Batch.Count * Down * Across};
}

} // namespace vkkc::arrays
