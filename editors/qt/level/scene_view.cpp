#include "editors/qt/level/scene_view.h"

#include <QQmlComponent>
#include <QQmlEngine>
#include <QQuaternion>
#include <QQuickItem>
#include <QQuickPaintedItem>

#include <glm/gtc/quaternion.hpp>

#include "core/base/assert.h"
#include "core/modelling/outlines.h"
#include "editors/qt/common/graphics_driver.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/level/decals.h"
#include "editors/qt/level/overlay_painter.h"
#include "editors/qt/level/thumbnail.h"

namespace skulk {

/// Inside the scene rather than a widget above it, so that both show the same frame.
class OverlayItem final : public QQuickPaintedItem {
 public:
  using QQuickPaintedItem::QQuickPaintedItem;
  void paint(QPainter* painter) override { labels = paint_overlay(*painter, camera, overlay, cursor); }

  Camera camera;
  Overlay overlay;
  QPointF cursor;
  std::vector<PaintedLabel> labels;
};

namespace {

QVector3D qt_vector(Vec3 vector) {
  return {vector.x, vector.y, vector.z};
}

std::unique_ptr<QObject> owned(QObject* model) {
  expect(model != nullptr, "Scene.qml makes a model");
  QQmlEngine::setObjectOwnership(model, QQmlEngine::CppOwnership);
  return std::unique_ptr<QObject>(model);
}

}  // namespace

// A material with several textures leaves them connected to its dead inputs in Qt 6.4, so they must go first.
SceneView::Sheet::~Sheet() {
  if (model) qDeleteAll(model->findChildren<QObject*>("texture"));
}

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
  for (VertexBuffer* layer :
       {&sky_, &navmesh_faces_, &navmesh_edges_, &shading_faces_, &decals_, &section_faces_, &section_edges_})
    add_layer(*layer, order++);

  set_quality(Quality::automatic);
}

void SceneView::set_quality(Quality quality) {
  const bool best =
      quality == Quality::automatic ? graphics_driver() == GraphicsDriver::gpu : quality == Quality::best;
  rootObject()->setProperty("shadows", best);
  rootObject()->setProperty("smoothEdges", best);
}

void SceneView::add_layer(VertexBuffer& vertices, int order) {
  QVariant model;
  QMetaObject::invokeMethod(rootObject(), "addLayer", Q_RETURN_ARG(QVariant, model),
                            Q_ARG(QQuick3DGeometry*, &vertices), Q_ARG(int, order));
  layers_.push_back(owned(model.value<QObject*>()));
}

QVariantMap SceneView::look_of(const Surface& surface, Sheet& sheet) {
  const auto pixels_of = [&](const Picture& picture) {
    std::shared_ptr<PictureBuffer>& pixels = sheet.pictures.emplace_back(pictures_[picture].lock());
    if (!pixels) pictures_[picture] = pixels = std::make_shared<PictureBuffer>(picture);
    return QVariant::fromValue<QObject*>(pixels.get());
  };
  const Finish& finish = surface.finish;
  const bool is_matte = finish == Finish();
  return {{"pixels", pixels_of(surface.picture)},
          {"normalPixels", pixels_of(finish.normal_map)},
          {"metalPixels", pixels_of(finish.metal_roughness_map)},
          {"emissionPixels", pixels_of(finish.emission_map)},
          {"twoSided", surface.mesh->two_sided != 0},
          {"alpha", QVector3D(surface.alpha.cutoff, surface.alpha.opacity, surface.alpha.is_blended ? 1 : 0)},
          {"matte", is_matte},
          {"finish", QVector4D(finish.metalness, finish.roughness,
                               finish.normal_map ? finish.normal_scale : 0, finish.is_unlit ? 1 : 0)},
          {"emission", QVector3D(finish.emission[0], finish.emission[1], finish.emission[2])}};
}

void SceneView::start_batch(Batch& batch, std::shared_ptr<const Geometry> geometry, bool mirrored,
                            BodyKind kind) {
  batch.geometry = std::move(geometry);
  if (spare_instance_buffers_.empty()) {
    spare_instance_buffers_.push_back(&instance_buffers_.emplace_back());
    instance_buffers_.back().setParentItem(
        qobject_cast<QQuick3DObject*>(rootObject()->property("scene").value<QObject*>()));
  }
  batch.instances = spare_instance_buffers_.back();
  spare_instance_buffers_.pop_back();
  std::erase_if(pictures_, [](const auto& entry) { return entry.second.expired(); });
  for (const Surface& surface : batch.geometry->surfaces) {
    Sheet& sheet = batch.sheets.emplace_back();
    sheet.vertices.set(std::array{surface.mesh.get()}, mirrored);
    QVariantMap look = look_of(surface, sheet);
    look.insert({{"grid", kind == BodyKind::gridded_solid}, {"ofLevel", kind != BodyKind::figure}});

    QVariant model;
    QMetaObject::invokeMethod(rootObject(), "addBody", Q_RETURN_ARG(QVariant, model),
                              Q_ARG(QQuick3DGeometry*, &sheet.vertices),
                              Q_ARG(QQuick3DInstancing*, batch.instances), Q_ARG(QVariant, look));
    sheet.model = owned(model.value<QObject*>());
  }
}

void SceneView::place(Batch& batch, std::size_t index, const LevelScene::Shape& shape) {
  batch.instances->set(index, shape.placed.transform, shape.colour);

  cover(batch, shape.placed.bounds(), 2);
}

// Qt fits its shadow map to the geometry's bounds, and knows nothing of the instances.
void SceneView::cover(Batch& batch, Bounds bounds, float spare) {
  bounds.add(batch.bounds);
  if (bounds == batch.bounds) return;
  // With room to spare, since each change of bounds uploads the mesh again.
  batch.bounds = bounds.grown(Vec3(spare));
  for (Sheet& sheet : batch.sheets) {
    sheet.vertices.setBounds(qt_vector(batch.bounds.min), qt_vector(batch.bounds.max));
    sheet.vertices.update();
  }
}

void SceneView::set_lamps(std::span<const Overlay::Lamp> lamps) {
  // Qt's shaders take fifteen lights, of which the sun is one.
  constexpr std::size_t most_lamps = 14;
  // Lamps that are left over go dark, since each change in their number compiles the shaders again.
  while (lamps_.size() < std::min(lamps.size(), most_lamps)) {
    QVariant light;
    QMetaObject::invokeMethod(rootObject(), "addLamp", Q_RETURN_ARG(QVariant, light));
    lamps_.push_back(owned(light.value<QObject*>()));
  }
  for (std::size_t i = 0; i < lamps_.size(); ++i) {
    const Overlay::Lamp lamp = i < lamps.size() ? lamps[i] : Overlay::Lamp{.radius = 1};
    lamps_[i]->setProperty("position", qt_vector(lamp.position));
    lamps_[i]->setProperty("color", qt(lamp.colour));
    lamps_[i]->setProperty("radius", lamp.radius);
    lamps_[i]->setProperty("brightness", lamp.brightness);
  }
}

void SceneView::remove_shape(Handle object) {
  const BatchKey key = placements_.at(object).key;
  const std::size_t index = placements_.at(object).index;
  Batch& batch = batches_.at(key);
  placements_.at(batch.objects.back()).index = index;
  batch.objects[index] = batch.objects.back();
  batch.objects.pop_back();
  batch.instances->remove(index);
  placements_.erase(object);
  if (!batch.objects.empty()) return;
  release(batch);
  batches_.erase(key);
}

void SceneView::release(const Batch& batch) {
  batch.instances->resize(0);
  spare_instance_buffers_.push_back(batch.instances);
}

void SceneView::set_shape(Handle object, const LevelScene::Shape* shape) {
  if (shape != nullptr && shape->hidden) shape = nullptr;
  const auto old = placements_.find(object);
  if (shape == nullptr ? old == placements_.end() : old != placements_.end() && old->second.shape == *shape)
    return;
  are_sections_stale_ = true;
  const BatchKey key = shape != nullptr
                           ? BatchKey(shape->placed.geometry.get(), mirrors(shape->placed.transform))
                           : BatchKey();
  if (old != placements_.end() && old->second.key != key) remove_shape(object);
  if (shape == nullptr) return;
  Batch& batch = batches_[key];
  const auto has_picture = [](const Surface& surface) { return surface.look().has_textures(); };
  if (!batch.geometry)
    start_batch(batch, shape->placed.geometry, key.second,
                std::ranges::none_of(key.first->surfaces, has_picture) ? BodyKind::gridded_solid
                                                                       : BodyKind::plain_solid);
  const auto [placement, is_new] = placements_.try_emplace(object, Placement{key, batch.objects.size()});
  if (is_new) {
    batch.objects.push_back(object);
    batch.instances->resize(batch.objects.size());
  }
  placement->second.shape = *shape;
  placement->second.section.reset();
  place(batch, placement->second.index, *shape);
}

void SceneView::add_edges(Batch& batch) {
  std::vector<Vertex> lines;
  for (const Segment3& crease :
       batch.has_only_cliffs ? cliffs_of(*batch.geometry) : creases_of(*batch.geometry))
    lines.insert(lines.end(), {{crease[0]}, {crease[1]}});
  batch.edges = std::make_unique<Sheet>();
  batch.edges->vertices.setPrimitiveType(VertexBuffer::PrimitiveType::Lines);
  batch.edges->vertices.set(lines);
  QVariant model;
  QMetaObject::invokeMethod(rootObject(), "addEdges", Q_RETURN_ARG(QVariant, model),
                            Q_ARG(QQuick3DGeometry*, &batch.edges->vertices),
                            Q_ARG(QQuick3DInstancing*, batch.instances));
  batch.edges->model = owned(model.value<QObject*>());
}

void SceneView::set_cutaway(const Camera& camera, const Overlay& overlay) {
  constexpr float peephole_radius = 2;
  /// QML has no infinity for a shader.
  constexpr float far_above = 1e9F;
  QQuickItem& scene = *rootObject();
  scene.setProperty("cut", std::min(overlay.slice.cut, far_above));
  scene.setProperty("peephole", QVector4D(qt_vector(overlay.peephole.value_or(Vec3(0))),
                                          overlay.peephole ? peephole_radius : 0));
  scene.setProperty("xRay", overlay.solid_style == SolidStyle::x_ray);
  scene.setProperty("wireframe", overlay.solid_style == SolidStyle::wireframe);
  for (auto& [key, batch] : batches_) {
    // The small bends of a hill would be scattered dashes on its shaded face.
    const bool wants_cliffs =
        overlay.solid_style == SolidStyle::shaded && placements_.at(batch.objects.front()).shape.is_terrain;
    if (std::exchange(batch.has_only_cliffs, wants_cliffs) != wants_cliffs) batch.edges.reset();
    if (!batch.edges && (camera.orthographic || overlay.solid_style != SolidStyle::shaded)) add_edges(batch);
  }

  const bool has_moved = std::exchange(cut_, overlay.slice.cut) != overlay.slice.cut;
  if (!(std::exchange(are_sections_stale_, false) && overlay.slice.is_on()) && !has_moved) return;
  SectionPicture all;
  for (auto& [object, placement] : placements_) {
    if (has_moved || !placement.section)
      placement.section = section_picture(placement.shape.placed, placement.shape.colour, cut_);
    all.faces.insert(all.faces.end(), placement.section->faces.begin(), placement.section->faces.end());
    all.edges.insert(all.edges.end(), placement.section->edges.begin(), placement.section->edges.end());
  }
  section_faces_.set(all.faces);
  section_edges_.set(all.edges);
}

void SceneView::set_navmesh(const NavmeshLook& look, const std::function<bool(Vec3)>& is_hidden) {
  if (std::exchange(navmesh_, look) == look) return;
  NavSurface surface = look.mesh ? surface_of(*look.mesh) : NavSurface();
  if (look.hiding_key != 0) {
    std::erase_if(surface.faces, [&](const NavSurface::Face& face) {
      return is_hidden((face.corners[0] + face.corners[1] + face.corners[2]) / 3.0F);
    });
    std::erase_if(surface.edges,
                  [&](const NavSurface::Edge& edge) { return is_hidden((edge.from + edge.to) / 2.0F); });
  }
  navmesh_faces_.set(navmesh_triangles(surface, look));
  navmesh_edges_.set(navmesh_lines(surface, look, is_hidden));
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
  scene.setProperty("fieldOfView", camera.field_of_view);
  scene.setProperty("blur", camera.blur);
  scene.setProperty("focusDistance", camera.distance);
  scene.setProperty("magnification", 1 / metres_per_pixel);
  scene.setProperty("orthographic", camera.orthographic);
}

void SceneView::set_figures(const std::vector<Figure>& figures) {
  std::map<const Geometry*, std::vector<LevelScene::Shape>> shapes;
  for (const Figure& figure : figures) {
    if (figure.is_posed) continue;
    for (const LevelScene::Shape& shape : shapes_of(figure))
      shapes[shape.placed.geometry.get()].push_back(shape);
  }
  std::erase_if(figure_batches_, [&](auto& entry) {
    if (!shapes.contains(entry.first)) release(entry.second);
    return !shapes.contains(entry.first);
  });
  for (const auto& [geometry, copies] : shapes) {
    Batch& batch = figure_batches_[geometry];
    if (!batch.geometry) start_batch(batch, copies.front().placed.geometry, false, BodyKind::figure);
    batch.instances->resize(copies.size());
    for (std::size_t i = 0; i < copies.size(); ++i) place(batch, i, copies[i]);
  }
}

void SceneView::set_skins(const std::vector<Surface>& skins) {
  std::map<Surface::Look, std::vector<const Mesh*>> meshes;
  for (const Surface& skin : skins) {
    const Surface::Look look = skin.look();
    meshes[look].push_back(skin.mesh.get());
    if (Batch& batch = skin_batches_[look]; !batch.geometry)
      start_batch(batch, std::make_shared<Geometry>(Geometry{.surfaces = {skin}}), false, BodyKind::figure);
  }
  // One that is not needed now stays, since making it again would compile its shader and decode its picture.
  for (auto& [look, batch] : skin_batches_) {
    const std::vector<const Mesh*>& own = meshes[look];
    batch.instances->resize(own.empty() ? 0 : 1);
    if (own.empty()) continue;
    batch.instances->set(0, Mat4(1), colours::white);
    Bounds bounds;
    for (const Mesh* mesh : own) bounds.add(mesh->bounds);
    batch.sheets.front().vertices.setBounds(qt_vector(bounds.min), qt_vector(bounds.max));
    batch.sheets.front().vertices.set(own, false);
  }
}

void SceneView::set_throngs(const std::vector<Overlay::Throng>& throngs) {
  // An empty one stays while its baked crowd mesh does, since its frame will come round again.
  std::erase_if(throng_batches_, [&](auto& entry) {
    const Batch& batch = entry.second;
    if (batch.instances->size() > 0) batch.instances->resize(0);
    if (batch.geometry.use_count() == 1) release(batch);
    return batch.geometry.use_count() == 1;
  });
  for (const Overlay::Throng& throng : throngs) {
    Batch& batch = throng_batches_[throng.geometry.get()];
    if (!batch.geometry) start_batch(batch, throng.geometry, false, BodyKind::figure);
    batch.instances->append(throng.places, throng.colour);
    cover(batch, throng.bounds, 5);
  }
}

void SceneView::show_frame(const Camera& camera, Overlay overlay, QPointF cursor) {
  if (camera != overlay_->camera) set_camera(camera);
  rootObject()->setProperty("daylight", overlay.daylight);
  set_cutaway(camera, overlay);
  set_lamps(overlay.lamps);
  set_skins(std::exchange(overlay.skins, {}));
  set_throngs(std::exchange(overlay.throngs, {}));
  if (std::exchange(shadings_, overlay.shadings) != overlay.shadings)
    shading_faces_.set(shading_triangles(shadings_));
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

Handle SceneView::labelled_at(QPointF pixel) const {
  const auto topmost = std::find_if(overlay_->labels.rbegin(), overlay_->labels.rend(),
                                    [&](const PaintedLabel& label) { return label.box.contains(pixel); });
  return topmost != overlay_->labels.rend() ? topmost->object : Handle::none;
}

}  // namespace skulk
