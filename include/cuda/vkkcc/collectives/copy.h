// What memcpy_async does, in cooperative groups and in libcu++: a copy that is done on return.
#pragma once

#include <cuda_runtime.h>
#include <stddef.h>

namespace cuda {

/// A size, with the promise that it and both addresses are multiples of `Alignment`.
template <size_t Alignment> struct aligned_size_t {
  static constexpr size_t align = Alignment;
  size_t value;
  __host__ __device__ explicit constexpr aligned_size_t(size_t size) : value(size) {}
  __host__ __device__ constexpr operator size_t() const { return value; }
};

} // namespace cuda

#ifdef __VKKC__

namespace vkkcc::collectives {

template <class T> constexpr size_t alignment_of = alignof(T);
template <> inline constexpr size_t alignment_of<void> = 1;
template <class Size> constexpr size_t promised_alignment = 1;
template <size_t Alignment>
constexpr size_t promised_alignment<cuda::aligned_size_t<Alignment>> = Alignment;

/// Thread `rank` of `threads` does its share, in the widest pieces that are known to be aligned.
template <class Target, class Source, class Size>
VKKCC_DEVICE void copy_together(unsigned rank, unsigned threads, Target* target,
                                const Source* source, Size size) {
  constexpr size_t by_type =
      alignment_of<Target> < alignment_of<Source> ? alignment_of<Target> : alignment_of<Source>;
  constexpr size_t known = by_type > promised_alignment<Size> ? by_type : promised_alignment<Size>;
  constexpr size_t piece = known < 16 ? known : 16;
  auto* to = reinterpret_cast<unsigned char*>(target);
  auto* from = reinterpret_cast<const unsigned char*>(source);
  size_t bytes = size, whole = bytes / piece * piece;
  for (size_t at = rank * piece; at < whole; at += threads * piece)
    __builtin_memcpy(__builtin_assume_aligned(to + at, piece),
                     __builtin_assume_aligned(from + at, piece), piece);
  if constexpr (promised_alignment<Size> < piece)
    for (size_t at = whole + rank; at < bytes; at += threads)
      to[at] = from[at];
}

} // namespace vkkcc::collectives

#endif
