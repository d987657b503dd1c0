// The code of each schedule. A step's second axis of workgroups counts the parts of the depth.
#pragma once

#include "Arrays/Emit/EmitStep.h"
#include "Arrays/Products/Chain.h"
#include "Arrays/Products/Run.h"

namespace vkkc::arrays {

/// Through shared memory and registers.
Grid emitTiled(const Coder &Code, const Product &Of, const Destination &Into);

/// Straight from memory, for a product that could reuse few of its elements.
Grid emitDirect(const Coder &Code, const Product &Of, const Destination &Into);

/// Two tiled products with the row reductions between them.
Grid emitChain(const Coder &Code, const Chain &Of, const Destination &Into);

/// A cooperative multiply-add that some devices offer, and the workgroup to use it in.
struct MatrixPlan {
  unsigned Rows;
  unsigned Columns;
  unsigned Depth;
  unsigned Invocations;

  /// Whether the device's subgroups divide the workgroup as the schedule needs.
  Expression suitsDevice() const;
};

/// The best first; none unless the product has a Component.
std::vector<MatrixPlan> matrixPlansFor(const Product &Of);

/// In place of emitTiled, on a device that has the shape.
Grid emitMatrices(const Coder &Code, const Product &Of, const MatrixPlan &Shape,
                  const Destination &Into);

/// For a step of the kind Tiled, Direct or Chain. With a Shape, in place of the tiled schedule.
Grid emitProductStep(StepFunction &Into, const StepPlan &Step, HostTranslator &Host,
                     const MatrixPlan *Shape = nullptr);

/// The tile that a workgroup takes, and its part of the depth.
struct Assignment {
  /// Of every axis, with only the batch's set.
  Values Indices;
  Int FirstRow;
  Int FirstColumn;
  Int Start;
  Int End;
  Expression Groups;
};

Assignment assignTile(const Coder &Code, const Product &Of, const Expression &Height,
                      const Expression &Width, const Expression &Parts);

} // namespace vkkc::arrays
