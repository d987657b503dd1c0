// The `vkk::` attributes. Each becomes an annotation, which Clang carries through templates.
#pragma once

#include <clang/AST/Attr.h>
#include <clang/AST/Decl.h>
#include <clang/Lex/Preprocessor.h>

namespace vkkc {

/// Name has no namespace: "kernel" finds `[[vkk::kernel]]`.
const clang::AnnotateAttr *findAttribute(const clang::Decl &On, llvm::StringRef Name);

void refuseUnknownAttributes(clang::Preprocessor &PP);

/// Reports one that is no constant from Least to Most, and gives Least for it.
std::vector<std::uint32_t> integerArguments(const clang::AnnotateAttr &Attribute,
                                            std::uint32_t Least, std::uint32_t Most,
                                            clang::Sema &S);

} // namespace vkkc
