#pragma once

#include <string>

#include "core/base/colour.h"
#include "core/base/polygon.h"
#include "core/schema/choices.h"
#include "core/storage/type_info.h"
#include "runtime/data/base/ref.h"
#include "runtime/data/base/tags.h"
#include "runtime/data/base/upright_box.h"
#include "runtime/data/definitions/movement_def.h"
#include "runtime/data/definitions/query_def.h"

namespace skulk {

// The definitions of gameplay.

struct AttributeDef {
  std::string id;
  float least = 0;
  float most = 0;
  float start = 0;         ///< It is kept within each archetype's range.
  float regeneration = 0;  ///< A second.
  Step delay = 0;          ///< From a loss until it regenerates.
  Colour colour{};
  std::uint8_t is_vital = 0;
  std::uint8_t has_meter = 0;
  SKULK_FIELDS(id, least, most, start, regeneration, delay, colour, is_vital, has_meter)
};

struct EffectDef {
  std::string id;
  OptionalRef<AttributeDef> attribute;
  float change = 0;
  float rate = 0;
  float speed = 1;
  Step duration = 0;
  Colour colour{};
  SKULK_FIELDS(id, attribute, change, rate, speed, duration, colour)
};

struct LineDef {
  std::string topic;
  std::string text;
  OptionalRef<InternedName> sound;
  Step duration = 0;
  SKULK_FIELDS(topic, text, sound, duration)
};

/// The clock that scripts read for daily schedules.
struct DayCycle {
  float start_hour = 12;
  float seconds = 1440;  ///< How long a whole day takes. Zero stops the clock.
  SKULK_FIELDS(start_hour, seconds)
};

struct Separation {
  float space = 0;
  float acceptance = 180;  ///< Degrees.
  float weight_radius = 0;
  SKULK_FIELDS(space, acceptance, weight_radius)
};

/// An archetype's part in the rules.
struct ArchetypeTraits {
  Tags tags = 0;
  OptionalRef<SenseDef> senses;
  Ref<InternedName> squad;
  std::array<float, max_attributes> most{};
  OptionalRef<EffectDef> aura;
  float aura_radius = 0;
  Tags aura_targets = 0;
  float footsteps = 0;
  float crouch_height = 0;
  std::uint8_t opens_doors = 1;
  std::uint8_t is_solid = 1;
  std::uint8_t is_invulnerable = 0;
  Step patience = 3 * steps_per_second;
  float crowd_cost = 0;
  std::int16_t priority = 0;  ///< The lower makes way for the higher.
  Separation separation;
  OptionalRef<MotionDef> dying;
  OptionalRef<MovementDef>
      movement;      ///< With one, it is swept through the solids rather than kept to the navmesh.
  Tags friends = 0;  ///< Its faction and that faction's allies, or else its own tags.
  Tags enemies = 0;  ///< Those that its faction or its senses take as targets.
  Index rank = 0;
  Step downed = 0;  ///< How long it can be revived for.
  Step corpse = 0;  ///< How long it then lies, to be found.
  SKULK_FIELDS(tags, senses, squad, most, aura, aura_radius, aura_targets, footsteps, crouch_height,
               opens_doors, is_solid, is_invulnerable, patience, crowd_cost, priority, separation, dying,
               movement, friends, enemies, rank, downed, corpse)

  [[nodiscard]] bool is_friend_of(const ArchetypeTraits& other) const {
    return (friends & other.tags) != 0 && !is_enemy_of(other);
  }
  [[nodiscard]] bool is_enemy_of(const ArchetypeTraits& other) const { return (enemies & other.tags) != 0; }
};

/// The first three can be amiss.
struct UseDef {
  std::string prompt;  ///< Empty if the player cannot use it.
  std::string clip;
  Step duration = 0;
  Index slots = 1;
  OptionalRef<EffectDef> effect;
  std::uint8_t has_approach = 0;
  Vec3 approach{};
  SKULK_FIELDS(prompt, clip, duration, slots, effect, has_approach, approach)
};

/// An object with a state. On means open for a door, lit for a light, and there for loot and obstacles.
struct PropDef {
  Ref<InternedName> id;
  PropKind kind = PropKind::usable;
  Vec3 position{};  ///< The middle of its base.
  float yaw = 0;
  Vec3 size{};  ///< Of a link, the way to its other end.
  std::uint8_t starts_on = 0;
  std::uint8_t usual_state = 0;  ///< Guards notice it in the other.
  std::uint8_t is_two_way = 0;   ///< Of a link.
  std::uint8_t starts_locked = 0;
  float muffling = 0;
  OptionalRef<AttachmentDef> attachment;
  OptionalRef<InternedName> sound;
  UseDef use;
  float width = 0;  ///< Of a link.
  SKULK_FIELDS(id, kind, position, yaw, size, starts_on, usual_state, is_two_way, starts_locked, muffling,
               attachment, sound, use, width)
  SKULK_FORMERLY({"usual_state", "expected"})
  static const FormerShape former_shape;

  [[nodiscard]] bool is_barrier() const { return kind == PropKind::door || kind == PropKind::obstacle; }

  [[nodiscard]] UprightBox box() const { return {position, yaw, size}; }
};

/// What one of Definitions::zones does.
struct ZoneRule {
  Ref<InternedName> id;
  Tags tags = player_tag;
  Hiding hides = Hiding::nobody;
  OptionalRef<EffectDef> effect;
  std::uint8_t is_watched = 0;  ///< Something hears its signals.
  Bounds bounds;
  SKULK_FIELDS(id, tags, hides, effect, is_watched, bounds)
};

/// A marker or a prop that has tags, or is a landmark.
struct SpotDef {
  Ref<InternedName> id;
  Vec3 position{};
  Tags tags = 0;
  std::string landmark;
  SKULK_FIELDS(id, position, tags, landmark)
};

struct WireDef {
  Ref<InternedName> from;
  SignalKind on = SignalKind::enter;
  Ref<InternedName> to;
  Ref<InternedName> command;
  Step delay = 0;
  std::uint8_t once = 0;
  SKULK_FIELDS(from, on, to, command, delay, once)
};

struct Rules {
  std::vector<std::string> tags{std::string(player_word)};
  std::vector<AttributeDef> attributes;
  std::vector<EffectDef> effects;
  std::vector<LineDef> lines;
  std::vector<MovementDef> movements;
  std::vector<std::string> inputs;
  std::vector<Step> input_buffers;
  std::vector<std::string> area_types;  ///< From the AreaIndex 1 on.
  std::vector<QueryDef> queries;  ///< For a FindSpot that takes its query from a key. They read no keys.
  SKULK_FIELDS(tags, attributes, effects, lines, movements, inputs, input_buffers, area_types, queries)

  /// Zero for a word that nothing has.
  [[nodiscard]] Tags tag(std::string_view word) const {
    const auto found = std::ranges::find(tags, word);
    return found == tags.end() ? 0 : Tags{1} << static_cast<unsigned>(found - tags.begin());
  }
};

}  // namespace skulk
