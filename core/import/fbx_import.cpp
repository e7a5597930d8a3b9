#include "core/import/fbx_import.h"

#include <algorithm>
#include <set>

#include "core/import/fbx_materials.h"
#include "core/import/fbx_mesh.h"
#include "core/import/fbx_takes.h"

namespace skulk {
namespace {

bool is_even(Vec3 scale) {
  return glm::distance(scale, Vec3(scale.x)) <= 1e-4F * std::abs(scale.x);
}

/// The file's right, up and front, in its own coordinates.
Mat3 declared_axes(const FbxObject& settings) {
  const auto axis = [&](const std::string& name) {
    const double number = settings.number(name, -1);
    return number >= 0 && number < 3
               ? Mat3(1)[static_cast<int>(number)] * (settings.number(name + "Sign", 1) < 0 ? -1.0F : 1.0F)
               : Vec3(0);
  };
  const Vec3 top = axis("UpAxis") == Vec3(0) ? up : axis("UpAxis");
  Vec3 front = axis("FrontAxis");
  if (glm::cross(top, front) == Vec3(0)) front = top.z != 0 ? Vec3(0, -top.z, 0) : Vec3(0, 0, 1);
  return {glm::cross(top, front), top, front};
}

class FbxReader {
 public:
  FbxReader(const Path& path, std::string_view bytes, Model& model)
      : scene_(bytes), rig_(scene_), materials_(scene_, path, model), model_(model) {}

  void read() {
    std::vector<FbxTake> takes;
    if (model_.purpose == Purpose::character) {
      if (rig_.nodes.size() >= max_joints) throw too_many_joints(rig_.nodes.size() + 1);
      takes = read_fbx_takes(scene_, rig_, model_.warnings);
    }
    add_root();
    add_nodes(takes);
    for (std::size_t node = 0; node < rig_.nodes.size(); ++node) add_meshes(node);
    for (const FbxTake& take : takes) add_take(take);
    warn_of_what_is_left_out();
  }

 private:
  void add_root() {
    if (const double centimetres = scene_.root().number("UnitScaleFactor", 1);
        centimetres > 0 && std::isfinite(centimetres))
      model_.declared_scale = centimetres / 100;
    const Mat3 axes = declared_axes(scene_.root());
    model_.declared_up = axes[1] == Vec3(0, 0, 1) ? UpAxis::z : UpAxis::y;
    const Mat3 rest = glm::transpose(Mat3(upright(model_.declared_up)) * axes);
    // A character's settings can only turn it about the vertical.
    const bool is_stood_up = model_.purpose == Purpose::character && (rest * up).y < 0.5F;
    if (!is_stood_up) model_.declared_rotation = glm::round(rotation_degrees(rest));
    const Transform root{is_stood_up ? Quat(rest) : no_rotation};
    model_.add_node({.transform = root.matrix()}, root);
  }

  /// A node's two transforms in a pose become one joint, unless they shear at some time.
  [[nodiscard]] std::vector<Transform> joints_of(std::span<const Transform> pose, std::size_t node) const {
    const Transform& outer = pose[2 * node];
    const Transform& inner = pose[2 * node + 1];
    if (shears_[node]) return {outer, inner};
    return {{inner.rotation, outer.translation, outer.scale * inner.scale}};
  }

  void add_nodes(std::span<const FbxTake> takes) {
    const std::vector<Transform> rest = rig_.pose(rig_.rest);
    shears_.resize(rig_.nodes.size());
    const auto note_shears = [&](std::span<const Transform> poses) {
      for (std::size_t at = 0; at < poses.size(); at += 2) {
        if (!is_even(poses[at].scale)) shears_[at / 2 % shears_.size()] = true;
      }
    };
    note_shears(rest);
    for (const FbxTake& take : takes) note_shears(take.poses.frames);

    std::map<std::string, int> names;
    std::vector<bool> is_in_rig;
    for (std::size_t index = 0; index < rig_.nodes.size(); ++index) {
      const FbxRig::Node& node = rig_.nodes[index];
      const FbxObject& object = *node.object;
      std::size_t last = node.parent ? indices_[*node.parent] : 0;
      for (const Transform& local : joints_of(rest, index))
        last = model_.add_node({{}, last, model_.nodes[last].transform * local.matrix()}, local);
      indices_.push_back(last);

      // Settings find a part by its name, so a second "Cube" becomes "Cube001".
      std::string name = object.name;
      for (int& repeats = names[object.name]; !name.empty() && repeats++ > 0;) {
        name = fmt::format("{}{:03}", object.name, repeats - 1);
        if (names.emplace(name, 1).second) break;
      }
      is_in_rig.push_back(object.subtype().starts_with("Limb") || (node.parent && is_in_rig[*node.parent]));
      Model::Node& own = model_.nodes[last];
      own.name = name;
      own.is_hidden = node.is_hidden;
      own.is_empty = !is_in_rig.back() && object.subtype() != "Camera" && object.subtype() != "Light" &&
                     object.sources_of("Model").empty() && object.sources_of("Geometry").empty();
      if (model_.purpose == Purpose::character) model_.skeleton.names[last] = name;
    }
  }

  [[nodiscard]] Skin skin_of(const FbxMesh& mesh, const FaceMesher& piece, std::size_t node) {
    const Mat4 geometric = geometric_transform(*rig_.nodes[node].object);
    Skin skin{{{static_cast<Joint>(indices_[node]), geometric}}};
    for (const auto& [object, node_to_bone] : mesh.clusters) {
      const std::optional<std::size_t> bone = rig_.index_of(object);
      skin.bones.push_back({static_cast<Joint>(bone ? indices_[*bone] : 0), node_to_bone * geometric});
      if (bone) model_.nodes[indices_[*bone]].is_bone = true;
      if (bone) model_.nodes[indices_[*bone]].is_empty = false;
    }
    for (const std::uint32_t position : piece.sources)
      skin.influences.push_back(mesh.clusters.empty() ? Skin::Influence() : mesh.influences[position]);
    return skin;
  }

  std::vector<Joint> add_morph_joints(const FbxMesh& mesh, std::size_t node) {
    std::vector<Joint> joints;
    for (const auto& [channel, morph] : mesh.blend_shapes) {
      // Maya puts its deformer's name in front.
      joints.push_back(model_.add_morph(indices_[node], channel->name.substr(channel->name.rfind('.') + 1),
                                        static_cast<float>(deform_percent(*channel) / 100)));
      if (joints.back() != no_joint) morph_joints_.emplace_back(channel, joints.back());
    }
    return joints;
  }

  void add_meshes(std::size_t node) {
    const FbxObject& object = *rig_.nodes[node].object;
    const std::vector<const FbxObject*> materials = object.sources_of("Material");
    for (const FbxObject* geometry : object.sources_of("Geometry", "Mesh")) {
      const FbxMesh& source = meshes_.try_emplace(geometry, *geometry, model_.purpose).first->second;
      const std::vector<Joint> morph_joints = add_morph_joints(source, node);
      for (const auto& [number, piece] : source.pieces) {
        triangles_ += piece.mesh.triangles.size() + source.clusters.size();
        if (triangles_ > max_model_triangles) throw too_many_triangles();
        const auto& look = materials_.look_of(number < materials.size() ? materials[number] : nullptr);
        Mesh mesh = piece.mesh;
        mesh.colours.assign(mesh.positions.size(), look.colour);
        for (Vec2& uv : mesh.uvs)
          uv = {uv.x * look.uv_scale.x + look.uv_offset.x,
                1 - ((1 - uv.y) * look.uv_scale.y + look.uv_offset.y)};
        std::vector<Morph> morphs;
        for (std::size_t shape = 0; shape < morph_joints.size(); ++shape) {
          const auto& [channel, whole] = source.blend_shapes[shape];
          Morph morph = whole.spread_over(piece.sources);
          morph.joint = morph_joints[shape];
          morph.joint == no_joint ? morph.apply(static_cast<float>(deform_percent(*channel) / 100), mesh)
                                  : morphs.push_back(std::move(morph));
        }
        if (source.clusters.empty() && model_.purpose == Purpose::scenery)
          model_.add_part(indices_[node], look.material, std::move(mesh),
                          model_.nodes[indices_[node]].transform * geometric_transform(object));
        else
          model_.add_part(indices_[node], look.material, std::move(mesh), skin_of(source, piece, node),
                          std::move(morphs));
      }
    }
  }

  void add_take(const FbxTake& source) {
    Take& take = model_.takes.emplace_back(Take{source.name});
    for (const auto& [channel, joint] : morph_joints_) {
      if (const auto weights = source.weights.find(channel); weights != source.weights.end())
        take.tracks.emplace_back(weights->second).joint = joint;
    }
    const std::vector<float>& times = source.poses.times;
    const std::size_t pose_size = 2 * rig_.nodes.size();
    for (std::size_t node = 0; node < rig_.nodes.size(); ++node) {
      const std::size_t count = shears_[node] ? 2 : 1;
      std::vector<Transform> frames;
      for (std::size_t frame = 0; frame < times.size(); ++frame)
        std::ranges::copy(joints_of(std::span(source.poses.frames).subspan(frame * pose_size), node),
                          std::back_inserter(frames));
      for (std::size_t own = 0; own < count; ++own) {
        const auto joint = static_cast<Joint>(indices_[node] + 1 - count + own);
        for (const auto channel :
             {Track::Channel::translation, Track::Channel::rotation, Track::Channel::scale}) {
          Track track{joint, channel, Track::Interpolation::linear, times};
          for (std::size_t at = own; at < frames.size(); at += count)
            track.values.push_back(Track::value_in(frames[at], channel));
          if (std::ranges::adjacent_find(track.values, std::not_equal_to()) == track.values.end()) {
            // Its one key comes at the end, so that a take in which nothing moves keeps its length.
            track.times = {times.back()};
            track.values = {track.values.front()};
            if (!source.is_animated[node] &&
                glm::distance(track.values[0], Track::value_in(model_.skeleton.rest[joint], channel)) < 1e-6F)
              continue;
          }
          take.tracks.push_back(std::move(track));
        }
      }
    }
  }

  void warn_of_what_is_left_out() {
    std::set<std::string> warnings;
    const bool is_character = model_.purpose == Purpose::character;
    for (const FbxObject& object : scene_.objects()) {
      const std::string_view subtype = object.subtype();
      if (object.kind() == "Geometry" &&
          (subtype.ends_with("Surface") || subtype == "Nurb" || subtype == "Patch"))
        warnings.emplace("its NURBS surfaces are left out; convert them to polygons");
      if (object.kind() == "Geometry" && object.record["Shape"])
        warnings.emplace(
            "its blend shapes are left out, as they are stored the old way; export it as FBX 2014 or later");
      if (is_character && subtype == "BlendShapeChannel" && object.sources_of("Geometry", "Shape").size() > 1)
        warnings.emplace(
            "its blend shapes go straight to their full shape, as in-betweens are not played; make each a "
            "shape of its own");
      if (subtype == "Cluster" && object.record["Indexes"] &&
          (object.sources_of("Model").empty() || !object.record["Transform"]))
        warnings.emplace("part of its skin has no joint or no bind pose; export it with its whole skeleton");
      if (subtype == "VertexCacheDeformer")
        warnings.emplace("its vertex caches are not played; animate it with bones");
      if (is_character && object.kind() == "Constraint" && !subtype.starts_with("Character"))
        warnings.emplace("its constraints are not evaluated; export with Bake Animation, and without them");
    }
    if (std::ranges::any_of(meshes_, [](const auto& mesh) { return mesh.second.uses_dual_quaternions; }))
      warnings.emplace(
          "its dual quaternion skinning is done linearly, so twisted joints look thinner; set it to linear");
    std::ranges::copy(warnings, std::back_inserter(model_.warnings));
  }

  const FbxScene scene_;
  const FbxRig rig_;
  FbxMaterials materials_;
  Model& model_;
  std::vector<bool> shears_;          ///< For each of the rig's nodes.
  std::vector<std::size_t> indices_;  ///< From the rig's nodes to the model's.
  std::map<const FbxObject*, FbxMesh> meshes_;
  std::vector<std::pair<const FbxObject*, Joint>> morph_joints_;  ///< For each blend shape's channel.
  std::size_t triangles_ = 0;
};

}  // namespace

Model import_fbx(const Path& path, std::string_view bytes, Purpose purpose) {
  Model model{purpose};
  FbxReader(path, bytes, model).read();
  return model;
}

}  // namespace skulk
