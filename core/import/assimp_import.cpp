#include "core/import/assimp_import.h"

#include <map>
#include <set>

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/commonMetaData.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <glm/gtc/type_ptr.hpp>

#include "core/base/colour.h"
#include "core/import/obj_check.h"

namespace skulk {
namespace {

/// Gives Assimp the bytes that were checked, and notes which other files it reads.
class CheckedFiles : public Assimp::DefaultIOSystem {
 public:
  CheckedFiles(Path path, std::string_view bytes, Model& model)
      : path_(std::move(path)), bytes_(bytes), model_(model) {}

  Assimp::IOStream* Open(const char* file, const char* mode) override {
    if (file == path_.string())
      return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes_.data()), bytes_.size());
    Assimp::IOStream* stream = DefaultIOSystem::Open(file, mode);
    if (stream != nullptr)
      model_.companions.push_back(Path(file).lexically_normal().lexically_relative(path_.parent_path()));
    return stream;
  }

 private:
  Path path_;
  std::string_view bytes_;
  Model& model_;
};

/// Assimp drops every statement that is indented.
std::string plain_statements(std::string_view text) {
  std::string plain;
  for (const std::string_view line : split(text, "\r\n")) plain.append(trim(line)).push_back('\n');
  return plain;
}

class SceneReader {
 public:
  SceneReader(const aiScene& scene, Path folder, Model& model)
      : scene_(scene), folder_(std::move(folder)), model_(model) {
    for (const aiMaterial* material : std::span(scene.mMaterials, scene.mNumMaterials))
      add_material(*material);
    for (const aiCamera* camera : std::span(scene.mCameras, scene.mNumCameras))
      serving_.insert(camera->mName.C_Str());
    for (const aiLight* light : std::span(scene.mLights, scene.mNumLights))
      serving_.insert(light->mName.C_Str());
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
      for (const aiBone* bone : std::span(mesh->mBones, mesh->mNumBones))
        serving_.insert(bone->mName.C_Str());
    }
    add_node(*scene.mRootNode, std::nullopt, false);
    for (const auto& [index, mesh] : meshes_) add_mesh(index, *mesh);
    if (model.purpose != Purpose::character) return;
    for (const aiAnimation* animation : std::span(scene.mAnimations, scene.mNumAnimations))
      add_take(*animation);
  }

 private:
  Picture picture_named(const std::string& name) {
    const auto [entry, is_new] = pictures_.try_emplace(name);
    if (!is_new) return entry->second;
    const aiTexture* embedded = scene_.GetEmbeddedTexture(name.c_str());
    if (embedded == nullptr) return entry->second = read_companion(model_, folder_, name);
    // With no height, it is a picture file of `mWidth` bytes.
    if (embedded->mHeight == 0)
      entry->second =
          std::make_shared<std::string>(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth);
    return entry->second;
  }

  void add_material(const aiMaterial& material) {
    aiColor3D diffuse(0.6F);
    material.Get(AI_MATKEY_COLOR_DIFFUSE, diffuse);
    Vec3 colour(diffuse.r, diffuse.g, diffuse.b);
    // FBX does not say what its colours mean, and Blender writes linear ones.
    if (aiString writer; scene_.mMetaData != nullptr &&
                         scene_.mMetaData->Get(AI_METADATA_SOURCE_GENERATOR, writer) &&
                         std::string_view(writer.C_Str()).starts_with("Blender"))
      colour = linear_to_srgb(colour);
    aiString file;
    const Picture picture = material.GetTexture(aiTextureType_DIFFUSE, 0, &file) == AI_SUCCESS
                                ? picture_named(file.C_Str())
                                : nullptr;
    // A colour that was meant to go under a picture is often pure white, or black.
    const bool lost_picture = file.length > 0 && !picture;
    colours_.push_back(picture ? Vec3(1) : lost_picture ? Vec3(0.6F) : glm::clamp(colour, 0.08F, 1.0F));
    model_.materials.push_back({material.GetName().C_Str(), picture});
  }

  [[nodiscard]] Mesh mesh_of(const aiMesh& part) const {
    Mesh mesh;
    const auto vec = [](const aiVector3D& v) { return Vec3(v.x, v.y, v.z); };
    for (unsigned i = 0; i < part.mNumVertices; ++i) {
      mesh.positions.push_back(vec(part.mVertices[i]));
      mesh.colours.push_back(colours_[part.mMaterialIndex]);
      if (part.HasNormals()) mesh.normals.push_back(vec(part.mNormals[i]));
      if (part.HasTextureCoords(0))
        mesh.uvs.emplace_back(part.mTextureCoords[0][i].x, 1 - part.mTextureCoords[0][i].y);
    }
    for (const aiFace& face : std::span(part.mFaces, part.mNumFaces)) {
      if (face.mNumIndices == 3)
        mesh.triangles.emplace_back(face.mIndices[0], face.mIndices[1], face.mIndices[2]);
    }
    if (std::ranges::any_of(mesh.normals, [](Vec3 normal) { return glm::length(normal) < 0.1F; }))
      mesh.normals.clear();
    return mesh;
  }

  void add_node(const aiNode& node, std::optional<std::size_t> parent, bool serves) {
    std::string name = parent ? node.mName.C_Str() : "";
    // Assimp spells out an FBX node's pivots as nodes of its own.
    if (name.find("_$AssimpFbx$_") != std::string::npos) name.clear();
    serves = serves || serving_.contains(name);
    const Mat4 local = matrix_of(node.mTransformation);
    const std::size_t index =
        model_.add_node({name, parent, (parent ? model_.nodes[*parent].transform : Mat4(1)) * local,
                         !serves && node.mNumMeshes == 0 && node.mNumChildren == 0},
                        Transform::of(local));
    // Assimp ties bones and keys to nodes by name. A mesh often shares the name of its bone.
    if (node.mNumMeshes == 0 || !joints_.contains(node.mName.C_Str()))
      joints_[node.mName.C_Str()] = static_cast<Joint>(index);
    for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes))
      meshes_.emplace_back(index, scene_.mMeshes[mesh]);
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) add_node(*child, index, serves);
  }

  static Mat4 matrix_of(const aiMatrix4x4& rows) { return glm::transpose(glm::make_mat4(rows[0])); }

  void add_mesh(std::size_t node, const aiMesh& mesh) {
    if (model_.purpose == Purpose::scenery || !mesh.HasBones()) {
      model_.add_part(node, mesh.mMaterialIndex, mesh_of(mesh), model_.nodes[node].transform);
      return;
    }
    // A vertex without weights stays with the mesh's own node, which is the first bone.
    Skin skin{{{static_cast<Joint>(node)}},
              std::vector<Skin::Influence>(mesh.mNumVertices, {.weights = Vec4(0)})};
    for (const aiBone* bone : std::span(mesh.mBones, std::min<std::size_t>(mesh.mNumBones, max_joints))) {
      const auto joint = joints_.find(bone->mName.C_Str());
      if (joint == joints_.end()) continue;
      for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights))
        skin.influences[weight.mVertexId].add(skin.bones.size(), weight.mWeight);
      skin.bones.push_back({joint->second, matrix_of(bone->mOffsetMatrix)});
      model_.nodes[joint->second].is_bone = true;
    }
    for (Skin::Influence& influence : skin.influences) influence.normalise();
    model_.add_part(node, mesh.mMaterialIndex, mesh_of(mesh), std::move(skin));
  }

  void add_take(const aiAnimation& animation) {
    Take take{animation.mName.C_Str()};
    for (const aiNodeAnim* keys : std::span(animation.mChannels, animation.mNumChannels)) {
      const auto joint = joints_.find(keys->mNodeName.C_Str());
      const auto add_track = [&]<class Key>(Track::Channel channel, const Key* first, unsigned count) {
        Track track{joint->second, channel};
        for (const Key& key : std::span(first, count)) {
          track.times.push_back(static_cast<float>(key.mTime / animation.mTicksPerSecond));
          track.values.emplace_back(key.mValue.x, key.mValue.y, key.mValue.z, 0);
          if constexpr (std::is_same_v<Key, aiQuatKey>) track.values.back().w = key.mValue.w;
        }
        if (count > 0) take.tracks.push_back(std::move(track));
      };
      if (joint == joints_.end()) continue;
      add_track(Track::Channel::translation, keys->mPositionKeys, keys->mNumPositionKeys);
      add_track(Track::Channel::rotation, keys->mRotationKeys, keys->mNumRotationKeys);
      add_track(Track::Channel::scale, keys->mScalingKeys, keys->mNumScalingKeys);
    }
    model_.takes.push_back(std::move(take));
  }

  const aiScene& scene_;
  Path folder_;
  Model& model_;
  std::vector<Vec3> colours_;
  std::map<std::string, Joint> joints_;
  std::vector<std::pair<std::size_t, const aiMesh*>> meshes_;  ///< Each with its node.
  std::map<std::string, Picture> pictures_;
  std::set<std::string> serving_;  ///< The nodes of cameras, lights and bones.
};

void read_declared_space(const aiMetadata& facts, Model& model) {
  // FBX counts in centimetres.
  if (float centimetres = 0; facts.Get("UnitScaleFactor", centimetres) && centimetres > 0)
    model.declared_scale = centimetres / 100.0;
  if (std::int32_t axis = 0; facts.Get("UpAxis", axis) && axis == 2) model.declared_up = UpAxis::z;
}

ImportResult read_with_assimp(const Path& given, std::string_view bytes, Purpose purpose) {
  const Path path = absolute(given).lexically_normal();
  Model model{purpose};
  Assimp::Importer importer;
  importer.SetIOHandler(new CheckedFiles(path, bytes, model));
  const aiScene* scene =
      importer.ReadFile(path.string(), aiProcess_Triangulate | aiProcess_ValidateDataStructure);
  if (scene == nullptr)
    return tl::unexpected(
        ImportError{1, fmt::format("the model is damaged ({}); export it again", importer.GetErrorString())});
  const SceneReader reader(*scene, path.parent_path(), model);
  if (scene->mMetaData != nullptr) read_declared_space(*scene->mMetaData, model);
  return model;
}

}  // namespace

ImportResult import_obj(const Path& path, std::string_view text) {
  if (auto fault = find_obj_fault(text)) return tl::unexpected(std::move(*fault));
  const std::string statements = plain_statements(text);
  if (statements.find("\nf") == std::string::npos) return Model();
  return read_with_assimp(path, statements, Purpose::scenery).map([](Model model) {
    // An OBJ's groups have no position.
    for (Model::Node& node : model.nodes) node.is_empty = false;
    return model;
  });
}

ImportResult import_fbx(const Path& path, std::string_view bytes, Purpose purpose) {
  return read_with_assimp(path, bytes, purpose);
}

}  // namespace skulk
