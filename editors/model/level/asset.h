#pragma once

#include "core/assets/project.h"

namespace skulk {

/// Something in a project that can be put into a level: an archetype, a prefab or a model.
struct Asset {
  const TypeDecl* type = nullptr;  ///< The type of the object that the asset becomes.
  std::string name;                ///< Its id or path.

  /// Parses the drag-and-drop form that `text` makes. If it names no asset, the result's type is null.
  static Asset from_text(std::string_view text);
  [[nodiscard]] std::string text() const { return fmt::format("{}:{}", type->facts.tag, name); }

  /// Whether it is a model whose scale and up axis have yet to be chosen.
  [[nodiscard]] bool needs_import(const Project& project) const;
};

std::vector<Asset> assets_of(const Project& project);

}  // namespace skulk
