// The memory of an array kernel's temporaries, on the host.
//
// Slices and expressions own nothing, so they can outlive every `temporary` object. On a device
// their memory lasts until a loop comes round to the call that made it. The host finds that moment
// by the chain of return addresses, which repeats only in a loop.
#pragma once

#include <vkk/host/builtins.h>

#include <cstdint>
#include <map>
#include <new>
#include <unwind.h>

namespace vkk::host::detail {

class temporary_block {
public:
  temporary_block(std::size_t bytes, std::size_t alignment)
      : alignment_{alignment}, elements_(::operator new(bytes, alignment_)) {}
  temporary_block(const temporary_block&) = delete;
  temporary_block& operator=(const temporary_block&) = delete;
  ~temporary_block() { ::operator delete(elements_, alignment_); }

  void* elements() const { return elements_; }

  /// The `temporary` objects that refer to it.
  long holders = 0;

private:
  std::align_val_t alignment_;
  void* elements_;
};

/// Counts as one of a block's holders. The store is the owner, since a fault unwinds no stack.
class temporary_holder {
public:
  explicit temporary_holder(temporary_block& block) : block_(&block) { ++block.holders; }
  temporary_holder(const temporary_holder& other) : temporary_holder(*other.block_) {}
  temporary_holder& operator=(const temporary_holder&) = delete;
  ~temporary_holder() { --block_->holders; }

  void* elements() const { return block_->elements(); }
  void swap(temporary_holder& other) noexcept { std::swap(block_, other.block_); }

private:
  temporary_block* block_;
};

class temporary_store {
public:
  /// A block without holders is freed once its call has made this many more.
  static constexpr std::size_t kept_rounds = 4;

  static temporary_store& current() {
    auto* launch = scheduler::active;
    if (!launch)
      return outside_launch();
    if (!launch->is_array_kernel)
      builtin::fault("only an array kernel can make a temporary; use a local array");
    if (!launch->temporary_store)
      launch->temporary_store = std::make_shared<temporary_store>();
    return *static_cast<temporary_store*>(launch->temporary_store.get());
  }

  [[gnu::noinline]] temporary_holder allocate(std::size_t bytes, std::size_t alignment) {
    // The depth of the stack still tells most calls apart in code without unwind tables.
    callers_.assign(1, reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)));
    _Unwind_Backtrace(add_caller, &callers_);
    std::list<temporary_block>& blocks = made_by_[callers_];
    auto block = blocks.begin();
    for (std::size_t left = blocks.size(); left >= kept_rounds; --left)
      block = block->holders == 0 ? blocks.erase(block) : std::next(block);
    return temporary_holder(blocks.emplace_back(bytes, alignment));
  }

private:
  using call_chain = std::vector<std::uintptr_t>;

  /// It ends with its thread, unless a `temporary` outlives that.
  static temporary_store& outside_launch() {
    struct owner {
      temporary_store* store = new temporary_store;
      ~owner() {
        for (const auto& [chain, blocks] : store->made_by_)
          for (const temporary_block& block : blocks)
            if (block.holders != 0)
              return;
        delete store;
      }
    };
    static thread_local owner own;
    return *own.store;
  }

  static _Unwind_Reason_Code add_caller(_Unwind_Context* frame, void* chain) {
    static_cast<call_chain*>(chain)->push_back(_Unwind_GetIP(frame));
    return _URC_NO_REASON;
  }

  call_chain callers_;
  std::map<call_chain, std::list<temporary_block>> made_by_;
};

template <class T, class... Extent> temporary_holder allocate_temporary(Extent... extent) {
  index_t size = 1;
  std::size_t bytes = 0;
  bool is_too_large = (__builtin_mul_overflow(size, extent, &size) || ...);
  bool is_empty = ((extent == 0) || ...);
  if (!is_empty && (is_too_large || __builtin_mul_overflow(size, sizeof(T), &bytes)))
    builtin::fault("a temporary has too many elements");
  return temporary_store::current().allocate(bytes, alignof(T));
}

} // namespace vkk::host::detail
