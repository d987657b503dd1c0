// Character classes of the "C" locale.
#include <ctype.h>
#include <strings.h>

extern "C" {
int isdigit(int C) noexcept { return C >= '0' && C <= '9'; }
int islower(int C) noexcept { return C >= 'a' && C <= 'z'; }
int isupper(int C) noexcept { return C >= 'A' && C <= 'Z'; }
int isalpha(int C) noexcept { return islower(C) || isupper(C); }
int isalnum(int C) noexcept { return isalpha(C) || isdigit(C); }
int isblank(int C) noexcept { return C == ' ' || C == '\t'; }
int isspace(int C) noexcept { return C == ' ' || (C >= '\t' && C <= '\r'); }
int iscntrl(int C) noexcept { return (C >= 0 && C < ' ') || C == 127; }
int isprint(int C) noexcept { return C >= ' ' && C <= '~'; }
int isgraph(int C) noexcept { return C > ' ' && C <= '~'; }
int ispunct(int C) noexcept { return isgraph(C) && !isalnum(C); }
int isxdigit(int C) noexcept { return isdigit(C) || ((C | 32) >= 'a' && (C | 32) <= 'f'); }
int tolower(int C) noexcept { return isupper(C) ? C | 32 : C; }
int toupper(int C) noexcept { return islower(C) ? C & ~32 : C; }

int strncasecmp(const char *Left, const char *Right, size_t Most) noexcept {
  for (size_t I = 0; I < Most; ++I)
    if (int Order = tolower(Left[I] & 255) - tolower(Right[I] & 255); Order != 0 || Left[I] == 0)
      return Order;
  return 0;
}

int strcasecmp(const char *Left, const char *Right) noexcept {
  return strncasecmp(Left, Right, ~size_t(0));
}
}
