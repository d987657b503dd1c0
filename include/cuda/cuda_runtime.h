// What every CUDA and HIP source sees. Another compiler sees the types and the runtime API.
#pragma once

// Public headers test for this name to learn whether this header has been read.
#define __CUDA_RUNTIME_H__

// First, so that the host's headers take the device's overloads into `std`.
#include <vkkcc/math.h>

#include <cuda_runtime_api.h>
#include <vector_functions.h>
#include <vkkcc/api_templates.h>

#ifdef __VKKC__
#include <vkkcc/atomics.h>
#include <vkkcc/block.h>
#include <vkkcc/c_library.h>
#include <vkkcc/float_intrinsics.h>
#include <vkkcc/integer_intrinsics.h>
#include <vkkcc/memory_intrinsics.h>
#include <vkkcc/ordered_atomics.h>
#include <vkkcc/packed_intrinsics.h>
#include <vkkcc/surfaces.h>
#include <vkkcc/textures.h>
#include <vkkcc/warp.h>
#endif
