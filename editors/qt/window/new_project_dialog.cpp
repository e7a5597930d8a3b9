#include "editors/qt/window/new_project_dialog.h"

#include <QDir>
#include <QRadioButton>
#include <QSettings>

#include "editors/compiler/project/project_files.h"
#include "editors/qt/common/dialogs.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/widgets.h"

namespace skulk {

namespace {

constexpr auto location_setting = "folders/projects";

}  // namespace

Path projects_folder() {
  return to_path(QSettings().value(location_setting, QDir::homePath()).toString());
}

Path place_for_copy_of(std::string_view sample) {
  return projects_folder() / ("skulk-" + replace_all(sample, "/", "-"));
}

Result<Path> own_copy_of(const std::string& sample) {
  Path folder = place_for_copy_of(sample);
  if (const Result<> copied = find_project_folder(folder) ? Result<>() : copy_sample_to(folder, {sample});
      !copied)
    return failure("it cannot be copied to {}: {}", folder.string(), copied.error());
  return folder;
}

void show_new_project_dialog(QWidget& parent, std::function<void(const Path&)> created) {
  auto* dialog = new FormDialog(parent, "New project", "Create");
  auto* name = new QLineEdit("my-game");
  auto* location = new QLineEdit(qt(projects_folder().string()));
  auto* empty = new QRadioButton("An empty level, for your own mesh or blockout");
  auto* patrol = new QRadioButton("A small yard with a guard on patrol");
  name->setObjectName("name");
  name->selectAll();
  location->setObjectName("location");
  empty->setChecked(true);
  auto* row = new QHBoxLayout;
  row->addWidget(location);
  row->addWidget(icon_button("folder", "Choose a folder", [dialog, location] {
    choose_folder(*dialog, "Put the project in", location->text(),
                  [location](const Path& folder) { location->setText(qt(folder.string())); });
  }));
  dialog->form->addRow("Name", name);
  dialog->form->addRow("In folder", row);
  dialog->form->addRow("Start with", empty);
  dialog->form->addRow("", patrol);
  dialog->act = [=, created = std::move(created)]() -> Result<> {
    const Path place = typed_path(location->text());
    const std::string title = name->text().trimmed().toStdString();
    if (title.empty()) return failure("the project needs a name");
    if (Result<> usable = check_file_name(title); !usable) return usable;
    if (!place.has_root_directory())
      return failure("the folder needs its whole path, such as {}", to_path(QDir::homePath()).string());
    const Path folder = place / title;
    return create_project(folder, empty->isChecked() ? StartingLevel::empty : StartingLevel::patrol)
        .map_error([&](const std::string& why) { return fmt::format("{}: {}", folder.string(), why); })
        .map([&] {
          QSettings().setValue(location_setting, qt(place.string()));
          created(folder);
        });
  };
  name->setFocus();
  dialog->open();
}

}  // namespace skulk
