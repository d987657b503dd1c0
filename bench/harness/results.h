// What was measured, as lines of text and as the JSON that report.py reads.
#pragma once

#include "harness/workload.h"

namespace bench {

struct Timing {
  Side side;
  std::string candidate;
  double seconds;
  double spread; ///< From the first quartile to the third, over the median.
};

struct Row {
  std::string name, size, unit;
  double work;
  Math math;
  std::vector<Timing> best;  ///< One for each side that ran, vkkc's first.
  std::vector<Timing> tried; ///< The short trials that chose those.
};

struct Results {
  std::string device, driver;
  std::string cuda_compiler; ///< Empty if CUDA did not run.
  bool small;
  std::vector<Row> rows;
  std::vector<std::string> wrong; ///< The workloads that have no row, since a result was wrong.
};

void print_row(const Row& row, bool with_trials);
void write_json(const Results& results, const std::filesystem::path& file);

} // namespace bench
