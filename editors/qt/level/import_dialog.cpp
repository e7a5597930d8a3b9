#include "editors/qt/level/import_dialog.h"

#include "editors/compiler/models/level_geometry.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/widgets.h"

namespace skulk {
namespace {

constexpr auto no_markers = "Make markers of named empty nodes";

}  // namespace

ImportDialog::ImportDialog(QWidget& parent, Shell& shell, const std::vector<Path>& files, Vec3 position)
    : FormDialog(
          parent,
          "Import " + qt(files.size() == 1 ? files[0].filename().string() : counted(files.size(), "model")),
          "Import"),
      parts_(new PartList([this](const PartUses& uses) {
        shown().placement.uses = uses;
        show_preview();
      })),
      preview_(new ModelPreview([this](const Model::Part& part) { parts_->select(part); })),
      size_(plain_label("Reading…")),
      warnings_(paragraph("", "warning")),
      reader_(files, Purpose::scenery,
              [this, position](const std::vector<ModelReader::File>& read, const std::string& errors) {
                unreadable_ =
                    errors.empty() || read.empty() ? errors : errors + "\nThe other files can be imported.";
                show_error(unreadable_);
                read.empty() ? size_->setText("Unknown") : take(read, position);
              }) {
  lay_out(files.size() > 1);
  connect(file_, &QComboBox::activated, this, [this] { show_file(); });
  connect(scale_, &QLineEdit::textEdited, this, [this] { take_scale(); });
  connect(up_axis_, &QComboBox::activated, this, [this](int index) {
    if (imports_.empty()) return;
    for (auto& [placement, model] : affected()) {
      placement.up_axis = static_cast<UpAxis>(index);
      placement.rotation = placement.up_axis == model->declared_up ? model->declared_rotation : Vec3(0);
    }
    show_preview();
  });
  connect(markers_, &QCheckBox::clicked, this,
          [this](bool is_on) { shown().placement.with_markers = is_on; });
  connect(as_character_, &QPushButton::clicked, this, [this, &shell] {
    reject();
    shell.import_character(shown().placement.file);
  });
  act = [this, &shell] {
    return typed_scale()
        .and_then([&](double /*scale*/) { return import_meshes(shell.bench, imports_); })
        .map([](const std::vector<Handle>& /*meshes*/) {});
  };
}

void ImportDialog::lay_out(bool has_several) {
  file_->setObjectName("file");
  scale_->setObjectName("scale");
  up_axis_->addItems({"Y (glTF, Maya, Unity)", "Z (Blender, 3ds Max, Quake)"});
  auto* units = new QComboBox;
  units->setPlaceholderText("From a unit");
  for (const auto& [name, metres] : {std::pair{"Metres", "1"},
                                     {"Centimetres", "0.01"},
                                     {"Millimetres", "0.001"},
                                     {"Inches", "0.0254"},
                                     {"Feet", "0.3048"},
                                     {"Quake units", "0.03125"}}) {
    units->addItem(name, metres);
  }
  connect(units, &QComboBox::activated, this, [this, units] {
    scale_->setText(units->currentData().toString());
    scale_->setModified(true);
    take_scale();
  });
  connect(scale_, &QLineEdit::textEdited, this, [units] { units->setCurrentIndex(-1); });
  auto* scale_row = new QHBoxLayout;
  scale_row->addWidget(scale_, 1);
  scale_row->addWidget(units, 1);
  auto* views = new QHBoxLayout;
  parts_->setFixedSize(320, preview_->height());
  views->addWidget(preview_);
  views->addWidget(parts_);
  auto* size_row = new QHBoxLayout;
  size_row->addWidget(size_, 1);
  size_row->addWidget(as_character_);
  as_character_->setAutoDefault(false);

  form->addRow("File", file_);
  form->addRow(views);
  form->addRow(plain_label(
      "Drag to orbit, right-drag to pan, and scroll to zoom. Click to pick a part. Drag the figure, "
      "or double-click, to stand it somewhere.",
      "dim"));
  form->addRow("Size", size_row);
  form->addRow("Scale", scale_row);
  form->addRow("Up axis", up_axis_);
  for (QWidget* each : std::initializer_list<QWidget*>{alike_, markers_, warnings_}) form->addRow("", each);
  for (QWidget* each : std::initializer_list<QWidget*>{file_, alike_}) form->setRowVisible(each, has_several);
  warnings_->setMinimumWidth(preview_->width());  // or the form finds the height for a word on each line
  form->setRowVisible(warnings_, false);
  // These keep their room, so that Import does not move from under the pointer just as it is enabled.
  QSizePolicy policy = as_character_->sizePolicy();
  policy.setRetainSizeWhenHidden(true);
  as_character_->setSizePolicy(policy);
  as_character_->hide();
  markers_->setText(no_markers);
  markers_->setEnabled(false);
  alike_->setChecked(true);
  confirm->setEnabled(false);
  scale_->setFocus();
  scale_->selectAll();
}

Result<double> ImportDialog::typed_scale() const {
  const auto scale = parse_number(trim(scale_->text().toStdString()));
  const double most = mesh_type.scale.facts.max;
  if (!scale || *scale <= 0 || *scale > most)
    return failure("the scale must be a number above 0 and up to {}, such as 0.01", most);
  return *scale;
}

void ImportDialog::take_scale() {
  const Result<double> scale = typed_scale();
  show_error(scale ? unreadable_ : scale.error());
  if (!scale || imports_.empty()) return;
  for (MeshImport& import : affected()) import.placement.scale = *scale;
  show_preview();
}

void ImportDialog::take(const std::vector<ModelReader::File>& files, Vec3 position) {
  for (const auto& [path, model] : files) {
    const double scale = scale_->isModified() ? typed_scale().value_or(1) : model->declared_scale;
    imports_.push_back(
        {{path, scale, model->declared_up, model->suggested_uses(), true, position, model->declared_rotation},
         model});
    file_->addItem(qt(path.filename().string()));
  }
  confirm->setEnabled(true);
  show_file();
}

void ImportDialog::show_file() {
  const auto& [placement, model] = shown();
  // A number that is being typed stays as it is.
  if (!scale_->isModified() || !scale_->hasFocus()) {
    scale_->setText(qt(fmt::format("{:g}", placement.scale)));
    scale_->selectAll();
  }
  up_axis_->setCurrentIndex(static_cast<int>(placement.up_axis));
  const auto empties =
      static_cast<std::size_t>(std::ranges::count(model->nodes, true, &Model::Node::is_empty));
  markers_->setText(empties == 0
                        ? no_markers
                        : qt(fmt::format("Make markers of {}",
                                         counted(std::min(empties, max_model_markers), "named empty node"))));
  markers_->setChecked(placement.with_markers && empties > 0);
  markers_->setEnabled(empties > 0);
  std::vector<std::string> warnings;
  for (const Diagnostic& warning : model_warnings(*model, ""))
    warnings.push_back(with_capital(warning.message) + '.');
  warnings_->setText(qt(fmt::format("{}", fmt::join(warnings, "\n"))));
  form->setRowVisible(warnings_, !warnings.empty());
  as_character_->setVisible(imports_.size() == 1 && std::ranges::any_of(model->nodes, &Model::Node::is_bone));
  show_preview();
}

void ImportDialog::show_preview() {
  const auto& [placement, model] = shown();
  parts_->show_parts(model, placement.uses);
  preview_->show_model(model, placement);
  const Vec3 size = preview_->bounds().size();
  size_->setText(preview_->bounds().empty()
                     ? "Every part is ignored"
                     : qt(fmt::format("{:.4g} m wide, {:.4g} m high, {:.4g} m deep; {}", size.x, size.y,
                                      size.z, counted(model->triangles(), "triangle"))));
}

}  // namespace skulk
