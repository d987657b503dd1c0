// Fills the first release's C++ structs by position, which an inserted member would break.
#include <vkk/runtime.h>

#include <cstdio>

static const char* culprit(vkk::ErrorCode code) {
  using enum vkk::ErrorCode;
  switch (code) {
  case invalid_argument:
  case bad_bundle:
  case kernel_fault: return "caller";
  case no_device:
  case unsupported:
  case out_of_memory:
  case device_lost:
  case driver_failure: return "device";
  }
  return "unknown";
}

int main(int argc, char** argv) {
  vkk::Device device = vkk::Device::open({vkk::Backend::vulkan, "", nullptr, 4096});
  vkk::Kernel scale = vkk::Bundle::load(argv[argc - 1]).kernel("scale");
  vkk::Array y = vkk::Array::from(device.queue(), std::array{1, 2, 3, 4}, 4,
                                  {vkk::Order::row_major, vkk::Memory::device});
  const vkk::Launch over_four{4, 2, 0, {}, false};
  scale.launch(over_four, 3, y);
  vkk::Graph graph(device.queue());
  graph.add(scale, over_four, 2, y);
  graph.replay();
  std::vector<int> result = y.to_vector<int>();
  std::printf("replayed: %d %d %d %d\n", result[0], result[1], result[2], result[3]);

  try {
    scale.launch(over_four, y);
  } catch (const vkk::Error& error) {
    std::printf("refused: %s\n", culprit(error.code()));
  }
}
