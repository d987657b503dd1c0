// GLM compiles unmodified and gives the host's results.
// SwiftShader takes minutes to compile these kernels.
// UNSUPPORTED: on-swiftshader
// ALSO-ON-OPENCL:
// RUN: %python %S/../Language/Inputs/same_as_host.py -isystem %prefix/include %s %t %cxx
#include "Inputs/results.h"

#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/packing.hpp>
#include <glm/gtc/quaternion.hpp>

[[vkk::kernel]] void transform(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  Results put(exact, close);
  auto point = [&](int k) { return glm::vec3(in[k], in[k + 1], in[k + 2]) / 512.0F; };
  auto put_vector = [&](auto v) {
    for (int k = 0; k < v.length(); ++k)
      put(v[k]);
  };
  glm::vec3 axis = glm::normalize(point(0));
  glm::mat4 model = glm::rotate(glm::translate(glm::mat4(1), point(3)), point(6).x, axis);
  glm::mat4 camera = glm::perspective(1.0F, 1.5F, 0.5F, 10.0F) *
                     glm::lookAt(point(9) + glm::vec3(0, 0, 5), glm::vec3(0), glm::vec3(0, 1, 0));
  put_vector(camera * model * glm::vec4(point(12), 1));
  put_vector(glm::inverse(model)[in[15] & 3]);
  put(glm::determinant(model));
  glm::quat turn = glm::angleAxis(point(16).x, axis);
  put_vector(glm::slerp(turn, glm::quat_cast(model), 0.25F) * point(19));
  put_vector(glm::reflect(glm::cross(point(22), point(25)), axis));
  put_vector(glm::smoothstep(glm::vec3(-1), glm::vec3(1), glm::mix(point(28), point(31), 0.5F)));
  put_vector(glm::clamp(glm::abs(glm::ivec3(in[34], in[35], in[36])) % 100, 10, 90));
  put(glm::packUnorm4x8(glm::vec4(point(37), 1)), glm::bitCount(in[40]),
      glm::findMSB(in[41] & 1023));
}
