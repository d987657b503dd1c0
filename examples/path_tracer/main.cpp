// Renders a picture through the typed launcher that vkkc writes, or with --host by a plain loop.
//
//   path-tracer PICTURE.png [HEIGHT [SAMPLES]] [--host]
#include "png.h"
#include "tracer.h"

#include <tracer_kernels.h>

#include <iostream>

namespace {

std::vector<Pixel> render_on_device(const Camera& camera, int width, int height) {
  vkk::Queue queue = vkk::Device::open().queue();
  auto image = vkk::ArrayOf<Pixel, 2>::empty(queue, {height, width});
  // In bands, since a driver may limit the time of one submission.
  constexpr int band = 32;
  for (int top = 0; top < height; top += band) {
    vkk::Launch rows{.global = {width, std::min(band, height - top)}, .offset = {0, top}};
    kernels::render(queue, rows, camera, image);
    queue.flush();
  }
  return image.to_vector();
}

std::vector<Pixel> render_on_host(const Camera& camera, int width, int height) {
  std::vector<Pixel> image;
  for (int y = 0; y < height; ++y)
    for (int x = 0; x < width; ++x)
      image.push_back(trace_pixel(camera, x, y, width, height));
  return image;
}

int number_from(const std::string& text) {
  if (text.empty() || text.size() > 4 || text.find_first_not_of("0123456789") != text.npos ||
      std::stoi(text) == 0)
    throw std::runtime_error("'" + text + "' is not a number from 1 to 9999");
  return std::stoi(text);
}

} // namespace

int main(int count, char** arguments) try {
  std::vector<std::string> words(arguments + 1, arguments + count);
  bool on_host = std::erase(words, "--host") != 0;
  if (words.empty() || words.size() > 3 || words[0].starts_with('-'))
    throw std::runtime_error("usage: path-tracer PICTURE.png [HEIGHT [SAMPLES]] [--host]");
  int height = words.size() > 1 ? number_from(words[1]) : 320;
  int width = 2 * height;
  Camera camera{{0, 0.1F, 0}, 1.6F, words.size() > 2 ? number_from(words[2]) : 128};

  std::vector<Pixel> image = (on_host ? render_on_host : render_on_device)(camera, width, height);
  write_png(words[0], std::as_bytes(std::span(image)), width, height);
} catch (const std::exception& error) {
  std::cerr << "path-tracer: " << error.what() << '\n';
  return 1;
}
