// Declared for the host-only parts of shared headers. A kernel cannot call these.
#pragma once

#include <bits/linkage.h>
#include <wchar.h>

typedef unsigned long wctype_t;
typedef const int *wctrans_t;

__VKK_BEGIN_C
int iswalnum(wint_t), iswalpha(wint_t), iswdigit(wint_t), iswlower(wint_t), iswupper(wint_t);
int iswprint(wint_t), iswpunct(wint_t), iswspace(wint_t), iswxdigit(wint_t);
wint_t towlower(wint_t), towupper(wint_t);
__VKK_END_C
