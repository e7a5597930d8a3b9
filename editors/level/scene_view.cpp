#include "editors/level/scene_view.h"

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QQmlComponent>
#include <QQmlEngine>
#include <QQuaternion>
#include <QQuickItem>
#include <QQuickPaintedItem>

#include <glm/gtc/quaternion.hpp>

#include "core/base/assert.h"
#include "editors/level/decals.h"
#include "editors/level/overlay_painter.h"

namespace skulk {

/// Inside the scene rather than a widget above it, so that both show the same frame.
class OverlayItem final : public QQuickPaintedItem {
 public:
  using QQuickPaintedItem::QQuickPaintedItem;
  void paint(QPainter* painter) override { paint_overlay(*painter, camera, overlay, cursor); }

  Camera camera;
  Overlay overlay;
  QPointF cursor;
};

namespace {

QVector3D qt_vector(Vec3 vector) {
  return {vector.x, vector.y, vector.z};
}

/// One metre tall and one in radius.
Mesh figure_body() {
  return lathe({{0, 0},
                {0.8F, 0},
                {0.84F, 0.04F},
                {0.62F, 0.42F},
                {0.86F, 0.78F},
                {0.84F, 0.88F},
                {0.6F, 0.97F},
                {0, 1}},
               20);
}

/// One metre in radius, with a visor that faces +Z.
Mesh figure_head() {
  Mesh head = unit_sphere(16);
  head.append(unit_cube(), compose({0, 0.08F, 0.7F}, {}, {1.3F, 0.45F, 0.8F}), Vec3(0.15F));
  return head;
}

bool has_gpu() {
  static const bool found = [] {
    QOffscreenSurface surface;
    surface.create();
    QOpenGLContext context;
    if (!context.create() || !context.makeCurrent(&surface)) return false;
    const QByteArray renderer(reinterpret_cast<const char*>(context.functions()->glGetString(GL_RENDERER)));
    return !renderer.contains("llvmpipe") && !renderer.contains("softpipe") && !renderer.contains("Software");
  }();
  return found;
}

std::unique_ptr<QObject> owned(QObject* model) {
  expect(model != nullptr, "Scene.qml makes a model");
  QQmlEngine::setObjectOwnership(model, QQmlEngine::CppOwnership);
  return std::unique_ptr<QObject>(model);
}

}  // namespace

SceneView::SceneView() {
  setResizeMode(SizeRootObjectToView);
  // Not setSource: Qt would then load the scene afresh, without our models, on moving to another window.
  auto* scene = new QQmlComponent(engine(), QUrl("qrc:/level/Scene.qml"), this);
  setContent({}, scene, scene->create());
  expect(rootObject() != nullptr, "Scene.qml loads; if not, the QML modules for Qt Quick 3D are missing");
  overlay_ = new OverlayItem(rootObject());
  overlay_->setAntialiasing(true);

  sky_.set(std::array<Vertex, 3>{{{{-1, -1, 0}}, {{3, -1, 0}}, {{-1, 3, 0}}}});
  int order = 0;
  for (VertexBuffer* layer : {&sky_, &navmesh_faces_, &navmesh_edges_, &decals_}) add_layer(*layer, order++);
  start_batch(bodies_, std::make_shared<Mesh>(figure_body()), false, false);
  start_batch(heads_, std::make_shared<Mesh>(figure_head()), false, false);
  set_quality(Quality::automatic);
}

void SceneView::set_quality(Quality quality) {
  const bool best = quality == Quality::automatic ? has_gpu() : quality == Quality::best;
  rootObject()->setProperty("shadows", best);
  rootObject()->setProperty("smoothEdges", best);
}

void SceneView::add_layer(VertexBuffer& vertices, int order) {
  QVariant model;
  QMetaObject::invokeMethod(rootObject(), "addLayer", Q_RETURN_ARG(QVariant, model),
                            Q_ARG(QQuick3DGeometry*, &vertices), Q_ARG(int, order));
  layers_.push_back(owned(model.value<QObject*>()));
}

void SceneView::start_batch(Batch& batch, std::shared_ptr<const Mesh> mesh, bool mirrored, bool grid) {
  batch.vertices.set(*mesh, mirrored);
  batch.mesh = std::move(mesh);
  QVariant model;
  QMetaObject::invokeMethod(rootObject(), "addBody", Q_RETURN_ARG(QVariant, model),
                            Q_ARG(QQuick3DGeometry*, &batch.vertices),
                            Q_ARG(QQuick3DInstancing*, &batch.instances), Q_ARG(bool, grid));
  batch.model = owned(model.value<QObject*>());
}

void SceneView::place(Batch& batch, std::size_t index, const Mat4& transform, Colour colour) {
  batch.instances.set(index, transform, colour);
  // Qt fits its shadow map to the geometry's bounds, and knows nothing of the instances.
  Bounds grown = batch.mesh->bounds.transformed(transform);
  grown.add(batch.bounds);
  if (grown.min == batch.bounds.min && grown.max == batch.bounds.max) return;
  // With room to spare, since each change of bounds uploads the mesh again.
  batch.bounds = {grown.min - 2.0F, grown.max + 2.0F};
  batch.vertices.setBounds(qt_vector(batch.bounds.min), qt_vector(batch.bounds.max));
  batch.vertices.update();
}

void SceneView::remove_shape(Handle object) {
  const auto [key, index] = placements_.at(object);
  Batch& batch = batches_.at(key);
  placements_.at(batch.objects.back()).index = index;
  batch.objects[index] = batch.objects.back();
  batch.objects.pop_back();
  batch.instances.remove(index);
  placements_.erase(object);
  if (batch.objects.empty()) batches_.erase(key);
}

void SceneView::set_shape(Handle object, const LevelScene::Shape* shape) {
  const BatchKey key =
      shape != nullptr ? BatchKey(shape->solid.mesh.get(), mirrors(shape->solid.transform)) : BatchKey();
  if (const auto old = placements_.find(object); old != placements_.end() && old->second.key != key)
    remove_shape(object);
  if (shape == nullptr) return;
  Batch& batch = batches_[key];
  if (!batch.model) start_batch(batch, shape->solid.mesh, key.second, true);
  const auto [placement, is_new] = placements_.try_emplace(object, Placement{key, batch.objects.size()});
  if (is_new) {
    batch.objects.push_back(object);
    batch.instances.resize(batch.objects.size());
  }
  place(batch, placement->second.index, shape->solid.transform, shape->colour);
}

void SceneView::set_navmesh(const std::shared_ptr<const LevelNavigation::Baked>& baked) {
  if (std::exchange(navmesh_, baked) == baked) return;
  navmesh_faces_.set(baked ? navmesh_triangles(baked->surface) : std::vector<Vertex>());
  navmesh_edges_.set(baked ? navmesh_lines(baked->surface) : std::vector<Vertex>());
}

void SceneView::set_camera(const Camera& camera) {
  QQuickItem& scene = *rootObject();
  const glm::quat turn = glm::quat_cast(Mat3(camera.right(), camera.upward(), -camera.forward()));
  const float metres_per_pixel = camera.metres_per_pixel(camera.pivot);
  // The sky's rays, from the middle of the view to its edges.
  const Vec2 half_view =
      camera.size / 2.0F * (camera.orthographic ? metres_per_pixel : metres_per_pixel / camera.distance);
  scene.setProperty("eye", qt_vector(camera.eye()));
  scene.setProperty("forward", qt_vector(camera.forward()));
  scene.setProperty("rightward", qt_vector(camera.right() * half_view.x));
  scene.setProperty("upward", qt_vector(camera.upward() * half_view.y));
  scene.setProperty("turn", QQuaternion(turn.w, turn.x, turn.y, turn.z));
  scene.setProperty("nearPlane", camera.near_plane());
  scene.setProperty("farPlane", camera.far_plane());
  scene.setProperty("fieldOfView", Camera::field_of_view);
  scene.setProperty("magnification", 1 / metres_per_pixel);
  scene.setProperty("orthographic", camera.orthographic);
}

void SceneView::set_figures(const std::vector<Figure>& figures) {
  bodies_.instances.resize(figures.size());
  heads_.instances.resize(figures.size());
  for (std::size_t i = 0; i < figures.size(); ++i) {
    const Figure& figure = figures[i];
    const float head = std::min(figure.radius * 0.62F, figure.height * 0.3F);
    const Vec3 turn{0, figure.yaw, 0};
    place(bodies_, i,
          compose(figure.position, turn, {figure.radius, figure.height - head * 1.8F, figure.radius * 0.85F}),
          figure.colour);
    place(heads_, i, compose(figure.position + up * (figure.height - head), turn, Vec3(head)), figure.colour);
  }
}

void SceneView::show_frame(const Camera& camera, Overlay overlay, QPointF cursor) {
  if (camera != overlay_->camera) set_camera(camera);
  if (overlay.figures != figures_ || overlay.ribbons != ribbons_) {
    figures_ = std::move(overlay.figures);
    ribbons_ = std::move(overlay.ribbons);
    set_figures(figures_);
    std::vector<Vertex> triangles;
    for (const Overlay::Ribbon& ribbon : ribbons_) add_ribbon(triangles, ribbon);
    for (const Figure& figure : figures_) add_footprint(triangles, figure);
    decals_.set(triangles);
  }
  overlay_->camera = camera;
  overlay_->overlay = std::move(overlay);
  overlay_->cursor = cursor;
  overlay_->setSize(size());
  overlay_->update();
}

}  // namespace skulk
