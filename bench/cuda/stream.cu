#include "export.cuh"

KERNEL stream_copy(In<float4> a, Out<float4> c, int n) {
  if (int i = global_x(); i < n)
    c[i] = a[i];
}
EXPORT(stream_copy)

KERNEL stream_scale(float factor, In<float4> a, Out<float4> c, int n) {
  if (int i = global_x(); i < n)
    c[i] = factor * a[i];
}
EXPORT(stream_scale)

KERNEL stream_add(In<float4> a, In<float4> b, Out<float4> c, int n) {
  if (int i = global_x(); i < n)
    c[i] = a[i] + b[i];
}
EXPORT(stream_add)

KERNEL stream_triad(float factor, In<float4> a, In<float4> b, Out<float4> c, int n) {
  if (int i = global_x(); i < n)
    c[i] = a[i] + factor * b[i];
}
EXPORT(stream_triad)

KERNEL plain_triad(float factor, In<float> a, In<float> b, Out<float> c, int n) {
  if (int i = global_x(); i < n)
    c[i] = a[i] + factor * b[i];
}
EXPORT(plain_triad)

KERNEL saxpy(float a, In<float> x, Out<float> y, int n) {
  if (int i = global_x(); i < n)
    y[i] += a * x[i];
}
EXPORT(saxpy)
