#pragma once

#include <vector>

#include "runtime/data/definitions/nav_rules.h"
#include "runtime/data/state/locomotion.h"

namespace skulk {

/// The way to one goal from everywhere, for all who share it. It is worked out from the goal outwards, only
/// as far as it is asked, and no answer depends on how far that has been.
class FlowField {
 public:
  /// Whether it is for this goal already. Goals a few metres apart in one polygon count as the same.
  [[nodiscard]] bool serves(const NavMesh& mesh, NavPoint goal, const NavRules& rules) const;
  /// It takes no account of the rules' tether or of crowds.
  void aim(const NavMesh& mesh, NavPoint goal, const NavRules& rules);

  /// The same for the goal's exact position, and worked out at once as far as a cost.
  void flood(const NavMesh& mesh, NavPoint goal, const NavRules& rules, float most);
  /// After a flood. Infinity if that did not get there.
  [[nodiscard]] float cost_from(NavPoint start) const;

  /// Works outwards until the best way from a place is known. False if there is none.
  bool reach(NavPoint start);
  /// From a place that has been reached. Any number of threads may ask at once.
  [[nodiscard]] Corridor lead(NavPoint start, Vec3 goal) const;

 private:
  /// A straight stretch of the way, over ground of one cost.
  struct Bearing {
    Vec3 corner{};     ///< Where it ends.
    float beyond = 0;  ///< The cost from there.
    float rate = 0;
    [[nodiscard]] float cost_from(Vec3 place) const { return beyond + rate * glm::distance(place, corner); }
  };
  /// One for each passage.
  struct Signpost {
    Bearing bearing;        ///< From its middle, or from a link's start.
    float cost = 0;         ///< Likewise.
    Index next = no_index;  ///< The passage after it. There is none in the goal's polygon.
    std::uint32_t aim = 0;  ///< Those of earlier goals count as empty.
    bool is_settled = false;
  };
  using Candidate = std::pair<float, Index>;

  [[nodiscard]] bool is_link(Index passage) const { return passage >= mesh_->portals().size(); }
  [[nodiscard]] const NavMesh::Link& link_of(Index passage) const {
    return mesh_->links()[passage - mesh_->portals().size()];
  }
  [[nodiscard]] Vec3 start_of(Index passage) const;
  /// From a place in the polygon that a passage leaves. With no_index, from one in the goal's.
  [[nodiscard]] Bearing bearing_through(Index passage, Vec3 place, float rate) const;
  [[nodiscard]] bool is_settled(Index passage) const {
    return signposts_[passage].aim == aim_ && signposts_[passage].is_settled;
  }
  /// Calls `visit` with each passage by which a polygon may be left.
  template <class Visit>
  void for_each_exit(Index polygon, const Visit& visit) const;
  /// no_index if none is settled.
  [[nodiscard]] Index best_exit(NavPoint start) const;
  void start_from(const NavMesh& mesh, NavPoint root, const NavRules& rules);
  void settle_cheapest();
  void offer_entrances(Index polygon, Index next);

  const NavMesh* mesh_ = nullptr;
  NavPoint root_;
  AreaCosts costs_{};
  Traffic traffic_;  ///< With its own copy of the traversal costs.
  std::vector<float> traversal_costs_;
  std::vector<Signpost> signposts_;
  std::vector<Index> sources_;  ///< For each passage that has a signpost, the polygon that it leaves.
  std::vector<Candidate> open_;
  std::uint32_t aim_ = 0;
};

}  // namespace skulk
