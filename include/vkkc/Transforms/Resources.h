// The passes for what Vulkan binds beside storage buffers: images, samplers and uniform buffers.
#pragma once

#include "vkkc/Transforms/PassContext.h"

namespace vkkc {

/// Answers `has_images()` for a whole file that is only for Vulkan, so that no later pass sees the
/// code for images in buffers.
void assumeImages(llvm::Module &M);

/// Gives CUDA's texture and surface objects their images, where they come from parameters. In a
/// bundle the parameter becomes the image. For `vkkcc` it stays, and the image is one more.
llvm::Error bindTextureObjects(llvm::Function &Entry, const PassContext &Context);

/// Whether that image could be the one of the operation.
bool suitsOperation(const Argument &Image, const llvm::CallInst &Call);
/// Of an image whose operations have this kind of channel.
DataType texelOfFour(DataType::Kind Channel);

/// Makes each operation name one image and one sampler, by a branch where the kernel chooses among
/// several. It completes their descriptions, and adds what a launch must check of each pair.
llvm::Error resolveImages(llvm::Function &Entry, const PassContext &Context);

/// Answers `has_images()` for one variant, and removes the code for the other answer.
void chooseImageAccess(llvm::Function &Entry, const PassContext &Context);

/// Makes each load from a uniform buffer out of whole words, which is all that such a buffer has.
void readUniformBuffers(llvm::Function &Entry, const PassContext &Context);

} // namespace vkkc
