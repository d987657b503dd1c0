// The members that libc++ leaves to its compiled library, for code that makes an exception without
// throwing it.
#ifndef __VKK_EXCEPTION
#define __VKK_EXCEPTION

#include_next <__exception/exception.h>

inline std::exception::~exception() noexcept {}
inline const char *std::exception::what() const noexcept { return "std::exception"; }

#endif
