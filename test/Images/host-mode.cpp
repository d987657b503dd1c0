// Images in host mode, and through the typed launchers, which must agree.
// RUN: vkkc %S/../Runtime/Inputs/images.cpp --header %t.h --header-namespace kernels -o %t.vkk
// DEFINE: %{flags} = -std=c++20 -Wall -Wextra -Werror -I %root/include %s
// DEFINE: %{runtime} = -L%build/lib -Wl,-rpath,%build/lib -lvkk
// RUN: %cxx %{flags} -include %t.h -DON_DEVICE %{runtime} -o %t.device
// RUN: %t.device | FileCheck %s --match-full-lines --check-prefixes=CHECK,DEVICE
// RUN: g++ %{flags} -O1 -o %t.host
// RUN: %t.host | FileCheck %s --match-full-lines
#include "../Runtime/Inputs/images.cpp" // NOLINT(bugprone-suspicious-include)

static void print(const std::vector<float>& found) {
  printf("%.2f %.2f %.2f %.2f\n", found[0], found[1], found[2], found[3]);
}

int main() {
  constexpr Sampler bordered{.edges = {Sampler::border, Sampler::clamp}};
  std::vector<float> found(4);
  host::Image image(ImageFormat::rg16_float, {4, 2}, {.layers = 2, .levels = 2});
  host::launch(paint, 3, Line{2, 1}, image.layer(1).level(1));
  host::launch(sample_row, 4, image.level(1).layer(1), bordered, found);
  print(found);
  // CHECK: 1.00 2.00 2.50 3.00
  printf("%x\n", image.layer(1).level(1).data<unsigned>()[1]);
  // CHECK-NEXT: 4200

  try {
    host::launch(sample_row, 4, host::Image(ImageFormat::r8_uint, {1, 1}), bordered, found);
  } catch (const std::invalid_argument& error) {
    puts(error.what());
    // CHECK-NEXT: an image must hold the kind of number that its parameter has
  }

#ifdef ON_DEVICE
  Queue queue = Device::open().queue();
  Image part =
      Image(queue, ImageFormat::rg16_float, {4, 2}, {.layers = 2, .levels = 2}).layer(1).level(1);
  Array results = Array::empty<float>(queue, 4);
  kernels::paint(queue, 3, Line{2, 1}, part);
  kernels::sample_row(queue, 4, part, bordered, results);
  print(results.to_vector<float>());
  // DEVICE-NEXT: 1.00 2.00 2.50 3.00
#endif
}
