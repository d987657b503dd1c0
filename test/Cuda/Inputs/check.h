// What the CUDA and HIP test programs share. They are plain CUDA, so nvcc builds them too.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(condition)                                                                           \
  ((condition) ? void()                                                                            \
               : (std::fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition),     \
                  std::exit(1)))

#define CHECK_OK(call) CHECK((call) == cudaSuccess)

/// Device memory that starts as a copy of a vector, or as zeros.
template <class T> class DeviceArray {
public:
  explicit DeviceArray(const std::vector<T>& values) : size_(values.size()) {
    CHECK_OK(cudaMalloc(&data_, bytes()));
    CHECK_OK(cudaMemcpy(data_, values.data(), bytes(), cudaMemcpyHostToDevice));
  }
  explicit DeviceArray(std::size_t size) : DeviceArray(std::vector<T>(size)) {}
  DeviceArray(const DeviceArray&) = delete;
  DeviceArray& operator=(const DeviceArray&) = delete;
  ~DeviceArray() { cudaFree(data_); }

  T* data() const { return data_; }

  /// Also checks the launches before it.
  std::vector<T> read() const {
    CHECK_OK(cudaGetLastError());
    std::vector<T> values(size_);
    CHECK_OK(cudaMemcpy(values.data(), data_, bytes(), cudaMemcpyDeviceToHost));
    return values;
  }

private:
  std::size_t bytes() const { return size_ * sizeof(T); }

  T* data_ = nullptr;
  std::size_t size_;
};
