#pragma once

#include "editors/model/tools/tool.h"

namespace skulk {

/// Places an object with a click. A drag aims it, or sets its radius. An actor placed on a route, or within a
/// leash or a zone, is assigned to that object.
class PlaceTool final : public Tool {
 public:
  PlaceTool(LevelSession& level, const PlacedType& type);

  [[nodiscard]] std::string hint() const override;
  void hover(const std::optional<Pointer>& pointer) override;
  std::unique_ptr<Drag> press(const Pointer& pointer) override;
  void confirm() override { finished_ = true; }
  void draw(Overlay& overlay) const override;

 private:
  struct Assignment {
    const PropertyDecl* property = nullptr;
    std::string id;
  };

  [[nodiscard]] std::string noun() const;
  [[nodiscard]] Assignment assignment_at(const Pointer& pointer) const;
  Handle add(Transaction& edit, Vec3 spot, Random random) const;
  /// Aims or sizes the object from the drag. Returns the text to show by the cursor.
  std::string shape(Transaction& edit, Handle object, Vec3 reach, const Pointer& pointer) const;

  const PlacedType& type_;
  /// The property for the object's archetype or file, or else for its first wave's archetype.
  const PropertyDecl* preset_property_ = nullptr;
  const std::string* preset_ = nullptr;
  std::optional<Vec3> spot_;
  Assignment assignment_;
};

}  // namespace skulk
