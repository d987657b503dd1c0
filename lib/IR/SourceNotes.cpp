#include "vkkc/IR/SourceNotes.h"

#include <llvm/ADT/StringExtras.h>

using namespace llvm;

namespace vkkc {
namespace {

StringRef attributeOf(PrivateArea Which) {
  return Which == PrivateArea::Heap ? "vkk.heap_bytes" : "vkk.stack_bytes";
}

} // namespace

std::optional<unsigned> areaBytes(const Function &Kernel, PrivateArea Which) {
  if (!Kernel.hasFnAttribute(attributeOf(Which)))
    return std::nullopt;
  return Kernel.getFnAttributeAsParsedInteger(attributeOf(Which));
}

void setAreaBytes(Function &Kernel, PrivateArea Which, unsigned Bytes) {
  Kernel.addFnAttr(attributeOf(Which), utostr(Bytes));
}

void noteCatch(Function &F, const SourceFrame &Where) {
  F.addFnAttr("vkk.catch_file", Where.File);
  F.addFnAttr("vkk.catch_line", utostr(Where.Line));
  F.addFnAttr("vkk.catch_column", utostr(Where.Column));
}

std::optional<SourceFrame> catchIn(const Function &F) {
  if (!F.hasFnAttribute("vkk.catch_file"))
    return std::nullopt;
  return SourceFrame{"", F.getFnAttribute("vkk.catch_file").getValueAsString().str(),
                     unsigned(F.getFnAttributeAsParsedInteger("vkk.catch_line")),
                     unsigned(F.getFnAttributeAsParsedInteger("vkk.catch_column")), false};
}

} // namespace vkkc
