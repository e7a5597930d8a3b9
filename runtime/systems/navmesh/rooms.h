#pragma once

#include <vector>

#include "runtime/systems/navmesh/nav_mesh.h"

namespace skulk {

/// A navmesh cut up wherever some walker might be stopped: at doors, obstacles, links and changes of area.
/// Whoever can enter a room can reach all of it, so this small graph tells which goals can be reached.
class Rooms {
 public:
  /// A way from one room into another.
  struct Doorway {
    Index from = 0;  ///< A polygon on each side.
    Index to = 0;
    Index link = no_index;
  };

  /// `gates` is Traffic::gates.
  Rooms(const NavMesh& mesh, std::span<const Index> gates);

  [[nodiscard]] Index count() const { return size_of(exits_); }
  [[nodiscard]] Index room_of(Index polygon) const { return rooms_[polygon]; }
  [[nodiscard]] std::span<const Doorway> exits_of(Index room) const { return exits_[room]; }
  [[nodiscard]] std::span<const Doorway> entrances_of(Index room) const { return entrances_[room]; }
  /// Each of its polygons, after the room's area up to the end of that one.
  [[nodiscard]] std::span<const std::pair<double, Index>> floor_of(Index room) const { return floors_[room]; }
  /// In m², seen from above.
  [[nodiscard]] double area_of(Index room) const { return floors_[room].back().first; }
  /// The polygon at which that many m² of the room lie behind.
  [[nodiscard]] Index polygon_at(Index room, double area) const;

 private:
  std::vector<Index> rooms_;  ///< By polygon.
  std::vector<std::vector<std::pair<double, Index>>> floors_;
  std::vector<std::vector<Doorway>> exits_;
  std::vector<std::vector<Doorway>> entrances_;
};

/// A search of the rooms, which takes no account of a tether. Each thread needs its own.
class RoomSearch {
 public:
  /// It works from both ends, so it costs as much as the smaller side of a shut door.
  bool joins(const NavMesh& mesh, const Rooms& rooms, PolyRef start, PolyRef goal, const NavRules& rules);
  enum Side : std::uint8_t { ahead, back };
  /// Finds all the rooms that can be reached from a polygon, or with `back` all from which it can.
  std::span<const Index> explore(const NavMesh& mesh, const Rooms& rooms, PolyRef polygon,
                                 const NavRules& rules, Side side = ahead);
  /// After `explore`: whether a polygon is in one of them.
  [[nodiscard]] bool has_found(PolyRef polygon) const {
    return marks_[rooms_->room_of(mesh_->index_of(polygon))] >= search_;
  }

  /// The doorways that it has tried, ever.
  [[nodiscard]] std::size_t operations() const { return operations_; }

 private:
  void begin(const NavMesh& mesh, const Rooms& rooms, const NavRules& rules);
  void start_at(PolyRef polygon, Side side);
  /// Goes on from a side's next room. True if that meets the other side.
  bool widen(Side side);

  const NavMesh* mesh_ = nullptr;
  const Rooms* rooms_ = nullptr;
  NavRules rules_;
  std::array<std::vector<Index>, 2> found_;
  std::array<std::size_t, 2> done_{};
  std::vector<std::uint64_t> marks_;  ///< By room: `search_` plus the side that has found it.
  std::uint64_t search_ = 0;
  std::size_t operations_ = 0;
};

}  // namespace skulk
