#include "vkkc/Manifest/Manifest.h"

namespace vkkc {

std::vector<std::byte> applyEdits(std::span<const std::byte> Module,
                                  std::span<const ModuleEdit> Edits) {
  std::vector<std::byte> Result;
  auto Append = [&](std::span<const std::byte> Bytes) {
    Result.insert(Result.end(), Bytes.begin(), Bytes.end());
  };
  std::uint64_t Done = 0;
  for (const ModuleEdit &Edit : Edits) {
    std::uint64_t Start = 4 * std::uint64_t{Edit.At};
    std::uint64_t End = Start + 4 * std::uint64_t{Edit.Removed};
    if (Start < Done || End > Module.size())
      throw ManifestError("the edit at word " + std::to_string(Edit.At) +
                          " is out of order or outside the module");
    Append(Module.subspan(Done, Start - Done));
    Append(std::as_bytes(std::span(Edit.Inserted)));
    Done = End;
  }
  Append(Module.subspan(Done));
  return Result;
}

} // namespace vkkc
