// Declared for <chrono> and the host-only parts of shared headers. A kernel has no clock.
#pragma once

#include <stddef.h>

#define CLOCKS_PER_SEC 1000000L

typedef long clock_t;
typedef long time_t;

struct timespec {
  time_t tv_sec;
  long tv_nsec;
};

struct tm {
  int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst;
};

extern "C" {
clock_t clock() noexcept;
time_t time(time_t *) noexcept;
size_t strftime(char *, size_t, const char *, const tm *) noexcept;
}
