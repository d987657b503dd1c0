#include "Cuda/NvccSpellings.h"

#include <clang/Basic/LangOptions.h>
#include <clang/Lex/Lexer.h>

using namespace clang;

namespace vkkc {
namespace {

namespace vfs = llvm::vfs;

constexpr StringRef MemoryKinds[] = {"__shared__", "__device__", "__constant__", "__managed__"};
/// A macro of the headers, as long as `alignas`, for C's `_Alignas`, which may stand anywhere.
constexpr StringRef LateAlignas = "__alnas";

void respell(std::string &Text) {
  LangOptions Cuda;
  Cuda.CPlusPlus = Cuda.CPlusPlus11 = Cuda.CPlusPlus14 = Cuda.CUDA = true;
  Cuda.LineComment = Cuda.RawStringLiterals = true;
  Lexer Tokens({}, Cuda, Text.data(), Text.data(), Text.data() + Text.size());
  bool IsInLaunch = false;
  StringRef WordBefore;
  for (Token Next; !Tokens.LexFromRawLexer(Next);) {
    size_t End = Tokens.getBufferLocation() - Text.data();
    bool Opens = Next.is(tok::lessless) && WordBefore != "operator";
    bool Closes = Next.is(tok::greatergreater) && IsInLaunch;
    if (size_t Third = Text.find_first_not_of(" \t", End);
        (Opens || Closes) && Third != std::string::npos && Text[Third] == Text[End - 1]) {
      std::swap(Text[End], Text[Third]);
      IsInLaunch = Opens;
    } else if (Next.isOneOf(tok::lesslessless, tok::greatergreatergreater, tok::semi)) {
      IsInLaunch = Next.is(tok::lesslessless);
    }
    StringRef Word = Next.is(tok::raw_identifier) ? Next.getRawIdentifier() : "";
    if (Word == "alignas" && llvm::is_contained(MemoryKinds, WordBefore))
      llvm::copy(LateAlignas, Text.data() + End - Word.size());
    WordBefore = Word;
  }
}

class RespeltFile : public vfs::File {
public:
  explicit RespeltFile(std::unique_ptr<vfs::File> Inner) : Inner(std::move(Inner)) {}

  llvm::ErrorOr<vfs::Status> status() override { return Inner->status(); }
  llvm::ErrorOr<std::string> getName() override { return Inner->getName(); }
  std::error_code close() override { return Inner->close(); }

  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
  getBuffer(const Twine &Name, int64_t Size, bool NeedsNull, bool IsVolatile) override {
    auto Read = Inner->getBuffer(Name, Size, NeedsNull, IsVolatile);
    if (!Read || llvm::none_of(std::array{"<< <", "<<<", "__ alignas"},
                               [&](StringRef Sign) { return (*Read)->getBuffer().contains(Sign); }))
      return Read;
    std::string Text = (*Read)->getBuffer().str();
    respell(Text);
    return llvm::MemoryBuffer::getMemBufferCopy(Text, Name);
  }

private:
  std::unique_ptr<vfs::File> Inner;
};

struct RespeltFiles : vfs::ProxyFileSystem {
  using ProxyFileSystem::ProxyFileSystem;

  llvm::ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const Twine &Path) override {
    auto Opened = ProxyFileSystem::openFileForRead(Path);
    if (!Opened)
      return Opened;
    return std::make_unique<RespeltFile>(std::move(*Opened));
  }
};

} // namespace

IntrusiveRefCntPtr<vfs::FileSystem> withClangSpellings(IntrusiveRefCntPtr<vfs::FileSystem> Files) {
  return llvm::makeIntrusiveRefCnt<RespeltFiles>(std::move(Files));
}

} // namespace vkkc
