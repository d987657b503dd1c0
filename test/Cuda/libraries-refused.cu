// ILL-FORMED: it uses what the libraries lack.
// RUN: not vkkcc -c %s -o %t 2>&1 | FileCheck %s --implicit-check-not=error:

#include <cooperative_groups.h>
#include <cub/device/device_scan.cuh>
#include <cuda/pipeline>
#include <curand_kernel.h>
#include <mma.h>

namespace cg = cooperative_groups;

__global__ void refused(cuda::barrier<cuda::thread_scope_block>* barrier,
                        cuda::pipeline_shared_state<cuda::thread_scope_block, 2>* state) {
  cg::grid_group grid = cg::this_grid();
  // CHECK: libraries-refused.cu:[[#@LINE+1]]:{{.*}} error: {{.*}}a grid-wide sync is not supported
  grid.sync();
  // CHECK: libraries-refused.cu:[[#@LINE+1]]:{{.*}} error: {{.*}}a grid-wide sync is not supported
  cg::sync(grid);
  // CHECK: libraries-refused.cu:[[#@LINE+1]]:{{.*}} error: {{.*}}a grid cannot be a thread_group
  cg::thread_group any = grid;
  // CHECK: libraries-refused.cu:[[#@LINE+1]]:{{.*}} error: {{.*}}clusters of blocks
  cg::this_cluster().sync();
  // CHECK: libraries-refused.cu:[[#@LINE+1]]:{{.*}} error: {{.*}}only arrive_and_wait
  barrier->arrive();
  // CHECK: libraries-refused.cu:[[#@LINE+1]]:{{.*}} error: {{.*}}separate producers and consumers
  cuda::make_pipeline(cg::this_thread_block(), state, cuda::pipeline_role::producer);
  // CHECK: libraries-refused.cu:[[#@LINE+1]]:{{.*}} error: {{.*}}only XORWOW and Philox
  curandStateSobol32 sobol;
  // CHECK: libraries-refused.cu:[[#@LINE+1]]:{{.*}} error: {{.*}}no 4-bit or 1-bit matrices
  using narrow = nvcuda::wmma::experimental::precision::s4;
}

void scan(int* values, size_t bytes) {
  // CHECK: libraries-refused.cu:[[#@LINE+1]]:{{.*}} error: {{.*}}cub::DeviceScan::ExclusiveSum is not supported
  cub::DeviceScan::ExclusiveSum(nullptr, bytes, values, values, 10);
}
