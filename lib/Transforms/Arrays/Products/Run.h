// A few points that an invocation reads or writes together, with wide accesses where it can.
#pragma once

#include "Arrays/Products/Coder.h"

#include <deque>

namespace vkkc::arrays {

/// If When holds, each of Nodes has every Width points side by side, and aligned for one access.
struct WideAccesses {
  std::vector<const Node *> Nodes;
  unsigned Width = 1;
  Expression When = 0;

  /// For points along the last axis of Along.
  static WideAccesses along(const AxisGroup &Along, llvm::ArrayRef<const Node *> Roots,
                            unsigned Width, HostTranslator &Host);
  /// For points in the direction in which the side's memory runs.
  static WideAccesses of(const Product &Whole, const Side &Part, llvm::ArrayRef<const Node *> Roots,
                         unsigned Width, HostTranslator &Host);
};

class Run {
public:
  Run(const Coder &Code, WideAccesses Wide);

  llvm::Value *isWide() const { return IsWide; }
  /// Position, or one that is safe to read if it is past Count. Wide points stay side by side.
  Int clamped(Int Position, unsigned Which, const Expression &Count) const;
  /// Adds a point, of which one coordinate, Fast, runs the way that the side's memory does.
  void addInSide(const Product &Whole, const Side &Part, const Values &Indices, Int Own, Int Depth);
  void add(Values Indices) { Points.push_back(Code.elementsAt(std::move(Indices))); }

  /// Makes the loads, and leaves the computing to `at`. That may be in a later block.
  void fetch(llvm::ArrayRef<const Node *> Roots);
  Elements &operator[](unsigned Which) { return Points[Which]; }
  /// The words of each in turn.
  Values wordsAt(llvm::ArrayRef<Worded> Nodes, unsigned Which);
  /// Writes the variables to the points that are inside, Shift elements further on. The first is.
  void store(const Node *Target, const Values &Variables, const Values &AreInside, Int Shift);

private:
  const Coder &Code;
  WideAccesses Wide;
  llvm::Value *IsWide;
  std::deque<Elements> Points;
};

/// Bytes is a multiple of 4, and the address is aligned to it or to 16.
Values loadWide(llvm::IRBuilderBase &B, llvm::Value *Address, unsigned Bytes);
void storeWide(llvm::IRBuilderBase &B, llvm::Value *Address, llvm::ArrayRef<llvm::Value *> Words);
/// The variables' elements one after another, as words.
Values packElements(llvm::IRBuilderBase &B, const Node *Like, const Values &Variables);

/// Where a step puts its totals.
struct Destination {
  /// Loads of the arrays in scratch. The first is the product's, and has a copy for each part.
  std::vector<const Node *> Stored;
  /// If it Finishes, the step assigns Source to Target instead. Source has those loads.
  const Node *Target = nullptr;
  const Node *Source = nullptr;
  Expression Finishes = 0;
  /// It writes Stored even then, for a later statement.
  bool Keeps = false;
};

/// Writes the totals of some neighbouring columns of one row. For each array of Into, Totals has a
/// variable for each column. Indices has the batch. Column is a multiple of their count.
void emitResults(const Coder &Code, const Product &Of, const Destination &Into, Values Indices,
                 Int Row, Int Column, llvm::ArrayRef<Values> Totals);

} // namespace vkkc::arrays
