// What libc++'s stream headers need in order to parse. None of it is defined.
#pragma once

#include <__config>
#include <stddef.h>

#define _LIBCPP_COLLATE_MASK 1
#define _LIBCPP_CTYPE_MASK 2
#define _LIBCPP_MONETARY_MASK 4
#define _LIBCPP_NUMERIC_MASK 8
#define _LIBCPP_TIME_MASK 16
#define _LIBCPP_MESSAGES_MASK 32
#define _LIBCPP_ALL_MASK 63

_LIBCPP_BEGIN_NAMESPACE_STD
namespace __locale {

using __locale_t = void *;

float __strtof(const char *, char **, __locale_t);
double __strtod(const char *, char **, __locale_t);
long double __strtold(const char *, char **, __locale_t);
long long __strtoll(const char *, char **, int, __locale_t);
unsigned long long __strtoull(const char *, char **, int, __locale_t);
int __isdigit(int, __locale_t);
int __isxdigit(int, __locale_t);
int __snprintf(char *, size_t, __locale_t, const char *, ...);
int __asprintf(char **, __locale_t, const char *, ...);
int __sscanf(const char *, __locale_t, const char *, ...);

} // namespace __locale
_LIBCPP_END_NAMESPACE_STD
