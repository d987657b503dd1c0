// Reads the string of an `einsum`, and chooses the order of its products, while compiling.
#pragma once

namespace vkk::detail {

template <int Size> struct subscript_string {
  char text[Size];

  consteval subscript_string(const char (&literal)[Size]) {
    for (int index = 0; index < Size; ++index)
      text[index] = literal[index];
  }
};

/// A label for each axis of an array. It is a letter, or for the axes under an ellipsis a count
/// that is 1 for the last of them.
struct labels {
  static constexpr int capacity = 32;
  /// Labels the one axis that stands in for a scalar's none.
  static constexpr char unit = '#';

  char of[capacity] = {};
  int size = 0;

  constexpr void add(char label) {
    if (size < capacity)
      of[size] = label;
    ++size;
  }
  constexpr int count(char label) const {
    int found = 0;
    for (int axis = 0; axis < size && axis < capacity; ++axis)
      found += int(of[axis] == label);
    return found;
  }
  /// The first axis that has it, or -1.
  constexpr int find(char label) const {
    for (int axis = 0; axis < size; ++axis)
      if (of[axis] == label)
        return axis;
    return -1;
  }
  /// These, and then those of `other` that are new.
  constexpr labels with(const labels& other) const {
    labels all = *this;
    for (int axis = 0; axis < other.size; ++axis)
      if (other.of[axis] != unit && all.count(other.of[axis]) == 0)
        all.add(other.of[axis]);
    return all;
  }
  constexpr labels or_unit() const { return size == 0 ? labels{{unit}, 1} : *this; }
};

enum class subscript_error {
  none,
  bad_character,
  operand_count,
  rank,
  repeated_output,
  unknown_output,
  missing_ellipsis,
  too_many_axes,
};

template <int Count> struct subscripts {
  labels inputs[Count] = {};
  labels output = {};
  subscript_error error = subscript_error::none;
};

/// What is written for one array.
struct written_labels {
  labels letters;
  /// How many letters come before the ellipsis, if there is one.
  int ellipsis_at = -1;

  /// Stops at the first character that is not its own.
  constexpr explicit written_labels(const char*& text) {
    for (;; ++text) {
      if ((*text >= 'a' && *text <= 'z') || (*text >= 'A' && *text <= 'Z')) {
        letters.add(*text);
      } else if (ellipsis_at < 0 && text[0] == '.' && text[1] == '.' && text[2] == '.') {
        ellipsis_at = letters.size;
        text += 2;
      } else if (*text != ' ') {
        return;
      }
    }
  }

  constexpr labels expanded(int hidden_axes) const {
    labels all;
    for (int index = 0; index <= letters.size; ++index) {
      for (int left = hidden_axes; index == ellipsis_at && left > 0; --left)
        all.add(char(left));
      if (index < letters.size)
        all.add(letters.of[index]);
    }
    return all;
  }
};

/// Without an arrow: the ellipsis, and then the letters that appear once, in ASCII's order.
template <int Count>
constexpr labels implicit_output(const labels (&inputs)[Count], int hidden_axes) {
  labels output;
  for (int left = hidden_axes; left > 0; --left)
    output.add(char(left));
  for (char letter = 'A'; letter <= 'z'; ++letter) {
    int uses = 0;
    for (const labels& input : inputs)
      uses += input.count(letter);
    if (uses == 1)
      output.add(letter);
  }
  return output;
}

template <int... Rank> consteval subscripts<sizeof...(Rank)> read_subscripts(const char* text) {
  using enum subscript_error;
  constexpr int count = sizeof...(Rank);
  constexpr int ranks[] = {Rank...};
  subscripts<count> result;
  labels all;
  int hidden_axes = 0;
  for (int operand = 0; operand < count; ++operand) {
    written_labels written(text);
    if (*text != ',' && *text != '\0' && (text[0] != '-' || text[1] != '>'))
      return {.error = bad_character};
    if ((*text == ',') != (operand + 1 < count))
      return {.error = operand_count};
    text += int(*text == ',');
    int hidden = ranks[operand] - written.letters.size;
    if (hidden < 0 || (hidden > 0 && written.ellipsis_at < 0))
      return {.error = rank};
    if (all.size + ranks[operand] > labels::capacity)
      return {.error = too_many_axes};
    hidden_axes = hidden > hidden_axes ? hidden : hidden_axes;
    result.inputs[operand] = written.expanded(hidden);
    all = all.with(result.inputs[operand]);
  }
  if (*text == '\0') {
    result.output = implicit_output(result.inputs, hidden_axes);
    return result;
  }
  text += 2;
  written_labels written(text);
  if (*text != '\0')
    return {.error = bad_character};
  if (hidden_axes > 0 && written.ellipsis_at < 0)
    return {.error = missing_ellipsis};
  if (written.letters.size + hidden_axes > labels::capacity)
    return {.error = too_many_axes};
  result.output = written.expanded(hidden_axes);
  for (int axis = 0; axis < result.output.size; ++axis) {
    if (result.output.count(result.output.of[axis]) > 1)
      return {.error = repeated_output};
    if (all.count(result.output.of[axis]) == 0)
      return {.error = unknown_output};
  }
  return result;
}

/// The two operands to multiply next, and what is left to do. There their product comes first.
template <int Count> struct next_product {
  int first = 0;
  int second = 0;
  subscripts<Count - 1> rest;

  constexpr next_product(const subscripts<Count>& all, int first_operand, int second_operand)
      : first(first_operand), second(second_operand) {
    labels needed = rest.output = all.output;
    for (int other = 0; other < Count - 2; ++other)
      needed = needed.with(rest.inputs[other + 1] = all.inputs[source_of(other)]);
    labels own = scope(all);
    for (int axis = 0; axis < own.size; ++axis)
      if (needed.count(own.of[axis]) != 0)
        rest.inputs[0].add(own.of[axis]);
    rest.inputs[0] = rest.inputs[0].or_unit();
  }

  /// Which operand it is, of those that are left alone.
  constexpr int source_of(int other) const {
    return other + int(other >= first) + int(other + 1 >= second);
  }
  constexpr labels scope(const subscripts<Count>& all) const {
    return labels().with(all.inputs[first]).with(all.inputs[second]);
  }
  /// Extents are not known yet, so it counts axes: those of the work, and then of the result.
  constexpr int cost(const subscripts<Count>& all) const {
    return scope(all).size * labels::capacity + rest.inputs[0].size;
  }
};

template <int Count> consteval next_product<Count> cheapest_product(const subscripts<Count>& all) {
  next_product<Count> best(all, 0, 1);
  for (int second = 2; second < Count; ++second)
    for (int first = 0; first < second; ++first)
      if (next_product<Count> each(all, first, second); each.cost(all) < best.cost(all))
        best = each;
  return best;
}

} // namespace vkk::detail
