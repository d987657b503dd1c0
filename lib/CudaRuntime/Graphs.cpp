// A node follows those that it depends on, so a graph runs its nodes in the order of their making.
#include "Copies.h"
#include "Handles.h"
#include "Launches.h"

#include <algorithm>
#include <deque>

struct CUgraphNode_st {
  vkk::cuda::Work work;
};

struct CUgraph_st {
  std::deque<CUgraphNode_st> nodes;
};

struct CUgraphExec_st {
  /// The node is only compared, since its graph may be gone.
  std::vector<std::pair<cudaGraphNode_t, vkk::cuda::Work>> steps;
};

namespace vkk::cuda {
namespace {

using Graphs = Handles<CUgraph_st>;
using Executables = Handles<CUgraphExec_st>;

template <class Maker>
cudaError_t add_node(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after,
                     std::size_t count, Maker make) {
  return guarded([&] {
    require(after != nullptr || count == 0);
    result_in(node) = &Graphs::at(graph).nodes.emplace_back(make());
  });
}

Work launching(const cudaKernelNodeParams &launch) {
  require(launch.extra == nullptr, cudaErrorNotSupported);
  return cuda::launching(launch.func, {launch.gridDim, launch.blockDim, launch.sharedMemBytes},
                         launch.kernelParams);
}

} // namespace
} // namespace vkk::cuda

using namespace vkk::cuda;

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode /*mode*/) {
  return guarded([&] { begin_capture(stream); });
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph) {
  return guarded([&] {
    CUgraph_st made;
    for (Work &work : end_capture(stream))
      made.nodes.emplace_back(std::move(work));
    result_in(graph) = Graphs::create(std::move(made));
  });
}

cudaError_t cudaGraphCreate(cudaGraph_t *graph, unsigned /*flags*/) {
  return guarded([&] { result_in(graph) = Graphs::create(); });
}

cudaError_t cudaGraphClone(cudaGraph_t *copy, cudaGraph_t graph) {
  return guarded([&] { result_in(copy) = Graphs::create(Graphs::at(graph)); });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  return guarded([&] { Graphs::destroy(graph); });
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
  return guarded([&] {
    std::deque<CUgraphNode_st> &all = Graphs::at(graph).nodes;
    std::size_t room = result_in(count);
    *count = nodes == nullptr ? all.size() : std::min(room, all.size());
    for (std::size_t i = 0; nodes != nullptr && i < room; ++i)
      nodes[i] = i < all.size() ? &all[i] : nullptr;
  });
}

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                  const cudaGraphNode_t *after, size_t count) {
  return add_node(node, graph, after, count, [] { return Work([] {}); });
}

cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                   const cudaGraphNode_t *after, size_t count,
                                   const cudaKernelNodeParams *launch) {
  return add_node(node, graph, after, count, [&] { return launching(result_in(launch)); });
}

cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                   const cudaGraphNode_t *after, size_t count,
                                   const cudaMemcpy3DParms *copy) {
  return add_node(node, graph, after, count, [&] { return copying(result_in(copy)); });
}

cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t *node, cudaGraph_t graph,
                                     const cudaGraphNode_t *after, size_t count, void *to,
                                     const void *from, size_t bytes, cudaMemcpyKind kind) {
  return add_node(node, graph, after, count, [&] { return copying(to, from, bytes, kind); });
}

cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                   const cudaGraphNode_t *after, size_t count,
                                   const cudaMemsetParams *fill) {
  return add_node(node, graph, after, count, [&] { return filling(result_in(fill)); });
}

cudaError_t cudaGraphAddHostNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                 const cudaGraphNode_t *after, size_t count,
                                 const cudaHostNodeParams *call) {
  return add_node(node, graph, after, count, [&] {
    require(call != nullptr);
    return calling(call->fn, call->userData);
  });
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph,
                                 unsigned long long /*flags*/) {
  return guarded([&] {
    CUgraphExec_st made;
    for (CUgraphNode_st &node : Graphs::at(graph).nodes)
      made.steps.emplace_back(&node, node.work);
    result_in(executable) = Executables::create(std::move(made));
  });
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *executable, cudaGraph_t graph,
                                          unsigned long long flags) {
  return cudaGraphInstantiate(executable, graph, flags);
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const cudaKernelNodeParams *launch) {
  return guarded([&] {
    auto &steps = Executables::at(executable).steps;
    auto found = std::ranges::find(steps, node, [](const auto &step) { return step.first; });
    require(found != steps.end());
    found->second = launching(result_in(launch));
  });
}

/// CUDA refuses a graph of another shape, which here is as easy to take.
cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo *outcome) {
  return guarded([&] {
    result_in(outcome) = {cudaGraphExecUpdateError, nullptr, nullptr};
    auto &steps = Executables::at(executable).steps;
    std::deque<CUgraphNode_st> &nodes = Graphs::at(graph).nodes;
    steps.resize(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i)
      steps[i].second = nodes[i].work;
    outcome->result = cudaGraphExecUpdateSuccess;
  });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream) {
  return guarded([&] {
    for (const auto &[node, work] : Executables::at(executable).steps)
      submit(stream, work);
  });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable) {
  return guarded([&] { Executables::destroy(executable); });
}
