#include "HostLikeTarget.h"

#include <clang/Basic/Builtins.h>
#include <clang/Basic/MacroBuilder.h>

using namespace clang;

namespace vkkc {
namespace {

class HostLikeTarget : public TargetInfo {
public:
  explicit HostLikeTarget(TargetInfo &Device) : TargetInfo(Device), Device(&Device) {
    TLSSupported = VLASupported = true;
  }

  bool hasInt128Type() const override { return true; }
  bool isValidGCCRegisterName(StringRef /*Name*/) const override { return true; }

  bool validateAsmConstraint(const char *&Name, ConstraintInfo &Info) const override {
    // A flag, as in "=@ccz".
    if (*Name == '@')
      Name += strlen(Name) - 1;
    Info.setAllowsRegister();
    return true;
  }

  void getTargetDefines(const LangOptions &Language, MacroBuilder &Macros) const override {
    Device->getTargetDefines(Language, Macros);
    Macros.undefineMacro("__SIZEOF_INT128__");
  }

  ArrayRef<Builtin::Info> getTargetBuiltins() const override { return Device->getTargetBuiltins(); }
  BuiltinVaListKind getBuiltinVaListKind() const override { return Device->getBuiltinVaListKind(); }
  std::string_view getClobbers() const override { return ""; }
  bool hasBitIntType() const override { return true; }
  bool useFP16ConversionIntrinsics() const override { return false; }
  bool hasFeature(StringRef Feature) const override { return Device->hasFeature(Feature); }
  clang::CallingConv getDefaultCallingConv() const override {
    return Device->getDefaultCallingConv();
  }

  CallingConvCheckResult checkCallingConvention(clang::CallingConv Convention) const override {
    return Device->checkCallingConvention(Convention);
  }

protected:
  ArrayRef<const char *> getGCCRegNames() const override { return {}; }
  ArrayRef<GCCRegAlias> getGCCRegAliases() const override { return {}; }

private:
  IntrusiveRefCntPtr<TargetInfo> Device;
};

} // namespace

TargetInfo *makeHostLike(TargetInfo &Device) { return new HostLikeTarget(Device); }

} // namespace vkkc
