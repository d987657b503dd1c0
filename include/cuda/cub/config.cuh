// CUB's namespace and version.
#pragma once

#include <cuda_runtime.h>

// The last version that has cub::Sum and cub::Max without deprecating them.
#define CUB_VERSION 200700
#define CUB_MAJOR_VERSION 2
#define CUB_MINOR_VERSION 7
#define CUB_SUBMINOR_VERSION 0

// Programs reopen the namespace of their own dialect, and declare the other name as an alias.
#ifdef __HIPCC__
#define VKKCC_CUB hipcub
namespace hipcub {}
namespace cub = hipcub;
#else
#define VKKCC_CUB cub
namespace cub {}
namespace hipcub = cub;
#endif

#define CUB_PTX_WARP_THREADS 32
#define CUB_PTX_LOG_WARP_THREADS 5
#define HIPCUB_WARP_THREADS 32
#define HIPCUB_DEVICE_WARP_THREADS 32
