#pragma once

#include <QQuickWidget>
#include <map>

#include "editors/level/scene_buffers.h"
#include "editors/workbench/level/camera.h"
#include "editors/workbench/level/level_navigation.h"
#include "editors/workbench/level/level_scene.h"
#include "editors/workbench/level/overlay.h"

namespace skulk {

class OverlayItem;

enum class Quality : std::uint8_t { automatic, fast, best };

/// Draws solids, a navmesh and an overlay from a camera. It takes no input, and redraws only what it is
/// given.
class SceneView : public QQuickWidget {
 public:
  SceneView();

  /// Automatic is best on a GPU, and drops shadows and antialiasing without one.
  void set_quality(Quality quality);
  /// Adds, replaces or, given null, removes a solid. Those with the same mesh are drawn in one call.
  void set_shape(Handle object, const LevelScene::Shape* shape);
  /// Null hides it.
  void set_navmesh(const std::shared_ptr<const LevelNavigation::Baked>& baked);
  /// `cursor` is where the overlay's readout goes.
  void show_frame(const Camera& camera, Overlay overlay, QPointF cursor);

 private:
  struct Batch {
    std::shared_ptr<const Mesh> mesh;
    VertexBuffer vertices;
    InstanceBuffer instances;
    std::vector<Handle> objects;  ///< For each instance.
    Bounds bounds;
    std::unique_ptr<QObject> model;
  };
  using BatchKey = std::pair<const Mesh*, bool>;  ///< The mesh, and whether it is mirrored.
  struct Placement {
    BatchKey key;
    std::size_t index = 0;
  };

  void start_batch(Batch& batch, std::shared_ptr<const Mesh> mesh, bool mirrored, bool grid);
  static void place(Batch& batch, std::size_t index, const Mat4& transform, Colour colour);
  void remove_shape(Handle object);
  void add_layer(VertexBuffer& vertices, int order);
  void set_camera(const Camera& camera);
  void set_figures(const std::vector<Figure>& figures);

  std::map<BatchKey, Batch> batches_;
  std::unordered_map<Handle, Placement> placements_;
  Batch bodies_;
  Batch heads_;
  VertexBuffer sky_;
  VertexBuffer navmesh_faces_;
  VertexBuffer navmesh_edges_{VertexBuffer::PrimitiveType::Lines};
  VertexBuffer decals_;
  std::vector<std::unique_ptr<QObject>> layers_;
  std::shared_ptr<const LevelNavigation::Baked> navmesh_;
  std::vector<Overlay::Ribbon> ribbons_;
  std::vector<Figure> figures_;
  OverlayItem* overlay_ = nullptr;
};

}  // namespace skulk
