// The integer arithmetic of <stdlib.h>, and exit.
#include <__verbose_abort>
#include <inttypes.h>
#include <stdlib.h>

extern "C" {
int abs(int X) noexcept { return X < 0 ? -X : X; }
long labs(long X) noexcept { return X < 0 ? -X : X; }
long long llabs(long long X) noexcept { return X < 0 ? -X : X; }
intmax_t imaxabs(intmax_t X) noexcept { return labs(X); }

void exit(int /*Status*/) noexcept { std::__libcpp_verbose_abort("exit was called"); }

div_t div(int X, int Y) noexcept { return {X / Y, X % Y}; }
ldiv_t ldiv(long X, long Y) noexcept { return {X / Y, X % Y}; }
lldiv_t lldiv(long long X, long long Y) noexcept { return {X / Y, X % Y}; }
}
