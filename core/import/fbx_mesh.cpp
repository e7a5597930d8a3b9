#include "core/import/fbx_mesh.h"

#include <algorithm>

#include <glm/gtc/type_ptr.hpp>

namespace skulk {
namespace {

/// Nothing unless it is below `count`.
std::optional<std::size_t> index_below(double number, std::size_t count) {
  return number >= 0 && number < static_cast<double>(count) ? std::optional(static_cast<std::size_t>(number))
                                                            : std::nullopt;
}

/// Normals, texture coordinates or materials, which may be given for each corner, position or face.
class LayerElement {
 public:
  LayerElement(const FbxRecord& record, std::string_view values, std::string_view indices, std::size_t width)
      : mapping_(record["MappingInformationType"].text()), values_(record[values].numbers()), width_(width) {
    if (record["ReferenceInformationType"].text().starts_with("Index")) indices_ = record[indices].numbers();
  }

  /// Null if the file has no value there.
  [[nodiscard]] const double* at(std::size_t corner, std::size_t position, std::size_t face) const {
    std::optional item = mapping_ == "ByPolygonVertex"    ? corner
                         : mapping_.starts_with("ByVert") ? position
                         : mapping_ == "ByPolygon"        ? face
                                                          : 0;
    if (!indices_.empty())
      item = *item < indices_.size() ? index_below(indices_[*item], values_.size()) : std::nullopt;
    return item && *item < values_.size() / width_ ? &values_[*item * width_] : nullptr;
  }

 private:
  std::string_view mapping_;
  std::vector<double> values_;
  std::vector<double> indices_;
  std::size_t width_;
};

/// `mask` is empty, or has a percentage for each of the shape's vertices.
void add_shape(const FbxObject& shape, double weight, std::span<const double> mask,
               std::span<Vec3> positions) {
  if (weight == 0) return;
  const std::vector<double> indices = shape.record["Indexes"].numbers();
  const std::vector<double> offsets = shape.record["Vertices"].numbers();
  for (std::size_t at = 0; at < std::min(indices.size(), offsets.size() / 3); ++at) {
    if (const auto index = index_below(indices[at], positions.size()))
      positions[*index] +=
          Vec3(glm::make_vec3(&offsets[3 * at]) * weight * (at < mask.size() ? mask[at] / 100 : 1));
  }
}

/// A channel may have in-between shapes, each of which applies in full at a percentage of its own.
void add_channel(const FbxObject& channel, double percent, std::span<Vec3> positions) {
  const std::vector<const FbxObject*> shapes = channel.sources_of("Geometry", "Shape");
  if (percent == 0 || shapes.empty()) return;
  std::vector<double> full = channel.record["FullWeights"].numbers();
  // Blender writes a weight for each vertex there.
  const std::vector<double> mask = full.size() != shapes.size()
                                       ? std::exchange(full, std::vector<double>(shapes.size(), 100))
                                       : std::vector<double>();
  std::map<double, const FbxObject*> stops{{0, nullptr}};
  for (std::size_t at = 0; at < shapes.size(); ++at) {
    if (std::isfinite(full[at])) stops.emplace(full[at], shapes[at]);
  }
  if (stops.size() < 2) return;
  auto high = stops.lower_bound(percent);
  if (high == stops.begin()) ++high;
  if (high == stops.end()) --high;
  const auto low = std::prev(high);
  const double share = (percent - low->first) / (high->first - low->first);
  if (low->second != nullptr) add_shape(*low->second, 1 - share, mask, positions);
  if (high->second != nullptr) add_shape(*high->second, share, mask, positions);
}

std::vector<Vec3> positions_of(const FbxObject& geometry) {
  const std::vector<double> numbers = geometry.record["Vertices"].numbers();
  std::vector<Vec3> positions(numbers.size() / 3);
  for (std::size_t at = 0; at < positions.size(); ++at) positions[at] = glm::make_vec3(&numbers[3 * at]);
  return positions;
}

Morph morph_of(const FbxObject& channel, std::size_t positions) {
  std::vector<Vec3> offsets(positions, Vec3(0));
  add_channel(channel, 100, offsets);
  Morph morph;
  for (std::uint32_t position = 0; position < positions; ++position) {
    if (offsets[position] != Vec3(0)) morph.shifts.push_back({position, offsets[position]});
  }
  return morph;
}

}  // namespace

FbxMesh::FbxMesh(const FbxObject& geometry, Purpose purpose) {
  const FbxRecord& record = geometry.record;
  std::vector<Vec3> positions = positions_of(geometry);
  for (const FbxObject* blend : geometry.sources_of("Deformer", "BlendShape")) {
    for (const FbxObject* channel : blend->sources_of("Deformer", "BlendShapeChannel")) {
      purpose == Purpose::scenery ? add_channel(*channel, deform_percent(*channel), positions)
                                  : blend_shapes.push_back({channel, morph_of(*channel, positions.size())});
    }
  }
  const std::vector<double> indices = record["PolygonVertexIndex"].numbers();
  if (indices.size() > 3 * max_model_triangles) throw too_many_triangles();
  const LayerElement normals(record["LayerElementNormal"], "Normals", "NormalsIndex", 3);
  const LayerElement uvs(record["LayerElementUV"], "UV", "UVIndex", 2);
  const LayerElement materials(record["LayerElementMaterial"], "Materials", "?", 1);

  std::vector<FaceMesher::Corner> corners;
  for (std::size_t at = 0, face = 0; at < indices.size(); ++at) {
    // A face's last index has its bits inverted.
    const auto position = index_below(indices[at] < 0 ? -indices[at] - 1 : indices[at], positions.size());
    if (!position) throw ImportFault{"a face uses a vertex that is not there"};
    const double* normal = normals.at(at, *position, face);
    const double* uv = uvs.at(at, *position, face);
    corners.push_back({static_cast<std::uint32_t>(*position),
                       normal != nullptr ? Vec3(glm::make_vec3(normal)) : Vec3(0),
                       uv != nullptr ? std::optional(Vec2(glm::make_vec2(uv))) : std::nullopt});
    if (indices[at] >= 0 && at + 1 < indices.size()) continue;
    const double* material = materials.at(at, *position, face++);
    constexpr std::size_t most_materials = 65'536;
    pieces[material != nullptr ? index_below(*material, most_materials).value_or(0) : 0].add_face(corners,
                                                                                                  positions);
    corners.clear();
  }
  if (const auto skins = geometry.sources_of("Deformer", "Skin"); !skins.empty())
    read_skin(*skins.front(), positions.size());
}

void FbxMesh::read_skin(const FbxObject& skin, std::size_t positions) {
  const std::string_view method = skin.record["SkinningType"].text();
  uses_dual_quaternions = method == "DualQuaternion" || method == "Blend";
  influences.assign(positions, {.weights = Vec4(0)});
  for (const FbxObject* cluster : skin.sources_of("Deformer", "Cluster")) {
    const std::vector<const FbxObject*> bones = cluster->sources_of("Model");
    const std::vector<double> matrix = cluster->record["Transform"].numbers();
    if (bones.empty() || matrix.size() != 16) continue;
    clusters.push_back({bones.front(), Mat4(glm::make_mat4(matrix.data()))});
    if (clusters.size() > std::numeric_limits<std::uint16_t>::max())
      throw ImportFault{"a skin has too many joints"};
    const std::vector<double> indices = cluster->record["Indexes"].numbers();
    const std::vector<double> weights = cluster->record["Weights"].numbers();
    for (std::size_t at = 0; at < std::min(indices.size(), weights.size()); ++at) {
      if (const auto index = index_below(indices[at], positions))
        influences[*index].add(clusters.size(), static_cast<float>(weights[at]));
    }
  }
  for (Skin::Influence& influence : influences) influence.normalise();
}

}  // namespace skulk
