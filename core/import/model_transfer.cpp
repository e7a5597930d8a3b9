#include "core/import/model_transfer.h"

#include <algorithm>

namespace skulk {
namespace {

/// Sends or receives, so that each type's fields are listed once. Bindings make a forgotten one a compile
/// error.
class ModelWire {
 public:
  explicit ModelWire(std::FILE* out) : out_(out) {}
  explicit ModelWire(std::string_view in) : in_(in) {}

  void operator()(auto&... values) { (pass(values), ...); }
  [[nodiscard]] bool received_all() const { return is_whole_ && in_.empty(); }

 private:
  void pass_bytes(void* data, std::size_t size) {
    if (size == 0) return;
    if (out_ != nullptr) {
      std::fwrite(data, size, 1, out_);
    } else if (size <= in_.size()) {
      in_.remove_prefix(in_.copy(static_cast<char*>(data), size));
    } else {
      is_whole_ = false;
    }
  }

  template <class T>
  void pass(T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      pass_bytes(&value, sizeof value);
    } else if constexpr (HasFields<T>) {
      value.with_fields([this](auto&... field) { (*this)(field...); });
    } else {
      std::size_t size = value.size();
      pass(size);
      is_whole_ = is_whole_ && (out_ != nullptr || size <= in_.size());
      value.resize(is_whole_ ? size : 0);
      if constexpr (std::is_trivially_copyable_v<typename T::value_type>) {
        pass_bytes(value.data(), value.size() * sizeof(typename T::value_type));
      } else {
        for (auto& item : value) pass(item);
      }
    }
  }

  /// A dying importer may write any byte.
  void pass(bool& flag) {
    std::uint8_t byte = flag ? 1 : 0;
    pass(byte);
    flag = byte != 0;
  }

  /// An empty one's own bytes are undefined.
  template <class T>
  void pass(std::optional<T>& optional) {
    bool is_set = optional.has_value();
    T value = optional.value_or(T());
    (*this)(is_set, value);
    optional = is_set ? std::optional(value) : std::nullopt;
  }

  void pass(Path& path) {
    std::string text = path.generic_string();
    pass(text);
    path = text;
  }

  /// Materials that share a picture go on sharing it.
  void pass(Picture& picture) {
    auto index = static_cast<std::size_t>(std::ranges::find(pictures_, picture) - pictures_.begin());
    pass(index);
    if (index >= pictures_.size()) {
      std::string bytes = picture ? *picture : "";
      pass(bytes);
      pictures_.push_back(picture ? picture : std::make_shared<const std::string>(std::move(bytes)));
    }
    picture = pictures_[std::min(index, pictures_.size() - 1)];
  }

  void pass(Track& track) {
    auto& [joint, channel, interpolation, times, values] = track;
    (*this)(joint, channel, interpolation, times, values);
  }
  void pass(Take& take) {
    auto& [name, tracks] = take;
    (*this)(name, tracks);
  }
  void pass(Model::Material& material) {
    auto& [name, picture, two_sided, alpha, finish] = material;
    auto& [cutoff, opacity, is_blended] = alpha;
    (*this)(name, picture, two_sided, cutoff, opacity, is_blended, finish);
  }
  void pass(Finish& finish) {
    auto& [normal_map, metal_roughness_map, emission_map, normal_scale, metalness, roughness, emission,
           is_unlit] = finish;
    (*this)(normal_map, metal_roughness_map, emission_map, normal_scale, metalness, roughness, emission,
            is_unlit);
  }
  void pass(Morph& morph) {
    auto& [joint, shifts] = morph;
    (*this)(joint, shifts);
  }
  void pass(Model::Node& node) {
    auto& [name, parent, transform, is_empty, is_bone, is_hidden] = node;
    (*this)(name, parent, transform, is_empty, is_bone, is_hidden);
  }
  void pass(Model::Part& part) {
    auto& [node, material, mesh, skin, morphs] = part;
    auto& [bones, influences] = skin;
    (*this)(node, material, mesh, bones, influences, morphs);
  }
  void pass(Model& model) {
    auto& [purpose, skeleton, takes, materials, nodes, parts, companions, missing, warnings, scale, up,
           rotation] = model;
    (*this)(purpose, skeleton, takes, materials, nodes, parts, companions, missing, warnings, scale, up,
            rotation);
  }
  void pass(ImportResult& result) {
    bool succeeded = result.has_value();
    pass(succeeded);
    if (!succeeded && result) result = tl::unexpected(ImportError());
    succeeded ? pass(*result) : (*this)(result.error().line, result.error().message);
  }

  std::FILE* out_ = nullptr;
  std::string_view in_;
  bool is_whole_ = true;
  std::vector<Picture> pictures_{nullptr};
};

}  // namespace

void send_import(ImportResult result, std::FILE* stream) {
  ModelWire wire(stream);
  wire(result);
}

std::optional<ImportResult> receive_import(std::string_view bytes) {
  ModelWire wire(bytes);
  ImportResult result;
  wire(result);
  return wire.received_all() ? std::optional(std::move(result)) : std::nullopt;
}

}  // namespace skulk
