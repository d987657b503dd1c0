// What --list-devices and --describe print.
#pragma once

#include "vkkc/Manifest/Manifest.h"
#include <vkk/runtime/device.h>

#include <iosfwd>

namespace vkk::run {

void describe(const DeviceInfo &device, std::ostream &out);
void describe(const vkkc::Kernel &kernel, std::ostream &out);

} // namespace vkk::run
