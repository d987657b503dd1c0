#include "Cxx/Precompiled.h"

#include "Cxx/Macros.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

using namespace llvm;

namespace vkkc {
namespace {

/// The folder of the headers that were precompiled with these flags. It need not exist.
std::string configurationName(const FrontendOptions &Frontend, const CompileOptions &Options) {
  StringRef Standard = "c++20";
  for (StringRef Flag : Frontend.ClangFlags)
    if (Flag.consume_front("-std="))
      Standard = Flag;
  return Standard.str() + (Options.CheckBounds ? "+bounds" : "") +
         (Options.PhysicalAddressing ? "+physical" : "");
}

/// `algorithm+kernel.pch` holds <algorithm> and <vkk/kernel.h>.
bool includesAllOf(const Preamble &Start, StringRef Precompiled) {
  return all_of(split(sys::path::stem(Precompiled), '+'), [&](StringRef Name) {
    if (Name == "kernel" && Start.LibraryHeaders.contains("vkk/arrays.h"))
      return true;
    bool IsOurs = Name == "kernel" || Name == "arrays";
    return Start.LibraryHeaders.contains(IsOurs ? ("vkk/" + Name + ".h").str() : Name.str());
  });
}

bool anyText(const std::string &File, function_ref<bool(StringRef)> Matches) {
  auto Contents = MemoryBuffer::getFile(File);
  return !Contents || Matches((*Contents)->getBuffer());
}

/// Whether Text asks `__has_include` about a header that is in one of Folders.
bool looksForHeaderIn(StringRef Text, ArrayRef<std::string> Folders) {
  while (!(Text = Text.split("__has_include").second).empty())
    if (!findHeader(Text.split('<').second.split('>').first, Folders).empty())
      return true;
  return false;
}

} // namespace

PrecompiledHeaders::PrecompiledHeaders(const std::string &Path, const FrontendOptions &Frontend,
                                       const CompileOptions &Options)
    : ResourceFolder(Frontend.ResourceFolder),
      Folder(Frontend.ResourceFolder + "/precompiled/" + configurationName(Frontend, Options)) {
  std::vector<std::string> LateFolders;
  for (StringRef Flag : Frontend.ClangFlags) {
    if (Flag.consume_front("-D") || Flag.consume_front("-U"))
      FlagMacros.emplace_back(
          Flag.take_until([](char Letter) { return Letter == '=' || Letter == '('; }).trim());
    else if (Flag.consume_front("-idirafter"))
      LateFolders.emplace_back(Flag);
    else if (Flag.consume_front("-I"))
      UserFolders.emplace_back(Flag);
  }
  for (const std::string &System : Frontend.SystemFolders)
    (StringRef(System).starts_with(Frontend.ResourceFolder + "/") ? LibraryFolders : UserFolders)
        .push_back(System);
  // Only <assert.h> looks at this one, and it can be read again.
  SetsAssertions = is_contained(FlagMacros, "NDEBUG");
  erase(FlagMacros, "NDEBUG");
  // The libraries paste reserved names together, so a search of their text could miss one.
  if (is_contained(Frontend.ClangFlags, "-Wsystem-headers") ||
      any_of(FlagMacros, isMeantForLibraries))
    return;
  Start = readPreamble(Path, UserFolders, LibraryFolders);
  // A guard that a flag defines hides what follows it.
  if (any_of(Start.Macros, [&](StringRef Macro) {
        return isMeantForLibraries(Macro) || is_contained(FlagMacros, Macro);
      }))
    Start = {};
  // `#include_next` reaches these.
  append_range(UserFolders, LateFolders);
}

std::vector<std::string> PrecompiledHeaders::arguments() const {
  std::string Best;
  uint64_t BestSize = 0;
  std::error_code Failure;
  for (sys::fs::directory_iterator Entry(Folder, Failure), End; !Failure && Entry != End;
       Entry.increment(Failure)) {
    uint64_t Size = 0;
    if (sys::path::extension(Entry->path()) == ".pch" && includesAllOf(Start, Entry->path()) &&
        !sys::fs::file_size(Entry->path(), Size) && Size > BestSize) {
      Best = Entry->path();
      BestSize = Size;
    }
  }
  if (Best.empty())
    return {};
  std::vector<std::string> Arguments = {"-include-pch", Best, "-isysroot", ResourceFolder};
  StringRef Held = sys::path::stem(Best);
  if (SetsAssertions && (Held.ends_with("kernel") || Held.ends_with("arrays")))
    Arguments.insert(Arguments.end(), {"-include", ResourceFolder + "/include/libc/assert.h"});
  return Arguments;
}

StringRef PrecompiledHeaders::libraryName(StringRef File) const {
  for (const std::string &Library : LibraryFolders)
    if (File.consume_front(Library + "/"))
      return File;
  return "";
}

bool PrecompiledHeaders::isShadowed(ArrayRef<std::string> Dependencies) const {
  return !UserFolders.empty() && any_of(Dependencies, [&](const std::string &File) {
    StringRef Name = libraryName(File);
    return !Name.empty() &&
           (!findHeader(Name, UserFolders).empty() ||
            anyText(File, [&](StringRef Text) { return looksForHeaderIn(Text, UserFolders); }));
  });
}

bool PrecompiledHeaders::namesUserMacro(ArrayRef<std::string> Dependencies) const {
  auto Macros = to_vector(concat<const std::string>(FlagMacros, Start.Macros));
  return !Macros.empty() && any_of(Dependencies, [&](const std::string &File) {
    return !libraryName(File).empty() && anyText(File, [&](StringRef Text) {
      return any_of(Macros, [&](StringRef Macro) { return hasWord(Text, Macro); });
    });
  });
}

} // namespace vkkc
