#pragma once

#include <QQuickWidget>
#include <list>
#include <map>

#include "editors/model/base/camera.h"
#include "editors/model/base/overlay.h"
#include "editors/model/scene/level_scene.h"
#include "editors/qt/level/decals.h"
#include "editors/qt/level/scene_buffers.h"

namespace skulk {

class OverlayItem;

enum class Quality : std::uint8_t { automatic, fast, best };

/// Draws solids, a navmesh and an overlay from a camera. It takes no input, and redraws only what it is
/// given.
class SceneView : public QQuickWidget {
 public:
  SceneView();

  /// `automatic` means `best` on a GPU; without one it drops shadows and antialiasing.
  void set_quality(Quality quality);
  /// Adds, replaces or, given null, removes a solid. Those with the same mesh are drawn in one call.
  void set_shape(Handle object, const LevelScene::Shape* shape);
  /// `is_hidden` says whether a spot lies on a hidden solid.
  void set_navmesh(const NavmeshLook& look, const std::function<bool(Vec3)>& is_hidden);
  /// `cursor` is where the overlay's readout goes.
  void show_frame(const Camera& camera, Overlay overlay, QPointF cursor);
  /// The object whose label the last frame shows at a pixel, if any.
  [[nodiscard]] Handle labelled_at(QPointF pixel) const;

 private:
  struct Sheet {
    Sheet() = default;
    Sheet(const Sheet&) = delete;
    Sheet& operator=(const Sheet&) = delete;
    ~Sheet();

    VertexBuffer vertices;
    std::vector<std::shared_ptr<PictureBuffer>> pictures;
    std::unique_ptr<QObject> model;
  };

  struct Batch {
    std::shared_ptr<const Geometry> geometry;
    InstanceBuffer* instances = nullptr;
    std::vector<Handle> objects;  ///< For each instance.
    Bounds bounds;
    std::list<Sheet> sheets;       ///< For each surface.
    std::unique_ptr<Sheet> edges;  ///< Made when outlines are first shown.
    bool has_only_cliffs = false;  ///< In `edges`.
  };
  using BatchKey = std::pair<const Geometry*, bool>;  ///< The geometry, and whether it is mirrored.
  struct Placement {
    BatchKey key;
    std::size_t index = 0;
    LevelScene::Shape shape;
    std::optional<SectionPicture> section;  ///< At `cut_`, once it has been worked out.
  };
  enum class BodyKind : std::uint8_t { figure, plain_solid, gridded_solid };

  void start_batch(Batch& batch, std::shared_ptr<const Geometry> geometry, bool mirrored, BodyKind kind);
  /// What Scene.qml's bodies need to know of a surface.
  QVariantMap look_of(const Surface& surface, Sheet& sheet);
  void set_cutaway(const Camera& camera, const Overlay& overlay);
  void add_edges(Batch& batch);
  static void place(Batch& batch, std::size_t index, const LevelScene::Shape& shape);
  static void cover(Batch& batch, Bounds bounds, float spare);
  void set_lamps(std::span<const Overlay::Lamp> lamps);
  void remove_shape(Handle object);
  void add_layer(VertexBuffer& vertices, int order);
  void set_camera(const Camera& camera);
  void set_figures(const std::vector<Figure>& figures);
  void set_skins(const std::vector<Surface>& skins);
  void set_throngs(const std::vector<Overlay::Throng>& throngs);
  void release(const Batch& batch);

  // Qt 6.4 identifies an uploaded instance table by its address, and would draw a new table with a deleted
  // one's instances. So these buffers are never deleted, and are reused.
  std::list<InstanceBuffer> instance_buffers_;
  std::vector<InstanceBuffer*> spare_instance_buffers_;
  std::map<BatchKey, Batch> batches_;
  std::unordered_map<Handle, Placement> placements_;
  std::map<const Geometry*, Batch> figure_batches_;
  std::map<const Geometry*, Batch> throng_batches_;
  std::map<Surface::Look, Batch> skin_batches_;
  VertexBuffer sky_;
  VertexBuffer navmesh_faces_;
  VertexBuffer navmesh_edges_{VertexBuffer::PrimitiveType::Lines};
  VertexBuffer shading_faces_;
  VertexBuffer decals_;
  VertexBuffer section_faces_;
  VertexBuffer section_edges_{VertexBuffer::PrimitiveType::Lines};
  float cut_ = infinity;
  bool are_sections_stale_ = false;
  std::vector<std::unique_ptr<QObject>> lamps_;
  std::map<Picture, std::weak_ptr<PictureBuffer>> pictures_;
  std::vector<std::unique_ptr<QObject>> layers_;
  NavmeshLook navmesh_;
  std::vector<Overlay::Shading> shadings_;
  std::vector<Overlay::Ribbon> ribbons_;
  std::vector<Figure> figures_;
  OverlayItem* overlay_ = nullptr;
};

}  // namespace skulk
