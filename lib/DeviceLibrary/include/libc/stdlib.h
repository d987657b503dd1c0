#pragma once

#include <alloca.h>
#include <bits/linkage.h>
#include <stddef.h>

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 2147483647
#define MB_CUR_MAX 1

typedef struct {
  int quot, rem;
} div_t;
typedef struct {
  long quot, rem;
} ldiv_t;
typedef struct {
  long long quot, rem;
} lldiv_t;

__VKK_BEGIN_C
__attribute__((noreturn)) void abort(void) __VKK_NOTHROW;
int abs(int) __VKK_NOTHROW;
long labs(long) __VKK_NOTHROW;
long long llabs(long long) __VKK_NOTHROW;
div_t div(int, int) __VKK_NOTHROW;
ldiv_t ldiv(long, long) __VKK_NOTHROW;
lldiv_t lldiv(long long, long long) __VKK_NOTHROW;
void *malloc(size_t) __VKK_NOTHROW;
void *calloc(size_t, size_t) __VKK_NOTHROW;
void *realloc(void *, size_t) __VKK_NOTHROW;
void *aligned_alloc(size_t, size_t) __VKK_NOTHROW;
void free(void *) __VKK_NOTHROW;
int posix_memalign(void **, size_t, size_t) __VKK_NOTHROW;
__attribute__((noreturn)) void exit(int) __VKK_NOTHROW;
void qsort(void *, size_t, size_t, int (*)(const void *, const void *));
void *bsearch(const void *, const void *, size_t, size_t, int (*)(const void *, const void *));
double atof(const char *) __VKK_NOTHROW;
int atoi(const char *) __VKK_NOTHROW;
long atol(const char *) __VKK_NOTHROW;
long long atoll(const char *) __VKK_NOTHROW;
float strtof(const char *, char **) __VKK_NOTHROW;
double strtod(const char *, char **) __VKK_NOTHROW;
long double strtold(const char *, char **) __VKK_NOTHROW;
long strtol(const char *, char **, int) __VKK_NOTHROW;
long long strtoll(const char *, char **, int) __VKK_NOTHROW;
unsigned long strtoul(const char *, char **, int) __VKK_NOTHROW;
unsigned long long strtoull(const char *, char **, int) __VKK_NOTHROW;

// Declared for the host-only parts of shared headers. A kernel cannot call them.
char *getenv(const char *) __VKK_NOTHROW;
int rand(void) __VKK_NOTHROW;
void srand(unsigned) __VKK_NOTHROW;
#ifdef __VKK_DECLARES_RARE_NAMES
__attribute__((noreturn)) void _Exit(int), quick_exit(int);
int atexit(void (*)(void)), at_quick_exit(void (*)(void)), system(const char *), mkstemp(char *);
char *realpath(const char *, char *);
int setenv(const char *, const char *, int), unsetenv(const char *);
void srandom(unsigned), srand48(long);
long random(void), lrand48(void);
double drand48(void);
int mblen(const char *, size_t), mbtowc(wchar_t *, const char *, size_t), wctomb(char *, wchar_t);
size_t mbstowcs(wchar_t *, const char *, size_t), wcstombs(char *, const wchar_t *, size_t);
#endif
__VKK_END_C
