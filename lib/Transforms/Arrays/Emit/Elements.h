// Code for the nodes of a step, at a few points at a time.
#pragma once

#include "Arrays/Graph.h"
#include "Arrays/Sequence/StepFunction.h"
#include "vkkc/IR/HostTranslator.h"

#include <llvm/IR/IRBuilder.h>

#include <map>

namespace vkkc::arrays {

/// A point that is outside its row has the column of another, so that reading it is safe.
struct Point {
  llvm::Value *Column = nullptr;
  llvm::Value *IsInside = nullptr;
};

/// Some points of one row, or by default just the point at Indices.
struct Batch {
  /// Of the row's first point.
  Values Indices;
  std::vector<Point> Points{Point()};
  llvm::Value *HasPoints = nullptr;
  /// The points in the rows before this one.
  llvm::Value *RowStart = nullptr;
  /// The row runs along FirstAxis if IsReversed, and otherwise along the last axis.
  unsigned FirstAxis = 0;
  llvm::Value *IsReversed = nullptr;
  /// If IsWide, each Width points are all inside or all outside, and each of Wide has them side by
  /// side, aligned to their size.
  llvm::Value *IsWide = nullptr;
  unsigned Width = 1;
  std::vector<const Node *> Wide = {};
};

/// An element lives in a variable of its own, which is put in registers later.
class Elements {
public:
  /// Copies maps the kernel's values to the step's.
  Elements(llvm::IRBuilderBase &B, StepFunction &Copies, HostTranslator &Host, Batch Where)
      : B(B), Copies(Copies), Host(Host), Where(std::move(Where)) {}

  const Batch &batch() const { return Where; }
  /// Reads them at every point, with wide accesses where it can.
  void fetch(llvm::ArrayRef<const Node *> Loads);
  /// A row's reduction must have been given with `define`.
  llvm::Value *at(const Node *Of, unsigned Which);
  void define(const Node *Of, llvm::Value *Variable);
  llvm::Value *address(const Node *Load, unsigned Which);
  /// Writes the variables, one for each point from First on, with one wide access.
  void storeWide(const Node *Target, unsigned First, llvm::ArrayRef<llvm::Value *> Variables);
  /// Reduction's elements at the points that are inside, combined into a new variable.
  llvm::Value *combinePoints(const Node *Reduction);

private:
  Values indicesAt(unsigned Which);
  llvm::Value *gather(const Node *Of, unsigned Which);
  llvm::Value *fold(const Node *Of, unsigned Which);
  llvm::Value *choose(const Node *Of, unsigned Which);
  llvm::Value *rowOffset(const Node *Of);
  llvm::Value *offsetInRow(const Node *Of, unsigned Which);
  void loadWide(const Node *Load, unsigned First);

  llvm::IRBuilderBase &B;
  StepFunction &Copies;
  HostTranslator &Host;
  Batch Where;
  std::map<std::pair<const Node *, unsigned>, llvm::Value *> Made;
};

llvm::Value *newElement(llvm::IRBuilderBase &B, const Node *Like);
void copyElement(llvm::IRBuilderBase &B, const Node *Like, llvm::Value *To, llvm::Value *From);
/// A new variable with what Of's function gives for the Operands.
llvm::Value *callElementFunction(llvm::IRBuilderBase &B, const Node *Of, Values Operands);
/// Total becomes its combination with More.
void accumulate(llvm::IRBuilderBase &B, const Node *Reduction, llvm::Value *Total,
                llvm::Value *More);

/// Emits Body under Condition, and leaves B after it.
void emitIf(llvm::IRBuilderBase &B, llvm::Value *Condition, llvm::function_ref<void()> Body);
void emitIfElse(llvm::IRBuilderBase &B, llvm::Value *Condition, llvm::function_ref<void()> Then,
                llvm::function_ref<void()> Else);

/// `for (I = Start; I < End; I = Body(I))`, unsigned. Returns the last I.
llvm::Value *emitLoop(llvm::IRBuilderBase &B, llvm::Value *Start, llvm::Value *End,
                      llvm::function_ref<llvm::Value *(llvm::Value *)> Body);

} // namespace vkkc::arrays
