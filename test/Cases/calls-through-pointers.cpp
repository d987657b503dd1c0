// A call through a table, a chosen pointer or a virtual table reaches the function that C++ says.
// RUN: vkkc %s -o %t
// RUN: vkkc-run %t table --global 3 'x=[0,1,2]' --print x | FileCheck %s --check-prefix=TABLE
// TABLE: x = [11, 20, -10]
// RUN: vkkc-run %t kept --global 3 'x=[0,1,2]' --print x | FileCheck %s --check-prefix=KEPT
// KEPT: x = [12, -9, 22]
// RUN: vkkc-run %t shapes --global 3 'x=[0,1,2]' --print x | FileCheck %s --check-prefix=VIRTUAL
// VIRTUAL: x = [904, 1206, 1808]
// RUN: vkkc-run %t names --global 3 'x=[0,1,2]' --print x | FileCheck %s --check-prefix=NAMES
// NAMES: x = [101, 110, 119]
#include <vkk/kernel.h>

static int next(int x) { return x + 1; }
static int twice(int x) { return 2 * x; }
static int negated(int x) { return -x; }
constexpr int (*functions[])(int) = {next, twice, negated};

[[vkk::kernel]] void table(int* x) { x[vkk::global_id()] = functions[x[vkk::global_id()]](10); }

[[vkk::kernel]] void kept(int* x) {
  int (*own[3])(int) = {next, negated, [](int v) { return v + 11; }};
  int i = vkk::global_id();
  own[(x[i] + 1) % 3] = twice;
  x[i] = own[x[i]](10) + 1;
}

struct Shape {
  virtual int area() const = 0;
  virtual int corners() const { return 4; }
};
struct Square : Shape {
  int area() const override { return 9; }
};
struct Hexagon : Shape {
  int area() const override { return 12; }
  int corners() const override { return 6; }
};
struct Doubled : Square {
  int area() const override { return 2 * Square::area(); }
  int corners() const override { return 8; }
};

[[vkk::kernel]] void shapes(int* x) {
  Square square;
  Hexagon hexagon;
  Doubled doubled;
  const Shape* all[] = {&square, &hexagon, &doubled};
  const Shape& chosen = *all[x[vkk::global_id()]];
  x[vkk::global_id()] = 100 * chosen.area() + chosen.corners();
}

[[vkk::kernel]] void names(int* x) {
  static constexpr const char* words[] = {"zero", "one", "two"};
  x[vkk::global_id()] = static_cast<unsigned char>(words[x[vkk::global_id()]][1]);
}
