// The heap of one invocation. Blocks lie end to end, each after a word that holds its size, so that
// what follows the word is aligned. A request takes the first run of free blocks that is long
// enough. That is slow for many blocks, but wastes little, and is short enough to inline.
#include <new>
#include <stdlib.h>
#include <string.h>
#include <vkk/kernel/device_builtins.h>

extern "C" {
// The compiler gives each kernel these two.
extern char __vkk_heap[];
extern const unsigned __vkk_heap_bytes;

constexpr unsigned Granule = 16, HeaderBytes = 4, InUse = 1;
/// Where the contents of a block after the last one would start.
unsigned __vkk_private_heap_end = Granule;
}

namespace {

unsigned &headerAt(unsigned Place) { return *reinterpret_cast<unsigned *>(__vkk_heap + Place - 4); }
unsigned &headerOf(void *Block) { return headerAt(static_cast<char *>(Block) - __vkk_heap); }

/// Null if there is no room.
void *tryToAllocate(size_t Bytes) {
  if (Bytes > __vkk_heap_bytes)
    return nullptr;
  unsigned Wanted = (unsigned(Bytes) + HeaderBytes + Granule - 1) & -Granule;
  unsigned Start = Granule, Next = Granule, End = __vkk_private_heap_end;
  while (Next != End && Next - Start < Wanted) {
    unsigned Header = headerAt(Next);
    Next += Header & ~InUse;
    if ((Header & InUse) != 0)
      Start = Next;
  }
  if (Next == End && Start + Wanted > __vkk_heap_bytes)
    return nullptr;
  if (Next == End)
    __vkk_private_heap_end = Start + Wanted;
  else if (Next - Start > Wanted)
    headerAt(Start + Wanted) = Next - Start - Wanted;
  headerAt(Start) = Wanted | InUse;
  return __vkk_heap + Start;
}

} // namespace

extern "C" {

void *malloc(size_t Bytes) noexcept {
  if (void *Block = tryToAllocate(Bytes))
    return Block;
  vkk::builtin::fault("out of heap memory; raise --heap-size or [[vkk::heap_size]]");
  return __vkk_heap + Granule;
}

void free(void *Block) noexcept {
  if (Block != nullptr)
    headerOf(Block) &= ~InUse;
}

void *calloc(size_t Count, size_t Size) noexcept {
  size_t Bytes = (Count | Size) >> 32 != 0 && Count != 0 && Size != 0 ? ~size_t(0) : Count * Size;
  return __builtin_memset(malloc(Bytes), 0, Bytes);
}

void *realloc(void *Old, size_t Bytes) noexcept {
  unsigned Room = Old != nullptr ? (headerOf(Old) & ~InUse) - HeaderBytes : 0;
  if (Old != nullptr && Bytes <= Room)
    return Old;
  auto *New = static_cast<unsigned *>(malloc(Bytes));
  for (unsigned Word = 0; Word < Room / 4; ++Word)
    New[Word] = static_cast<unsigned *>(Old)[Word];
  free(Old);
  return New;
}

void *aligned_alloc(size_t Alignment, size_t Bytes) noexcept {
  char *Block = static_cast<char *>(malloc(Bytes + (Alignment > Granule ? Alignment : 0)));
  if (unsigned Skipped = -unsigned(Block - __vkk_heap) & (Alignment - 1)) {
    headerOf(Block + Skipped) = headerOf(Block) - Skipped;
    headerOf(Block) = Skipped;
    Block += Skipped;
  }
  return Block;
}

int posix_memalign(void **Block, size_t Alignment, size_t Bytes) noexcept {
  *Block = aligned_alloc(Alignment, Bytes);
  return 0;
}

char *strdup(const char *Text) noexcept {
  return strcpy(static_cast<char *>(malloc(strlen(Text) + 1)), Text);
}

} // extern "C"

using std::align_val_t, std::nothrow_t;

const nothrow_t std::nothrow{};

// As the standard has it, a program that replaces the plain forms replaces those that call them.
void *operator new(size_t Bytes) { return malloc(Bytes); }
void *operator new(size_t Bytes, align_val_t To) { return aligned_alloc(size_t(To), Bytes); }
void *operator new(size_t Bytes, const nothrow_t & /*Tag*/) noexcept {
  return tryToAllocate(Bytes);
}
void *operator new[](size_t Bytes) { return operator new(Bytes); }
void *operator new[](size_t Bytes, align_val_t To) { return operator new(Bytes, To); }
void *operator new[](size_t Bytes, const nothrow_t &Tag) noexcept {
  return operator new(Bytes, Tag);
}

void operator delete(void *Block) noexcept { free(Block); }
void operator delete(void *Block, align_val_t /*To*/) noexcept { free(Block); }
void operator delete(void *Block, size_t /*Bytes*/) noexcept { operator delete(Block); }
void operator delete(void *Block, size_t /*Bytes*/, align_val_t To) noexcept {
  operator delete(Block, To);
}
void operator delete[](void *Block) noexcept { operator delete(Block); }
void operator delete[](void *Block, align_val_t To) noexcept { operator delete(Block, To); }
void operator delete[](void *Block, size_t /*Bytes*/) noexcept { operator delete[](Block); }
void operator delete[](void *Block, size_t /*Bytes*/, align_val_t To) noexcept {
  operator delete[](Block, To);
}
