// Shared by the kernel and the CPU.
#pragma once

#include <glm/glm.hpp>

struct Particle {
  glm::vec3 position;
  float mass;
  glm::vec3 velocity;
  int bounces;
};

struct World {
  glm::vec3 gravity;
  float seconds;
  glm::vec3 wind;
  float restitution;
};

inline void advance(Particle& particle, const World& world) {
  glm::vec3 air = world.wind - particle.velocity;
  glm::vec3 drag = 0.05F * glm::length(air) * air;
  particle.velocity += (world.gravity + drag / particle.mass) * world.seconds;
  particle.position += particle.velocity * world.seconds;
  if (particle.position.y < 0 && particle.velocity.y < 0) {
    particle.velocity = world.restitution * glm::reflect(particle.velocity, glm::vec3(0, 1, 0));
    ++particle.bounces;
  }
}
