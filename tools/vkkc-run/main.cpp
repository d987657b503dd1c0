// vkkc-run: launches one kernel of a bundle from the command line.
#include "Literal.h"
#include "Output.h"
#include "Run.h"
#include <vkk/runtime/error.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <iostream>
#include <sstream>

namespace {

using vkk::run::quote;
using vkk::run::Request;

enum class Status : std::uint8_t { success, error, bad_usage, fault };

std::pair<std::string, std::string> split_assignment(const std::string &word, const char *form) {
  std::size_t equals = word.find('=');
  if (equals == 0 || equals == std::string::npos || equals + 1 == word.size())
    throw CLI::ValidationError(std::string("expected ") + form + ", not " + quote(word));
  return {word.substr(0, equals), word.substr(equals + 1)};
}

void add_size_option(CLI::App &app, const std::string &name, vkk::Size3 &size, const char *help) {
  auto parse = [&size, name](const std::string &text) {
    for (std::string_view part : vkk::run::split(text, ',')) {
      std::optional<std::int64_t> number = vkk::run::parse_integer(part);
      if (!number || *number < 0 || size.dimensions == 3)
        throw CLI::ValidationError(name + " takes X[,Y[,Z]], none negative, not " + quote(text));
      size.numbers[size.dimensions++] = *number;
    }
  };
  app.add_option_function<std::string>(name, parse, help)->type_name("X[,Y[,Z]]");
}

void add_options(CLI::App &app, Request &request) {
  using Words = std::vector<std::string>;
  app.add_option("BUNDLE", request.bundle, "The folder that vkkc wrote");
  app.add_option("KERNEL", request.kernel, "The kernel to launch");
  app.add_option_function<Words>(
      "VALUES",
      [&](const Words &words) {
        for (const std::string &word : words)
          if (auto entry = split_assignment(word, "NAME=VALUE");
              !request.values.insert(entry).second)
            throw CLI::ValidationError(quote(entry.first) + " is given twice");
      },
      "NAME=VALUE for each argument: a number, a JSON list or object, zeros:4x3, FILE.npy, or "
      "@NAME "
      "for another argument's buffer. After an array, [1:9:2,0] slices it and .T transposes it. An "
      "image is an array of (height, width, channels), and a sampler is linear or nearest");
  add_size_option(app, "--global", request.launch.global, "The range");
  add_size_option(app, "--local", request.launch.local, "The workgroup size");
  add_size_option(app, "--offset", request.launch.offset, "Added to every global id");
  app.add_option_function<std::string>(
         "--backend",
         [&](const std::string &name) {
           request.device.backend = name == "vulkan" ? vkk::Backend::vulkan : vkk::Backend::opencl;
         },
         "The API to use")
      ->check(CLI::IsMember({"vulkan", "opencl"}));
  app.add_option("--device", request.device.device, "The device to use")
      ->type_name("gpu|cpu|INDEX|NAME");
  app.add_option("--print", request.prints, "Print an array after the launch")
      ->type_name("NAME")
      ->allow_extra_args(false);
  app.add_option_function<Words>(
         "--save",
         [&](const Words &words) {
           for (const std::string &word : words)
             request.saves.push_back(split_assignment(word, "NAME=FILE.npy"));
         },
         "Write an array after the launch")
      ->type_name("NAME=FILE.npy")
      ->allow_extra_args(false);
  app.add_flag("--time", request.launch.timed, "Print the launch's time on the device");
  app.add_option("--printf-bytes", request.device.print_bytes, "The room for the kernel's printf")
      ->capture_default_str();
}

Status report(Status status, std::string_view message) {
  std::cerr << "vkkc-run: error: " << message << '\n';
  return status;
}

Status run(int argc, char **argv) {
  CLI::App app("Launches a kernel of a bundle.", "vkkc-run");
  app.set_version_flag("--version", "vkkc-run " VKKC_VERSION);
  app.footer("Exit status: 0 success, 1 error, 2 bad usage, 3 the kernel reported a fault.");
  app.allow_windows_style_options(false); // A path may start with a slash.
  Request request;
  add_options(app, request);
  CLI::Option *lists = app.add_flag("--list-devices", "List the devices that match");
  CLI::Option *describes = app.add_flag("--describe", "Describe the bundle's kernels");
  lists->excludes(describes)->excludes("BUNDLE");
  try {
    app.parse(argc, app.ensure_utf8(argv));
    if (lists->empty() && request.bundle.empty())
      throw CLI::ValidationError("expected a bundle, or --list-devices");
    if (lists->empty() && describes->empty() && request.kernel.empty())
      throw CLI::ValidationError("expected a kernel's name, or --describe");
  } catch (const CLI::Success &done) {
    std::ostringstream text;
    app.exit(done, text);
    vkk::run::write_stdout(text.view());
    return Status::success;
  } catch (const CLI::ParseError &error) {
    return report(Status::bad_usage, std::string(error.what()) + " (see --help)");
  }

  if (!lists->empty())
    vkk::run::print_devices(request);
  else if (!describes->empty())
    vkk::run::print_description(request);
  else
    vkk::run::run_kernel(request);
  return Status::success;
}

} // namespace

int main(int argc, char **argv) {
#ifdef SIGXFSZ
  std::signal(SIGXFSZ, SIG_IGN); // A limit on file sizes is then an error like a full disk.
#endif
  Status status = Status::error;
  try {
    status = run(argc, argv);
  } catch (const vkk::Fault &fault) {
    status = report(Status::fault, fault.what());
  } catch (const std::bad_alloc &) {
    report(status, "out of host memory");
  } catch (const std::exception &error) {
    report(status, error.what());
  }
  return static_cast<int>(status);
}
