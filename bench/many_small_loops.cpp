// One kernel of many small loops, for bench/compile_time.py.
#include <algorithm>
#include <cassert>

#ifndef COPIES
#define COPIES 40
#endif

template <int N> void check() {
  int a[] = {1, 3, 3, 5, 7, 7, 8, 9, 9, 9}, b[] = {3, 4, 9, 11}, c[20],
      want[] = {1, 3, 4, 5, 7, 7, 8, 9, 9, 11};
  int* end = std::set_symmetric_difference(a, a + 10, b, b + 4, c);
  assert(end - c == 10);
  assert(!std::lexicographical_compare(c, end, want, want + 10));
}

template <int... N> void all(std::integer_sequence<int, N...> /*numbers*/) { (check<N>(), ...); }

[[vkk::kernel]] void k(int* r) {
  all(std::make_integer_sequence<int, COPIES>());
  r[0] = 1;
}
