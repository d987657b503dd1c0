// Checks that the parts of a well-formed manifest agree with each other.
#pragma once

namespace vkkc {

struct Manifest;

/// Throws ManifestError.
void checkManifest(const Manifest &Contents);

} // namespace vkkc
