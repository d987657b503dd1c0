// What the runtime throws.
#pragma once

#include <vkk/runtime/export.h>

#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace vkk {

/// The values are those of `vkk_status` in the C API.
enum class ErrorCode : std::uint8_t {
  invalid_argument = 1,
  bad_bundle,  ///< Missing, damaged, or of a newer format.
  no_device,   ///< No loader, no driver, or no device that matches.
  unsupported, ///< The device lacks a feature, or a limit is exceeded.
  out_of_memory,
  device_lost,  ///< The only one after which the device must be opened again.
  kernel_fault, ///< The error is a Fault.
  driver_failure,
  // With the attribute, Clang does not warn that an older program's `switch` lacks this.
  output_failure [[maybe_unused]], ///< What a kernel printed could not be written.
};

class VKK_API Error : public std::runtime_error {
public:
  Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
  ErrorCode code() const { return code_; }

private:
  ErrorCode code_;
};

struct FaultReport {
  std::string message;
  std::string kernel;
  std::string file;
  std::uint32_t line = 0;
  std::array<std::int64_t, 3> invocation{};
  /// Such as {"index", 7} and {"extent", 4}.
  std::vector<std::pair<std::string, std::int64_t>> details;
};

/// A kernel failed an assertion or a check. The first wait that covers its launch throws this.
class VKK_API Fault : public Error {
public:
  explicit Fault(FaultReport report);
  const FaultReport& report() const { return report_; }

private:
  FaultReport report_;
};

} // namespace vkk
