// GPT-2, a token at a time. One launch runs every layer for a range of positions, and chooses each
// next token on the device. complete.py loads a model and prints its text.
#include <vkk/arrays.h>

using namespace vkk;

using Vector = view<const float>;
using Matrix = view<const float, 2>;
using Matrices = view<const float, 3>;

/// `norm` has a row of gains and a row of biases.
static auto normalized(Vector x, Matrix norm) {
  auto centered = x - mean(x, keepdims);
  return eval(centered * rsqrt(mean(centered * centered, keepdims) + 1e-5f) * norm[0] + norm[1]);
}

/// The last row of `weights` is the bias.
static auto linear(const auto& x, Matrix weights) {
  return matmul(x, weights(slice(-1))) + weights(-1);
}

static auto gelu(const auto& x) {
  return map(
      [](float v) { return 0.5f * v * (1 + tanh(0.79788456f * (v + 0.044715f * v * v * v))); }, x);
}

/// `seen` has the axes (position, query or key or value, head, feature). The query is the last.
static auto attend(view<const float, 4, strided> seen) {
  auto scores =
      eval(einsum<"hf,phf->hp">(seen(-1, 0), seen(slice(), 1)) * rsqrt(float(seen.extent(3))));
  auto e = exp(scores - max(scores, axis<1>, keepdims));
  scores = e / sum(e, axis<1>, keepdims);
  return eval(einsum<"hp,phf->hf">(scores, seen(slice(), 2)));
}

/// Reads the tokens from `first` up to `end`, and writes each one's successor unless that is one of
/// the first `given`. `cache` carries the earlier positions from launch to launch, and `logits`
/// gets those of the last. Each stack of weights has one matrix for each layer.
[[vkk::array_kernel]] void decode(Matrix words, Matrix places, Matrices norm1, Matrices attention,
                                  Matrices projection, Matrices norm2, Matrices widen,
                                  Matrices narrow, Matrix final_norm, view<float, 5> cache,
                                  view<int> tokens, view<float> logits, int first, int end,
                                  int given, float temperature, unsigned seed) {
  for (int position = first; position < end; ++position) {
    auto x = eval(words[tokens[position]] + places[position]);
    for (int layer = 0; layer < cache.extent(0); ++layer) {
      reshape(cache[layer][position], -1) = linear(normalized(x, norm1[layer]), attention[layer]);
      x += linear(reshape(attend(cache[layer](slice(position + 1))), -1), projection[layer]);
      x += linear(eval(gelu(linear(normalized(x, norm2[layer]), widen[layer]))), narrow[layer]);
    }
    if (position + 1 < given && position + 1 < end)
      continue;
    logits = matmul(words, normalized(x, final_norm));
    // The largest logit after Gumbel noise is a sample from their softmax.
    auto noise = -log(-log(maximum(uniform<float>(seed + position, logits.size()), 1e-30f)));
    if (position + 1 >= given)
      tokens[position + 1] = argmax(logits + temperature * noise);
  }
}
