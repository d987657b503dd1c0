#pragma once

#include <stddef.h>

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 2147483647

typedef struct {
  int quot, rem;
} div_t;
typedef struct {
  long quot, rem;
} ldiv_t;
typedef struct {
  long long quot, rem;
} lldiv_t;

extern "C" {
__attribute__((noreturn)) void abort() noexcept;
int abs(int) noexcept;
long labs(long) noexcept;
long long llabs(long long) noexcept;
div_t div(int, int) noexcept;
ldiv_t ldiv(long, long) noexcept;
lldiv_t lldiv(long long, long long) noexcept;

// Declared for the host-only parts of shared headers. A kernel cannot call them.
void *malloc(size_t) noexcept;
void *calloc(size_t, size_t) noexcept;
void *realloc(void *, size_t) noexcept;
void *aligned_alloc(size_t, size_t) noexcept;
void free(void *) noexcept;
__attribute__((noreturn)) void exit(int) noexcept;
char *getenv(const char *) noexcept;
int rand() noexcept;
void srand(unsigned) noexcept;
void qsort(void *, size_t, size_t, int (*)(const void *, const void *));
void *bsearch(const void *, const void *, size_t, size_t, int (*)(const void *, const void *));
double atof(const char *) noexcept;
int atoi(const char *) noexcept;
long atol(const char *) noexcept;
long long atoll(const char *) noexcept;
float strtof(const char *, char **) noexcept;
double strtod(const char *, char **) noexcept;
long double strtold(const char *, char **) noexcept;
long strtol(const char *, char **, int) noexcept;
long long strtoll(const char *, char **, int) noexcept;
unsigned long strtoul(const char *, char **, int) noexcept;
unsigned long long strtoull(const char *, char **, int) noexcept;
}
