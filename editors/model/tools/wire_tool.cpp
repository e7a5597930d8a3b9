#include "editors/model/tools/wire_tool.h"

#include "core/assets/level_types.h"
#include "editors/compiler/level/prop_compiler.h"
#include "editors/model/level/markup.h"
#include "editors/model/level/picking.h"
#include "editors/model/scene/level_edits.h"

namespace skulk {

class WireTool::Pull final : public Drag {
 public:
  Pull(WireTool& tool, Handle from) : tool_(tool), level_(tool.level_), from_(from) {}

  void move(const Pointer& pointer) override {
    to_ = pick_suitable(level_, pointer, [&](Handle object) {
      const TypeDecl* type = level_.project.type_of(object);
      return object != from_ &&
             (!traits_of(type).commands.empty() || dynamic_cast<const ActorType*>(type) != nullptr);
    });
    end_ = to_ != Handle::none ? anchor_of(level_, to_) : ground_at(level_, pointer);
  }

  void release(const Pointer& /*pointer*/, bool moved) override {
    if (moved && to_ != Handle::none) tool_.connect(from_, to_);
  }

  void draw(Overlay& overlay) const override {
    if (!end_) return;
    overlay.handles.push_back({.points = wire_arc(anchor_of(level_, from_), *end_),
                               .colour = to_ != Handle::none ? colours::hot : colours::white,
                               .width = 2.5F,
                               .ending = Overlay::Ending::arrow});
    overlay.readout = to_ != Handle::none
                          ? fmt::format("{} → {}", level_.project[from_].id(), level_.project[to_].id())
                          : "To a spawner, a prop or an agent";
  }

 private:
  WireTool& tool_;
  const LevelSession& level_;
  Handle from_;
  Handle to_ = Handle::none;
  std::optional<Vec3> end_;
};

std::string WireTool::hint() const {
  return "Drag from a zone, a spawner, a prop or an agent to the object that it should set off.";
}

void WireTool::hover(const std::optional<Pointer>& pointer) {
  source_ = pointer ? pick_suitable(level_, *pointer,
                                    [&](Handle object) {
                                      return !traits_of(level_.project.type_of(object)).signals.empty();
                                    })
                    : Handle::none;
}

std::unique_ptr<Drag> WireTool::press(const Pointer& pointer) {
  hover(pointer);
  return source_ == Handle::none ? nullptr
                                 : std::make_unique<Pull>(*this, std::exchange(source_, Handle::none));
}

void WireTool::connect(Handle from, Handle to) {
  const Project& project = level_.project;
  const SignalKind signal = traits_of(project.type_of(from)).signals.front();
  const std::vector<std::string_view> commands = traits_of(project.type_of(to)).commands;
  Handle wire = Handle::none;
  level_.history.apply("Add wire", [&](Transaction& edit) {
    wire = add_object(edit, level_.home_for_new_objects(), wire_type, wire_type.facts.tag, level_.random);
    edit.set_text(wire, wire_type.from.name, project[from].id());
    edit.set_text(wire, wire_type.on.name, wire_type.on.text_of(signal));
    edit.set_text(wire, wire_type.to.name, project[to].id());
    edit.set_text(wire, wire_type.send.name, commands.empty() ? "alarm" : commands.front());
    if (project.type_of(to) == &spawner_type && !project[to].given(spawner_type.trigger))
      edit.set(to, spawner_type.waits, true);
  });
  level_.selection.set({wire});
  finished_ = true;
}

void WireTool::draw(Overlay& overlay) const {
  if (level_.project.elements().find(source_) == nullptr) return;
  overlay.readout = fmt::format("From {}", level_.project[source_].id());
  overlay.dots.push_back({anchor_of(level_, source_), colours::hot, 7, "", true});
}

}  // namespace skulk
