#include "editors/model/level/timelines.h"

#include "core/assets/level_types.h"
#include "editors/compiler/level/camera_compiler.h"
#include "editors/compiler/level/cinematics_compiler.h"

namespace skulk {

Handle timed_object(const LevelSession& level) {
  const Handle object = level.selected_object();
  const TypeDecl* type = object == Handle::none ? nullptr : level.project.type_of(object);
  return traits_of(type).has_timeline ? object : Handle::none;
}

float seconds_of_object(const Project& project, Handle object) {
  if (project.type_of(object) == &rail_type) return project[object][rail_type.seconds];
  if (project.type_of(object) == &sequence_type) return seconds_of_sequence(project, object);
  return static_cast<float>(seconds_in(compile_track(project, object).duration));
}

std::vector<const TimedType*> timed_types_of(const Project& project, Handle object) {
  std::vector<const TimedType*> types;
  for (const TypeDecl* child : project.type_of(object)->facts.children) {
    if (const auto* timed = dynamic_cast<const TimedType*>(child)) types.push_back(timed);
  }
  return types;
}

std::vector<Handle> timed_parts_of(const Project& project, Handle object) {
  std::vector<Handle> parts = project[object].children;
  std::erase_if(
      parts, [&](Handle part) { return dynamic_cast<const TimedType*>(project.type_of(part)) == nullptr; });
  return parts;
}

Handle add_timed_part(Transaction& edit, Handle object, const TimedType& type, float seconds) {
  const Project& project = edit.project();
  const std::vector<Handle> parts = timed_parts_of(project, object);
  const auto later =
      std::ranges::find_if(parts, [&](Handle part) { return project[part][type.at] > seconds; });
  const Handle added = edit.insert(
      object, later == parts.end() ? Transaction::at_end : project.elements().index_in_parent(*later),
      type.facts.tag);
  edit.set(added, type.at, seconds);
  if (&type == &pose_type && later != parts.begin()) {
    edit.set(added, pose_type.offset, project[*(later - 1)][pose_type.offset]);
    edit.set(added, pose_type.rotation, project[*(later - 1)][pose_type.rotation]);
  }
  return added;
}

ScrubbedTrack scrubbed_track(const LevelSession& level) {
  const Project& project = level.project;
  const Handle track = level.play == nullptr ? timed_object(level) : Handle::none;
  if (track == Handle::none || dynamic_cast<const TrackType*>(project.type_of(track)) == nullptr) return {};
  ScrubbedTrack scrubbed{
      .shift = compile_track(project, track)
                   .shift_at(std::min(level.playhead / seconds_of_object(project, track), 1.0F))};
  for (const Handle user : level.scene.users_of(track)) {
    if (project[user][box_type.follows] != project[track].id()) continue;
    for (const Handle part : project.elements().subtree(user)) scrubbed.followers.insert(part);
  }
  return scrubbed;
}

}  // namespace skulk
