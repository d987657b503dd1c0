// Comparisons that ignore case.
#pragma once

#include <bits/linkage.h>
#include <stddef.h>

__VKK_BEGIN_C
int strcasecmp(const char *, const char *) __VKK_NOTHROW;
int strncasecmp(const char *, const char *, size_t) __VKK_NOTHROW;
__VKK_END_C
