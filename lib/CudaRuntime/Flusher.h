// CUDA starts work without a further call, but each submission costs the device some microseconds.
// So work gathers for a moment, and a thread submits what no later call has.
#pragma once

namespace vkk::cuda {

void start_flusher();
void flush_soon();
/// A driver does not survive its exit handlers.
void stop_flushing();

} // namespace vkk::cuda
