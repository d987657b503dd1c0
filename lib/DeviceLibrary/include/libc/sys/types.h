// As Linux has them on x86-64.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <time.h>

typedef long ssize_t, off_t, suseconds_t;
typedef unsigned long dev_t, ino_t, nlink_t;
typedef unsigned mode_t, uid_t, gid_t, useconds_t;
typedef int pid_t;
