// Runs a launch on the calling thread, one workgroup after another.
//
// An invocation runs until it returns or has to wait. Once no lane of a subgroup can run, the lanes
// that wait at one subgroup operation complete it together. Once no invocation of the workgroup can
// run, they must all be at one barrier.
#pragma once

#include <vkk/host/fault.h>
#include <vkk/host/range.h>
#include <vkk/host/shared_memory.h>

#include <exception>
#include <list>

namespace vkk::host::detail {

struct matrix_product;

class scheduler {
  using status = invocation::status;

public:
  static constexpr int max_subgroup_size = 128;

  /// The launch that this thread is in, if any. The id functions have no other way to find it.
  static inline thread_local scheduler* active = nullptr;

  static scheduler& current() {
    if (!active)
      throw std::logic_error("a kernel was called directly; run it with vkk::host::launch");
    return *active;
  }

  explicit scheduler(const range& shape)
      : global(shape.global), local(shape.local.along[0] != 0 ? shape.local : size3(64)),
        subgroup_size(shape.subgroup_size), has_local_size_(shape.local.along[0] != 0) {
    double count = double(local.along[0]) * double(local.along[1]) * double(local.along[2]);
    if (count < 1 || count > 4096)
      throw std::invalid_argument("a workgroup must have from 1 to 4096 invocations");
    if (subgroup_size < 1 || subgroup_size > max_subgroup_size ||
        (subgroup_size & (subgroup_size - 1)))
      throw std::invalid_argument("the subgroup size must be a power of two, at most 128");
    invocations_.resize(static_cast<std::size_t>(count));
    for (index_t index = 0; invocation & each : invocations_) {
      each.local_id[0] = index % local.along[0];
      each.local_id[1] = index / local.along[0] % local.along[1];
      each.local_id[2] = index++ / local.along[0] / local.along[1];
    }
  }

  template <class Body> void run(Body body) {
    body_ = &body;
    call_body_ = [](void* erased) { (*static_cast<Body*>(erased))(); };
    struct activation {
      scheduler* outer;
      ~activation() { active = outer; }
    } restore{std::exchange(active, this)};
    for (group[2] = 0; group[2] < group_count(2); ++group[2])
      for (group[1] = 0; group[1] < group_count(1); ++group[1])
        for (group[0] = 0; group[0] < group_count(0); ++group[0])
          run_workgroup();
  }

  index_t group_count(int axis) const {
    return global.along[axis] / local.along[axis] + (global.along[axis] % local.along[axis] != 0);
  }
  int workgroup_size() const { return static_cast<int>(invocations_.size()); }
  int local_index() const { return static_cast<int>(running_ - invocations_.data()); }
  invocation& running() { return *running_; }

  /// A device refuses the launch in these cases.
  void require_whole_workgroups() {
    if (!has_local_size_)
      fail("the kernel cooperates, so its launch needs a workgroup size (.local)");
    for (int axis = 0; axis < 3; ++axis)
      if (global.along[axis] % local.along[axis] != 0)
        fail("the kernel cooperates, so its range must be a multiple of the workgroup size");
  }

  /// Lets the others run. The running invocation goes on once its state is runnable.
  void wait(status state) {
    running_->state = state;
    running_->stack->suspend();
  }

  /// Ends the launch. The fault cannot be thrown from here, through a kernel's `noexcept` frames.
  [[noreturn]] void fail(const char* message) {
    on_fault(message);
    failure_ = std::make_exception_ptr(fault(message, running_->global_id));
    while (true)
      wait(status::returned);
  }

  const size3 global;
  const size3 local;
  const int subgroup_size;
  bool is_array_kernel = false;
  index_t group[3] = {};
  shared_memory arrays;
  /// An array kernel's `temporary_store`, once it has one.
  std::shared_ptr<void> temporary_store;
  /// Each invocation's operands, while the workgroup multiplies matrices.
  std::vector<const matrix_product*> matrix_products;

private:
  void run_workgroup() {
    arrays.forget();
    for (invocation& each : invocations_) {
      each.state = status::unstarted;
      each.rejoin();
      for (int axis = 0; axis < 3; ++axis) {
        index_t first = group[axis] * local.along[axis];
        if (each.local_id[axis] < global.along[axis] - first)
          each.global_id[axis] = first + each.local_id[axis];
        else
          each.state = status::returned;
      }
    }
    for (bool advanced = true; advanced;) {
      advanced = false;
      for (std::span<invocation> rest = invocations_; !rest.empty();) {
        auto size = static_cast<std::size_t>(subgroup_size);
        auto lanes = rest.first(size < rest.size() ? size : rest.size());
        rest = rest.subspan(lanes.size());
        advanced |= run_lanes(lanes) || complete_operation(lanes) ||
                    pass_barrier(lanes, status::at_subgroup_barrier, "subgroup");
      }
      advanced = advanced || pass_barrier(invocations_, status::at_barrier, "workgroup");
    }
  }

  bool run_lanes(std::span<invocation> lanes) {
    bool ran = false;
    for (invocation& each : lanes) {
      if (each.state == status::unstarted)
        each.stack = idle_fiber();
      else if (each.state != status::runnable)
        continue;
      ran = true;
      running_ = &each;
      each.stack->resume();
      if (failure_)
        std::rethrow_exception(failure_);
    }
    return ran;
  }

  /// The source order is the only hint of which operation comes first. If it misleads, a lane comes
  /// to an operation that the others have been through without it, and that is reported.
  bool complete_operation(std::span<invocation> lanes) {
    invocation* first = nullptr;
    for (invocation& each : lanes)
      if (each.state == status::at_operation &&
          (!first || each.site.position() < first->site.position()))
        first = &each;
    if (!first)
      return false;
    void* requests[max_subgroup_size] = {};
    bool together = true;
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
      invocation& each = lanes[lane];
      if (each.state != status::at_operation) {
        together = together && !each.ran_ahead;
        continue;
      }
      bool takes_part = each.site == first->site && each.resolve == first->resolve;
      bool missed_before = false;
      for (const place& site : each.missed)
        missed_before |= site == first->site;
      if (takes_part && missed_before)
        report(each, "host mode cannot tell which lanes meet at this subgroup operation; call "
                     "subgroup::barrier() where they come together");
      if (takes_part) {
        requests[lane] = each.request;
        each.state = status::runnable;
      } else {
        together = false;
        if (!missed_before)
          each.missed.push_back(first->site);
      }
    }
    for (invocation& each : lanes) {
      if (together)
        each.rejoin();
      else if (each.state == status::runnable)
        each.ran_ahead = true;
    }
    first->resolve({requests, static_cast<std::size_t>(subgroup_size)});
    return true;
  }

  /// Only when none of `members` can run.
  static bool pass_barrier(std::span<invocation> members, status waiting, const char* group_name) {
    invocation* first = nullptr;
    for (invocation& each : members)
      if (!first && each.state == waiting)
        first = &each;
    if (!first)
      return false;
    for (invocation& each : members) {
      if (each.state == waiting && each.site == first->site)
        continue;
      std::string instead =
          each.state == status::returned ? "has returned" : "waits at " + each.site.describe();
      report(*first, std::string("only part of the ") + group_name +
                         " reaches this barrier: local id " + std::to_string(each.local_id[0]) +
                         ", " + std::to_string(each.local_id[1]) + ", " +
                         std::to_string(each.local_id[2]) + " " + instead);
    }
    for (invocation& each : members) {
      each.state = status::runnable;
      each.rejoin();
    }
    return true;
  }

  [[noreturn]] static void report(const invocation& culprit, const std::string& problem) {
    std::string message = culprit.site.describe() + ": " + problem;
    on_fault(message.c_str());
    throw fault(message, culprit.global_id);
  }

  fiber* idle_fiber() {
    if (idle_.empty())
      return &fibers_.emplace_back(&serve, VKK_HOST_STACK_BYTES);
    fiber* reused = idle_.back();
    idle_.pop_back();
    return reused;
  }

  /// A fiber goes straight on to the next invocation, so a kernel that never waits seldom switches.
  static void serve() {
    active->running_->stack->begin();
    scheduler& self = *active;
    fiber* stack = self.running_->stack;
    while (true) {
      self.run_body();
      invocation* next = self.running_ + 1;
      if (!self.failure_ && self.local_index() + 1 < self.workgroup_size() &&
          next->state == status::unstarted) {
        next->stack = stack;
        self.running_ = next;
      } else {
        self.idle_.push_back(stack);
        stack->suspend();
      }
    }
  }

  void run_body() {
    running_->state = status::runnable;
    try {
      call_body_(body_);
    } catch (const std::exception& error) {
      // Such as from `array::at`, which is a fault on a device too.
      failure_ = std::make_exception_ptr(fault(error.what(), running_->global_id));
    } catch (...) {
      failure_ = std::current_exception();
    }
    running_->state = status::returned;
  }

  const bool has_local_size_;
  void* body_ = nullptr;
  void (*call_body_)(void*) = nullptr;
  std::vector<invocation> invocations_;
  invocation* running_ = nullptr;
  std::list<fiber> fibers_;
  std::vector<fiber*> idle_;
  std::exception_ptr failure_;
};

} // namespace vkk::host::detail
