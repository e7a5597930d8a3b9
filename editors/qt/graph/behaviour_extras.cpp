#include "editors/qt/graph/behaviour_extras.h"

#include <QApplication>
#include <QMenu>
#include <deque>

#include "core/assets/markup_types.h"
#include "core/assets/project_types.h"
#include "editors/model/chart/chart_edits.h"
#include "editors/model/commands/loose_properties.h"
#include "editors/qt/common/commands.h"
#include "editors/qt/common/deferred.h"
#include "editors/qt/common/property_field.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"
#include "editors/qt/common/widgets.h"

namespace skulk {

namespace {

/// Built afresh whenever the parts that it lists change.
class BehaviourExtras final : public QWidget {
 public:
  BehaviourExtras(Shell& shell, Handle element)
      : shell_(shell), bench_(shell.bench), project_(bench_.project), element_(element) {
    tight<QVBoxLayout>(this);
    const auto later = [this] { refresh_later_.request(); };
    subscriptions_ = {bench_.history.changed.subscribe(
                          [later](const Changes& /*changes*/, ChangeCause /*cause*/) { later(); }),
                      bench_.checked.subscribe(later)};
    refresh();
  }
  // The fields use the loose properties, which would otherwise go first.
  ~BehaviourExtras() override { delete page_; }

 private:
  [[nodiscard]] std::vector<Handle> listed_parts() const {
    std::vector<Handle> parts;
    if (project_.document_of(element_).kind != DocumentKind::chart) return parts;
    for (const Handle child : project_[element_].children) {
      if (!is_state(project_.type_of(child)) && project_.type_of(child) != nullptr)
        std::ranges::copy(project_.elements().subtree(child), std::back_inserter(parts));
    }
    return parts;
  }

  void refresh() {
    if (project_.elements().find(element_) == nullptr || !bench_.selection.contains(element_)) return;
    auto loose = std::make_unique<LooseProperties>(bench_, element_);
    if (page_ == nullptr || listed_parts() != parts_ || loose->names() != loose_->names()) {
      if (isAncestorOf(QApplication::focusWidget())) shell_.focus_pane();
      delete page_;
      loose_ = std::move(loose);
      parts_ = listed_parts();
      rebuild();
    }
    for (const auto& refresher : refreshers_) refresher();
  }

  void rebuild() {
    refreshers_.clear();
    page_ = new QWidget;
    column_ = tight<QVBoxLayout>(page_);
    column_->setSpacing(6);
    if (!loose_->properties().empty()) add_heading(loose_->facts.label);
    for (const PropertyDecl* property : loose_->properties()) column_->addWidget(field(element_, *property));
    const TypeDecl* type = project_.type_of(element_);
    if (type == &state_type || type == &parallel_type) add_tree();
    if (type == &state_type || type == &parallel_type || type == &final_type) {
      add_actions(on_entry_type.label(), &on_entry_type);
      add_actions(on_exit_type.label(), &on_exit_type);
    }
    if (type == &state_type || type == &parallel_type) add_transitions();
    if (type == &transition_type) add_actions("Actions", nullptr);
    if (project_[element_].tag == subtree_model_type.facts.tag)
      column_->addWidget(command_button(shell_.commands["step-in"]));
    layout()->addWidget(page_);
  }

  PropertyField* field(Handle element, const PropertyDecl& property) {
    auto* made = new PropertyField(shell_, {bench_, {element}, property});
    refreshers_.emplace_back([made] { made->refresh(); });
    return made;
  }

  QHBoxLayout* add_heading(std::string_view text) {
    auto* row = new QHBoxLayout;
    row->setSpacing(0);
    row->addWidget(plain_label(text, "section"), 1);
    column_->addSpacing(4);
    column_->addLayout(row);
    return row;
  }

  QToolButton* edit_button(std::string_view icon_name, const std::string& label,
                           const History::Edit& change) {
    QToolButton* button =
        icon_button(icon_name, label, [this, label, change] { bench_.history.apply(label, change); });
    button->setIconSize({14, 14});
    return button;
  }

  void add_order_buttons(QHBoxLayout& row, Handle part) {
    row.addWidget(edit_button("up", "Move earlier",
                              [part](Transaction& edit) { shift_among_its_kind(edit, part, -1); }));
    row.addWidget(
        edit_button("delete", "Delete", [part](Transaction& edit) { remove_from_chart(edit, {&part, 1}); }));
  }

  void add_tree() {
    for (const Handle invoke : children_of(project_, element_, invoke_type)) {
      if (invokes_tree(project_[invoke])) column_->addWidget(field(invoke, invoke_type.source));
    }
    column_->addWidget(command_button(shell_.commands["choose-tree"]));
  }

  QToolButton* action_menu_button(Handle holder, const TypeDecl* handler) {
    QToolButton* button = icon_button("add", "Add an action", [] {});
    button->setObjectName("add-action:" + qt(handler != nullptr ? handler->facts.tag : project_[holder].tag));
    connect(button, &QToolButton::clicked, this, [this, button, holder, handler] {
      std::vector<const TypeDecl*> types(action_types.begin(), action_types.end());
      if (project_.type_of(holder) == &if_type) types.insert(types.end(), {&else_if_type, &else_type});
      auto* menu = new QMenu(this);
      menu->setAttribute(Qt::WA_DeleteOnClose);
      for (const TypeDecl* type : types) {
        menu->addAction(icon(type->facts.icon), qt(type->label()), this, [this, holder, handler, type] {
          bench_.history.apply("Add action",
                               [&](Transaction& edit) { add_action(edit, holder, handler, *type); });
        });
      }
      menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
    });
    return button;
  }

  void add_action_rows(Handle holder, int indent) {
    for (const Handle action : project_[holder].children) {
      const TypeDecl* type = project_.type_of(action);
      if (type == nullptr) continue;
      auto* frame = new QFrame;
      frame->setObjectName("action");
      auto* rows = new QVBoxLayout(frame);
      rows->setContentsMargins(6 + indent, 2, 4, 5);
      rows->setSpacing(2);
      auto* title = new QHBoxLayout;
      title->addWidget(plain_label(type->label()), 1);
      if (type == &if_type) title->addWidget(action_menu_button(action, nullptr));
      add_order_buttons(*title, action);
      rows->addLayout(title);
      for (const PropertyDecl* property : type->properties()) {
        if (property->facts.listed || project_[action].text(property->name))
          rows->addWidget(field(action, *property));
      }
      column_->addWidget(frame);
      if (type == &if_type) add_action_rows(action, indent + 12);
    }
  }

  void add_actions(std::string_view heading, const TypeDecl* handler) {
    add_heading(heading)->addWidget(action_menu_button(element_, handler));
    for (const Handle holder :
         handler != nullptr ? children_of(project_, element_, *handler) : std::vector{element_})
      add_action_rows(holder, 0);
  }

  void add_transitions() {
    add_heading("Transitions, by priority")
        ->addWidget(edit_button("add", "Add transition",
                                [this](Transaction& edit) { add_transition(edit, element_, Handle::none); }));
    for (const Handle transition : children_of(project_, element_, transition_type)) {
      QToolButton* link =
          icon_button("transition", "Edit it", [this, transition] { bench_.selection.set({transition}); });
      link->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
      link->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
      refreshers_.emplace_back([this, link, transition] {
        const Element& element = project_[transition];
        link->setText(as_caption(
            fmt::format("{} → {}",
                        element.text(transition_type.event.name)
                            .value_or(element.text(transition_type.condition.name).value_or("at once")),
                        element.text(transition_type.target.name).value_or("stays"))));
      });
      auto* row = new QHBoxLayout;
      row->setSpacing(0);
      row->addWidget(link, 1);
      add_order_buttons(*row, transition);
      column_->addLayout(row);
    }
  }

  Shell& shell_;
  Workbench& bench_;
  const Project& project_;
  Handle element_;
  std::unique_ptr<LooseProperties> loose_;
  std::vector<Handle> parts_;
  QWidget* page_ = nullptr;
  QVBoxLayout* column_ = nullptr;
  std::vector<std::function<void()>> refreshers_;
  Deferred refresh_later_{[this] { refresh(); }};
  std::vector<Subscription> subscriptions_;
};

}  // namespace

QWidget* make_behaviour_extras(Shell& shell, Handle element) {
  const Project& project = shell.bench.project;
  const TypeDecl* type = project.type_of(element);
  const bool may_have_some = is_behaviour(project.document_of(element).kind) || type == &agent_type ||
                             type == &spawner_type || type == &archetype_type;
  return may_have_some ? new BehaviourExtras(shell, element) : nullptr;
}

}  // namespace skulk
