#pragma once

#include <llvm/IR/Function.h>

#include <list>
#include <optional>

namespace vkkc {

/// A statement of the structured program that does what a reducible control-flow graph does.
struct Statement {
  enum class Kind : std::uint8_t {
    Code,     ///< Block, without its terminator.
    Return,   ///< Also stands for `unreachable`.
    If,       ///< On Block's condition: Body, else Otherwise.
    Scope,    ///< Body, which a Break can leave.
    Loop,     ///< Body, repeated until a Break; Block is the header.
    Test,     ///< An If that ends a Loop's Body, with one arm empty and the other a jump out.
    Break,    ///< Out of Target.
    Continue, ///< With the next iteration of Target.
  };

  Kind Is = Kind::Code;
  llvm::BasicBlock *Block = nullptr;
  const Statement *Target = nullptr;
  std::list<Statement> Body;
  std::list<Statement> Otherwise;
};

using Sequence = std::list<Statement>;

/// A little below SPIR-V's limit.
inline constexpr unsigned MaxNesting = 1000;

/// F must be reducible, with only two-way branches. Each block appears exactly once. Gives up where
/// the statements might nest deeper than MaxNesting. Without MovesTests there is no Test statement.
std::optional<Sequence> buildControlTree(llvm::Function &F, bool MovesTests);

} // namespace vkkc
