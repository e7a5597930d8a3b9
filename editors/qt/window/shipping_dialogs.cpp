#include "editors/qt/window/shipping_dialogs.h"

#include <QCheckBox>
#include <sstream>

#include <fmt/format.h>

#include "editors/compiler/pack/shipping.h"
#include "editors/qt/common/background.h"
#include "editors/qt/common/dialogs.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/widgets.h"
#include "runtime/pack/pack.h"

namespace skulk {
namespace {

using ShipCommand = std::function<int(Console, Progress*)>;

void ship(Workspace& workspace, const QString& doing, std::string_view refusal, const ShipCommand& command) {
  const auto work = [command](Progress& progress) -> Result<std::string> {
    std::ostringstream out;
    std::ostringstream errors;
    if (command({out, errors}, &progress) != exit_fine) return tl::unexpected(errors.str());
    return std::string(trim(out.str()));
  };
  run_in_background(workspace, doing, work, [&workspace, refusal](const Result<std::string>& said) {
    if (said) return workspace.show_hint(*said);
    constexpr std::size_t most_lines = 8;
    const std::string text = replace_all(said.error(), (workspace.bench.project.folder() / "").string(), "");
    const std::vector<std::string_view> lines = split(text, "\n");
    const std::size_t shown = std::min(lines.size(), most_lines);
    tell(workspace, refusal,
         fmt::format("{}{}", fmt::join(std::span(lines).first(shown), "\n\n"),
                     shown < lines.size() ? "\n\nand " + counted(lines.size() - shown, "more problem") : ""));
  });
}

/// What was chosen last for this project.
QString setting_of(const Workspace& workspace, const char* name) {
  return qt(fmt::format("shipping/{:x}/{}", hash_bytes(workspace.bench.project.folder().string()), name));
}

QComboBox* add_choices(FormDialog& dialog, const QString& label, const QStringList& choices) {
  auto* box = new QComboBox;
  box->setObjectName(label.toLower());
  box->addItems(choices);
  dialog.form->addRow(label, box);
  return box;
}

/// The rows for units and axes. Choosing an engine sets the others, and changing those shows whose they are.
std::function<ExportSpace()> add_space_rows(FormDialog& dialog, const QString& setting) {
  QStringList engines;
  QStringList units;
  for (const EnginePreset& preset : engine_presets) engines << qt(with_capital(std::string(preset.name)));
  for (const LengthUnit& unit : length_units) units << qt(unit.name);
  QComboBox* engine = add_choices(dialog, "Engine", engines << "Another");
  const std::array boxes{add_choices(dialog, "Units", units), add_choices(dialog, "Up", {"Y", "Z"}),
                         add_choices(dialog, "Axes", {"Right-handed", "Left-handed"})};
  const auto indices_of = [units](const ExportSpace& space) {
    return std::array{static_cast<int>(units.indexOf(qt(space.unit.name))), static_cast<int>(space.up_axis),
                      static_cast<int>(space.handedness)};
  };
  const auto chosen = [boxes] {
    return ExportSpace{length_units.at(static_cast<std::size_t>(boxes[0]->currentIndex())),
                       static_cast<UpAxis>(boxes[1]->currentIndex()),
                       static_cast<Handedness>(boxes[2]->currentIndex())};
  };
  const auto show_engine = [=] {
    const auto same = std::ranges::find(engine_presets, indices_of(chosen()),
                                        [&](const EnginePreset& preset) { return indices_of(preset.space); });
    engine->setCurrentIndex(static_cast<int>(same - engine_presets.begin()));
  };
  QObject::connect(engine, &QComboBox::activated, [=](int index) {
    for (std::size_t row = 0; row < boxes.size() && index < std::ssize(engine_presets); ++row)
      boxes.at(row)->setCurrentIndex(
          indices_of(engine_presets.at(static_cast<std::size_t>(index)).space).at(row));
  });
  for (QComboBox* box : boxes) {
    box->setCurrentText(QSettings().value(setting + box->objectName()).toString());
    QObject::connect(box, &QComboBox::activated, show_engine);
    QObject::connect(&dialog, &QDialog::accepted,
                     [=] { QSettings().setValue(setting + box->objectName(), box->currentText()); });
  }
  show_engine();
  return chosen;
}

}  // namespace

void show_pack_dialog(Workspace& workspace, const SaveThen& save) {
  const Path project = workspace.bench.project.folder();
  const QString setting = setting_of(workspace, "pack");
  const Path usual = project / project.filename().string().append(pack_extension);
  choose_new_file(workspace, "Pack for a game", QSettings().value(setting, qt(usual.string())).toString(),
                  [=, &workspace](const Path& file) {
                    QSettings().setValue(setting, qt(file.string()));
                    save([=, &workspace] {
                      ship(workspace, "Packing…", "The project was not packed",
                           [=](Console console, Progress* progress) {
                             return run_pack({.project = project, .out = file}, console, progress);
                           });
                    });
                  });
}

void show_export_dialog(Workspace& workspace, const SaveThen& save) {
  const Path project = workspace.bench.project.folder();
  const OpenLevel* open = workspace.bench.level();
  const std::string level =
      open != nullptr && open->document.kind == DocumentKind::level ? level_name(open->document) : "";
  auto* dialog =
      new FormDialog(workspace, "Export", workspace.bench.has_unsaved_edits() ? "Save and export" : "Export");
  QComboBox* levels = add_choices(*dialog, "Levels", {"All of them"});
  if (!level.empty()) levels->addItem("Only " + qt(level));
  const auto space = add_space_rows(*dialog, setting_of(workspace, ""));

  std::vector<QCheckBox*> formats;
  for (const char* text : {"Routes, zones and other markup (JSON)", "Blockout and markers (glTF)",
                           "Navmesh for Detour (.bin)", "Navmesh as triangles (OBJ)"}) {
    auto* box = new QCheckBox(text);
    box->setObjectName(qt(export_format_names.at(formats.size())));
    box->setChecked(true);
    dialog->form->addRow(formats.empty() ? "Write" : "", formats.emplace_back(box));
  }
  const QString setting = setting_of(workspace, "export");
  auto* folder = new QLineEdit(QSettings().value(setting, "export").toString());
  folder->setObjectName("folder");
  folder->setToolTip("A whole path, or one that starts from the project.");
  auto* row = new QHBoxLayout;
  row->addWidget(folder);
  row->addWidget(icon_button("folder", "Choose a folder", [=] {
    choose_folder(*dialog, "Export to", qt(project.string()),
                  [folder](const Path& chosen) { folder->setText(qt(chosen.string())); });
  }));
  dialog->form->addRow("To folder", row);
  dialog->form->addRow(
      paragraph("The glTF and the .bin stay in metres with Y up, as their formats demand. An engine's "
                "importer turns the glTF to match."));

  dialog->act = [=, &workspace]() -> Result<> {
    const Path out = typed_path(folder->text());
    ExportOptions options{{.project = project, .out = out.has_root_directory() ? out : project / out},
                          space()};
    if (levels->currentIndex() > 0) options.source.levels = {level};
    for (std::size_t format = 0; format < formats.size(); ++format) {
      if (formats[format]->isChecked()) options.formats.insert(static_cast<ExportFormat>(format));
    }
    if (options.formats.empty()) return failure("there is nothing to write; tick a format");
    if (folder->text().trimmed().isEmpty()) return failure("the files need a folder; name one");
    QSettings().setValue(setting, folder->text());
    save([=, &workspace] {
      ship(workspace, "Exporting…", "Nothing was exported",
           [=](Console console, Progress* progress) { return run_export(options, console, progress); });
    });
    return {};
  };
  dialog->open();
}

}  // namespace skulk
