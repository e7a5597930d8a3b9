#include "editors/qt/common/property_field.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QMenu>
#include <QStyledItemDelegate>
#include <QWheelEvent>

#include "core/assets/animation_types.h"
#include "core/assets/archetype_rows.h"
#include "editors/model/properties/property_edits.h"
#include "editors/qt/common/curve_edit.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/script_edit.h"
#include "editors/qt/common/search_popup.h"
#include "editors/qt/common/theme.h"
#include "editors/qt/common/widgets.h"

namespace skulk {

namespace {

constexpr int label_width = 88;

/// Scrolling the inspector must not change the values that pass under the mouse.
class SteadyComboBox final : public QComboBox {
 protected:
  void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

bool names_element(const PropertyDecl& member) {
  return member.facts.of == "motion" ||
         (member.facts.of != "extra" && animation_type.child_type(member.facts.of) != nullptr);
}

/// Then a designer could not guess the attribute, to look it up in the reference or to find it in a file.
bool has_other_name_in_files(const PropertyDecl& property) {
  return property.name != content_name &&
         lower_case(property.label()) != lower_case(trim(replace_all(property.name, "_", " ")));
}

std::string help_for(const PropertyDecl& property) {
  std::string help(property.facts.help);
  if (!property.facts.default_value.empty())
    help += fmt::format("\nDefault: {} {}", property.facts.default_value, property.facts.unit);
  return help;
}

}  // namespace

PropertyField::PropertyField(Shell& shell, PropertyBinding binding)
    : shell_(shell),
      binding_(std::move(binding)),
      label_(paragraph(binding_.property.label())),
      error_(paragraph("", "error")) {
  const PropertyDecl& property = binding_.property;
  setObjectName("field:" + qt(property.name));
  setToolTip(as_tooltip(help_for(property)));
  label_->setFixedWidth(label_width);
  label_->setContextMenuPolicy(Qt::ActionsContextMenu);
  label_->addAction("Reset to default", this, [this] { set(""); })->setEnabled(!property.facts.required);
  error_->setObjectName("error");
  error_->hide();
  controls_->setSpacing(3);
  auto* names = new QVBoxLayout;
  names->setSpacing(0);
  names->addWidget(label_);
  if (has_other_name_in_files(property)) {
    QLabel* attribute = plain_label(property.name, "attribute");
    attribute->setFixedWidth(label_width);
    names->addWidget(attribute);
  }
  controls_->addLayout(names);
  auto* layout = tight<QVBoxLayout>(this);
  layout->setSpacing(3);
  layout->addLayout(controls_);
  layout->addWidget(error_);

  const bool is_port = binding_.is_port();
  switch (property.kind) {
    case PropertyKind::flag: is_port ? add_reference() : add_check_box(); break;
    case PropertyKind::choice: is_port ? add_reference() : add_choices(); break;
    case PropertyKind::colour: add_colour(); break;
    case PropertyKind::script: add_script(); break;
    case PropertyKind::text:
      property.facts.choices.empty() && property.facts.of.empty() ? static_cast<void>(make_edit())
                                                                  : add_reference();
      break;
    case PropertyKind::curve: {
      make_edit();
      auto* plot = new CurveEdit(binding_);
      layout->addWidget(plot);
      refreshers_.emplace_back([plot] { plot->refresh(); });
      break;
    }
    case PropertyKind::tags:
    case PropertyKind::key:
    case PropertyKind::event:
    case PropertyKind::state:
    case PropertyKind::tree:
    case PropertyKind::member:
    case PropertyKind::amount:
    case PropertyKind::setting:
    case PropertyKind::object:
    case PropertyKind::archetype:
    case PropertyKind::level:
    case PropertyKind::file:
    case PropertyKind::place: add_reference(); break;
    default:
      if (property.holds_vector() && !is_port && property.kind != PropertyKind::scale) {
        for (int axis = 0; axis < 3; ++axis) make_edit(axis);
      } else {
        make_edit();
      }
  }
  if (!binding_.handles().empty() &&
      skulk::inherits(binding_.bench.project, binding_.handles().front(), property.name))
    add_revert();
  refresh();
}

void PropertyField::add_revert() {
  QToolButton* revert = icon_button("undo", "", [this] { set(""); });
  revert->setObjectName("revert:" + qt(binding_.property.name));
  revert->setIconSize({14, 14});
  controls_->addWidget(revert);
  refreshers_.emplace_back([this, revert] {
    revert->setVisible(binding_.is_overridden());
    if (!binding_.is_overridden()) return;
    const Project& project = binding_.bench.project;
    const Handle row = binding_.inherited_from();
    revert->setToolTip(
        as_tooltip(fmt::format("Overridden. Click to take the value of {} again: {}", project[row].id(),
                               shown_text(project, row, binding_.property))));
  });
}

PropertyField::~PropertyField() {
  // Before the binding goes: a focused edit still speaks when it is destroyed.
  for (QLineEdit* edit : findChildren<QLineEdit*>()) edit->disconnect();
  if (auto* script = findChild<QPlainTextEdit*>()) static_cast<ScriptEdit*>(script)->detach();
}

void PropertyField::refresh() {
  for (const auto& refresh : refreshers_) refresh();
  set_tone(*label_, binding_.is_overridden() ? "overridden"
                    : binding_.inherited_from() == Handle::none && binding_.differs_from_default() ? ""
                                                                                                   : "dim");
}

void PropertyField::make_bare() {
  label_->hide();
  if (auto* go = findChild<QToolButton*>("go-to")) go->hide();
}

void PropertyField::show_result(const Result<>& result) {
  error_->setText(result ? "" : qt(result.error()));
  error_->setVisible(!result);
}

void PropertyField::set(const QString& text) {
  show_result(binding_.set(text.toStdString()));
  refresh();
}

ValueEdit* PropertyField::make_edit(std::optional<int> axis) {
  auto* edit = new ValueEdit(binding_, [this](const Result<>& result) { show_result(result); }, axis);
  controls_->addWidget(edit, 1);
  refreshers_.emplace_back([edit] { edit->refresh(); });
  return edit;
}

void PropertyField::add_script() {
  auto* edit = new ScriptEdit(binding_, [this](const Result<>& result) { show_result(result); });
  edit->setToolTip(as_tooltip(help_for(binding_.property) + "\nShift+Enter starts a new line."));
  // Below its label, a script has the inspector's whole width.
  label_->setFixedWidth(2 * label_width);
  controls_->addStretch();
  static_cast<QVBoxLayout*>(layout())->insertWidget(1, edit);
  refreshers_.emplace_back([edit] { edit->refresh(); });
}

void PropertyField::add_check_box() {
  auto* box = new QCheckBox;
  box->setObjectName(qt(binding_.property.name));
  controls_->addWidget(box, 1);
  connect(box, &QCheckBox::clicked, this, [this](bool on) { set(on ? "true" : "false"); });
  refreshers_.emplace_back([this, box] {
    const auto text = binding_.text();
    box->setTristate(!text);
    box->setCheckState(!text ? Qt::PartiallyChecked
                       : std::get<double>(binding_.property.parse_or_default(*text)) != 0 ? Qt::Checked
                                                                                          : Qt::Unchecked);
  });
}

void PropertyField::add_choices() {
  auto* box = new SteadyComboBox;
  box->setObjectName(qt(binding_.property.name));
  box->setItemDelegate(new QStyledItemDelegate(box));
  box->setFocusPolicy(Qt::StrongFocus);
  for (const std::string& option : binding_.options()) box->addItem(qt(option));
  controls_->addWidget(box, 1);
  connect(box, &QComboBox::textActivated, this, [this](const QString& text) { set(text); });
  refreshers_.emplace_back([this, box] {
    const QString text = qt(binding_.text().value_or("Mixed")).trimmed();
    box->setPlaceholderText(text);
    box->setCurrentIndex(box->findText(text, Qt::MatchFixedString));
  });
}

void PropertyField::add_colour() {
  const auto current = [this] {
    return qt(static_cast<Colour>(
        static_cast<std::uint32_t>(std::get<double>(binding_.property.parse_or_default(binding_.text())))));
  };
  QToolButton* swatch = icon_button("point", "Choose a colour", [this, current] {
    auto* dialog = new QColorDialog(current(), this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QColorDialog::colorSelected, this, [this](const QColor& colour) { set(colour.name()); });
    dialog->open();
  });
  swatch->setIconSize({30, 16});
  make_edit();
  controls_->addWidget(swatch);
  refreshers_.emplace_back([swatch, current] {
    QPixmap patch(swatch->iconSize());
    patch.fill(current());
    swatch->setIcon(patch);
  });
}

void PropertyField::add_reference() {
  const PropertyDecl& property = binding_.property;
  ValueEdit* edit = make_edit();
  QAction* list = edit->addAction(icon("down"), QLineEdit::TrailingPosition);
  list->setShortcut({Qt::Key_Down});
  list->setShortcutContext(Qt::WidgetShortcut);
  connect(list, &QAction::triggered, this, [this, edit] {
    std::vector<SearchChoice> choices;
    for (const std::string& option : binding_.options())
      choices.push_back({.icon = binding_.is_among_several(option) ? icon("check") : QIcon(),
                         .text = qt(option),
                         .choose = [this, option] { set(qt(binding_.after_choosing(option))); }});
    if (!binding_.property.facts.required)
      choices.push_back({.text = binding_.property.facts.default_value.empty() ? "(none)" : "(default)",
                         .choose = [this] { set(""); }});
    edit->setModified(false);
    const int height = std::min(340, 110 + 24 * static_cast<int>(choices.size()));
    show_search_popup(
        *this, {edit->mapToGlobal(QPoint(0, edit->height())), QSize(std::max(edit->width(), 240), height)},
        "Search", std::move(choices));
  });
  if (property.kind == PropertyKind::flag || property.kind == PropertyKind::key ||
      property.kind == PropertyKind::event || property.kind == PropertyKind::tags ||
      !property.facts.choices.empty() || (property.kind == PropertyKind::member && !names_element(property)))
    return;

  if (property.kind == PropertyKind::object || property.kind == PropertyKind::place) {
    controls_->addWidget(
        icon_button("eyedropper", "Pick in the viewport", [this] { binding_.pick_in_level(); }));
  }
  QToolButton* go = icon_button("go-to", "Go to it", [this] { shell_.reveal(binding_.target()); });
  controls_->addWidget(go);
  refreshers_.emplace_back([this, go] { go->setEnabled(binding_.target() != Handle::none); });
}

}  // namespace skulk
