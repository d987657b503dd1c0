#include "Queue/Printer.h"

#include "Platform/Message.h"

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace vkk::runtime {
namespace {

/// Bounds the memory that launches can fill while a slow `on_print` runs.
constexpr std::uint64_t max_backlog = 64;

} // namespace

void Printer::add(const std::string &kernel, Printout printout) {
  if (printout.text.empty() && printout.dropped == 0)
    return;
  waiting_.push_back({kernel, std::move(printout)});
  ++count_;
}

void Printer::write(const Entry &entry) const {
  const auto &[text, dropped] = entry.printout;
  if (!on_print_) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
      fail(ErrorCode::output_failure, "cannot write what kernel '", entry.kernel,
           "' printed to stdout: ", std::generic_category().message(errno));
  } else if (!text.empty()) {
    on_print_(text);
  }
  if (dropped != 0)
    std::fprintf(stderr,
                 "vkk: warning: kernel '%s' overflowed its printf buffer of %u bytes; %u calls "
                 "were dropped\n",
                 entry.kernel.c_str(), print_bytes_, dropped);
}

void Printer::deliver(Lock &lock, std::uint64_t count) {
  if (writer_ == std::this_thread::get_id()) {
    owed_ = std::max(owed_, count);
    return;
  }
  while (delivered_ < count) {
    if (writer_ != std::thread::id()) {
      written_.wait(lock);
      continue;
    }
    Entry entry = std::move(waiting_.front());
    waiting_.pop_front();
    writer_ = std::this_thread::get_id();
    lock.unlock();
    std::exception_ptr failure;
    try {
      write(entry);
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    if (!failure_)
      failure_ = std::move(failure);
    writer_ = {};
    ++delivered_;
    written_.notify_all();
    count = std::max(count, owed_);
  }
}

void Printer::keep_up(Lock &lock) {
  if (delivered_ == count_)
    return;
  bool is_left_to_another = writer_ != std::thread::id() && writer_ != std::this_thread::get_id();
  deliver(lock, is_left_to_another ? count_ - std::min(count_, max_backlog) : count_);
}

void Printer::throw_failure() {
  // It belongs to the program's own wait, and not to one that `on_print` makes.
  if (failure_ && writer_ != std::this_thread::get_id())
    std::rethrow_exception(std::exchange(failure_, nullptr));
}

} // namespace vkk::runtime
