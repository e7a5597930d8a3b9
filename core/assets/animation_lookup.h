#pragma once

#include "core/assets/animation_types.h"
#include "core/assets/project.h"

namespace skulk {

// Finding the parts of an animation file.

/// Whether an element of this type is what a property names, whose `of` is given. A motion is a clip or a
/// blend.
bool is_member(const TypeDecl* type, std::string_view of);

/// In file order.
std::vector<Handle> members_of(const Project& project, Handle animation, std::string_view of);

/// The first with this id, or Handle::none.
Handle member_named(const Project& project, Handle animation, std::string_view of, std::string_view id);

/// The roots of the animation files that can be read.
std::vector<Handle> animations_of(const Project& project);

/// The root of the readable animation file at a path, or Handle::none.
Handle animation_at(const Project& project, std::string_view path);

/// The root of an animation's chart, or Handle::none.
Handle director_of(const Project& project, Handle animation);

/// The names in a `wears`.
std::vector<std::string_view> extras_in(std::string_view wears);

/// The object that follows a socket and takes this one along: itself, or an instance that it is a part of.
/// Handle::none if there is none.
Handle follower_of(const Project& project, Handle object);

}  // namespace skulk
