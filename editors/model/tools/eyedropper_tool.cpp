#include "editors/model/tools/eyedropper_tool.h"

#include "editors/compiler/project/property_check.h"
#include "editors/model/level/markup.h"

namespace skulk {

std::string EyedropperTool::hint() const {
  const std::string_view wanted = property_.facts.of;
  const std::string_view anything = property_.kind == PropertyKind::place ? "object or spot" : "object";
  return fmt::format("Click the {} to use as the {}. Escape cancels.", wanted.empty() ? anything : wanted,
                     lower_case(property_.label()));
}

void EyedropperTool::hover(const std::optional<Pointer>& pointer) {
  const Project& project = level_.project;
  candidate_.clear();
  spot_ = pointer ? ground_at(level_, *pointer) : std::nullopt;
  const Handle picked = pointer ? pick_target(level_, *pointer, property_) : Handle::none;
  const bool is_place = property_.kind == PropertyKind::place;
  const bool suits = picked != Handle::none &&
                     check_object_reference(project, level_.scene.ids(), property_, project[picked].id());
  if (suits && !(is_place && level_.scene.shapes().contains(picked))) {
    candidate_ = project[picked].id();
  } else if (is_place && spot_) {
    candidate_ = format_vector(*spot_);
  }
}

std::unique_ptr<Drag> EyedropperTool::press(const Pointer& pointer) {
  hover(pointer);
  if (candidate_.empty()) return nullptr;
  level_.history.apply("Set " + lower_case(property_.label()), [&](Transaction& edit) {
    for (const Handle holder : holders_) {
      if (level_.project.elements().find(holder) != nullptr)
        edit.set_text(holder, property_.name, candidate_);
    }
  });
  finished_ = true;
  return nullptr;
}

void EyedropperTool::draw(Overlay& overlay) const {
  overlay.readout = candidate_;
  if (!spot_) return;
  for (const Handle holder : holders_) {
    if (!level_.scene.markup().contains(holder)) continue;
    overlay.strokes.push_back({.points = {anchor_of(level_, holder), *spot_},
                               .colour = candidate_.empty() ? colours::white : colours::hot,
                               .dashed = true,
                               .ending = Overlay::Ending::arrow});
  }
}

}  // namespace skulk
