#pragma once

#include "core/assets/solid_types.h"

namespace skulk {

struct LengthUnit {
  std::string_view name;
  double metres = 1;
};
inline constexpr std::array<LengthUnit, 5> length_units{
    {{"m", 1}, {"cm", 0.01}, {"mm", 0.001}, {"in", 0.0254}, {"ft", 0.3048}}};

inline constexpr std::array<std::string_view, 2> up_axis_names{"y", "z"};

enum class Handedness : std::uint8_t { right, left };
inline constexpr std::array<std::string_view, 2> handedness_names{"right", "left"};

/// Another program's units and axes. They match what that program's glTF importer converts Skulk's into, so
/// that exported level data lines up with the imported geometry.
struct ExportSpace {
  LengthUnit unit = length_units[0];
  UpAxis up_axis = UpAxis::y;
  Handedness handedness = Handedness::right;

  [[nodiscard]] glm::dvec3 direction(Vec3 own) const {
    const bool is_left = handedness == Handedness::left;
    return up_axis == UpAxis::y ? Vec3(is_left ? -own.x : own.x, own.y, own.z)
                                : Vec3(own.x, is_left ? own.z : -own.z, own.y);
  }
  [[nodiscard]] glm::dvec3 point(Vec3 own) const { return direction(own) / unit.metres; }
};

struct EnginePreset {
  std::string_view name;
  ExportSpace space;
};
inline constexpr std::array<EnginePreset, 3> engine_presets{
    {{"godot", {}},
     {"unity", {length_units[0], UpAxis::y, Handedness::left}},
     {"unreal", {length_units[1], UpAxis::z, Handedness::left}}}};

enum class ExportFormat : std::uint8_t { json, glb, bin, obj };
inline constexpr std::array<std::string_view, 4> export_format_names{"json", "glb", "bin", "obj"};

}  // namespace skulk
