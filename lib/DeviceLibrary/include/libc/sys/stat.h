// Declared for the host-only parts of shared headers. A kernel cannot call these.
#pragma once

#include <bits/linkage.h>
#include <sys/types.h>

#define S_IFMT 0170000
#define S_IFDIR 0040000
#define S_IFREG 0100000
#define S_IRWXU 0700
#define S_IRUSR 0400
#define S_IWUSR 0200
#define S_IRGRP 040
#define S_IWGRP 020
#define S_IROTH 04
#define S_IWOTH 02
#define S_ISDIR(mode) (((mode) & S_IFMT) == S_IFDIR)
#define S_ISREG(mode) (((mode) & S_IFMT) == S_IFREG)

struct stat {
  dev_t st_dev;
  ino_t st_ino;
  nlink_t st_nlink;
  mode_t st_mode;
  uid_t st_uid;
  gid_t st_gid;
  off_t st_size;
  time_t st_atime, st_mtime, st_ctime;
};

__VKK_BEGIN_C
int stat(const char *, struct stat *), lstat(const char *, struct stat *),
    fstat(int, struct stat *);
int mkdir(const char *, mode_t), chmod(const char *, mode_t);
__VKK_END_C
