#include "core/import/model_import.h"

#include <algorithm>

#include "core/import/assimp_import.h"
#include "core/import/gltf_import.h"

namespace skulk {

bool is_model_file(const Path& path) {
  const std::string extension = lower_case(path.extension().string());
  return extension == ".glb" || extension == ".gltf" || extension == ".obj" || extension == ".fbx";
}

ImportResult import_model(const Path& path) {
  const auto fail = [](std::string message) { return tl::unexpected(ImportError{1, std::move(message)}); };
  const auto bytes = read_file(path, max_model_bytes);
  if (!bytes) return fail(bytes.error());
  if (!is_model_file(path))
    return fail("Skulk does not read this kind of model; export it as glTF, OBJ or FBX");

  std::string_view contents = *bytes;
  if (contents.starts_with(byte_order_mark)) contents.remove_prefix(byte_order_mark.size());
  const std::string extension = lower_case(path.extension().string());
  ImportResult model = extension == ".obj"   ? import_obj(path, contents)
                       : extension == ".fbx" ? import_fbx(path, contents)
                                             : import_gltf(path, contents);
  if (!model) return model;
  if (model->parts.empty())
    return fail(extension == ".obj" ? "the file has no faces; export the model as OBJ, in UTF-8 or ASCII"
                                    : "the file has no faces; export it with its meshes");

  const auto is_sound = [](Vec3 position) {
    return glm::all(glm::lessThanEqual(glm::abs(position), Vec3(max_magnitude)));
  };
  for (const Model::Part& part : model->parts) {
    if (!std::ranges::all_of(part.mesh.positions, is_sound))
      return fail(fmt::format("node {} has a vertex that is not a finite number; export the model again",
                              in_quotes(model->nodes[part.node].name)));
  }
  for (Model::Node& node : model->nodes)
    node.is_empty = node.is_empty && !node.name.empty() && is_sound(node.transform[3]);
  return model;
}

}  // namespace skulk
