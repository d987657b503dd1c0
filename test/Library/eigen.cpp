// Fixed-size Eigen compiles unmodified and gives the host's results.
// ALSO-ON-OPENCL:
// SLOW: Eigen takes long to parse.
// RUN: %python %S/../Language/Inputs/same_as_host.py -isystem %prefix/include/eigen3 %s %t %cxx
#include "Inputs/results.h"

#include <Eigen/Core>
#include <Eigen/Geometry>
#include <Eigen/LU>

[[vkk::kernel]] void solve(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  Results put(exact, close);
  Eigen::Map<const Eigen::Matrix3i> whole(in);
  Eigen::Vector3i product = whole * Eigen::Map<const Eigen::Vector3i>(in + 9);
  put(product.x(), product.y(), product.z(), whole.trace(), whole.maxCoeff());
  // A heavy diagonal keeps the matrix far from singular.
  Eigen::Matrix3f a = whole.cast<float>() / 1024 + 4 * Eigen::Matrix3f::Identity();
  Eigen::Vector3f b = Eigen::Map<const Eigen::Vector3i>(in + 12).cast<float>() / 512;
  Eigen::Vector3f x = a.inverse() * b;
  Eigen::Quaternionf turn(Eigen::AngleAxisf(b.x(), b.normalized()));
  Eigen::Vector3f y =
      turn * x.cross(a.col(1)) + (a.transpose() * a).array().abs().sqrt().matrix().diagonal();
  put(x.x(), x.y(), x.z(), y.x(), y.y(), y.z(), a.determinant(), a.block<2, 2>(1, 0).norm());
}
