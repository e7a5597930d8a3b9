#include "core/import/model.h"

#include <algorithm>
#include <map>

namespace skulk {
namespace {

/// Gives each triangle corners of its own, with its normal.
Mesh shaded_flat(const Mesh& mesh) {
  Mesh flat;
  for (const glm::uvec3 corners : mesh.triangles) {
    const Vec3 normal =
        area_normal({mesh.positions[corners.x], mesh.positions[corners.y], mesh.positions[corners.z]});
    const auto first = static_cast<std::uint32_t>(flat.positions.size());
    for (const std::uint32_t corner : {corners.x, corners.y, corners.z}) {
      flat.add_vertex(mesh.positions[corner], normal, mesh.colours[corner]);
      if (!mesh.uvs.empty()) flat.uvs.push_back(mesh.uvs[corner]);
    }
    flat.triangles.emplace_back(first, first + 1, first + 2);
  }
  return flat;
}

/// Applies a transform that has no inverse, such as a scale of (1, 0, 1). Faces that keep an area stay.
Mesh flattened(Mesh mesh, const Mat4& transform) {
  for (Vec3& position : mesh.positions) position = transform_point(transform, position);
  std::erase_if(mesh.triangles, [&](glm::uvec3 corners) {
    return area_normal({mesh.positions[corners.x], mesh.positions[corners.y], mesh.positions[corners.z]}) ==
           Vec3(0);
  });
  mesh.normals.clear();
  return mesh;
}

/// For rays and baking, which need neither normals nor colours.
void append_shape(Mesh& to, const Mesh& from) {
  const auto first = static_cast<std::uint32_t>(to.positions.size());
  to.positions.insert(to.positions.end(), from.positions.begin(), from.positions.end());
  for (const glm::uvec3 corners : from.triangles) to.triangles.push_back(corners + first);
  to.bounds.add(from.bounds);
}

std::optional<Use> use_suggested_by(std::string_view name) {
  const std::string lower = lower_case(name);
  for (const std::string_view word : split(lower, " /\\_-.:0123456789")) {
    const auto is_one_of = [&](std::initializer_list<std::string_view> words) {
      return std::ranges::count(words, word) > 0;
    };
    if (is_one_of({"clip", "playerclip", "collision", "collider", "colonly", "ucx", "ubx"}))
      return Use::solid;
    if (is_one_of({"trigger", "hint", "skybox"})) return Use::ignored;
  }
  return std::nullopt;
}

}  // namespace

void Skin::Influence::add(std::size_t bone, float weight) {
  int lightest = 0;
  for (int slot = 1; slot < 4; ++slot) {
    if (weights[slot] < weights[lightest]) lightest = slot;
  }
  if (!std::isfinite(weight) || weight <= weights[lightest]) return;
  bones[lightest] = static_cast<std::uint16_t>(bone);
  weights[lightest] = weight;
}

void Skin::Influence::normalise() {
  const float sum = glm::dot(weights, Vec4(1));
  weights = sum > 0 ? weights / sum : Influence().weights;
}

std::vector<Mat4> Skin::palette(std::span<const Mat4> pose) const {
  std::vector<Mat4> matrices;
  matrices.reserve(bones.size());
  for (const Bone& bone : bones) matrices.push_back(pose[bone.joint] * bone.inverse_bind);
  return matrices;
}

Mat4 Skin::transform_of(std::size_t vertex, std::span<const Mat4> palette) const {
  const auto& [indices, weights] = influences[vertex];
  if (weights[0] == 1) return palette[indices[0]];
  return palette[indices[0]] * weights[0] + palette[indices[1]] * weights[1] +
         palette[indices[2]] * weights[2] + palette[indices[3]] * weights[3];
}

void Morph::apply(float weight, Mesh& mesh) const {
  for (const auto& [vertex, position, normal] : shifts) {
    mesh.positions[vertex] += position * weight;
    if (!mesh.normals.empty()) mesh.normals[vertex] += normal * weight;
  }
}

Morph Morph::spread_over(std::span<const std::uint32_t> sources) const {
  std::vector<const Shift*> by_vertex(sources.empty() ? 0 : std::ranges::max(sources) + 1);
  for (const Shift& shift : shifts) {
    if (shift.vertex < by_vertex.size()) by_vertex[shift.vertex] = &shift;
  }
  Morph spread{joint};
  for (std::uint32_t vertex = 0; vertex < sources.size(); ++vertex) {
    if (const Shift* shift = by_vertex[sources[vertex]])
      spread.shifts.push_back({vertex, shift->position, shift->normal});
  }
  return spread;
}

Surface::Look Model::Material::look_on(const Mesh& mesh) const {
  Surface::Look look{picture, two_sided, alpha, finish};
  if (mesh.uvs.empty())
    look.picture = look.finish.normal_map = look.finish.metal_roughness_map = look.finish.emission_map =
        nullptr;
  return look;
}

Joint Model::add_morph(std::size_t node, std::string name, float weight) {
  if (purpose == Purpose::scenery) return no_joint;
  if (nodes.size() >= max_joints) {
    const std::string warning = fmt::format(
        "its nodes and morph targets are over {} together, so the last targets keep their default weights; "
        "remove those that it does not need",
        max_joints);
    if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
    return no_joint;
  }
  ++skeleton.morph_count;
  return static_cast<Joint>(add_node({std::move(name), node, nodes[node].transform},
                                     {.translation = {std::isfinite(weight) ? weight : 0, 0, 0}}));
}

std::size_t Model::add_node(Node node, const Transform& local) {
  if (purpose == Purpose::character) {
    skeleton.names.push_back(node.name);
    skeleton.parents.push_back(static_cast<Joint>(node.parent.value_or(no_joint)));
    skeleton.rest.push_back(local);
  }
  nodes.push_back(std::move(node));
  return nodes.size() - 1;
}

void Model::add_part(std::size_t node, std::size_t material, Mesh mesh, Skin skin,
                     std::vector<Morph> morphs) {
  if (mesh.triangles.empty()) return;
  if (purpose == Purpose::scenery) {
    std::vector<Mat4> palette;
    for (const Skin::Bone& bone : skin.bones)
      palette.push_back(nodes[bone.joint].transform * bone.inverse_bind);
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
      const Mat4 transform = skin.transform_of(vertex, palette);
      mesh.positions[vertex] = transform_point(transform, mesh.positions[vertex]);
      if (!mesh.normals.empty()) mesh.normals[vertex] = Mat3(transform) * mesh.normals[vertex];
    }
    for (glm::uvec3& corners : mesh.triangles) {
      if (mirrors(skin.transform_of(corners.x, palette))) std::swap(corners.y, corners.z);
    }
    add_part(node, material, std::move(mesh), Mat4(1));
    return;
  }
  if (mesh.normals.empty()) {
    std::vector<std::uint32_t> sources;
    for (const glm::uvec3 triangle : mesh.triangles)
      sources.insert(sources.end(), {triangle.x, triangle.y, triangle.z});
    std::vector<Skin::Influence> corners;
    for (const std::uint32_t source : sources) corners.push_back(skin.influences[source]);
    for (Morph& morph : morphs) morph = morph.spread_over(sources);
    skin.influences = std::move(corners);
    mesh = shaded_flat(mesh);
  }
  parts.push_back({node, material, std::move(mesh), std::move(skin), std::move(morphs)});
}

void Model::add_part(std::size_t node, std::size_t material, Mesh mesh, const Mat4& transform) {
  if (purpose == Purpose::character) {
    Skin skin = Skin::rigid(static_cast<Joint>(node), mesh.positions.size());
    add_part(node, material, std::move(mesh), std::move(skin));
    return;
  }
  if (mesh.triangles.empty()) return;
  if (glm::determinant(Mat3(transform)) == 0)
    return add_part(node, material, flattened(std::move(mesh), transform), Mat4(1));
  if (mesh.normals.empty()) mesh = shaded_flat(mesh);
  for (Vec3& normal : mesh.normals) normal = glm::length(normal) > 0 ? glm::normalize(normal) : up;
  parts.push_back({node, material});
  parts.back().mesh.append(mesh, transform);
}

std::size_t Model::triangles() const {
  std::size_t count = 0;
  for (const Part& part : parts) count += part.mesh.triangles.size();
  return count;
}

Use Model::use_of(const Part& part, const PartUses& uses) const {
  const auto unless_hidden = [&](Use use) {
    return nodes[part.node].is_hidden && use != Use::solid ? Use::ignored : use;
  };
  for (std::optional node = part.node; node && !uses.nodes.empty(); node = nodes[*node].parent) {
    if (const auto found = uses.nodes.find(nodes[*node].name); found != uses.nodes.end())
      return nodes[*node].is_hidden ? found->second : unless_hidden(found->second);
  }
  const auto found = uses.materials.find(materials[part.material].name);
  return unless_hidden(found == uses.materials.end() ? Use::both : found->second);
}

Geometry Model::assemble(const PartUses& uses) const {
  Geometry geometry;
  std::array<Mesh, Geometry::hull_count> shapes;
  std::map<Surface::Look, Mesh> looks;
  for (const Part& part : parts) {
    const Use use = use_of(part, uses);
    if (use == Use::ignored) continue;
    geometry.bounds.add(part.mesh.bounds);
    const Material& material = materials[part.material];
    Mesh& shape = shapes.at(Geometry::hull_for(use, material.two_sided));
    append_shape(shape, part.mesh);
    shape.two_sided = static_cast<std::uint8_t>(material.two_sided);
    if (use != Use::solid) looks[material.look_on(part.mesh)].append(part.mesh, Mat4(1));
  }
  for (std::size_t hull = 0; hull < shapes.size(); ++hull) {
    if (!shapes[hull].triangles.empty())
      geometry.hulls[hull] = std::make_shared<Mesh>(std::move(shapes[hull]));
  }
  for (auto& [look, mesh] : looks) geometry.surfaces.push_back(Surface::of(std::move(mesh), look));
  return geometry;
}

PartUses Model::suggested_uses() const {
  PartUses uses;
  for (const Part& part : parts) {
    if (const auto use = use_suggested_by(materials[part.material].name))
      uses.materials[materials[part.material].name] = *use;
    if (const auto use = use_suggested_by(nodes[part.node].name)) uses.nodes[nodes[part.node].name] = *use;
  }
  return uses;
}

ImportFault too_many_triangles() {
  return {fmt::format("the model places more than {} triangles; export it in smaller parts",
                      max_model_triangles)};
}

ImportFault too_many_joints(std::size_t count) {
  return {fmt::format("the model has {} nodes, and a character can have {}; export the character alone",
                      count, max_joints)};
}

Vec3 surface_colour(Vec3 diffuse, bool names_a_texture, const Picture& picture) {
  if (names_a_texture) return picture ? Vec3(1) : plain_grey;
  return std::isnan(diffuse.x + diffuse.y + diffuse.z) ? plain_grey : glm::clamp(diffuse, 0.08F, 1.0F);
}

}  // namespace skulk
