// Twenty whole programs, written as one would in NumPy. references.py has each of them in Python.
#include <vkk/arrays.h>

using namespace vkk;

// Solvers.

[[vkk::array_kernel]] void conjugate_gradients(view<const double, 2> a, view<const double> b,
                                               double tolerance, view<double> x) {
  x = 0;
  auto r = eval(b), p = eval(b);
  double rr = dot(r, r);
  while (rr > tolerance) {
    auto q = eval(matmul(a, p));
    double step = rr / dot(p, q);
    x += step * p;
    r -= step * q;
    double next = dot(r, r);
    p = r + next / rr * p;
    rr = next;
  }
}

[[vkk::array_kernel]] void triangular_solve(view<const double, 2> a, view<const double> b,
                                            view<double> x) {
  for (int i = 0; i < b.size(); ++i)
    x[i] = (b[i] - dot(a(i, slice(i)), x(slice(i)))) / a(i, i);
}

[[vkk::array_kernel]] void lu_factors(view<const double, 2> a, view<double, 2> lu) {
  lu = a;
  for (int k = 0; k < a.extent(0) - 1; ++k) {
    slice rest(k + 1, none);
    lu(rest, k) /= lu(k, k);
    lu(rest, rest) -= outer(lu(rest, k), lu(k, rest));
  }
}

[[vkk::array_kernel]] void gram_schmidt(view<const double, 2> a, view<double, 2> q) {
  for (int k = 0; k < a.extent(0); ++k) {
    auto done = q(slice(k));
    auto v = a[k] - matmul(matmul(done, a[k]), done);
    q[k] = v / sqrt(dot(v, v));
  }
}

// Stencils in time loops.

constexpr slice all_of, inner(1, -1), before(none, -2), after(2, none);
constexpr slice head(none, -1), tail(1, none);

static void conduct(view<const double, 3> u, view<double, 3> next) {
  auto around = u(before, inner, inner) + u(after, inner, inner) + u(inner, before, inner) +
                u(inner, after, inner) + u(inner, inner, before) + u(inner, inner, after);
  next(inner, inner, inner) = 0.4 * u(inner, inner, inner) + 0.1 * around;
}

[[vkk::array_kernel]] void heat(view<const double, 3> start, int steps, view<double, 3> u) {
  u = start;
  auto other = eval(start);
  for (int t = 0; t < steps; ++t) {
    conduct(u, other);
    conduct(other, u);
  }
}

[[vkk::array_kernel]] void maxwell(view<const double, 2> start, view<const double> source,
                                   view<double, 2> ez) {
  ez = start;
  auto hx = zeros_like(ez(all_of, tail)), hy = zeros_like(ez(tail));
  for (int t = 0; t < source.size(); ++t) {
    hx -= 0.5 * (ez(all_of, tail) - ez(all_of, head));
    hy += 0.5 * (ez(tail) - ez(head));
    ez(inner, inner) +=
        0.5 * (hy(tail, inner) - hy(head, inner) - hx(inner, tail) + hx(inner, head));
    ez[0] = source[t];
  }
}

// Fourth-order diffusion within each level of an atmosphere, with no flux up the gradient.
[[vkk::array_kernel]] void weather_diffusion(view<const double, 3> start, int steps,
                                             view<double, 3> u) {
  u = start;
  auto limited = [](auto flux, auto slope) { return where(flux * slope > 0, 0, flux); };
  for (int t = 0; t < steps; ++t) {
    auto middle = u(all_of, inner, inner);
    auto curve = 4 * middle - u(all_of, before, inner) - u(all_of, after, inner) -
                 u(all_of, inner, before) - u(all_of, inner, after);
    auto north = limited(curve(all_of, tail, inner) - curve(all_of, head, inner),
                         middle(all_of, tail, inner) - middle(all_of, head, inner));
    auto east = limited(curve(all_of, inner, tail) - curve(all_of, inner, head),
                        middle(all_of, inner, tail) - middle(all_of, inner, head));
    middle(all_of, inner, inner) +=
        0.02 * (north(all_of, tail) - north(all_of, head) + east(all_of, all_of, tail) -
                east(all_of, all_of, head));
  }
}

// The grid is periodic.
[[vkk::array_kernel]] void shallow_water(view<const double, 2> start, int steps,
                                         view<double, 2> h) {
  h = start;
  auto u = zeros_like(h), v = zeros_like(h);
  auto slope = [](auto f, auto along) { return 0.5 * (roll(f, -1, along) - roll(f, 1, along)); };
  for (int t = 0; t < steps; ++t) {
    u -= 0.1 * slope(h, axis<0>);
    v -= 0.1 * slope(h, axis<1>);
    h -= 0.1 * (slope(h * u, axis<0>) + slope(h * v, axis<1>));
  }
}

// Statistics.

[[vkk::array_kernel]] void correlation(view<const double, 2> samples, view<double, 2> r) {
  auto scores = (samples - mean(samples, axis<0>)) / stddev(samples, axis<0>);
  r = matmul(transpose(scores), scores) / samples.extent(0);
}

[[vkk::array_kernel]] void radial_histogram(view<const double, 2> points, view<const double> values,
                                            int bins, view<double> means) {
  auto radius = sqrt(sum(points * points, axis<1>));
  auto bin = cast<int>(radius / max(radius) * (bins - 0.5));
  means = bincount(bin, values, bins) / maximum(bincount(bin, bins), 1);
}

[[vkk::array_kernel]] void k_means(view<const double, 2> points, int clusters, int steps,
                                   view<double, 2> centers) {
  centers = points(slice(clusters));
  for (int t = 0; t < steps; ++t) {
    auto offsets = points(all_of, newaxis) - centers;
    auto nearest = argmin(sum(offsets * offsets, axis<2>), axis<1>);
    auto members = cast<double>(arange(clusters)(all_of, newaxis) == nearest);
    centers = matmul(members, points) / maximum(sum(members, axis<1>, keepdims), 1);
  }
}

static auto sigmoid(auto x) { return 1 / (1 + exp(-x)); }

[[vkk::array_kernel]] void logistic_regression(view<const double, 2> x, view<const double> labels,
                                               int steps, view<double> weights) {
  weights = 0;
  for (int t = 0; t < steps; ++t)
    weights -= matmul(sigmoid(matmul(x, weights)) - labels, x) / labels.size();
}

// Bodies and forces.

[[vkk::array_kernel]] void gravity(view<const double, 2> start, view<const double> mass, int steps,
                                   view<double, 2> x) {
  x = start;
  auto v = zeros_like(x);
  for (int t = 0; t < steps; ++t) {
    auto offsets = x - x(all_of, newaxis);
    auto squares = sum(offsets * offsets, axis<2>) + 0.01;
    auto pull = mass / (squares * sqrt(squares));
    v += 0.01 * sum(pull(all_of, all_of, newaxis) * offsets, axis<1>);
    x += 0.01 * v;
  }
}

// The box is periodic, and atoms more than 2.5 apart do not interact.
[[vkk::array_kernel]] void lennard_jones(view<const double, 2> x, double box,
                                         view<double, 2> forces, view<double> energy) {
  auto direct = x(all_of, newaxis) - x;
  auto offsets = direct - box * floor(direct / box + 0.5);
  auto squares = sum(offsets * offsets, axis<2>);
  auto inverse = where((squares > 0) & (squares < 6.25), 1 / maximum(squares, 1e-12), 0);
  auto sixth = inverse * inverse * inverse;
  auto push = 24 * inverse * sixth * (2 * sixth - 1);
  forces = sum(push(all_of, all_of, newaxis) * offsets, axis<1>);
  energy[0] = 2 * sum(sixth * (sixth - 1));
}

[[vkk::array_kernel]] void coulomb_map(view<const float, 2> atoms, view<const float> charges,
                                       view<const float> ticks, view<float, 2> potential) {
  auto dx = ticks(all_of, newaxis, newaxis) - atoms(all_of, 0);
  auto dy = ticks(all_of, newaxis) - atoms(all_of, 1);
  auto dz = atoms(all_of, 2);
  potential = sum(charges / sqrt(dx * dx + dy * dy + dz * dz), axis<2>);
}

[[vkk::array_kernel]] void springs(view<const float, 2> start, view<const int> first,
                                   view<const int> second, int steps, view<float, 2> x) {
  x = start;
  auto v = zeros_like(x);
  for (int t = 0; t < steps; ++t) {
    auto offsets = x[second] - x[first];
    auto lengths = sqrt(sum(offsets * offsets, axis<1>, keepdims));
    auto pull = 0.05f * (1 - 1 / lengths) * offsets;
    add_at(v, first, pull);
    add_at(v, second, -pull);
    x += 0.05f * v;
  }
}

// Networks.

static auto relu(auto x) { return maximum(x, 0); }

static auto softmax(auto x) {
  auto e = exp(x - max(x, axis<-1>, keepdims));
  return e / sum(e, axis<-1>, keepdims);
}

[[vkk::array_kernel]] void perceptron(view<const float, 2> x, view<const float, 2> w1,
                                      view<const float> b1, view<const float, 2> w2,
                                      view<const float> b2, view<const float, 2> w3,
                                      view<float, 2> y) {
  auto first = relu(matmul(x, w1) + b1);
  auto second = relu(matmul(first, w2) + b2);
  y = softmax(matmul(second, w3));
}

// Images have the axes (image, row, column, channel), and filters (row, column, in, out).
static auto convolve_and_pool(auto images, view<const float, 4> filters) {
  auto windows = sliding_window(images, filters.extent(0), axis<1, 2>);
  auto maps = relu(einsum<"nhwcij,ijck->nhwk">(windows, filters));
  slice even(none, none, 2);
  return max(sliding_window(maps, 2, axis<1, 2>)(all_of, even, even), axis<4, 5>);
}

[[vkk::array_kernel]] void convolution_net(view<const float, 4> images, view<const float, 4> w1,
                                           view<const float, 4> w2, view<const float, 2> w3,
                                           view<float, 2> y) {
  auto features = convolve_and_pool(convolve_and_pool(images, w1), w2);
  y = matmul(reshape(features, images.extent(0), -1), w3);
}

[[vkk::array_kernel]] void self_attention(view<const float, 2> x, view<const float, 3> wq,
                                          view<const float, 3> wk, view<const float, 3> wv,
                                          view<const float, 2> wo, view<float, 2> y) {
  auto normed = (x - mean(x, axis<1>, keepdims)) / sqrt(var(x, axis<1>, keepdims) + 1e-5f);
  auto q = matmul(normed, wq), k = matmul(normed, wk), v = matmul(normed, wv);
  auto scores = matmul(q, transpose<0, 2, 1>(k)) / sqrt(float(wq.extent(2)));
  auto heads = matmul(softmax(scores), v);
  y = x + matmul(reshape(transpose<1, 0, 2>(heads), x.extent(0), -1), wo);
}

[[vkk::array_kernel]] void lstm(view<const float, 3> inputs, view<const float, 2> wx,
                                view<const float, 2> wh, view<float, 2> h) {
  h = 0;
  auto cell = zeros_like(h);
  int n = h.extent(1);
  for (auto x : inputs) {
    auto gates = eval(matmul(x, wx) + matmul(h, wh));
    auto gate = [&](int k) { return gates(all_of, slice(k * n, (k + 1) * n)); };
    cell = sigmoid(gate(0)) * cell + sigmoid(gate(1)) * tanh(gate(2));
    h = sigmoid(gate(3)) * tanh(cell);
  }
}
