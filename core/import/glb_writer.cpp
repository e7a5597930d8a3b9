#include "core/import/glb_writer.h"

#include <sstream>

namespace skulk {

GlbWriter::GlbWriter(const std::string& generator) {
  asset.generator = generator;
  defaultScene = 0;
  scenes.emplace_back();
}

int GlbWriter::add_accessor(std::span<const std::byte> data, int type, int component, int target) {
  buffers.resize(1);
  std::vector<unsigned char>& buffer = buffers[0].data;
  // Each accessor must start at a multiple of four.
  buffer.resize((buffer.size() + 3) / 4 * 4);
  tinygltf::BufferView& view = bufferViews.emplace_back();
  view.buffer = 0;
  view.byteOffset = buffer.size();
  view.byteLength = data.size();
  view.target = target;
  const auto* first = reinterpret_cast<const unsigned char*>(data.data());
  buffer.insert(buffer.end(), first, first + data.size());

  tinygltf::Accessor& accessor = accessors.emplace_back();
  accessor.bufferView = static_cast<int>(bufferViews.size()) - 1;
  accessor.type = type;
  accessor.componentType = component;
  accessor.count = data.size() / static_cast<std::size_t>(accessor.ByteStride(view));
  return static_cast<int>(accessors.size()) - 1;
}

std::string GlbWriter::bytes() {
  std::ostringstream out;
  tinygltf::TinyGLTF().WriteGltfSceneToStream(this, out, false, true);
  return out.str();
}

}  // namespace skulk
