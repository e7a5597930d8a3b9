#include "tests/support/floor_model.h"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include "core/base/archive.h"

namespace skulk {

namespace {

constexpr std::array<Vec3, 6> floor_corners{
    {{-10, 0, -10}, {-10, 0, 10}, {10, 0, 10}, {-10, 0, -10}, {10, 0, 10}, {10, 0, -10}}};

/// Gives where the bytes start.
std::size_t add_to_buffer(FloorModel& model, std::string_view bytes) {
  model.buffer += bytes;
  model.json["buffers"][0]["byteLength"] = model.buffer.size();
  return model.buffer.size() - bytes.size();
}

}  // namespace

FloorModel::FloorModel()
    : json(nlohmann::json::parse(R"({
  "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "floor", "mesh": 0}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
  "materials": [{"name": "stone"}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3"},
                {"bufferView": 1, "componentType": 5126, "count": 6, "type": "VEC2"}],
  "bufferViews": [{"buffer": 0, "byteLength": 72}, {"buffer": 0, "byteOffset": 72, "byteLength": 48}],
  "buffers": [{"uri": "floor.bin", "byteLength": 120}]})")) {
  archive::write(buffer, floor_corners);
  for (const Vec3 corner : floor_corners) archive::write(buffer, on_ground(corner) / 20.0F + 0.5F);
}

void FloorModel::add_node(const nlohmann::json& node) {
  json["scenes"][0]["nodes"].push_back(json["nodes"].size());
  json["nodes"].push_back(node);
}

void FloorModel::add_texture(const std::string& uri) {
  json["images"][0]["uri"] = uri;
  json["textures"][0]["source"] = 0;
  json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["index"] = 0;
}

void FloorModel::compress_with_meshopt() {
  std::string packed(meshopt_encodeVertexBufferBound(floor_corners.size(), sizeof(Vec3)), '\0');
  packed.resize(meshopt_encodeVertexBuffer(reinterpret_cast<unsigned char*>(packed.data()), packed.size(),
                                           floor_corners.data(), floor_corners.size(), sizeof(Vec3)));
  json["extensionsRequired"] = {"EXT_meshopt_compression"};
  json["buffers"][1] = {{"byteLength", 72},
                        {"extensions", {{"EXT_meshopt_compression", {{"fallback", true}}}}}};
  json["bufferViews"][0]["buffer"] = 1;
  const std::size_t offset = add_to_buffer(*this, packed);
  json["bufferViews"][0]["extensions"]["EXT_meshopt_compression"] = {
      {"buffer", 0},      {"byteOffset", offset}, {"byteLength", packed.size()},
      {"byteStride", 12}, {"count", 6},           {"mode", "ATTRIBUTES"}};
}

void FloorModel::compress_with_draco() {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(2);
  const int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  for (std::size_t face = 0; face < 2; ++face)
    builder.SetAttributeValuesForFace(position, draco::FaceIndex(face), &floor_corners[3 * face],
                                      &floor_corners[3 * face + 1], &floor_corners[3 * face + 2]);
  draco::EncoderBuffer packed;
  expect(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &packed).ok(), "Draco encodes a floor");

  const std::size_t offset = add_to_buffer(*this, {packed.data(), packed.size()});
  json["extensionsRequired"] = {"KHR_draco_mesh_compression"};
  json["bufferViews"][2] = {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", packed.size()}};
  json["accessors"][0].erase("bufferView");
  json["meshes"][0]["primitives"][0]["extensions"]["KHR_draco_mesh_compression"] = {
      {"bufferView", 2}, {"attributes", {{"POSITION", position}}}};
}

void FloorModel::write(const ScratchFolder& folder, const Path& file) const {
  folder.write(file.parent_path() / "floor.bin", buffer);
  folder.write(file, json.dump());
}

std::string FloorModel::as_glb() const {
  nlohmann::json inner = json;
  inner["buffers"][0].erase("uri");
  std::string chunks;
  for (auto [bytes, kind] : {std::pair{inner.dump(), "JSON"}, {buffer, "BIN\0"}}) {
    bytes.append(3 - (bytes.size() + 3) % 4, ' ');
    archive::write(chunks, static_cast<std::uint32_t>(bytes.size()));
    chunks.append(kind, 4).append(bytes);
  }
  std::string glb = "glTF";
  archive::write(glb, std::array{2U, static_cast<std::uint32_t>(12 + chunks.size())});
  return glb + chunks;
}

}  // namespace skulk
