#pragma once

#include "core/assets/markup_types.h"

namespace skulk {

// The level objects that correct generated cover.

inline constexpr Colour low_cover_colour{0x7bd34f};
inline constexpr Colour high_cover_colour{0x4f8ff7};

struct CoverPointType : PlacedType {
  CoverPointType()
      : PlacedType(
            {.tag = "cover",
             .label = "Cover point",
             .icon = "cover",
             .shelf = navigation_shelf,
             .colour = low_cover_colour,
             .help = "A place to take cover at, besides those that the bake finds. Turn it to face the wall.",
             .traits = {.is_baked = true}}) {}

  enum class Kind : std::uint8_t { low, high };
  enum class Sides : std::uint8_t { none, left, right, both };
  prop::Choice<Kind> kind{this,
                          "kind",
                          {.default_value = "low",
                           .choices = {"low", "high"},
                           .help = "An agent crouches behind low cover, and stands up to fire. It stands "
                                   "behind high cover, and steps aside to fire."}};
  prop::Choice<Sides> peek{
      this,
      "peek",
      {.default_value = "both",
       .choices = {"none", "left", "right", "both"},
       .help = "The sides of high cover that an agent may step out to, as it faces the wall."}};
};
SKULK_TYPE(CoverPointType, cover_point_type);

struct CoverVetoType : PlacedType {
  CoverVetoType()
      : PlacedType({.tag = "no-cover",
                    .label = "No cover",
                    .icon = "no-cover",
                    .shelf = navigation_shelf,
                    .colour = Colour{0xff7a6b},
                    .help = "Vetoes the generated cover points within a radius, on its own storey.",
                    .traits = {.is_round = true, .is_baked = true}}) {}

  prop::Radius radius{
      this,
      "radius",
      {.default_value = "1", .unit = "m", .min = 0.1, .max = 1000, .help = "How far the veto reaches."}};
};
SKULK_TYPE(CoverVetoType, cover_veto_type);

}  // namespace skulk
