// Loads the bundle that the Makefile compiles, and runs its kernel.
#include <vkk/runtime.h>

#include <iostream>

int main() try {
  vkk::Queue queue = vkk::Device::open().queue();
  vkk::Kernel saxpy = vkk::Bundle::load("saxpy.vkk").kernel("saxpy");
  vkk::Array x = vkk::Array::from(queue, std::vector<float>{1, 2, 3});
  vkk::Array y = vkk::Array::zeros<float>(queue, {3});
  saxpy.launch({.global = 3}, 2.0F, x, y);
  for (float value : y.to_vector<float>())
    std::cout << value << '\n';
} catch (const vkk::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
