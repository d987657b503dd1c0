// A fiber of Windows on x86-64, with the interface of posix_fiber.h.
#pragma once

#include <cstddef>
#include <new>

// <windows.h> would define `near`, `far` and hundreds of other names that kernels use.
extern "C" {
__declspec(dllimport) void* CreateFiberEx(std::size_t, std::size_t, unsigned long, void (*)(void*),
                                          void*);
__declspec(dllimport) void DeleteFiber(void*);
__declspec(dllimport) void SwitchToFiber(void*);
__declspec(dllimport) int IsThreadAFiber();
__declspec(dllimport) void* ConvertThreadToFiber(void*);
__declspec(dllimport) int ConvertFiberToThread();
}

namespace vkk::host::detail {

class fiber {
public:
  fiber(void (*entry)(), std::size_t stack_bytes)
      : entry_(entry), own_(CreateFiberEx(0, stack_bytes, 0, start, this)) {
    if (own_ == nullptr)
      throw std::bad_alloc();
  }

  fiber(const fiber&) = delete;
  fiber& operator=(const fiber&) = delete;
  ~fiber() { DeleteFiber(own_); }

  /// It leaves the thread as it found it, since an engine may have fibers of its own.
  void resume() {
    bool was_fiber = IsThreadAFiber() != 0;
    caller_ = was_fiber ? current() : ConvertThreadToFiber(nullptr);
    if (caller_ == nullptr)
      throw std::bad_alloc();
    SwitchToFiber(own_);
    if (!was_fiber)
      ConvertFiberToThread();
  }

  void begin() {}

  void suspend() { SwitchToFiber(caller_); }

private:
  static void start(void* self) { static_cast<fiber*>(self)->entry_(); }

  /// GetCurrentFiber, which no library exports.
  static void* current() {
    void* found = nullptr;
    __asm__ volatile("movq %%gs:0x20, %0" : "=r"(found));
    return found;
  }

  void (*entry_)();
  void* own_;
  void* caller_ = nullptr;
};

} // namespace vkk::host::detail
