"""What the code being generated may name, and where it may jump."""

from dataclasses import dataclass, field

BITS = {"i8": 8, "u8": 8, "i16": 16, "u16": 16, "i32": 32, "u32": 32, "i64": 64, "u64": 64}

# Every array that pointers point into has at least REGION elements. A pointer stays in the first
# WINDOW of them, so WINDOW elements can always be read through it.
REGION = 8
WINDOW = 4

BUFFER_OF = {"u8": "bytes", "u16": "shorts", "u32": "words", "u64": "wides"}


@dataclass(frozen=True)
class Place:
    """An lvalue. Each `$` in `text` is an index, below the matching extent."""

    text: str
    type: str
    extents: tuple[int, ...] = ()


@dataclass
class Pointers:
    """The arrays of one element type, and the variables that point into them."""

    element: str
    regions: list[str] = field(default_factory=list)
    constant_regions: list[str] = field(default_factory=list)
    variables: list[Place] = field(default_factory=list)
    constant_variables: list[Place] = field(default_factory=list)
    nullable: list[str] = field(default_factory=list)
    cursors: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Function:
    name: str
    parameters: tuple[str, ...]  # Types, as C++ spells them.
    has_barriers: bool = False


@dataclass
class Scope:
    """The names of one function. All are declared at its top, so a goto may land anywhere."""

    integer_types: list[str]
    real_types: list[str]
    members: list[Place]  # Of the program's struct `Record`.
    features: frozenset[str]
    pointers: list[Pointers] = field(default_factory=list)
    integers: list[Place] = field(default_factory=list)
    constants: list[Place] = field(default_factory=list)
    reals: list[Place] = field(default_factory=list)
    records: list[Place] = field(default_factory=list)
    record_pointers: list[str] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)
    counters: list[str] = field(default_factory=list)
    # Other invocations' memory, which is read only between two barriers.
    neighbours: list[Place] = field(default_factory=list)
    # By element type: arrays in buffers or shared memory that belong to this invocation.
    atomic_regions: dict[str, list[str]] = field(default_factory=dict)
    vectors: list[Place] = field(default_factory=list)
    lane_count: int = 0
    halves: list[Place] = field(default_factory=list)
    has_machine: bool = False  # And the other variables for indirect calls.


@dataclass
class Labels:
    unplaced: list[str]
    placed: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Flow:
    """Where a statement stands. Divergent code inside uniform code never jumps out of itself."""

    labels: Labels
    uniform: bool  # The whole workgroup is here together, so barriers are allowed.
    depth: int = 0
    loops: int = 0
    can_break: bool = False
    can_continue: bool = False
    return_statement: str | None = None  # With `$` for the value.
