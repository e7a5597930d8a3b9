#include "editors/compiler/level/animation_check.h"

#include "core/assets/animation_lookup.h"
#include "core/assets/archetype_rows.h"
#include "core/assets/chart_types.h"
#include "core/assets/markup_types.h"
#include "editors/compiler/level/animation_binding.h"
#include "editors/compiler/project/property_check.h"
#include "runtime/systems/nodes/play_clip.h"

namespace skulk {

namespace {

template <class Def>
std::vector<std::string_view> ids_in(const std::vector<Def>& list) {
  std::vector<std::string_view> ids;
  for (const Def& each : list) ids.emplace_back(each.id);
  return ids;
}

/// A brain may serve several animations, so what one lacks is only a warning.
void check_names_in_brain(Report& report, const BrainSources& brain, const Character* character,
                          std::string_view who) {
  const Project& project = report.project;
  for (const Handle part : brain.parts) {
    const TypeDecl* type = part == Handle::none ? nullptr : project.type_of(part);
    const auto* node = dynamic_cast<const nodes::PlayClip*>(type);
    const std::string name = node != nullptr  ? project[part][node->clip]
                             : is_state(type) ? project[part][state_type.play]
                                              : "";
    if (name.empty() || braced_key(name)) continue;
    if (character == nullptr) {
      report.warning(part, "{} runs this, and has no animation to play {}; give it one", who,
                     in_quotes(name));
      continue;
    }
    const std::string& file = project.document_of(character->root).path;
    const Index motion = index_by_id(character->def.motions, name);
    if (member_named(project, character->root, "motion", name) == Handle::none)
      report.warning(part, "{} has no clip or blend {}; {}", file, in_quotes(name),
                     suggest(name, ids_in(character->def.motions), "add it there, or name another"));
    const std::string until = node != nullptr && motion != no_index ? project[part][node->until] : "";
    if (until.empty() || braced_key(until)) continue;
    if (const std::vector<std::string>& notifies = character->def.motions[motion].notifies;
        std::ranges::count(notifies, until) == 0)
      report.warning(part, "{} in {} has no notify {}; {}", in_quotes(name), file, in_quotes(until),
                     suggest(until, std::vector<std::string_view>(notifies.begin(), notifies.end()),
                             "add it on the clip's timeline"));
  }
}

/// Reports a file that is there, but of another kind.
void check_kind(Report& report, Handle holder, const prop::File& property, DocumentKind kind,
                std::string_view extension) {
  const std::string path = report.project[holder][property];
  const Document* document = report.project.document(path);
  if (document != nullptr && document->kind == kind) {
    report.readable(*document);
  } else if (std::error_code error; !path.empty() && is_regular_file(report.project.folder() / path, error)) {
    report.error(holder, "{} is not its kind of file; name an {} file in the animations folder",
                 in_quotes(path), extension);
  }
}

/// The least and greatest speeds of the moving clips in the usual blend, at a body's height. Zero if it is
/// not paced.
Vec2 clip_speeds(const AnimationDef& animation, float height) {
  const Index usual = animation.layers.empty() ? no_index : animation.layers[0].usual.index;
  if (usual == no_index || animation.motions[usual].is_paced == 0) return {};
  Vec2 range{};
  for (const Vec2 point : animation.motions[usual].space.points) {
    if (const float speed = glm::length(point) * height / animation.height; speed > 0)
      range = {range.x == 0 ? speed : std::min(range.x, speed), std::max(range.y, speed)};
  }
  return range;
}

void check_speed(Report& report, Handle holder, const Character& character) {
  /// A paced blend goes no faster than this, with its longest stride at its quickest pace.
  constexpr float most_stretch = 3.9F;
  const BodyProperties& body = archetype_type.body;
  const Element row = with_inherited(report.project, holder);
  const Handle giver = giver_of(report.project, holder, body.speed.name);
  if (const float fastest = clip_speeds(character.def, row[body.height]).y;
      fastest > 0 && row[body.speed] > most_stretch * fastest)
    report.warning(giver != Handle::none ? giver : holder,
                   "its speed is {} m/s, and its fastest clip goes {:.1f} m/s, so its feet cannot keep up; "
                   "lower the speed, or add a faster clip",
                   format_number(row[body.speed]), fastest);
}

}  // namespace

std::string speed_warning(const Project& project, const Character& character, Handle archetype) {
  /// Beyond this, a clip that is paced to fit looks hurried or dreamy.
  constexpr float most_stretch = 1.6F;
  const Element row = with_inherited(project, archetype);
  const float speed = row[archetype_type.body.speed];
  const Vec2 range = clip_speeds(character.def, row[archetype_type.body.height]);
  if (speed == 0 || range.y == 0 || (speed * most_stretch >= range.x && speed <= range.y * most_stretch))
    return "";
  return fmt::format(
      "Its speed of {} m/s suits none of the clips, which at its height go at {:.1f} to {:.1f} m/s.",
      format_number(speed), range.x, range.y);
}

void check_animation(Report& report, Handle animation, ModelLibrary& models) {
  const Project& project = report.project;
  check_element(report, animation, {});
  check_kind(report, animation, animation_type.chart, DocumentKind::chart, ".scxml");
  for (const std::string_view of : {"motion", "source", "parameter", "layer", "socket"}) {
    const std::vector<Handle> members = members_of(project, animation, of);
    check_unique_ids(report, members, IdIndex(project, members));
  }
  std::ranges::copy(models.characters.get(project, animation)->problems,
                    std::back_inserter(report.diagnostics));
}

void check_animation_binding(Report& report, Handle holder, const BrainSources& brain, ModelLibrary& models) {
  const Project& project = report.project;
  const BodyProperties& body = archetype_type.body;
  const Handle giver = giver_of(project, holder, body.animation.name);
  if (giver != Handle::none) check_kind(report, giver, body.animation, DocumentKind::animation, ".anim");
  const auto character = models.characters.get(project, animation_for(project, holder));
  if (character ? !character->model : giver != Handle::none) return;
  check_names_in_brain(report, brain, character.get(), describe(project, holder));
  if (!character) return;
  check_speed(report, holder, *character);
  const std::vector<std::string_view> extras(character->extras.begin(), character->extras.end());
  for (const std::string wears = project[holder][body.wears];
       const std::string_view name : extras_in(wears)) {
    if (!character->extras.contains(name))
      report.warning(holder, "its animation has no extra {}; {}", in_quotes(name),
                     suggest(name, extras, "add it there, or name another"));
  }
}

void check_animations(Report& report, std::span<const BrainSources> brains, ModelLibrary& models) {
  const Project& project = report.project;
  for (const Handle animation : animations_of(project)) {
    check_animation(report, animation, models);
    const auto character = models.characters.get(project, animation);
    const auto director =
        std::ranges::find(brains, BrainRecipe::of_director(project, animation), &BrainSources::recipe);
    if (director != brains.end() && character->model)
      check_names_in_brain(report, *director, character.get(), "");
  }
  for (const Handle row : archetypes_of(project)) {
    Report ignored(project);
    const auto brain =
        std::ranges::find(brains, BrainRecipe::of_archetype(ignored, row), &BrainSources::recipe);
    if (brain != brains.end()) check_animation_binding(report, row, *brain, models);
  }
}

std::optional<std::pair<Handle, Index>> carrier_of(Report& report, Handle follower, const IdIndex& objects,
                                                   ModelLibrary& models) {
  const Project& project = report.project;
  const Handle carrier = objects.find(project[follower][agent_type.follows]);
  if (carrier == Handle::none) return std::nullopt;
  const bool is_actor = dynamic_cast<const ActorType*>(project.type_of(carrier)) != nullptr;
  const auto character = is_actor ? models.characters.get(project, animation_for(project, carrier)) : nullptr;
  const std::string name = project[follower][agent_type.socket];
  if (!character) {
    report.error(
        follower,
        "{} has no animation, and so no socket; follow an agent that has one, a mover or an animated prop",
        describe(project, carrier));
  } else if (follower_of(project, carrier) != Handle::none) {
    report.error(follower, "{} is carried itself; follow one that is not", describe(project, carrier));
  } else if (const Index socket = name.empty() && !character->def.sockets.empty()
                                      ? 0
                                      : index_by_id(character->def.sockets, name);
             socket != no_index) {
    return std::pair{carrier, socket};
  } else if (character->model) {
    report.error(follower, "{} has no socket{}; {}", project.document_of(character->root).path,
                 name.empty() ? "" : ' ' + in_quotes(name),
                 suggest(name, ids_in(character->def.sockets), "add one there"));
  }
  return std::nullopt;
}

}  // namespace skulk
