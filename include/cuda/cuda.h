// vkkc has no driver API. Programs also include this header for the version and the integer types.
#pragma once

#include <stdint.h>
#include <stdlib.h>

#define CUDA_VERSION 12080
