// An entry is a bundle: it appears all at once, and its manifest holds its files' hashes.

#include "Output/Cache.h"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

using namespace llvm;

namespace vkkc {
namespace {

std::string hashOf(StringRef Bytes) {
  return hashBytes(std::as_bytes(std::span(Bytes.data(), Bytes.size())));
}

std::string hashOfFile(const std::string &Path) {
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  return hashOf(File ? (*File)->getBuffer() : Path);
}

std::string hashOfUnit(const TranslationUnit &Unit) {
  std::string Bytes;
  raw_string_ostream Out(Bytes);
  WriteBitcodeToFile(*Unit.IR, Out);
  // Names of parameters and fields, and attributes, leave no trace in the IR.
  for (const SourceKernel &Source : Unit.Kernels)
    Out << printManifest({{Source.Description}}) << Source.FastMath;
  for (const SourceVariable &Each : Unit.Variables)
    Out << hashOf(Each.InitialBytes);
  for (const std::string &File : Unit.Dependencies)
    Out << hashOfFile(File);
  return hashOf(Bytes);
}

} // namespace

CacheEntry::CacheEntry(const Invocation &Job, ArrayRef<TranslationUnit> Units,
                       ArrayRef<std::string> Tools) {
  std::string Inputs;
  for (const std::string &Setting : Job.Settings)
    Inputs += hashOf(Setting);
  for (const std::string &Tool : Tools)
    Inputs += hashOfFile(Tool);
  for (const TranslationUnit &Unit : Units)
    Inputs += hashOfUnit(Unit);
  Folder = Job.CacheFolder + "/" + StringRef(hashOf(Inputs)).split(':').second.str();
}

std::optional<Bundle> CacheEntry::load() const {
  return expectedToStdOptional(Bundle::read(Folder));
}

void CacheEntry::store(const Bundle &Compiled) const {
  // The write would refuse a folder whose manifest is damaged.
  if (sys::fs::exists(Folder) && !load())
    std::ignore = sys::fs::remove_directories(Folder);
  std::string Problem = toString(Compiled.write(Folder));
  // Another compile may have stored the same bundle meanwhile.
  if (!Problem.empty() && !load())
    errs() << "vkkc: warning: the result is not cached: " << Problem << '\n';
}

} // namespace vkkc
