// For test/Unit/Images.cpp and CImages.c.
#include <vkk/image.h>

using namespace vkk;

[[vkk::kernel]] void sample_row(texture<float, 2> from, sampler with, view<float> to) {
  to[global_id()] = from.sample(with, {0.25f * float(global_id()), 0.5f});
}

struct Line {
  float start, step;
};

[[vkk::kernel]] void paint([[vkk::uniform_buffer]] Line line, image_array<float, 2> to) {
  to.store(global_id(), 0, 0, line.start + line.step * float(global_id()));
}

[[vkk::kernel]] void steepen(Line* line) { line->step *= 2; }
