#pragma once

#include <bits/linkage.h>
#include <stddef.h>

__VKK_BEGIN_C
void *memcpy(void *, const void *, size_t) __VKK_NOTHROW;
void *memmove(void *, const void *, size_t) __VKK_NOTHROW;
void *memset(void *, int, size_t) __VKK_NOTHROW;
int memcmp(const void *, const void *, size_t) __VKK_NOTHROW;
void *memchr(const void *, int, size_t) __VKK_NOTHROW;
size_t strlen(const char *) __VKK_NOTHROW;
size_t strnlen(const char *, size_t) __VKK_NOTHROW;
int strcmp(const char *, const char *) __VKK_NOTHROW;
int strncmp(const char *, const char *, size_t) __VKK_NOTHROW;
char *strcpy(char *, const char *) __VKK_NOTHROW;
char *strncpy(char *, const char *, size_t) __VKK_NOTHROW;
char *strcat(char *, const char *) __VKK_NOTHROW;
char *strncat(char *, const char *, size_t) __VKK_NOTHROW;
char *strchr(const char *, int) __VKK_NOTHROW;
char *strrchr(const char *, int) __VKK_NOTHROW;
char *strstr(const char *, const char *) __VKK_NOTHROW;
char *strpbrk(const char *, const char *) __VKK_NOTHROW;
size_t strspn(const char *, const char *) __VKK_NOTHROW;
size_t strcspn(const char *, const char *) __VKK_NOTHROW;
char *strdup(const char *) __VKK_NOTHROW;

// Declared for the host-only parts of shared headers. A kernel cannot call them.
int strcoll(const char *, const char *) __VKK_NOTHROW;
size_t strxfrm(char *, const char *, size_t) __VKK_NOTHROW;
char *strtok(char *, const char *) __VKK_NOTHROW;
char *strtok_r(char *, const char *, char **) __VKK_NOTHROW;
char *strndup(const char *, size_t) __VKK_NOTHROW;
char *strerror(int) __VKK_NOTHROW;
char *strerror_r(int, char *, size_t) __VKK_NOTHROW;
__VKK_END_C
