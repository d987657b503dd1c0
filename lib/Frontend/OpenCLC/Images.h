// OpenCL C's images and samplers, as those of the kernel language.
#pragma once

#include "vkkc/Manifest/Manifest.h"

#include <clang/AST/Type.h>
#include <llvm/IR/Module.h>

namespace vkkc {

/// Nothing unless Ty is a sampler, or an image of a kind that vkkc has. The name is left empty.
std::optional<Argument> describeImageType(clang::QualType Ty);

/// Clang gives them types of SPIR-V's own. An image becomes a pointer to its `image_facts`, and a
/// sampler becomes its code.
void lowerImageTypes(llvm::Module &M);

} // namespace vkkc
