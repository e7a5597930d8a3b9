#include "core/base/colour.h"

namespace skulk {

Vec3 linear_to_srgb(Vec3 linear) {
  const auto encode = [](float light) {
    light = glm::clamp(light, 0.0F, 1.0F);
    return light < 0.0031308F ? light * 12.92F : portable::pow(light, 1 / 2.4F) * 1.055F - 0.055F;
  };
  return {encode(linear.r), encode(linear.g), encode(linear.b)};
}

Vec3 srgb_to_linear(Vec3 srgb) {
  const auto decode = [](float value) {
    return value <= 0.04045F ? value / 12.92F : portable::pow((value + 0.055F) / 1.055F, 2.4F);
  };
  return {decode(srgb.r), decode(srgb.g), decode(srgb.b)};
}

}  // namespace skulk
