// A fiber, made of a mapping and two contexts.
#pragma once

#include <cstddef>
#include <new>
#include <sys/mman.h>
#include <ucontext.h>

#if defined(__SANITIZE_ADDRESS__)
#define VKK_ADDRESS_SANITIZER
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define VKK_ADDRESS_SANITIZER
#endif
#endif

#ifdef VKK_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
#endif

namespace vkk::host::detail {

class fiber {
public:
  /// `entry` must call `begin()` first, and never return.
  fiber(void (*entry)(), std::size_t stack_bytes)
      : memory_(static_cast<char*>(mmap(nullptr, guard_bytes + stack_bytes, PROT_READ | PROT_WRITE,
                                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0))) {
    if (memory_ == MAP_FAILED)
      throw std::bad_alloc();
    mprotect(memory_, guard_bytes, PROT_NONE);
    own_.stack = memory_ + guard_bytes;
    own_.stack_bytes = stack_bytes;
    prepare(entry);
  }

  fiber(const fiber&) = delete;
  fiber& operator=(const fiber&) = delete;

  /// Drops the stack without unwinding it. The fiber must have run.
  ~fiber() {
#ifdef VKK_ADDRESS_SANITIZER
    // The sanitizer frees its records of a stack only when told so from that stack.
    ending_ = true;
    resume();
    __asan_unpoison_memory_region(own_.stack, own_.stack_bytes);
#endif
    munmap(memory_, guard_bytes + own_.stack_bytes);
  }

  /// Runs the fiber until it suspends.
  void resume() { transfer(caller_, own_, false); }

  void begin() { arrive(own_, caller_); }

  void suspend() {
    transfer(own_, caller_, false);
    if (ending_)
      transfer(own_, caller_, true);
  }

private:
  static constexpr std::size_t guard_bytes = 1 << 16;

  struct context {
    ucontext_t registers;
    const void* stack;
    std::size_t stack_bytes;
    void* sanitizer_state;
  };

  [[gnu::noinline]] void prepare(void (*entry)()) {
    getcontext(&own_.registers);
    own_.registers.uc_stack.ss_sp = memory_ + guard_bytes;
    own_.registers.uc_stack.ss_size = own_.stack_bytes;
    makecontext(&own_.registers, entry, 0);
  }

  // Not swapcontext, which AddressSanitizer warns about even when it is told of each switch.
  [[gnu::noinline]] static void transfer(context& from, context& to,
                                         [[maybe_unused]] bool for_good) {
    volatile bool returned = false;
    getcontext(&from.registers);
    if (!returned) {
      returned = true;
#ifdef VKK_ADDRESS_SANITIZER
      __sanitizer_start_switch_fiber(for_good ? nullptr : &from.sanitizer_state, to.stack,
                                     to.stack_bytes);
#endif
      setcontext(&to.registers);
    }
    arrive(from, to);
  }

  static void arrive([[maybe_unused]] context& here, [[maybe_unused]] context& previous) {
#ifdef VKK_ADDRESS_SANITIZER
    __sanitizer_finish_switch_fiber(here.sanitizer_state, &previous.stack, &previous.stack_bytes);
#endif
  }

  char* memory_;
  context own_{};
  context caller_{};
  bool ending_ = false;
};

} // namespace vkk::host::detail

#undef VKK_ADDRESS_SANITIZER
