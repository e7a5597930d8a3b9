#include "editors/compiler/models/character.h"

#include "core/assets/animation_lookup.h"
#include "runtime/systems/pose/poser.h"

namespace skulk {

namespace {

/// `transform_of` gives each vertex's.
void append_posed(Mesh& to, const Mesh& from, bool is_textured, Vec3 dye, const auto& transform_of) {
  const auto first = static_cast<std::uint32_t>(to.positions.size());
  for (std::size_t vertex = 0; vertex < from.positions.size(); ++vertex) {
    const Mat4 transform = transform_of(vertex);
    const Vec3 normal = Mat3(transform) * from.normals[vertex];
    to.positions.push_back(transform_point(transform, from.positions[vertex]));
    to.normals.push_back(normal == Vec3(0) ? up : glm::normalize(normal));
    to.colours.push_back(from.colours[vertex] * dye);
    to.bounds.add(to.positions.back());
  }
  if (is_textured) to.uvs.insert(to.uvs.end(), from.uvs.begin(), from.uvs.end());
  const bool is_mirrored = mirrors(transform_of(0));
  for (const glm::uvec3 corners : from.triangles)
    to.triangles.push_back((is_mirrored ? glm::uvec3(corners.x, corners.z, corners.y) : corners) + first);
}

/// Nothing if all of its weights are zero.
std::optional<Mesh> morphed(const Model::Part& part, const Skeleton& skeleton,
                            std::span<const float> weights) {
  std::optional<Mesh> mesh;
  for (const Morph& morph : part.morphs) {
    const float weight = weights.empty() ? skeleton.rest[morph.joint].translation.x
                                         : weights[morph.joint - skeleton.first_morph()];
    if (weight == 0) continue;
    if (!mesh) mesh = part.mesh;
    morph.apply(weight, *mesh);
  }
  return mesh;
}

}  // namespace

std::shared_ptr<const Geometry> Character::still(const std::string& wears, Colour colour) const {
  std::shared_ptr<const Geometry>& known = stills[{wears, colour}];
  if (known) return known;
  Poser poser;
  const std::span<const Mat4> joints = poser.pose(def, Animator::at_start(def));
  Geometry geometry{.surfaces = skinned_surfaces(*this, joints, wears, colour, poser.morph_weights())};
  for (const Surface& surface : geometry.surfaces) geometry.bounds.add(surface.mesh->bounds);
  return known = std::make_shared<Geometry>(std::move(geometry));
}

bool Character::shows(const Model::Part& part, std::span<const std::string_view> worn) const {
  for (std::optional node = part.node; node; node = model->nodes[*node].parent) {
    const std::string& name = model->nodes[*node].name;
    if (!model->nodes[*node].is_bone && extras.contains(name)) return std::ranges::count(worn, name) > 0;
  }
  return !model->nodes[part.node].is_hidden;
}

std::vector<Surface> skinned_surfaces(const Character& character, std::span<const Mat4> joints,
                                      std::string_view wears, Colour tint,
                                      std::span<const float> morph_weights) {
  const std::vector<std::string_view> worn = extras_in(wears);
  std::map<Surface::Look, Mesh> looks;
  const auto add = [&](const Mesh& mesh, const Model::Material& material, Vec3 dye,
                       const auto& transform_of) {
    const Surface::Look look = material.look_on(mesh);
    append_posed(looks[look], mesh, look.has_textures(), dye, transform_of);
  };
  for (const Model::Part& part : character.model->parts) {
    if (!character.shows(part, worn)) continue;
    const Model::Material& material = character.model->materials[part.material];
    const Vec3 dye = material.name == character.tint && !character.tint.empty() ? components(tint) : Vec3(1);
    const std::vector<Mat4> palette = part.skin.palette(joints);
    const std::optional<Mesh> shaped = morphed(part, character.model->skeleton, morph_weights);
    add(shaped ? *shaped : part.mesh, material, dye,
        [&](std::size_t vertex) { return part.skin.transform_of(vertex, palette); });
  }
  for (const auto& [index, model] : character.held) {
    const SocketDef& socket = character.def.sockets[index];
    if (std::ranges::count(worn, socket.id) == 0) continue;
    const Mat4 transform = joints[socket.joint] * socket.model_offset;
    for (const Model::Part& part : model->parts) {
      if (model->use_of(part, {}) == Use::both)
        add(part.mesh, model->materials[part.material], Vec3(1),
            [&](std::size_t /*vertex*/) { return transform; });
    }
  }
  std::vector<Surface> surfaces;
  for (auto& [look, mesh] : looks) surfaces.push_back(Surface::of(std::move(mesh), look));
  return surfaces;
}

Bounds skinned_bounds(const Character& character, std::span<const Mat4> joints, std::string_view wears) {
  Bounds bounds;
  for (const Surface& surface : skinned_surfaces(character, joints, wears, {}))
    bounds.add(surface.mesh->bounds);
  for (const Mat4& joint : joints.first(bounds.empty() ? joints.size() : 0)) bounds.add(origin_of(joint));
  return bounds;
}

}  // namespace skulk
