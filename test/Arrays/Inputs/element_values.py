"""Arrays of awkward values, and the operations on them that have rules of their own."""

import numpy as np

# NumPy has no bfloat16, so its values are kept in floats.
TYPES = {
    "bool": np.bool_,
    "i8": np.int8,
    "u8": np.uint8,
    "i16": np.int16,
    "u16": np.uint16,
    "i32": np.int32,
    "u32": np.uint32,
    "i64": np.int64,
    "u64": np.uint64,
    "half": np.float16,
    "bfloat16": np.float32,
    "_Float16": np.float16,
    "float": np.float32,
    "double": np.float64,
}
COUNT = 10


def to_bfloat16(values):
    bits = np.float32(values).view(np.uint32)
    return ((bits + 0x7FFF + (bits >> 16 & 1)) & 0xFFFF0000).view(np.float32)


def awkward(name):
    dtype = TYPES[name]
    if name == "bool":
        return np.arange(COUNT) % 3 == 0
    if np.issubdtype(dtype, np.integer):
        low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
        wanted = [0, 3, 117, -2 if low else 2, 2049, 2**24 + 1, -(2**24) - 1, 2**53 + 1, low, high]
        return np.array([min(max(value, low), high) for value in wanted], dtype)
    values = np.array([0, 3, 0.1, -2.5, 2048, 2**24, 2**31, 2**53, -np.inf, np.nan]).astype(dtype)
    return to_bfloat16(values) if name == "bfloat16" else values


def operands(name):
    """Beside the first of one type, the second of another makes every pair of their values."""
    return np.repeat(awkward(name), COUNT), np.tile(awkward(name), COUNT)


# C++, and then NumPy. `a_T` and `b_T` are the two operands of type T, and `long` widens.
SPECIAL = [
    ("~a_bool", "~a_bool"),
    ("~(a_bool & b_bool)", "~(a_bool & b_bool)"),
    ("~((a_i32 > 3) | b_bool)", "~((a_i32 > 3) | b_bool)"),
    ("~(a_bool ^ true)", "a_bool"),
    ("~(a_bool * b_bool)", "~(a_bool * b_bool)"),
    ("~a_u8", "~long(a_u8)"),
    ("a_i32 << b_i8", "a_i32 << b_i8.astype(np.int32)"),
    ("a_i64 >> b_i8", "a_i64 >> long(b_i8)"),
    ("a_u32 >> b_i8", "a_u32 >> b_i8.astype(np.uint32)"),
    ("a_i32 + 1 > a_i32", "a_i32 + 1 > a_i32"),
    ("cast<long>(-a_i32)", "-a_i32"),
    ("cast<long>(abs(a_i32))", "abs(a_i32)"),
    ("a_i32 % 7", "np.fmod(a_i32, 7)"),
    ("clamp(a_u32, -1, 9)", "np.clip(a_u32, -1, 9)"),
    ("clamp(a_i32, -5, 9UL)", "np.clip(a_i32, -5, 9)"),
    ("clamp(a_float, b_float, 4)", "np.clip(a_float, b_float, 4)"),
    ("cast<int>(clamp(a_i32, 0, infinity))", "np.clip(a_i32, 0, np.inf)"),
    ("cast<double>(fmin(a_i32, b_float))", "np.fmin(a_i32, b_float)"),
    ("maximum(minimum(a_u32, infinity), 3) == a_u32", "a_u32 >= 3"),
    ("cast<int>(cast<float>(minimum(a_i32, 1e9F)))", "np.float32(np.minimum(a_i32, 1e9))"),
    ("cast<long>(pow(a_i64, b_u8))", "a_i64**b_u8"),
    ("cast<int>(pow(a_i32, 2))", "a_i32**2"),
    ("pow(a_i32, 2)", "np.float64(long(a_i32) ** 2)"),
    ("pow(2, minimum(a_i8, 3) % 5)", "2.0 ** np.float64(np.fmod(np.minimum(a_i8, 3), 5))"),
    ("cast<long>(b_i64 - pow(a_i64, 3) * 5)", "b_i64 - a_i64**3 * 5"),
    ("pow(a_u64, 2) % 1000U", "a_u64**2 % 1000"),
    ("pow(a_i32, 2) == cast<long>(a_i32) * a_i32 + b_bool", "~b_bool"),
    ("cast<long>(floor(a_i64))", "np.floor(a_i64)"),
    ("cast<u64>(round(a_u64))", "np.round(a_u64)"),
    ("cast<long>(fmax(a_i64, b_i64))", "np.fmax(a_i64, b_i64)"),
    ("cast<long>(fmod(a_i64, 1000))", "np.fmod(a_i64, 1000)"),
    ("a_half - 0.1", "np.float32(a_half) - np.float16(0.1)"),
    ("a_half == 0.1F", "a_half == 0.1"),
    ("a_bfloat16 == 0.1", "a_bfloat16 == to_bfloat16(0.1)"),
    ("a_half * 100000", "a_half * np.float32(100000)"),
    ("map([](bool x) { return (~vec<bool, 2>(x)).y; }, a_bool)", "~a_bool"),
    ("map([](u32 x) { return clamp(x, -1, 9); }, a_u32)", "np.clip(a_u32, -1, 9)"),
]
