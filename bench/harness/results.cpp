#include "harness/results.h"

#include <nlohmann/json.hpp>

#include <cstdio>
#include <fstream>

namespace bench {
namespace {

using Json = nlohmann::ordered_json;

Json to_json(const Row& row) {
  constexpr const char* math_names[] = {"basic", "accurate", "fast"};
  Json json{{"name", row.name},
            {"size", row.size},
            {"math", math_names[static_cast<int>(row.math)]},
            {"work", row.work},
            {"unit", row.unit}};
  for (const Timing& best : row.best)
    json[name_of(best.side)] = {
        {"candidate", best.candidate}, {"seconds", best.seconds}, {"spread", best.spread}};
  return json;
}

} // namespace

void print_row(const Row& row, bool with_trials) {
  double ours = row.best.front().seconds;
  std::printf("%-18s %7.1f %-10s", row.name.c_str(), row.work / ours, row.unit.c_str());
  for (const Timing& best : row.best) {
    std::printf(" | %s %.3f ms (%s)", name_of(best.side), best.seconds * 1e3,
                best.candidate.c_str());
    if (best.side == Side::glsl && row.math == Math::accurate)
      std::printf(" looser");
    else if (best.side != Side::vkkc)
      std::printf(" %.3f", ours / best.seconds);
    if (best.spread > 0.05)
      std::printf(" unsteady");
  }
  std::optional<Side> line;
  for (const Timing& trial : with_trials ? row.tried : std::vector<Timing>()) {
    if (std::exchange(line, trial.side) != trial.side)
      std::printf("\n    %-7s", name_of(trial.side));
    std::printf("  %s: %.3f", trial.candidate.c_str(), trial.seconds * 1e3);
  }
  std::printf("\n");
}

void write_json(const Results& results, const std::filesystem::path& file) {
  Json json{{"device", results.device},
            {"driver", results.driver},
            {"cuda_compiler", results.cuda_compiler},
            {"small", results.small},
            {"wrong", results.wrong},
            {"rows", Json::array()}};
  for (const Row& row : results.rows)
    json["rows"].push_back(to_json(row));
  std::ofstream stream(file);
  if (!(stream << json.dump(1) << '\n').flush())
    throw std::runtime_error("cannot write " + file.string());
}

} // namespace bench
