#include "Cuda/Missing.h"

#include <llvm/Support/Regex.h>

using namespace clang;

namespace vkkc {
namespace {

struct MissingPart {
  const char *Pattern;
  const char *Name;
};

constexpr MissingPart MissingHeaders[] = {
    {"^(cublas|hipblas|rocblas)", "cuBLAS"},
    {"^thrust/", "Thrust"},
    {"^(cufft|hipfft|rocfft)", "cuFFT"},
    {"^(cusparse|hipsparse|rocsparse)", "cuSPARSE"},
    {"^(cusolver|hipsolver|rocsolver)", "cuSOLVER"},
    {"^(cudnn|miopen/)", "cuDNN"},
    {"^(curand\\.h|hiprand|rocrand)", "cuRAND's host API"},
    {"^(nccl|rccl)", "NCCL"},
    {"^npp", "NPP"},
    {"^(nvrtc|hip/hiprtc)", "compilation at run time"},
    {"^(nvml|cupti|nvjpeg|cutensor|nvshmem)", "NVIDIA's libraries"},
    {"^(cuda_fp[468]|hip/hip_fp[468])\\.h", "floats of 8 bits and fewer"},
    {"^(cuda_(gl|egl|vdpau)_interop|cudaGL|cudaEGL)\\.h", "sharing with graphics APIs"},
};

constexpr MissingPart MissingNames[] = {
    {"^(texture$|surface$|(cuda|hip)(Bind|Unbind)(Texture|Surface))",
     "references to textures and surfaces (use objects)"},
    {"^tex.*Grad$", "sampling by gradients"},
    {"^(cu[A-Z]|CU[a-z]|CU_|CUDA_(SUCCESS|ERROR_)|hipModule)", "the driver API"},
    {"^(cuda|hip)(Graphics|External|Import|GL)", "sharing with graphics APIs"},
    {"^(cuda|hip).*(P2P|MemAccess)", "several devices"},
    {"^(cuda|hip)AccessPolicy", "control of the cache"},
    {"^(cuda|hip)(Graph(Conditional|Mem|AddMem(Alloc|Free))|MemAllocNode)",
     "graphs that allocate or branch"},
    {"^(cuda|hip)Ipc", "sharing between processes"},
    {"^(cuda|hip)LaunchCooperative", "launches that synchronize a whole grid"},
};

const char *partWith(ArrayRef<MissingPart> Parts, StringRef Text) {
  for (const MissingPart &Part : Parts)
    if (llvm::Regex(Part.Pattern).match(Text))
      return Part.Name;
  return nullptr;
}

unsigned missingPartId(const DiagnosticsEngine &Diagnostics) {
  return Diagnostics.getDiagnosticIDs()->getCustomDiagID(DiagnosticIDs::Fatal,
                                                         "'%0' needs %1, which vkkc does not have");
}

void reportMissing(DiagnosticsEngine &Diagnostics, SourceLocation At, StringRef Used,
                   StringRef Part) {
  Diagnostics.Report(At, missingPartId(Diagnostics)) << Used << Part;
}

class VendorHeaders : public PPCallbacks {
public:
  explicit VendorHeaders(Preprocessor &PP) : PP(PP) {}

  bool FileNotFound(StringRef Name) override { return partWith(MissingHeaders, Name) != nullptr; }

  void InclusionDirective(SourceLocation /*Hash*/, const Token & /*Directive*/, StringRef Name,
                          bool /*IsAngled*/, CharSourceRange Written, OptionalFileEntryRef File,
                          StringRef /*SearchPath*/, StringRef /*RelativePath*/,
                          const clang::Module * /*Suggested*/, bool /*IsImported*/,
                          SrcMgr::CharacteristicKind Kind) override {
    // The program may have a header of its own with such a name.
    if (File && Kind == SrcMgr::C_User)
      return;
    if (const char *Part = partWith(MissingHeaders, Name))
      reportMissing(PP.getDiagnostics(), Written.getBegin(), Name, Part);
  }

private:
  Preprocessor &PP;
};

StringRef undeclaredName(StringRef Message) {
  for (StringRef Start : {"use of undeclared identifier '", "unknown type name '",
                          "no template named '", "variable has incomplete type 'struct "})
    if (Message.consume_front(Start))
      return Message.split('\'').first;
  return "";
}

} // namespace

void refuseVendorHeaders(Preprocessor &PP) {
  PP.addPPCallbacks(std::make_unique<VendorHeaders>(PP));
}

void MissingFeaturePrinter::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                             const Diagnostic &Info) {
  if (HasExplained)
    return;
  SmallString<256> Text;
  Info.FormatDiagnostic(Text);
  StringRef Name = undeclaredName(Text);
  const char *Part = partWith(MissingNames, Name);
  if (!Part) {
    if (PrintsOthers || Info.getID() == missingPartId(*Info.getDiags()))
      TextDiagnosticPrinter::HandleDiagnostic(Level, Info);
    return;
  }

  DiagnosticsEngine Own(Info.getDiags()->getDiagnosticIDs(),
                        &Info.getDiags()->getDiagnosticOptions(), this, false);
  Own.setSourceManager(&Info.getSourceManager());
  reportMissing(Own, Info.getLocation(), Name, Part);
  HasExplained = true;
}

} // namespace vkkc
