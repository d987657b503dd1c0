#pragma once

#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Sema/Sema.h>

namespace vkkc {

/// Puts into the module what only the source shows: where each function catches, the sizes of a
/// kernel's heap and stack, and which globals are const or device variables.
void noteDeclarations(clang::Sema &S, clang::CodeGenerator &Generator);

} // namespace vkkc
