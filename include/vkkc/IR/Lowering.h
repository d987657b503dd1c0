// What steers the passes: the user's options, and what one variant of a kernel may use.
#pragma once

#include "vkkc/Manifest/Manifest.h"
#include "vkkc/Target/Workarounds.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

#include <set>
#include <string>

namespace vkkc {

struct CompileOptions {
  std::vector<Target> Targets;
  bool Optimize = true;
  bool DebugInfo = false;
  bool CheckBounds = false;
  bool CheckDivide = false;
  bool FastMath = false;
  bool Contract = false;
  bool NarrowDoubles = false;
  bool NarrowIntegers = false;
  bool PhysicalAddressing = false;
  /// Whether to use 8-bit and 16-bit storage though a kernel's interface has no such type.
  bool AssumesNarrowStorage = false;
  /// Whether a loop that is too long for its unrolling pragma just loses that, or is an error.
  bool UnrollingIsAHint = false;
  /// Whether float controls and overlap multiply the modules, for hosts that edit no module.
  bool WholeVariants = false;
  /// Absent if the compiler is to choose.
  std::optional<unsigned> Coarsening;
  /// For a kernel that does not name its own. Without a heap, to allocate is an error.
  std::optional<unsigned> HeapBytes = 4096;
  unsigned StackBytes = 4096;
  /// Large functions are shared if their copies would add more instructions than this to a kernel.
  unsigned InlineLimit = 20'000;
  std::set<std::string, std::less<>> Denied;
  WorkaroundSet Workarounds = allWorkarounds();
  std::set<std::string, std::less<>> SkippedPasses;
  /// The names of passes, or `all`.
  std::set<std::string, std::less<>> PrintAfter;
  bool VerifyEach = false;
};

/// The optional device features that a variant uses in place of emulation.
struct NativeSupport {
  bool Int64 = false;
  bool Storage8 = false;
  bool Storage16 = false;
  /// Shared arrays may have elements of 8 and 16 bits.
  bool NarrowShared = false;
  bool FloatAtomicAdd = false;
  bool FloatAtomicMinMax = false;
  /// The lanes of a subgroup that step one counter do so with one atomic operation.
  bool JointCounting = false;
  bool DotProduct = false;
  bool WorkgroupMatrices = false;
  /// A subgroup holds one or more of the warps that GroupPromises::WarpSize asks for.
  bool Warps = false;
};

/// What a Vulkan module requires the device to keep. Each includes those before it.
enum class FloatControls : std::uint8_t { None, SpecialValues, Subnormals };

/// A bit for each position in Kernel::Arguments.
using ArgumentSet = std::uint64_t;

/// One lowering of a kernel, which serves OpenCL or every Vulkan target.
struct VariantPlan {
  std::vector<Target> Targets;
  NativeSupport Native;
  /// If not, it is left out when it needs a denied feature, since a plainer one follows.
  bool IsLastResort = true;
  /// An array step reduces with shuffles, in subgroups that are full.
  bool HasSubgroupTrees = false;
  /// What it assumes of a launch.
  std::optional<Expression> When = std::nullopt;
  /// Those that start at a multiple of 16 bytes, as part of that.
  ArgumentSet AlignedArguments = 0;
  bool HasArraysInScratch = false;
  WorkaroundSet Workarounds = {};

  // These change only what is printed, so the plans that differ in them share one lowering.
  /// Whether to ask for NaN, infinity, signed zero and subnormals to be kept.
  bool KeepsSpecialValues = true;
  /// It serves only the few devices that cannot run an earlier plan's subgroup trees.
  bool BacksUpSubgroupTrees = false;
  /// The controls that it does not require are left for the host to add.
  FloatControls Requires = FloatControls::None;
  /// That none of PrintedModule::HarmfulOverlaps holds.
  bool AssumesNoOverlap = false;

  bool needs(Workaround Which) const { return Workarounds.contains(Which); }
};

/// What a kernel's language promises about the invocations of a workgroup, beyond what Vulkan does.
struct GroupPromises {
  /// If not 0, a subgroup is this many invocations with consecutive local indices, on every device.
  unsigned WarpSize = 0;
  /// A barrier does not wait for the invocations that have returned.
  bool ReturnsLeaveBarriers = false;
};

/// A kernel as the front end found it.
struct SourceKernel {
  llvm::Function *Body = nullptr;
  Kernel Description;
  bool FastMath = false;
  GroupPromises Promises = {};
  /// The last arguments are no parameters of the body. Each stands for one of these.
  std::vector<llvm::GlobalVariable *> Globals = {};
};

} // namespace vkkc
