// The same results from CUB and cuBLAS, by whatever algorithm they choose.
#include "export.cuh"

#include <cub/device/device_histogram.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_transform.cuh>
#include <cublas_v2.h>

#include <utility>

using bench::message;
using cub::DeviceTransform;

namespace {

const char* message(cublasStatus_t status) {
  return status == CUBLAS_STATUS_SUCCESS ? nullptr : cublasGetStatusString(status);
}

template <class Status, class... Parameter, std::size_t... Index>
const char* call(Status (*function)(Parameter...), void** values, std::index_sequence<Index...>) {
  return message(function(*static_cast<Parameter*>(values[Index])...));
}
template <class Status, class... Parameter>
const char* call(Status (*function)(Parameter...), void** values) {
  return call(function, values, std::index_sequence_for<Parameter...>());
}

#define LIBRARY_CALL(Status, name, ...)                                                            \
  static Status name##_call(__VA_ARGS__);                                                          \
  extern "C" const char* name(const bench::CudaLaunch& launch) {                                   \
    return call(name##_call, launch.arguments);                                                    \
  }                                                                                                \
  static Status name##_call(__VA_ARGS__)

/// CUB reports an error if its workspace is too small.
template <class Algorithm> cudaError_t with_workspace(Algorithm algorithm) {
  std::size_t bytes = 64 << 20;
  static void* workspace = nullptr;
  if (cudaError_t status = workspace == nullptr ? cudaMalloc(&workspace, bytes) : cudaSuccess)
    return status;
  return algorithm(workspace, bytes);
}

/// Null if cuBLAS does not start, which its calls then report.
cublasHandle_t blas(cublasPointerMode_t scalars = CUBLAS_POINTER_MODE_HOST) {
  static cublasHandle_t handle = nullptr;
  if (handle == nullptr)
    cublasCreate(&handle);
  cublasSetPointerMode(handle, scalars);
  return handle;
}

const float one = 1, zero = 0;

struct Scale {
  float factor;
  __device__ float operator()(float a) const { return factor * a; }
};
struct Triad {
  float factor;
  __device__ float operator()(float a, float b) const { return a + factor * b; }
};

} // namespace

LIBRARY_CALL(cudaError_t, cub_copy, const float* a, float* c, int n) {
  return DeviceTransform::Transform(a, c, n, cuda::std::identity());
}

LIBRARY_CALL(cudaError_t, cub_scale, float factor, const float* a, float* c, int n) {
  return DeviceTransform::Transform(a, c, n, Scale{factor});
}

LIBRARY_CALL(cudaError_t, cub_add, const float* a, const float* b, float* c, int n) {
  return DeviceTransform::Transform(cuda::std::tuple(a, b), c, n, cuda::std::plus<float>());
}

LIBRARY_CALL(cudaError_t, cub_triad, float factor, const float* a, const float* b, float* c,
             int n) {
  return DeviceTransform::Transform(cuda::std::tuple(a, b), c, n, Triad{factor});
}

LIBRARY_CALL(cudaError_t, cub_sum, const float* values, float* total, int n) {
  return with_workspace([&](void* workspace, std::size_t bytes) {
    return cub::DeviceReduce::Sum(workspace, bytes, values, total, n);
  });
}

LIBRARY_CALL(cudaError_t, cub_histogram, const unsigned char* values, unsigned* counts, int n) {
  return with_workspace([&](void* workspace, std::size_t bytes) {
    return cub::DeviceHistogram::HistogramEven(workspace, bytes, values, counts, 257, 0, 256, n);
  });
}

LIBRARY_CALL(cudaError_t, cub_prefix_sum, const unsigned* values, unsigned* sums, int n) {
  return with_workspace([&](void* workspace, std::size_t bytes) {
    return cub::DeviceScan::InclusiveSum(workspace, bytes, values, sums, n);
  });
}

LIBRARY_CALL(cublasStatus_t, cublas_saxpy, float a, const float* x, float* y, int n) {
  return cublasSaxpy(blas(), n, &a, x, 1, y, 1);
}

LIBRARY_CALL(cublasStatus_t, cublas_dot, const float* a, const float* b, float* total, int n) {
  return cublasSdot(blas(CUBLAS_POINTER_MODE_DEVICE), n, a, 1, b, 1, total);
}

LIBRARY_CALL(cublasStatus_t, cublas_transpose, const float* from, float* to, int n) {
  return cublasSgeam(blas(), CUBLAS_OP_T, CUBLAS_OP_N, n, n, &one, from, n, &zero, to, n, to, n);
}

// cuBLAS's matrices are column-major, so it computes C's transpose from the operands in reverse.

LIBRARY_CALL(cublasStatus_t, cublas_sgemm, const float* a, const float* b, float* c, int n) {
  return cublasSgemm(blas(), CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, b, n, a, n, &zero, c, n);
}

/// C = A B^T.
LIBRARY_CALL(cublasStatus_t, cublas_hgemm, const void* a, const void* b, float* c, int n) {
  return cublasGemmEx(blas(), CUBLAS_OP_T, CUBLAS_OP_N, n, n, n, &one, b, CUDA_R_16F, n, a,
                      CUDA_R_16F, n, &zero, c, CUDA_R_32F, n, CUBLAS_COMPUTE_32F,
                      CUBLAS_GEMM_DEFAULT);
}
