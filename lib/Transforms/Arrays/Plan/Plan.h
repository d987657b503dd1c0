// The steps of an array kernel, before any code is made for them.
#pragma once

#include "Arrays/Flow.h"
#include "Arrays/Plan/Scratch.h"
#include "Arrays/Products/Chain.h"

namespace vkkc::arrays {

/// Elements of one row that a lane keeps in registers.
inline constexpr unsigned RowElementsPerLane = 16;
inline constexpr unsigned MaxRowLanes = 1024;
inline constexpr unsigned PreferredInvocations = 256;

/// PreferredInvocations, or the largest power of two from 32 up that the device allows.
Expression usualWorkgroupSize();

struct Store {
  const Node *Target;
  const Node *Source;
};

/// A piece of scalar code.
struct Action {
  enum class Kind : std::uint8_t {
    Run,      ///< Runs I.
    RunLoop,  ///< Runs all of Around, which has no statements.
    Enter,    ///< Sets the values that the device carries through Around.
    EndRound, ///< Gives those their next values, and notes whether Around goes on.
  };

  Kind Is = Kind::Run;
  llvm::Instruction *I = nullptr;
  llvm::Loop *Around = nullptr;
};

/// A team is the invocations of one workgroup that work on one point of the outer axes.
struct StepPlan {
  enum class Kind : std::uint8_t {
    Map,      ///< Makes the stores at each point of the inner axes.
    Unstage,  ///< Copies a staged result to its target.
    Rows,     ///< A team makes the stores along one inner axis, and the row's reductions.
    Reduce,   ///< A team reduces one part of the inner axes. Each part has its own outer array.
    Tiled,    ///< A product, through shared memory. It has parts as a Reduce does.
    Direct,   ///< The same, straight from memory.
    Chain,    ///< Two products, and the reductions between them.
    Dispatch, ///< Calls the function that At names.
    Scalar,   ///< One invocation takes the Actions.
    Control,  ///< No dispatch, but the check or the loop that Outline has.
  };

  Kind Is = Kind::Map;
  /// The step runs only if this does.
  llvm::Instruction *At = nullptr;
  Expression When = 1;
  Values Outer;
  Values Inner;
  std::vector<Store> Stores;
  /// A Map writes to the region Staging instead.
  Expression IsStaged = 0;
  llvm::Value *Staging = nullptr;
  Expression Parts = 1;
  /// Neighbouring invocations take neighbouring outer points, not inner ones.
  Expression IsAcross = 0;
  /// If it Finishes, a reduction goes on to make this store at each outer point.
  Store Finish{};
  Expression Finishes = 0;
  /// A product stores its result even if it finishes, for a later statement.
  bool Keeps = false;
  std::shared_ptr<const Product> Multiplied;
  std::shared_ptr<const Chain> Chained;
  std::string Explanation;

  /// The calls of ArrayBuiltin::Capture that say what its callables find in private memory.
  std::vector<llvm::CallInst *> Captures;
  /// A Dispatch uses the memory at the second pointer in place of the first, a temporary.
  std::pair<llvm::Value *, llvm::Value *> Lodging{};
  std::vector<Action> Actions;
  Step Outline;
  /// How many of the steps that follow are in its loop.
  std::size_t BodySteps = 0;
};

struct Plan {
  std::vector<StepPlan> Steps;
  /// What each evaluation gives scalar code, as a node that reads only reductions' results.
  llvm::DenseMap<llvm::CallInst *, const Node *> Results;
  /// For each loop that the device ends, where the word is that says whether it still runs.
  llvm::DenseMap<const llvm::Loop *, std::uint32_t> RunningAt;
};

/// What all the parts of the planner work on.
struct Planning {
  llvm::Function &Entry;
  const PassContext &Context;
  Kernel &Description;
  Program &Code;
  Flow &Host;
  Scratch &Memory;
  Plan &Result;

  /// Has a launch refused if At is reached and Holds is 0. The message names the line of At.
  void require(const Expression &Holds, llvm::Instruction &At, const llvm::Twine &Problem,
               std::vector<Expression> Details = {}) const;
};

/// "line 3" or "lines 3, 4".
std::string linesOf(llvm::ArrayRef<const llvm::Instruction *> Places);

llvm::Error planSteps(const Planning &With);

} // namespace vkkc::arrays
