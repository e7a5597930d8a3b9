#include "editors/model/tools/ruler_tool.h"

#include <fmt/format.h>

namespace skulk {

class SpanTool::Stretch final : public Drag {
 public:
  explicit Stretch(SpanTool& tool) : tool_(tool) {}
  void move(const Pointer& pointer) override { tool_.hover(pointer); }
  void release(const Pointer& /*pointer*/, bool moved) override { tool_.pinned_ = moved; }

 private:
  SpanTool& tool_;
};

void SpanTool::hover(const std::optional<Pointer>& pointer) {
  if (!pinned_) to_ = pointer ? spot_at(*pointer) : std::nullopt;
}

std::unique_ptr<Drag> SpanTool::press(const Pointer& pointer) {
  const auto spot = spot_at(pointer);
  if (!spot) return nullptr;
  to_ = spot;
  pinned_ = from_ && !pinned_;
  if (pinned_) return nullptr;
  from_ = spot;
  return std::make_unique<Stretch>(*this);
}

bool SpanTool::cancel() {
  pinned_ = false;
  to_.reset();
  return std::exchange(from_, std::nullopt).has_value();
}

std::string RulerTool::hint() const {
  return from_ && !pinned_ ? "Click where to measure to."
                           : "Drag between two spots, or click each, to measure. Escape puts the ruler away.";
}

std::optional<Vec3> RulerTool::spot_at(const Pointer& pointer) const {
  // On a wall it stays where it points, so that heights can be measured.
  const auto hit = surface_at(level_, pointer.ray);
  return hit && hit->normal.y < 0.5F && !vertex_at(level_, pointer) ? hit->position
                                                                    : ground_at(level_, pointer);
}

void RulerTool::draw(Overlay& overlay) const {
  if (to_) draw_cross(overlay, *to_, 0.25F);
  if (!from_ || !to_) return;
  const Vec3 from = *from_;
  const Vec3 to = *to_;
  draw_cross(overlay, from, 0.25F);
  overlay.strokes.push_back({{from, to}, colours::white, 2});

  std::vector<std::string> details;
  if (const float rise = to.y - from.y; std::abs(rise) >= 0.005F) {
    overlay.strokes.push_back(
        {.points = {from, {to.x, from.y, to.z}, to}, .colour = colours::axes[1], .dashed = true});
    details.push_back(fmt::format("{:.2f} m {}", std::abs(rise), rise > 0 ? "up" : "down"));
  }
  const Leg walk = walked_leg(from, to, level_.navigation.query(), {});
  if (walk.is_clear && walk.length > glm::distance(from, to) * 1.02F + 0.1F) {
    overlay.ribbons.push_back({walk.line, colours::accent, 0.12F});
    details.push_back(fmt::format("{:.1f} m on foot", walk.length));
  }
  overlay.labels.push_back({(from + to) / 2.0F, "ruler", fmt::format("{:.2f} m", glm::distance(from, to)),
                            fmt::format("{}", fmt::join(details, ", ")), colours::accent, true});
}

}  // namespace skulk
