// The types of Unicode's code units.
#pragma once

#include <bits/types/mbstate_t.h>
#include <stddef.h>

#ifndef __cplusplus
typedef unsigned short char16_t;
typedef unsigned char32_t;
#endif
