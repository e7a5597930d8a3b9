#include "editors/model/animation/preview_drags.h"

#include "core/assets/lookup.h"
#include "editors/model/import/animation_members.h"
#include "runtime/systems/pose/poser.h"

namespace skulk {

namespace {

Handle rest_turn_of(const Project& project, Handle source, const std::string& joint) {
  const std::vector<Handle> turns = children_of(project, source, rest_turn_type);
  const auto found =
      std::ranges::find(turns, joint, [&](Handle each) { return project[each][rest_turn_type.joint]; });
  return found == turns.end() ? Handle::none : *found;
}

/// Of a joint and all those above it, together.
Mat3 whole_rest_turn(const Project& project, Handle source, const Skeleton& skeleton, Joint joint) {
  if (joint == no_joint) return Mat3(1);
  const Handle own = rest_turn_of(project, source, skeleton.names[joint]);
  return whole_rest_turn(project, source, skeleton, skeleton.parents[joint]) *
         rotation_matrix(own == Handle::none ? Vec3(0) : project[own][rest_turn_type.rotation]);
}

}  // namespace

const Character::Source* selected_source(const AnimationSession& session) {
  const std::vector<Character::Source>& sources = session.character().sources;
  const auto found = std::ranges::find(sources, session.selected_member(), &Character::Source::element);
  return found == sources.end() ? nullptr : &*found;
}

std::optional<Gizmo> preview_gizmo(const AnimationSession& session, const Camera& camera,
                                   std::span<const Mat4> joints) {
  const Project& project = session.bench.project;
  const AnimationDef& animation = session.character().def;
  const Handle member = session.selected_member();
  if (selected_source(session) != nullptr && session.options.rest_poses && !session.chosen_joints.empty()) {
    const Joint joint = session.chosen_joints.back();
    return Gizmo::at(camera, origin_of(joints[joint]),
                     whole_rest_turn(project, member, animation.skeleton, joint),
                     std::array{Gizmo::Shape::ring});
  }
  const Index socket = member != Handle::none && project.type_of(member) == &socket_type
                           ? index_by_id(animation.sockets, project[member].id())
                           : no_index;
  if (socket == no_index) return std::nullopt;
  const Mat4 place = socket_in(animation.sockets[socket], joints);
  return Gizmo::at(camera, origin_of(place), Mat3(place), std::array{Gizmo::Shape::axis, Gizmo::Shape::ring});
}

std::unique_ptr<Drag> drag_preview_gizmo(AnimationSession& session, const Gizmo& gizmo, Gizmo::Part part,
                                         const Pointer& start) {
  session.set_playing(false);
  History& history = session.bench.history;
  const Handle member = session.selected_member();
  if (part.shape == Gizmo::Shape::axis) {
    const Vec3 grabbed = gizmo.locate(part, start).value_or(Vec3(0));
    return std::make_unique<EditDrag>(
        history, "Move socket", [=, reached = grabbed](Transaction& edit, const Pointer& pointer) mutable {
          reached = gizmo.locate(part, pointer).value_or(reached);
          const Element& socket = edit.project()[member];
          const Vec3 offset = socket[socket_type.offset] +
                              rotation_matrix(socket[socket_type.rotation]) * (reached - grabbed);
          edit.set(member, socket_type.offset, glm::round(offset * 1000.0F) / 1000.0F);
          return fmt::format("{:.1f} cm", 100 * (reached - grabbed)[part.axis]);
        });
  }
  // Empty for a socket.
  const std::string joint = selected_source(session) != nullptr
                                ? session.character().def.skeleton.names[session.chosen_joints.back()]
                                : "";
  const float grabbed = gizmo.angle_at(part, start).value_or(0);
  return std::make_unique<EditDrag>(
      history, joint.empty() ? "Turn socket" : "Turn rest pose",
      [=, reached = grabbed](Transaction& edit, const Pointer& pointer) mutable {
        reached = gizmo.angle_at(part, pointer).value_or(reached);
        Vec3 turn{};
        turn[part.axis] = snap(wrap_degrees(reached - grabbed), pointer.control ? 15 : 1);
        Handle holder = joint.empty() ? member : rest_turn_of(edit.project(), member, joint);
        if (holder == Handle::none) holder = insert_member(edit, member, rest_turn_type, {{"joint", joint}});
        const prop::Rotation& rotation = joint.empty() ? socket_type.rotation : rest_turn_type.rotation;
        const Vec3 degrees =
            rotation_degrees(rotation_matrix(edit.project()[holder][rotation]) * rotation_matrix(turn));
        edit.set(holder, rotation, glm::round(degrees * 10.0F) / 10.0F + 0.0F);
        return format_number(turn[part.axis]) + "°";
      });
}

}  // namespace skulk
