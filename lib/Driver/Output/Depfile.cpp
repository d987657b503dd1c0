#include "Output/Depfile.h"

#include "Output/Files.h"

#include <llvm/ADT/STLExtras.h>

using namespace llvm;

namespace vkkc {
namespace {

/// As Make and Ninja read a name.
std::string escapedForMake(StringRef Name) {
  std::string Escaped;
  for (auto [Index, Letter] : enumerate(Name)) {
    if (Letter == ' ' || Letter == '#')
      Escaped.append(Index - Name.take_front(Index).rtrim('\\').size() + 1, '\\');
    else if (Letter == '$')
      Escaped += '$';
    Escaped += Letter;
  }
  return Escaped;
}

} // namespace

Error writeDepfile(const std::string &Path, StringRef Target,
                   const std::set<std::string> &Dependencies) {
  std::string Text = escapedForMake(Target) + ':';
  for (const std::string &File : Dependencies)
    Text += " \\\n  " + escapedForMake(File);
  Text += '\n';
  // Build systems also name a pipe or a device here.
  return isStream(Path) ? writeInPlace(Path, Text) : replaceFile(Path, Text, Error::success);
}

} // namespace vkkc
