// Each function makes its inputs and runs the rows that share them.
#pragma once

#include "harness/bench.h"

namespace bench {

void stream(Bench& bench);

void mandelbrot(Bench& bench);
void black_scholes(Bench& bench);
void nbody(Bench& bench);

void dot(Bench& bench);
void sum(Bench& bench);
void histogram(Bench& bench);
void prefix_sum(Bench& bench);
void softmax(Bench& bench);

void transpose(Bench& bench);
void stencil(Bench& bench);
void sparse_product(Bench& bench);
void blur(Bench& bench);
void bilateral(Bench& bench);

void f32_product(Bench& bench);
void f16_product(Bench& bench);

} // namespace bench
