#pragma once

#include "editors/model/tools/tool.h"

namespace skulk {

/// A tool that works on two spots, which are given by two clicks or by one drag. It changes nothing.
class SpanTool : public Tool {
 public:
  using Tool::Tool;

  void hover(const std::optional<Pointer>& pointer) override;
  std::unique_ptr<Drag> press(const Pointer& pointer) override;
  void confirm() override { finished_ = true; }
  bool cancel() override;

 protected:
  [[nodiscard]] virtual std::optional<Vec3> spot_at(const Pointer& pointer) const = 0;

  std::optional<Vec3> from_;
  std::optional<Vec3> to_;  ///< It follows the pointer until it is pinned.
  bool pinned_ = false;

 private:
  class Stretch;
};

/// Measures the distance between two spots: straight, in height, and on foot.
class RulerTool final : public SpanTool {
 public:
  using SpanTool::SpanTool;

  [[nodiscard]] std::string hint() const override;
  void draw(Overlay& overlay) const override;

 private:
  [[nodiscard]] std::optional<Vec3> spot_at(const Pointer& pointer) const override;
};

}  // namespace skulk
