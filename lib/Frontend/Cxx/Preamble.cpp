#include "Cxx/Preamble.h"

#include <clang/Basic/LangOptions.h>
#include <clang/Lex/Lexer.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

using namespace llvm;

namespace vkkc {
namespace {

class PreambleReader {
public:
  PreambleReader(ArrayRef<std::string> UserFolders, ArrayRef<std::string> LibraryFolders)
      : UserFolders(UserFolders), LibraryFolders(LibraryFolders) {}

  /// Returns whether the preamble goes on after the file.
  bool read(const std::string &Path) {
    auto File = MemoryBuffer::getFile(Path);
    if (!File || !Visited.insert(Path).second)
      return false;
    bool GoesOn = true;
    StringRef Guard;
    forEachLine((*File)->getBuffer(), [&](ArrayRef<StringRef> Line) {
      // An include guard is the one condition whose value is known.
      if (StringRef Wanted = std::exchange(Guard, ""); !Wanted.empty())
        GoesOn = Line.equals({"#", "define", Wanted}) && follow(Line, Path);
      else if (Line.size() == 3 && Line.take_front(2).equals({"#", "ifndef"}))
        GoesOn = !is_contained(Macros, Guard = Line[2]);
      else
        GoesOn = follow(Line, Path);
      return GoesOn;
    });
    return GoesOn;
  }

  Preamble Found;

private:
  bool follow(ArrayRef<StringRef> Line, StringRef Path) {
    if (Line.equals({"#", "endif"}))
      return true;
    if (Line.size() < 3 || Line[0] != "#")
      return false;
    if (Line[1] == "define") {
      Macros.push_back(Line[2].str());
      return true;
    }
    if (Line[1] == "include")
      return include({Line[2].begin(), size_t(Line.back().end() - Line[2].begin())}, Path);
    return Line.equals({"#", "pragma", "once"});
  }

  bool include(StringRef Name, StringRef Includer) {
    std::string Header;
    if (Name.consume_front("\"") && Name.consume_back("\"")) {
      StringRef Beside = sys::path::parent_path(Includer);
      Header = findHeader(Name, Beside.empty() ? "." : Beside.str());
    } else if (!Name.consume_front("<") || !Name.consume_back(">")) {
      return false;
    }
    if (Header.empty())
      Header = findHeader(Name, UserFolders);
    if (!Header.empty())
      return read(Header);
    // The libraries' private headers may depend on their order.
    if (Name.starts_with("_") || findHeader(Name, LibraryFolders).empty())
      return false;
    Found.LibraryHeaders.insert(Name);
    Found.Macros = Macros;
    return true;
  }

  ArrayRef<std::string> UserFolders, LibraryFolders;
  std::vector<std::string> Macros;
  StringSet<> Visited;
};

} // namespace

Preamble readPreamble(const std::string &Path, ArrayRef<std::string> UserFolders,
                      ArrayRef<std::string> LibraryFolders) {
  PreambleReader Reader(UserFolders, LibraryFolders);
  Reader.read(Path);
  return std::move(Reader.Found);
}

std::string findHeader(StringRef Name, ArrayRef<std::string> Folders) {
  for (const std::string &Folder : Folders)
    if (std::string Path = (Folder + "/" + Name).str(); sys::fs::is_regular_file(Path))
      return Path;
  return "";
}

void forEachLine(StringRef Text, function_ref<bool(ArrayRef<StringRef>)> Visit) {
  clang::LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 = true;
  Language.LineComment = Language.RawStringLiterals = true;
  clang::Lexer Words({}, Language, Text.begin(), Text.begin(), Text.end());
  SmallVector<StringRef> Line;
  for (clang::Token Next;;) {
    Words.LexFromRawLexer(Next);
    bool IsEnd = Next.is(clang::tok::eof);
    if ((IsEnd || Next.isAtStartOfLine()) && !Line.empty() && !Visit(std::exchange(Line, {})))
      return;
    if (IsEnd)
      return;
    Line.emplace_back(Words.getBufferLocation() - Next.getLength(), Next.getLength());
  }
}

bool hasWord(StringRef Text, StringRef Word) {
  bool Found = false;
  if (Text.contains(Word))
    forEachLine(Text,
                [&](ArrayRef<StringRef> Line) { return !(Found = is_contained(Line, Word)); });
  return Found;
}

} // namespace vkkc
