// A failed assertion is a fault. As C requires, each inclusion looks at NDEBUG anew.
#ifdef __cplusplus
#include <vkk/kernel/device_builtins.h>
#else
void __vkk_fault(const char *) __asm__("vkk.fault");
#define static_assert _Static_assert
#endif

#undef assert
#ifdef NDEBUG
#define assert(...) ((void)0)
#elif defined(__cplusplus)
#define assert(...)                                                                                \
  (static_cast<bool>(__VA_ARGS__) ? (void)0                                                        \
                                  : ::vkk::builtin::fault("assertion failed: " #__VA_ARGS__))
#else
#define assert(...) ((__VA_ARGS__) ? (void)0 : __vkk_fault("assertion failed: " #__VA_ARGS__))
#endif
