// Kernels for --addressing=physical.
#include <cstdint>
#include <vkk/kernel.h>

[[vkk::kernel]] void number(vkk::view<std::uint8_t> bytes) {
  vkk::index_t i = vkk::global_id();
  bytes[i] = static_cast<std::uint8_t>(i % 251);
}

struct Link {
  const int* from;
  int* to;
};

[[vkk::kernel]] void follow(vkk::view<const Link> links) {
  Link link = links[vkk::global_id()];
  *link.to += *link.from;
}

[[vkk::kernel]] void add_at(std::uintptr_t from, std::uintptr_t to) {
  *reinterpret_cast<int*>(to) += *reinterpret_cast<const int*>(from);
}
