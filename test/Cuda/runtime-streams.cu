// Streams, events, graphs, threads of the host, and what the runtime tells of the device.
// RUN: vkkcc %s -o %t && %t

#include "Inputs/check.h"

#include <thread>

__global__ void append(int* digits, int digit) { *digits = *digits * 10 + digit; }

__global__ void uses_shared(int* out) {
  __shared__ int fixed[1000];
  extern __shared__ int more[];
  fixed[threadIdx.x] = more[threadIdx.x] = threadIdx.x;
  __syncthreads();
  *out = fixed[1] + more[2];
}

void test_order() {
  cudaStream_t first, second;
  cudaEvent_t start, end;
  int* digits = nullptr;
  CHECK_OK(cudaStreamCreate(&first));
  CHECK_OK(cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking));
  CHECK_OK(cudaEventCreate(&start));
  CHECK_OK(cudaEventCreate(&end));
  CHECK_OK(cudaMallocManaged(&digits, sizeof(int)));
  float milliseconds = -1;
  CHECK(cudaEventElapsedTime(&milliseconds, start, end) == cudaErrorInvalidResourceHandle);

  append<<<1, 1, 0, first>>>(digits, 1);
  CHECK_OK(cudaEventRecord(start, first));
  CHECK_OK(cudaStreamWaitEvent(second, start));
  append<<<1, 1, 0, second>>>(digits, 2);
  cudaHostFn_t increment = [](void* data) { ++*static_cast<int*>(data); };
  CHECK_OK(cudaLaunchHostFunc(second, increment, digits));
  append<<<1, 1, 0, second>>>(digits, 4);
  CHECK_OK(cudaEventRecord(end, second));
  while (cudaStreamQuery(second) == cudaErrorNotReady) {
  }
  CHECK(*digits == 134);
  CHECK_OK(cudaEventSynchronize(end));
  CHECK_OK(cudaEventElapsedTime(&milliseconds, start, end));
  CHECK(milliseconds >= 0);

  *digits = 0;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  CHECK_OK(cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal));
  append<<<1, 1, 0, first>>>(digits, 5);
  CHECK_OK(cudaEventRecord(start, first));
  CHECK_OK(cudaStreamWaitEvent(second, start));
  append<<<1, 1, 0, second>>>(digits, 6);
  CHECK_OK(cudaEventRecord(end, second));
  CHECK_OK(cudaStreamWaitEvent(first, end));
  CHECK_OK(cudaStreamEndCapture(first, &graph));
  CHECK_OK(cudaGraphInstantiate(&executable, graph));
  CHECK_OK(cudaGraphDestroy(graph));
  CHECK_OK(cudaDeviceSynchronize());
  CHECK(*digits == 0);
  for (int round = 0; round < 2; ++round)
    CHECK_OK(cudaGraphLaunch(executable, second));
  CHECK_OK(cudaStreamSynchronize(second));
  CHECK(*digits == 5656);

  CHECK_OK(cudaStreamDestroy(first));
#ifdef __VKKC__ // NVIDIA's library crashes.
  CHECK(cudaStreamSynchronize(first) == cudaErrorInvalidResourceHandle);
#endif
  cudaGetLastError();
}

void test_built_graph() {
  DeviceArray<int> digits(std::vector<int>{9});
  int *pointer = digits.data(), digit = 7, result = 0;
  void* arguments[] = {&pointer, &digit};
  cudaMemsetParams fill = {pointer, 0, 3, sizeof(int), 1, 1};
  cudaKernelNodeParams launch = {(void*)append, 1, 1, 0, arguments, nullptr};
  cudaGraph_t graph;
  cudaGraphNode_t nodes[3];
  cudaGraphExec_t executable;
  CHECK_OK(cudaGraphCreate(&graph, 0));
  CHECK_OK(cudaGraphAddMemsetNode(&nodes[0], graph, nullptr, 0, &fill));
  CHECK_OK(cudaGraphAddKernelNode(&nodes[1], graph, &nodes[0], 1, &launch));
  CHECK_OK(cudaGraphAddMemcpyNode1D(&nodes[2], graph, &nodes[1], 1, &result, pointer, sizeof result,
                                    cudaMemcpyDeviceToHost));
  CHECK_OK(cudaGraphInstantiate(&executable, graph));
  for (int expected : {37, 38}) {
    CHECK_OK(cudaGraphLaunch(executable, nullptr));
    CHECK_OK(cudaDeviceSynchronize());
    CHECK(result == expected);
    ++digit;
    CHECK_OK(cudaGraphExecKernelNodeSetParams(executable, nodes[1], &launch));
  }
}

void test_updated_graph() {
  DeviceArray<int> digits(1);
  cudaStream_t stream;
  cudaGraphExec_t executable;
  CHECK_OK(cudaStreamCreate(&stream));
  for (int digit = 1; digit <= 3; ++digit) {
    cudaGraph_t graph;
    cudaGraphExecUpdateResultInfo outcome;
    CHECK_OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    append<<<1, 1, 0, stream>>>(digits.data(), digit);
    CHECK_OK(cudaStreamEndCapture(stream, &graph));
    CHECK_OK(digit == 1 ? cudaGraphInstantiate(&executable, graph)
                        : cudaGraphExecUpdate(executable, graph, &outcome));
    CHECK_OK(cudaGraphDestroy(graph));
    CHECK_OK(cudaGraphLaunch(executable, stream));
  }
  CHECK(digits.read()[0] == 123);
}

/// The host makes no call while it waits.
void test_work_starts_unasked() {
  int* digits = nullptr;
  CHECK_OK(cudaMallocHost(&digits, sizeof(int)));
  *digits = 0;
  for (int digit = 1; digit <= 5; ++digit)
    append<<<1, 1>>>(digits, digit);
  while (__atomic_load_n(digits, __ATOMIC_RELAXED) != 12345)
    std::this_thread::yield();
}

void test_threads() {
  std::vector<std::thread> threads;
  for (int digit = 1; digit <= 4; ++digit)
    threads.emplace_back([digit] {
      DeviceArray<int> digits(1);
      for (int round = 0; round < 5; ++round)
        append<<<1, 1, 0, cudaStreamPerThread>>>(digits.data(), digit);
      CHECK(digits.read()[0] == 11111 * digit);
    });
  for (std::thread& thread : threads)
    thread.join();
}

void test_properties() {
  cudaDeviceProp device;
  int shared_bytes = 0, blocks = 0, grid = 0, block = 0;
  size_t free_bytes = 0, total_bytes = 0;
  CHECK_OK(cudaGetDeviceProperties(&device, 0));
  CHECK_OK(cudaDeviceGetAttribute(&shared_bytes, cudaDevAttrMaxSharedMemoryPerBlock, 0));
  CHECK_OK(cudaMemGetInfo(&free_bytes, &total_bytes));
  CHECK(device.warpSize == 32 && device.multiProcessorCount > 0 && device.name[0] != 0);
  CHECK(free_bytes > 0 && total_bytes == device.totalGlobalMem);

  cudaFuncAttributes attributes;
  CHECK_OK(cudaFuncGetAttributes(&attributes, uses_shared));
  CHECK(attributes.sharedSizeBytes == 4000);
  CHECK_OK(
      cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, uses_shared, 32, shared_bytes / 2));
  CHECK(blocks >= 1);
  CHECK_OK(cudaOccupancyMaxPotentialBlockSize(&grid, &block, append));
  CHECK(grid >= device.multiProcessorCount && block % 32 == 0);

  DeviceArray<int> out(1);
  uses_shared<<<1, 4, shared_bytes>>>(out.data());
  CHECK(cudaGetLastError() != cudaSuccess);
  uses_shared<<<1, 4, shared_bytes - 4000>>>(out.data());
  CHECK(out.read()[0] == 3);
}

int main() {
  test_order();
  test_built_graph();
  test_updated_graph();
  test_work_starts_unasked();
  test_threads();
  test_properties();
}
