#pragma once

#include "core/assets/object_types.h"
#include "core/base/blockout.h"

namespace skulk {

// The objects that a level is built from.

inline constexpr Colour blockout_colour{0xb4bcc8};
inline constexpr std::string_view blockout_shelf = "Blockout";

inline PropertyFacts surface_colour_facts() {
  return {.default_value = "#80868f", .help = "Its colour in the viewport."};
}

/// A unit mesh, stretched to a size. Its position is its centre.
struct BlockType : PlacedType, SolidType {
  using PlacedType::PlacedType;
  prop::Size size{this,
                  "size",
                  {.default_value = "1 1 1",
                   .unit = "m",
                   .min = 0.001,
                   .max = max_coordinate,
                   .help = "Width, height and depth."}};
  prop::Tint colour{this, "colour", surface_colour_facts()};

  prop::Flag solid{this,
                   "solid",
                   {.default_value = "true",
                    .help = "Whether the shape blocks agents and sight. When off, it is only decoration."}};

  /// True for ramps and stairs, which rise towards local +Z.
  [[nodiscard]] virtual bool rises() const { return false; }

 protected:
  [[nodiscard]] PlacedGeometry stretched(const Element& block, std::shared_ptr<const Geometry> unit) const {
    return {std::move(unit), compose(block[position], block[rotation], block[size]), block[solid]};
  }
};

struct BoxType : BlockType {
  BoxType()
      : BlockType({.tag = "box",
                   .label = "Box",
                   .icon = "box",
                   .shortcut = "B",
                   .shelf = blockout_shelf,
                   .colour = blockout_colour,
                   .help = "A floor, wall or obstacle. Its position is its centre."}) {}
  [[nodiscard]] PlacedGeometry geometry(const ElementStore& /*elements*/, const Element& box,
                                        GeometrySource& source) const override {
    return stretched(box, source.generated("box", unit_cube));
  }
};
SKULK_TYPE(BoxType, box_type);

struct RampType : BlockType {
  RampType()
      : BlockType({.tag = "ramp",
                   .label = "Ramp",
                   .icon = "ramp",
                   .shortcut = "Shift+R",
                   .shelf = blockout_shelf,
                   .colour = blockout_colour,
                   .help = "A wedge that rises the way it faces."}) {}
  [[nodiscard]] bool rises() const override { return true; }
  [[nodiscard]] PlacedGeometry geometry(const ElementStore& /*elements*/, const Element& ramp,
                                        GeometrySource& source) const override {
    return stretched(ramp, source.generated("ramp", unit_ramp));
  }
};
SKULK_TYPE(RampType, ramp_type);

struct StairsType : BlockType {
  StairsType()
      : BlockType({.tag = "stairs",
                   .label = "Stairs",
                   .icon = "stairs",
                   .shortcut = "Shift+S",
                   .shelf = blockout_shelf,
                   .colour = blockout_colour,
                   .help = "A flight that rises the way it faces."}) {}
  prop::Number riser{this,
                     "riser",
                     {.default_value = "0.2",
                      .unit = "m",
                      .min = 0.02,
                      .max = 100,
                      .help = "The most that one step rises."}};
  [[nodiscard]] bool rises() const override { return true; }
  [[nodiscard]] PlacedGeometry geometry(const ElementStore& elements, const Element& stairs,
                                        GeometrySource& source) const override;
};
SKULK_TYPE(StairsType, stairs_type);

struct CylinderType : BlockType {
  CylinderType()
      : BlockType({.tag = "cylinder",
                   .label = "Cylinder",
                   .icon = "cylinder",
                   .shortcut = "Shift+C",
                   .shelf = blockout_shelf,
                   .colour = blockout_colour,
                   .help = "A column, tower or well."}) {}
  prop::Integer sides{
      this,
      "sides",
      {.default_value = "24", .min = 3, .max = 256, .help = "How many flat sides the cylinder has."}};
  [[nodiscard]] PlacedGeometry geometry(const ElementStore& elements, const Element& cylinder,
                                        GeometrySource& source) const override;
};
SKULK_TYPE(CylinderType, cylinder_type);

struct BallType : BlockType {
  BallType()
      : BlockType({.tag = "ball",
                   .label = "Ball",
                   .icon = "ball",
                   .shelf = blockout_shelf,
                   .colour = blockout_colour,
                   .help = "A bush, a boulder or a treetop."}) {}

  [[nodiscard]] PlacedGeometry geometry(const ElementStore& /*elements*/, const Element& ball,
                                        GeometrySource& source) const override {
    return stretched(ball, source.generated("ball", [] { return unit_ball(10, 6); }));
  }
};
SKULK_TYPE(BallType, ball_type);

struct DoorwayType : PointType {
  DoorwayType()
      : PointType({.tag = "doorway",
                   .label = "Doorway",
                   .icon = "doorway",
                   .shortcut = "Shift+D",
                   .shelf = blockout_shelf,
                   .colour = blockout_colour,
                   .help = "An opening in a wall. With a sill, it is a window."}) {}
  prop::Number width{this,
                     "width",
                     {.default_value = "1.6",
                      .unit = "m",
                      .min = 0.01,
                      .max = 1000,
                      .help = "The width of the opening, along the wall."}};
  prop::Number height{this,
                      "height",
                      {.default_value = "2.4",
                       .unit = "m",
                       .min = 0.01,
                       .max = 1000,
                       .help = "The height of the opening, from its sill to its lintel."}};
  prop::Number sill{this,
                    "sill",
                    {.default_value = "0",
                     .unit = "m",
                     .min = 0,
                     .max = 1000,
                     .help = "How far above the foot of the wall the opening starts."}};
};
SKULK_TYPE(DoorwayType, doorway_type);

struct WallType : ClosableType, SolidType {
  WallType()
      : ClosableType({.tag = "wall",
                      .label = "Wall",
                      .icon = "wall",
                      .shortcut = "Shift+W",
                      .shelf = blockout_shelf,
                      .colour = blockout_colour,
                      .children = {&corner_type, &doorway_type},
                      .help = "A wall along a line, with mitred corners."}) {}
  prop::Height height{this,
                      "height",
                      {.default_value = "3",
                       .unit = "m",
                       .min = 0.01,
                       .max = 1000,
                       .help = "The wall's height above each of its points."}};
  prop::Number thickness{this,
                         "thickness",
                         {.default_value = "0.4",
                          .unit = "m",
                          .min = 0.01,
                          .max = 100,
                          .help = "The wall's thickness. Half lies on each side of its line."}};
  prop::Tint colour{this, "colour", surface_colour_facts()};

  [[nodiscard]] WallPlan plan(const ElementStore& elements, const Element& wall) const;
  [[nodiscard]] PlacedGeometry geometry(const ElementStore& elements, const Element& wall,
                                        GeometrySource& source) const override;
};
SKULK_TYPE(WallType, wall_type);

struct ExtrusionType : LineType, SolidType {
  ExtrusionType()
      : LineType(Form::outline, {.tag = "extrusion",
                                 .label = "Extrusion",
                                 .icon = "extrusion",
                                 .shortcut = "Shift+E",
                                 .shelf = blockout_shelf,
                                 .colour = blockout_colour,
                                 .children = {&corner_type},
                                 .help = "A solid over any outline, such as a terrace or a building."}) {}
  prop::Height height{this,
                      "height",
                      {.default_value = "3",
                       .unit = "m",
                       .min = 0.01,
                       .max = 1000,
                       .help = "The extrusion's height above its lowest point."}};
  prop::Tint colour{this, "colour", surface_colour_facts()};
  [[nodiscard]] PlacedGeometry geometry(const ElementStore& elements, const Element& extrusion,
                                        GeometrySource& source) const override;
};
SKULK_TYPE(ExtrusionType, extrusion_type);

enum class UpAxis : std::uint8_t { y, z };

/// The rotation that makes a model Y-up, given the up axis of its file.
inline Mat4 upright(UpAxis axis) {
  return {rotation_matrix({axis == UpAxis::z ? -90 : 0, 0, 0})};
}

struct PartType : TypeDecl {
  PartType()
      : TypeDecl(
            {.tag = "part",
             .label = "Part",
             .icon = "mesh",
             .help = "What one material or node of a mesh is for. A node's entry overrules a material's."}) {}
  prop::Text material{this, "material", {.help = "The name of a material in the model."}};
  prop::Text node{this, "node", {.help = "The name of a node. It covers the nodes below it too."}};
  prop::Choice<Use> use{
      this,
      "use",
      {.default_value = "both",
       .choices = {"both", "drawn", "solid", "ignored"},
       .help = "Whether this part of the mesh is both drawn and solid, only drawn, only solid, or ignored."}};
};
SKULK_TYPE(PartType, part_type);

struct MeshType : PlacedType, SolidType {
  MeshType()
      : PlacedType({.tag = "mesh",
                    .label = "Mesh",
                    .icon = "mesh",
                    .colour = Colour{0xc7a6f0},
                    .children = {&part_type},
                    .help = "Geometry from a model file."}) {}
  prop::Scale scale{
      this,
      "scale",
      {.default_value = "1", .min = -10'000, .max = 10'000, .help = "Metres for each unit of the file."}};
  prop::File file{
      this, "file", {.of = "models", .required = true, .help = "The model, relative to the project."}};
  prop::Choice<UpAxis> up_axis{
      this,
      "up",
      {.default_value = "y", .choices = {"y", "z"}, .help = "Which of the file's axes points up."}};

  [[nodiscard]] Mat4 transform(const Element& mesh) const {
    return compose(mesh[position], mesh[rotation], mesh[scale]) * upright(mesh[up_axis]);
  }
  [[nodiscard]] PlacedGeometry geometry(const ElementStore& elements, const Element& mesh,
                                        GeometrySource& source) const override;
};
SKULK_TYPE(MeshType, mesh_type);

PartUses part_uses(const ElementStore& elements, const Element& mesh);

}  // namespace skulk
