#pragma once

#include <span>
#include <vector>

#include "runtime/world/stage.h"
#include "runtime/world/state.h"

namespace skulk {

struct Neighbour {
  Index agent = 0;
  float distance = 0;  ///< On the ground plane.

  bool operator<(const Neighbour& other) const {
    return std::pair(distance, agent) < std::pair(other.distance, other.agent);
  }
};

/// Who is where, and which ways are open. It follows from the state, and is made again after each step.
class Surroundings {
 public:
  void update(const Stage& stage, const State& state);

  /// Calls `visit` with each living body within a distance on the ground plane, in no useful order.
  template <class Visit>
  void within(Vec3 centre, float radius, const Visit& visit) const {
    const auto offer = [&](const Entry& entry) {
      const Vec2 offset = entry.position - on_ground(centre);
      if (const float squared = glm::dot(offset, offset); squared <= radius * radius)
        visit(Neighbour{entry.agent, std::sqrt(squared)});
    };
    const float across = 2 * radius / cell_size + 1;
    if (!(across * across < static_cast<float>(entries_.size()))) {
      std::ranges::for_each(entries_, offer);
      return;
    }
    const glm::ivec2 low = cell_of(on_ground(centre) - radius);
    const glm::ivec2 high = cell_of(on_ground(centre) + radius);
    for (glm::ivec2 cell = low; cell.y <= high.y; ++cell.y) {
      for (cell.x = low.x; cell.x <= high.x; ++cell.x) {
        const std::size_t bucket = bucket_of(cell);
        for (Index at = starts_[bucket]; at < starts_[bucket + 1]; ++at) {
          if (entries_[at].cell == cell) offer(entries_[at]);
        }
      }
    }
  }

  /// The living agents that some sense notices.
  [[nodiscard]] std::span<const Index> noticeable() const { return noticeable_; }
  [[nodiscard]] std::span<const Index> things_amiss() const { return amiss_; }

  [[nodiscard]] Traffic traffic_for(const ArchetypeDef& walker) const {
    return {survey_->gates[walker.navmesh], walker.nature.opens_doors != 0 ? opener_tolls_ : walker_tolls_,
            crowding_[walker.navmesh], walker.nature.crowd_cost};
  }
  [[nodiscard]] Traffic traffic_for_sound(Index navmesh) const {
    return {survey_->gates[navmesh], sound_tolls_};
  }

 private:
  static constexpr float cell_size = 2;

  struct Entry {
    Vec2 position{};
    glm::ivec2 cell{};
    Index agent = 0;
  };

  static glm::ivec2 cell_of(Vec2 position) {
    return {glm::floor(glm::clamp(position, -4 * max_coordinate, 4 * max_coordinate) / cell_size)};
  }
  [[nodiscard]] std::size_t bucket_of(glm::ivec2 cell) const {
    return (static_cast<std::uint32_t>(cell.x) + static_cast<std::uint32_t>(cell.y) * 0x9E3779B1U) &
           (starts_.size() - 3);
  }

  void sort_bodies(const Stage& stage, const State& state);
  void price_props(const Stage& stage, const State& state);

  std::shared_ptr<const Survey> survey_;
  std::vector<Entry> unsorted_;
  std::vector<Entry> entries_;  ///< By bucket.
  std::vector<Index> starts_;   ///< For each of a power of two of buckets, and two more.
  std::vector<Index> noticeable_;
  std::vector<Index> amiss_;
  std::vector<std::vector<Index>> crowding_;  ///< By navmesh and polygon.
  std::vector<std::pair<Index, Index>> crowded_;

  // By prop.
  std::vector<float> opener_tolls_;
  std::vector<float> walker_tolls_;
  std::vector<float> sound_tolls_;
};

}  // namespace skulk
