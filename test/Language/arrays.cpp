// Ids, local and shared arrays, and the parameters that size them.
// ALSO-ON-OPENCL:
// RUN: %python %S/Inputs/arrays.py %s %t %cxx
#include <complex>
#include <vkk/kernel.h>

using vkk::view;

[[vkk::kernel]] void ids(view<int, 4> out) {
  auto own = out[vkk::global_id(2)][vkk::global_id(1)][vkk::global_id()];
  for (int axis = 0; axis < 4; ++axis) {
    own[6 * axis] = vkk::global_id(axis);
    own[6 * axis + 1] = vkk::global_size(axis);
    own[6 * axis + 2] = vkk::local_id(axis);
    own[6 * axis + 3] = vkk::local_size(axis);
    own[6 * axis + 4] = vkk::group_id(axis);
    own[6 * axis + 5] = vkk::group_count(axis);
  }
  own[24] = vkk::local_index();
}

[[vkk::kernel]] void locals(int at, view<int, 3> out) {
  auto zeroed = vkk::local<int, 2, 3>();
  auto sevens = vkk::local<int, 2, 3>(vkk::filled(7));
  auto unset = vkk::local<int, 2, 3>(vkk::uninitialized);
  zeroed(1, at) += 5;
  auto copy = sevens;
  copy[0][at] = 1;
  VKK_UNROLL
  for (int k = 0; k < 6; ++k)
    unset(k / 3, k % 3) = k * at;
  out[0] = zeroed;
  out[1] = sevens;
  out[2] = copy;
  out[3] = unset(vkk::slice(vkk::none, vkk::none, -1));
}

template <int Tag> view<int> scratch() { return vkk::shared<int, 4>(); }

#define TWO_ARRAYS(a, b) auto a = vkk::shared<int, 4>(), b = vkk::shared<int, 4>()

[[vkk::kernel]] [[vkk::workgroup_size(4, 1, 1)]] void identity(view<int, 2> out) {
  int me = vkk::local_id(), value = vkk::global_id();
  TWO_ARRAYS(first, second);
  first[me] = value;
  second[me] = value + 100;
  scratch<1>()[me] = value + 200;
  scratch<2>()[me] = value + 300;
  vkk::barrier();
  int seen[] = {first[3 - me], second[3 - me], scratch<1>()[3 - me], scratch<2>()[3 - me]};
  out[value] = view(seen);
}

/// Each output is the scaled sum of a window that wraps around its workgroup.
template <class Count>
[[vkk::kernel]] void window(Count width, Count group, vkk::spec<float> scale,
                            vkk::spec<bool> negate, vkk::shared_view<int> staged,
                            view<float> values) {
  int me = vkk::local_id();
  auto tile = vkk::shared<int, 32, 2>(group);
  staged[me] = int(values[vkk::global_id()]);
  vkk::barrier();
  tile(me, 1) = staged[(me + 1) % staged.size()];
  vkk::barrier();
  auto taps = vkk::local<std::complex<float>, 16>(width);
  for (int k = 0; k < taps.size(); ++k)
    taps[k] += float(tile((me + k) % tile.extent(0), 1));
  auto copy = taps;
  float total = 0;
  for (auto tap : copy)
    total += tap.real();
  values[vkk::global_id()] = (negate ? -total : total) * scale;
}
VKK_EXPORT(specialized_window, window<vkk::spec<int>>);
VKK_EXPORT(dynamic_window, window<int>);
