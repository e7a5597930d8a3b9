#include "core/import/gltf_materials.h"

#include <algorithm>

namespace skulk {
namespace {

/// KHR_texture_transform, which quantised files rely on.
Mat3 uv_transform(const tinygltf::ExtensionMap& extensions) {
  const auto member = [&](const char* name) {
    return extension_member(extensions, "KHR_texture_transform", name);
  };
  const auto pair = [&](const char* name, float fallback) {
    const tinygltf::Value value = member(name);
    return value.ArrayLen() == 2 ? Vec2(value.Get(0).GetNumberAsDouble(), value.Get(1).GetNumberAsDouble())
                                 : Vec2(fallback);
  };
  const auto angle = static_cast<float>(member("rotation").GetNumberAsDouble());
  const Vec2 scale = pair("scale", 1);
  return {Vec3(portable::cos(angle), -portable::sin(angle), 0) * scale.x,
          Vec3(portable::sin(angle), portable::cos(angle), 0) * scale.y, Vec3(pair("offset", 0), 1)};
}

/// A material's colour and texture. An older extension may hold them.
tinygltf::PbrMetallicRoughness metal_roughness_of(const tinygltf::Material& material) {
  constexpr auto older = "KHR_materials_pbrSpecularGlossiness";
  tinygltf::PbrMetallicRoughness look = material.pbrMetallicRoughness;
  const tinygltf::Value factor = extension_member(material.extensions, older, "diffuseFactor");
  for (std::size_t i = 0; i < std::min(factor.ArrayLen(), look.baseColorFactor.size()); ++i)
    look.baseColorFactor[i] = factor.Get(static_cast<int>(i)).GetNumberAsDouble();
  if (const tinygltf::Value texture = extension_member(material.extensions, older, "diffuseTexture");
      texture.Has("index")) {
    look.baseColorTexture.index = texture.Get("index").GetNumberAsInt();
    look.baseColorTexture.texCoord = texture.Has("texCoord") ? texture.Get("texCoord").GetNumberAsInt() : 0;
  }
  if (material.extensions.contains(older)) {
    const tinygltf::Value gloss = extension_member(material.extensions, older, "glossinessFactor");
    const bool has_map = extension_member(material.extensions, older, "specularGlossinessTexture").IsObject();
    look.metallicFactor = 0;
    look.roughnessFactor = has_map ? 0.6 : gloss.IsNumber() ? 1 - gloss.GetNumberAsDouble() : 0;
  }
  return look;
}

Alpha alpha_of(const tinygltf::Material& material) {
  /// Fainter texels would hide what is behind them, and show nothing themselves.
  constexpr float faintest = 0.02F;
  const float opacity =
      std::clamp(vector_or(metal_roughness_of(material).baseColorFactor, Vec4(1)).w, 0.0F, 1.0F);
  if (material.alphaMode == "BLEND") return {faintest, opacity, true};
  return material.alphaMode == "MASK"
             ? Alpha::masked(static_cast<float>(material.alphaCutoff) / std::max(opacity, 1e-6F))
             : Alpha();
}

Picture picture_of(const GltfFile& file, int index) {
  if (index < 0) return nullptr;
  const tinygltf::Texture& texture = gltf_item(file.gltf.textures, index, "texture");
  const tinygltf::Value webp = extension_member(texture.extensions, "EXT_texture_webp", "source");
  const int image = webp.IsNumber() ? webp.GetNumberAsInt() : texture.source;
  return image < 0 ? nullptr : file.picture(image);
}

float within(double factor, double least, double most) {
  return static_cast<float>(std::clamp(factor, least, most));
}

Finish finish_of(const GltfFile& file, const tinygltf::Material& material) {
  constexpr double strongest = 100;
  const tinygltf::PbrMetallicRoughness look = metal_roughness_of(material);
  Finish finish{.normal_map = picture_of(file, material.normalTexture.index),
                .metal_roughness_map = picture_of(file, look.metallicRoughnessTexture.index),
                .emission_map = picture_of(file, material.emissiveTexture.index),
                .normal_scale = within(material.normalTexture.scale, -strongest, strongest),
                .metalness = within(look.metallicFactor, 0, 1),
                .roughness = within(look.roughnessFactor, 0, 1),
                .is_unlit = material.extensions.contains("KHR_materials_unlit")};
  const tinygltf::Value strength =
      extension_member(material.extensions, "KHR_materials_emissive_strength", "emissiveStrength");
  // Without its map, the factor would light the whole surface.
  if (material.emissiveTexture.index >= 0 && !finish.emission_map) return finish;
  for (std::size_t channel = 0; channel < std::min(material.emissiveFactor.size(), finish.emission.size());
       ++channel)
    finish.emission.at(channel) =
        within(material.emissiveFactor[channel] * (strength.IsNumber() ? strength.GetNumberAsDouble() : 1), 0,
               strongest);
  return finish;
}

}  // namespace

GltfVertexLook vertex_look_of(const tinygltf::Material& material) {
  const tinygltf::PbrMetallicRoughness look = metal_roughness_of(material);
  GltfVertexLook own{vector_or(look.baseColorFactor, Vec4(1))};
  const auto take_from = [&](const auto& texture) {
    if (texture.index < 0) return false;
    const tinygltf::Value set = extension_member(texture.extensions, "KHR_texture_transform", "texCoord");
    own.uv_set = set.IsNumber() ? set.GetNumberAsInt() : texture.texCoord;
    own.uv_transform = uv_transform(texture.extensions);
    return true;
  };
  if (!take_from(look.baseColorTexture) && !take_from(material.normalTexture) &&
      !take_from(look.metallicRoughnessTexture))
    take_from(material.emissiveTexture);
  return own;
}

Model::Material material_of(const GltfFile& file, const tinygltf::Material& material) {
  return {material.name, picture_of(file, metal_roughness_of(material).baseColorTexture.index),
          material.doubleSided, alpha_of(material), finish_of(file, material)};
}

}  // namespace skulk
