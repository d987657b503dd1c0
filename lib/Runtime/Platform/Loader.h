// Opens an API's loader at run time, so that a program starts on a machine that lacks it.
#pragma once

#include "Platform/Message.h"
#include "Platform/System.h"

namespace vkk::runtime {

/// Never closed: drivers leave threads and exit handlers behind.
class Loader {
public:
  Loader(std::string_view api, const std::string &file) {
    std::string problem;
    handle_ = os::open_library(file, problem);
    if (handle_ == nullptr)
      fail(ErrorCode::no_device, "the ", api, " loader cannot be opened (", problem, ")");
  }

  template <class Function> void find(const char *name, Function &function) const {
    function = reinterpret_cast<Function>(os::find_symbol(handle_, name));
  }

  template <class Function> void require(const char *name, Function &function) const {
    find(name, function);
    if (function == nullptr)
      fail(ErrorCode::no_device, "the loader has no ", name);
  }

private:
  void *handle_;
};

} // namespace vkk::runtime
