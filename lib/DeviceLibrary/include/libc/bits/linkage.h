// Lets one header serve C and C++.
#pragma once

#ifdef __cplusplus
#define __VKK_BEGIN_C extern "C" {
#define __VKK_END_C }
#define __VKK_NOTHROW noexcept
#else
#define __VKK_BEGIN_C
#define __VKK_END_C
#define __VKK_NOTHROW
#endif
