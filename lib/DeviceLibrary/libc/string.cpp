// The functions of <string.h> that the compiler does not expand itself.
#include <stddef.h>

// <string.h> is not included: libc++ adds overloads there that take these functions' names.
// `no_builtin` keeps the optimizer from turning a loop back into a call of its own function.
#pragma clang attribute push(__attribute__((no_builtin)), apply_to = function)

extern "C" {

int memcmp(const void *Left, const void *Right, size_t Size) noexcept {
  const auto *A = static_cast<const unsigned char *>(Left);
  const auto *B = static_cast<const unsigned char *>(Right);
  for (size_t I = 0; I < Size; ++I)
    if (A[I] != B[I])
      return A[I] - B[I];
  return 0;
}

// LLVM calls this for a memcmp that is only compared with zero.
int bcmp(const void *Left, const void *Right, size_t Size) noexcept {
  return memcmp(Left, Right, Size);
}

void *memchr(const void *Memory, int Byte, size_t Size) noexcept {
  const auto *Bytes = static_cast<const unsigned char *>(Memory);
  for (size_t I = 0; I < Size; ++I)
    if (Bytes[I] == static_cast<unsigned char>(Byte))
      return const_cast<unsigned char *>(Bytes + I);
  return nullptr;
}

size_t strlen(const char *Text) noexcept {
  size_t Length = 0;
  while (Text[Length])
    ++Length;
  return Length;
}

size_t strnlen(const char *Text, size_t Limit) noexcept {
  size_t Length = 0;
  while (Length < Limit && Text[Length])
    ++Length;
  return Length;
}

int strcmp(const char *Left, const char *Right) noexcept {
  while (*Left && *Left == *Right)
    ++Left, ++Right;
  return static_cast<unsigned char>(*Left) - static_cast<unsigned char>(*Right);
}

int strncmp(const char *Left, const char *Right, size_t Limit) noexcept {
  for (size_t I = 0; I < Limit; ++I)
    if (!Left[I] || Left[I] != Right[I])
      return static_cast<unsigned char>(Left[I]) - static_cast<unsigned char>(Right[I]);
  return 0;
}

char *strcpy(char *To, const char *From) noexcept {
  for (char *Next = To; (*Next = *From); ++Next)
    ++From;
  return To;
}

char *strncpy(char *To, const char *From, size_t Size) noexcept {
  for (size_t I = 0; I < Size; ++I)
    To[I] = *From ? *From++ : '\0';
  return To;
}

char *strncat(char *To, const char *From, size_t Limit) noexcept {
  char *End = To + strlen(To);
  for (size_t I = 0; I < Limit && From[I]; ++I)
    *End++ = From[I];
  *End = '\0';
  return To;
}

char *strcat(char *To, const char *From) noexcept { return strncat(To, From, strlen(From)); }

char *strchr(const char *Text, int Character) noexcept {
  for (; *Text != static_cast<char>(Character); ++Text)
    if (!*Text)
      return nullptr;
  return const_cast<char *>(Text);
}

char *strrchr(const char *Text, int Character) noexcept {
  const char *Found = nullptr;
  do {
    if (*Text == static_cast<char>(Character))
      Found = Text;
  } while (*Text++);
  return const_cast<char *>(Found);
}

char *strstr(const char *Text, const char *Part) noexcept {
  for (size_t Length = strlen(Part); strncmp(Text, Part, Length) != 0; ++Text)
    if (!*Text)
      return nullptr;
  return const_cast<char *>(Text);
}

size_t strspn(const char *Text, const char *Accepted) noexcept {
  size_t Length = 0;
  while (Text[Length] && strchr(Accepted, Text[Length]))
    ++Length;
  return Length;
}

size_t strcspn(const char *Text, const char *Rejected) noexcept {
  size_t Length = 0;
  while (!strchr(Rejected, Text[Length]))
    ++Length;
  return Length;
}

char *strpbrk(const char *Text, const char *Wanted) noexcept {
  Text += strcspn(Text, Wanted);
  return *Text ? const_cast<char *>(Text) : nullptr;
}

char *strtok_r(char *Text, const char *Separators, char **Rest) noexcept {
  char *Token = Text ? Text : *Rest;
  Token += strspn(Token, Separators);
  *Rest = Token + strcspn(Token, Separators);
  if (**Rest)
    *(*Rest)++ = '\0';
  return *Token ? Token : nullptr;
}

char *__vkk_private_tokens;

char *strtok(char *Text, const char *Separators) noexcept {
  return strtok_r(Text, Separators, &__vkk_private_tokens);
}
}

#pragma clang attribute pop
