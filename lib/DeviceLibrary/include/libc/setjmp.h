// Declared for the host-only parts of shared headers. A kernel cannot call these.
#pragma once

#include <bits/linkage.h>

#define setjmp(place) __vkk_setjmp(place)

typedef long jmp_buf[25];

__VKK_BEGIN_C
int __vkk_setjmp(jmp_buf) __asm__("setjmp");
__attribute__((noreturn)) void longjmp(jmp_buf, int);
__VKK_END_C
