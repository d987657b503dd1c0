// Included ahead of a batch of programs when it is compiled for the host.
#pragma once

#define RUN_ON_HOST
#include "feature_helpers.h"

using Kernel = void(const u32*, u32*, u32*, u32*, vkk::view<u32, 2>, u8*, u16*, u64*, u32*, u32*);

/// Reads the file NAME in `folder` for each parameter, runs the kernel, and writes NAME.host.
/// faults.host lists the invocations that failed an assertion.
void run_on_host(Kernel* kernel, const char* folder, bool aliased, bool cooperates);
