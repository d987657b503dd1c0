// For LD_PRELOAD: a file under FULL_FOLDER has room for only a few bytes.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

static int is_on_full_disk(int file) {
  char link[32];
  char path[PATH_MAX] = {0};
  const char* folder = getenv("FULL_FOLDER");
  snprintf(link, sizeof link, "/proc/self/fd/%d", file);
  return folder != NULL && readlink(link, path, sizeof path - 1) > 0 &&
         strncmp(path, folder, strlen(folder)) == 0;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the header's are reserved.
ssize_t writev(int file, const struct iovec* parts, int count) {
  if (!is_on_full_disk(file))
    return syscall(SYS_writev, file, parts, count);
  if (lseek(file, 0, SEEK_CUR) == 0)
    return syscall(SYS_write, file, parts->iov_base, parts->iov_len / 2);
  errno = ENOSPC;
  return -1;
}

ssize_t write(int file, const void* bytes, size_t count) {
  struct iovec part = {(void*)bytes, count};
  return writev(file, &part, 1);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
