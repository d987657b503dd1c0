// Errors and warnings that point from IR back to the user's source, through the line tables.
#pragma once

#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

#include <string>
#include <vector>

/// Returns from the caller if a step fails.
#define TRY(Step)                                                                                  \
  do {                                                                                             \
    if (llvm::Error Failure = (Step))                                                              \
      return Failure;                                                                              \
  } while (false)

namespace vkkc {

struct SourceFrame {
  std::string Function;
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;
  bool InLibrary = false;
};

/// The chain of inlined calls that leads to an instruction, innermost first.
struct CallChain {
  std::vector<SourceFrame> Frames;

  static CallChain of(const llvm::Instruction &I);
  /// The innermost frame that the user wrote, or an empty one.
  SourceFrame userFrame() const;
  /// The outermost one, which is in the kernel itself.
  SourceFrame kernelFrame() const;
};

class SourceError : public llvm::ErrorInfo<SourceError> {
public:
  static inline char ID = 0;

  SourceError(CallChain Where, std::string Message)
      : Where(std::move(Where)), Message(std::move(Message)) {}
  void log(llvm::raw_ostream &Out) const override { Out << Message; }
  std::error_code convertToErrorCode() const override { return llvm::inconvertibleErrorCode(); }

  CallChain Where;
  std::string Message;
};

/// Goes to the LLVMContext's diagnostic handler.
class SourceWarning : public llvm::DiagnosticInfo {
public:
  SourceWarning(CallChain Where, std::string Message)
      : DiagnosticInfo(llvm::DK_FirstPluginKind, llvm::DS_Warning), Where(std::move(Where)),
        Message(std::move(Message)) {}
  void print(llvm::DiagnosticPrinter &Out) const override;
  static bool classof(const DiagnosticInfo *Info) {
    return Info->getKind() == llvm::DK_FirstPluginKind;
  }

  CallChain Where;
  std::string Message;
};

llvm::Error errorAt(const llvm::Instruction &I, const llvm::Twine &Message);
void warnAt(const llvm::Instruction &I, const llvm::Twine &Message);

/// A fault of vkkc's own; the text says so, and how to report it.
std::string internalErrorText(const llvm::Twine &Problem);
llvm::Error internalError(const llvm::Twine &Problem);

/// Records the folders whose files are not the user's.
void setLibraryFolders(llvm::Module &M, llvm::ArrayRef<std::string> Folders);
bool isLibraryFile(const llvm::Module &M, llvm::StringRef File);

/// The front end marks what those folders define, and the device library its own functions.
void markLibraryCode(llvm::Function &F);
bool isLibraryCode(const llvm::Function &F);

/// A name for File that is the same wherever the project is checked out.
std::string portableFileName(const llvm::Module &M, llvm::StringRef File);

} // namespace vkkc
