#include "editors/window/main_toolbar.h"

#include <QMenu>

#include "core/assets/project_types.h"
#include "editors/common/qt_values.h"
#include "editors/common/theme.h"
#include "editors/workbench/tools/creation.h"

namespace skulk {

MainToolbar::MainToolbar(Workspace& workspace)
    : workspace_(workspace),
      level_subscription_(workspace.bench.level_opened.subscribe([this] { follow_level(); })) {
  setObjectName("toolbar");
  setMovable(false);
  setIconSize({20, 20});
  const Commands& commands = workspace.commands;
  addActions({commands["save"], commands["undo"], commands["redo"]});
  addSeparator();
  addActions({commands["move"], commands["rotate"], commands["scale"]});
  addSeparator();
  add_captioned("import");
  for (const ObjectType* type : creatable_types()) {
    QToolButton* button = add_captioned("add-" + qt(type->facts.tag));
    if (type == &agent_type) offer_archetypes(*button);
  }
  addSeparator();
  add_captioned("bake");
  addSeparator();
  add_captioned("play");
  addActions({commands["pause"], commands["step"], commands["stop"]});
  clock_->setObjectName("clock");
  clock_->setFixedWidth(70);
  clock_->setAlignment(Qt::AlignCenter);
  addWidget(clock_);
  follow_level();
}

QToolButton* MainToolbar::add_captioned(const QString& command) {
  addAction(workspace_.commands[command]);
  auto* button = static_cast<QToolButton*>(widgetForAction(workspace_.commands[command]));
  button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  return button;
}

void MainToolbar::offer_archetypes(QToolButton& button) {
  auto* menu = new QMenu(this);
  button.setMenu(menu);
  button.setPopupMode(QToolButton::MenuButtonPopup);
  connect(menu, &QMenu::aboutToShow, this, [this, menu] {
    const Project& project = workspace_.bench.project;
    menu->clear();
    for (const Handle row : archetypes_of(project)) {
      const std::string id(project[row].id());
      menu->addAction(icon("agent", project[row][archetype_type.colour]), as_caption(id), this, [this, id] {
        workspace_.archetype = id;
        workspace_.commands["add-agent"]->trigger();
      });
    }
    menu->addSeparator();
    menu->addAction(workspace_.commands["new-archetype"]);
  });
}

void MainToolbar::follow_level() {
  const OpenLevel* level = workspace_.bench.level();
  if (level == nullptr) return;
  play_subscription_ = level->play.stepped.subscribe([this, level] {
    const PlaySession* play = level->play.session();
    const double seconds = play != nullptr ? seconds_in(play->world().state().step) : 0;
    clock_->setText(play != nullptr
                        ? qt(fmt::format("{:.0f}:{:05.2f}", std::floor(seconds / 60), std::fmod(seconds, 60)))
                        : "");
  });
}

}  // namespace skulk
