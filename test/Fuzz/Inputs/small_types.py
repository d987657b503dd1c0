"""Random statements on `vec`s and 16-bit floats."""

from expressions import Expressions
from scope import BITS, BUFFER_OF, REGION, Place
from tree import Node, statement


class SmallTypes:
    def __init__(self, values: Expressions) -> None:
        self.values = values
        self.random = values.random
        self.scope = values.scope

    def declarations(self) -> list[Node]:
        scope, lines = self.scope, []
        if "vectors" in scope.features:
            element = self.random.choice(
                [each for each in BUFFER_OF if each in scope.integer_types]
            )
            count = self.random.choice([2, 3, 4, 4, 8])
            lines.append(f"using Lanes = vkk::vec<{element}, {count}>;")
            lines.append("Lanes lanes0(trace), several_lanes[2] = {Lanes(1), Lanes(uniform)};")
            scope.vectors += [Place("lanes0", element), Place("several_lanes[$]", element, (2,))]
            scope.lane_count = count
            scope.integers.append(Place("lanes0[$]", element, (count,)))
            scope.integers.append(Place("several_lanes[$][$]", element, (2, count)))
        if "halves" in scope.features:
            for type in ("half", "bfloat16"):
                lines.append(f"vkk::{type} some_{type}[3] = {{u8(trace), 0.1f, -3}};")
                scope.halves.append(Place(f"some_{type}[$]", f"vkk::{type}", (3,)))
                scope.constants.append(Place(f"some_{type}[$].bits", "u16", (3,)))
        return [statement(line) for line in lines]

    def vector(self) -> Node:
        values, random, count = self.values, self.random, self.scope.lane_count
        element = self.scope.vectors[0].type
        a, b, c = (values.at(random.choice(self.scope.vectors)) for _ in range(3))
        # A product of 16-bit lanes can overflow the `int` that it is computed in.
        operator = random.choice("+-&|^" + "*" * (element != "u16"))

        def cast(type: str, text: str) -> str:
            # g++ would try `T(name[i])` as a declaration, and can crash there.
            return f"static_cast<vkk::vec<{type}, {count}>>({text})"

        other = cast(values.type(), "$")
        floats = cast("float", cast("i8", "$"))
        halves = cast("vkk::" + random.choice(["half", "bfloat16"]), floats)
        choices = [
            statement(f"$ = $ {operator} $;", a, b, c),
            statement(f"$ {operator}= {element}($);", a, values.integer()),
            statement(f"$ = ~$ >> ($ & {BITS[element] - 1});", a, b, c),
            statement("$ = $ / ($ | 1) + lanes0 % 7;", a, b, c),
            statement("$ = vkk::min($, $);", a, b, c),
            statement(f"$ = {cast(element, other)};", a, b),
            statement("trace = mix(trace, vkk::sum($)) + ($ == $);", a, b, c),
            statement(f"trace = mix(trace, vkk::dot({floats}, {floats} * 0.5f));", a, b),
            statement(f"trace += ({halves} * 3)[1].bits;", a),
        ]
        if count != 3 and BITS[element] >= 32:
            whole = f"reinterpret_cast<Lanes*>(memory.{BUFFER_OF[element]})[$]"
            at = values.below(REGION // count)
            choices += [statement(f"$ = {whole};", a, at), statement(f"{whole} = $;", at, a)] * 2
        return random.choice(choices)

    def half(self) -> Node:
        values, random = self.values, self.random
        target, source = (values.at(random.choice(self.scope.halves)) for _ in range(2))
        stored = random.choice(self.scope.halves).type
        element = f"reinterpret_cast<{stored}*>(memory.shorts)[$]"
        choices = [
            statement(f"$ = {values.type()}($);", target, values.integer()),
            statement("$ = tame(float($)) * 0.37f + i8($);", target, source, values.integer(1)),
            # Small enough to be a subnormal `half`.
            statement("$ = float(i16($)) * 0x1p-28f;", target, values.integer()),
            statement(f"$ = tame(float({element}));", target, values.below(REGION)),
            statement(f"{element} = float($);", values.below(REGION), source),
            statement("trace = mix(trace, float($)) + ($ < 1);", target, source),
        ]
        if self.scope.reals:
            choices.append(statement("$ = $;", target, values.real(2)))
        return random.choice(choices)

    def real_half(self) -> Node:
        operator = self.random.choice("+-*<")
        result = f"_Float16(real_half($) {operator} real_half($))"
        text = f"trace = mix(trace, std::bit_cast<u16>({result}));"
        return statement(text, self.values.integer(), self.values.integer())
