// Lets one header serve C and C++.
#pragma once

// Names such as `random` stay free for kernels, unless the source has failed to parse without them.
#if defined(VKK_TRANSITIVE_INCLUDES) || !defined(__cplusplus)
#define __VKK_DECLARES_RARE_NAMES
#endif

#ifdef __cplusplus
#define __VKK_BEGIN_C extern "C" {
#define __VKK_END_C }
#define __VKK_NOTHROW noexcept
#else
#define __VKK_BEGIN_C
#define __VKK_END_C
#define __VKK_NOTHROW
#endif
