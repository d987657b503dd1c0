#include "workload.h"

#include <vkk/kernel.h>

[[vkk::kernel, vkk::workgroup_size(256)]] void run_float(int function, float* sums) {
  sums[vkk::global_id()] = workload<float>(Function(function), vkk::global_id());
}

[[vkk::kernel, vkk::workgroup_size(256)]] void run_double(int function, double* sums) {
  sums[vkk::global_id()] = workload<double>(Function(function), vkk::global_id());
}
