#pragma once

#include "vkkc/Manifest/Manifest.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>
#include <llvm/Support/Error.h>

namespace vkkc {

/// Which classes may pass between host and device. CUDA copies the bytes of any.
enum class Copies : std::uint8_t { TrivialClasses, AnyClass };

/// Describes a type that passes between host and device, or says why it cannot.
llvm::Expected<DataType> describeType(clang::QualType Ty, clang::ASTContext &Context,
                                      Copies Allowed = Copies::TrivialClasses);

inline DataType byteType() { return {DataType::Kind::UInt8, 1, 1, 0, "", {}}; }

/// Whether Ty is the class, or an instance of the template, with this name in namespace Scope,
/// or outside any if that is empty.
bool isNamed(clang::QualType Ty, llvm::StringRef Scope, llvm::StringRef Name);

/// For a Ty that isNamed has shown to be an instance of a template.
const clang::TemplateArgument &templateArgument(clang::QualType Ty, unsigned Index);

} // namespace vkkc
