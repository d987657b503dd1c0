// The `vkk::` attributes. Each becomes an annotation, which Clang carries through templates.
#pragma once

#include <clang/AST/Attr.h>
#include <clang/AST/Decl.h>
#include <clang/Lex/Preprocessor.h>

namespace vkkc {

/// Name has no namespace: "kernel" finds `[[vkk::kernel]]`.
const clang::AnnotateAttr *findAttribute(const clang::Decl &On, llvm::StringRef Name);

void refuseUnknownAttributes(clang::Preprocessor &PP);

} // namespace vkkc
