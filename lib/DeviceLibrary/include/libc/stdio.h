#pragma once

#include <bits/linkage.h>
#include <stddef.h>

#define EOF (-1)
#define BUFSIZ 8192
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define FILENAME_MAX 4096
#define _IOFBF 0
#define _IOLBF 1
#define _IONBF 2

typedef struct __vkk_file FILE;
typedef struct {
  long __place[2];
} fpos_t;

__VKK_BEGIN_C
__attribute__((format(printf, 1, 2))) int printf(const char *, ...);
__attribute__((format(printf, 2, 3))) int sprintf(char *, const char *, ...);
__attribute__((format(printf, 3, 4))) int snprintf(char *, size_t, const char *, ...);
int vsprintf(char *, const char *, __builtin_va_list);
int vsnprintf(char *, size_t, const char *, __builtin_va_list);

// Declared for the host-only parts of shared headers. A kernel cannot use them.
extern FILE *stdin, *stdout, *stderr;
FILE *fopen(const char *, const char *);
int fclose(FILE *);
int fflush(FILE *);
int fseek(FILE *, long, int);
long ftell(FILE *);
int feof(FILE *);
int ferror(FILE *);
size_t fread(void *, size_t, size_t, FILE *);
size_t fwrite(const void *, size_t, size_t, FILE *);
int fgetc(FILE *);
char *fgets(char *, int, FILE *);
int fputc(int, FILE *);
int fputs(const char *, FILE *);
int putchar(int);
int puts(const char *);
void perror(const char *);
int remove(const char *);
int fprintf(FILE *, const char *, ...);
int vfprintf(FILE *, const char *, __builtin_va_list);
int fscanf(FILE *, const char *, ...);
int sscanf(const char *, const char *, ...);
#ifdef __VKK_DECLARES_RARE_NAMES
int vprintf(const char *, __builtin_va_list);
int scanf(const char *, ...);
int vscanf(const char *, __builtin_va_list);
int vfscanf(FILE *, const char *, __builtin_va_list);
int vsscanf(const char *, const char *, __builtin_va_list);
int asprintf(char **, const char *, ...);
int getc(FILE *), getchar(void), putc(int, FILE *), ungetc(int, FILE *);
int fileno(FILE *), pclose(FILE *), rename(const char *, const char *);
int fgetpos(FILE *, fpos_t *), fsetpos(FILE *, const fpos_t *),
    setvbuf(FILE *, char *, int, size_t);
int fseeko(FILE *, long, int);
long ftello(FILE *), getline(char **, size_t *, FILE *);
void rewind(FILE *), clearerr(FILE *), setbuf(FILE *, char *), flockfile(FILE *),
    funlockfile(FILE *);
FILE *fdopen(int, const char *), *freopen(const char *, const char *, FILE *), *tmpfile(void);
FILE *popen(const char *, const char *);
char *tmpnam(char *);
#endif
__VKK_END_C
