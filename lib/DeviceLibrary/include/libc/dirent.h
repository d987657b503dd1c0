// Declared for the host-only parts of shared headers. A kernel cannot call these.
#pragma once

#include <bits/linkage.h>
#include <sys/types.h>

#define DT_DIR 4
#define DT_REG 8

typedef struct __vkk_folder DIR;

struct dirent {
  ino_t d_ino;
  unsigned char d_type;
  char d_name[256];
};

__VKK_BEGIN_C
DIR *opendir(const char *);
struct dirent *readdir(DIR *);
int closedir(DIR *);
__VKK_END_C
