#include <vkk/kernel.h>

#include "particle.h"

[[vkk::kernel]] void advance_particles(World world, vkk::view<Particle> particles) {
  advance(particles[vkk::global_id()], world);
}
