// A device pointer is an address: it may be null, interior, an integer, or kept in memory.
// RUN: vkkcc -O2 %s -o %t && %t

#include "Inputs/check.h"

#include <cstdint>

struct Node {
  Node* next;
  int value;
};
struct Span {
  int* first;
  const int* optional;
};

__global__ void sum_list(const Node* node, int* total) {
  for (; node; node = node->next)
    *total += node->value;
}

__global__ void with_defaults(Span span, const int* optional, std::uintptr_t address) {
  span.first[-1] = optional ? *optional : 7;
  span.first[0] = span.optional != nullptr ? *span.optional : 8;
  *reinterpret_cast<int*>(address) = span.first == optional;
}

__global__ void either_memory(int** rows, int* out) {
  __shared__ int shared[2];
  int own[2] = {30, 31};
  shared[threadIdx.x % 2] = 20 + threadIdx.x % 2;
  __syncthreads();
  int* choices[] = {rows[1], shared, own};
  out[threadIdx.x] = choices[threadIdx.x / 2][threadIdx.x % 2];
}

__global__ void bytes(unsigned char* text, short* halves) {
  text[threadIdx.x] += threadIdx.x;
  halves[threadIdx.x] = -text[threadIdx.x];
}

/// The host links the nodes, and a kernel follows the links.
void test_managed_list() {
  Node* head = nullptr;
  for (int value = 1; value <= 100; ++value) {
    Node* node = nullptr;
    if (value % 2 == 0)
      CHECK_OK(cudaMallocManaged(&node, sizeof(Node) * value * value));
    else
      CHECK_OK(cudaMallocHost(&node, sizeof(Node)));
    *node = {head, value};
    head = node;
  }
  DeviceArray<int> total(1);
  sum_list<<<1, 1>>>(head, total.data());
  CHECK(total.read()[0] == 5050);
}

int main() {
  test_managed_list();
  DeviceArray<Node> nodes(3);
  Node chain[] = {{nodes.data() + 2, 1}, {nullptr, 100}, {nodes.data() + 1, 10}};
  CHECK_OK(cudaMemcpy(nodes.data(), chain, sizeof chain, cudaMemcpyHostToDevice));
  DeviceArray<int> out(6);
  sum_list<<<1, 1>>>(nodes.data(), out.data());
  CHECK(out.read()[0] == 111);

  int* data = out.data();
  with_defaults<<<1, 1>>>({data + 2, data}, nullptr, std::uintptr_t(data + 3));
  CHECK(out.read() == std::vector<int>({111, 7, 111, 0, 0, 0}));
  with_defaults<<<1, 1>>>({data + 2, nullptr}, data + 2, std::uintptr_t(data + 3));
  CHECK(out.read() == std::vector<int>({111, 111, 8, 1, 0, 0}));

  DeviceArray<int> row(std::vector<int>{10, 11});
  DeviceArray<int*> rows(std::vector<int*>{nullptr, row.data()});
  either_memory<<<1, 6>>>(rows.data(), data);
  CHECK(out.read() == std::vector<int>({10, 11, 20, 21, 30, 31}));

  DeviceArray<unsigned char> text(std::vector<unsigned char>(7, 250));
  DeviceArray<short> halves(6);
  bytes<<<1, 5>>>(text.data() + 1, halves.data() + 1);
  CHECK(text.read() == std::vector<unsigned char>({250, 250, 251, 252, 253, 254, 250}));
  CHECK(halves.read() == std::vector<short>({0, -250, -251, -252, -253, -254}));
}
