// Graphs, jobs, the autotuner, the disk cache, and the choice of a device.
#include "Fixture.h"

#include <fstream>
#include <sstream>

namespace fs = std::filesystem;

namespace {

std::string contents_of(const fs::path& file) {
  std::ostringstream text;
  text << std::ifstream(file, std::ios::binary).rdbuf();
  return text.str();
}

using Contents = std::map<std::string, std::string>;

Contents bundle_contents() {
  Contents contents;
  for (const fs::path& file : fs::directory_iterator(required_variable("VKK_TEST_BUNDLE")))
    contents[file.filename().string()] = contents_of(file);
  return contents;
}

std::vector<vkk::BundleFile> as_files(const Contents& contents) {
  std::vector<vkk::BundleFile> files;
  files.reserve(contents.size());
  for (const auto& [name, bytes] : contents)
    files.push_back({name, std::as_bytes(std::span(bytes))});
  return files;
}

struct EmptyCache {
  fs::path folder = required_variable("VKK_TEST_BUNDLE") + ".cache";
  ScopedVariable variable{"VKK_CACHE_DIR", folder.string()};

  EmptyCache() { fs::remove_all(folder); }
};

} // namespace

TEST_CASE_METHOD(Fixture, "a graph replays with new arguments", "[conformance]") {
  Array y = Array::zeros<unsigned>(queue, 9);
  vkk::Graph graph(queue);
  graph.add(kernel("step"), {.global = 9}, 1, y);
  std::size_t second = graph.add(kernel("step"), {.global = 9}, 2, y);
  CHECK(y.to_vector<unsigned>() == Words(9, 0));

  unsigned expected = 0, digit = 2;
  for (unsigned round = 0; round < 40; ++round) {
    if (round % 13 == 12)
      graph.set(second, "digit", digit = round);
    graph.replay();
    expected = 3 * (3 * expected + 1) + digit;
    if (round % 5 == 0) {
      kernel("step").launch(device.queue(round % 2), {.global = 9}, 7, y);
      expected = 3 * expected + 7;
    }
  }
  CHECK(y.to_vector<unsigned>() == Words(9, expected));

  CHECK_REFUSED("does not fit", graph.set(second, "digit", -1));
  CHECK_REFUSED("no launch 2", graph.set(2, "digit", 1));
  Array other = Array::zeros<unsigned>(queue, 9);
  graph.set(second, "y", other);
  graph.replay();
  std::uint64_t recorded = (graph.replay(), device.statistics().dispatches);
  graph.replay();
  CHECK(device.statistics().dispatches == recorded);
  graph = vkk::Graph(queue);
  CHECK(other.to_vector<unsigned>() == Words(9, 13 * digit));
}

TEST_CASE_METHOD(Fixture, "a replay reports its fault", "[conformance]") {
  vkk::Graph graph(queue);
  graph.add(kernel("halve"), {.global = 1}, Array::from(queue, Ints{8}));
  for (int round = 0; round < 3; ++round)
    graph.replay().wait();
  CHECK_ERROR(kernel_fault, "kernel 'halve'", graph.replay().wait());
}

TEST_CASE_METHOD(Fixture, "pending replays keep their faults and prints apart", "[conformance]") {
  std::string text, expected;
  vkk::Device own = vkk::Device::open({.on_print = [&](std::string_view more) { text += more; }});
  Array y = Array::from(own.queue(), Ints{1 << 30});
  vkk::Graph graph(own.queue());
  graph.add(kernel("halve"), {.global = 1}, y);
  graph.add(kernel("say"), {.global = 1}, 7);
  std::vector<vkk::Event> replays;
  for (int round = 0; round < 31; ++round) {
    replays.push_back(graph.replay());
    expected += "7 from 0\n";
  }
  replays[29].wait();
  CHECK_ERROR(kernel_fault, "kernel 'halve'", replays[30].wait());
  CHECK(text == expected);

  // Neither is the fault seen again, nor is anything recorded again.
  std::uint64_t recorded = own.statistics().dispatches;
  y.fill(1 << 20);
  for (int round = 0; round < 20; ++round)
    graph.replay().wait();
  CHECK(y.to_vector<int>() == Ints{1});
  CHECK(own.statistics().dispatches == recorded);
}

TEST_CASE_METHOD(Fixture, "a graph chooses its variants again after a change", "[conformance]") {
  // Arguments that overlap and a range that ends inside a workgroup can each need another variant.
  Array x = Array::from(queue, Floats(1024, 1)), y = Array::from(queue, Floats(1024, 1));
  vkk::Graph graph(queue);
  graph.add(kernel("saxpy"), {.global = 512}, 1, x, y);
  graph.add(kernel("saxpy"), {.global = 301, .offset = 512}, 2, x, y);
  for (int round = 0; round < 6; ++round) {
    if (round == 3)
      graph.set(0, "x", y);
    graph.replay();
  }
  Floats expected(1024, 1);
  std::fill_n(expected.begin(), 512, 32);
  std::fill_n(expected.begin() + 512, 301, 13);
  CHECK(y.to_vector<float>() == expected);
}

TEST_CASE_METHOD(Fixture, "a job copies back only what the kernel writes", "[conformance]") {
  Floats x{1, 2, 3}, y{10, 20, 30};
  vkk::Job job(queue, kernel("saxpy"));
  job.value("a", 2).output("x", x);
  CHECK_REFUSED("'y' of kernel 'saxpy' is missing", job.run({.global = 3}));
  job.output("y", y).run({.global = 3});
  CHECK(y == Floats{12, 24, 36});
  CHECK(device.statistics().downloaded_bytes == 12);

  y.resize(4);
  job.value("a", -1).input("x", Floats(4, 1)).output("y", y).run({.global = 4});
  CHECK(y == Floats{11, 23, 35, -1});
}

TEST_CASE_METHOD(EmptyCache, "pipelines are cached on disk", "[conformance]") {
  auto pipelines_from_disk = [](int factor) {
    Fixture all;
    Array y = Array::from(all.queue, Ints{7});
    all.kernel("times").launch({.global = 1}, factor, y);
    CHECK(y.to_vector<int>() == Ints{7 * factor});
    return all.device.statistics().pipelines_from_disk;
  };
  CHECK(pipelines_from_disk(2) == 0);
  fs::path first = fs::directory_iterator(folder)->path();
  std::string entry = contents_of(first);
  CHECK(pipelines_from_disk(2) == 1);
  CHECK(pipelines_from_disk(3) == 0);

  // A foreign entry for 3, then a damaged one for 2.
  for (const fs::path& file : fs::directory_iterator(folder))
    std::ofstream(file, std::ios::binary) << entry;
  CHECK(pipelines_from_disk(3) == 0);
  entry.back() ^= 1;
  std::ofstream(first, std::ios::binary) << entry;
  CHECK(pipelines_from_disk(2) == 0);
  CHECK(pipelines_from_disk(3) == 1);

  ScopedVariable unwritable("VKK_CACHE_DIR", (first / "not-a-folder").string());
  CHECK(pipelines_from_disk(2) == 0);
}

TEST_CASE_METHOD(EmptyCache, "the autotuner picks a candidate and remembers it", "[conformance]") {
  auto tune = [](std::string_view problem) {
    Fixture all;
    Array y = Array::zeros<unsigned>(all.queue, 64);
    // The first does a hundred thousand times the work, and the last cannot be launched.
    std::vector<vkk::Candidate> candidates{{{.global = 64, .local = 64}, {300000, y}},
                                           {{.global = 64, .local = 64}, {3, y}},
                                           {{.global = 64, .local = 100000}, {3, y}}};
    vkk::Tuning tuning = vkk::autotune(all.queue, all.kernel("churn"), candidates, problem);
    CHECK(tuning.best == 1);
    CHECK(tuning.remembered == (all.device.statistics().dispatches == 0));
    return tuning.remembered;
  };
  CHECK(!tune("small"));
  CHECK(tune("small"));
  CHECK(!tune("large"));
}

TEST_CASE_METHOD(Fixture, "a workgroup's matrices must suit the device", "[conformance]") {
  Contents contents = bundle_contents();
  std::string &manifest = contents["manifest.json"], key = R"("entry_point")";
  std::string wanted = R"("matrices": [{"m": 128, "n": 96, "k": 32, "a": "float16", "b": "float16",
                                        "accumulator": "float32", "invocations": 128}], )";
  for (std::size_t at = manifest.size(); (at = manifest.rfind(key, at)) != std::string::npos; --at)
    manifest.insert(at, wanted);
  vkk::Kernel times = vkk::Bundle::from_memory(as_files(contents)).kernel("times");
  auto missing = [&](vkk::WorkgroupMatrices offered, std::uint32_t max_extent) {
    vkk::DeviceInfo info = device.info();
    info.workgroup_matrices = {offered};
    info.limits.max_matrix_extent = max_extent;
    return times.missing_on(info);
  };
  using enum vkk::ElementKind;
  std::string shape =
      "the cooperative matrix shape 128x96x32 float16 float16 float32 in a workgroup of 128";
  CHECK(missing({32, 32, 16, float16, float16, float32, 128}, 128).empty());
  CHECK(missing({32, 32, 16, float16, float16, float32, 128}, 127) == shape);
  CHECK(missing({32, 64, 16, float16, float16, float32, 128}, 128) == shape);
  CHECK(missing({32, 32, 16, float16, float16, float16, 128}, 128) == shape);
  CHECK(missing({32, 32, 16, float16, float16, float32, 256}, 128) == shape);
}

TEST_CASE_METHOD(Fixture, "a bundle loads from memory", "[conformance]") {
  Contents contents = bundle_contents();
  std::vector<vkk::BundleFile> files = as_files(contents);
  vkk::Kernel times = vkk::Bundle::from_memory(files).kernel("times");
  CHECK_ERROR(bad_bundle, "has no file", vkk::Bundle::from_memory(std::span(files).subspan(1)));
  contents.clear();

  Array y = Array::from(queue, Ints{4});
  times.launch({.global = 1}, 5, y);
  CHECK(y.to_vector<int>() == Ints{20});
}

TEST_CASE("a device is chosen by kind, index or name", "[conformance]") {
  vkk::DeviceInfo last = vkk::list_devices().back();
  std::string shouted = last.name.substr(1);
  std::ranges::transform(shouted, shouted.begin(), [](unsigned char c) { return std::toupper(c); });
  for (const std::string& wanted : {std::to_string(last.index), shouted})
    CHECK(vkk::Device::open({.device = wanted}).info().name == last.name);
  bool is_cpu = last.kind == vkk::DeviceKind::cpu;
  CHECK((vkk::list_devices({}, is_cpu ? "cpu" : "gpu").back().name == last.name));

  ScopedVariable wanted("VKK_DEVICE", "abacus");
  CHECK_ERROR(no_device, "no device matches 'abacus': device 0 is ", vkk::Device::open());
}
