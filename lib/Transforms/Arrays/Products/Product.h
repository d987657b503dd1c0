// A reduction seen as a matrix product: total(batch, row, column) over depth of a term whose left
// factors lack the columns and whose right factors lack the rows.
#pragma once

#include "Arrays/Products/Words.h"
#include "vkk/kernel/builtin_codes.h"
#include "vkkc/IR/HostTranslator.h"
#include "vkkc/Transforms/PassContext.h"

namespace vkkc::arrays {

/// Some axes that are walked as one, with the last the fastest.
struct AxisGroup {
  std::vector<unsigned> Axes;
  std::vector<Expression> Extents;
  Expression Count = 1;

  bool empty() const { return Axes.empty(); }
};

struct Side {
  /// The rows or the columns.
  AxisGroup Own;
  std::vector<Worded> Factors;
  /// Its elements are closer in memory along the depth than along its own axes.
  Expression RunsAlongDepth = 1;
  /// The 8- or 16-bit elements, if its one factor only widens those.
  const Node *Narrow = nullptr;

  std::vector<const Node *> roots() const;
};

struct Product {
  /// Its node is the reduction.
  Worded Total;
  /// The extents of the axes in scope, and then of the reduced ones.
  Values Scope;
  AxisGroup Batch;
  AxisGroup Depth;
  Side Left;
  Side Right;
  /// What the term needs that varies only with the batch.
  std::vector<Worded> Uniforms;
  /// Takes the words of a total, the left and right factors and the uniforms, and adds their term.
  llvm::Function *AddTerm = nullptr;
  /// It is a sum of one left factor times one right factor, all of the total's type.
  bool IsPlain = false;
  /// Of both sides' narrow elements, if cooperative matrices give the same sum.
  std::optional<vkk::builtin::matrix_component> Component;

  const Node *reduction() const { return Total.Of; }
  unsigned outerRank() const { return Scope.size() - Depth.Axes.size(); }
};

/// Where two operands of a reduction's elements meet, with a bit for each axis that only one has.
struct Meeting {
  const Node *Map;
  std::uint64_t LeftAxes;
  std::uint64_t RightAxes;

  Meeting mirrored() const { return {Map, RightAxes, LeftAxes}; }
};

class ProductFinder {
public:
  ProductFinder(const PassContext &Context, HostTranslator &Host) : Context(Context), Host(Host) {}

  /// Outer has the extents of the axes in scope. The columns are the side with the last of them.
  std::optional<Product> find(const Node *Reduction, const Values &Outer) const;

  /// The best first: those with axes on both sides, and of those the outermost.
  static std::vector<Meeting> meetingsOf(const Node *Reduction, unsigned OuterRank);
  /// Axes that are on neither side of At count as the batch.
  std::optional<Product> split(const Node *Reduction, const Values &Outer, const Meeting &At) const;

private:
  const PassContext &Context;
  HostTranslator &Host;
};

/// A bit for each of the Rank axes in scope along which the node is known to read memory in order.
std::uint64_t denseAxesOf(const Node *Of, unsigned Rank, HostTranslator &Host);

/// What is reached from Roots through maps alone, and is no map.
std::vector<const Node *> leavesOf(llvm::ArrayRef<const Node *> Roots);

} // namespace vkkc::arrays
