// GLM (Debian: libglm-dev): small float aggregates, passed by value, and their packing into bits.
#include <cstdio>
#include <glm/glm.hpp>
#include <glm/gtc/bitfield.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/noise.hpp>
#include <glm/gtc/packing.hpp>
#include <glm/gtc/quaternion.hpp>

int main() {
  using namespace glm;
  mat4 camera = perspective(1.f, 1.5f, .1f, 50.f) * lookAt(vec3(3, 4, 5), vec3(0), vec3(0, 1, 0));
  quat from = angleAxis(.3f, normalize(vec3(1, 2, 3))), to = angleAxis(2.f, vec3(0, 0, 1));
  dvec4 sum(0);
  double noise = 0;
  uint64 bits = 0;
  const int steps = 8000 * WORK;
  for (int i = 0; i < steps; i++) {
    float t = static_cast<float>(i) / steps;
    mat4 model = scale(translate(mat4_cast(slerp(from, to, t)), vec3(t, -t, 1)), vec3(1 + t));
    vec4 point = inverse(model) * camera * vec4(reflect(vec3(t, 1, 2), vec3(0, 1, 0)), 1);
    sum += dvec4(clamp(point, -4.f, 4.f)) + dvec4(smoothstep(0.f, 1.f, t), determinant(model), eulerAngles(quat_cast(model / (1 + t))).x, 0);
    noise += abs(perlin(dvec2(i % 97, i % 89) / 16.));
    bits = bits * 31 + packHalf4x16(vec4(i % 1000, -i % 77, .5f, i & 7)) + bitfieldInterleave(uint32(i), bitfieldReverse(uint32(i)));
  }
  sum /= steps;
  std::printf("%.3f %.3f %.3f %.3f %.2f %016lx\n", sum.x, sum.y, sum.z, sum.w, noise / steps, bits);
}
