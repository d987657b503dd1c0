// For libFuzzer: a manifest is refused, or prints as one that reads back the same and loads.
#include "Bundle/BundleState.h"

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  vkkc::Manifest manifest;
  try {
    manifest = vkkc::parseManifest({data, size});
  } catch (const vkkc::ManifestError&) {
    return 0;
  }
  std::string text = vkkc::printManifest(manifest);
  if (vkkc::printManifest(vkkc::parseManifest(text)) != text)
    std::abort();
  for (const vkkc::Kernel& kernel : manifest.Kernels) {
    std::map<std::string, std::vector<std::byte>> files;
    for (const vkkc::Step* step : vkkc::dispatchesOf(kernel.Steps))
      for (const vkkc::Variant& variant : step->Variants) {
        files[variant.Module.File];
        files[variant.Constants.value_or(variant.Module).File];
      }
    vkk::runtime::resolve_kernel(kernel, files);
  }
  return 0;
}
