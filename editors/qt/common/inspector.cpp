#include "editors/qt/common/inspector.h"

#include <QApplication>
#include <QPushButton>

#include "core/assets/lookup.h"
#include "core/assets/markup_types.h"
#include "core/assets/project_types.h"
#include "core/assets/tree_types.h"
#include "editors/compiler/project/report.h"
#include "editors/model/properties/property_edits.h"
#include "editors/model/tree/tree_edits.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"

namespace skulk {

Inspector::Inspector(Shell& shell) : shell_(shell) {
  setObjectName("inspector");
  setWidgetResizable(true);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setMinimumWidth(280);
  Workbench& bench = shell.bench;
  subscriptions_ = {
      bench.selection.changed.subscribe([this] { rebuild(); }),
      bench.problems_changed.subscribe([this] { refresh(); }),
      bench.history.changed.subscribe(
          [this](const Changes& /*changes*/, ChangeCause /*cause*/) { refresh_later_.request(); })};
  rebuild();
}

void Inspector::begin_renaming() {
  for (const char* name : {"id", "ID", "name"}) {
    const auto* edit = widget()->findChild<QLineEdit*>(name);
    // A SubTree's ID is a reference, and its name is its label.
    if (edit != nullptr && edit->actions().isEmpty()) return begin_editing(name);
  }
}

void Inspector::begin_editing(const QString& name) {
  QList<QWidget*> edits = widget()->findChildren<QWidget*>();
  edits.removeIf([](QWidget* each) { return dynamic_cast<TypedField*>(each) == nullptr; });
  auto found = std::ranges::find_if(edits, [&](const QWidget* edit) {
    return name.isEmpty() ? edit->objectName() != "name" && !edit->objectName().startsWith('_')
                          : edit->objectName() == name;
  });
  if (found == edits.end()) found = edits.begin();
  if (found != edits.end()) dynamic_cast<TypedField*>(*found)->begin_typing([this] { shell_.focus_pane(); });
}

void Inspector::rebuild() {
  if (isAncestorOf(QApplication::focusWidget())) shell_.focus_pane();
  // The old page may be the one whose button changed the selection.
  if (QWidget* old = takeWidget()) {
    old->setParent(this);
    old->hide();
    old->deleteLater();
  }
  fields_.clear();
  auto* page = new QWidget;
  auto* layout = new QVBoxLayout(page);
  layout->setContentsMargins(12, 12, 10, 12);
  layout->setSpacing(6);
  problems_ = paragraph("", "error");
  const std::vector<Handle>& handles = shell_.bench.selection.handles();
  if (handles.empty()) {
    QLabel* hint =
        paragraph("Select an object, a node, a state or an archetype to edit its properties here.");
    hint->setAlignment(Qt::AlignCenter);
    layout->addSpacing(40);
    layout->addWidget(hint);
  } else {
    add_heading(*layout, handles);
    const int below_heading = layout->count();
    add_fields(*layout, handles);
    // A movement's plots are to be watched while its first fields change.
    if (QWidget* extras = handles.size() == 1 ? shell_.make_extras(handles[0]) : nullptr)
      layout->insertWidget(shell_.bench.project.type_of(handles[0]) == &movement_type ? below_heading : -1,
                           extras);
  }
  layout->addWidget(problems_);
  layout->addStretch();
  setWidget(page);
  refresh();
}

void Inspector::add_heading(QVBoxLayout& layout, std::span<const Handle> handles) {
  const Project& project = shell_.bench.project;
  const TypeDecl* type = project.type_of(handles[0]);
  const bool alike =
      std::ranges::all_of(handles, [&](Handle handle) { return project.type_of(handle) == type; });
  const std::string name(type != nullptr ? type->label() : node_id(project[handles[0]]));
  auto* picture = new QLabel;
  picture->setPixmap(
      (alike && type != nullptr ? icon(type->facts.icon, type->facts.colour) : icon("unknown")).pixmap(22));
  auto* row = new QHBoxLayout;
  row->addWidget(picture);
  row->addWidget(paragraph(handles.size() == 1 ? name
                           : alike             ? fmt::format("{} × {}", name, handles.size())
                                               : counted(handles.size(), "item"),
                           "heading"),
                 1);
  layout.addLayout(row);
  if (!alike) {
    layout.addWidget(paragraph("The properties that they all have."));
  } else if (type != nullptr) {
    layout.addWidget(paragraph(type->facts.help));
  } else {
    layout.addWidget(paragraph(
        is_node(project, handles[0])
            ? "Not one of Skulk's own nodes. Your game can supply it, if a TreeNodesModel declares it."
            : "Skulk does not know this element. It is saved as it is."));
    for (const Attribute& attribute : project[handles[0]].attributes)
      if (!is_node(project, handles[0]))
        layout.addWidget(paragraph(attribute.name + " = " + attribute.value, ""));
  }
  layout.addSpacing(6);
}

void Inspector::add_fields(QVBoxLayout& layout, const std::vector<Handle>& handles) {
  const Project& project = shell_.bench.project;
  const auto* node_type = dynamic_cast<const NodeType*>(project.type_of(handles[0]));
  std::vector<PropertyField*> labels;
  std::vector<PropertyField*> conditions;
  bool any_condition_set = false;
  for (const PropertyDecl* property : shared_properties(project, handles)) {
    const PropertyBinding binding(shell_.bench, handles, *property);
    fields_.push_back(new PropertyField(shell_, binding));
    if (node_type != nullptr && node_type->is_common(*property) && property->kind == PropertyKind::script) {
      conditions.push_back(fields_.back());
      any_condition_set = any_condition_set || binding.differs_from_default();
    } else if (node_type != nullptr && node_type->is_common(*property)) {
      labels.push_back(fields_.back());
    } else {
      // They come last in an agent's declaration.
      if (property == &agent_type.body.speed)
        layout.addWidget(plain_label("From its archetype, unless overridden", "section"));
      layout.addWidget(fields_.back());
    }
  }
  for (PropertyField* field : labels) layout.addWidget(field);
  if (conditions.empty()) return;

  // Every node has these, and few use them.
  auto* fold = new QToolButton;
  fold->setText("Conditions and effects");
  fold->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  layout.addSpacing(4);
  layout.addWidget(fold);
  for (PropertyField* field : conditions) layout.addWidget(field);
  const auto show = [fold, conditions](bool shown) {
    fold->setIcon(icon(shown ? "down" : "right"));
    for (PropertyField* field : conditions) field->setVisible(shown);
  };
  show(shows_conditions_ || any_condition_set);
  connect(fold, &QToolButton::clicked, this,
          [this, show, first = conditions[0]] { show(shows_conditions_ = first->isHidden()); });
}

void Inspector::refresh() {
  for (PropertyField* field : fields_) field->refresh();
  constexpr int most_shown = 5;
  QStringList messages;
  bool any_error = false;
  for (const Diagnostic& problem : shell_.bench.problems()) {
    // A node's own, rather than those of all that is below it.
    const bool is_further_down = shell_.bench.project.elements().find(problem.element) != nullptr &&
                                 is_node(shell_.bench.project, problem.element) &&
                                 !shell_.bench.selection.contains(problem.element);
    if (messages.size() == most_shown || !shell_.bench.selection.covers(problem.element) || is_further_down)
      continue;
    messages += qt(problem.message);
    any_error = any_error || problem.severity == Severity::error;
  }
  problems_->setText(messages.join("\n\n"));
  set_tone(*problems_, any_error ? "error" : "warning");
}

}  // namespace skulk
