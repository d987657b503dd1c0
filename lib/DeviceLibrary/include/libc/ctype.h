// Character classes of the "C" locale.
#pragma once

#include <bits/linkage.h>

__VKK_BEGIN_C
int isalnum(int) __VKK_NOTHROW;
int isalpha(int) __VKK_NOTHROW;
int isblank(int) __VKK_NOTHROW;
int iscntrl(int) __VKK_NOTHROW;
int isdigit(int) __VKK_NOTHROW;
int isgraph(int) __VKK_NOTHROW;
int islower(int) __VKK_NOTHROW;
int isprint(int) __VKK_NOTHROW;
int ispunct(int) __VKK_NOTHROW;
int isspace(int) __VKK_NOTHROW;
int isupper(int) __VKK_NOTHROW;
int isxdigit(int) __VKK_NOTHROW;
int tolower(int) __VKK_NOTHROW;
int toupper(int) __VKK_NOTHROW;
__VKK_END_C
