// How a row of the suite is described.
#pragma once

#include "harness/output.h"

namespace bench {

/// `untuned` is vkkc at its default launch, where another is faster.
enum class Side : std::uint8_t { vkkc, glsl, cuda, library, untuned };

inline const char* name_of(Side side) {
  return std::array{"vkkc", "glsl", "cuda", "library", "untuned"}[static_cast<int>(side)];
}
inline bool runs_in_cuda(Side side) { return side == Side::cuda || side == Side::library; }

enum class Math : std::uint8_t {
  basic,    ///< Sums and products only, which every side contracts.
  accurate, ///< GLSL's division and functions are looser, so its time is not comparable.
  fast,
};

/// An argument that only GLSL, CUDA and libraries get, since vkkc's views carry their extents.
struct Extent {
  int value;
};
/// An argument that only vkkc gets. The others have it as a constant in their source.
struct Spec {
  int value;
};
using Argument = std::variant<Buffer, int, float, Extent, Spec>;

/// One launch of the kernel that has this name on each side. GLSL takes the buffers as bindings
/// from 0, and the numbers as push constants.
struct Pass {
  std::string kernel;
  vkk::Size3 range;
  std::vector<Argument> arguments;
};
using Passes = std::vector<Pass>;

/// One way to do a workload. The fastest of each side counts.
struct Candidate {
  Side side;
  std::string name;
  std::function<void()> enqueue;
};
using Candidates = std::vector<Candidate>;

/// The name of the candidate that leaves the workgroup size to vkkc.
inline constexpr char default_launch[] = "default";

/// An algorithm that is written for vkkc, in GLSL and in CUDA.
struct Twins {
  std::string bundle;
  /// An empty one stands for vkkc's default.
  std::vector<vkk::Size3> workgroups;
  std::function<Passes(const vkk::Size3& workgroup)> passes;
  /// Whether vkkc's kernel tries the others too.
  bool tunes_vkkc = true;
};

/// A call that cuda/libraries.cu exports.
struct LibraryCall {
  std::string name;
  std::string entry;
  std::vector<Argument> arguments;
};

struct Workload {
  std::string name;
  std::string size;
  double work = 0; ///< In one run, such that work / seconds is in `unit`.
  std::string unit = "GB/s";
  Math math = Math::basic;
  std::optional<Twins> twins{};
  Candidates others{}; ///< For sides that differ in more than `Twins` can say.
  std::optional<LibraryCall> library{};
  std::vector<Output> outputs;
};

/// For the name of a workload that runs in both modes, and of its bundle.
inline std::string with_mode(const std::string& name, Math math) {
  return math == Math::fast ? name + "-fast" : name;
}

/// "2^28", for a power of two.
inline std::string power_of_two(std::size_t count) {
  return "2^" + std::to_string(std::ilogb(static_cast<double>(count)));
}

/// The sizes to try for a kernel that leaves the choice to vkkc, and for one that cooperates.
inline std::vector<vkk::Size3> any_line() { return {{}, 256, 64, 128, 512, 1024}; }
inline std::vector<vkk::Size3> fixed_line() { return {256, 64, 128, 512, 1024}; }
inline std::vector<vkk::Size3> any_plane() {
  return {{}, {32, 8}, {8, 8}, {16, 16}, {32, 4}, {64, 4}, {128, 1}, {256, 1}, {128, 4}};
}

} // namespace bench
