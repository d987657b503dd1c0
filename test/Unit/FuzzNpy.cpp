// For libFuzzer: a .npy file is refused, or can be converted, printed, and written again.
#include "Npy.h"

#include <cstdlib>
#include <sstream>

using namespace vkk::run;

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  try {
    std::istringstream in(std::string(data, size));
    HostArray array = read_npy(in);
    if (!array.bytes.empty()) {
      std::stringstream copy;
      write_npy(array, copy);
      if (read_npy(copy).bytes.empty())
        std::abort();
      reordered(array, vkk::Order::row_major);
    }
    Warnings warnings;
    to_text(converted(array, scalar_type(DataType::Kind::Float32), warnings).bytes.empty()
                ? HostArray{array.type, {0}, array.order, {}}
                : array);
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
