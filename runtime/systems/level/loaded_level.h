#pragma once

#include <future>
#include <map>
#include <memory>
#include <span>
#include <unordered_map>

#include "core/base/box_tree.h"
#include "core/base/result.h"
#include "runtime/data/definitions/definitions.h"
#include "runtime/systems/navmesh/nav_query.h"
#include "runtime/systems/physics/collision_world.h"

namespace skulk {

class MovementAbility;
class NodeType;
struct Function;
struct Mechanic;

/// By polygon, the barrier among `props` that stands on it, or no_index. Empty if there are no barriers.
std::vector<Index> gates_on(const NavMesh& mesh, std::span<const PropDef> props);

/// Where the props lie on the navmeshes, and other lists that save searching.
struct LevelLookup {
  /// Calls `visit` with each prop that may lie in a box, in no useful order.
  template <class Visit>
  void for_each_prop_near(const Bounds& box, const Visit& visit) const {
    fixed_props.overlapping(box, visit);
    for (const Index prop : carried_props) visit(prop);
  }

  static LevelLookup of(const Definitions& definitions,
                        std::span<const std::shared_ptr<const NavMesh>> navmeshes);

  std::vector<std::vector<Index>> gates;  ///< By navmesh and polygon: the barrier on it. Empty without any.
  std::vector<std::vector<LinkFacts>> links;  ///< By navmesh and link.
  std::vector<Leap> leaps;                    ///< By movement: the most that it can jump.
  std::vector<Index> barriers;
  std::vector<std::uint8_t> is_uncut;  ///< By navmesh: it came from a file, and is cut to no barrier's shape.
  /// By navmesh. They are made when first asked for, so that only a level that is played pays for them.
  std::shared_future<std::vector<std::shared_ptr<const NavGuide>>> guides;
  BoxTree barrier_boxes;  ///< Gives props.
  BoxTree hiding_zones;   ///< Gives zones.
  BoxTree spots;          ///< Gives rows of Definitions::spots.
  BoxTree watched_zones;  ///< Those that signal, or have an effect. Gives zones.
  std::vector<Index> watched_zone_list;
  Tags watched_tags = 0;  ///< Those that any of them minds.
  BoxTree landmarks;      ///< Gives rows of Definitions::spots.
  BoxTree fixed_props;    ///< Each round where it may be used or seen. Gives props.
  std::vector<Index> carried_props;
  std::vector<float> piece_radii;  ///< By piece, round its origin.
  std::map<std::string, std::vector<Index>, std::less<>> lines_by_topic;
  std::vector<Index> players;
  BoxTree fixed_lamps;               ///< Each as far as it shines. Gives rows of Definitions::lamps.
  std::vector<Index> carried_lamps;  ///< The other rows.
  Index player = no_index;           ///< The first.
  Index level = no_index;            ///< The actor that runs the level's chart.
  bool has_priorities = false;       ///< Archetypes differ in who makes way for whom.
  Tags noticed = 0;                  ///< By any sense.

  float abyss = 0;  ///< The level's, or else well below its lowest solid.
};

/// Definitions, and what is built from them to run quickly. It never changes, so worlds and threads share
/// one.
struct LoadedLevel {
  /// The definitions' text with these letters, or no_index.
  [[nodiscard]] Index find_text(std::string_view letters) const;
  /// The text that is this event's name, or else its longest beginning that is one; '' if none is.
  [[nodiscard]] Index event_named(std::string_view name) const;

  /// One for each navmesh, each of which knows the solids and has a guide.
  [[nodiscard]] std::vector<NavQuery> nav_queries() const;

  Definitions definitions;
  std::vector<std::shared_ptr<const NavMesh>> navmeshes;
  std::shared_ptr<const CollisionWorld> collision;
  std::vector<std::shared_ptr<const CollisionWorld>> pieces;  ///< Each in its own space.
  std::unordered_map<std::string_view, Index> text_indices;
  std::vector<const NodeType*> node_types;
  std::vector<const Function*> functions;
  std::vector<const Mechanic*> mechanics;
  std::vector<const MovementAbility*> abilities;  ///< Of those mechanics.

  std::shared_ptr<const LevelLookup> lookup;
};

}  // namespace skulk
