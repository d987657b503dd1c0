// What the element functions of the kernel headers compute, as far as products need to know.
#pragma once

#include "Arrays/Graph.h"
#include "vkk/kernel/builtin_codes.h"

namespace vkkc::arrays {

enum class Meaning : std::uint8_t { Other, Convert, Multiply, Divide, Subtract, Exp, Sum, Max };

Meaning meaningOf(const Node *Of);

/// The C++ types of a map's or a reduction's result, and of a map's operand, or "" if not known.
/// Operand 0 of a map is its callable.
std::string resultTypeOf(const Node *Of);
std::string operandTypeOf(const Node *Map, unsigned Operand);

/// Skips conversions of a type to itself.
const Node *withoutCopies(const Node *Of);

/// Whether it has that meaning, and takes and gives only Type.
bool isOperation(const Node *Of, Meaning Which, llvm::StringRef Type);

std::optional<vkk::builtin::matrix_component> narrowComponentOf(llvm::StringRef Type);

/// About how many instructions the function takes on a device.
unsigned costOf(const llvm::Function &F);

} // namespace vkkc::arrays
