// A bundle is written to a new folder beside its place, and the two folders are then exchanged.

#include "Output/Bundle.h"

#include "Output/Files.h"
#include "vkkc/IR/Diagnostics.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

#include <cstdio>
#include <fcntl.h>
#include <filesystem>

using namespace llvm;
namespace fs = std::filesystem;

namespace vkkc {
namespace {

constexpr const char *ManifestName = "manifest.json";
constexpr size_t MaxStemLength = 120;

Error failure(const Twine &Doing, const fs::path &Path, std::error_code Reason) {
  return createStringError("cannot " + Doing + " '" + Path.string() + "': " + Reason.message());
}

bool isReplaceable(const fs::path &Folder) {
  std::error_code Ignored;
  auto Manifest = MemoryBuffer::getFile((Folder / ManifestName).string());
  return fs::is_directory(Folder, Ignored) &&
         (fs::is_empty(Folder, Ignored) ||
          (Manifest && (*Manifest)->getBuffer().contains("\"format_version\"") &&
           (*Manifest)->getBuffer().contains("\"kernels\"")));
}

std::error_code exchange(const fs::path &New, const fs::path &Old) {
#ifdef RENAME_EXCHANGE
  if (renameat2(AT_FDCWD, New.c_str(), AT_FDCWD, Old.c_str(), RENAME_EXCHANGE) == 0)
    return {};
#endif
  // On a file system that cannot exchange, the old bundle is briefly under another name.
  fs::path Aside = New.string() + ".old";
  std::error_code Reason;
  std::error_code Ignored;
  if (fs::rename(Old, Aside, Reason); Reason)
    return Reason;
  fs::rename(New, Old, Reason);
  fs::rename(Aside, Reason ? Old : New, Ignored);
  return Reason;
}

/// Whatever else the user keeps in the bundle's folder stays there.
void keepOtherFiles(const fs::path &From, const fs::path &To) {
  std::error_code Ignored;
  auto Manifest = MemoryBuffer::getFile((From / ManifestName).string());
  DenseSet<StringRef> Quoted;
  if (Manifest)
    for (StringRef Piece : split((*Manifest)->getBuffer(), '"'))
      Quoted.insert(Piece);
  std::vector<fs::path> Entries(fs::directory_iterator(From, Ignored), {});
  for (const fs::path &Entry : Entries) {
    std::string Name = Entry.filename().string();
    bool IsOurs = Name == ManifestName ||
                  ((Entry.extension() == ".spv" || Entry.extension() == ".constants") &&
                   Quoted.contains(Name));
    if (!IsOurs && !fs::exists(To / Name, Ignored))
      fs::rename(Entry, To / Name, Ignored);
  }
}

} // namespace

Blob Bundle::add(std::string Name, StringRef Bytes) {
  if (size_t Stem = Name.find('.'); Stem > MaxStemLength)
    Name.erase(MaxStemLength, Stem - MaxStemLength);
  std::string Hash = hashBytes(std::as_bytes(std::span(Bytes.data(), Bytes.size())));
  auto [Stored, IsNew] = NamesByHash.try_emplace(Hash, Name);
  for (std::string &Tried = Stored->second;
       IsNew && !Files.try_emplace(StringRef(Tried).lower(), Tried, Bytes.str()).second;)
    Tried.insert(0, "_");
  return {Stored->second, Hash};
}

void Bundle::append(Bundle Other) {
  auto Adopt = [&](Blob &File) {
    File = add(File.File, Other.Files.at(StringRef(File.File).lower()).second);
  };
  for (Kernel &Entry : Other.Contents.Kernels) {
    for (Step *Each : dispatchesOf(Entry.Steps))
      for (Variant &Choice : Each->Variants) {
        if (Choice.Constants)
          Adopt(*Choice.Constants);
        Adopt(Choice.Module);
      }
    Contents.Kernels.push_back(std::move(Entry));
  }
  Listing += Other.Listing;
}

Expected<Bundle> Bundle::read(const std::string &Folder) {
  Bundle Result;
  fs::path ManifestPath = fs::path(Folder) / ManifestName;
  auto Json = MemoryBuffer::getFile(ManifestPath.string());
  if (!Json)
    return failure("read", ManifestPath, Json.getError());
  try {
    Result.Contents = parseManifest((*Json)->getBuffer());
  } catch (const ManifestError &Problem) {
    return createStringError("in '" + ManifestPath.string() + "': " + Problem.what());
  }

  std::vector<Blob> Named;
  for (const Kernel &Entry : Result.Contents.Kernels)
    for (const Step *Each : dispatchesOf(Entry.Steps))
      for (const Variant &Choice : Each->Variants) {
        Named.push_back(Choice.Module);
        if (Choice.Constants)
          Named.push_back(*Choice.Constants);
      }
  for (const DeviceVariable &Variable : Result.Contents.Variables)
    if (Variable.Initial)
      Named.push_back(*Variable.Initial);
  for (const Blob &File : Named) {
    fs::path Path = fs::path(Folder) / File.File;
    auto Buffer = MemoryBuffer::getFile(Path.string());
    if (!Buffer)
      return failure("read", Path, Buffer.getError());
    StringRef Bytes = (*Buffer)->getBuffer();
    if (hashBytes(std::as_bytes(std::span(Bytes.data(), Bytes.size()))) != File.Hash)
      return createStringError("'" + Path.string() + "' does not have the hash in its manifest");
    Result.Files.try_emplace(StringRef(File.File).lower(), File.File, Bytes.str());
  }
  return Result;
}

Error Bundle::write(const std::string &Folder) const {
  std::string Json = printManifest(Contents);
  try {
    parseManifest(Json);
  } catch (const ManifestError &Problem) {
    return createStringError(Twine("these kernels do not fit in a manifest: ") + Problem.what());
  }

  std::error_code Reason;
  fs::path Place = fs::weakly_canonical(fs::absolute(Folder, Reason), Reason);
  if (Reason)
    return failure("write to", Folder, Reason);
  if (!Place.has_filename())
    Place = Place.parent_path();
  bool Exists = fs::exists(Place, Reason);
  if (Exists && !isReplaceable(Place))
    return createStringError(
        "'" + Folder + "' exists and is not a bundle, so it is left alone; give -o another name");

  SmallString<128> Unique;
  sys::fs::createUniquePath((Place.parent_path() / ".vkkc-%%%%%%%%").string(), Unique, false);
  fs::path Staging = Place.parent_path() / fs::path(Unique.str().str()).filename();
  if (fs::create_directories(Staging, Reason); Reason)
    return failure("create", Folder, Reason);
  auto RemoveStaging = make_scope_exit([&] { fs::remove_all(Staging, Reason); });
  for (const auto &[Name, Bytes] : make_second_range(Files))
    if (Error Failed = writeInPlace(Staging / Name, Bytes))
      return Failed;
  if (Error Failed = writeInPlace(Staging / ManifestName, Json))
    return Failed;

  if (Exists)
    Reason = exchange(Staging, Place);
  else
    fs::rename(Staging, Place, Reason);
  if (Reason)
    return failure("replace", Folder, Reason);
  if (Exists)
    keepOtherFiles(Staging, Place);
  return Error::success();
}

} // namespace vkkc
