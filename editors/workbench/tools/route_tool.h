#pragma once

#include "editors/workbench/tools/tool.h"

namespace skulk {

/// Draws a route by clicking on surfaces. It enters the level, as one undo step, when it is confirmed, and
/// the actors that are selected then are given it.
class RouteTool final : public Tool {
 public:
  using Tool::Tool;

  [[nodiscard]] std::string hint() const override;
  void hover(const std::optional<Pointer>& pointer) override;
  std::unique_ptr<Drag> press(const Pointer& pointer) override;
  void confirm() override;
  bool step_back() override;
  bool cancel() override;
  void draw(Overlay& overlay) const override;

 private:
  [[nodiscard]] bool closes_loop(const Pointer& pointer) const;
  [[nodiscard]] std::vector<Handle> selected_actors() const;

  std::vector<Vec3> points_;
  std::optional<Vec3> next_;
};

}  // namespace skulk
