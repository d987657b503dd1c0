// Launches the kernel of bundled.cu in a graph, on two devices that each have their own variables.
#include <vkk/runtime.h>

#include <cstdio>

int main(int, char** arguments) {
  vkk::Bundle bundle = vkk::Bundle::load(arguments[1]);
  vkk::Kernel scale = bundle.kernel("scale");
  for (int round = 0; round < 2; ++round) {
    vkk::Queue queue = vkk::Device::open().queue(1);
    vkk::Array values = vkk::Array::from(queue, std::array<float, 4>{1, 2, 3, 4});
    bundle.variable(queue, "factors")(1).fill(10.0f);
    vkk::Graph graph(queue);
    graph.add(scale, {4, 4}, values, nullptr, 1, 16);
    graph.replay();
    graph.replay();
    std::printf("%g after %u\n", values.to_vector<float>()[0],
                bundle.variable(queue, "launches").to_vector<unsigned>()[0]);
  }
}
