// Opens an API's loader at run time, so that a program starts on a machine that lacks it.
#pragma once

#include "Platform/Message.h"

#include <dlfcn.h>

namespace vkk::runtime {

/// Never closed: drivers leave threads and exit handlers behind.
class Loader {
public:
  Loader(std::string_view api, const std::string &file)
      : handle_(dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL)) {
    if (handle_ == nullptr)
      fail(ErrorCode::no_device, "the ", api, " loader cannot be opened (", dlerror(), ")");
  }

  template <class Function> void find(const char *name, Function &function) const {
    function = reinterpret_cast<Function>(dlsym(handle_, name));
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
