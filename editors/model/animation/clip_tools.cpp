#include "editors/model/animation/clip_tools.h"

#include "core/assets/animation_lookup.h"
#include "core/assets/lookup.h"
#include "core/editing/naming.h"
#include "core/import/bone_map.h"

namespace skulk {

namespace {

/// A clip's moving part, without the frame that it holds at the end.
struct Span {
  Span(const Project& project, const Character& character, Handle clip)
      : start(project[clip][clip_type.start]),
        length(duration_of(character, clip) - project[clip][clip_type.hold]),
        is_reversed(project[clip][clip_type.reverse]) {}

  [[nodiscard]] float in_file(float time) const {
    time = std::clamp(time, 0.0F, length);
    return snap(start + (is_reversed ? length - time : time), 0.001F);
  }

  float start;
  float length;
  bool is_reversed;
};

void cut(Transaction& edit, Handle clip, const Span& span, float time, bool keeps_the_start) {
  const Project& project = edit.project();
  time = std::min(time, span.length);
  edit.set(clip, keeps_the_start != span.is_reversed ? clip_type.end : clip_type.start, span.in_file(time));
  if (keeps_the_start) edit.set(clip, clip_type.hold, 0.0F);
  for (const Handle moment : std::vector(project[clip].children)) {
    const float from = project[moment][notify_type.time];
    const bool is_window = project.type_of(moment) == &window_type;
    const float to = from + (is_window ? project[moment][window_type.length] : 0);
    if (keeps_the_start ? from >= time : is_window ? to <= time : from < time) {
      edit.remove(moment);
      continue;
    }
    const Vec2 kept =
        keeps_the_start ? Vec2(from, std::min(to, time)) : Vec2(std::max(from, time), to) - time;
    edit.set(moment, notify_type.time, snap(kept.x, 0.001F));
    if (is_window) edit.set(moment, window_type.length, snap(kept.y - kept.x, 0.001F));
  }
}

void add_copies(Workbench& bench, std::string label, std::span<const Handle> clips,
                const std::function<Handle(Transaction&, Handle)>& copy) {
  std::vector<Handle> copies;
  bench.history.apply(std::move(label), [&](Transaction& edit) {
    for (const Handle clip : clips) copies.push_back(copy(edit, clip));
  });
  bench.selection.set(copies);
}

}  // namespace

float duration_of(const Character& character, Handle clip) {
  const auto found = std::ranges::find(character.clips, clip);
  return found == character.clips.end()
             ? 0
             : character.def.clips[static_cast<std::size_t>(found - character.clips.begin())].duration();
}

Handle insert_clip_copy(Transaction& edit, Handle clip, const std::string& id) {
  const Project& project = edit.project();
  const Handle animation = project[clip].parent;
  const std::string free_id = numbered_id(id, IdIndex(project, members_of(project, animation, "motion")));
  const std::string take = project[clip].given(clip_type.take).value_or(std::string(project[clip].id()));
  const std::vector<Handle>& siblings = project[animation].children;
  const Handle copy = edit.insert_copy(
      animation, static_cast<std::size_t>(std::ranges::find(siblings, clip) - siblings.begin()) + 1,
      project.elements(), clip);
  edit.set(copy, clip_type.id, free_id);
  edit.set(copy, clip_type.take, take);
  return copy;
}

void trim_clip(Workbench& bench, const Character& character, Handle clip, float time, bool keeps_the_start) {
  const Span span(bench.project, character, clip);
  bench.history.apply("Trim clip", [&](Transaction& edit) { cut(edit, clip, span, time, keeps_the_start); });
}

void split_clip(Workbench& bench, const Character& character, Handle clip, float time) {
  const Span span(bench.project, character, clip);
  add_copies(bench, "Split clip", {&clip, 1}, [&](Transaction& edit, Handle first) {
    const Handle second = insert_clip_copy(edit, first, std::string(bench.project[first].id()));
    cut(edit, first, span, time, true);
    cut(edit, second, span, time, false);
    return second;
  });
}

Handle insert_held_frame(Transaction& edit, const Character& character, Handle clip, float time,
                         const std::string& id) {
  const float in_file = Span(edit.project(), character, clip).in_file(time);
  const Handle pose = insert_clip_copy(edit, clip, id);
  for (const Handle moment : std::vector(edit.project()[pose].children)) edit.remove(moment);
  for (const prop::Number* end : {&clip_type.start, &clip_type.end}) edit.set(pose, *end, in_file);
  edit.set(pose, clip_type.hold, 1.0F);
  return pose;
}

void add_held_frame(Workbench& bench, const Character& character, Handle clip, float time) {
  add_copies(bench, "Hold frame", {&clip, 1}, [&](Transaction& edit, Handle whole) {
    return insert_held_frame(edit, character, whole, time, fmt::format("{}-pose", bench.project[whole].id()));
  });
}

void add_mirrored_clips(Workbench& bench, std::span<const Handle> clips) {
  const Project& project = bench.project;
  add_copies(bench, "Mirror clips", clips, [&](Transaction& edit, Handle clip) {
    const std::string id(project[clip].id());
    const Handle copy = insert_clip_copy(
        edit, clip, with_sides_swapped(id) != id ? with_sides_swapped(id) : id + "-mirrored");
    edit.set(copy, clip_type.mirror, !project[clip][clip_type.mirror]);
    for (const Handle marker : children_of(project, copy, foot_marker_type))
      edit.set(marker, foot_marker_type.name, with_sides_swapped(project[marker][foot_marker_type.name]));
    return copy;
  });
}

void add_reversed_clips(Workbench& bench, const Character& character, std::span<const Handle> clips) {
  const Project& project = bench.project;
  std::map<Handle, float> lengths;
  for (const Handle clip : clips) lengths[clip] = Span(project, character, clip).length;
  add_copies(bench, "Reverse clips", clips, [&](Transaction& edit, Handle clip) {
    const Handle copy = insert_clip_copy(edit, clip, fmt::format("{}-reversed", project[clip].id()));
    edit.set(copy, clip_type.reverse, !project[clip][clip_type.reverse]);
    for (const Handle moment : project[copy].children) {
      const float end = project[moment][notify_type.time] +
                        (project.type_of(moment) == &window_type ? project[moment][window_type.length] : 0);
      edit.set(moment, notify_type.time, snap(std::max(0.0F, lengths[clip] - end), 0.001F));
    }
    return copy;
  });
}

void fix_loops(Workbench& bench, const Character& character, std::span<const Handle> clips) {
  std::map<Handle, float> seconds;
  for (const Handle clip : clips)
    seconds[clip] = snap(std::min(0.3F, duration_of(character, clip) / 3), 0.01F);
  bench.history.apply("Fix loop", [&](Transaction& edit) {
    for (const auto& [clip, easing] : seconds) {
      edit.set(clip, clip_type.loop, true);
      edit.set(clip, clip_type.close_loop, easing);
    }
  });
}

}  // namespace skulk
