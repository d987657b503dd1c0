// usage: check CALLS RESULTS...
// Compares each set of results with the truth, prints the largest errors as a Markdown table, and
// fails if a requirement is not met. The arguments are prefixes of .npy files.
#include "notable.h"
#include "npy.h"
#include "reference.h"
#include "requirements.h"

#include <cstdio>
#include <future>
#include <iostream>
#include <span>
#include <sstream>

namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();

template <class T> bool identical(T a, T b) {
  return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
}

template <class T> T flushed(T x) {
  return std::fpclassify(x) == FP_SUBNORMAL ? std::copysign(T(0), x) : x;
}

/// Infinity counts as the number after the largest.
template <class T> double error_in_ulp(T result, long double truth, int least_exponent) {
  using limits = std::numeric_limits<T>;
  long double overflow = std::ldexp(1.0L, limits::max_exponent);
  long double error =
      std::clamp<long double>(result, -overflow, overflow) - std::clamp(truth, -overflow, overflow);
  int exponent = std::clamp(std::ilogb(truth), least_exponent, limits::max_exponent - 1);
  return double(std::ldexp(std::fabs(error), limits::digits - 1 - exponent));
}

template <class T> class Judge {
public:
  explicit Judge(Call<T> call)
      : call_(call), function_(Function(call.function)),
        truth_(reference(function_, call.x, call.y, call.z)) {}

  [[nodiscard]] long double truth() const { return truth_; }

  [[nodiscard]] double error(T result) const {
    bool is_nearest = identical(result, T(truth_));
    if (is_nearest && !std::isfinite(result))
      return 0;
    // C leaves open which of two zeros is the smaller.
    if ((function_ == Function::fmin || function_ == Function::fmax) && result == truth_ &&
        call_.x == call_.y)
      return 0;
    if (!is_nearest && (must_be_nearest() || std::isnan(result)))
      return unbounded;
    // Near lgamma's negative zeros only the absolute error is small, as in CUDA.
    bool is_absolute = function_ == Function::lgamma && call_.x < -2;
    if (!is_absolute && std::signbit(result) != std::signbit(truth_))
      return unbounded;
    return error_in_ulp(result, truth_, is_absolute ? 0 : std::numeric_limits<T>::min_exponent - 1);
  }

  /// Whether the result is right for a device that reads and writes subnormals as zero.
  [[nodiscard]] bool is_flushed(T result) const {
    if (!may_flush(function_))
      return false;
    long double truth = reference(function_, flushed(call_.x), flushed(call_.y), flushed(call_.z));
    if (std::fabs(truth) < std::numeric_limits<T>::min() && flushed(result) == 0)
      return !identical<long double>(truth, truth_) || truth != 0 || flushed(call_.x) != call_.x ||
             flushed(call_.y) != call_.y;
    return identical(result, T(truth));
  }

private:
  [[nodiscard]] bool must_be_nearest() const {
    if (error_bound(function_) == correctly_rounded || !std::isfinite(truth_) || truth_ == 0)
      return true;
    // These give the multiples of pi / 4 that programs take as constants.
    auto is_axis = [](T x) { return x == 0 || std::fabs(x) == 1 || std::isinf(x); };
    if (function_ == Function::asin || function_ == Function::acos || function_ == Function::atan ||
        function_ == Function::atan2)
      return is_axis(call_.x) && is_axis(call_.y);
    static const std::vector<T> notable = notable_values<T>(1);
    auto is_notable = [](T x) { return std::ranges::find(notable, x) != notable.end(); };
    return T(truth_) == truth_ && is_notable(call_.x) && is_notable(call_.y);
  }

  Call<T> call_;
  Function function_;
  long double truth_;
};

struct Verdict {
  double largest_error = 0;
  bool flushes = false;
  int failure_count = 0;
  std::string first_failures;
};

template <class T> class Comparison {
public:
  Comparison(const std::string& calls, std::span<char*> results)
      : calls_(read_npy<T, Call<T>>(calls)) {
    for (const char* prefix : results)
      if (results_.emplace_back(read_npy<T>(prefix)).size() != calls_.size())
        throw std::runtime_error(std::string(prefix) + " does not have one result for each call");
  }

  /// One verdict for each set of results.
  [[nodiscard]] std::vector<Verdict> judge(Function function) const {
    auto calls = std::ranges::equal_range(calls_, T(int(function)), {}, &Call<T>::function);
    if (calls.empty())
      throw std::runtime_error(std::string("no calls of ") + function_names[int(function)]);
    std::vector<Verdict> verdicts(results_.size());
    for (const Call<T>& call : calls) {
      Judge<T> judge(call);
      for (std::size_t set = 0; set < results_.size(); ++set)
        record(verdicts[set], call, judge, results_[set][&call - calls_.data()]);
    }
    return verdicts;
  }

private:
  static void record(Verdict& verdict, Call<T> call, const Judge<T>& judge, T result) {
    double error = judge.error(result);
    bool passes = error <= error_bound(Function(call.function));
    if (!passes && judge.is_flushed(result)) {
      verdict.flushes = true;
      return;
    }
    verdict.largest_error = std::max(verdict.largest_error, error);
    if (passes || ++verdict.failure_count > 3)
      return;
    std::ostringstream text;
    text << std::hexfloat << "  " << type_name<T> << " (" << call.x << ", " << call.y << ", "
         << call.z << ") gave " << result << ", not " << T(judge.truth()) << '\n';
    verdict.first_failures += text.str();
  }

  std::vector<Call<T>> calls_;
  std::vector<std::vector<T>> results_;
};

/// Returns whether every verdict is a pass.
bool print_row(Function function, const std::vector<Verdict>& verdicts, std::span<char*> sets) {
  const char* name = function_names[int(function)];
  bool passes = true;
  std::printf("| `%s` | %g |", name, error_bound(function));
  for (std::size_t i = 0; i < verdicts.size(); ++i) {
    const Verdict& verdict = verdicts[i];
    std::printf(" %.2f%s |", std::ceil(verdict.largest_error * 100) / 100,
                verdict.flushes ? " flushes" : "");
    if (verdict.failure_count == 0)
      continue;
    passes = false;
    std::cerr << name << " fails " << verdict.failure_count << " times in " << sets[i % sets.size()]
              << ":\n"
              << verdict.first_failures;
  }
  std::printf("\n");
  return passes;
}

void print_heading(std::span<char*> sets) {
  std::string heading = "| Function | Bound |", rule = "|---|---|";
  for (const char* type : {"float", "double"})
    for (const char* set : sets) {
      heading +=
          std::string(" ") + type + ", " + std::filesystem::path(set).filename().string() + " |";
      rule += "---|";
    }
  std::printf("%s\n%s\n", heading.c_str(), rule.c_str());
}

} // namespace

int main(int argc, char** argv) try {
  if (argc < 3)
    throw std::invalid_argument("usage: check CALLS RESULTS...");
  std::span<char*> sets(argv + 2, argv + argc);
  const Comparison<float> floats(argv[1], sets);
  const Comparison<double> doubles(argv[1], sets);

  // A small machine is busy with other tests.
  auto policy =
      std::thread::hardware_concurrency() > 4 ? std::launch::async : std::launch::deferred;
  std::vector<std::future<std::vector<Verdict>>> rows(function_names.size());
  for (std::size_t index = 0; index < rows.size(); ++index)
    rows[index] = std::async(policy, [&, index] {
      std::vector<Verdict> verdicts = floats.judge(Function(index));
      std::ranges::move(doubles.judge(Function(index)), std::back_inserter(verdicts));
      return verdicts;
    });

  print_heading(sets);
  bool passes = true;
  for (std::size_t index = 0; index < rows.size(); ++index)
    passes &= print_row(Function(index), rows[index].get(), sets);
  return passes ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
