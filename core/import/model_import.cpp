#include "core/import/model_import.h"

#include <algorithm>
#include <set>

#include "core/import/fbx_import.h"
#include "core/import/gltf_import.h"
#include "core/import/obj_import.h"

namespace skulk {

bool is_model_file(const Path& path) {
  const std::string extension = lower_case(path.extension().string());
  return extension == ".glb" || extension == ".gltf" || extension == ".obj" || extension == ".fbx";
}

namespace {

/// Why a file that was read is of no use as a character.
std::optional<std::string> fault_of_character(const Model& model) {
  if (model.takes.empty() && std::ranges::none_of(model.nodes, &Model::Node::is_bone))
    return "the model has no skeleton and no clips; export it as glTF or FBX, with its skin and animations";
  if (model.nodes.size() > max_joints) return too_many_joints(model.nodes.size()).message;
  for (const Model::Node& node : model.nodes) {
    for (int column = 0; column < 4; ++column) {
      if (!glm::all(glm::lessThanEqual(glm::abs(node.transform[column]), Vec4(max_magnitude))))
        return fmt::format("node {} has a transform that is not finite; export the model again",
                           in_quotes(node.name));
    }
  }
  for (const Take& take : model.takes) {
    if (!std::ranges::all_of(take.tracks, &Track::is_sound))
      return fmt::format(
          "the clip {} has keys that are missing, out of order or not finite; export the model again",
          in_quotes(take.name));
  }
  return std::nullopt;
}

ImportResult read_format(const Path& path, std::string_view extension, std::string_view bytes,
                         Purpose purpose) {
  try {
    return extension == ".obj"   ? import_obj(path, bytes)
           : extension == ".fbx" ? import_fbx(path, bytes, purpose)
                                 : import_gltf(path, bytes, purpose);
  } catch (const ImportFault& fault) {
    const bool has_advice = fault.message.find("; ") != std::string::npos;
    return tl::unexpected(ImportError{
        fault.line, has_advice
                        ? fault.message
                        : fmt::format("the model cannot be read: {}; export it again", fault.message)});
  }
}

/// Takes are found by name, so each needs one of its own.
void name_takes(std::vector<Take>& takes) {
  std::set<std::string> taken;
  for (Take& take : takes) {
    const std::string given(trim(take.name));
    take.name = given.empty() ? fmt::format("clip {}", taken.size() + 1) : given;
    for (std::size_t number = taken.size() + 1; !taken.insert(take.name).second; ++number)
      take.name = fmt::format("{} {}", given.empty() ? "clip" : given, number);
  }
}

}  // namespace

ImportResult import_model(const Path& path, Purpose purpose) {
  const auto fail = [](std::string message) { return tl::unexpected(ImportError{1, std::move(message)}); };
  const auto bytes = read_file(path, max_model_bytes);
  if (!bytes) return fail(bytes.error());
  if (!is_model_file(path))
    return fail("Skulk does not read this kind of model; export it as glTF, OBJ or FBX");

  const std::string extension = lower_case(path.extension().string());
  ImportResult model = read_format(path, extension, without_byte_order_mark(*bytes), purpose);
  if (!model) return model;
  if (purpose == Purpose::character) {
    name_takes(model->takes);
    if (auto fault = fault_of_character(*model)) return fail(std::move(*fault));
  } else if (model->parts.empty()) {
    if (!model->warnings.empty()) return fail("the file has no faces, and " + model->warnings.front());
    return fail(extension == ".obj" ? "the file has no faces; export the model as OBJ, in UTF-8 or ASCII"
                                    : "the file has no faces; export it with its meshes");
  }

  const auto is_sound = [](Vec3 position) {
    return glm::all(glm::lessThanEqual(glm::abs(position), Vec3(max_magnitude)));
  };
  for (const Model::Part& part : model->parts) {
    const auto has_sound_shifts = [&](const Morph& morph) {
      return std::ranges::all_of(morph.shifts, is_sound, &Morph::Shift::position);
    };
    if (!std::ranges::all_of(part.mesh.positions, is_sound) ||
        !std::ranges::all_of(part.morphs, has_sound_shifts))
      return fail(fmt::format("node {} has a vertex that is not a finite number; export the model again",
                              in_quotes(model->nodes[part.node].name)));
  }
  for (Model::Node& node : model->nodes)
    node.is_empty = node.is_empty && !node.name.empty() && is_sound(node.transform[3]);
  return model;
}

}  // namespace skulk
