// Times the transfers of strided views against dense ones of the same size, and checks each result.
#include <vkk/runtime.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <limits>

namespace {

using vkk::Array;
using vkk::none;
using vkk::slice;

constexpr int rounds = 31;

template <class Action> double seconds_of(const vkk::Queue& queue, Action action) {
  auto start = std::chrono::steady_clock::now();
  action();
  queue.wait();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// The two take turns, and the best time of each counts.
template <class Action> void compare(const Array& view, const Array& dense, Action action) {
  double best_view = std::numeric_limits<double>::infinity();
  double best_dense = best_view;
  for (int round = 0; round < rounds; ++round) {
    best_dense = std::min(best_dense, seconds_of(dense.queue(), [&] { action(dense); }));
    best_view = std::min(best_view, seconds_of(view.queue(), [&] { action(view); }));
  }
  std::printf("  %7.3f %6.1fx", best_dense * 1e3, best_view / best_dense);
  std::fflush(stdout);
}

/// The elements of `view`, picked from the contents of its whole array.
template <class T> std::vector<T> pick(const Array& view, const std::vector<T>& whole) {
  std::vector<T> picked;
  for (std::int64_t index = 0; index < view.size(); ++index) {
    std::int64_t offset = view.geometry().byte_offset;
    std::int64_t rest = index;
    for (std::size_t axis = view.rank(); axis-- > 0; rest /= view.shape()[axis])
      offset += rest % view.shape()[axis] * view.geometry().byte_strides[axis];
    picked.push_back(whole[static_cast<std::size_t>(offset) / sizeof(T)]);
  }
  return picked;
}

template <class T, class Select>
void measure(const vkk::Queue& queue, const char* name, const vkk::Shape& shape, Select select) {
  Array whole = Array::empty<T>(queue, shape);
  std::vector<T> contents(static_cast<std::size_t>(whole.size()));
  for (std::size_t i = 0; i < contents.size(); ++i)
    contents[i] = static_cast<T>(i * 2654435761U >> 8);
  whole.upload(contents);
  Array view = select(whole);
  Array dense = Array::zeros<T>(queue, view.shape());
  Array target = Array::empty<T>(queue, view.shape());
  std::vector<T> expected = pick(view, contents);
  std::vector<T> host(expected.size());

  std::printf("%-34s", name);
  compare(view, dense, [&](const Array& array) { array.download(host); });
  compare(view, dense, [&](const Array& array) { array.upload(expected); });
  dense.zero();
  compare(view, dense, [&](const Array& array) { target.copy_from(array); });
  std::puts("");
  if (host != expected || target.to_vector<T>() != expected || whole.to_vector<T>() != contents)
    throw std::runtime_error("the result is wrong");
}

void measure_all() {
  vkk::Device device = vkk::Device::open();
  vkk::Queue queue = device.queue();
  std::printf("%s\nThe dense transfer in ms, and how many times as long the view takes.\n%-34s%17s"
              "%17s%17s\n",
              device.info().name.c_str(), "", "download", "upload", "copy");
  auto transposed = [](const Array& a) { return a.transposed(); };
  auto first = [](const Array& a) { return a(slice(), 0); };
  measure<float>(queue, "float 2048x2048 .T", {2048, 2048}, transposed);
  measure<double>(queue, "double 1000x2000 .T", {1000, 2000}, transposed);
  measure<float>(queue, "float 4194304x2 [:,0]", {1 << 22, 2}, first);
  measure<float>(queue, "float 4194304 [::-1]", 1 << 22,
                 [](const Array& a) { return a(slice(none, none, -1)); });
  measure<float>(queue, "float 1048576x4 [:,:3]", {1 << 20, 4},
                 [](const Array& a) { return a(slice(), slice(0, 3)); });
  measure<float>(queue, "float 2048x2048 [1:-1,1:-1]", {2048, 2048},
                 [](const Array& a) { return a(slice(1, -1), slice(1, -1)); });
  measure<float>(queue, "float 4194304x4 [:,0]", {1 << 22, 4}, first);
  measure<float>(queue, "float 1048576x16 [:,0]", {1 << 20, 16}, first);
  measure<float>(queue, "float 4096x1024 [:,0]", {4096, 1024}, first);
  measure<std::uint8_t>(queue, "uint8 2160x3840 .T", {2160, 3840}, transposed);
  measure<std::uint8_t>(queue, "uint8 8294400x3 [:,0]", {3840 * 2160, 3}, first);
}

} // namespace

int main() {
  try {
    measure_all();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "vkkc-transfers: error: %s\n", error.what());
    return 1;
  }
}
