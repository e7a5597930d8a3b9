#pragma once

#include "core/assets/animation_types.h"
#include "core/assets/project.h"

namespace skulk {

// Finding the parts of an animation file.

/// Whether `type` is the kind of animation element that a property's `of` asks for, such as "socket".
/// "motion" matches both clips and blends.
bool is_member(const TypeDecl* type, std::string_view of);

/// The animation's elements of the kind `of`, in file order.
std::vector<Handle> members_of(const Project& project, Handle animation, std::string_view of);

/// The animation's first element of the kind `of` with this id, or Handle::none.
Handle member_named(const Project& project, Handle animation, std::string_view of, std::string_view id);

/// The roots of the animation files that can be read.
std::vector<Handle> animations_of(const Project& project);

/// The root of the readable animation file at a path, or Handle::none.
Handle animation_at(const Project& project, std::string_view path);

/// The root of an animation's chart, or Handle::none.
Handle director_of(const Project& project, Handle animation);

/// Splits the value of a `wears` property into the names of optional mesh parts.
std::vector<std::string_view> extras_in(std::string_view wears);

/// The object, or its nearest ancestor (such as a prefab instance), that has a `follows` property.
/// Handle::none if the object is not attached to anything.
Handle follower_of(const Project& project, Handle object);

}  // namespace skulk
