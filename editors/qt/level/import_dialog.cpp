#include "editors/qt/level/import_dialog.h"

#include "core/import/model_import.h"
#include "editors/compiler/project/guarded_import.h"
#include "editors/model/commands/project_commands.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/widgets.h"

namespace skulk {

ImportDialog::ImportDialog(QWidget& parent, Workbench& bench, Path file, Vec3 position)
    : FormDialog(parent, "Import " + qt(file.filename().string()), "Import"),
      file_(std::move(file)),
      position_(position),
      size_(plain_label("Reading…")) {
  loading_.start(
      [file = file_](const Progress& progress) { return import_guarded(file, Purpose::scenery, progress); });
  preview_->setFixedSize(560, 320);
  preview_->setFocusPolicy(Qt::NoFocus);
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
  auto* scale_row = new QHBoxLayout;
  scale_row->addWidget(scale_, 1);
  scale_row->addWidget(units, 1);
  auto* views = new QHBoxLayout;
  parts_->setFixedSize(320, preview_->height());
  views->addWidget(preview_);
  views->addWidget(parts_);
  form->addRow(views);
  form->addRow("Size", size_);
  form->addRow("Scale", scale_row);
  form->addRow("Up axis", up_axis_);
  form->addRow("", markers_);
  markers_->hide();
  confirm->setEnabled(false);
  scale_->setFocus();
  scale_->selectAll();

  connect(units, &QComboBox::activated, this,
          [this, units] { scale_->setText(units->currentData().toString()); });
  connect(scale_, &QLineEdit::textEdited, this, [units] { units->setCurrentIndex(-1); });
  connect(scale_, &QLineEdit::textChanged, this, [this] { show_preview(); });
  connect(up_axis_, &QComboBox::activated, this, [this] { show_preview(); });
  act = [this, &bench] {
    return placement()
        .and_then([&](const ModelPlacement& model) { return import_mesh(bench, model, *model_); })
        .map([](Handle /*mesh*/) {});
  };
  preview_->show_frame({.size = {560, 320}}, {}, {});
  poll_timer_.callOnTimeout([this] { poll(); });
  poll_timer_.start(20);
}

Result<ModelPlacement> ImportDialog::placement() const {
  const auto scale = parse_number(trim(scale_->text().toStdString()));
  const double most = mesh_type.scale.facts.max;
  if (!scale || *scale <= 0 || *scale > most)
    return failure("the scale must be a number above 0 and up to {}, such as 0.01", most);
  return ModelPlacement{
      file_, *scale, static_cast<UpAxis>(up_axis_->currentIndex()), uses_, markers_->isChecked(), position_};
}

void ImportDialog::poll() {
  auto finished = loading_.poll();
  if (!finished) return;
  poll_timer_.stop();
  if (ImportResult& result = *finished) {
    take(std::move(*result));
  } else {
    size_->setText("Unknown");
    show_error(to_string(
        Diagnostic{Severity::error, file_.filename().string(), result.error().line, result.error().message}));
  }
}

void ImportDialog::take(Model model) {
  model_ = std::make_shared<Model>(std::move(model));
  if (!scale_->isModified()) {
    scale_->setText(qt(fmt::format("{:g}", model_->declared_scale)));
    scale_->selectAll();
  }
  up_axis_->setCurrentIndex(static_cast<int>(model_->declared_up));
  const auto empties =
      static_cast<std::size_t>(std::ranges::count(model_->nodes, true, &Model::Node::is_empty));
  markers_->setText(qt(
      fmt::format("Make markers of {}", counted(std::min(empties, max_model_markers), "named empty node"))));
  markers_->setChecked(true);
  markers_->setVisible(empties > 0);
  confirm->setEnabled(true);
  set_uses(model_->suggested_uses());
}

void ImportDialog::set_uses(const PartUses& uses) {
  uses_ = uses;
  geometry_ = std::make_shared<Geometry>(model_->assemble(uses));
  parts_->show_parts(model_, uses);
  show_preview();
}

void ImportDialog::show_preview() {
  if (!geometry_) return;
  const Result<ModelPlacement> model = placement();
  show_error(model ? "" : model.error());
  if (!model) return;
  if (geometry_->bounds.empty()) {
    size_->setText("Every part is ignored");
    preview_->set_shape(Handle{1}, nullptr);
    return;
  }
  const LevelScene::Shape shape{
      {geometry_, compose({}, {}, Vec3(static_cast<float>(model->scale))) * upright(model->up_axis)},
      colours::white};
  Bounds bounds = shape.placed.bounds();
  const Vec3 size = bounds.size();
  size_->setText(qt(fmt::format("{:.4g} m wide, {:.4g} m high, {:.4g} m deep; {}", size.x, size.y, size.z,
                                counted(model_->triangles(), "triangle"))));

  const Figure person{
      {bounds.max.x + 0.6F, bounds.min.y, bounds.max.z + 0.6F}, 35, 0.35F, 1.8F, agent_type.facts.colour};
  const Vec3 crown = person.position + up * person.height;
  bounds.add(crown + Vec3(0.5F));
  Camera camera{.pitch = 30, .size = Vec2(preview_->width(), preview_->height())};
  camera.frame(bounds);
  preview_->set_shape(Handle{1}, &shape);
  preview_->show_frame(camera,
                       {.figures = {person}, .labels = {{crown, "agent", "1.8 m", "", person.colour}}}, {});
}

}  // namespace skulk
