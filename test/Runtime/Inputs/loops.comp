#version 460
// The one step of the manifests that loop_manifests.py writes. `Reference.dispatch` there is its twin.
layout(push_constant) uniform Push { int guard, operation, first, second; };
layout(binding = 0) buffer Result { int digest, count; };
layout(binding = 1) buffer Scratch { int scratch[]; };

void main() {
  bool runs = guard < 0 || scratch[guard] != 0;
  if (operation == 0) scratch[first] = runs && count < second ? 1 : 0;
  if (!runs) return;
  if (operation == 1) scratch[first] = second;
  if (operation == 2) digest = 3 * digest + scratch[first];
  if (operation == 3) {
    digest = 3 * digest + first;
    ++count;
  }
}
