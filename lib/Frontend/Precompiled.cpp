#include "Precompiled.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/LineIterator.h>
#include <llvm/Support/MemoryBuffer.h>

using namespace llvm;

namespace vkkc {
namespace {

bool affectsOurHeaders(StringRef Flag) {
  if (Flag.starts_with("-std="))
    return Flag != "-std=c++20";
  if (!Flag.consume_front("-D") && !Flag.consume_front("-U"))
    return false;
  return Flag.starts_with("_") || Flag.starts_with("VKK") || Flag.starts_with("NDEBUG");
}

/// Only line comments and standard headers may come first, since anything else may define a macro.
bool startsWithKernelHeader(const MemoryBuffer &Source) {
  for (line_iterator Line(Source); !Line.is_at_end(); ++Line) {
    StringRef Text = Line->trim();
    if (Text == "#include <vkk/kernel.h>")
      return true;
    bool IsComment = Text.empty() || Text.starts_with("//");
    if (!IsComment && !(Text.starts_with("#include <") && Text.ends_with(">") &&
                        Text.find_first_of("./") == StringRef::npos))
      return false;
  }
  return false;
}

} // namespace

bool canUsePrecompiledHeader(const std::string &Path, const FrontendOptions &Frontend,
                             const CompileOptions &Options) {
  if (Options.CheckBounds || Options.PhysicalAddressing ||
      any_of(Frontend.ClangFlags, affectsOurHeaders) ||
      !sys::fs::exists(Frontend.PrecompiledHeader))
    return false;
  auto Source = MemoryBuffer::getFile(Path);
  return Source && startsWithKernelHeader(**Source);
}

} // namespace vkkc
