#include "suite.h"

__global__ void edit_distance(const char* words, const char* query, uint8_t* distances, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= n)
    return;
  uint8_t row[25];
  for (int j = 0; j <= 24; j++)
    row[j] = j;
  for (int i = 1; i <= 24; i++) {
    char letter = words[t * 24 + i - 1];
    int diagonal = row[0];
    row[0] = i;
    for (int j = 1; j <= 24; j++) {
      int best = min(min(row[j], row[j - 1]) + 1, diagonal + (letter != query[j - 1]));
      diagonal = row[j];
      row[j] = best;
    }
  }
  distances[t] = row[24];
}

CASE(edit_distance) {
  int n = run.size(1 << 21, 300);
  auto words = run.input(run.integers<char>(n * 24, 4));
  run.time_each(edit_distance, n, words, run.input(run.integers<char>(24, 4)),
                run.output<uint8_t>(n), n);
}

__global__ void smith_waterman(const uint8_t* reads, const uint8_t* references, int* scores) {
  __shared__ uint8_t reference[64];
  __shared__ short diagonals[3][65];
  int i = threadIdx.x, best = 0;
  reference[i] = references[blockIdx.x * 64 + i];
  for (auto& diagonal : diagonals)
    diagonal[i] = diagonal[i + 1] = 0;
  uint8_t letter = reads[blockIdx.x * 64 + i];
  __syncthreads();
  for (int d = 0; d < 127; d++) {
    int j = d - i, score = 0;
    if (j >= 0 && j < 64) {
      int gap = max(diagonals[(d + 2) % 3][i], diagonals[(d + 2) % 3][i + 1]) - 1;
      score = max(0, max(gap, diagonals[(d + 1) % 3][i] + (letter == reference[j] ? 2 : -1)));
    }
    diagonals[d % 3][i + 1] = score;
    best = max(best, score);
    __syncthreads();
  }
  scores[blockIdx.x * 64 + i] = best;
}

CASE(smith_waterman) {
  int pairs = run.size(1 << 16, 2);
  auto reads = run.input(run.integers<uint8_t>(pairs * 64, 4));
  run.time(smith_waterman, pairs, 64, reads, run.input(run.integers<uint8_t>(pairs * 64, 4)),
           run.output<int>(pairs * 64));
}

__global__ void bit_parallel_lcs(const uint8_t* texts, const uint64_t* masks, int length,
                                 int* lengths, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= n)
    return;
  uint64_t v = ~0ULL;
  for (int i = 0; i < length; i++) {
    uint64_t matches = v & masks[texts[(size_t)i * n + t]];
    v = (v + matches) | (v - matches);
  }
  lengths[t] = __popcll(~v);
}

CASE(bit_parallel_lcs) {
  int n = run.size(1 << 21, 300), length = 48;
  auto texts = run.input(run.integers<uint8_t>(n * length, 26));
  run.time_each(bit_parallel_lcs, n, texts, run.input(run.integers<uint64_t>(26)), length,
                run.output<int>(n), n);
}

__global__ void automaton(const uint8_t* text, const uint8_t* transitions, int length, int* matches,
                          int n) {
  __shared__ uint8_t next[32 * 64];
  for (int i = threadIdx.x; i < 32 * 64; i += blockDim.x)
    next[i] = transitions[i];
  __syncthreads();
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= n)
    return;
  int state = 0, found = 0;
  for (int i = 0; i < length; i++) {
    state = next[state * 64 + text[i * n + t]];
    found += state == 31;
  }
  matches[t] = found;
}

CASE(automaton) {
  int n = run.size(1 << 20, 300), length = 128;
  auto text = run.input(run.integers<uint8_t>(n * length, 64));
  run.time_each(automaton, n, text, run.input(run.integers<uint8_t>(32 * 64, 32)), length,
                run.output<int>(n), n);
}
