// Launches a kernel in host mode from a command line that harness.py writes:
//   KERNEL GLOBAL(3) LOCAL(3) SUBGROUP_SIZE ARGUMENT...
// An array is a file of raw bytes and then its extents. The files are mapped, so writes reach them.
#pragma once

#include <vkk/kernel.h>

#include <cstdlib>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

namespace host_runner {

class CommandLine {
public:
  explicit CommandLine(char** words) : next_(words) {}

  long long integer() { return std::strtoll(*next_++, nullptr, 10); }
  vkk::host::size3 sizes() { return {integer(), integer(), integer()}; }

  template <class T> T read(T* /*type*/) {
    if constexpr (std::is_integral_v<T>)
      return static_cast<T>(integer());
    else
      return static_cast<T>(std::strtod(*next_++, nullptr));
  }
  template <class T> T read(vkk::spec<T>* /*type*/) { return read(static_cast<T*>(nullptr)); }
  template <class T> long long read(vkk::shared_view<T>* /*type*/) { return integer(); }

  template <class T, int Rank, class Layout>
  vkk::view<T, Rank, Layout> read(vkk::view<T, Rank, Layout>* /*type*/) {
    int file = open(*next_++, O_RDWR);
    void* bytes =
        mmap(nullptr, lseek(file, 0, SEEK_END), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    using stored = std::conditional_t<std::is_same_v<Layout, vkk::strided>, vkk::row_major, Layout>;
    vkk::detail::mapping<T, Rank, stored> array{static_cast<T*>(bytes), {}};
    for (vkk::index_t& extent : array.extents)
      extent = static_cast<vkk::index_t>(integer());
    return vkk::view<T, Rank, stored>(array);
  }
  template <class T> T* read(T** /*type*/) {
    return read(static_cast<vkk::view<T>*>(nullptr)).data();
  }

private:
  char** next_;
};

template <class... Parameter> int run(void (*kernel)(Parameter...), char** words) {
  CommandLine line(words);
  vkk::host::range shape{
      .global = line.sizes(), .local = line.sizes(), .subgroup_size = int(line.integer())};
  // Braces read the arguments from left to right.
  struct Launch {
    Launch(void (*kernel)(Parameter...), const vkk::host::range& shape,
           decltype(line.read(static_cast<Parameter*>(nullptr)))... arguments) {
      vkk::host::launch(kernel, shape, arguments...);
    }
  };
  try {
    Launch{kernel, shape, line.read(static_cast<Parameter*>(nullptr))...};
  } catch (const vkk::host::fault& fault) {
    std::fprintf(stderr, "%s\n", fault.what());
    return 3;
  }
  return 0;
}

} // namespace host_runner
