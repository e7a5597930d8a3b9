#include "editors/qt/animation/member_list.h"

#include <QApplication>
#include <QHeaderView>
#include <QScrollBar>

#include "core/assets/animation_lookup.h"
#include "core/assets/lookup.h"
#include "editors/qt/common/commands.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"

namespace skulk {

namespace {

struct MemberGroup {
  const char* title;
  const TypeDecl* type;
  const char* add_command;
};

const auto member_groups =
    std::to_array<MemberGroup>({{"Blends", &blend_type, "add-blend"},
                                {"Clips", &clip_type, "add-clip"},
                                {"Layers", &animation_layer_type, "add-animation-layer"},
                                {"Parameters", &parameter_type, "add-parameter"},
                                {"Clip sources", &source_type, "import-clips"},
                                {"Sockets", &socket_type, "add-socket"},
                                {"Legs", &leg_type, "add-leg"},
                                {"Look", &look_type, "add-look"},
                                {"Optional parts", &extra_type, "add-extra"}});

Handle member_of_row(const QTreeWidgetItem& row) {
  return to_handle(row.data(0, Qt::UserRole));
}

}  // namespace

MemberList::MemberList(AnimationSession& session, Shell& shell) : session_(session), shell_(shell) {
  list_->setObjectName("members");
  list_->drag_as(clip_mime_type);
  list_->setIndentation(12);
  list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
  list_->setTextElideMode(Qt::ElideMiddle);
  list_->setContextMenuPolicy(Qt::CustomContextMenu);
  list_->header()->setStretchLastSection(false);
  list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
  list_->header()->setMinimumSectionSize(20);
  list_->header()->resizeSection(1, 48);
  lay_out_with_search(*this, *search_, *list_);

  // Not on the press, which may begin to drag a clip onto the blend that is shown.
  connect(list_, &QTreeWidget::itemClicked, this,
          [this](const QTreeWidgetItem* row, int column) { choose(*row, column); });
  connect(list_, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* row) {
    if (row != nullptr && list_->hasFocus() && QApplication::mouseButtons() == Qt::NoButton &&
        member_of_row(*row) != Handle::none)
      shell_.bench.selection.set({member_of_row(*row)});
  });
  connect(list_, &QWidget::customContextMenuRequested, this, [this](QPoint position) {
    const QTreeWidgetItem* row = list_->itemAt(position);
    if (row == nullptr || member_of_row(*row) == Handle::none) return;
    choose(*row, 0);
    shell_.show_selection_menu(list_->mapToGlobal(position));
  });
  subscriptions_ = {shell.bench.checked.subscribe([this] { rebuild_later_.request(); }),
                    shell.bench.selection.changed.subscribe([this] { rebuild_later_.request(); })};
  rebuild();
}

void MemberList::choose(const QTreeWidgetItem& row, int column) {
  const Handle member = member_of_row(row);
  if (const QString command = row.data(1, Qt::UserRole).toString(); column == 1 && !command.isEmpty())
    return shell_.commands[command]->trigger();
  if (member == Handle::none) return;
  std::vector<Handle> members{member};
  // Ctrl and Shift choose several, and a right click keeps them.
  for (const QTreeWidgetItem* other : row.isSelected() ? list_->selectedItems() : QList<QTreeWidgetItem*>()) {
    if (other != &row && member_of_row(*other) != Handle::none) members.push_back(member_of_row(*other));
  }
  if (!row.isSelected() && shell_.bench.selection.contains(member)) {
    members = shell_.bench.selection.handles();
    std::erase(members, member);
  }
  shell_.bench.selection.set(members);
  const std::vector<Handle>& motions = session_.character().motions;
  if (const auto motion = std::ranges::find(motions, member);
      motion != motions.end() && session_.chart() != nullptr)
    session_.chart()->act(static_cast<Index>(motion - motions.begin()));
}

void MemberList::rebuild() {
  const Project& project = shell_.bench.project;
  if (project.elements().find(session_.root) == nullptr) return;
  const QSignalBlocker quiet(list_);
  const auto current = shell_.bench.models.characters.get(project, session_.root);
  if (std::exchange(listed_, current) == current) return show_selection();
  const Character& character = *current;
  const int scrolled = list_->verticalScrollBar()->value();
  std::vector<bool> folded(member_groups.size() + 1);
  for (int i = 1; i < list_->topLevelItemCount(); ++i) folded[i] = !list_->topLevelItem(i)->isExpanded();
  list_->clear();
  auto* top = new QTreeWidgetItem(list_, {"Character"});
  top->setIcon(0, icon(animation_type.facts.icon, animation_type.facts.colour));
  top->setData(0, Qt::UserRole, qt(session_.root));

  for (const auto& [title, type, command] : member_groups) {
    QTreeWidgetItem* group = list_->add_heading(title);
    group->setIcon(1, icon("add", colours::dim));
    group->setData(1, Qt::UserRole, command);
    group->setToolTip(1, shell_.commands[command]->toolTip());
    for (const Handle member : children_of(project, session_.root, *type)) {
      const std::string name(
          project[member].text(type->properties().front()->name).value_or(project[member].id()));
      const std::string shown = project[member].id().empty() ? name : std::string(project[member].id());
      const bool is_faulty = std::ranges::any_of(character.problems, [&](const Diagnostic& problem) {
        return project.elements().find(problem.element) != nullptr &&
               project.elements().is_within(problem.element, member);
      });
      auto* row = new QTreeWidgetItem(group, {qt(shown)});
      row->setIcon(
          0, is_faulty ? icon("warning", colours::warning) : icon(type->facts.icon, type->facts.colour));
      row->setToolTip(0, as_tooltip(shown));
      row->setData(0, Qt::UserRole, qt(member));
      if (const auto clip = std::ranges::find(character.clips, member); clip != character.clips.end()) {
        row->setData(0, ItemList::drag_role, qt(shown));
        row->setText(
            1,
            qt(fmt::format(
                "{:.1f} s",
                character.def.clips[static_cast<std::size_t>(clip - character.clips.begin())].duration())));
        row->setForeground(1, qt(colours::faint));
      }
    }
    group->setExpanded(!folded[list_->topLevelItemCount() - 1]);
  }
  list_->filter(search_->text());
  list_->doItemsLayout();
  list_->verticalScrollBar()->setValue(scrolled);
  show_selection();
}

void MemberList::show_selection() {
  const Handle member =
      shell_.bench.selection.contains(session_.root) ? session_.root : session_.selected_member();
  list_->clearSelection();
  for (QTreeWidgetItemIterator row(list_); *row != nullptr && member != Handle::none; ++row) {
    if (member_of_row(**row) == member) list_->setCurrentItem(*row, 0, QItemSelectionModel::NoUpdate);
    (*row)->setSelected(member_of_row(**row) == member ||
                        shell_.bench.selection.contains(member_of_row(**row)));
  }
}

}  // namespace skulk
