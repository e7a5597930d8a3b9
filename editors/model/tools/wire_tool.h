#pragma once

#include "editors/model/tools/tool.h"

namespace skulk {

/// Wires one object's signal to another with a drag. It guesses the signal and the command.
class WireTool final : public Tool {
 public:
  using Tool::Tool;

  [[nodiscard]] std::string hint() const override;
  void hover(const std::optional<Pointer>& pointer) override;
  std::unique_ptr<Drag> press(const Pointer& pointer) override;
  void confirm() override { finished_ = true; }
  void draw(Overlay& overlay) const override;

 private:
  class Pull;

  void connect(Handle from, Handle to);

  Handle source_ = Handle::none;
};

}  // namespace skulk
