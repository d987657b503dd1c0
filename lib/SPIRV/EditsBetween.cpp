#include "vkkc/SPIRV/Printer.h"

#include <llvm/ADT/DenseSet.h>
#include <spirv/unified1/spirv.hpp11>

using namespace llvm;

namespace vkkc {
namespace {

using WordSpan = ArrayRef<std::uint32_t>;

constexpr size_t HeaderWords = 5;

/// The instruction that Rest starts with, or nothing at the module's end.
WordSpan firstInstruction(WordSpan Rest) {
  return Rest.take_front(Rest.empty() ? 0 : Rest.front() >> spv::WordCountShift);
}

DenseSet<WordSpan> decorationsOf(WordSpan Module) {
  DenseSet<WordSpan> Found;
  for (WordSpan Rest = Module.drop_front(HeaderWords); !Rest.empty();
       Rest = Rest.drop_front(firstInstruction(Rest).size()))
    if (is_contained({spv::Op::OpDecorate, spv::Op::OpMemberDecorate},
                     static_cast<spv::Op>(Rest.front() & spv::OpCodeMask)))
      Found.insert(firstInstruction(Rest));
  return Found;
}

} // namespace

std::vector<ModuleEdit> editsBetween(WordSpan From, WordSpan To) {
  const DenseSet<WordSpan> OldDecorations = decorationsOf(From);
  const DenseSet<WordSpan> NewDecorations = decorationsOf(To);
  std::vector<ModuleEdit> Edits;
  size_t Read = 0;
  auto Replace = [&](WordSpan Old, WordSpan New) {
    if (Old != New) {
      if (Edits.empty() || Edits.back().At + Edits.back().Removed != Read)
        Edits.emplace_back().At = Read;
      Edits.back().Removed += Old.size();
      append_range(Edits.back().Inserted, New);
    }
    Read += Old.size();
    To = To.drop_front(New.size());
  };
  Replace(From.take_front(HeaderWords), To.take_front(HeaderWords));
  while (Read < From.size() || !To.empty()) {
    WordSpan Old = firstInstruction(From.drop_front(Read));
    WordSpan New = firstInstruction(To);
    if (OldDecorations.contains(Old) && !NewDecorations.contains(Old))
      Replace(Old, {});
    else if (NewDecorations.contains(New) && !OldDecorations.contains(New))
      Replace({}, New);
    else
      Replace(Old, New);
  }
  return Edits;
}

} // namespace vkkc
