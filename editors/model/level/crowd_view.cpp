#include "editors/model/level/crowd_view.h"

#include "editors/analysis/recording/play_session.h"
#include "runtime/data/state/animator_pool.h"
#include "runtime/systems/animation/attachments.h"

namespace skulk {

namespace {

class ThrongBuilder {
 public:
  ThrongBuilder(Overlay& overlay, const PlaySession& play)
      : overlay_(overlay), play_(play), crowd_mesh_sets_(play.world().definitions().archetypes.size()) {
    for (const auto& [archetype, costume] : play.sources().costumes) {
      if (!costume.character->model->parts.empty())
        crowd_mesh_sets_[archetype] = &costume.character->crowd_meshes(
            costume.wears, play.world().definitions().archetypes[archetype].colour);
    }
  }

  void add(Index agent, float pixels) {
    static const auto pawn = std::make_shared<const Geometry>(
        Geometry::of(lathe({{0.8F, 0}, {1, 0.65F}, {0.5F, 0.95F}, {0, 1}}, 6)));
    const World& world = play_.world();
    const Index kind = world.state().identities[agent].archetype;
    const ArchetypeDef& archetype = world.definitions().archetypes[kind];
    const Body& body = world.state().bodies[agent];
    std::size_t detail = 0;
    while (pixels < crowd_details.at(detail).pixels) ++detail;

    BakedCrowdMeshes* crowd_meshes = crowd_mesh_sets_[kind];
    Overlay::Throng& throng =
        crowd_meshes != nullptr
            ? throng_of(
                  crowd_meshes->page(base_playback_of(world.definitions(), world.state(), agent), detail),
                  colours::white)
            : throng_of(pawn, archetype.colour);
    const Vec3 scale = crowd_meshes != nullptr ? Vec3(archetype.animation_binding.scale)
                                               : Vec3(archetype.radius, archetype.height, archetype.radius);
    const Vec3 ahead = direction_of(body.yaw);
    const Vec3 feet = body.position - up * drop_of(body);
    throng.places.emplace_back(Vec4(ahead.z, 0, -ahead.x, 0) * scale.x, Vec4(up, 0) * scale.y,
                               Vec4(ahead, 0) * scale.z, Vec4(feet, 1));
    throng.bounds.add(Bounds{feet, feet}.grown(Vec3(archetype.height + archetype.radius)));
  }

 private:
  Overlay::Throng& throng_of(const std::shared_ptr<const Geometry>& geometry, Colour colour) {
    const auto [entry, is_new] = throngs_.try_emplace({geometry.get(), colour}, overlay_.throngs.size());
    if (is_new) overlay_.throngs.push_back({geometry, colour});
    return overlay_.throngs[entry->second];
  }

  /// From the navmesh to the real floor. One ray does for all who share a polygon.
  float drop_of(const Body& body) {
    if (body.link != no_index || body.stance != Stance::on_navmesh) return 0;
    const auto [entry, is_new] = drops_.try_emplace(body.polygon);
    if (is_new) entry->second = body.position.y - footing_of(play_.world().loaded_level(), body).y;
    return entry->second;
  }

  Overlay& overlay_;
  const PlaySession& play_;
  std::vector<BakedCrowdMeshes*> crowd_mesh_sets_;  ///< By archetype. Null for a pawn.
  std::map<std::pair<const Geometry*, Colour>, std::size_t> throngs_;
  std::unordered_map<decltype(Body::polygon), float> drops_;
};

}  // namespace

void draw_agents(Overlay& overlay, const LevelSession& level, const Camera& camera,
                 std::span<const Index> agents) {
  const Figures figures(level);
  if (agents.size() <= most_outside_a_crowd) {
    for (const Index agent : agents) overlay.figures.push_back(figures.in_play(agent));
    return;
  }

  const World& world = level.play->world();
  const Frustum frustum(camera);
  std::vector<std::pair<float, Index>> seen;  // With its height in pixels.
  for (const Index agent : agents) {
    const Identity& identity = world.state().identities[agent];
    const ArchetypeDef& archetype = world.definitions().archetypes[identity.archetype];
    const Vec3 feet = world.state().bodies[agent].position;
    if (identity.role == Role::player || agent == level.watched_agent) {
      overlay.figures.push_back(figures.in_play(agent));
    } else if (frustum.holds(feet, 2 * archetype.height + archetype.radius)) {
      seen.emplace_back(archetype.height * frustum.pixels_per_metre(feet), agent);
    }
  }
  const auto background = seen.begin() + static_cast<std::ptrdiff_t>(std::min(seen.size(), foreground_size));
  std::ranges::nth_element(seen, background, std::greater());
  ThrongBuilder throngs(overlay, *level.play);
  for (auto each = seen.begin(); each != seen.end(); ++each) {
    const auto [pixels, agent] = *each;
    if (each < background && pixels >= crowd_details[0].pixels) {
      overlay.figures.push_back(figures.in_play(agent));
    } else if (const Identity& identity = world.state().identities[agent];
               identity.alive != 0 ||
               world.definitions().archetypes[identity.archetype].traits.dying != no_index) {
      throngs.add(agent, pixels);
    }
  }
}

}  // namespace skulk
