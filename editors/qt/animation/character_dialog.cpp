#include "editors/qt/animation/character_dialog.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QPushButton>

#include "core/assets/archetype_rows.h"
#include "editors/compiler/level/animation_binding.h"
#include "editors/compiler/models/level_geometry.h"
#include "editors/model/animation/character_import.h"
#include "editors/qt/common/dialogs.h"
#include "editors/qt/common/model_files.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/widgets.h"
#include "editors/qt/level/scene_view.h"

namespace skulk {

namespace {

/// A form that is about some models, which it reads first.
class RigDialog : public FormDialog {
 public:
  RigDialog(QWidget& parent, const QString& title, const std::vector<Path>& paths,
            Purpose purpose = Purpose::character)
      : FormDialog(parent, title, "Import"),
        reader_(paths, purpose,
                [this](const std::vector<ModelReader::File>& files, const std::string& errors) {
                  std::vector<std::string> lines;
                  for (const auto& [path, model] : files) {
                    lines.push_back(model->purpose == Purpose::scenery
                                        ? fmt::format("{} has {}.", path.filename().string(),
                                                      counted(model->triangles(), "triangle"))
                                        : fmt::format("{} has {}, {} and {}.", path.filename().string(),
                                                      counted(bones_of(*model).size(), "joint"),
                                                      counted(model->takes.size(), "clip"),
                                                      counted(model->triangles(), "triangle")));
                    for (const Diagnostic& warning : model_warnings(*model, ""))
                      lines.push_back(with_capital(warning.message) + '.');
                  }
                  if (constexpr std::size_t most = 10; lines.size() > most) {
                    lines.resize(most);
                    lines.push_back(fmt::format("{} in all.", counted(files.size(), "file")));
                  }
                  summary_->setText(qt(fmt::format("{}", fmt::join(lines, "\n"))));
                  show_error(errors);
                  confirm->setEnabled(!files.empty());
                  if (!files.empty()) loaded(files);
                  // The text has grown since the dialog was laid out.
                  layout()->activate();
                  resize(width(), std::max(height(), layout()->totalHeightForWidth(width())));
                }) {
    form->addRow(summary_);
    confirm->setEnabled(false);
  }

  std::function<void(const std::vector<ModelReader::File>&)> loaded;

 private:
  QLabel* summary_ = paragraph("Reading…");
  ModelReader reader_;
};

void show_standing(SceneView& view, const CharacterImport& import,
                   const std::shared_ptr<const Model>& model) {
  const Mat4 space = compose({}, {}, Vec3(import.scale_for(*model))) * import.standing();
  Overlay overlay{.has_compass = false,
                  .figures = {{{-0.6F - import.height / 2, 0, 0}, 0, 0.3F, 1.8F, Colour{0x9ba3af}}},
                  .skins = skinned_surfaces({.model = model},
                                            model->skeleton.model_of(model->skeleton.rest, space), "", {})};
  overlay.labels.push_back(
      {overlay.figures[0].position + up * 1.85F, "agent", "1.8 m", "", overlay.figures[0].colour});
  overlay.strokes.push_back({.points = {{}, {0, 0, 0.5F + import.height / 2}},
                             .colour = colours::axes[2],
                             .width = 2,
                             .ending = Overlay::Ending::arrow});
  Camera camera{.yaw = 200, .pitch = 14, .size = {view.width(), view.height()}};
  camera.frame({overlay.figures[0].position, {import.height / 3, std::max(import.height, 2.0F), 0}});
  view.show_frame(camera, std::move(overlay), {});
}

}  // namespace

void show_character_dialog(QWidget& parent, Shell& shell, const Path& file) {
  auto* dialog = new RigDialog(parent, "Import character", {file});
  auto* view = new SceneView;
  view->setFixedSize(440, 280);
  auto* name = new QLineEdit;
  auto* height = new QDoubleSpinBox;
  height->setRange(0.01, 1000);
  height->setSingleStep(0.05);
  height->setSuffix(" m");
  auto* up_axis = new QComboBox;
  up_axis->addItems({"Y", "Z"});
  auto* turn = new QComboBox;
  for (const int degrees : {0, 90, 180, -90}) turn->addItem(QString("%1°").arg(degrees), degrees);
  turn->setToolTip("It should face along the blue arrow.");
  dialog->form->addRow(view);
  for (const auto& [label, field] : {std::pair<QString, QWidget*>{"Name", name},
                                     {"Height", height},
                                     {"Up axis", up_axis},
                                     {"Turn", turn}}) {
    field->setObjectName("character:" + label.toLower());
    dialog->form->addRow(label, field);
  }

  const auto chosen = [=] {
    return CharacterImport{file, name->text().toStdString(), static_cast<float>(height->value()),
                           static_cast<UpAxis>(up_axis->currentIndex()), turn->currentData().toFloat()};
  };
  dialog->loaded = [=, &shell](const std::vector<ModelReader::File>& files) {
    const std::shared_ptr<const Model> model = files.front().model;
    const CharacterImport suggested = CharacterImport::suggested(file, *model);
    name->setText(qt(suggested.name));
    height->setValue(suggested.height);
    up_axis->setCurrentIndex(static_cast<int>(suggested.up_axis));
    turn->setCurrentIndex(turn->findData(qRound(suggested.turn)));
    const auto redraw = [=] { show_standing(*view, chosen(), model); };
    QObject::connect(height, &QDoubleSpinBox::valueChanged, dialog, redraw);
    for (QComboBox* box : {up_axis, turn})
      QObject::connect(box, &QComboBox::currentIndexChanged, dialog, redraw);
    redraw();
    dialog->act = [=, &shell] {
      return import_character(shell.bench, chosen(), model).map([&](const Document* document) {
        shell.open(*document);
      });
    };
  };
  dialog->open();
  name->setFocus();
}

void show_held_dialog(QWidget& parent, Shell& shell, Handle animation, const Path& file) {
  Workbench& bench = shell.bench;
  const std::shared_ptr<const Model> own = bench.models.characters.get(bench.project, animation)->model;
  auto* dialog = new RigDialog(parent, "Hold a model", {file}, Purpose::scenery);
  auto* joint = new QComboBox;
  joint->setObjectName("held:joint");
  for (const Joint bone : bones_of(*own)) joint->addItem(qt(own->skeleton.names[bone]));
  if (const std::vector<Joint> hand = bones_in_role(*own, {"hand", Side::right}); !hand.empty())
    joint->setCurrentText(qt(own->skeleton.names[hand.back()]));
  auto* carrier = new QComboBox;
  carrier->setObjectName("held:carrier");
  for (const Handle row : archetypes_of(bench.project)) {
    if (animation_for(bench.project, row) == animation)
      carrier->addItem(qt(bench.project[row].id()), qt(bench.project[row].id()));
  }
  carrier->addItem("(none yet)");
  carrier->setToolTip("Any archetype carries it whose Optional parts name the socket.");
  dialog->form->addRow("Joint", joint);
  dialog->form->addRow("Carried by", carrier);
  dialog->loaded = [=, &bench](const std::vector<ModelReader::File>& read) {
    dialog->act = [=, &bench, model = read.front().model]() -> Result<> {
      if (bench.project.elements().find(animation) == nullptr)
        return failure("the animation file has been read again; start afresh");
      return import_held(bench, animation,
                         {{file, model},
                          joint->currentText().toStdString(),
                          carrier->currentData().toString().toStdString()});
    };
  };
  dialog->open();
}

void show_clips_dialog(QWidget& parent, Shell& shell, Handle animation, const std::vector<Path>& files) {
  const auto import = [&parent, &bench = shell.bench, animation](const std::vector<Path>& fresh) {
    auto* dialog = new RigDialog(parent, "Import clips", fresh);
    QLabel* pairs = paragraph("");
    dialog->form->addRow(pairs);
    dialog->loaded = [=, &bench](const std::vector<ModelReader::File>& read) {
      const auto is_open = [&bench, animation] {
        return bench.project.elements().find(animation) != nullptr;
      };
      if (const auto own =
              is_open() ? bench.models.characters.get(bench.project, animation)->model : nullptr) {
        const BoneMap map = guess_bone_map(*own, *read.front().model);
        pairs->setText(qt(fmt::format(
            "By their names, {} of the character's {} are paired with these. You can "
            "correct that afterwards.",
            std::ssize(map) - std::ranges::count(map, no_joint), counted(bones_of(*own).size(), "joint"))));
      }
      std::vector<ClipImport> imports;
      for (const auto& [path, model] : read) imports.push_back({path, model});
      dialog->act = [=, &bench]() -> Result<> {
        if (!is_open()) return failure("the animation file has been read again; start afresh");
        return import_clips(bench, animation, imports).map([](const std::vector<Handle>& /*sources*/) {});
      };
    };
    dialog->open();
  };
  const Project& project = shell.bench.project;
  // A model that only other animations use has clips to add, where reimporting it would add none.
  const auto is_a_source = [&](const Path& file) {
    const std::optional<std::string> copy = shell.bench.imports.copy_of(file);
    const auto names_it = [&](Handle holder) { return copy && project[holder].text("model") == *copy; };
    return names_it(animation) || std::ranges::any_of(project[animation].children, names_it);
  };
  std::ranges::any_of(files, is_a_source) ? offer_reimport(parent, shell, files, import) : import(files);
}

}  // namespace skulk
