#include "vkkc/IR/Diagnostics.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DiagnosticPrinter.h>

#include <filesystem>

using namespace llvm;

namespace vkkc {
namespace {

constexpr StringLiteral LibraryFolders = "vkk.library_folders";
constexpr StringLiteral LibraryAttribute = "vkk.library";

/// The optimizer drops the line of an instruction that it merges or moves; a neighbour's is close.
const DILocation *nearestLocation(const Instruction &I) {
  auto HasLine = [](const Instruction *At) {
    return At->getDebugLoc() && At->getDebugLoc().getLine();
  };
  for (const Instruction *At = &I; At; At = At->getNextNode())
    if (HasLine(At))
      return At->getDebugLoc();
  for (const Instruction *At = &I; At; At = At->getPrevNode())
    if (HasLine(At))
      return At->getDebugLoc();
  return nullptr;
}

} // namespace

CallChain CallChain::of(const Instruction &I) {
  CallChain Chain;
  for (const DILocation *At = nearestLocation(I); At; At = At->getInlinedAt()) {
    const DISubprogram *Function = At->getScope()->getSubprogram();
    bool IsEntryWrapper = Function->isArtificial() && !At->getInlinedAt();
    if (At->getLine() && !(IsEntryWrapper && !Chain.Frames.empty()))
      Chain.Frames.push_back({Function->getName().str(), At->getFilename().str(), At->getLine(),
                              At->getColumn(), isLibraryFile(*I.getModule(), At->getFilename())});
  }
  if (const DISubprogram *Function = I.getFunction()->getSubprogram();
      Function && Chain.Frames.empty())
    Chain.Frames.push_back(
        {Function->getName().str(), Function->getFilename().str(), Function->getLine(), 0, false});
  return Chain;
}

SourceFrame CallChain::userFrame() const {
  for (const SourceFrame &Frame : Frames)
    if (!Frame.InLibrary)
      return Frame;
  return Frames.empty() ? SourceFrame() : Frames.back();
}

SourceFrame CallChain::kernelFrame() const {
  return CallChain{{Frames.rbegin(), Frames.rend()}}.userFrame();
}

void SourceWarning::print(DiagnosticPrinter &Out) const { Out << Message; }

Error errorAt(const Instruction &I, const Twine &Message) {
  return make_error<SourceError>(CallChain::of(I), Message.str());
}

void warnAt(const Instruction &I, const Twine &Message) {
  I.getContext().diagnose(SourceWarning(CallChain::of(I), Message.str()));
}

std::string internalErrorText(const Twine &Problem) {
  return ("internal error: " + Problem +
          "\nThis is a bug in vkkc, not in your code. Please report it on the project's issue "
          "tracker, with the source file, the command line and the output of 'vkkc --version'.")
      .str();
}

Error internalError(const Twine &Problem) { return createStringError(internalErrorText(Problem)); }

void setLibraryFolders(Module &M, ArrayRef<std::string> Folders) {
  LLVMContext &Context = M.getContext();
  for (StringRef Folder : Folders)
    M.getOrInsertNamedMetadata(LibraryFolders)
        ->addOperand(MDNode::get(Context, MDString::get(Context, Folder.rtrim('/').str() + "/")));
}

bool isLibraryFile(const Module &M, StringRef File) {
  const NamedMDNode *Folders = M.getNamedMetadata(LibraryFolders);
  return Folders && any_of(Folders->operands(), [&](const MDNode *Folder) {
           return File.starts_with(cast<MDString>(Folder->getOperand(0))->getString());
         });
}

void markLibraryCode(Function &F) { F.addFnAttr(LibraryAttribute); }

bool isLibraryCode(const Function &F) { return F.hasFnAttribute(LibraryAttribute); }

std::string portableFileName(const Module &M, StringRef File) {
  namespace fs = std::filesystem;
  auto Normal = [](StringRef Path) {
    std::error_code Ignored;
    return fs::absolute(Path.str(), Ignored).lexically_normal();
  };
  fs::path Path = Normal(File);
  fs::path Relative = Path.lexically_relative(Normal(M.getSourceFileName()).parent_path());
  bool IsBelowSource = !Relative.empty() && *Relative.begin() != "..";
  return (IsBelowSource ? Relative : Path.filename()).generic_string();
}

} // namespace vkkc
