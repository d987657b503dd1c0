#include "vkkc/Frontend/Frontend.h"

#include "Cuda/ParseCuda.h"
#include "Cxx/ParseCxx.h"
#include "OpenCLC/ParseOpenCLC.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

using namespace llvm;

namespace vkkc {
namespace {

/// A source in vkkc's own kernel language may have any extension.
bool usesOwnLanguage(const std::string &Path) {
  auto File = MemoryBuffer::getFile(Path);
  StringRef Text = File ? (*File)->getBuffer() : "";
  return Text.contains("[[vkk::") || Text.contains("<vkk/") || Text.contains("VKK_EXPORT");
}

} // namespace

Language languageOf(const std::string &Path, const FrontendOptions &Frontend) {
  Language Named = StringSwitch<Language>(sys::path::extension(Path))
                       .Case(".c", Language::C)
                       .Case(".cu", Language::Cuda)
                       .Case(".hip", Language::Hip)
                       .Case(".cl", Language::OpenCLC)
                       .Default(Language::Cxx);
  if (Frontend.Forced)
    return *Frontend.Forced;
  return Named == Language::Cxx || usesOwnLanguage(Path) ? Language::Cxx : Named;
}

std::optional<TranslationUnit> parseSource(const std::string &Path, const FrontendOptions &Frontend,
                                           const CompileOptions &Options, LLVMContext &Context) {
  Language Which = languageOf(Path, Frontend);
  auto *Parse = isCudaOrHip(Which)       ? parseCuda
                : Which == Language::Cxx ? parseCxx
                : Which == Language::C   ? parseC
                                         : parseOpenCLC;
  Attempt Parsed = Parse(Path, Frontend, Options, Context);
  errs() << Parsed.Messages;
  if (Parsed.Unit) {
    Parsed.Unit->WrittenIn = Which;
    Parsed.Unit->Dependencies = std::move(Parsed.Dependencies);
    Parsed.Unit->IR->setSourceFileName(Path);
  }
  return std::move(Parsed.Unit);
}

} // namespace vkkc
