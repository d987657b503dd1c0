// A graph replays in one of two ways. After a change, its launches go through the queue like any
// others. Replayed again unchanged, it records them into a batch that it submits from then on.
// Replays that are pending together cannot share fault and print regions, so a graph that has those
// keeps a batch for each. A graph with a launch that is planned in parts, or whose range the host
// reads, is never recorded.
#include <vkk/runtime/graph.h>

#include "Api/Access.h"
#include "Platform/Message.h"
#include "Queue/DeviceState.h"

namespace vkk::runtime {

using Stored = std::variant<std::vector<std::byte>, Array, std::nullptr_t, Image>;

struct Node {
  Kernel kernel;
  Launch launch;
  std::vector<Stored> values; ///< In the order of the parameters.
};

} // namespace vkk::runtime

namespace vkk {

using namespace runtime;

namespace {

/// Past this, launching in turn is worth it: only a few print regions are then in use at once.
constexpr std::uint64_t max_recorded_print_bytes = 16 << 20;

void store(Stored &stored, const Parameter &parameter, const BoundArgument &bound) {
  if (bound.array != nullptr)
    stored = *bound.array;
  else if (bound.image != nullptr)
    stored = *bound.image;
  else if (parameter.kind == ParameterKind::pointer)
    stored = nullptr;
  else
    stored = std::vector(bound.scalar.data(), bound.scalar.data() + scalar_type(parameter).size);
}

void list_arguments(const Node &node, std::vector<Argument> &arguments) {
  arguments.clear();
  for (std::size_t i = 0; i < node.values.size(); ++i) {
    if (const Array *array = std::get_if<Array>(&node.values[i]))
      arguments.emplace_back(*array);
    else if (const Image *image = std::get_if<Image>(&node.values[i]))
      arguments.emplace_back(*image);
    else if (std::holds_alternative<std::nullptr_t>(node.values[i]))
      arguments.emplace_back(nullptr);
    else
      arguments.emplace_back(Argument::Bytes{scalar_type(node.kernel.parameters()[i]),
                                             std::get<0>(node.values[i]).data()});
  }
}

/// A range that the host is to read is not known yet, so an empty one stands in.
DeviceState::Plan plan_to_check(DeviceState &device, const Kernel &kernel, const Launch &launch,
                                std::span<const Argument> arguments) {
  if (!host_reads_range(device.info(), launch))
    return device.plan(Access::state(kernel), launch, arguments);
  check_range_source(*Access::state(kernel), device, launch);
  return device.plan(Access::state(kernel), {0, launch.local, launch.offset}, arguments);
}

bool prints(const Node &node) { return !Access::state(node.kernel)->description->Prints.empty(); }

} // namespace

struct Graph::State {
  explicit State(Queue queue) : queue(std::move(queue)) {}

  /// A fork may have left the mutex locked.
  Lock lock() {
    check_callable(Access::device(queue)->info().backend);
    return Lock(mutex);
  }

  DeviceState::Plan plan(DeviceState &device, const Node &node) {
    list_arguments(node, arguments);
    if (!host_reads_range(device.info(), node.launch))
      return device.plan(Access::state(node.kernel), node.launch, arguments);
    Launch known;
    device.unlocked(
        [&] { known = with_range_read(*Access::state(node.kernel), queue, node.launch); });
    return device.plan(Access::state(node.kernel), known, arguments);
  }

  bool record(DeviceState &device, Sequence &sequence, Batch &batch) {
    for (const Node &node : nodes) {
      if (host_reads_range(device.info(), node.launch))
        return false;
      DeviceState::Plan planned = plan(device, node);
      if (!planned->is_whole)
        return false;
      sequence.reserve_scratch(device, *planned);
      batch.launch(*planned, planned->steps);
    }
    return true;
  }

  /// Null if the launches should go through the queue.
  std::shared_ptr<Batch> batch_to_replay(DeviceState &device) {
    if (std::exchange(has_changed, false) || !can_be_recorded)
      return nullptr;
    if (std::shared_ptr<Batch> batch = ready_for_replay(recorded))
      return batch;
    auto printers = static_cast<std::uint64_t>(std::ranges::count_if(nodes, prints));
    if (printers * device.print_bytes > max_recorded_print_bytes)
      return nullptr;
    std::shared_ptr<Batch> fresh =
        device.queue(Access::queue(queue)).record_reusable([&](Sequence &sequence, Batch &batch) {
          return record(device, sequence, batch);
        });
    can_be_recorded = fresh != nullptr;
    return fresh ? recorded.emplace_back(fresh) : nullptr;
  }

  void note_change() {
    recorded.clear();
    has_changed = can_be_recorded = true;
  }

  Queue queue;
  std::mutex mutex; ///< Taken before the device's.
  std::vector<Node> nodes;
  std::vector<Argument> arguments;
  std::vector<std::shared_ptr<Batch>> recorded;
  bool has_changed = true, can_be_recorded = true;
};

Graph::Graph(const Queue &queue) : state_(std::make_shared<State>(queue)) {}

std::size_t Graph::add_list(const Kernel &kernel, const Launch &launch,
                            std::span<const Argument> arguments) {
  if (launch.timed || !launch.after.empty())
    refuse("a launch in a graph cannot be timed or wait for events; use the graph's queue");
  Lock own_lock = state_->lock();
  DeviceState &device = *Access::device(state_->queue);
  auto lock = device.lock();
  device.queue(Access::queue(state_->queue)).check_computes();
  DeviceState::Plan plan = plan_to_check(device, kernel, launch, arguments);
  Node node{kernel, launch, std::vector<Stored>(kernel.parameters().size())};
  for (std::size_t i = 0; i < node.values.size(); ++i)
    store(node.values[i], kernel.parameters()[i], plan->facts.arguments[i]);
  state_->nodes.push_back(std::move(node));
  state_->note_change();
  return state_->nodes.size() - 1;
}

void Graph::set(std::size_t launch, std::string_view name, const Argument &argument) {
  Lock own_lock = state_->lock();
  if (launch >= state_->nodes.size())
    refuse("there is no launch ", launch, ": the graph has ", state_->nodes.size());
  Node &node = state_->nodes[launch];
  std::size_t position = Access::state(node.kernel)->position_of(name);
  if (position >= node.values.size())
    refuse("'", name, "' is a variable of the bundle, which a launch does not give");
  list_arguments(node, state_->arguments);
  state_->arguments[position].value = argument.value;

  DeviceState &device = *Access::device(state_->queue);
  auto lock = device.lock();
  DeviceState::Plan plan = plan_to_check(device, node.kernel, node.launch, state_->arguments);
  store(node.values[position], node.kernel.parameters()[position], plan->facts.arguments[position]);
  state_->note_change();
}

Event Graph::replay() {
  Lock own_lock = state_->lock();
  DeviceState &device = *Access::device(state_->queue);
  auto lock = device.lock();
  QueueState &queue = device.queue(Access::queue(state_->queue));
  queue.check_computes();
  std::uint64_t serial = 0;
  if (std::shared_ptr<Batch> batch = state_->batch_to_replay(device)) {
    serial = queue.replay(lock, batch);
  } else {
    for (const Node &node : state_->nodes)
      queue.launch(lock, *state_->plan(device, node), nullptr);
    queue.flush();
    serial = queue.last_serial();
  }
  own_lock.unlock(); // `on_print` may use the graph.
  device.printer.keep_up(lock);
  return Access::make_event(state_->queue, serial);
}

} // namespace vkk
