// A coroutine whose frame lies in its caller's storage gives the host's values.
// RUN: vkkc %s -o %t
// RUN: vkkc-run %t interleave --global 1 'in=[3]' out=zeros:6 --print out | FileCheck %s
// CHECK: out = [0, 10, 1, 11, 4, 13]
#include <coroutine>
#include <cstddef>
#include <vkk/kernel.h>

struct Room {
  alignas(16) unsigned char bytes[256];
};

struct Generator {
  struct promise_type {
    static void* operator new(std::size_t /*size*/, Room& room, int /*value*/) { return &room; }
    static void operator delete(void* /*frame*/) {}
    Generator get_return_object() {
      return {std::coroutine_handle<promise_type>::from_promise(*this)};
    }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(int next) {
      value = next;
      return {};
    }
    void return_void() {}
    void unhandled_exception() {}
    int value = 0;
  };

  bool advance() const {
    handle.resume();
    return !handle.done();
  }
  std::coroutine_handle<promise_type> handle;
};

static Generator squares(Room& /*room*/, int count) {
  for (int i = 0; i < count; ++i)
    co_yield i* i;
}

static Generator growing(Room& /*room*/, int first) {
  for (int step = 1;; first += step++)
    co_yield first;
}

[[vkk::kernel]] void interleave(const int* in, int* out) {
  Room one, other;
  Generator finite = squares(one, in[0]), endless = growing(other, 10);
  while (finite.advance() && endless.advance()) {
    *out++ = finite.handle.promise().value;
    *out++ = endless.handle.promise().value;
  }
  finite.handle.destroy();
  endless.handle.destroy();
}
