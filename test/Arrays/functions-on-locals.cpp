// In an ordinary kernel the lazy functions take local arrays, temporary ones too, and an assignment
// that would read what it has overwritten is a fault.
// RUN: %python %S/Inputs/functions_on_locals.py %s %t
// RUN: %python %S/Inputs/functions_on_locals.py %s %t --host "%cxx"
#include <vkk/arrays.h>

using namespace vkk;

auto multiples(int k) {
  auto result = local<int, 4>();
  result = arange(4) * k;
  return result;
}

[[vkk::kernel]] void locals(view<const int> a, view<int, 2> out) {
  auto flipped = flip(multiples(2));
  auto taken = a[multiples(-1)];
  auto chosen = multiples(3)[flip(arange(4))];
  auto joined = concatenate(multiples(5), multiples(7))(slice(2, 6));
  auto square = local<int, 4, 4>();
  diagonal(square) = a(slice(4));
  square[square == 0] = 1;
  out[0] = flipped;
  out[1] = taken;
  out[2] = chosen;
  out[3] = joined;
  out[4] = sum(square, axis<0>);
}

[[vkk::kernel]] void reshaped(view<int, 2> m, int width) {
  for (auto&& element : reshape(m(slice(), slice(width)), -1))
    element += 1;
  reshape(m(slice(), slice(width)), -1) *= 2;
}

[[vkk::kernel]] void rotate(view<int> a, int shift) { a = roll(a, shift); }

[[vkk::kernel]] void spread(view<int> a) {
  a = generate([=](int i) { return a[i / 2]; }, a.size());
}
