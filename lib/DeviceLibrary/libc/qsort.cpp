// qsort, as a heap sort, which needs no stack; and bsearch.
#include <stdlib.h>

extern "C" {

void qsort(void *Base, size_t Count, size_t Size, int (*Compare)(const void *, const void *)) {
  auto At = [&](unsigned Index) { return static_cast<char *>(Base) + Index * unsigned(Size); };
  auto Swap = [&](unsigned First, unsigned Second) {
    for (unsigned Byte = 0; Byte < unsigned(Size); ++Byte) {
      char Kept = At(First)[Byte];
      At(First)[Byte] = At(Second)[Byte];
      At(Second)[Byte] = Kept;
    }
  };
  for (unsigned Unbuilt = unsigned(Count) / 2, End = Count; End > 1;) {
    if (Unbuilt != 0)
      --Unbuilt;
    else
      Swap(0, --End);
    for (unsigned Parent = Unbuilt;;) {
      unsigned Largest = Parent;
      for (unsigned Child = 2 * Parent + 1; Child < End && Child <= 2 * Parent + 2; ++Child)
        Largest = Compare(At(Largest), At(Child)) < 0 ? Child : Largest;
      if (Largest == Parent)
        break;
      Swap(Parent, Largest);
      Parent = Largest;
    }
  }
}

void *bsearch(const void *Key, const void *Base, size_t Count, size_t Size,
              int (*Compare)(const void *, const void *)) {
  for (unsigned Low = 0, High = Count; Low < High;) {
    unsigned Middle = (Low + High) / 2;
    const char *Element = static_cast<const char *>(Base) + Middle * Size;
    int Order = Compare(Key, Element);
    if (Order == 0)
      return const_cast<char *>(Element);
    if (Order < 0)
      High = Middle;
    else
      Low = Middle + 1;
  }
  return nullptr;
}

} // extern "C"
