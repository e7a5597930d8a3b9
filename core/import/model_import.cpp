#include "core/import/model_import.h"

#include <algorithm>

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include "core/base/text.h"
#include "core/import/obj_check.h"

namespace skulk {
namespace {

/// Gives Assimp the text that was checked, and the material files from disk.
class CheckedFiles : public Assimp::DefaultIOSystem {
 public:
  CheckedFiles(std::string path, std::string_view text) : path_(std::move(path)), text_(text) {}

  Assimp::IOStream* Open(const char* file, const char* mode) override {
    if (file != path_) return DefaultIOSystem::Open(file, mode);
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(text_.data()), text_.size());
  }

 private:
  std::string path_;
  std::string_view text_;
};

/// Assimp drops a first vertex that follows a byte-order mark, and every statement that is indented.
std::string plain_statements(std::string_view text) {
  std::string plain;
  for (const std::string_view line : split(text, "\r\n")) plain.append(trim(line)).push_back('\n');
  return plain;
}

void add_part(Mesh& mesh, const aiMesh& part, const aiMaterial& material) {
  aiColor3D diffuse(0.6F);
  material.Get(AI_MATKEY_COLOR_DIFFUSE, diffuse);
  const Vec3 colour = glm::clamp(Vec3(diffuse.r, diffuse.g, diffuse.b), 0.08F, 1.0F);
  const auto vec = [](const aiVector3D& v) { return Vec3(v.x, v.y, v.z); };
  for (const aiFace& face : std::span(part.mFaces, part.mNumFaces)) {
    if (face.mNumIndices != 3) continue;
    const std::span<const unsigned> corners(face.mIndices, 3);
    const Vec3 a = vec(part.mVertices[corners[0]]);
    const Vec3 area = glm::cross(vec(part.mVertices[corners[1]]) - a, vec(part.mVertices[corners[2]]) - a);
    const Vec3 flat = glm::length(area) > 0 ? glm::normalize(area) : up;
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (const unsigned corner : corners) {
      const Vec3 given = part.HasNormals() ? vec(part.mNormals[corner]) : flat;
      mesh.add_vertex(vec(part.mVertices[corner]), glm::length(given) > 0.1F ? glm::normalize(given) : flat,
                      colour);
    }
    mesh.triangles.emplace_back(first, first + 1, first + 2);
  }
}

}  // namespace

bool is_model_file(const Path& path) {
  return lower_case(path.extension().string()) == ".obj";
}

ImportResult import_model(const Path& path, const Progress* progress) {
  const auto fail = [](std::string message) { return tl::unexpected(ImportError{1, std::move(message)}); };
  const auto bytes = read_file(path, max_model_bytes);
  if (!bytes) return fail(bytes.error());
  if (!is_model_file(path)) return fail("Skulk does not read this kind of model; export it as OBJ");
  std::string_view text = *bytes;
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  if (auto fault = find_obj_fault(text)) return tl::unexpected(std::move(*fault));
  if (progress != nullptr && progress->cancelled) return fail("loading was cancelled");

  const std::string statements = plain_statements(text);
  Assimp::Importer importer;
  importer.SetIOHandler(new CheckedFiles(path.string(), statements));
  const aiScene* scene =
      importer.ReadFile(path.string(), aiProcess_Triangulate | aiProcess_ValidateDataStructure);
  const bool has_faces = statements.find("\nf") != std::string::npos;
  if (scene == nullptr && has_faces)
    return fail(fmt::format("the model is damaged ({}); export it again", importer.GetErrorString()));
  Mesh mesh;
  if (scene != nullptr) {
    for (const aiMesh* part : std::span(scene->mMeshes, scene->mNumMeshes)) {
      add_part(mesh, *part, *scene->mMaterials[part->mMaterialIndex]);
    }
  }
  if (mesh.triangles.empty())
    return fail("the file has no faces; export the model as OBJ, in UTF-8 or ASCII");
  return mesh;
}

std::vector<Path> companion_files(const Path& model) {
  std::vector<Path> files;
  const std::string text = read_file(model, max_model_bytes).value_or("");
  for (const std::string_view line : split(text, "\r\n")) {
    constexpr std::string_view keyword = "mtllib ";
    if (trim(line).starts_with(keyword))
      files.emplace_back(replace_all(trim(trim(line).substr(keyword.size())), "\\", "/"));
  }
  return files;
}

}  // namespace skulk
