// Declared for the host-only parts of shared headers. A kernel cannot call these.
#pragma once

#include <bits/linkage.h>
#include <sys/types.h>

#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2
#define F_OK 0
#define X_OK 1
#define W_OK 2
#define R_OK 4
#define _SC_PAGESIZE 30
#define _SC_NPROCESSORS_ONLN 84

__VKK_BEGIN_C
ssize_t read(int, void *, size_t), write(int, const void *, size_t);
ssize_t pread(int, void *, size_t, off_t), pwrite(int, const void *, size_t, off_t);
ssize_t readlink(const char *, char *, size_t);
off_t lseek(int, off_t, int);
int close(int), dup(int), dup2(int, int), pipe(int *), fsync(int), ftruncate(int, off_t),
    isatty(int);
int access(const char *, int), unlink(const char *), rmdir(const char *), chdir(const char *);
int usleep(useconds_t), getpagesize(void), gethostname(char *, size_t);
int getopt(int, char *const *, const char *), execvp(const char *, char *const *);
unsigned sleep(unsigned);
pid_t getpid(void), fork(void);
long sysconf(int);
char *getcwd(char *, size_t);
__attribute__((noreturn)) void _exit(int);
extern char *optarg;
extern int optind;
__VKK_END_C
