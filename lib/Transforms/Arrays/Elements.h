// Code for the nodes of a step, at a few points at a time.
#pragma once

#include "Graph.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

#include <map>

namespace vkkc::arrays {

/// The indices of an element. A point past the end has those of another, so that reading it is
/// safe.
struct Point {
  Values Indices;
  llvm::Value *Position = nullptr;
  llvm::Value *IsInside = nullptr;
};

/// An element lives in a variable of its own, which is put in registers later.
class Elements {
public:
  /// Copies maps the kernel's values to the step's.
  Elements(llvm::IRBuilderBase &B, llvm::ValueToValueMapTy &Copies, std::vector<Point> Points)
      : B(B), Copies(Copies), Points(std::move(Points)) {}

  const std::vector<Point> &points() const { return Points; }
  /// A row's reduction must have been given with `define`.
  llvm::Value *at(const Node *Of, unsigned Which);
  void define(const Node *Of, llvm::Value *Variable);
  llvm::Value *address(const Node *Load, unsigned Which);
  /// Reduction's elements at the points that are inside, combined into a new variable.
  llvm::Value *combinePoints(const Node *Reduction);

private:
  llvm::Value *copyOf(llvm::Value *Original) const;
  llvm::Value *offset(const Node *Of, unsigned Which);

  llvm::IRBuilderBase &B;
  llvm::ValueToValueMapTy &Copies;
  std::vector<Point> Points;
  std::map<std::pair<const Node *, unsigned>, llvm::Value *> Made;
};

llvm::Value *newElement(llvm::IRBuilderBase &B, const Node *Like);
void copyElement(llvm::IRBuilderBase &B, const Node *Like, llvm::Value *To, llvm::Value *From);
/// A new variable with what Of's function gives for the Operands.
llvm::Value *callElementFunction(llvm::IRBuilderBase &B, const Node *Of, Values Operands);

/// Emits Body under Condition, and leaves B after it.
void emitIf(llvm::IRBuilderBase &B, llvm::Value *Condition, llvm::function_ref<void()> Body);

/// `for (I = Start; I < End; I = Body(I))`, unsigned.
void emitLoop(llvm::IRBuilderBase &B, llvm::Value *Start, llvm::Value *End,
              llvm::function_ref<llvm::Value *(llvm::Value *)> Body);

} // namespace vkkc::arrays
