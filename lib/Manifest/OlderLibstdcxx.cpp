// From GCC 13 on, <string> calls one function that older libstdc++ libraries lack. With a copy of
// it here, the packaged runtime also links and loads on a system that has GCC 12's.

#include <string>

#if defined(_GLIBCXX_RELEASE) && _GLIBCXX_RELEASE >= 13 && _GLIBCXX_RELEASE <= 14 &&               \
    _GLIBCXX_USE_CXX11_ABI
template void std::basic_string<char>::_M_replace_cold(char *, std::size_t, const char *,
                                                       std::size_t, std::size_t);
#endif
