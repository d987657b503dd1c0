#include "host.h"

#include "buffer_files.h"

#include <vkk/host/launch.h>

#ifndef SUBGROUP_SIZE
#define SUBGROUP_SIZE 32
#endif

namespace {
std::vector<u32> faults;
bool goes_on_after_faults;
} // namespace

void fail_assertion() {
  faults.push_back(vkk::global_id());
  if (!goes_on_after_faults)
    throw Stop();
}

void run_on_host(Kernel* kernel, const char* folder_name, bool aliased, bool cooperates) {
  faults.clear();
  goes_on_after_faults = cooperates;
  std::filesystem::path folder = folder_name;
  auto input = read_buffer<u32>(folder / "input");
  auto results = read_buffer<u32>(folder / "results");
  auto words = read_buffer<u32>(folder / "words");
  auto separate_words = read_buffer<u32>(folder / "other_words");
  auto& other_words = aliased ? words : separate_words;
  auto grid = read_buffer<u32>(folder / "grid");
  auto bytes = read_buffer<u8>(folder / "bytes");
  auto shorts = read_buffer<u16>(folder / "shorts");
  auto wides = read_buffer<u64>(folder / "wides");
  auto storage = read_buffer<u32>(folder / "storage");
  auto totals = read_buffer<u32>(folder / "totals");

  int rows = static_cast<int>(results.size());
  vkk::host::launch(kernel, {.global = {rows}, .local = {lanes}, .subgroup_size = SUBGROUP_SIZE},
                    input, results, words, other_words, vkk::view(grid.data(), rows, 8), bytes,
                    shorts, wides, storage, totals);

  write_buffer(folder / "results.host", results);
  write_buffer(folder / "words.host", words);
  write_buffer(folder / "other_words.host", other_words);
  write_buffer(folder / "grid.host", grid);
  write_buffer(folder / "bytes.host", bytes);
  write_buffer(folder / "shorts.host", shorts);
  write_buffer(folder / "wides.host", wides);
  write_buffer(folder / "totals.host", totals);
  write_buffer(folder / "faults.host", faults);
}
