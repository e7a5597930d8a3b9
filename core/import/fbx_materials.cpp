#include "core/import/fbx_materials.h"

#include "core/base/colour.h"
#include "core/import/base64.h"

namespace skulk {
namespace {

/// The texture on the first of these properties that has one. Of several layers, the lowest.
const FbxObject* texture_on(const FbxObject& material, std::initializer_list<std::string_view> properties) {
  for (const std::string_view wanted : properties) {
    for (const auto& [source, property] : material.sources) {
      if (property != wanted) continue;
      if (source->kind() == "Texture") return source;
      if (const auto layers = source->sources_of("Texture"); !layers.empty()) return layers.front();
    }
  }
  return nullptr;
}

std::string_view file_name_in(const FbxRecord& record) {
  for (const std::string_view field : {"RelativeFilename", "FileName", "Filename"}) {
    if (!record[field].text().empty()) return record[field].text();
  }
  return {};
}

}  // namespace

FbxMaterials::FbxMaterials(const FbxScene& scene, const Path& file, Model& model)
    : scene_(scene), model_(model), companions_(file, model) {
  for (const FbxObject& video : scene.objects()) {
    if (video.kind() != "Video") continue;
    const FbxRecord& content = video.record["Content"];
    std::string bytes;
    for (std::size_t piece = 0; piece < content.values.size(); ++piece)
      bytes += scene.file().is_text ? from_base64(content.text(piece)) : std::string(content.text(piece));
    if (!bytes.empty())
      embedded_.emplace(file_name_in(video.record), std::make_shared<const std::string>(std::move(bytes)));
  }
}

Picture FbxMaterials::picture_of(const FbxObject& texture) {
  std::vector<const FbxObject*> holders = texture.sources_of("Video");
  holders.push_back(&texture);
  for (const FbxObject* holder : holders) {
    if (const auto found = embedded_.find(file_name_in(holder->record)); found != embedded_.end())
      return found->second;
  }
  const std::string_view name = file_name_in(texture.record);
  return name.empty() ? nullptr : companions_.read(scene_.unescaped(name));
}

const FbxMaterials::Look& FbxMaterials::look_of(const FbxObject* material) {
  const auto [entry, is_new] = looks_.try_emplace(material, Look{model_.materials.size(), plain_grey});
  Look& look = entry->second;
  if (!is_new) return look;
  Model::Material& own = model_.materials.emplace_back(Model::Material{std::string(default_material_name)});
  if (material == nullptr) return look;

  own.name = material->name;
  Vec3 colour = material->vector("DiffuseColor", material->vector("Diffuse", plain_grey)) *
                static_cast<float>(material->number("DiffuseFactor", 1));
  // FBX does not say what its colours mean, and Blender writes linear ones.
  if (scene_.file().root["FBXHeaderExtension"]["Creator"].text().starts_with("Blender"))
    colour = linear_to_srgb(colour);
  const FbxObject* texture =
      texture_on(*material, {"DiffuseColor", "Maya|baseColor", "Maya|TEX_color_map",
                             "3dsMax|Parameters|base_color_map", "3dsMax|main|base_color_map"});
  if (texture != nullptr) {
    own.picture = picture_of(*texture);
    look.uv_scale = texture->vector("Scaling", Vec3(1));
    look.uv_offset = texture->vector("Translation", {});
  }
  if (const FbxObject* map = texture_on(*material, {"NormalMap", "Maya|normalCamera", "Maya|TEX_normal_map"}))
    own.finish.normal_map = picture_of(*map);
  if (const FbxObject* map = texture_on(*material, {"EmissiveColor", "Maya|emissionColor"}))
    own.finish.emission_map = picture_of(*map);
  if (own.finish.emission_map) own.finish.emission = {1, 1, 1};
  if (texture_on(*material, {"TransparentColor", "TransparencyFactor"}) != nullptr)
    own.alpha = Alpha::masked();
  look.colour = surface_colour(colour, texture != nullptr, own.picture);
  return look;
}

}  // namespace skulk
