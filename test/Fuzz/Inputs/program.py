"""Makes one random program from a seed: its types, tables, helpers and entry function."""

from collections.abc import Collection
from copy import deepcopy
from itertools import count
from math import ceil
from random import Random

import indirect
from control import Control
from expressions import Expressions
from features import features_of
from scope import BITS, BUFFER_OF, REGION, Function, Place, Pointers, Scope
from small_types import SmallTypes
from tree import Node, fixed, sequence, statement

USUAL_STATEMENTS = 30

# These agree with prelude.h.
LANES = 36
INPUT_WORDS = 16


def cooperates(seed: int) -> bool:
    return seed % 3 == 0


def generate(seed: int, statements: int, without: Collection[str]) -> Node:
    """Gives a namespace `p<seed>` with a function `run(const Memory&)` of up to `statements`."""
    return Program(seed, statements, features_of(seed, without)).generate()


class Program:
    def __init__(self, seed: int, statements: int, features: frozenset[str]) -> None:
        self.seed = seed
        self.statements = statements
        self.random = random = Random(seed)
        self.names = count()
        # Programs that each leave features out reach more shapes than programs that use them all.
        types = ["i32", "u32"]
        for bits in (8, 16, 64):
            types += [f"i{bits}", f"u{bits}"] * self._chance(0.65)
        real_types = random.choice([[], [], ["float"], ["float", "double"]])
        self.globals = Scope(types, real_types, members=[], features=features)
        elements = [type for type in BUFFER_OF if type in types]
        self.elements = random.sample(elements, min(len(elements), random.choice([0, 1, 1, 2, 2])))
        self.has_records = self._chance(0.6)

    def generate(self) -> Node:
        parts = [self._record_type()] if self.has_records else []
        for element in self.elements:
            parts.append(self._table(element))
        if self._chance(0.3):
            parts.append(statement('constexpr const char* text = "random\\tprograms\\377";'))
            self.globals.constants.append(Place("text[$]", "i8", (17,)))
        parts += [self._helper() for _ in range(self.random.randint(0, 3))]
        if "indirect-calls" in self.globals.features:
            values = Expressions(self.random, self.globals)
            parts.append(indirect.definitions(values, self._handler_body))
        return fixed(f"namespace p{self.seed} {{\n$$}}\n", sequence(parts), self._entry())

    def _chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def _budget(self, least: int, most: int) -> int:
        """The limits are those of a program of the usual size."""
        return ceil(self.random.randint(least, most) * self.statements / USUAL_STATEMENTS)

    def _name(self, stem: str) -> str:
        return f"{stem}{next(self.names)}"

    def _record_type(self) -> Node:
        random, members = self.random, self.globals.members
        lines = []
        for index in range(random.randint(2, 5)):
            name = f"m{index}"
            type = random.choice(self.globals.integer_types)
            shape = random.choice(["plain", "plain", "array", "bits", "bits", "other"])
            if shape == "array":
                extent = 2 if BITS[type] > 16 else random.randint(2, 5)
                lines.append(f"{type} {name}[{extent}];")
                members.append(Place(f"{name}[$]", type, (extent,)))
            elif shape == "bits":
                for part in "ab":
                    lines.append(f"{type} {name}{part} : {random.randint(1, BITS[type])};")
                    members.append(Place(name + part, type))
            else:
                if shape == "other" and index > 0:
                    type = random.choice(["bool", *self.globals.real_types])
                lines.append(f"{type} {name};")
                members.append(Place(name, type))
        layout = random.choice(["", "", "[[gnu::packed]] ", "alignas(16) "])
        return statement(f"struct {layout}Record {{\n" + "\n".join(lines) + "\n};")

    def _table(self, element: str) -> Node:
        name = self._name("table")
        # Large tables travel in a buffer, small ones in the module.
        size = self.random.choice([REGION, REGION, 40, 1500])
        self.globals.pointers.append(Pointers(element, constant_regions=[f"{name}.values"]))
        self.globals.constants.append(Place(f"{name}.values[$]", element, (size,)))
        return statement(f"constexpr Table<{element}, {size}> {name}({self.seed});")

    def _helper(self) -> Node:
        scope = deepcopy(self.globals)
        has_barriers = cooperates(self.seed) and self._chance(0.4)
        parameters = [("u32& trace", "")]
        if has_barriers:
            parameters += [("u32 uniform", "")]
        for _ in range(self.random.randint(1, 3)):
            parameters.append((self.random.choice(scope.integer_types), self._name("x")))
            scope.integers.append(Place(parameters[-1][1], parameters[-1][0]))
        for family in scope.pointers:
            parameters.append((f"{family.element}*", self._name("to")))
            family.variables.append(Place(parameters[-1][1], family.element))
            parameters.append((f"const {family.element}*", self._name("from")))
            family.constant_variables.append(Place(parameters[-1][1], family.element))
        if self.has_records:
            parameters.append((self.random.choice(["Record", "Record&"]), "record"))
            scope.records.append(Place("record", "Record"))

        values = Expressions(self.random, scope)
        variables = self._scalars(values, self.random.randint(0, 2))
        result = self.random.choice(scope.integer_types)
        body = Control(values, self.names, self._budget(2, 8)).body(has_barriers, "return $;")
        name = self._name("helper")
        self.globals.functions.append(
            Function(name, tuple(type for type, _ in parameters), has_barriers)
        )
        signature = ", ".join(f"{type} {each}".strip() for type, each in parameters)
        if "recursion" in scope.features and not cooperates(self.seed) and self._chance(0.7):
            passed = ", ".join(each or type.split()[1] for type, each in parameters)
            again = f"if (depth > 0) {{ u32 inner = {name}({passed}, depth - 1);\n"
            again += "trace = mix(trace, inner); }"
            visible = len(scope.counters)
            after = Control(values, self.names, self._budget(1, 4)).body(False, "return $;")
            # Each body declares its own fuel, so the second needs a scope. Its counters end there.
            del scope.counters[visible:]
            body = sequence([body, statement(again), statement("{\n$}", after)])
            signature += ", int depth = 2"
        marks = "[[gnu::noinline]] inline" if "shared-calls" in scope.features else "inline"
        text = f"{marks} {result} {name}({signature}) {{\n$$return $;\n}}"
        return statement(text, sequence(variables), body, values.integer())

    def _handler_body(self) -> tuple[Node, Expressions]:
        known = self.globals
        scope = Scope(known.integer_types, [], [], known.features, integers=[Place("x", "u32")])
        values = Expressions(self.random, scope)
        return Control(values, self.names, self._budget(0, 2)).body(False, "return $;"), values

    def _entry(self) -> Node:
        scope = deepcopy(self.globals)
        values = Expressions(self.random, scope)
        scope.constants.append(Place("memory.input[$]", "u32", (INPUT_WORDS,)))
        parts = self._scalars(values, self.random.randint(2, 5), from_input=True)
        parts += self._arrays(scope)
        if self.has_records:
            parts += self._records(scope)
        for family in scope.pointers:
            parts += self._pointers(scope, family)
        parts += SmallTypes(values).declarations()
        if "atomics" in scope.features:
            own = ["memory.words", "memory.other_words", "&memory.grid(memory.row, 0)"]
            scope.atomic_regions.setdefault("u32", []).extend(own)
            if "wide-cooperation" in scope.features:
                scope.atomic_regions["u64"] = ["memory.wides"]
        if "indirect-calls" in scope.features:
            parts.append(statement(indirect.DECLARATIONS))
            scope.has_machine = True
        parts += [self._lambda(scope) for _ in range(self.random.choice([0, 0, 1, 2]))]
        control = Control(values, self.names, self._budget(8, 30))
        parts.append(
            control.body(cooperates(self.seed), "{ *memory.result = trace + u32($); return; }")
        )
        return fixed(
            "inline void run(const Memory& memory) {\n"
            "u32 trace = memory.input[0], uniform = memory.uniform;\n"
            "$$*memory.result = trace;\n}\n",
            sequence(parts),
            sequence(self._observe_everything(scope)),
        )

    def _input(self) -> str:
        return f"memory.input[{self.random.randrange(INPUT_WORDS)}]"

    def _scalars(self, values: Expressions, number: int, from_input: bool = False) -> list[Node]:
        scope, lines = values.scope, []
        for _ in range(number):
            name, type = self._name("v"), values.type()
            if from_input:
                word = self.random.randrange(INPUT_WORDS - 1)
                lines.append(statement(f"{type} {name} = load<{type}>(memory.input + {word});"))
            else:
                lines.append(statement(f"{type} {name} = $;", values.integer(1)))
            scope.integers.append(Place(name, type))
        for type in scope.real_types:
            name = self._name("f")
            lines.append(statement(f"{type} {name} = i16(trace >> {len(lines)}) * 0.37f;"))
            scope.reals.append(Place(name, type))
        return lines

    def _arrays(self, scope: Scope) -> list[Node]:
        lines = []
        if self._chance(0.5):
            name, type = self._name("grid"), self.random.choice(scope.integer_types)
            lines.append(statement(f"{type} {name}[2][3] = {{{{1, {type}({self._input()})}}}};"))
            scope.integers.append(Place(f"{name}[$][$]", type, (2, 3)))
        if self._chance(0.3):
            lines.append(statement("Overlay overlay;\nstd::memcpy(&overlay, memory.input, 16);"))
            for type, member in BUFFER_OF.items():
                if type in scope.integer_types:
                    scope.integers.append(Place(f"overlay.{member}[$]", type, (128 // BITS[type],)))
            if scope.real_types:
                scope.reals.append(Place("overlay.reals[$]", "float", (4,)))
        if self._chance(0.4):
            scope.integers.append(Place("memory.grid(memory.row, $)", "u32", (REGION,)))
        if cooperates(self.seed):
            name, type = self._name("cell"), self.random.choice(scope.integer_types)
            text = f"auto {name} = vkk::shared<{type}, lanes, 3>();\n"
            text += f"for (int k = 0; k < 3; ++k) {name}(memory.lane, k) = memory.input[k];"
            lines.append(statement(text))
            scope.integers.append(Place(f"{name}(memory.lane, $)", type, (3,)))
            scope.neighbours.append(Place(f"{name}($, $)", type, (LANES, 3)))
        return lines

    def _records(self, scope: Scope) -> list[Node]:
        lines = [statement("Record one{}, several[3]{};")]
        scope.records += [Place("one", "Record"), Place("several[$]", "Record", (3,))]
        for member in scope.members:
            target = self.random.choice(["one", "several[0]", "several[2]"])
            text = f"{target}.{member.text.replace('$', '1')} = {self._input()};"
            lines.append(statement(text))
        if self._chance(0.5):
            text = "Record& stored = *static_cast<Record*>(memory.storage);\nstored = several[2];"
            lines.append(statement(text))
            scope.records.append(Place("stored", "Record"))
        if cooperates(self.seed) and self._chance(0.4):
            text = "auto records = vkk::shared<Record, lanes>();\nrecords[memory.lane] = one;"
            lines.append(statement(text))
            scope.records.append(Place("records[memory.lane]", "Record"))
            first = scope.members[0]
            extents = (LANES, *first.extents)
            scope.neighbours.append(Place(f"records[$].{first.text}", first.type, extents))
        if self._chance(0.6):
            lines.append(statement("Record* chosen = &one;"))
            scope.record_pointers.append("chosen")
        return lines

    def _pointers(self, scope: Scope, family: Pointers) -> list[Node]:
        element, lines = family.element, []
        family.regions.append(f"memory.{BUFFER_OF[element]}")
        if element == "u32":
            family.regions += ["memory.other_words", "&memory.grid(memory.row, 0)"]
            family.constant_regions.append("memory.input")
        for _ in range(self.random.randint(0, 2)):
            name = self._name("local")
            text = f"{element} {name}[{REGION}];"
            if "allocation" in scope.features and self._chance(0.7):
                owner = self._name("owner")
                text = f"auto {owner} = grown<{element}>({REGION} + {self._input()} % 16);\n"
                text += f"{element}* {name} = {owner}.data();"
            lines.append(statement(f"{text}\nfill({name}, {self._input()});"))
            family.regions.append(name)
            scope.integers.append(Place(f"{name}[$]", element, (REGION,)))
        # One such array to a program keeps a kernel within the device's shared memory.
        if cooperates(self.seed) and family is scope.pointers[0] and element != "u64":
            name = self._name("mine")
            text = f"auto tile = vkk::shared<{element}, lanes * {REGION}>();\n"
            text += f"{element}* {name} = &tile[memory.lane * {REGION}];\nfill({name}, trace);"
            lines.append(statement(text))
            family.regions.append(name)
            scope.integers.append(Place(f"{name}[$]", element, (REGION,)))
            scope.neighbours.append(Place("tile[$]", element, (LANES * REGION,)))
            if element == "u32" and "atomics" in scope.features:
                scope.atomic_regions[element] = [name, name]

        def declare(stem: str, text: str) -> str:
            """In `text`, # is the new name and each @ a region."""
            name = self._name(stem)
            while "@" in text:
                text = text.replace("@", self.random.choice(family.regions), 1)
            lines.append(statement(text.replace("#", name)))
            return name

        family.variables.append(Place(declare("at", f"{element}* # = @;"), element))
        if self._chance(0.5):
            name = declare("slots", f"{element}* #[3] = {{@, @ + 1, @ + 3}};")
            family.variables.append(Place(f"{name}[$]", element, (3,)))
        if self._chance(0.6):
            name = declare("source", f"const {element}* # = {family.constant_regions[-1]};")
            family.constant_variables.append(Place(name, element))
        if self._chance(0.4):
            family.nullable.append(declare("maybe", f"{element}* # = nullptr;"))
        for _ in range(self.random.choice([0, 1, 2])):
            family.cursors.append(declare("cursor", f"Cursor<{element}> #(@);"))
        return lines

    def _lambda(self, outer: Scope) -> Node:
        scope = deepcopy(outer)
        name, parameter = self._name("closure"), self._name("x")
        values = Expressions(self.random, scope)
        type = values.type()
        scope.integers.append(Place(parameter, type))
        body = Control(values, self.names, self._budget(1, 5)).body(False, "return $;")
        outer.functions.append(Function(name, (type,)))
        text = f"auto {name} = [&]({type} {parameter}) -> {values.type()} {{\n$return $;\n}};"
        return statement(text, body, values.integer())

    def _observe_everything(self, scope: Scope) -> list[Node]:
        places = scope.integers + scope.reals
        for record in scope.records:
            places += [
                Place(f"{record.text}.{member.text}", member.type, record.extents + member.extents)
                for member in scope.members
            ]
        lines = []
        # A few go unread, which leaves the optimizer dead stores to find.
        for place in (each for each in places if self._chance(0.85)):
            text, loops = place.text, ""
            for index, extent in zip("jk", place.extents, strict=False):
                text = text.replace("$", index, 1)
                loops += f"for (int {index} = 0; {index} < {extent}; ++{index}) "
            lines.append(statement(f"{loops}trace = mix(trace, {place.type}({text}));"))
        return lines
