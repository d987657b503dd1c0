// A failed assertion is a fault. As C requires, each inclusion looks at NDEBUG anew.
#include <vkk/kernel/device_builtins.h>

#undef assert
#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(...)                                                                                \
  (static_cast<bool>(__VA_ARGS__) ? (void)0                                                        \
                                  : ::vkk::builtin::fault("assertion failed: " #__VA_ARGS__))
#endif
