// The globals that live in the device's memory, and that kernels may write.
#pragma once

#include "Notes.h"
#include "vkkc/Frontend/Frontend.h"

#include <clang/Sema/Sema.h>

namespace vkkc {

/// Reports a type that the host could not read.
VariableNote describeVariable(const clang::VarDecl &Source, clang::Sema &S);

/// The mutable static variables of functions that have no note.
enum class Statics : std::uint8_t { AreVariables, AreNotVariables };

/// Moves each global that has a note into the unit's variables, and makes it a last argument of the
/// kernels that reach it.
llvm::Error addDeviceVariables(TranslationUnit &Unit, const CompileOptions &Options,
                               Statics Policy);

} // namespace vkkc
