// N-dimensional arrays in a device's memory, and views of them.
#pragma once

#include <vkk/common/layout.h>
#include <vkk/common/slice.h>
#include <vkk/runtime/device.h>
#include <vkk/runtime/element_type.h>

#include <ranges>
#include <span>

namespace vkk::runtime {
class Buffer;
} // namespace vkk::runtime

namespace vkk {

/// One number for each axis of an array: `{rows, columns}`.
class VKK_API Shape {
public:
  static constexpr std::size_t max_rank = 8;

  Shape() = default;
  Shape(std::span<const std::int64_t> numbers);
  template <std::integral... Numbers>
    requires(sizeof...(Numbers) > 0 && sizeof...(Numbers) <= max_rank)
  Shape(Numbers... numbers)
      : numbers_{static_cast<std::int64_t>(numbers)...}, rank_(sizeof...(Numbers)) {}

  std::size_t size() const { return rank_; }
  const std::int64_t* begin() const { return numbers_.data(); }
  const std::int64_t* end() const { return begin() + rank_; }
  std::int64_t operator[](std::size_t axis) const { return numbers_[axis]; }
  std::int64_t& operator[](std::size_t axis) { return numbers_[axis]; }
  void push_back(std::int64_t number);

  bool operator==(const Shape&) const = default;

private:
  std::array<std::int64_t, max_rank> numbers_{};
  std::size_t rank_ = 0;
};

enum class Order : std::uint8_t { row_major, column_major };

enum class Memory : std::uint8_t {
  device,
  pinned, ///< Host memory that the device reaches: copies need no staging, and `data()` works.
  /// Pinned, and `data()` equals `address()` if the driver allows it, so that it can hold pointers.
  managed,
};

struct ArrayOptions {
  Order order = Order::row_major;
  Memory memory = Memory::device;
};

/// Where the elements of an array lie in its buffer.
struct Geometry {
  ElementType type;
  std::int64_t byte_offset = 0; ///< Of the element at index 0.
  Shape shape;
  Shape byte_strides;
};

class VKK_API Array {
public:
  /// With any contents.
  Array(const Queue& queue, ElementType type, const Shape& shape, ArrayOptions options = {});

  template <class T>
  static Array empty(const Queue& queue, const Shape& shape, ArrayOptions options = {}) {
    return {queue, ElementType::of<T>(), shape, options};
  }
  template <class T>
  static Array zeros(const Queue& queue, const Shape& shape, ArrayOptions options = {}) {
    Array array = empty<T>(queue, shape, options);
    array.zero();
    return array;
  }
  template <std::ranges::contiguous_range Values>
  static Array from(const Queue& queue, const Values& values, const Shape& shape,
                    ArrayOptions options = {}) {
    Array array = empty<std::ranges::range_value_t<Values>>(queue, shape, options);
    array.upload(values);
    return array;
  }
  template <std::ranges::contiguous_range Values>
  static Array from(const Queue& queue, const Values& values) {
    return from(queue, values, Shape(std::ranges::size(values)));
  }

  Array(const Array&) = default;
  Array(Array&&) = default;
  /// Makes this a handle to the other array; `copy_from` copies elements.
  Array& operator=(Array other) noexcept;
  ~Array() = default;

  const Queue& queue() const { return queue_; }
  const Geometry& geometry() const { return geometry_; }
  ElementType type() const { return geometry_.type; }
  const Shape& shape() const { return geometry_.shape; }
  std::size_t rank() const { return shape().size(); }
  std::int64_t size() const;
  std::size_t size_bytes() const { return static_cast<std::size_t>(size()) * type().size; }
  /// How host memory is laid out in uploads and downloads. A view has its array's order.
  Order order() const { return order_; }
  /// Of the element at index 0 of a pinned array. Waits for the work that uses any of the array.
  void* data() const;
  /// Of the element at index 0, for kernels built with `--addressing=physical`.
  std::uint64_t address() const;
  /// For graphics debuggers, which show it for the whole of the array's buffer.
  void set_name(std::string_view name) const;

  // Views of the same memory.

  /// As in a kernel: `a(slice(1, none, 2), 3, newaxis)`.
  template <class... Selectors> Array operator()(const Selectors&... selectors) const {
    Array view = *this;
    std::size_t axis = 0;
    auto select = [&]<class Selector>(const Selector& selector) {
      if constexpr (std::is_same_v<Selector, slice>)
        view = view.sliced(axis++, selector);
      else if constexpr (std::is_same_v<Selector, newaxis_t>)
        view = view.with_new_axis(axis++);
      else
        view = view.indexed(axis, selector);
    };
    (select(selectors), ...);
    return view;
  }
  Array sliced(std::size_t axis, const slice& part) const;
  Array with_new_axis(std::size_t axis) const;
  /// Drops `axis`. A negative index counts from the end.
  Array indexed(std::size_t axis, std::int64_t index) const;
  /// With the axes reversed.
  Array transposed() const;
  /// The array must be dense in its order.
  Array reshaped(const Shape& shape) const;
  /// Any type, offset and strides that stay inside the memory of the whole array.
  Array viewed(const Geometry& geometry) const;
  /// Its transfers and launches go to another queue of the same device.
  Array on(const Queue& queue) const;

  // Transfers. Only a download waits; the host memory of an upload is free again on return.

  Event upload_bytes(std::span<const std::byte> bytes) const;
  void download_bytes(std::span<std::byte> bytes) const;
  Event fill_bytes(std::span<const std::byte> element) const;
  Event zero() const;
  /// The shapes and types must be equal. The two may overlap.
  Event copy_from(const Array& source) const;

  template <std::ranges::contiguous_range Values> Event upload(const Values& values) const {
    require_type(ElementType::of<std::ranges::range_value_t<Values>>());
    return upload_bytes(std::as_bytes(std::span(values)));
  }
  template <std::ranges::contiguous_range Values> void download(Values&& values) const {
    require_type(ElementType::of<std::ranges::range_value_t<Values>>());
    download_bytes(std::as_writable_bytes(std::span(values)));
  }
  template <class T> std::vector<T> to_vector() const {
    std::vector<T> values(static_cast<std::size_t>(size()));
    download(values);
    return values;
  }
  template <class T> Event fill(const T& value) const {
    require_type(ElementType::of<T>());
    return fill_bytes(std::as_bytes(std::span(&value, 1)));
  }

private:
  friend runtime::Access;
  explicit Array(Queue queue) : queue_(std::move(queue)) {}
  void require_type(ElementType host_type) const;

  Queue queue_;
  std::shared_ptr<runtime::Buffer> buffer_;
  std::int64_t buffer_bytes_ = 0;
  Geometry geometry_;
  Order order_ = Order::row_major;
};

} // namespace vkk
