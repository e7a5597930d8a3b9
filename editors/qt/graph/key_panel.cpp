#include "editors/qt/graph/key_panel.h"

#include <QHeaderView>
#include <QScrollBar>

#include "core/assets/behaviour_lookup.h"
#include "editors/compiler/project/node_text.h"
#include "editors/model/properties/key_edits.h"
#include "editors/model/tree/tree_edits.h"
#include "editors/qt/common/commands.h"
#include "editors/qt/common/deferred.h"
#include "editors/qt/common/dialogs.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"
#include "editors/qt/common/widgets.h"

namespace skulk {

namespace {

class KeyPanel final : public QWidget {
 public:
  explicit KeyPanel(Shell& shell) : shell_(shell), bench_(shell.bench) {
    list_->setObjectName("keys");
    list_->setHeaderHidden(false);
    list_->setIndentation(14);
    list_->header()->setStretchLastSection(false);
    list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    list_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    list_->header()->resizeSection(value_column, 84);
    auto* buttons = new QHBoxLayout;
    buttons->setContentsMargins(6, 4, 6, 6);
    buttons->addWidget(command_button(shell.commands["new-key"]));
    rename_ = icon_button("key", "Rename the selected key, everywhere", [this] { rename(); });
    rename_->setText("Rename");
    rename_->setObjectName("rename-key");
    rename_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    buttons->addWidget(rename_);
    auto* layout = tight<QVBoxLayout>(this);
    layout->addWidget(list_);
    layout->addLayout(buttons);
    connect(list_, &QTreeWidget::itemClicked, this,
            [this](QTreeWidgetItem* item, int column) { choose(*item, column); });
    connect(list_, &QTreeWidget::itemActivated, this,
            [this](QTreeWidgetItem* item) { choose(*item, is_live() ? value_column : 0); });
    connect(list_, &QTreeWidget::currentItemChanged, this,
            [this] { rename_->setEnabled(!current_key().empty()); });
    connect(list_, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item) { take_value(*item); });
    const auto later = [this] { rebuild_later_.request(); };
    subscriptions_ = {shell.graph_shown.subscribe(later), bench_.checked.subscribe(later),
                      bench_.debugger.changed.subscribe([this] { show_values(); })};
  }

 private:
  static constexpr int value_column = 2;

  [[nodiscard]] bool is_live() const {
    return bench_.debugger.session() != nullptr && scope_of(bench_.debugger.brain(), graph_) != no_index;
  }

  [[nodiscard]] Index slot_of(const QTreeWidgetItem& item) const {
    const Blackboard::Name* name =
        is_live() ? bench_.debugger.brain().keys.find(scope_of(bench_.debugger.brain(), graph_),
                                                      item.text(0).toStdString())
                  : nullptr;
    return name != nullptr ? name->slot : no_index;
  }

  [[nodiscard]] std::string current_key() const {
    const QTreeWidgetItem* item = list_->currentItem();
    return item == nullptr ? "" : (item->parent() != nullptr ? item->parent() : item)->text(0).toStdString();
  }

  void add_row(const KeyEntry& key) {
    constexpr std::array type_words{"any",  "true/false", "whole", "number",
                                    "text", "vector",     "place", "list"};
    constexpr std::array use_words{"Read by", "Changed by", "Written by", "Passed on by"};
    constexpr std::size_t most_uses = 200;
    auto* item =
        new QTreeWidgetItem(list_, {qt(key.name), type_words.at(static_cast<std::size_t>(key.type))});
    item->setFlags(item->flags() | Qt::ItemIsEditable);
    item->setIcon(0, icon("key", key.declaration != Handle::none ? data_type.facts.colour : colours::faint));
    item->setToolTip(0, key.declaration != Handle::none
                            ? "Click to edit its name, type and default."
                            : "Scripts or ports make it. Click its type to give it a type and a default.");
    item->setForeground(1, qt(colours::dim));
    item->setData(0, Qt::UserRole, qt(key.declaration));
    for (const KeyUse& use : std::span(key.uses).first(std::min(key.uses.size(), most_uses))) {
      if (bench_.project.elements().find(use.element) == nullptr) continue;
      const std::string words =
          fmt::format("{} {}", use_words.at(static_cast<std::size_t>(use.kind)),
                      is_node(bench_.project, use.element) ? node_caption(bench_.project, use.element)
                                                           : describe(bench_.project, use.element));
      auto* row = new QTreeWidgetItem(item, {qt(words)});
      row->setFirstColumnSpanned(true);
      row->setForeground(0, qt(colours::dim));
      row->setToolTip(0,
                      as_tooltip(fmt::format("{}\n{}", words, bench_.project.document_of(use.element).path)));
      row->setData(0, Qt::UserRole, qt(use.element));
    }
  }

  void rebuild() {
    const QSignalBlocker quiet(list_);
    const std::string current = current_key();
    const int scrolled = list_->verticalScrollBar()->value();
    QStringList expanded;
    for (int i = 0; i < list_->topLevelItemCount(); ++i) {
      if (list_->topLevelItem(i)->isExpanded()) expanded += list_->topLevelItem(i)->text(0);
    }
    list_->clear();
    graph_ = shell_.shown_graph();
    keys_ = graph_ == Handle::none ? std::vector<KeyEntry>() : keys_of(bench_.brains(), graph_);
    for (const KeyEntry& key : keys_) {
      add_row(key);
      QTreeWidgetItem* item = list_->topLevelItem(list_->topLevelItemCount() - 1);
      item->setExpanded(expanded.contains(item->text(0)));
      if (key.name == current) list_->setCurrentItem(item);
    }
    list_->doItemsLayout();
    list_->verticalScrollBar()->setValue(scrolled);
    rename_->setEnabled(!current_key().empty());
    show_values();
  }

  void show_values() {
    const QSignalBlocker quiet(list_);
    list_->setHeaderLabels({"Key", "Type", is_live() ? "Now" : "Default"});
    for (int i = 0; i < list_->topLevelItemCount(); ++i) {
      QTreeWidgetItem& item = *list_->topLevelItem(i);
      if (list_->isPersistentEditorOpen(&item, value_column)) continue;
      const Element* declaration = bench_.project.elements().find(keys_[i].declaration);
      const Index slot = slot_of(item);
      item.setText(value_column,
                   qt(slot != no_index         ? bench_.debugger.key_text(slot).value_or("–")
                      : declaration == nullptr ? ""
                                               : std::string(declaration->text("default").value_or(
                                                     declaration->text("expr").value_or("")))));
      item.setForeground(value_column, qt(slot != no_index ? colours::hot : colours::dim));
    }
  }

  void choose(QTreeWidgetItem& item, int column) {
    const Handle element = to_handle(item.data(0, Qt::UserRole));
    if (item.parent() != nullptr) {
      shell_.reveal(element);
    } else if (column == value_column && slot_of(item) != no_index) {
      list_->editItem(&item, value_column);
    } else if (element != Handle::none || column == 0) {
      bench_.selection.set({element});
    } else {
      Handle declared = Handle::none;
      bench_.history.apply("Declare key", [&](Transaction& edit) {
        declared = declare_key(edit, graph_, item.text(0).toStdString());
      });
      bench_.selection.set({declared});
    }
  }

  void take_value(const QTreeWidgetItem& item) {
    const Index slot = slot_of(item);
    if (const Result<> done = slot == no_index
                                  ? Result<>()
                                  : bench_.debugger.set_key(slot, item.text(value_column).toStdString());
        !done)
      tell(*this, "The key cannot be set", done.error());
    rebuild_later_.request();
  }

  void rename() {
    const std::string old = current_key();
    ask_for_name(*this, "Rename key", "Rename", qt(old), [this, old](const std::string& name) {
      return check_key_name(keys_, name).map([&] {
        bench_.history.apply(
            "Rename key", [&](Transaction& edit) { rename_key(edit, graph_, old, std::string(trim(name))); });
      });
    });
  }

  Shell& shell_;
  Workbench& bench_;
  ItemList* list_ = new ItemList("No keys yet. Add one, or set one in a script.", 3);
  QToolButton* rename_ = nullptr;
  Handle graph_ = Handle::none;
  std::vector<KeyEntry> keys_;
  Deferred rebuild_later_{[this] { rebuild(); }};
  std::vector<Subscription> subscriptions_;
};

}  // namespace

QWidget* make_key_panel(Shell& shell) {
  return new KeyPanel(shell);
}

}  // namespace skulk
