// What libc++'s headers leave to its compiled library, and a kernel may reach.
#include <__exception/terminate.h>
#include <__functional/bind.h>
#include <__memory/align.h>
#include <__verbose_abort>
#include <new>
#include <string>
#include <unordered_set>

void std::terminate() noexcept { std::__libcpp_verbose_abort("std::terminate was called"); }

void std::__throw_bad_alloc() { std::__libcpp_verbose_abort("uncaught exception std::bad_alloc"); }

// An invocation's `thread_local` objects end with it.
extern "C" int __cxa_thread_atexit(void (*)(void *), void *, void *) { return 0; }

_LIBCPP_BEGIN_NAMESPACE_STD

template string operator+ <char, char_traits<char>, allocator<char>>(const char *, const string &);

void *align(size_t Alignment, size_t Size, void *&Place, size_t &Room) {
  size_t Skipped = -reinterpret_cast<size_t>(Place) & (Alignment - 1);
  if (Size > Room || Skipped > Room - Size)
    return nullptr;
  Room -= Skipped;
  return Place = static_cast<char *>(Place) + Skipped;
}

size_t __next_prime(size_t Least) {
  if (Least <= 2)
    return Least == 0 ? 0 : 2;
  unsigned Candidate = unsigned(Least) | 1;
  for (unsigned Factor = 3; Factor * Factor <= Candidate;) {
    bool Divides = Candidate % Factor == 0;
    Candidate += Divides ? 2 : 0;
    Factor = Divides ? 3 : Factor + 2;
  }
  return Candidate;
}

namespace placeholders {
const __ph<1> _1{};
const __ph<2> _2{};
const __ph<3> _3{};
const __ph<4> _4{};
const __ph<5> _5{};
const __ph<6> _6{};
const __ph<7> _7{};
const __ph<8> _8{};
const __ph<9> _9{};
const __ph<10> _10{};
} // namespace placeholders
_LIBCPP_END_NAMESPACE_STD
