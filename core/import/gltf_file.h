#pragma once

#include <span>

#include <tiny_gltf.h>

#include "core/import/model.h"

namespace skulk {

/// Returns list[index], and throws if the file's index is out of range.
template <class T>
const T& gltf_item(const std::vector<T>& list, int index, std::string_view noun) {
  if (index < 0 || index >= std::ssize(list))
    throw ImportFault{fmt::format("it uses {} {}, and has only {}", noun, index, list.size())};
  return list[static_cast<std::size_t>(index)];
}

/// As many of the numbers as there are, over `fallback`.
inline Vec4 vector_or(const std::vector<double>& numbers, Vec4 fallback) {
  for (std::size_t i = 0; i < std::min<std::size_t>(numbers.size(), 4); ++i)
    fallback[static_cast<int>(i)] = static_cast<float>(numbers[i]);
  return fallback;
}

/// A member of an extension, or a null value.
inline tinygltf::Value extension_member(const tinygltf::ExtensionMap& extensions, const char* extension,
                                        const char* member) {
  const auto found = extensions.find(extension);
  return found != extensions.end() && found->second.Has(member) ? found->second.Get(member)
                                                                : tinygltf::Value();
}

/// A parsed glTF or GLB, with checked access to its data, compressed or not.
class GltfFile {
 public:
  /// One primitive's vertex data. An attribute with fewer than four components is padded with ones.
  struct Vertices {
    std::map<std::string, std::vector<Vec4>> attributes;
    std::vector<std::uint32_t> indices;
  };

  /// Records the external files that it reads in `model.companions`.
  GltfFile(const Path& path, std::string_view bytes, Model& model);

  [[nodiscard]] Vertices vertices(const tinygltf::Primitive& primitive) const;
  [[nodiscard]] std::vector<Mat4> matrices(int accessor) const;
  [[nodiscard]] std::vector<Vec4> vectors(int accessor) const;
  /// An image's encoded bytes, or null if its file is missing.
  [[nodiscard]] Picture picture(int image) const { return gltf_item(pictures_, image, "image"); }

  tinygltf::Model gltf;

 private:
  [[nodiscard]] std::span<const unsigned char> bytes_of(int buffer, std::size_t offset,
                                                        std::size_t length) const;
  [[nodiscard]] std::span<const unsigned char> view(int index) const;
  [[nodiscard]] std::vector<double> numbers(int accessor) const;
  [[nodiscard]] Vertices draco_vertices(const tinygltf::Value& extension) const;
  void decode_meshopt(tinygltf::BufferView& view);

  std::vector<Picture> pictures_;
};

}  // namespace skulk
