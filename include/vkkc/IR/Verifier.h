// What holds of an entry function after each stage. A failure is an internal error.
#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Each includes those before it. docs/ir.md describes them.
enum class IRForm : std::uint8_t {
  WellFormed, ///< By LLVM's own rules.
  Flat,       ///< Its buffers have roles, and it calls only builtins and intrinsics.
  Rooted,     ///< Each access names one root.
  Lowered,    ///< It holds only what both targets can print.
};

/// After names the pass or the stage, for the message.
llvm::Error verifyForm(llvm::Function &Entry, IRForm Form, llvm::StringRef After);

} // namespace vkkc
