#pragma once

#include <nlohmann/json.hpp>

#include "tests/support/testing.h"

namespace skulk {

/// A glTF of a floor, twenty metres a side, whose node is "floor" and whose material is "stone".
struct FloorModel {
  FloorModel();

  void add_node(const nlohmann::json& node);
  void add_texture(const std::string& uri);
  void compress_with_meshopt();
  void compress_with_draco();

  /// Its buffer goes beside it, as floor.bin.
  void write(const ScratchFolder& folder, const Path& file) const;
  [[nodiscard]] std::string as_glb() const;

  nlohmann::json json;
  std::string buffer;
};

}  // namespace skulk
