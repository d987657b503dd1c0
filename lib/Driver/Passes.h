// Every pass, for the two files that run them.
#pragma once

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Verifier.h"
#include "vkkc/SPIRV/Structurize.h"
#include "vkkc/Transforms/Arrays.h"
#include "vkkc/Transforms/Inliner.h"
#include "vkkc/Transforms/Legalize.h"
#include "vkkc/Transforms/Memory.h"
#include "vkkc/Transforms/Prepare.h"
#include "vkkc/Transforms/Simplify.h"
#include "vkkc/Transforms/Tune.h"
#include "vkkc/Transforms/Workarounds.h"

/// Returns from the caller if a step fails, so that the lists of passes read top to bottom.
#define TRY(Step)                                                                                  \
  if (llvm::Error Failure = (Step))                                                                \
  return Failure
