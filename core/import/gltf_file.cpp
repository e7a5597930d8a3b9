#include "core/import/gltf_file.h"

#include <cstring>
#include <numeric>
#include <set>

#include <draco/compression/decode.h>
#include <meshoptimizer.h>
#include <nlohmann/json.hpp>

#include "core/base/archive.h"
#include "core/import/companions.h"

namespace skulk {
namespace {

constexpr auto draco_extension = "KHR_draco_mesh_compression";
constexpr auto meshopt_extension = "EXT_meshopt_compression";
constexpr std::size_t glb_json_offset = 20;

void check_required_extensions(const nlohmann::json& json, Model& model) {
  static const std::set<std::string_view> supported{
      draco_extension,         meshopt_extension,     "EXT_mesh_gpu_instancing",
      "EXT_texture_webp",      "KHR_lights_punctual", "KHR_materials_pbrSpecularGlossiness",
      "KHR_mesh_quantization", "KHR_node_visibility", "KHR_texture_transform"};
  for (const std::string& needed : json.value("extensionsRequired", std::vector<std::string>())) {
    if (supported.contains(needed)) continue;
    const bool is_texture = needed.starts_with("KHR_texture_") || needed.starts_with("EXT_texture_") ||
                            needed.starts_with("MSFT_texture_");
    if (!is_texture && !needed.starts_with("KHR_materials_"))
      throw ImportFault{fmt::format(
          "the model needs the extension {}, which Skulk lacks; export it without that", in_quotes(needed))};
    model.warnings.push_back(
        fmt::format("it needs the extension {}, which Skulk lacks, so it is drawn {}", in_quotes(needed),
                    is_texture ? "without those textures; export it with PNG, JPEG or WebP"
                               : "with plain materials; its shape is right"));
  }
}

/// tinygltf reads a + as a space, and knows only a few types of data URI.
std::string uri_for_tinygltf(const std::string& uri) {
  const std::size_t encoding = uri.find(";base64,");
  return uri.starts_with("data:") && encoding != std::string::npos
             ? "data:application/octet-stream" + uri.substr(encoding)
             : replace_all(uri, "+", "%2B");
}

/// tinygltf refuses a buffer or an index accessor that has no data of its own, as the compressed ones have.
std::string json_for_tinygltf(std::string_view text, Model& model) {
  auto json = nlohmann::json::parse(text);
  const auto has = [](const nlohmann::json& item, const char* extension) {
    return item.contains("extensions") && item["extensions"].contains(extension);
  };
  check_required_extensions(json, model);
  for (const char* list : {"buffers", "images"}) {
    for (auto& item : json[list]) {
      if (item.contains("uri")) item["uri"] = uri_for_tinygltf(item["uri"]);
    }
  }
  for (auto& buffer : json["buffers"]) {
    if (has(buffer, meshopt_extension) && !buffer.contains("uri"))
      buffer = {{"byteLength", 3}, {"uri", "data:application/octet-stream;base64,AAAA"}};
  }
  for (auto& mesh : json["meshes"]) {
    for (auto& primitive : mesh["primitives"]) {
      if (has(primitive, draco_extension)) primitive.erase("indices");
    }
  }
  return json.dump();
}

std::string glb_for_tinygltf(std::string_view bytes, Model& model) {
  std::array<std::uint32_t, 5> header{};
  if (!archive::read(bytes, header) || header[3] > bytes.size() || header[2] > glb_json_offset + bytes.size())
    throw ImportFault{"it is cut short"};
  std::string json = json_for_tinygltf(bytes.substr(0, header[3]), model);
  json.append(3 - (json.size() + 3) % 4, ' ');
  std::string rest(bytes.substr(header[3]));
  // Godot does not pad its binary chunk to four bytes.
  std::array<std::uint32_t, 2> chunk{};
  if (std::string_view data = rest; archive::read(data, chunk) && chunk[0] == data.size()) {
    const std::uint32_t padding = 3 - (chunk[0] + 3) % 4;
    chunk[0] += padding;
    std::memcpy(rest.data(), chunk.data(), sizeof chunk);
    rest.append(padding, '\0');
  }
  header[2] = static_cast<std::uint32_t>(glb_json_offset + json.size() + rest.size());
  header[3] = static_cast<std::uint32_t>(json.size());
  std::string glb;
  archive::write(glb, header);
  return glb.append(json).append(rest);
}

template <class T>
double component_as(const unsigned char* at, bool normalised) {
  T value{};
  std::memcpy(&value, at, sizeof value);
  return normalised && std::is_integral_v<T>
             ? std::max(value / static_cast<double>(std::numeric_limits<T>::max()), -1.0)
             : value;
}

/// `count` items of `width` components each.
std::vector<double> read_components(std::span<const unsigned char> bytes, std::size_t offset,
                                    std::size_t stride, std::size_t count, std::size_t width, int type,
                                    bool normalised) {
  const std::map<int, double (*)(const unsigned char*, bool)> readers{
      {TINYGLTF_COMPONENT_TYPE_BYTE, component_as<std::int8_t>},
      {TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE, component_as<std::uint8_t>},
      {TINYGLTF_COMPONENT_TYPE_SHORT, component_as<std::int16_t>},
      {TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, component_as<std::uint16_t>},
      {TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, component_as<std::uint32_t>},
      {TINYGLTF_COMPONENT_TYPE_FLOAT, component_as<float>}};
  const auto reader = readers.find(type);
  if (reader == readers.end()) throw ImportFault{fmt::format("{} is not a component type", type)};
  const auto size =
      static_cast<std::size_t>(tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(type)));
  if (stride == 0) stride = size * width;
  if (count > bytes.size() || offset > bytes.size() ||
      (count > 0 && offset + (count - 1) * stride + size * width > bytes.size()))
    throw ImportFault{"an accessor reaches past its data"};
  std::vector<double> numbers(count * width);
  for (std::size_t i = 0; i < numbers.size(); ++i)
    numbers[i] = reader->second(&bytes[offset + i / width * stride + i % width * size], normalised);
  return numbers;
}

std::size_t width_of(const tinygltf::Accessor& accessor) {
  return static_cast<std::size_t>(
      std::max(1, tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type))));
}

int number_in(const tinygltf::Value& object, const char* key) {
  return object.Has(key) && object.Get(key).IsNumber() ? object.Get(key).GetNumberAsInt() : 0;
}

std::string text_in(const tinygltf::Value& object, const char* key) {
  return object.Has(key) ? object.Get(key).Get<std::string>() : "";
}

/// Callbacks that leave finding a file to `read`. tinygltf 2.9 has one more than 2.7, and ignores a set that
/// lacks any.
template <class Callbacks>
Callbacks reading_with(const tinygltf::ReadWholeFileFunction& read, void* user) {
  Callbacks callbacks{.FileExists = [](const std::string&, void*) { return true; },
                      .ExpandFilePath = [](const std::string& name, void*) { return name; },
                      .ReadWholeFile = read,
                      .WriteWholeFile = [](std::string*, const std::string&,
                                           const std::vector<unsigned char>&, void*) { return false; },
                      .user_data = user};
  if constexpr (requires { callbacks.GetFileSizeInBytes; }) {
    // It only checks a limit, and `read` has its own.
    callbacks.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string&, void*) {
      *size = 0;
      return true;
    };
  }
  return callbacks;
}

}  // namespace

GltfFile::GltfFile(const Path& path, std::string_view bytes, Model& model) {
  struct Context {
    Companions companions;
    std::map<int, Picture> pictures;
  } context{{path, model}};

  tinygltf::TinyGLTF loader;
  const auto keep_picture = [](tinygltf::Image* image, int index, std::string*, std::string*, int, int,
                               const unsigned char* data, int size, void* user) {
    // tinygltf does not check the bounds of one that lies in a buffer, so that is read later.
    if (image->bufferView < 0)
      static_cast<Context*>(user)->pictures[index] = std::make_shared<std::string>(data, data + size);
    return true;
  };
  const auto read = [](std::vector<unsigned char>* out, std::string* /*error*/, const std::string& name,
                       void* user) {
    const Picture file = static_cast<Context*>(user)->companions.read(name);
    if (file) out->assign(file->begin(), file->end());
    return file != nullptr;
  };
  loader.SetImageLoader(keep_picture, &context);
  loader.SetFsCallbacks(reading_with<tinygltf::FsCallbacks>(read, &context));

  std::string error;
  std::string warning;
  const bool is_binary = bytes.starts_with("glTF");
  const std::string input = is_binary ? glb_for_tinygltf(bytes, model) : json_for_tinygltf(bytes, model);
  const auto size = static_cast<unsigned>(input.size());
  const bool loaded =
      is_binary ? loader.LoadBinaryFromMemory(&gltf, &error, &warning,
                                              reinterpret_cast<const unsigned char*>(input.data()), size)
                : loader.LoadASCIIFromString(&gltf, &error, &warning, input.data(), size, "");
  if (!loaded && !model.missing.empty())
    throw ImportFault{fmt::format("its file {} is missing", in_quotes(model.missing.back().string()))};
  if (!loaded) throw ImportFault{replace_all(trim(error), "\n", " ")};

  for (tinygltf::BufferView& each : gltf.bufferViews) decode_meshopt(each);
  for (const tinygltf::Image& image : gltf.images) {
    const auto data = image.bufferView < 0 ? std::span<const unsigned char>() : view(image.bufferView);
    pictures_.push_back(data.empty() ? context.pictures[static_cast<int>(pictures_.size())]
                                     : std::make_shared<std::string>(data.begin(), data.end()));
  }
}

std::span<const unsigned char> GltfFile::bytes_of(int buffer, std::size_t offset, std::size_t length) const {
  const std::vector<unsigned char>& data = gltf_item(gltf.buffers, buffer, "buffer").data;
  if (offset > data.size() || length > data.size() - offset)
    throw ImportFault{"a buffer view reaches past its buffer"};
  return std::span(data).subspan(offset, length);
}

std::span<const unsigned char> GltfFile::view(int index) const {
  const tinygltf::BufferView& found = gltf_item(gltf.bufferViews, index, "buffer view");
  return bytes_of(found.buffer, found.byteOffset, found.byteLength);
}

void GltfFile::decode_meshopt(tinygltf::BufferView& view) {
  const auto found = view.extensions.find(meshopt_extension);
  if (found == view.extensions.end() || !found->second.IsObject()) return;
  const tinygltf::Value& facts = found->second;
  const auto amount = [&](const char* key) {
    return static_cast<std::size_t>(static_cast<unsigned>(number_in(facts, key)));
  };
  const auto packed = bytes_of(number_in(facts, "buffer"), amount("byteOffset"), amount("byteLength"));
  const std::size_t count = amount("count");
  const std::size_t stride = amount("byteStride");
  const std::string mode = text_in(facts, "mode");
  const std::string filter = text_in(facts, "filter");

  // meshoptimizer asserts these, rather than reporting them.
  const bool suits_mode = mode == "ATTRIBUTES"
                              ? stride > 0 && stride <= 256 && stride % 4 == 0
                              : (stride == 2 || stride == 4) && (mode == "INDICES" || count % 3 == 0);
  const bool suits_filter = filter == "OCTAHEDRAL"   ? stride == 4 || stride == 8
                            : filter == "QUATERNION" ? stride == 8
                                                     : filter != "EXPONENTIAL" || stride % 4 == 0;
  if (!suits_mode || !suits_filter || count * stride > max_model_bytes)
    throw ImportFault{"a meshopt buffer view has impossible sizes"};

  std::vector<unsigned char> data(count * stride);
  const auto decode = mode == "ATTRIBUTES" ? meshopt_decodeVertexBuffer
                      : mode == "INDICES"
                          ? static_cast<decltype(&meshopt_decodeVertexBuffer)>(meshopt_decodeIndexSequence)
                          : static_cast<decltype(&meshopt_decodeVertexBuffer)>(meshopt_decodeIndexBuffer);
  if (decode(data.data(), count, stride, packed.data(), packed.size()) != 0)
    throw ImportFault{"its meshopt data does not decode"};
  if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(data.data(), count, stride);
  if (filter == "QUATERNION") meshopt_decodeFilterQuat(data.data(), count, stride);
  if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(data.data(), count, stride);
  view.buffer = static_cast<int>(gltf.buffers.size());
  view.byteOffset = 0;
  view.byteLength = data.size();
  gltf.buffers.emplace_back().data = std::move(data);
}

std::vector<double> GltfFile::numbers(int accessor_index) const {
  const tinygltf::Accessor& accessor = gltf_item(gltf.accessors, accessor_index, "accessor");
  const std::size_t width = width_of(accessor);
  if (accessor.count > 3 * max_model_triangles) throw ImportFault{"an accessor has an impossible count"};
  std::vector<double> values =
      accessor.bufferView < 0
          ? std::vector<double>(accessor.count * width)
          : read_components(view(accessor.bufferView), accessor.byteOffset,
                            gltf_item(gltf.bufferViews, accessor.bufferView, "buffer view").byteStride,
                            accessor.count, width, accessor.componentType, accessor.normalized);
  if (!accessor.sparse.isSparse) return values;

  const auto& sparse = accessor.sparse;
  const auto count = static_cast<std::size_t>(sparse.count);
  const auto places =
      read_components(view(sparse.indices.bufferView), static_cast<std::size_t>(sparse.indices.byteOffset), 0,
                      count, 1, sparse.indices.componentType, false);
  const auto patches =
      read_components(view(sparse.values.bufferView), static_cast<std::size_t>(sparse.values.byteOffset), 0,
                      count, width, accessor.componentType, accessor.normalized);
  for (std::size_t i = 0; i < count; ++i) {
    if (std::isnan(places[i]) || places[i] < 0 || places[i] >= static_cast<double>(accessor.count))
      throw ImportFault{"a sparse accessor reaches past its end"};
    std::copy_n(&patches[i * width], width, &values[static_cast<std::size_t>(places[i]) * width]);
  }
  return values;
}

std::vector<Vec4> GltfFile::vectors(int accessor) const {
  const std::vector<double> values = numbers(accessor);
  const std::size_t width = width_of(gltf_item(gltf.accessors, accessor, "accessor"));
  std::vector<Vec4> result(values.size() / width, Vec4(1));
  for (std::size_t i = 0; i < values.size(); ++i)
    result[i / width][static_cast<int>(i % width % 4)] = static_cast<float>(values[i]);
  return result;
}

std::vector<Mat4> GltfFile::matrices(int accessor) const {
  const std::vector<double> values = numbers(accessor);
  std::vector<Mat4> result(values.size() / 16);
  for (std::size_t i = 0; i < result.size() * 16; ++i)
    result[i / 16][static_cast<int>(i / 4 % 4)][static_cast<int>(i % 4)] = static_cast<float>(values[i]);
  return result;
}

GltfFile::Vertices GltfFile::draco_vertices(const tinygltf::Value& extension) const {
  const auto packed = view(number_in(extension, "bufferView"));
  draco::DecoderBuffer buffer;
  buffer.Init(reinterpret_cast<const char*>(packed.data()), packed.size());
  auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok() || !extension.Has("attributes")) throw ImportFault{"its Draco data does not decode"};
  const draco::Mesh& mesh = *decoded.value();

  Vertices result;
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh.face(face)) result.indices.push_back(corner.value());
  }
  for (const std::string& name : extension.Get("attributes").Keys()) {
    const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(
        static_cast<std::uint32_t>(number_in(extension.Get("attributes"), name.c_str())));
    if (attribute == nullptr) throw ImportFault{fmt::format("its Draco data lacks {}", in_quotes(name))};
    std::vector<Vec4>& values = result.attributes[name] = std::vector(mesh.num_points(), Vec4(1));
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
      attribute->ConvertValue(attribute->mapped_index(point),
                              static_cast<std::int8_t>(std::min<int>(attribute->num_components(), 4)),
                              &values[point.value()].x);
    }
  }
  return result;
}

GltfFile::Vertices GltfFile::vertices(const tinygltf::Primitive& primitive) const {
  if (const auto draco = primitive.extensions.find(draco_extension);
      draco != primitive.extensions.end() && draco->second.IsObject())
    return draco_vertices(draco->second);
  Vertices result;
  for (const auto& [name, accessor] : primitive.attributes) result.attributes[name] = vectors(accessor);
  if (primitive.indices < 0) {
    result.indices.resize(result.attributes["POSITION"].size());
    std::iota(result.indices.begin(), result.indices.end(), 0);
  } else {
    for (const double index : numbers(primitive.indices))
      result.indices.push_back(index >= 0 && index < 0x1p32 ? static_cast<std::uint32_t>(index) : ~0U);
  }
  return result;
}

}  // namespace skulk
