#include "core/bake/jump_links.h"

#include <unordered_map>

#include "core/bake/cross_section.h"
#include "core/bake/face_grid.h"
#include "core/base/archive.h"

namespace skulk {
namespace {

/// How far inside the navmesh a link starts and lands, in metres.
constexpr float foothold = 0.03F;
/// How far back from the navmesh's edge a vault may start.
constexpr float longest_run_up = 0.4F;
/// A wanted height or distance counts as met within this.
constexpr float tolerance = 0.02F;
/// The ground between an edge's ends may bulge this far.
constexpr float bulge = 0.8F;

/// What a profile's limits come to, in metres.
struct JumpRange {
  explicit JumpRange(const BakeSettings& settings)
      : climb(std::max(settings.agent_climb, settings.cell_height)),
        drop(std::max(settings.links.drop_height, climb) + tolerance),
        rise(std::max(settings.links.jump_height, climb) + tolerance),
        depth(std::max(drop, rise)),
        across(settings.links.jump_distance + 2 * (settings.agent_radius + 2.5F * settings.cell_size)),
        outwards(furthest_entry(depth) + (depth > climb + tolerance ? 1.5F : longest_run_up)) {}

  /// Where the navmesh may begin beyond an edge, if it lies this much lower. A cliff may slope.
  [[nodiscard]] float furthest_entry(float fall) const {
    return across + (fall > climb + tolerance ? 0.7F * std::min(fall, 4.0F) : 0);
  }

  float climb;
  float drop;
  float rise;
  float depth;
  float across;    ///< From navmesh to navmesh, which keeps its distance from both ledges.
  float outwards;  ///< The furthest landing.
};

/// All that a tile's links can touch.
Bounds range_of_tile(const TiledLevel& level, std::size_t tile) {
  const TileGrid& grid = level.grid;
  const float reach = JumpRange(grid.settings).outwards + 2 * grid.settings.agent_radius;
  const Vec2 low = Vec2(level.tiles[tile].place) * grid.tile_size() - reach;
  const Vec2 high = low + grid.tile_size() + 2 * reach;
  return {{low.x, -infinity, low.y}, {high.x, infinity, high.y}};
}

template <class Item, class Corners>
std::vector<Bounds> boxes_of(const std::vector<Item>& items, const Corners& corners) {
  std::vector<Bounds> boxes;
  boxes.reserve(items.size());
  for (const Item& item : items) boxes.push_back(bounds_of(corners(item)));
  return boxes;
}

/// Tries slices at right angles to each edge of a tile, and fans of them at its corners.
class LinkFinder {
 public:
  LinkFinder(const BakedGround& ground, const Bounds& area)
      : ground_(ground),
        level_(ground.level()),
        settings_(level_.grid.settings),
        range_(settings_),
        spacing_(lane_spacing(settings_.agent_radius)),
        floors_(ground.faces_in(area)),
        floor_grid_(boxes_of(floors_, [](const BakedGround::Face& face) { return face.corners; }), area),
        solids_(level_.triangles_in(area)),
        solid_grid_(boxes_of(solids_, [&](std::uint32_t index) { return level_.triangles[index]; }), area) {
    for (const NavVolume& volume : level_.volumes) {
      if (volume.area == NavVolume::blocked && volume.prism.bounds().overlaps(area))
        blockers_.push_back(&volume.prism);
    }
  }

  void try_edge(const BakedGround::Edge& edge) {
    const Vec3 middle = (edge.from + edge.to) / 2.0F;
    const float length = ground_distance(edge.from, edge.to);
    if (!face(on_ground(middle) - edge.outward * foothold, edge.outward, length, {edge.from.y, edge.to.y}))
      return;
    const float from = frontage_.to_local(edge.from).x;
    const float lanes = std::max(1.0F, std::round(length / spacing_));
    // Evenly spread lanes first. Those between them find openings that a body only just fits.
    for (const float offset : {0.5F, 0.25F, 0.75F, 0.02F}) {
      for (int lane = 0; lane < static_cast<int>(lanes); ++lane) {
        const float share = (static_cast<float>(lane) + offset) / lanes;
        try_slice(glm::mix(from, -from, share), glm::mix(edge.from.y, edge.to.y, share));
      }
    }
  }

  /// For platforms that lie corner to corner.
  void try_corner(Vec3 corner, Vec2 first, Vec2 last) {
    const float alike = glm::dot(first, last);
    if (alike > 0.9F || alike < -0.99F) return;
    const int slices = alike > 0.5F ? 1 : 3;
    for (int slice = 1; slice <= slices; ++slice) {
      const Vec2 way =
          glm::normalize(glm::mix(first, last, static_cast<float>(slice) / static_cast<float>(slices + 1)));
      if (face(on_ground(corner) - glm::normalize(first + last) * foothold, way, 0, Vec2(corner.y)))
        try_slice(0, corner.y);
    }
  }

  TileLinks links;

 private:
  using Floor = CrossSection::Floor;
  struct Lane {
    float x = 0;
    float landing_height = 0;
    PatchId island = 0;
  };
  /// One way to try: where it starts and lands along the slice.
  struct Attempt {
    float from = 0;
    float to = 0;
    LinkArc arc;
  };
  /// What lies between the two floors.
  struct Obstacle {
    float gap = 0;
    float crest = 0;
  };

  /// Gathers the navmesh in front of an edge. False if there is none.
  bool face(Vec2 origin, Vec2 outward, float length, Vec2 heights) {
    const float side = length / 2 + settings_.agent_radius;
    frontage_.reset(
        origin, outward,
        {{-side, std::min(heights.x, heights.y) - range_.depth - bulge,
          -longest_run_up - settings_.agent_radius},
         {side, std::max(heights.x, heights.y) + std::max(range_.rise, 1.0F) + settings_.agent_height + bulge,
          range_.outwards + settings_.agent_radius}});
    floor_grid_.overlapping(frontage_.world_range(),
                            [&](std::uint32_t at) { frontage_.add_floor(floors_[at]); });
    lowest_solid_ = infinity;
    furthest_solid_ = 0;
    lanes_.clear();
    return std::ranges::any_of(frontage_.floors(),
                               [](const Frontage::Face& floor) { return floor.box.max.z > 0.2F; });
  }

  /// Gathering is most of the work, so it goes only as far down and out as a slice has needed so far.
  void gather_solids(float landing_height, float distance) {
    const float lowest = landing_height - range_.climb;
    const float furthest = distance + settings_.agent_radius;
    if (lowest >= lowest_solid_ && furthest <= furthest_solid_) return;
    constexpr float spare = 0.5F;
    lowest_solid_ = std::min(lowest_solid_, lowest - spare);
    furthest_solid_ = std::max(furthest_solid_, furthest + spare);
    frontage_.reset_solids(lowest_solid_, furthest_solid_);
    solid_grid_.overlapping(frontage_.world_range(),
                            [&](std::uint32_t at) { frontage_.add_solid(level_.triangles[solids_[at]]); });
    is_cut_ = false;
  }

  void cut_solids(float landing_height, float distance) {
    gather_solids(landing_height, distance);
    if (!std::exchange(is_cut_, true)) section_.cut_solids(frontage_, x_);
  }

  void try_slice(float x, float rough_height) {
    x_ = x;
    is_cut_ = false;
    section_.cut_floors(frontage_, x, range_.climb);
    if (section_.floors().size() < 2) return;
    own_ = nullptr;
    for (const Floor& floor : section_.floors()) {
      if (floor.begin > 0 || floor.end < 0) continue;
      const CrossSection::Spot spot = section_.spot_on(floor, 0);
      if (own_ != nullptr && std::abs(spot.height - rough_height) >= std::abs(start_.height - rough_height))
        continue;
      own_ = &floor;
      start_ = spot;
    }
    if (own_ == nullptr || own_->end > 5 * foothold || std::abs(start_.height - rough_height) > bulge) return;

    for (const Floor& floor : section_.floors()) {
      if (&floor == own_ || floor.end < settings_.agent_radius) continue;
      const float entry = std::max(floor.begin, 0.0F) + std::min(foothold, (floor.end - floor.begin) / 2);
      const CrossSection::Spot landing = section_.spot_on(floor, entry);
      const float fall = start_.height - landing.height;
      // A floor that is higher finds this one from its own edge.
      if (fall < -range_.climb || entry > range_.furthest_entry(fall)) continue;
      const bool is_level = fall <= range_.climb;
      if (!has_lane_to(landing))
        is_level ? try_across(floor, entry, landing.height) : try_down(floor, entry, fall);
      if (is_level) return;
    }
  }

  [[nodiscard]] bool has_lane_to(CrossSection::Spot landing) const {
    return std::ranges::any_of(lanes_, [&](const Lane& lane) {
      return std::abs(lane.x - x_) < 0.65F * spacing_ && lane.island == ground_.island_of(landing.patch) &&
             std::abs(lane.landing_height - landing.height) < settings_.agent_height / 2;
    });
  }

  /// Nothing if it is beyond the profile's limits in both directions.
  [[nodiscard]] std::optional<Obstacle> obstacle_before(float entry, float beyond, float landing) const {
    const float crest = std::max(
        {section_.crest(beyond, start_.height + 0.9F * settings_.agent_height), start_.height, landing});
    if (crest - std::max(start_.height, landing) > range_.rise) return std::nullopt;
    const float gap = section_.gap(entry, std::min(start_.height, landing) - range_.climb, crest);
    const float crack = start_.height - landing > range_.climb ? settings_.cell_size : tolerance;
    if (gap > settings_.links.jump_distance + crack) return std::nullopt;
    return Obstacle{std::min(gap, settings_.links.jump_distance), crest};
  }

  void try_across(const Floor& floor, float entry, float height) {
    cut_solids(std::min(height, start_.height), entry);
    const auto obstacle = obstacle_before(entry, entry, height);
    if (!obstacle) return;
    const float hurdle = obstacle->crest - std::max(start_.height, height);
    if (hurdle > range_.climb) {
      const LinkArc vault{0, hurdle + 0.15F};
      try_each(floor, *obstacle,
               {{0, entry, vault},
                {-longest_run_up / 2, entry + longest_run_up / 2, vault},
                {-longest_run_up, entry + longest_run_up, vault}});
    } else if (obstacle->gap > tolerance) {
      // The flat one is for a low ceiling.
      try_each(floor, *obstacle, {{0, entry, {0, std::min(entry / 6, 1.0F)}}, {0, entry, {0, 0.1F}}});
    }
  }

  void try_down(const Floor& floor, float entry, float fall) {
    const float radius = settings_.agent_radius;
    cut_solids(start_.height - fall, std::max(entry, 2 * radius + 0.6F));
    const float ledge = section_.ledge(start_.height - range_.climb, start_.height + range_.climb);
    if (ledge > range_.across || ledge + radius > floor.end) return;
    const auto obstacle = obstacle_before(entry, std::max(entry, ledge + radius), start_.height - fall);
    if (!obstacle) return;
    // How far a parabola must reach, to be past `clear` before it has sunk by `sunk`.
    const auto reach_for = [&](float rise, float clear, float sunk) {
      return clear * (std::sqrt(rise) + std::sqrt(rise + fall)) / (std::sqrt(rise) + std::sqrt(rise + sunk));
    };
    if (const float hurdle = obstacle->crest - start_.height; hurdle > range_.climb) {
      const auto vault = [&](float back) {
        const float rise = hurdle + 0.15F;
        return Attempt{
            -back, std::max(entry + back, reach_for(rise, ledge + radius + 2 * back, 0) - back), {0, rise}};
      };
      return try_each(floor, *obstacle, {vault(longest_run_up / 2), vault(longest_run_up)});
    }
    const float rise = std::clamp(obstacle->gap / 5, 0.1F, 1.0F);
    const float landing = std::max(entry, ledge + reach_for(rise, radius + 0.05F, radius / 2));
    const float step_off = ledge + radius + tolerance;
    // A hop; a step off the edge, for a shaft or a low ceiling; and a longer hop, to clear a cornice.
    try_each(floor, *obstacle,
             {{0, landing, {ledge, rise}},
              {0, std::max(entry, step_off + tolerance), {obstacle->gap > radius ? ledge : step_off, 0}},
              {0, landing + 0.6F, {ledge, rise + 0.1F}}});
  }

  void try_each(const Floor& floor, Obstacle obstacle, std::initializer_list<Attempt> attempts) {
    for (const Attempt& attempt : attempts) {
      if (attempt.from < own_->begin || attempt.to > std::min(floor.end, range_.outwards)) continue;
      const CrossSection::Spot start = section_.spot_on(*own_, attempt.from);
      const CrossSection::Spot end = section_.spot_on(floor, attempt.to);
      const Vec3 from(x_, start.height, attempt.from);
      const Vec3 to(x_, end.height, attempt.to);
      const auto can_go = [&](Vec3 here, Vec3 there) {
        return std::max(obstacle.crest, there.y) - here.y <= range_.rise && here.y - there.y <= range_.drop;
      };
      if ((!can_go(from, to) && !can_go(to, from)) || (attempt.arc.run > 0 && from.y <= to.y)) continue;
      gather_solids(std::min(from.y, to.y), to.z);
      if (!frontage_.has_room(settings_, from, to, attempt.arc) || is_vetoed(from, to, attempt.arc)) continue;
      if (can_go(from, to)) add(from, start.patch, to, end.patch, attempt.arc, obstacle);
      if (can_go(to, from)) add(to, end.patch, from, start.patch, attempt.arc, obstacle);
      lanes_.push_back({x_, end.height, ground_.island_of(end.patch)});
      return;
    }
  }

  [[nodiscard]] bool is_vetoed(Vec3 from, Vec3 to, const LinkArc& arc) const {
    constexpr int pieces = 12;
    for (const Prism* blocker : blockers_) {
      Vec3 last = frontage_.to_world(from);
      for (int piece = 1; piece <= pieces; ++piece) {
        const Vec3 feet = frontage_.to_world(arc.at(from, to, static_cast<float>(piece) / pieces));
        if (std::min(last.y, feet.y) <= blocker->top &&
            std::max(last.y, feet.y) + settings_.agent_height >= blocker->bottom &&
            (encloses(blocker->outline, on_ground(feet)) ||
             clearance(blocker->outline, on_ground(last), on_ground(feet)) < settings_.agent_radius / 2))
          return true;
        last = feet;
      }
    }
    return false;
  }

  void add(Vec3 from, PatchId start, Vec3 to, PatchId end, const LinkArc& arc, Obstacle obstacle) {
    const LinkKind kind = from.y - to.y > range_.climb   ? LinkKind::drop
                          : to.y - from.y > range_.climb ? LinkKind::jump_up
                                                         : LinkKind::jump;
    const float height = std::max(obstacle.crest, to.y) - from.y;
    links.push_back({{.from = frontage_.to_world(from),
                      .to = frontage_.to_world(to),
                      .area = settings_.links.area,
                      .kind = kind,
                      .arc = arc,
                      .leap = {obstacle.gap, height > range_.climb ? height : 0}},
                     ground_.address_of(start),
                     ground_.address_of(end)});
  }

  const BakedGround& ground_;
  const TiledLevel& level_;
  const BakeSettings& settings_;
  JumpRange range_;
  float spacing_;
  std::vector<BakedGround::Face> floors_;
  FaceGrid floor_grid_;
  std::vector<std::uint32_t> solids_;
  FaceGrid solid_grid_;
  std::vector<const Prism*> blockers_;

  // Of the edge in hand.
  Frontage frontage_;
  float lowest_solid_ = 0;
  float furthest_solid_ = 0;
  std::vector<Lane> lanes_;

  // Of the slice in hand.
  CrossSection section_;
  float x_ = 0;
  bool is_cut_ = false;
  const Floor* own_ = nullptr;
  CrossSection::Spot start_;
};

}  // namespace

std::uint64_t links_key(const BakedGround& ground, std::size_t tile) {
  const TiledLevel& level = ground.level();
  std::uint64_t key = hash_of(level.grid.settings.links, level.tiles[tile].key);
  for (const std::size_t near : level.tiles_in(range_of_tile(level, tile))) {
    key = hash_of(level.tiles[near].key, key);
    for (const std::uint8_t is_kept : ground.kept_in(near)) key = key * 3 + is_kept;
  }
  return key;
}

TileLinks find_jump_links(const BakedGround& ground, std::size_t tile) {
  const std::vector<BakedGround::Edge> edges = ground.edges_of(tile);
  if (edges.empty()) return {};
  LinkFinder finder(ground, range_of_tile(ground.level(), tile));
  for (const BakedGround::Edge& edge : edges) finder.try_edge(edge);
  for (const BakedGround::Edge& edge : edges) {
    if (edge.next_outward) finder.try_corner(edge.to, edge.outward, *edge.next_outward);
    // The navmesh bulges into an opening, and a tile's border may hide the tip of that.
    if (ground_distance(edge.from, edge.to) > 2 * ground.level().grid.settings.agent_radius) continue;
    const Vec2 along = glm::normalize(on_ground(edge.to - edge.from));
    if (edge.starts_on_border) finder.try_corner(edge.from, -along, edge.outward);
    if (edge.ends_on_border) finder.try_corner(edge.to, edge.outward, along);
  }
  return std::move(finder.links);
}

void drop_repeated_links(const BakedGround& ground, std::vector<JumpLink>& links) {
  const float near = 0.6F * lane_spacing(ground.level().grid.settings.agent_radius);
  const auto islands_of = [&](const JumpLink& each) {
    return std::pair(ground.island_of(ground.patch_at(each.from)),
                     ground.island_of(ground.patch_at(each.to)));
  };
  const auto key_of = [](glm::ivec2 cell) { return std::int64_t{cell.x} * (std::int64_t{1} << 32) + cell.y; };
  std::unordered_multimap<std::int64_t, std::size_t> by_start(links.size());
  std::vector<JumpLink> kept;
  for (const JumpLink& each : links) {
    // In cells of twice the distance, what is near lies in one of four.
    const Vec2 place = on_ground(each.link.from) / (2 * near);
    bool is_repeated = false;
    for (int corner = 0; corner < 4 && !is_repeated; ++corner) {
      const auto [first, last] = by_start.equal_range(
          key_of(glm::ivec2(glm::floor(place - 0.5F)) + glm::ivec2(corner % 2, corner / 2)));
      is_repeated = std::any_of(first, last, [&](const auto& entry) {
        const JumpLink& other = kept[entry.second];
        return glm::distance(other.link.from, each.link.from) < near &&
               glm::distance(other.link.to, each.link.to) < 2 * near && islands_of(other) == islands_of(each);
      });
    }
    if (is_repeated) continue;
    by_start.emplace(key_of(glm::floor(place)), kept.size());
    kept.push_back(each);
  }
  links = std::move(kept);
}

}  // namespace skulk
