// A separable blur of a greyscale image: along the rows, then along the columns. The range is
// width,height; this blurs a float32 image of 480 rows and 640 columns.
//
//   vkkc blur.cpp -o blur.vkk
//   vkkc-run blur.vkk blur_rows --global 640,480 image=photo.npy 'weights=[0.25,0.5,0.25]'
//       blurred=zeros:480x640 --save blurred=halfway.npy
//   vkkc-run blur.vkk blur_columns --global 640,480 image=halfway.npy 'weights=[0.25,0.5,0.25]'
//       blurred=zeros:480x640 --save blurred=blurred.npy
#include <algorithm>
#include <vkk/kernel.h>

using Image = vkk::view<const float, 2>;
using Weights = vkk::view<const float>;

/// The weighted sum around `centre` on a line of `length` pixels, whose ends repeat.
static float convolve(Weights weights, int centre, int length, auto pixel) {
  int taps = weights.size();
  float sum = 0;
  for (int k = 0; k < taps; ++k)
    sum += weights[k] * pixel(std::min(std::max(centre + k - taps / 2, 0), length - 1));
  return sum;
}

[[vkk::kernel]] void blur_rows(Image image, Weights weights, vkk::view<float, 2> blurred) {
  int x = vkk::global_id(0), y = vkk::global_id(1);
  blurred(y, x) = convolve(weights, x, image.extent(1), [&](int at) { return image(y, at); });
}

[[vkk::kernel]] void blur_columns(Image image, Weights weights, vkk::view<float, 2> blurred) {
  int x = vkk::global_id(0), y = vkk::global_id(1);
  blurred(y, x) = convolve(weights, y, image.extent(0), [&](int at) { return image(at, x); });
}
