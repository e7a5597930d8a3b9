#include "editors/model/level/scene_terrain.h"

#include "core/assets/level_types.h"
#include "editors/analysis/recording/play_session.h"
#include "editors/model/level/timelines.h"
#include "runtime/mechanics/shadow_walking/shadow_walking.h"
#include "runtime/systems/level/world_terrain.h"

namespace skulk {

namespace {

class SceneTerrain final : public Terrain {
 public:
  explicit SceneTerrain(const LevelSession& level) : level_(level), scrubbed_(scrubbed_track(level)) {}

  [[nodiscard]] std::vector<Face> faces_in(const Bounds& box) const override {
    std::vector<Face> faces;
    for (const bool is_shifted : {false, true}) {
      if (is_shifted && scrubbed_.followers.empty()) break;
      const Mat4 shift = is_shifted ? scrubbed_.shift : Mat4(1);
      const auto counts = [&](Handle object) { return scrubbed_.followers.contains(object) == is_shifted; };
      for (Triangle corners : level_.scene.triangles_in(box.transformed(glm::inverse(shift)),
                                                        LevelScene::Matter::solid, counts)) {
        for (Vec3& corner : corners) corner = transform_point(shift, corner);
        faces.push_back({corners});
      }
    }
    return faces;
  }

  [[nodiscard]] Mat4 frame_of(Index /*piece*/) const override { return Mat4(1); }

 private:
  const LevelSession& level_;
  ScrubbedTrack scrubbed_;
};

}  // namespace

std::unique_ptr<Terrain> terrain_of(const LevelSession& level) {
  if (level.play != nullptr)
    return std::make_unique<WorldTerrain>(level.play->world().loaded_level(), level.play->world().state());
  return std::make_unique<SceneTerrain>(level);
}

std::vector<LitWall> lit_walls_of(const LevelSession& level) {
  if (level.play != nullptr) return lit_walls(level.play->world().definitions(), level.play->world().state());
  const Project& project = level.project;
  std::vector<LitWall> walls;
  for (const auto& [object, bounds] : level.scene.markup()) {
    if (project[object].tag != shadow_wall_type.facts.tag) continue;
    const std::vector<Vec3> ends = line_of(project.elements(), project[object]);
    if (const Handle lamp = level.scene.target_of(object, shadow_wall_type.light);
        lamp != Handle::none && ends.size() >= 2)
      walls.push_back(
          {ends[0], ends[1], project[object][shadow_wall_type.height], project[lamp][light_type.position]});
  }
  return walls;
}

}  // namespace skulk
