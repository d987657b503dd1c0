// Opens the device and compiles pipelines on a thread of its own, while the program starts.
#pragma once

namespace vkk::cuda {

/// Whether the program has begun to exit.
bool has_main_ended();

} // namespace vkk::cuda
