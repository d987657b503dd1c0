// The steps of an array kernel, before any code is made for them.
#pragma once

#include "Arrays/Plan/Scratch.h"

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

/// A team is the invocations of one workgroup that work on one point of the outer axes.
struct StepPlan {
  enum class Kind : std::uint8_t {
    Map,     ///< Makes the stores at each point of the inner axes.
    Unstage, ///< Copies a staged result to its target.
    Rows,    ///< A team makes the stores along one inner axis, and the row's reductions.
    Reduce,  ///< A team reduces one part of the inner axes. Each part has its own outer array.
    Check,   ///< Runs the scalar code to its end, for its faults.
  };

  Kind Is = Kind::Map;
  /// The step takes this call's place; null stands for the end of the kernel.
  llvm::CallInst *At = nullptr;
  Expression When = 1;
  Values Outer;
  Values Inner;
  std::vector<Store> Stores;
  /// A Map writes to the staging area instead.
  Expression IsStaged = 0;
  Expression Parts = 1;
  /// Neighbouring invocations take neighbouring outer points, not inner ones.
  Expression IsAcross = 0;
  /// If it Finishes, a Reduce goes on to make this store at each outer point.
  Store Finish{};
  Expression Finishes = 0;
  std::string Explanation;
};

struct Plan {
  std::vector<StepPlan> Steps;
  /// What each evaluation gives scalar code, as a node that reads only the scratch buffer.
  llvm::DenseMap<llvm::CallInst *, const Node *> Results;
  /// In the scratch buffer, in units of ScratchUnit.
  Expression StagingStart;
  Expression ScratchBytes;
};

Plan planSteps(llvm::Function &Entry, Kernel &Description, Program &Code, HostTranslator &Host);

} // namespace vkkc::arrays
