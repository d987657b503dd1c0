// Recursion gives the host's results, also through pointers and between barriers.
// RUN: %python %S/../Language/Inputs/same_as_host.py %s %t %cxx
// RUN: %python %S/../Language/Inputs/same_as_host.py --device-flags="-O0 --check=bounds" %s %t %cxx
// RUN: %python %S/../Language/Inputs/same_as_host.py --device-flags=--addressing=physical %s %t %cxx
#include "Inputs/results.h"

#include <variant>

// NOLINTBEGIN(misc-no-recursion)
namespace {

int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

bool is_odd(unsigned n);
bool is_even(unsigned n) { return n == 0 || is_odd(n - 1); }
bool is_odd(unsigned n) { return n != 0 && is_even(n - 1); }

// Each call has an array of its own, which its callees write.
void merge_sort(int* values, int count) {
  if (count < 2)
    return;
  int left[8] = {}, right[8] = {}, half = count / 2;
  for (int i = 0; i < count; ++i)
    (i < half ? left[i] : right[i - half]) = values[i];
  merge_sort(left, half);
  merge_sort(right, count - half);
  for (int i = 0, a = 0, b = 0; i < count; ++i)
    values[i] = b == count - half || (a < half && left[a] < right[b]) ? left[a++] : right[b++];
}

struct Pair {
  float real;
  long whole;
};

// The parameter is a copy, and the result comes through memory.
Pair halve(Pair pair, int times) {
  pair.whole += times;
  if (times == 0)
    return pair;
  Pair inner = halve({pair.real / 2, pair.whole * 3}, times - 1);
  return {inner.real + pair.real, inner.whole - pair.whole};
}

struct Node {
  virtual int value(int x) const = 0;
};

struct Leaf : Node {
  int value(int x) const override { return x + 1; }
};

struct Sum : Node {
  Sum(const Node* left, const Node* right) : left(left), right(right) {}
  int value(int x) const override { return left->value(x) + 2 * right->value(x ^ 5); }
  const Node *left, *right;
};

} // namespace
// NOLINTEND(misc-no-recursion)

[[vkk::kernel]] void direct(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  Results put(exact, close);
  put(fibonacci(in[0] & 7), is_even(in[1] & 31));
  int values[13];
  for (int i = 0; i < 13; ++i)
    values[i] = in[i];
  for (int round = 0; round < 2; ++round) {
    merge_sort(values, 6 + round * (in[2] & 7));
    for (int value : values)
      put(value);
  }
  Pair start{float(in[3]), in[4]}, end = halve(start, in[5] & 7);
  put(end.real, end.whole, start.whole);
}

[[vkk::kernel]] void through_pointers(Inputs inputs, vkk::view<int, 2> exact,
                                      vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  Results put(exact, close);
  Leaf leaf;
  Sum two(&leaf, &leaf), three(&two, &leaf), five(&three, &two);
  const Node* nodes[] = {&leaf, &two, &three, &five};
  put(nodes[in[0] & 3]->value(in[1]));

  using Number = std::variant<int, short>;
  Number a = in[2] > 0 ? Number(in[3]) : Number(short(2)),
         b = in[4] > 0 ? Number(3) : Number(short(in[5]));
  put(std::visit([&](auto x) { return std::visit([&](auto y) { return x * y; }, b); }, a));
}

[[vkk::kernel]] [[vkk::workgroup_size(16)]] void
between_barriers(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  Results put(exact, close);
  auto tile = vkk::shared<int, 16>();
  int me = vkk::local_id(), total = 0;
  for (int round = 0; round < 3; ++round) {
    tile[me] = in[round] > 0 ? fibonacci(in[round] & 7) + fibonacci(round) : total;
    vkk::barrier();
    total += fibonacci(tile[15 - me] & 7);
    vkk::barrier();
  }
  put(total);
}
