// Writes a value's reductions and scans in the order that scans.py expects.
#pragma once

#define THREE_WAYS(group, name, value)                                                             \
  *next++ = vkk::group::name(value);                                                               \
  *next++ = vkk::group::inclusive_##name(value);                                                   \
  *next++ = vkk::group::exclusive_##name(value)
