// usage: wide [--small] [CASE...]
// Prints a line for each case, with its time and a digest of each of its outputs. With --hold, it
// only keeps the device open until its input ends.

#include "suite.h"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <map>
#include <set>
#include <string>

namespace {

std::map<std::string, void (*)(Run&)>& cases() {
  static std::map<std::string, void (*)(Run&)> all;
  return all;
}

void print_hash(const std::vector<unsigned char>& bytes) {
  unsigned long long hash = 0xcbf29ce484222325;
  for (unsigned char byte : bytes)
    hash = (hash ^ byte) * 0x100000001b3;
  bool is_blank = std::all_of(bytes.begin(), bytes.end(), [](unsigned char x) { return x == 0; });
  std::printf("{\"hash\": %llu}", is_blank ? 0 : hash);
}

/// Compilers may round differently, so these go out as the sums of runs of elements.
template <class T> void print_sums(const std::vector<unsigned char>& bytes) {
  size_t count = bytes.size() / sizeof(T), run = (count + 1023) / 1024;
  std::printf("{\"bits\": %zu, \"sums\": [", 8 * sizeof(T));
  for (size_t first = 0; first < count; first += run) {
    double sum = 0, magnitude = 0;
    for (size_t at = first; at < std::min(count, first + run); ++at) {
      T value;
      std::memcpy(&value, &bytes[at * sizeof(T)], sizeof(T));
      sum += value;
      magnitude += std::abs(value);
    }
    std::printf("%s[\"%a\", \"%a\"]", first ? ", " : "", sum, magnitude);
  }
  std::printf("]}");
}

} // namespace

bool add_case(const char* name, void (*body)(Run&)) { return cases().emplace(name, body).second; }

Run::~Run() {
  for (void* memory : allocations)
    platform::release(memory);
}

void* Run::upload(const void* values, size_t bytes) {
  allocations.push_back(platform::allocate(bytes));
  if (values)
    platform::upload(allocations.back(), values, bytes);
  return allocations.back();
}

/// The first launches compile, and raise the clocks, so the median is of the later half.
void Run::repeat(const std::function<void()>& launch) {
  std::vector<platform::Mark> marks;
  for (int round = 0; round < size(30, 1); ++round) {
    for (const Output& each : outputs)
      platform::clear(each.memory, each.bytes);
    marks.push_back(platform::mark());
    launch();
    marks.push_back(platform::mark());
  }
  std::vector<double> times;
  for (size_t at = marks.size() / 4 * 2; at < marks.size(); at += 2)
    times.push_back(platform::milliseconds_between(marks[at], marks[at + 1]));
  std::sort(times.begin(), times.end());
  milliseconds = times[times.size() / 2];
}

void Run::print() const {
  std::printf("{\"name\": \"%s\", \"ms\": %g, \"outputs\": [", name, milliseconds);
  for (const Output& each : outputs) {
    std::vector<unsigned char> bytes(each.bytes);
    platform::download(bytes.data(), each.memory, each.bytes);
    std::printf("%s", &each == outputs.data() ? "" : ", ");
    if (each.element == Element::exact)
      print_hash(bytes);
    else if (each.element == Element::single)
      print_sums<float>(bytes);
    else
      print_sums<double>(bytes);
  }
  std::printf("]}\n");
  std::fflush(stdout);
}

int main(int count, char** arguments) try {
  std::set<std::string> wanted(arguments + 1, arguments + count);
  if (wanted.count("--hold") != 0) {
    platform::release(platform::allocate(4));
    return std::getchar() == EOF ? 0 : 1;
  }
  bool is_small = wanted.erase("--small") != 0;
  for (const std::string& name : wanted)
    if (cases().count(name) == 0) {
      std::fprintf(stderr, "wide: there is no case '%s'\n", name.c_str());
      return 2;
    }
  for (const auto& [name, body] : cases())
    if (wanted.empty() || wanted.count(name) != 0) {
      Run run(name.c_str(), is_small);
      body(run);
      run.print();
    }
} catch (const std::exception& error) {
  std::fprintf(stderr, "wide: %s\n", error.what());
  return 1;
}
