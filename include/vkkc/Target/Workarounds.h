// The faults of drivers that vkkc avoids, and sets of them.
#pragma once

#include "vkkc/Manifest/Manifest.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <set>

namespace vkkc {

enum class Workaround : std::uint8_t {
#define WORKAROUND(Which, Name, Variants, Driver) Which,
#include "vkkc/Target/Workarounds.def"
};

struct WorkaroundInfo {
  enum class Api : std::uint8_t { Vulkan, OpenCL, Any };

  Workaround Which;
  llvm::StringLiteral Name;
  Api Variants;
  llvm::StringLiteral Driver;
};

using WorkaroundSet = std::set<Workaround>;

llvm::ArrayRef<WorkaroundInfo> workaroundTable();
llvm::StringRef workaroundName(Workaround Which);
WorkaroundSet allWorkarounds();

/// Those of Chosen that a variant for the target gets.
WorkaroundSet workaroundsFor(Target For, WorkaroundSet Chosen);

/// Starts from none, and applies each of `all`, `none`, a name, or `no-` and a name, in order.
llvm::Expected<WorkaroundSet> parseWorkarounds(llvm::ArrayRef<std::string> Choices);

} // namespace vkkc
