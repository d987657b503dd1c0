// A workgroup's tile of a product, computed from shared memory in each invocation's registers.
#pragma once

#include "Arrays/Products/Run.h"
#include "Arrays/Products/Schedules.h"

namespace vkkc::arrays {

/// The neighbouring elements that one access to shared memory takes.
unsigned runLengthOf(llvm::ArrayRef<llvm::Type *> Words);
unsigned runLengthOf(const Product &Of);

/// Lines of elements in shared memory. Each word of the elements has a plane of its own.
class Panel {
public:
  /// Start counts 16 bytes. Width counts elements, with the padding.
  Panel(const Coder &Code, llvm::Value *Memory, Int Start, std::vector<llvm::Type *> Words,
        Int Lines, Int Width, unsigned RunLength);

  Int end() const { return Starts.back(); }
  /// The words of each element in a run.
  std::vector<Values> readRun(Int Line, Int Run) const;
  void writeRun(Int Line, Int Run, llvm::ArrayRef<Values> Elements) const;
  void write(Int Line, Int Column, const Values &Element) const;

private:
  llvm::Value *runAt(unsigned Plane, Int Line, Int Run) const;

  const Coder &Code;
  llvm::Value *Memory;
  std::vector<llvm::Type *> Words;
  unsigned RunLength;
  Int Pitch;
  std::vector<Int> Starts;
};

/// The rows or the columns of a tile. The invocations along it take runs of them in turn.
struct Edge {
  Int Lanes;
  Int Lane;
  /// That each invocation holds, and the most in any pipeline.
  Int Count;
  unsigned MaxCount;
  unsigned RunLength;

  Int length() const { return Lanes * Count; }
  /// Where an invocation's run number Which is, among all runs.
  Int run(Int Which) const { return Which * Lanes + Lane; }
  Int position(Int Which) const { return run(Which / RunLength) * RunLength + Which % RunLength; }
};

class Tile {
public:
  /// Indices has the batch. The totals start as the reduction's identity.
  Tile(const Coder &Code, const Product &Of, const TileShape &Shape, unsigned RunLength,
       Values Indices);

  /// The shared memory that `accumulate` takes for one side.
  static Expression stagingBytes(const Side &Part, const Expression &Length, const TileShape &Shape,
                                 unsigned RunLength);

  const Edge &rows() const { return Rows; }
  const Edge &columns() const { return Columns; }
  const Register &total(unsigned Row, unsigned Column) const {
    return Totals[Row * Columns.MaxCount + Column];
  }

  /// Adds the terms from Start to End along the depth, at least one, for the tile that starts at
  /// FirstRow and FirstColumn. If there is a Left, it holds that side already, from Start on.
  /// Otherwise both are staged, at the start of Memory. Others may still be reading those when this
  /// ends.
  void accumulate(Int FirstRow, Int FirstColumn, Int Start, Int End, llvm::Value *Memory,
                  const Panel *Left = nullptr) const;

  /// Calls Body in a loop, for each run of each row that the invocation holds: with the row's
  /// number among those, the run's first column in the tile, and its totals.
  void forEachRun(Unrolling How,
                  llvm::function_ref<void(Int, Int, std::vector<Values>)> Body) const;

private:
  std::vector<Values> read(const Panel &From, Int Line, const Edge &Along) const;
  void addTerms(llvm::ArrayRef<Values> OfRows, llvm::ArrayRef<Values> OfColumns) const;

  const Coder &Code;
  const Product &Of;
  Values Indices;
  Edge Rows;
  Edge Columns;
  Int Depth;
  /// In elements.
  Int Padding;
  Values Uniforms;
  std::vector<Register> Totals;
};

/// The identity of the reduction, as words.
Values identityOf(const Coder &Code, const Worded &Reduction);

/// Whether to have the driver unroll the loop that makes the results.
Unrolling unrollingFor(const Destination &Into);

} // namespace vkkc::arrays
