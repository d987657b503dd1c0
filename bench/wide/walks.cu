#include "suite.h"

#include <algorithm>

__global__ void binary_search(const uint32_t* sorted, int length, const uint32_t* keys, int* places,
                              int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= n)
    return;
  uint32_t key = keys[t];
  int low = 0, high = length;
  while (low < high) {
    int middle = (low + high) / 2;
    if (sorted[middle] < key)
      low = middle + 1;
    else
      high = middle;
  }
  places[t] = low;
}

CASE(binary_search) {
  int n = run.size(1 << 24, 300), length = 20000;
  auto sorted = run.integers<uint32_t>(length);
  std::sort(sorted.begin(), sorted.end());
  run.time_each(binary_search, n, run.input(sorted), length, run.input(run.integers<uint32_t>(n)),
                run.output<int>(n), n);
}

struct Split {
  int feature;
  float threshold;
  int left, right;
};

__global__ void decision_forest(const Split* nodes, int trees, int tree_size, const float* rows,
                                float* scores, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= n)
    return;
  float score = 0;
  for (int tree = 0; tree < trees; tree++) {
    const Split* root = nodes + tree * tree_size;
    const Split* node = root;
    while (node->left >= 0)
      node = root + (rows[t * 16 + node->feature] < node->threshold ? node->left : node->right);
    score += node->threshold;
  }
  scores[t] = score;
}

CASE(decision_forest) {
  int n = run.size(1 << 20, 300), trees = 50, tree_size = 255;
  auto features = run.integers<int>(trees * tree_size, 16);
  auto thresholds = run.reals<float>(trees * tree_size, 0, 1);
  std::vector<Split> nodes;
  for (int i = 0; i < trees * tree_size; i++) {
    int left = 2 * (i % tree_size) + 1;
    nodes.push_back({features[i], thresholds[i], left < tree_size ? left : -1, left + 1});
  }
  run.time_each(decision_forest, n, run.input(nodes), trees, tree_size,
                run.input(run.reals<float>(n * 16, 0, 1)), run.output<float>(n), n);
}

__global__ void interval_tree(const float* lows, const float* highs, int leaves,
                              const float* points, int* counts, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= n)
    return;
  int stack[32], depth = 0, count = 0;
  stack[depth++] = 1;
  while (depth > 0) {
    int node = stack[--depth];
    if (points[t] < lows[node] || points[t] > highs[node])
      continue;
    if (node >= leaves) {
      count++;
    } else {
      stack[depth++] = 2 * node;
      stack[depth++] = 2 * node + 1;
    }
  }
  counts[t] = count;
}

CASE(interval_tree) {
  int n = run.size(1 << 21, 300), leaves = 1 << 14;
  auto lows = run.reals<float>(2 * leaves, 0, 1), highs = run.reals<float>(2 * leaves, 0, 1e-3f);
  std::sort(lows.begin() + leaves, lows.end());
  for (int i = 2 * leaves - 1; i > 0; i--) {
    lows[i] = i < leaves ? lows[2 * i] : lows[i];
    highs[i] = i < leaves ? std::max(highs[2 * i], highs[2 * i + 1]) : lows[i] + highs[i];
  }
  run.time_each(interval_tree, n, run.input(lows), run.input(highs), leaves,
                run.input(run.reals<float>(n, 0, 1)), run.output<int>(n), n);
}

struct Graph {
  const int *starts, *neighbours;
};

static Graph random_graph(Run& run, int n) {
  std::vector<int> starts = {0};
  for (int degree : run.integers<int>(n, 24))
    starts.push_back(starts.back() + degree + 1);
  auto neighbours = run.integers<int>(starts.back(), 400);
  for (int v = 0; v < n; v++) {
    for (int e = starts[v]; e < starts[v + 1]; e++)
      neighbours[e] = (v + neighbours[e]) % n;
    std::sort(neighbours.begin() + starts[v], neighbours.begin() + starts[v + 1]);
  }
  return {run.input(starts), run.input(neighbours)};
}

__global__ void page_rank(const int* starts, const int* neighbours, const float* ranks, float* next,
                          int n) {
  int v = blockIdx.x * blockDim.x + threadIdx.x;
  if (v >= n)
    return;
  float sum = 0;
  for (int e = starts[v]; e < starts[v + 1]; e++) {
    int u = neighbours[e];
    sum += ranks[u] / (starts[u + 1] - starts[u]);
  }
  next[v] = 0.15f / n + 0.85f * sum;
}

CASE(page_rank) {
  int n = run.size(1 << 21, 500);
  Graph graph = random_graph(run, n);
  run.time_each(page_rank, n, graph.starts, graph.neighbours, run.input(run.reals<float>(n, 0, 1)),
                run.output<float>(n), n);
}

__global__ void triangles(const int* starts, const int* neighbours, unsigned* total, int n) {
  int v = blockIdx.x * blockDim.x + threadIdx.x;
  if (v >= n)
    return;
  unsigned found = 0;
  for (int e = starts[v]; e < starts[v + 1]; e++) {
    int u = neighbours[e], i = starts[v], j = starts[u];
    while (i < starts[v + 1] && j < starts[u + 1]) {
      int a = neighbours[i], b = neighbours[j];
      found += a == b;
      i += a <= b;
      j += b <= a;
    }
  }
  atomicAdd(total, found);
}

CASE(triangles) {
  int n = run.size(1 << 19, 500);
  Graph graph = random_graph(run, n);
  run.time_each(triangles, n, graph.starts, graph.neighbours, run.output<unsigned>(1), n);
}
