from harness import prints, refuses

prints(
    "f32 'x=[0.25, -0, inf, -Infinity, -nan, 1e-50, 1e10]'",
    "x = [0.5, -0, inf, -inf, nan, 0, 2e+10]",
)
# Just above a tie between two floats, which a double would take for the tie.
prints("f32 x=[1.00000005960464477539062500001]", "x = [2.0000002]")
prints("f64 x=[0.1,1e300]", "x = [0.2, 2e+300]")
prints("f16 x=[0.1,2049]", "x = [0.19995117, 4096]")
prints("bf16 x=[257,1.5]", "x = [512, 3]")
prints(
    "i64 x=[-4611686018427387904,4611686018427387903]",
    "x = [-9223372036854775808, 9223372036854775806]",
)
prints("u64 x=[18446744073709551615,0x10,1e3]", "x = [18446744073709551614, 32, 2000]")
prints("i8 x=[-64,63]", "x = [-128, 126]")
prints("c64 x=[[1,-2]]", "x = [[2, -4]]")
prints("vec2 'x=[[1,2], [3,4]]'", "x = [[2, 4], [6, 8]]")
prints("vec2 x=zeros:1", "x = [[0, 0]]")
prints("invert really=true flags=[true,0,1,false]", "flags = [false, true, false, true]")
prints("invert really=0 flags=[true]", "flags = [true]")

for kernel in ("rows", "columns", "any_layout"):
    prints(f"{kernel} m=[[1,2,3],[4,5,6]]", "m = [[1, 3, 5], [14, 16, 18]]")
    prints(f"{kernel} m=[[1,2],[3,4],[5,6]].T", "m = [[1, 4, 7], [12, 15, 18]]")
prints("rows m=zeros:2x2", "m = [[0, 1], [10, 11]]")
prints("rows m=[]", "m = []")
prints("rows m=[[],[]]", "m = [[], []]")
prints(
    "any_layout @all=zeros:3x4 'm=@all[::-2, 1::2]'",
    "all = [[0, 10, 0, 11], [0, 0, 0, 0], [0, 0, 0, 1]]",
)
prints("any_layout m=[1,2][:,newaxis]", "m = [[1], [12]]")
prints("copy --global 3 from=[[1,2],[3,4],[5,6]][::-1,1] to=zeros:3", "to = [6, 4, 2]")
prints("copy --global 2 --offset 1 from=[1,2,3,4] to=zeros:4", "to = [0, 2, 3, 0]")
prints("copy --global 2 from=@to[2:] to=[1,2,3,4]", "to = [3, 4, 3, 4]")
prints("bits values=[0,3] words=@values", "words = [0, 3]")

particle = '{"age": 1022, "charge": -2, "position": {"x": 1, "y": 2}, "visits": [3, 4], "spin": -3}'
prints(
    f"""advance 'shift={{"y": 0.5, "x": 1}}' 'particles=[{particle}]'""",
    'particles = [{"charge": -2, "position": {"x": -1, "y": 1}, "visits": [3, 7], "spin": 3, '
    '"age": 1023}]',
)

refuses("i8 x=[128]", "argument 'x': 128 does not fit int8")
refuses("i8 x=[-129]", "-129 does not fit int8")
refuses("u64 x=[-1]", "-1 does not fit uint64")
refuses("u64 x=[18446744073709551616]", "does not fit uint64")
refuses("i64 x=[9223372036854775808]", "does not fit int64")
refuses("i64 x=[1e17]", "not an exact integer")
refuses("i32 x=[1.5]", "not an exact integer")
refuses("i32 x=[nan]", "not an exact integer")
refuses("f32 x=[1e39]", "does not fit float32")
refuses("f16 x=[70000]", "does not fit float16")
refuses("f32 x=[one]", "'one' is not a number")
refuses("f32 'x=[1 2]'", "expected ',' or ']' at '2]'")
refuses("f32 x=[1,2", "at the end of '[1,2'")
refuses("f32 x=" + "[" * 5000, "nested more than 64 deep")
refuses("f32 x=3", "expected a JSON list, zeros:SHAPE, FILE.npy or @NAME")
refuses("f32 x=zeros:2y", "expected an integer in 'zeros:2y'")
refuses("f32 x=zeros:-2", "negative extent")
refuses("f32 x=zeros:99999999999", "cannot allocate")
refuses("f32 x=[[1]]", "'x' of kernel 'f32' has rank 1, but the array has rank 2")
refuses("f32 x=[1,2,3][::2]", "is row_major, and the array is not")
refuses("f32 x=[1][1]", "index 1 is outside an axis of extent 1")
refuses("f32 x=@x", "'x' refers to itself")
refuses("f32 x=@y", "'y' is not an array argument")
refuses("f32 x=[1] @spare=[1]", "no argument uses '@spare'")
refuses("rows m=[[1,2],[3]]", "ragged")
refuses("vec2 x=[[1,2,3]]", "expected a list of 2 for int32[2]")
refuses("invert really=2 flags=[]", "2 does not fit bool")
refuses("invert really=[1] flags=[]", "expected a single bool, not an array")
refuses("advance shift=1 particles=[]", "expected a JSON object for Point")
refuses("""advance 'shift={"x":1}' particles=[]""", "field 'y' of Point is missing")
refuses("""advance 'shift={"x":1,"y":1,"z":1}' particles=[]""", "Point has no field 'z'")
refuses("""advance 'shift={"x":1,"x":1}' particles=[]""", "'x' is given twice")
too_old = particle.replace("1022", "1024")
refuses(f"""advance 'shift={{"x":1,"y":1}}' 'particles=[{too_old}]'""", "1024 does not fit 10 bits")
