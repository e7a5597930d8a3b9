#include "core/base/text.h"
#include "runtime/behaviour/functions.h"
#include "runtime/pack/vetter.h"
#include "runtime/senses/perception.h"

namespace skulk {
namespace vetting {
namespace {

void vet_texts(const Definitions& level) {
  const Vetter check{level, "a name"};
  check.require(!level.texts.empty() && level.texts[empty_text].text.empty());
  for (const std::string_view word :
       {footstep_stimulus, hurt_stimulus, amiss_stimuli[0], amiss_stimuli[1], amiss_stimuli[2]})
    check.require(std::ranges::count(level.texts, word, &TextDef::text) > 0);
  // In the order of ObjectKind.
  const std::array counts{std::size_t{0},           level.props.size(),  level.zones.size(),
                          level.spawners.size(),    level.tracks.size(), level.sequences.size(),
                          level.checkpoints.size(), level.cameras.size()};
  for (const TextDef& text : level.texts) {
    if (text.meaning == Meaning::actor) check.index(text.index, level.actors);
    if (text.meaning == Meaning::route) check.index(text.index, level.routes);
    if (text.meaning == Meaning::attachment) check.index(text.index, level.attachments);
    check.require(text.kind == ObjectKind::other ||
                  text.object < counts.at(static_cast<std::size_t>(text.kind)));
  }
}

void vet_rules(const Definitions& level) {
  const Vetter check{level, "a rule"};
  const Rules& rules = level.rules;
  check.require(rules.tags.size() <= max_tags && rules.attributes.size() <= max_attributes &&
                rules.inputs.size() <= max_inputs &&
                rules.input_buffers.size() >= std::max<std::size_t>(rules.inputs.size(), 1) &&
                rules.area_types.size() < max_areas);
  for (const EffectDef& effect : rules.effects) {
    check.optional(effect.attribute, rules.attributes);
    check.at_least(0, {effect.speed});
  }
  for (const LineDef& line : rules.lines) check.optional(line.sound, level.texts);
  for (const MovementDef& movement : rules.movements) {
    std::apply([&](const auto&... field) { check.at_least(0, {static_cast<float>(field)...}); },
               movement.fields());
    check.at_least(tiny, {movement.jump_seconds, movement.least_jump});
  }
  for (const QueryDef& query : rules.queries) {
    for (const QueryStep& step : query.steps) {
      if (step.kind == QueryStepKind::ring) check.require(step.amount <= max_query_points);
      if (step.kind == QueryStepKind::grid)
        check.require(step.amount >= tiny && std::abs(step.most / step.amount) <= max_query_points);
    }
  }
}

void vet_archetypes(const Definitions& level, const NodeLibrary& library) {
  const Vetter check{level, "an archetype"};
  std::vector<bool> brain_is_used(level.brains.size());
  std::vector<bool> animation_is_vetted(level.animations.size());
  for (Index index = 0; index < level.archetypes.size(); ++index) {
    const ArchetypeDef& archetype = level.archetypes[index];
    const Nature& nature = archetype.nature;
    if (archetype.id.empty()) continue;
    check.index(archetype.brain, level.brains);
    check.index(archetype.navmesh, level.navmeshes);
    check.overrides(archetype.keys, index);
    check.at_least(
        0, {archetype.speed, archetype.acceleration, archetype.turn_rate, archetype.radius, archetype.height,
            std::ranges::min(archetype.costs), nature.crowd_cost, nature.crouch_height, nature.aura_radius});
    check.optional(nature.senses, level.senses);
    check.optional(nature.aura, level.rules.effects);
    check.optional(nature.movement, level.rules.movements);
    check.optional(archetype.casting.animation, level.animations);
    check.optional(archetype.casting.director, level.brains);
    brain_is_used[archetype.brain] = true;
    if (archetype.casting.director != no_index) brain_is_used[archetype.casting.director] = true;
    if (const Index animation = archetype.casting.animation;
        animation != no_index && !animation_is_vetted[animation]) {
      vet_animation(level, level.animations[animation]);
      animation_is_vetted[animation] = true;
    }
    vet_casting(level, archetype);
  }
  vet_brains(level, library, brain_is_used);
}

void require_archetype(const Vetter& check, Index archetype) {
  check.index(archetype, check.definitions.archetypes);
  check.require(!check.definitions.archetypes[archetype].id.empty());
}

void vet_duty(const Vetter& check, const Duty& duty) {
  check.optional(duty.route, check.definitions.routes);
  check.optional(duty.leash, check.definitions.leashes);
  check.optional(duty.territory, check.definitions.zones);
}

void vet_population(const Definitions& level) {
  const Vetter check{level, "an agent, a route or a spawner"};
  for (const ActorDef& actor : level.actors) {
    require_archetype(check, actor.archetype);
    check.overrides(actor.keys, actor.archetype);
    vet_duty(check, actor.duty);
  }
  for (const RouteDef& route : level.routes) {
    for (const RoutePointDef& point : route.points) check.optional(point.action, level.texts);
  }
  for (const WaveDef& wave : level.waves) {
    require_archetype(check, wave.archetype);
    check.overrides(wave.keys, wave.archetype);
    check.require(wave.count <= max_wave_count);
  }
  for (const SpawnerDef& spawner : level.spawners) {
    check.optional(spawner.trigger, level.zones);
    check.run(spawner.first_wave, spawner.wave_count, level.waves);
    check.index(spawner.text, level.texts);
    check.at_least(0, {spawner.radius});
    vet_duty(check, spawner.duty);
  }
  for (const AttachmentDef& attachment : level.attachments) {
    check.optional(attachment.actor, level.actors);
    check.optional(attachment.leash, level.leashes);
    check.optional(attachment.spawner, level.spawners);
    check.optional(attachment.track, level.tracks);
    if (attachment.track != no_index) continue;
    check.index(attachment.carrier, level.actors);
    const Index animation = level.archetypes[level.actors[attachment.carrier].archetype].casting.animation;
    check.index(animation, level.animations);
    check.index(attachment.socket, level.animations[animation].sockets);
  }
}

void vet_props(const Definitions& level) {
  const Vetter check{level, "a prop, a zone or a wire"};
  for (const PropDef& prop : level.props) {
    check.index(prop.id, level.texts);
    check.optional(prop.attachment, level.attachments);
    check.optional(prop.sound, level.texts);
    check.optional(prop.use.effect, level.rules.effects);
    check.at_least(0, {prop.muffling});
  }
  check.require(level.zone_rules.size() == level.zones.size());
  for (const ZoneRule& rule : level.zone_rules) {
    check.index(rule.id, level.texts);
    check.optional(rule.effect, level.rules.effects);
  }
  for (const LampDef& lamp : level.lamps) check.index(lamp.prop, level.props);
  for (const ShadowWallDef& wall : level.shadow_walls) check.index(wall.lamp, level.props);
  for (const SpotDef& spot : level.spots) check.index(spot.id, level.texts);
  for (const WireDef& wire : level.wires)
    check.index(std::max({wire.from, wire.to, wire.command}), level.texts);
}

void vet_staging(const Definitions& level) {
  const Vetter check{level, "a camera or a set piece"};
  for (const CameraDef& camera : level.cameras) {
    const RailDef& rail = camera.rail;
    check.index(camera.id, level.texts);
    check.optional(camera.target, level.texts);
    for (const RailKey& key : rail.keys) check.optional(key.target, level.texts);
    check.at_least(0, {rail.margin, rail.top_speed});
    check.require(camera.kind != CameraKind::rail ||
                  (!rail.line.empty() && rail.distances.size() == rail.line.size() && rail.duration > 0));
  }
  for (const TrackDef& track : level.tracks) {
    check.index(track.id, level.texts);
    check.require(!track.keys.empty() && track.duration > 0 && track.head_start <= steps_in(86'400));
  }
  for (const SequenceDef& sequence : level.sequences) {
    check.index(sequence.id, level.texts);
    for (const CommandDef& command : sequence.commands) {
      check.index(std::max(command.subject, command.object), level.texts);
      if (command.kind == CommandKind::spawn) require_archetype(check, command.row);
      if (command.kind == CommandKind::line && level.texts[command.subject].meaning == Meaning::actor)
        check.index(command.row, level.rules.lines);
    }
  }
  for (const CheckpointDef& checkpoint : level.checkpoints) check.index(checkpoint.id, level.texts);
}

void vet_ground(const Definitions& level) {
  const Vetter check{level, "a solid or a navmesh"};
  const auto vet_mesh = [&](const Mesh& mesh) {
    check.require(!mesh.triangles.empty());
    for (const glm::uvec3 corners : mesh.triangles)
      check.index(std::max({corners.x, corners.y, corners.z}), mesh.positions);
  };
  std::ranges::for_each(level.meshes, vet_mesh);
  for (const SolidDef& solid : level.solids) check.index(solid.mesh, level.meshes);
  for (const PieceDef& piece : level.pieces) {
    check.index(piece.attachment, level.attachments);
    vet_mesh(piece.mesh);
  }
  for (const NavData& navmesh : level.navmeshes) {
    check.require((navmesh.tiles.empty() || navmesh.tile_size >= 0.01F) &&
                  glm::length(navmesh.origin) <= 2 * max_coordinate);
    for (const NavTile& tile : navmesh.tiles) {
      NavData read;
      check.require(add_foreign_tile(read, tile.bytes) && read.tiles.front().polygons == tile.polygons);
    }
  }
}

}  // namespace
}  // namespace vetting

Result<> vet(const Definitions& definitions, const NodeLibrary& library) {
  for (const std::string& name : definitions.node_types) {
    if (library.find_compiled(name) == nullptr)
      return failure("uses the node {}, which this version lacks", in_quotes(name));
  }
  for (const std::string& name : definitions.functions) {
    if (find_function(name) == nullptr)
      return failure("uses the function {}, which this version lacks", in_quotes(name));
  }
  try {
    using namespace vetting;
    // Each may count on those before it.
    vet_numbers(definitions);
    vet_texts(definitions);
    vet_rules(definitions);
    vet_archetypes(definitions, library);
    for (const auto part : {vet_population, vet_props, vet_staging, vet_ground}) part(definitions);
  } catch (const vetting::Flaw& flaw) {
    return failure("has {} that is not sound", flaw.part);
  }
  return {};
}

}  // namespace skulk
