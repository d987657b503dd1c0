// What the languages share in reading a kernel's parameters.
#pragma once

#include "vkkc/Manifest/Manifest.h"

#include <clang/Sema/Sema.h>

namespace vkkc {

/// With the namespaces and classes that the source would write.
std::string qualifiedName(const clang::NamedDecl &Named);

std::string parameterName(const clang::ParmVarDecl &Parameter);

/// Changes the name if an earlier argument has it, as the members of a parameter pack do.
void addArgument(Kernel &Description, Argument Added);

void refuseParameter(const clang::ParmVarDecl &Parameter, const llvm::Twine &Reason);

/// Refuses a parameter whose value or elements have a pointer. For descriptor addressing.
void refusePointersIn(const DataType &Type, const clang::ParmVarDecl &Parameter);

/// Arguments that need a binding and have none take the free ones of set 0, in order. Under
/// physical addressing, pointers and views lose theirs.
void assignFreeBindings(Kernel &Description, bool IsPhysical);

} // namespace vkkc
