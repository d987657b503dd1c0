#pragma once

#include <clang/Basic/TargetInfo.h>

namespace vkkc {

/// Device, but it accepts what the host-only parts of a header may hold: `thread_local`, arrays of
/// variable length and any processor's assembly. It also has `__int128`. It predefines the same
/// macros, since the precompiled headers are made for Device itself.
clang::TargetInfo *makeHostLike(clang::TargetInfo &Device);

} // namespace vkkc
