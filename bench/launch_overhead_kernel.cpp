#include <vkk/kernel.h>

// Too small to take any time; its result shows that every launch ran, in order.
[[vkk::kernel, vkk::workgroup_size(64)]] void step(unsigned digit, unsigned* y) {
  int i = vkk::global_id();
  y[i] = 3 * y[i] + digit;
}
