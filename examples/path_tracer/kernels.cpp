#include <vkk/kernel.h>

#include "tracer.h"

[[vkk::kernel]] void render(Camera camera, vkk::view<Pixel, 2> image) {
  int x = vkk::global_id(0), y = vkk::global_id(1);
  image(y, x) = trace_pixel(camera, x, y, image.extent(1), image.extent(0));
}
