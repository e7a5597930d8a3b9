#pragma once

#include <map>

#include "core/base/random.h"
#include "editors/compiler/models/model_library.h"
#include "editors/model/base/camera.h"
#include "editors/model/base/overlay.h"
#include "editors/model/base/selection.h"
#include "editors/model/scene/level_navigation.h"
#include "editors/model/scene/level_scene.h"
#include "editors/model/scene/tracings.h"
#include "runtime/systems/gameplay/spatial_query.h"

namespace skulk {

class PlaySession;

struct Snapping {
  bool enabled = true;
  float grid = 0.25F;       ///< Metres.
  float angle = 15;         ///< Degrees.
  bool to_surfaces = true;  ///< Otherwise what is dragged keeps its height.
  bool to_vertices = false;
};

/// What the viewport shows of the agents' senses and plans.
struct Insights {
  bool sight = true;
  bool noise = true;
  bool awareness = true;
  bool path = true;
  bool steering = true;
  bool claims = true;
  /// If false, last known positions, paths and steering are shown only for selected and watched agents.
  bool for_all = false;
};

/// A query's points, as some agent would find them.
struct QueryPreview {
  std::vector<QueryPoint> points;
  std::vector<Handle> steps;
  Index best = no_index;
  Vec3 self{};
  Vec3 target{};
  std::string summary;
};

/// An open level: all that its tools and its viewport work with.
class LevelSession {
 public:
  LevelSession(const Project& project, History& history, Selection& selection, ModelLibrary& models,
               Handle root, std::uint64_t seed);

  /// Starts a bake of the geometry as it is now.
  void bake(bool afresh);
  /// Points the camera at the selection, and shows its storey. Without one, it points at all that is shown.
  void frame_selection();
  /// Exchanges the scene's filter for another. What is hidden then leaves the selection.
  void swap_filter(ViewFilter& other);

  [[nodiscard]] std::vector<Handle> selected() const { return selection.topmost_in(root); }
  /// The one object that all of the selection is, or is a part of. Otherwise Handle::none.
  [[nodiscard]] Handle selected_object() const;
  /// The parent for new objects: the current layer if it is visible and editable, or else the level.
  [[nodiscard]] Handle home_for_new_objects() const;

  const Project& project;
  History& history;
  Selection& selection;
  ModelLibrary& models;
  const Handle root;
  /// For undo steps, which may outlast the session.
  const std::shared_ptr<LevelSession*> self = std::make_shared<LevelSession*>(this);

  LevelScene scene;
  LevelNavigation navigation;
  Tracings tracings;
  Camera camera;
  HeightSlice slice;
  SolidStyle solid_style = SolidStyle::shaded;
  bool labels_everything = false;
  bool shows_cover = false;
  std::size_t cover_profile = 0;  ///< The navmesh profile whose cover is drawn.
  Handle hovered = Handle::none;  ///< The object under the pointer. It may have been deleted since.
  std::unordered_map<Handle, Severity>
      troubled;  ///< The objects that have a problem, with the worst of each.
  Snapping snapping;
  Handle layer = Handle::none;                 ///< The current layer.
  std::map<std::string, std::string> presets;  ///< What was last chosen for each tool option.
  float playhead = 0;                          ///< Seconds along the selected object's timeline.
  /// The preview player's position, once it has been moved.
  std::optional<Vec3> preview_player;
  bool previews_zones =
      false;  ///< The preview shows the camera that Play would choose for the preview player.
  Handle piloted =
      Handle::none;  ///< The camera that the viewport looks through. It may have been deleted since.
  Random random;     ///< For new ids.
  const PlaySession* play = nullptr;  ///< While this is set, actors are drawn at their positions in the run.

  bool is_in_game = false;  ///< The player has the viewport's camera and input.
  Index watched_agent = no_index;
  Insights insights;
  QueryPreview query_preview;

  /// Something that the viewport shows has changed.
  Signal<> view_changed;
  /// Sent while the overlay is built, so that the analyses can add to it.
  Signal<Overlay&> drawing;

 private:
  void follow(const Changes& changes, ChangeCause cause);

  [[nodiscard]] Bounds bounds_of_what_is_shown() const;
  [[nodiscard]] std::uint64_t bake_settings_hash() const;

  std::uint64_t settings_hash_;
  Handle last_selected_ = Handle::none;
  std::vector<Subscription> subscriptions_;
};

}  // namespace skulk
