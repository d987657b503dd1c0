// What vkkc-run does once its command line is parsed.
#pragma once

#include <vkk/runtime/kernel.h>

#include <map>

namespace vkk::run {

struct Request {
  std::string bundle, kernel;
  std::map<std::string, std::string> values;
  DeviceOptions device;
  Launch launch;
  std::vector<std::string> prints;
  std::vector<std::pair<std::string, std::string>> saves; ///< Names and files.
};

void print_devices(const Request &request);
/// Of the request's kernel, or of all.
void print_description(const Request &request);
/// After a fault this still prints arrays, but saves none; then it throws.
void run_kernel(const Request &request);

} // namespace vkk::run
