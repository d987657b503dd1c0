#pragma once

#include <stddef.h>

extern "C" {
void *memcpy(void *, const void *, size_t) noexcept;
void *memmove(void *, const void *, size_t) noexcept;
void *memset(void *, int, size_t) noexcept;
int memcmp(const void *, const void *, size_t) noexcept;
void *memchr(const void *, int, size_t) noexcept;
size_t strlen(const char *) noexcept;
size_t strnlen(const char *, size_t) noexcept;
int strcmp(const char *, const char *) noexcept;
int strncmp(const char *, const char *, size_t) noexcept;
char *strcpy(char *, const char *) noexcept;
char *strncpy(char *, const char *, size_t) noexcept;
char *strcat(char *, const char *) noexcept;
char *strncat(char *, const char *, size_t) noexcept;
char *strchr(const char *, int) noexcept;
char *strrchr(const char *, int) noexcept;
char *strstr(const char *, const char *) noexcept;
char *strpbrk(const char *, const char *) noexcept;
size_t strspn(const char *, const char *) noexcept;
size_t strcspn(const char *, const char *) noexcept;

// Declared for the host-only parts of shared headers. A kernel cannot call them.
int strcoll(const char *, const char *) noexcept;
size_t strxfrm(char *, const char *, size_t) noexcept;
char *strtok(char *, const char *) noexcept;
char *strerror(int) noexcept;
}
