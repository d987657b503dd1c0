// A call stack that can be suspended. An invocation waits at a barrier on one.
#pragma once

#ifdef _WIN32
#include <vkk/host/platform/windows_fiber.h>
#else
#include <vkk/host/platform/posix_fiber.h>
#endif

/// The bytes of stack that an invocation has. Only the pages it touches take memory.
#ifndef VKK_HOST_STACK_BYTES
#define VKK_HOST_STACK_BYTES (1 << 20)
#endif
