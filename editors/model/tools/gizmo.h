#pragma once

#include "editors/model/tools/tool.h"

namespace skulk {

enum class GizmoMode : std::uint8_t { move, rotate, scale };

struct GizmoSettings {
  GizmoMode mode = GizmoMode::move;
  bool local = false;  ///< Along the last selected object's own axes, as scaling always is.
};

/// The handles that move, rotate or scale the selection. It has the same size on screen at any distance.
class Gizmo {
 public:
  enum class Shape : std::uint8_t { axis, plane, ring, centre };
  struct Part {
    Shape shape = Shape::centre;
    int axis = 0;  ///< For a plane or a ring, its normal.

    bool operator==(const Part&) const = default;
  };

  /// Nothing if the selection has no position.
  static std::optional<Gizmo> of(const LevelSession& level, GizmoSettings settings);
  /// One with these shapes, of which those that can be dragged steadily from the camera become parts. Nothing
  /// if it is behind the camera.
  static std::optional<Gizmo> at(const Camera& camera, Vec3 origin, const Mat3& axes,
                                 std::span<const Shape> shapes);

  /// Where the pointer is on an axis or in a plane, along the gizmo's axes.
  [[nodiscard]] std::optional<Vec3> locate(Part part, const Pointer& pointer) const;
  /// Where the pointer is round a ring, in degrees.
  [[nodiscard]] std::optional<float> angle_at(Part part, const Pointer& pointer) const;
  [[nodiscard]] std::optional<Part> part_at(const Pointer& pointer) const;
  /// The line that a part is drawn as.
  [[nodiscard]] std::vector<Vec3> outline(Part part) const;
  void draw(Overlay& overlay, std::optional<Part> hot) const;

  GizmoMode mode = GizmoMode::move;
  Camera camera;
  Vec3 origin{};
  Mat3 axes{1};
  float length = 1;  ///< The length of an axis, in metres.
  std::vector<Part> parts;
};

}  // namespace skulk
