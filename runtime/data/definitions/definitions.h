#pragma once

#include <string>
#include <vector>

#include "core/base/mesh.h"
#include "core/base/nav_data.h"
#include "core/base/polygon.h"
#include "core/schema/choices.h"
#include "runtime/data/animation/animation_def.h"
#include "runtime/data/base/mechanic_tables.h"
#include "runtime/data/base/stored_type.h"
#include "runtime/data/definitions/camera_def.h"
#include "runtime/data/definitions/cinematics_def.h"
#include "runtime/data/definitions/nav_rules.h"
#include "runtime/data/definitions/program.h"
#include "runtime/data/definitions/rules.h"
#include "runtime/data/definitions/sense_def.h"

// The runtime's only input: immutable, free of pointers, and serialisable with to_bytes. Everything is sorted
// by id, so the order in the files has no effect.
namespace skulk {

struct ArchetypeDef {
  std::string id;  ///< Empty if the archetype is unusable in this level. No agent may then have it.
  Ref<BrainDef> brain;
  float speed = 0;         ///< m/s
  float acceleration = 0;  ///< m/s²
  float turn_rate = 0;     ///< °/s
  float radius = 0;
  float height = 0;
  Colour colour{};
  Ref<NavData> navmesh;
  AreaCosts costs = even_costs;
  std::vector<KeyOverride> keys;
  AnimationBinding animation_binding;
  ArchetypeTraits traits;
  SKULK_FIELDS(id, brain, speed, acceleration, turn_rate, radius, height, colour, navmesh, costs, keys,
               animation_binding, traits)
  SKULK_FORMERLY({"animation_binding", "casting"}, {"traits", "nature"})
};

struct RoutePointDef {
  Vec3 position{};
  float wait = 0;  ///< Seconds.
  std::uint8_t has_facing = 0;
  float facing = 0;
  std::uint8_t looks_around = 0;
  OptionalRef<InternedName> action;  ///< A clip to play, or a word for the tree to act on.
  SKULK_FIELDS(position, wait, has_facing, facing, looks_around, action)

  [[nodiscard]] bool is_stop() const {
    return wait > 0 || has_facing != 0 || looks_around != 0 || action != no_index;
  }
};

struct RouteDef {
  std::string id;
  RouteMode mode = RouteMode::loop;
  std::vector<RoutePointDef> points;
  SKULK_FIELDS(id, mode, points)
};

/// What an agent is assigned to.
struct Duty {
  OptionalRef<RouteDef> route;
  OptionalRef<Tether> leash;
  OptionalRef<ZoneRule> territory;
  SKULK_FIELDS(route, leash, territory)
};

/// The level's chart and a playtest each run on an actor that has no body.
enum class Role : std::uint8_t { agent, player, level, playtest };

/// An agent or player that is there from the start.
struct ActorDef {
  std::string id;
  Ref<ArchetypeDef> archetype;
  Vec3 position{};
  float yaw = 0;
  Duty duty;
  Index first_point = 0;
  Role role = Role::agent;
  std::vector<KeyOverride> keys;
  SKULK_FIELDS(id, archetype, position, yaw, duty, first_point, role, keys)
};

struct WaveDef {
  Ref<ArchetypeDef> archetype;
  Index count = 0;
  WaveCue cue = WaveCue::seconds;
  Step delay = 0;      ///< Since the wave before began, or the spawner started.
  float interval = 0;  ///< Seconds.
  std::vector<KeyOverride> keys;
  SKULK_FIELDS(archetype, count, cue, delay, interval, keys)
};

struct SpawnerDef {
  std::string id;
  Vec3 position{};
  float yaw = 0;
  float radius = 0;
  OptionalRef<ZoneRule> trigger;
  Duty duty;
  Index first_wave = 0;  ///< Into Definitions::waves.
  Index wave_count = 0;
  Ref<InternedName> text;  ///< `id` as an interned text.
  std::uint8_t waits_for_signal = 0;
  std::uint8_t is_out_of_sight = 0;
  Index most_alive = no_index;
  Index rounds = 1;
  SKULK_FIELDS(id, position, yaw, radius, trigger, duty, first_wave, wave_count, text, waits_for_signal,
               is_out_of_sight, most_alive, rounds)
};

/// An object that follows a socket of an actor, or a track.
struct AttachmentDef {
  Index carrier = 0;  ///< An actor.
  Index socket = 0;
  Mat4 offset{1};  ///< From the socket, for a part of a prefab's instance.
  // What is attached, if it is more than a position.
  OptionalRef<ActorDef> actor;
  OptionalRef<Tether> leash;
  OptionalRef<SpawnerDef> spawner;
  OptionalRef<TrackDef> track;  ///< If set, `carrier` is unused and `offset` is the placement in the level.
  std::string id;               ///< Of the object that follows.
  SKULK_FIELDS(carrier, socket, offset, actor, leash, spawner, track, id)
};

enum class Meaning : std::uint8_t { none, place, actor, route, attachment, spawned };

enum class ObjectKind : std::uint8_t {
  other,
  prop,
  zone,
  spawner,
  track,
  sequence,
  checkpoint,
  camera,
  mechanic
};

/// A text that scripts use, and the object in the level that has it as its id.
struct InternedName {
  std::string text;
  Meaning meaning = Meaning::none;
  Index index = no_index;  ///< Of the actor, route or attachment.
  Vec3 position{};         ///< Of the place.
  ObjectKind kind = ObjectKind::other;
  /// Index among the objects of its `kind`. For a spawned agent: its number, with the spawner in `index`.
  Index object = no_index;
  SKULK_FIELDS(text, meaning, index, position, kind, object)

  bool visit_references(auto& visit) {
    switch (meaning) {
      case Meaning::actor: return visit(AsRef<Ref<ActorDef>>{index}) && visit_object(visit);
      case Meaning::route: return visit(AsRef<Ref<RouteDef>>{index}) && visit_object(visit);
      case Meaning::attachment: return visit(AsRef<Ref<AttachmentDef>>{index}) && visit_object(visit);
      case Meaning::spawned: return visit(AsRef<Ref<SpawnerDef>>{index}) && visit_object(visit);
      case Meaning::none:
      case Meaning::place: break;
    }
    return visit_object(visit);
  }

  bool visit_object(auto& visit) {
    switch (kind) {
      case ObjectKind::prop: return visit(AsRef<Ref<PropDef>>{object});
      case ObjectKind::zone: return visit(AsRef<Ref<ZoneRule>>{object});
      case ObjectKind::spawner: return visit(AsRef<Ref<SpawnerDef>>{object});
      case ObjectKind::track: return visit(AsRef<Ref<TrackDef>>{object});
      case ObjectKind::sequence: return visit(AsRef<Ref<SequenceDef>>{object});
      case ObjectKind::checkpoint: return visit(AsRef<Ref<CheckpointDef>>{object});
      case ObjectKind::camera: return visit(AsRef<Ref<CameraDef>>{object});
      case ObjectKind::mechanic:
      case ObjectKind::other: break;
    }
    return true;
  }
};

/// The first of Definitions::texts is always ''.
inline constexpr Index empty_text = 0;

struct SolidDef {
  Ref<Mesh> mesh;
  Mat4 transform{1};
  SKULK_FIELDS(mesh, transform)
};

struct Definitions {
  std::vector<ArchetypeDef> archetypes;
  std::vector<ActorDef> actors;
  std::vector<RouteDef> routes;
  std::vector<Tether> leashes;
  std::vector<Prism> zones;
  std::vector<SpawnerDef> spawners;
  std::vector<WaveDef> waves;
  std::vector<AttachmentDef> attachments;
  std::vector<AnimationDef> animations;

  Rules rules;
  std::vector<SenseDef> senses;
  std::vector<PropDef> props;
  std::vector<LampDef> lamps;
  std::vector<ZoneRule> zone_rules;
  std::vector<SpotDef> spots;
  std::vector<WireDef> wires;
  float daylight = 1;
  DayCycle day_cycle;

  std::vector<CameraDef> cameras;
  std::vector<TrackDef> tracks;
  std::vector<PieceDef> pieces;
  MechanicTablesOf<Definitions> mechanics;
  std::vector<SequenceDef> sequences;
  std::vector<CheckpointDef> checkpoints;
  Index retries = no_index;
  float abyss = -infinity;  ///< A swept body dies below this height.
  std::vector<BrainDef> brains;
  std::vector<Op> code;
  std::vector<Value> constants;
  std::vector<InternedName> texts;
  std::vector<std::string> node_types;  ///< Stored by name, so that the order of registration can change.
  std::vector<std::string> functions;
  /// The ports and memory layout of `node_types` in the build that compiled the level. See node_schema.h.
  std::string node_schema;
  std::vector<Mesh> meshes;
  std::vector<SolidDef> solids;
  std::vector<NavData> navmeshes;  ///< One for each profile.
  SKULK_FIELDS(archetypes, actors, routes, leashes, zones, spawners, waves, attachments, animations, rules,
               senses, props, lamps, zone_rules, spots, wires, daylight, day_cycle, cameras, tracks, pieces,
               mechanics, sequences, checkpoints, retries, abyss, brains, code, constants, texts, node_types,
               functions, node_schema, meshes, solids, navmeshes)
  SKULK_OUT_OF_LINE(Definitions)
};

/// The index of the spawnable archetype with this id, or no_index.
inline Index archetype_called(const Definitions& definitions, std::string_view id) {
  return id.empty() || id.starts_with('#') ? no_index : index_by_id(definitions.archetypes, id);
}

/// The index of the mover or animated prop with this id, or no_index.
inline Index track_called(const Definitions& definitions, std::string_view id) {
  const auto found = std::ranges::find_if(
      definitions.tracks, [&](const TrackDef& track) { return definitions.texts[track.id].text == id; });
  return found == definitions.tracks.end() ? no_index
                                           : static_cast<Index>(found - definitions.tracks.begin());
}

SKULK_STORED_TYPE(extern, AnimationDef);
SKULK_STORED_TYPE(extern, BrainDef);
SKULK_STORED_TYPE(extern, Definitions);

}  // namespace skulk
