// Declared for <chrono> and the host-only parts of shared headers. A kernel has no clock.
#pragma once

#include <bits/linkage.h>
#include <stddef.h>

#define CLOCKS_PER_SEC 1000000L
#define CLOCK_REALTIME 0
#define CLOCK_MONOTONIC 1
#define CLOCK_PROCESS_CPUTIME_ID 2
#define TIME_UTC 1

typedef long clock_t;
typedef long time_t;
typedef int clockid_t;

struct timespec {
  time_t tv_sec;
  long tv_nsec;
};

struct tm {
  int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst;
  long tm_gmtoff;
  const char *tm_zone;
};

__VKK_BEGIN_C
clock_t clock(void) __VKK_NOTHROW;
time_t time(time_t *) __VKK_NOTHROW;
size_t strftime(char *, size_t, const char *, const struct tm *) __VKK_NOTHROW;
#ifdef __VKK_DECLARES_RARE_NAMES
double difftime(time_t, time_t);
time_t mktime(struct tm *), timegm(struct tm *);
struct tm *gmtime(const time_t *), *gmtime_r(const time_t *, struct tm *);
struct tm *localtime(const time_t *), *localtime_r(const time_t *, struct tm *);
char *asctime(const struct tm *), *ctime(const time_t *);
int timespec_get(struct timespec *, int), clock_gettime(clockid_t, struct timespec *);
int nanosleep(const struct timespec *, struct timespec *);
#endif
__VKK_END_C
