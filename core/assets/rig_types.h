#pragma once

#include "core/assets/solid_types.h"

namespace skulk {

// The elements of an animation file that are about its skeleton and its meshes.

/// Base for elements that name a model file, with the rotation that makes it Y-up and facing +Z.
struct RigFileType : TypeDecl {
  using TypeDecl::TypeDecl;
  prop::File model{this, "model", {.of = "models", .required = true, .help = "A glTF or FBX file."}};
  prop::Choice<UpAxis> up_axis{
      this, "up", {.default_value = "y", .choices = {"y", "z"}, .help = "The axis that is up in the file."}};
  prop::Number turn{this,
                    "turn",
                    {.default_value = "0",
                     .unit = "°",
                     .min = -360,
                     .max = 360,
                     .help = "The rotation about the up axis that makes the model face +Z."}};

  [[nodiscard]] Mat4 standing(const Element& file) const {
    return Mat4(rotation_matrix({0, file[turn], 0})) * upright(file[up_axis]);
  }
};

struct BoneType : TypeDecl {
  BoneType()
      : TypeDecl({.tag = "bone",
                  .label = "Bone pair",
                  .icon = "joint",
                  .help = "Corrects the bone map that is guessed from the names."}) {}
  prop::Member joint{this, "joint", {.of = "joint", .required = true, .help = "A joint of the character."}};
  prop::Member from{this,
                    "from",
                    {.of = "source joint",
                     .help = "The source joint whose movement the character's joint copies. Without one, the "
                             "joint stays in its rest pose."}};
};
SKULK_TYPE(BoneType, bone_type);

struct RestTurnType : TypeDecl {
  RestTurnType()
      : TypeDecl(
            {.tag = "rest",
             .label = "Rest pose turn",
             .icon = "rotate",
             .help =
                 "Turns a joint of the character, and those below it, to match the source's rest pose."}) {}
  prop::Member joint{this, "joint", {.of = "joint", .required = true, .help = "A joint of the character."}};
  prop::Rotation rotation{
      this,
      "rotation",
      {.default_value = "0 0 0", .unit = "°", .help = "The turn, about the character's axes."}};
};
SKULK_TYPE(RestTurnType, rest_turn_type);

struct SourceType : RigFileType {
  SourceType()
      : RigFileType({.tag = "source",
                     .label = "Clip source",
                     .icon = "import",
                     .children = {&bone_type, &rest_turn_type},
                     .help = "Another file that clips come from. Its skeleton may differ."}) {}
  prop::Id id{this, "id", {.required = true, .help = "The name that clips use to refer to this source."}};
  enum class Sides : std::uint8_t { guessed, as_named, swapped };
  prop::Choice<Sides> sides{
      this,
      "sides",
      {.default_value = "guessed",
       .choices = {"guessed", "as-named", "swapped"},
       .help = "Whether the character's left joints follow the source's left ones, or its right. The guess "
               "swaps them if only one of the two skeletons has its left on its right."}};
  prop::Flag foot_goals{this,
                        "foot_goals",
                        {.default_value = "false",
                         .help = "Bends the legs so that the feet go where the source's do. Use it if the "
                                 "feet float, sink or cross."}};
  prop::Flag hand_goals{this,
                        "hand_goals",
                        {.default_value = "false",
                         .help = "Bends the arms so that the hands go where the source's do. Use it if two "
                                 "hands should meet, as on a weapon."}};
};
SKULK_TYPE(SourceType, source_type);

struct LookType : TypeDecl {
  LookType()
      : TypeDecl({.tag = "look",
                  .label = "Look",
                  .icon = "eye",
                  .colour = Colour{0x7fb2ff},
                  .help = "Lets the LookAt node turn the head."}) {}
  prop::Member joint{
      this, "joint", {.of = "joint", .required = true, .help = "The head joint, which LookAt turns."}};
  prop::Integer joints{this,
                       "joints",
                       {.default_value = "2",
                        .min = 1,
                        .max = 8,
                        .help = "How many joints share the turn, from the head down."}};
  prop::Number sideways{this,
                        "sideways",
                        {.default_value = "75",
                         .unit = "°",
                         .min = 0,
                         .max = 170,
                         .help = "How far the head can turn to each side."}};
  prop::Number vertical{this,
                        "vertical",
                        {.default_value = "40",
                         .unit = "°",
                         .min = 0,
                         .max = 85,
                         .help = "How far the head can tilt up or down."}};
  prop::Number rate{this,
                    "rate",
                    {.default_value = "300",
                     .unit = "°/s",
                     .min = 1,
                     .max = 10'000,
                     .help = "How quickly the head turns to follow its target."}};
};
SKULK_TYPE(LookType, look_type);

struct LegType : TypeDecl {
  LegType()
      : TypeDecl({.tag = "leg",
                  .label = "Leg",
                  .icon = "foot",
                  .colour = Colour{0x7bd34f},
                  .help = "Bends the two bones above a foot to keep it on stairs and slopes, and in its "
                          "place while it bears weight."}) {}
  prop::Member joint{this, "joint", {.of = "joint", .required = true, .help = "The foot joint of this leg."}};
  prop::Member knee{
      this,
      "knee",
      {.of = "joint",
       .help = "The joint that bends, if that is not the one above the foot, as on an animal or an IK rig."}};
  prop::Member hip{
      this, "hip", {.of = "joint", .help = "The top of the leg, if that is not the joint above the knee."}};
  prop::Number reach{
      this,
      "reach",
      {.default_value = "0.35",
       .unit = "m",
       .min = 0.01,
       .max = 10,
       .help = "How far above or below the character's own ground level the foot can be planted."}};
};
SKULK_TYPE(LegType, leg_type);

struct SocketType : TypeDecl {
  SocketType()
      : TypeDecl({.tag = "socket",
                  .label = "Socket",
                  .icon = "socket",
                  .colour = Colour{0xffe45c},
                  .help = "A place on a joint that holds a model, or that a level's object can follow."}) {}
  prop::Id id{this, "id", {.required = true, .help = "The name that objects use to attach to this socket."}};
  prop::Member joint{
      this, "joint", {.of = "joint", .required = true, .help = "The joint that the socket is attached to."}};
  prop::Offset offset{
      this,
      "offset",
      {.default_value = "0 0 0",
       .unit = "m",
       .help = "The socket's offset from its joint, along the character's axes in the rest pose."}};
  prop::Rotation rotation{this,
                          "rotation",
                          {.default_value = "0 0 0",
                           .unit = "°",
                           .help = "The socket's rotation when the character is in its rest pose."}};
  prop::File model{
      this,
      "model",
      {.label = "Holds",
       .of = "models",
       .help = "A model that sits on the socket. An archetype carries it if its Wears names the socket."}};
  prop::Number scale{this,
                     "scale",
                     {.default_value = "1",
                      .unit = "×",
                      .min = 1e-6,
                      .max = 1e6,
                      .help = "The size of the model that it holds, over the size that its file gives."}};
};
SKULK_TYPE(SocketType, socket_type);

struct ExtraType : TypeDecl {
  ExtraType()
      : TypeDecl({.tag = "extra",
                  .label = "Optional part",
                  .icon = "extra",
                  .colour = Colour{0xe8785a},
                  .help = "A mesh of the model that is shown only on the archetypes that wear it."}) {}
  prop::Member part{
      this,
      "part",
      {.of = "part", .required = true, .help = "The model's node that holds the optional part's mesh."}};
  prop::Flag shown{this,
                   "shown",
                   {.label = "In preview",
                    .default_value = "false",
                    .help = "Whether the animation editor's preview shows this optional part."}};
};
SKULK_TYPE(ExtraType, extra_type);

}  // namespace skulk
