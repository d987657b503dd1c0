// Cooperative matrices: tiles that a subgroup or a workgroup holds together and multiplies on
// tensor cores. All of its invocations must make the same calls with the same arguments.
#pragma once

#include <vkk/common/half.h>
#include <vkk/kernel/barrier.h>
#include <vkk/kernel/view.h>

namespace vkk {

/// A matrix's place in `multiply_add(a, b, accumulator)`.
using matrix_use = builtin::matrix_use;

/// The matrix product of `a` and `b`, plus `c`.
template <class A, class B, class C>
[[nodiscard]] C multiply_add(const A& a, const B& b, C c, detail::call_site site = {});

namespace workgroup {
/// Whether matrices of workgroup scope may be used. The kernel gets a variant for each answer.
inline bool has_matrices() { return builtin::has_workgroup_matrices(); }
} // namespace workgroup

namespace detail {

template <class T> constexpr builtin::matrix_component component_of() {
  using enum builtin::matrix_component;
  static_assert(storage_float<T> || native_half<T> ||
                    one_of<T, float, signed char, unsigned char, int, unsigned>,
                "a matrix holds half, _Float16, bfloat16, float, or 8- or 32-bit integers");
  if constexpr (integer<T>)
    return sizeof(T) == 1 ? (signed_integer<T> ? i8 : u8) : (signed_integer<T> ? i32 : u32);
  else
    return one_of<T, float> ? f32 : one_of<T, bfloat16> ? bf16 : f16;
}

} // namespace detail

template <class T, int Rows, int Columns, matrix_use Use, scope Scope = scope::subgroup>
class matrix {
  static_assert(Scope != scope::device, "a subgroup or a workgroup holds a matrix");
  static_assert(Rows > 0 && Rows < 2048 && Columns > 0 && Columns < 2048,
                "a matrix has from 1 to 2047 rows and columns");
  static constexpr int type =
      builtin::matrix_type{detail::component_of<T>(), Use, Rows, Columns, Scope == scope::workgroup}
          .code();
  using bits =
      detail::conditional<sizeof(T) == 4, unsigned,
                          detail::conditional<sizeof(T) == 2, unsigned short, unsigned char>>;
  /// The type that arithmetic on elements gives.
  using scalar = decltype(+T());
  using operation = builtin::operation;

public:
  using value_type = T;
  static constexpr int rows = Rows;
  static constexpr int columns = Columns;
  static constexpr scope holder = Scope;

  /// All zeros.
  matrix() : handle_(builtin::matrix_fill(type, 0)) {}
  explicit matrix(T value) : handle_(builtin::matrix_fill(type, __builtin_bit_cast(bits, value))) {}

  template <class U>
  explicit matrix(const matrix<U, Rows, Columns, Use, Scope>& other)
      : handle_(builtin::matrix_convert(type, other.type, other.handle_)) {}

  void fill(T value) { *this = matrix(value); }

  /// Reads the tile that starts at `source(row, column)`.
  template <class U, class Layout>
  void load(view<U, 2, Layout> source, index_t row = 0, index_t column = 0,
            detail::call_site site = {}) {
    site.mark();
    access(source, row, column, [&](U* first, int stride, bool by_columns) {
      handle_ = builtin::matrix_load(first, type, stride, by_columns);
    });
  }

  template <class U, class Layout>
  void store(view<U, 2, Layout> target, index_t row = 0, index_t column = 0,
             detail::call_site site = {}) const {
    static_assert(!__is_same(U, const U), "a view of const elements is read-only");
    site.mark();
    access(target, row, column, [&](U* first, int stride, bool by_columns) {
      builtin::matrix_store(first, type, stride, by_columns, handle_);
    });
  }

  /// Replaces each element `x` with `function(x)`. Which lane holds which is the device's choice.
  template <class Function> matrix& apply(Function function) {
    for (int index = 0; index < builtin::matrix_length(type); ++index)
      set(index, static_cast<T>(function(get(index))));
    return *this;
  }

#define VKK_MATRIX_OPERATOR(op, name)                                                              \
  matrix& operator op##=(const matrix & other) {                                                   \
    if constexpr (detail::one_of<T, bfloat16>)                                                     \
      for (int index = 0; index < builtin::matrix_length(type); ++index)                           \
        set(index, get(index) op other.get(index));                                                \
    else                                                                                           \
      handle_ = builtin::matrix_combine(type, operation::name, handle_, other.handle_);            \
    return *this;                                                                                  \
  }                                                                                                \
  matrix& operator op##=(scalar value) { return *this op## = matrix(static_cast<T>(value)); }      \
  friend matrix operator op(matrix a, const matrix& b) { return a op## = b; }                      \
  friend matrix operator op(matrix a, scalar b) { return a op## = b; }                             \
  friend matrix operator op(scalar a, const matrix& b) { return matrix(static_cast<T>(a)) op b; }

  // All four work element by element. The matrix product is `multiply_add`.
  VKK_MATRIX_OPERATOR(+, add)
  VKK_MATRIX_OPERATOR(-, sub)
  VKK_MATRIX_OPERATOR(*, mul)
  VKK_MATRIX_OPERATOR(/, div)
#undef VKK_MATRIX_OPERATOR

  friend matrix operator-(const matrix& a) { return a * scalar(-1); }

private:
  template <class, int, int, matrix_use, scope> friend class matrix;
  template <class A, class B, class C>
  friend C multiply_add(const A&, const B&, C, detail::call_site);

  T get(int index) const {
    return __builtin_bit_cast(T, static_cast<bits>(builtin::matrix_extract(type, handle_, index)));
  }

  void set(int index, T value) {
    handle_ = builtin::matrix_insert(type, handle_, index, __builtin_bit_cast(bits, value));
  }

  template <class U, class Layout, class Transfer>
  static void access(view<U, 2, Layout> array, index_t row, index_t column, Transfer transfer) {
    static_assert(detail::component_of<detail::remove_const<U>>() == detail::component_of<T>(),
                  "a matrix and its view must have the same element type");
    static_assert(Scope == scope::subgroup ||
                      (Rows * sizeof(T) % 16 == 0 && Columns * sizeof(T) % 16 == 0),
                  "the sides of a workgroup's matrix must be multiples of 16 bytes");
    detail::checked_index(row + Rows - 1, array.extent(0));
    detail::checked_index(column + Columns - 1, array.extent(1));
    U* first = &array(row, column);
    auto layout = array.mapping().with_strides();
    int down = static_cast<int>(layout.strides[0]), across = static_cast<int>(layout.strides[1]);
    if constexpr (!detail::one_of<Layout, strided>)
      transfer(first, __is_same(Layout, row_major) ? down : across,
               __is_same(Layout, column_major));
    else if (across == 1 && down >= 0)
      transfer(first, down, false);
    else if (down == 1 && across >= 0)
      transfer(first, across, true);
    else
      builtin::fault(
          "a matrix needs a view that runs forwards, with adjacent elements on one axis");
  }

  builtin::matrix_handle handle_;
};

namespace detail {
template <class T> inline constexpr int use_of = -1;
template <class T, int Rows, int Columns, matrix_use Use, scope Scope>
inline constexpr int use_of<matrix<T, Rows, Columns, Use, Scope>> = int(Use);
} // namespace detail

template <class A, class B, class C>
C multiply_add(const A& a, const B& b, C c, detail::call_site site) {
  static_assert(detail::use_of<A> == int(matrix_use::a) &&
                    detail::use_of<B> == int(matrix_use::b) &&
                    detail::use_of<C> == int(matrix_use::accumulator),
                "multiply_add takes matrices for use as a, b and accumulator, in that order");
  static_assert(A::rows == C::rows && A::columns == B::rows && B::columns == C::columns,
                "multiply_add takes matrices of M x K, K x N and M x N elements");
  static_assert(A::holder == C::holder && B::holder == C::holder,
                "multiply_add takes matrices of one scope");
  site.mark();
  c.handle_ =
      builtin::matrix_multiply_add(C::type, A::type, B::type, a.handle_, b.handle_, c.handle_);
  return c;
}

} // namespace vkk
