// A call through a pointer reaches a function that an earlier such call stored or returned, or that
// lies at the end of a chain of constants.
// RUN: vkkc %s -o %t
// RUN: vkkc-run %t stored --global 1 'in=[3,3]' out=zeros:3 --print out | FileCheck %s --check-prefix=STORED
// STORED: out = [4, 8, 108]
// RUN: vkkc-run %t linked --global 1 'in=[3,5]' out=zeros:5 --print out | FileCheck %s --check-prefix=LINKED
// LINKED: out = [4, 8, 5, 25, -25]
// RUN: vkkc-run %t returned --global 1 'in=[23]' out=zeros:1 --print out | FileCheck %s --check-prefix=RETURNED
// RETURNED: out = [193]
// RUN: vkkc-run %t replaced --global 1 'in=[3]' out=zeros:3 --print out | FileCheck %s --check-prefix=REPLACED
// REPLACED: out = [1, 2, 3]
// RUN: vkkc-run %t tagged --global 2 'in=[0,1]' out=zeros:2 --print out | FileCheck %s --check-prefix=TAGGED
// TAGGED: out = [8, 14]
// RUN: vkkc-run %t copied --global 1 'in=[16]' out=zeros:1 --print out | FileCheck %s --check-prefix=COPIED
// COPIED: out = [49]
#include <cstdint>
#include <new>
#include <vkk/kernel.h>

struct Step {
  int (*run)(Step&, int);
};
static int third(Step& /*step*/, int x) { return x + 100; }
static int second(Step& step, int x) {
  step.run = third;
  return x * 2;
}
static int first(Step& step, int x) {
  step.run = second;
  return x + 1;
}

[[vkk::kernel]] void stored(const int* in, int* out) {
  Step step{first};
  for (int i = 0, x = in[0]; i < in[1]; ++i)
    out[i] = x = step.run(step, x);
}

struct State {
  int (*run)(int);
  const State* next;
};
constexpr State negate{[](int x) { return -x; }, nullptr};
constexpr State square{[](int x) { return x * x; }, &negate};
constexpr State lessen{[](int x) { return x - 3; }, &square};
constexpr State twice{[](int x) { return x * 2; }, &lessen};
constexpr State increase{[](int x) { return x + 1; }, &twice};

[[vkk::kernel]] void linked(const int* in, int* out) {
  int x = in[0], count = 0;
  for (const State* at = &increase; at && count < in[1]; at = at->next)
    out[count++] = x = at->run(x);
}

struct Link {
  Link (*next)(int&);
};
template <int Number> static Link add(int& total) {
  total += Number;
  return {add<(Number + 1) % 20>};
}

[[vkk::kernel]] void returned(const int* in, int* out) {
  Link link{add<0>};
  for (int i = 0; i < in[0]; ++i)
    link = link.next(*out);
}

struct Phase {
  virtual int advance(void* room) const = 0;
};
template <int Number> struct NumberedPhase : Phase {
  int advance(void* room) const override {
    new (room) NumberedPhase<Number % 3 + 1>;
    return Number;
  }
};

[[vkk::kernel]] void replaced(const int* in, int* out) {
  alignas(Phase) unsigned char rooms[2][sizeof(Phase)];
  new (rooms[0]) NumberedPhase<1>;
  for (int i = 0; i < in[0]; ++i)
    out[i] = std::launder(reinterpret_cast<Phase*>(rooms[i % 2]))->advance(rooms[1 - i % 2]);
}

[[vkk::kernel]] void tagged(const int* in, int* out) {
  int i = vkk::global_id();
  std::uintptr_t hidden[2];
  hidden[in[0]] = reinterpret_cast<std::uintptr_t>(increase.run) ^ in[1];
  hidden[in[1]] = reinterpret_cast<std::uintptr_t>(twice.run) ^ in[1];
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  out[i] = reinterpret_cast<int (*)(int)>(hidden[i] ^ 1)(7);
}

[[vkk::kernel]] void copied(const int* in, int* out) {
  State copy{};
  for (int i = 0; i < in[0]; ++i)
    reinterpret_cast<char*>(&copy)[i] = reinterpret_cast<const char*>(&square)[i];
  *out = copy.run(7);
}
