// Declared for the host-only parts of shared headers. A kernel cannot call these.
#pragma once

#include <bits/linkage.h>
#include <bits/types/mbstate_t.h>
#include <stdint.h>
#include <stdio.h>

#define WEOF 0xffffffffU

typedef unsigned wint_t;
struct tm;

__VKK_BEGIN_C
size_t wcslen(const wchar_t *), wcsspn(const wchar_t *, const wchar_t *);
int wcscmp(const wchar_t *, const wchar_t *), wcsncmp(const wchar_t *, const wchar_t *, size_t);
wchar_t *wcscpy(wchar_t *, const wchar_t *), *wcsncpy(wchar_t *, const wchar_t *, size_t);
wchar_t *wcscat(wchar_t *, const wchar_t *), *wmemset(wchar_t *, wchar_t, size_t);
wchar_t *wmemcpy(wchar_t *, const wchar_t *, size_t), *wmemmove(wchar_t *, const wchar_t *, size_t);
int wmemcmp(const wchar_t *, const wchar_t *, size_t);
wchar_t *wcschr(const wchar_t *, wchar_t), *wcsrchr(const wchar_t *, wchar_t);
wchar_t *wcspbrk(const wchar_t *, const wchar_t *), *wcsstr(const wchar_t *, const wchar_t *);
wchar_t *wmemchr(const wchar_t *, wchar_t, size_t);
long wcstol(const wchar_t *, wchar_t **, int);
double wcstod(const wchar_t *, wchar_t **);
int wprintf(const wchar_t *, ...), fwprintf(FILE *, const wchar_t *, ...),
    fputws(const wchar_t *, FILE *);
int swprintf(wchar_t *, size_t, const wchar_t *, ...);
int vswprintf(wchar_t *, size_t, const wchar_t *, __builtin_va_list);
wint_t btowc(int), fgetwc(FILE *), fputwc(wchar_t, FILE *);
int wctob(wint_t), mbsinit(const mbstate_t *);
size_t mbrtowc(wchar_t *, const char *, size_t, mbstate_t *), wcrtomb(char *, wchar_t, mbstate_t *);
size_t mbsrtowcs(wchar_t *, const char **, size_t, mbstate_t *);
size_t wcsrtombs(char *, const wchar_t **, size_t, mbstate_t *);
size_t wcsftime(wchar_t *, size_t, const wchar_t *, const struct tm *);
__VKK_END_C
