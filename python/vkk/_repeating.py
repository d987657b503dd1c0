"""Three ways to launch kernels again and again: graphs, tuning and jobs."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Self

from numpy.typing import NDArray

from . import _runtime
from ._arguments import Argument, prepare
from ._devices import Place, queue_for
from ._errors import ArgumentError
from ._evaluation import evaluate_pending
from ._kernels import Call, Kernel
from ._parameters import Parameter
from ._runtime import Event
from ._views import Sizes, taking_turns


class Graph:
    """Launches that are recorded once and replayed often, in one submission.

    step = graph.add(kernels.advance[n].bind(0.1, particles))
    graph.replay()
    graph.set(step, dt=0.5)
    """

    def __init__(self, device: Place = None) -> None:
        self._queue = queue_for(device)
        self._native = _runtime.Graph(self._queue.native)
        self._launches: list[dict[Parameter, Argument]] = []
        self._kernels: list[Kernel] = []

    @staticmethod
    def _check_in_place(parameter: Parameter, argument: Argument) -> None:
        if argument.is_copy:
            raise parameter.refusal(
                "would be copied, which a replay does not repeat; "
                "give a vkk.Image, or a vkk.Array in the layout that the kernel takes"
            )

    def add(self, call: Call) -> int:
        """Checks and appends a launch, without running it. Gives its number, for `set`."""
        arguments = dict(zip(call.launch.kernel.parameters, call.arguments, strict=True))
        for parameter, argument in arguments.items():
            self._check_in_place(parameter, argument)
        number = self._native.add(call.launch.native, [each.prepared for each in call.arguments])
        self._launches.append(arguments)
        self._kernels.append(call.launch.kernel)
        return number

    def set(self, launch: int, /, **by_name: object) -> None:
        """Replaces arguments of one launch in later replays."""
        if not 0 <= launch < len(self._launches):
            raise IndexError(f"there is no launch {launch}: the graph has {len(self._launches)}")
        for name, value in by_name.items():
            parameter = self._kernels[launch]._parameter_named(name)
            (argument,) = prepare([parameter], [value], self._queue)
            self._check_in_place(parameter, argument)
            self._native.set(launch, name, argument.prepared)
            self._launches[launch][parameter] = argument

    def replay(self) -> Event:
        """Queues all the launches."""
        evaluate_pending()
        views = [each.view for launch in self._launches for each in launch.values() if each.view]
        with taking_turns(self._queue, views):
            return self._native.replay()


class Tuning(NamedTuple):
    """The position of the fastest call, and whether that came from the cache."""

    best: int
    remembered: bool


def autotune(calls: Iterable[Call], problem: str = "") -> Tuning:
    """Times calls of one kernel, such as `kernel[n, size].bind(x, y)` for several sizes.

    The kernel runs, so the device arrays that it writes change. The answer is kept on disk, for
    this device and kernel and these workgroup sizes and `spec` values. `problem` keeps apart
    answers that should differ, such as for small and large inputs.
    """
    calls = list(calls)
    if len({call.launch.kernel for call in calls}) != 1:
        raise ArgumentError("autotune takes one or more calls of the same kernel")
    evaluate_pending()
    candidates = [
        (call.launch.native, [each.prepared for each in call.arguments]) for call in calls
    ]
    queue = calls[0].queue
    with taking_turns(queue, [view for call in calls for view in call.views]):
        return Tuning(*_runtime.autotune(queue.native, candidates, problem))


class Job:
    """Runs one kernel on the host's arrays, which stay on the device between runs.

    job = vkk.Job(kernels.saxpy).value("a", 2).input("x", x).output("y", y)
    job.run(len(y))
    job.input("x", other).run(len(y))  # Only x is copied in again.
    """

    def __init__(self, kernel: Kernel, device: Place = None) -> None:
        self._kernel = kernel
        self._queue = queue_for(device or kernel._device)
        self._arguments: dict[str, Argument] = {}

    def value(self, name: str, value: object) -> Self:
        """Sets a number, a struct, a `spec` or the length of a `shared_view`."""
        parameter = self._kernel._parameter_named(name)
        if parameter.is_array or parameter.is_image:
            raise parameter.refusal("is an array, so it is an input or an output")
        self._arguments[name] = Argument(parameter.single_value(value))
        return self

    def input(self, name: str, values: object) -> Self:
        """Copies an array to the device now. Another call updates or resizes it."""
        parameter = self._kernel._parameter_named(name)
        self._place(parameter.unwritten(), values)
        return self

    def output(self, name: str, values: NDArray[Any]) -> Self:
        """Copies an array to the device now, and back after each run if the kernel writes it."""
        self._place(self._kernel._parameter_named(name), values)
        return self

    def _place(self, parameter: Parameter, values: object) -> None:
        if not parameter.is_array and not parameter.is_image:
            raise parameter.refusal("is a single value, which `value` sets")
        (self._arguments[parameter.name],) = prepare([parameter], [values], self._queue)

    def run(self, range: Sizes = (), workgroup: Sizes = (), *, offset: Sizes = ()) -> None:
        """Launches the kernel, waits, and fills the outputs."""
        launch = self._kernel.configure(range, workgroup, offset=offset)
        Call(launch, self._queue, self._kernel._in_order((), self._arguments), waits=True)()
