#include "Queue/Reports.h"

#include "Platform/Message.h"
#include "Platform/Unaligned.h"

#include <algorithm>
#include <cstdio>
#include <cstring>

namespace vkk::runtime {
namespace {

using Kind = vkkc::DataType::Kind;

constexpr std::int64_t max_field_width = 4096;

std::string describe(const FaultReport &report) {
  std::string text = report.file.empty() ? "" : concat(report.file, ":", report.line, ": ");
  text += concat("kernel '", report.kernel, "' faulted in invocation (",
                 join(report.invocation, ", "), "): ", report.message);
  std::vector<std::string> details;
  details.reserve(report.details.size());
  for (const auto &[name, value] : report.details)
    details.push_back(concat(name, " ", value));
  return details.empty() ? text : concat(text, " (", join(details, ", "), ")");
}

template <class T> void append_formatted(std::string &out, const std::string &format, T value) {
  auto length =
      static_cast<std::size_t>(std::max(std::snprintf(nullptr, 0, format.c_str(), value), 0));
  std::size_t start = out.size();
  out.resize(start + length);
  std::snprintf(&out[start], length + 1, format.c_str(), value);
}

/// Prints one record. Each conversion is rebuilt from checked parts before `snprintf` sees it.
class RecordPrinter {
public:
  RecordPrinter(const vkkc::Print &print, const std::byte *values, std::string &out)
      : print_(print), rest_(print.Format), values_(values), out_(out) {}

  void run() {
    while (!rest_.empty()) {
      out_ += take(std::min(rest_.find('%'), rest_.size()));
      if (rest_.starts_with("%%"))
        out_ += take(2).front();
      else if (!rest_.empty())
        convert();
    }
  }

private:
  struct Value {
    std::int64_t integer = 0;
    double real = 0;
    bool is_wide = false;
  };

  std::string_view take(std::size_t count) {
    std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }
  std::string_view take_any_of(std::string_view letters) {
    return take(rest_.find_first_not_of(letters));
  }

  Value next_value() {
    if (next_ == print_.Values.size())
      return {};
    Kind kind = print_.Values[next_++];
    const std::byte *bytes = std::exchange(values_, values_ + vkkc::scalarSize(kind));
    switch (kind) {
    case Kind::Int64: return {load<std::int64_t>(bytes), 0, true};
    case Kind::Float32: return {0, load<float>(bytes)};
    case Kind::Float64: return {0, load<double>(bytes)};
    default: return {load<std::int32_t>(bytes)};
    }
  }

  /// A width or a precision.
  std::int64_t take_count() {
    if (rest_.starts_with('*')) {
      take(1);
      return std::clamp(next_value().integer, -max_field_width, max_field_width);
    }
    std::int64_t count = 0;
    for (char digit : take_any_of("0123456789"))
      count = std::min(10 * count + (digit - '0'), max_field_width);
    return count;
  }

  void convert() {
    std::string_view whole = rest_;
    take(1);
    std::string format = concat("%", take_any_of("-+ #0"));
    if (std::int64_t width = take_count(); width != 0)
      format += std::to_string(width); // A negative width reads as the flag that it stands for.
    if (rest_.starts_with('.')) {
      take(1);
      if (std::int64_t precision = take_count(); precision >= 0)
        format += concat(".", precision);
    }
    std::string_view length = take_any_of("hljztL");
    std::string_view letter = take(1);
    auto is_one_of = [&](std::string_view letters) {
      return !letter.empty() && letters.find(letter) != std::string_view::npos;
    };
    if (!is_one_of("diouxXpcsfFeEgGaA")) {
      out_ += whole.substr(0, whole.size() - rest_.size());
      return;
    }

    Value value = next_value();
    if (is_one_of("fFeEgGaA"))
      append_formatted(out_, concat(format, letter), value.real);
    else if (letter == "s")
      append_formatted(out_, concat(format, letter), string_at(value.integer));
    else if (letter == "p")
      append_formatted(out_, concat("%#", format.substr(1), "llx"),
                       static_cast<long long>(value.integer));
    else if (value.is_wide && letter != "c")
      append_formatted(out_, concat(format, "ll", letter), static_cast<long long>(value.integer));
    else
      append_formatted(out_, concat(format, length == "h" || length == "hh" ? length : "", letter),
                       static_cast<int>(value.integer));
  }

  const char *string_at(std::int64_t index) const {
    auto position = static_cast<std::size_t>(index);
    return position < print_.Strings.size() ? print_.Strings[position].c_str() : "(unknown)";
  }

  const vkkc::Print &print_;
  std::string_view rest_;
  const std::byte *values_;
  std::size_t next_ = 0;
  std::string &out_;
};

} // namespace

std::optional<FaultReport> read_fault(const vkkc::Kernel &kernel, const std::byte *region) {
  auto code = load<std::uint32_t>(region);
  if (code == 0)
    return std::nullopt;
  vkkc::Fault unknown{concat("a fault that the manifest does not list, number ", code), "", 0, {}};
  const vkkc::Fault &fault = code <= kernel.Faults.size() ? kernel.Faults[code - 1] : unknown;
  FaultReport report{fault.Message, kernel.Name, fault.File, fault.Line, {}, {}};
  for (std::size_t axis = 0; axis < 3; ++axis)
    report.invocation[axis] = load<std::uint32_t>(region + 4 + 4 * axis);
  for (std::size_t i = 0; i < fault.Details.size(); ++i)
    report.details.emplace_back(fault.Details[i], load<std::int64_t>(region + 16 + 8 * i));
  return report;
}

Printout read_prints(const vkkc::Kernel &kernel, std::span<const std::byte> region) {
  Printout printout{"", load<std::uint32_t>(region.data() + 4)};
  std::span records = region.subspan(print_header_bytes);
  records = records.first(std::min<std::uint64_t>(
      records.size(), std::uint64_t{4} * load<std::uint32_t>(region.data())));
  while (records.size() >= 4) {
    auto code = load<std::uint32_t>(records.data());
    if (code == 0 || code > kernel.Prints.size())
      break;
    const vkkc::Print &print = kernel.Prints[code - 1];
    std::size_t bytes = 4;
    for (Kind kind : print.Values)
      bytes += vkkc::scalarSize(kind);
    if (bytes > records.size())
      break;
    RecordPrinter(print, records.data() + 4, printout.text).run();
    records = records.subspan(bytes);
  }
  return printout;
}

} // namespace vkk::runtime

vkk::Fault::Fault(FaultReport report)
    : Error(ErrorCode::kernel_fault, runtime::describe(report)), report_(std::move(report)) {}
