#pragma once

namespace vkkc {

/// The `vkkc-opt` command, which runs single passes on textual IR. Returns its exit status.
int runPassCommandLine(int Count, char **Arguments);

} // namespace vkkc
