// Opens the device and compiles pipelines on a thread of its own, while the program starts.
#pragma once

namespace vkk::cuda {

/// The program's first call waits a moment for the pipelines, so that its first launch need not.
void let_preparation_go_first();
/// Whether the program has begun to exit.
bool has_main_ended();

} // namespace vkk::cuda
