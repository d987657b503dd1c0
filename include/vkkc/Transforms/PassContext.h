// What a pass may know beside its function. A step, and then each of its variants, works on a copy.
#pragma once

#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/Lowering.h"

namespace vkkc {

class DeviceLibrary;
class Inliner;
class Optimizer;

/// One way to make a dispatch of an array kernel.
struct ArrayForm {
  llvm::Function *Entry = nullptr;
  Expression WorkgroupSize;
  std::array<Expression, 2> Groups;
  /// If present, it has cooperative matrices, and is only for the Vulkan devices where this holds.
  std::optional<Expression> Only = std::nullopt;
};

/// One dispatch of an array kernel, or without any Forms a check or a loop.
struct ArrayStep {
  /// The best is first, and the last suits any device.
  std::vector<ArrayForm> Forms;
  /// All of its part of the manifest that is known before it is lowered.
  Step Outline;
  /// How many of the steps that follow are in its loop.
  std::size_t BodySteps = 0;
  /// What it does, when, and why it is a step of its own.
  std::string Explanation;
};

struct PassContext {
  // Of the source file.
  llvm::Module &M;
  const CompileOptions &Options;
  const DeviceLibrary &Library;
  Optimizer &Passes;
  Inliner &Calls;
  llvm::ArrayRef<SourceFrame> DoubleLiterals;

  // Of the kernel.
  /// Its part of the manifest, which the passes fill in.
  Kernel &Description;
  bool FastMath = false;
  GroupPromises Promises = {};
  /// As SourceKernel::Globals.
  llvm::ArrayRef<llvm::GlobalVariable *> Globals = {};
  /// What the passes work on; null while they work on the whole module.
  llvm::Function *Entry = nullptr;
  std::vector<ArrayStep> Steps = {};

  // Of the step.
  /// Its invocations work together. The description says so too if it only has whole workgroups.
  bool Cooperates = false;
  /// An invocation that faults must still meet the others.
  bool GoesOnAfterFaults = false;
  /// An argument may be reached through the binding of another that shares its buffer.
  bool UsesAliasIds = false;
  /// The bytes of the service buffer's constants region.
  std::string Constants = {};

  // Of the variant.
  VariantPlan Plan = {};
  Variant Form = {};
};

} // namespace vkkc
