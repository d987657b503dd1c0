// What the languages share in reading a kernel's parameters.
#pragma once

#include "vkkc/IR/KernelArguments.h"

#include <clang/Sema/Sema.h>

namespace vkkc {

/// With the namespaces and classes that the source would write.
std::string qualifiedName(const clang::NamedDecl &Named);

std::string parameterName(const clang::ParmVarDecl &Parameter);

void refuseParameter(const clang::ParmVarDecl &Parameter, const llvm::Twine &Reason);

/// Refuses a parameter whose value or elements have a pointer. For descriptor addressing.
void refusePointersIn(const DataType &Type, const clang::ParmVarDecl &Parameter);

/// Arguments that need a binding and have none take the free ones of set 0, in order. Under
/// physical addressing, pointers and views lose theirs.
void assignFreeBindings(Kernel &Description, bool IsPhysical);

} // namespace vkkc
