// An array kernel as the scheduler sees it: statements over a graph of element-wise nodes.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/IR/Instructions.h>

#include <set>
#include <vector>

namespace vkkc::arrays {

using Values = std::vector<llvm::Value *>;

/// One element for each point of the axes in scope. Equal nodes are one object.
struct Node {
  enum class Kind : std::uint8_t {
    Value,    ///< Numbers are its words.
    Load,     ///< Numbers are its strides from First, in units of Alignment.
    Position, ///< The sum of each index times its entry in Numbers.
    Map,      ///< Callee of the Operands.
    /// Callee combines Operands[1] over more axes, whose extents are Numbers, starting from
    /// Operands[0].
    Reduce,
    RowReduce, ///< The same, over the last axis in scope.
    Fold,      ///< A Reduce over one more axis, which each point computes for itself in a loop.
    /// Operands[0] has more axes, whose extents are Numbers. The other operands index those.
    Gather,
    Choice, ///< Operands[1] if Operands[0] is true, and else Operands[2]. The other is not read.
  };

  Kind Is = Kind::Value;
  unsigned Bytes = 0;
  unsigned Alignment = 1;
  llvm::Function *Callee = nullptr;
  llvm::Value *First = nullptr;
  Values Numbers;
  std::vector<const Node *> Operands;

  // These count the operands too.
  /// A callable reads memory through a pointer that it holds.
  bool ReadsCaptures = false;
  bool Reduces = false;
  std::uint64_t UsedAxes = 0;

  bool uses(unsigned Axis) const { return (UsedAxes >> Axis & 1) != 0; }
  bool hasStrides() const { return Is == Kind::Load || Is == Kind::Position; }
  auto operator<=>(const Node &) const = default;
};

class Graph {
public:
  const Node *add(Node New);
  const Node *load(const Node &Like, llvm::Value *First, Values Strides);

  /// Top down: where Replace gives null, the node is rebuilt from its rewritten operands.
  const Node *rewrite(const Node *Root, llvm::function_ref<const Node *(const Node *)> Replace);

  /// Moves each axis in scope to its entry in To, among Depth new ones; -1 drops an unused axis.
  const Node *moveAxes(const Node *Root, llvm::ArrayRef<int> To, unsigned Depth);

private:
  std::set<Node> Nodes;
};

/// Each node once, operands first.
std::vector<const Node *> nodesOf(llvm::ArrayRef<const Node *> Roots);
std::vector<const Node *> loadsOf(llvm::ArrayRef<const Node *> Roots);
/// Those that are read at every point, which leaves out the elements of a Gather, a Choice or a
/// Fold.
std::vector<const Node *> directLoadsOf(llvm::ArrayRef<const Node *> Roots);

/// The argument, temporary or table that a load reads.
llvm::Value *rootOf(const Node *Load);

struct Statement {
  llvm::CallInst *At = nullptr;
  Values Extents;
  /// A load of the elements that are written. Null if the one element goes to scalar code, and for
  /// a dispatch, whose Source is its closure.
  const Node *Target = nullptr;
  const Node *Source = nullptr;
  /// The call of ArrayBuiltin::Capture that goes with it, if any.
  llvm::CallInst *Capture = nullptr;
  /// The arguments and temporaries that its callables hold pointers into.
  Values Captured = {};
};

struct Program {
  Graph Nodes;
  llvm::DenseMap<llvm::CallInst *, Statement> Statements;
  /// What any assignment's callables hold pointers into.
  Values Captured;
};

} // namespace vkkc::arrays
