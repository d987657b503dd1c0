// The source of loops.vkk, which was built with --target=vulkan1.1,opencl --coarsen=1.
#include <vkk/arrays.h>

[[vkk::array_kernel]] void double_until(vkk::view<int, 2> x, int count, int limit) {
  for (int i = 0; i < count; ++i)
    while (x(i, 0) < limit)
      x(i) *= 2;
}
