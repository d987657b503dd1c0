// The one locale and the one rounding mode that a kernel has.
#include <fenv.h>
#include <locale.h>

namespace {
constexpr lconv Plain{const_cast<char *>("."), const_cast<char *>(""), const_cast<char *>("")};
} // namespace

extern "C" {

lconv *localeconv() { return const_cast<lconv *>(&Plain); }

int fegetround() { return FE_TONEAREST; }
int feclearexcept(int /*Which*/) { return 0; }
int fetestexcept(int /*Which*/) { return 0; }
int fegetexceptflag(fexcept_t *Flags, int /*Which*/) { return *Flags = 0; }
int fesetexceptflag(const fexcept_t * /*Flags*/, int /*Which*/) { return 0; }

} // extern "C"
