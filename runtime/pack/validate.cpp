#include <set>

#include "core/base/text.h"
#include "runtime/data/state/perception.h"
#include "runtime/pack/bounds_check.h"
#include "runtime/pack/validator.h"
#include "runtime/systems/behaviour/functions.h"
#include "runtime/world/function_library.h"
#include "runtime/world/node_library.h"

namespace skulk {
namespace validation {
namespace {

void validate_texts(const Definitions& level) {
  const Validator check{level, "a name"};
  check.require(!level.texts.empty() && level.texts[empty_text].text.empty());
  for (const std::string_view word :
       {footstep_stimulus, hurt_stimulus, amiss_stimuli[0], amiss_stimuli[1], amiss_stimuli[2]})
    check.require(std::ranges::count(level.texts, word, &InternedName::text) > 0);
}

void validate_rules(const Definitions& level) {
  const Validator check{level, "a rule"};
  const Rules& rules = level.rules;
  check.require(rules.tags.size() <= max_tags && rules.attributes.size() <= max_attributes &&
                rules.inputs.size() <= max_inputs &&
                rules.input_buffers.size() >= std::max<std::size_t>(rules.inputs.size(), 1) &&
                rules.area_types.size() < max_areas);
  for (const EffectDef& effect : rules.effects) check.at_least(0, {effect.speed});
  for (const MovementDef& movement : rules.movements) {
    movement.with_fields([&](const auto&... field) { check.at_least(0, {static_cast<float>(field)...}); });
    check.at_least(tiny, {movement.jump_seconds, movement.least_jump});
  }
}

void validate_archetypes(const Definitions& level) {
  const Validator check{level, "an archetype"};
  std::vector<bool> is_validated(level.animations.size());
  for (const ArchetypeDef& archetype : level.archetypes) {
    const ArchetypeTraits& traits = archetype.traits;
    if (archetype.id.empty()) continue;
    check.at_least(
        0, {archetype.speed, archetype.acceleration, archetype.turn_rate, archetype.radius, archetype.height,
            std::ranges::min(archetype.costs), traits.crowd_cost, traits.crouch_height, traits.aura_radius});
    if (const Index animation = archetype.animation_binding.animation;
        animation != no_index && !is_validated[animation]) {
      validate_animation(level, level.animations[animation]);
      is_validated[animation] = true;
    }
    validate_animation_binding(level, archetype);
  }
}

void validate_population(const Definitions& level) {
  const Validator check{level, "an agent, a route or a spawner"};
  for (const WaveDef& wave : level.waves) check.require(wave.count <= max_wave_count);
  for (const SpawnerDef& spawner : level.spawners) {
    check.run(spawner.first_wave, spawner.wave_count, level.waves);
    check.at_least(0, {spawner.radius});
  }
  for (const AttachmentDef& attachment : level.attachments) {
    if (attachment.track != no_index) continue;
    check.index(attachment.carrier, level.actors);
    const Index animation =
        level.archetypes[level.actors[attachment.carrier].archetype].animation_binding.animation;
    check.index(animation, level.animations);
    check.index(attachment.socket, level.animations[animation].sockets);
  }
}

void validate_props(const Definitions& level) {
  const Validator check{level, "a prop or a zone"};
  for (const PropDef& prop : level.props) check.at_least(0, {prop.muffling});
  check.require(level.zone_rules.size() == level.zones.size());
}

void validate_cinematics(const Definitions& level) {
  const Validator check{level, "a camera or a set piece"};
  for (const CameraDef& camera : level.cameras) {
    const RailDef& rail = camera.rail;
    check.at_least(0, {rail.margin, rail.top_speed});
    check.require(camera.kind != CameraKind::rail ||
                  (!rail.line.empty() && rail.distances.size() == rail.line.size() && rail.duration > 0));
  }
  for (const TrackDef& track : level.tracks)
    check.require(!track.keys.empty() && track.duration > 0 && track.head_start <= steps_in(86'400));
  for (const SequenceDef& sequence : level.sequences) {
    for (const CommandDef& command : sequence.commands) {
      if (command.kind == CommandKind::line && level.texts[command.subject].meaning == Meaning::actor)
        check.require(command.row != no_index);
    }
  }
}

void validate_ground(const Definitions& level) {
  const Validator check{level, "a solid or a navmesh"};
  const auto validate_mesh = [&](const Mesh& mesh) {
    check.require(!mesh.triangles.empty());
    for (const glm::uvec3 corners : mesh.triangles)
      check.index(std::max({corners.x, corners.y, corners.z}), mesh.positions);
  };
  std::ranges::for_each(level.meshes, validate_mesh);
  for (const PieceDef& piece : level.pieces) validate_mesh(piece.mesh);
  for (const NavData& navmesh : level.navmeshes) {
    check.require((navmesh.tiles.empty() || navmesh.tile_size >= 0.01F) &&
                  glm::length(navmesh.origin) <= 2 * max_coordinate);
    check.require(std::ranges::count(navmesh.links, LinkKind::lift, &NavLink::kind) == 0);
    for (const NavLift& lift : navmesh.lifts)
      check.require(track_called(level, lift.mover) != no_index && lift.landings[0].size() <= 4 &&
                    lift.landings[1].size() <= 4);
    for (const NavTile& tile : navmesh.tiles) {
      NavData read;
      check.require(add_foreign_tile(read, tile.bytes) && read.tiles.front().polygons == tile.polygons);
    }
  }
}

/// An archetype that does not suit the level has no id, and the compiler may have left its brain unsound.
void clear_unusable(Definitions& level) {
  std::set<Index> brains;
  std::set<Index> animations;
  for (ArchetypeDef& archetype : level.archetypes) {
    if (archetype.id.empty()) {
      archetype = {};
    } else {
      brains.insert({archetype.brain, archetype.animation_binding.director});
      animations.insert(archetype.animation_binding.animation);
    }
  }
  const auto clear_others = [](auto& rows, const std::set<Index>& used) {
    for (Index row = 0; row < rows.size(); ++row) {
      if (!used.contains(row)) rows[row] = {};
    }
  };
  clear_others(level.brains, brains);
  clear_others(level.animations, animations);
}

}  // namespace
}  // namespace validation

Result<MemoryUpgrade> upgrade_and_validate(Definitions& definitions, const NodeLibrary& library) {
  using namespace validation;
  std::vector<const NodeType*> types;
  for (const std::string& name : definitions.node_types) {
    types.push_back(library.find_compiled(name));
    if (types.back() == nullptr)
      return failure("uses the node {}, which this version lacks", in_quotes(name));
  }
  for (const std::string& name : definitions.functions) {
    if (find_function(name) == nullptr)
      return failure("uses the function {}, which this version lacks", in_quotes(name));
  }
  clear_unusable(definitions);
  Result<MemoryUpgrade> upgrade = MemoryUpgrade::of_nodes(definitions, types);
  if (!upgrade) return upgrade;

  try {
    // Each may count on those before it. Only the code that a brain can reach need be sound.
    BoundsCheck({&definitions}).check_fields(definitions, [&](const void* field) {
      return field == &definitions.code;
    });
    validate_brains(definitions, types, library.stub());
    for (const auto part : {validate_texts, validate_rules, validate_archetypes, validate_population,
                            validate_props, validate_cinematics, validate_ground})
      part(definitions);
  } catch (const Flaw& flaw) {
    return failure("has {} that is not sound", flaw.part);
  }
  return upgrade;
}

}  // namespace skulk
