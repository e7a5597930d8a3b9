#pragma once

#include "core/base/limb.h"
#include "core/import/model.h"

namespace skulk {

/// For each joint of a character, the source skeleton's joint that drives it, or no_joint.
using BoneMap = std::vector<Joint>;

enum class Side : std::uint8_t { middle, left, right };

/// The body part and side that a joint's name suggests, by common rig naming conventions.
struct JointRole {
  std::string_view part;  ///< Such as "spine", "leg" or "foot". Empty for a control, or an unknown name.
  Side side = Side::middle;
  auto operator<=>(const JointRole&) const = default;
};

JointRole role_of(std::string_view name);

/// The named joints that a skin uses, in order. With no skin, the named animated joints and their ancestors.
std::vector<Joint> bones_of(const Model& model);
/// The joint with this name, or no_joint. If several match, one that a skin uses is preferred.
Joint joint_named(const Model& model, std::string_view name);
/// The bones of one part of the body, from the trunk outwards.
std::vector<Joint> bones_in_role(const Model& model, JointRole role);

/// The arm that ends in a "hand", or the leg that ends in a "foot", if the names show one.
std::optional<Limb> limb_of(const Model& model, JointRole end);

/// "walk-right" for "walk-left". A name without either word stays as it is.
std::string with_sides_swapped(std::string name);
/// For each joint, the one on the other side, or itself. Names say which side, and `rest`, which faces +Z,
/// which joint.
std::vector<Joint> twins_in(const Skeleton& skeleton, std::span<const Mat4> rest);
/// Whether the joints that are called left lie on the right of `rest`, which faces +Z.
bool has_swapped_sides(const Skeleton& skeleton, std::span<const Mat4> rest);

/// Pairs bones that have the same name, and then those that have the same role. Morph targets go by name.
BoneMap guess_bone_map(const Model& character, const Model& source);

}  // namespace skulk
