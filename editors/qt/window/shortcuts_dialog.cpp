#include "editors/qt/window/shortcuts_dialog.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QKeySequenceEdit>
#include <QPushButton>

#include "editors/qt/common/widgets.h"

namespace skulk {
namespace {

/// The first combination is the whole shortcut. Qt would wait a second for more.
class CombinationEdit final : public QKeySequenceEdit {
 public:
  std::function<void(const QString&)> chosen;

 protected:
  void keyPressEvent(QKeyEvent* event) override {
    QKeySequenceEdit::keyPressEvent(event);
    if (!keySequence().isEmpty()) chosen(keySequence().toString());
  }
};

class ShortcutsDialog final : public QDialog {
 public:
  ShortcutsDialog(QWidget& parent, const Commands& commands) : QDialog(&parent), commands_(commands) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle("Keyboard shortcuts");
    resize(640, 560);
    QLineEdit* search = search_box("Find a command");
    search->setObjectName("find-shortcut");
    connect(search, &QLineEdit::textChanged, list_, &ItemList::filter);
    list_->setObjectName("shortcuts");
    list_->setRootIsDecorated(false);
    for (const Commands::Entry& entry : commands.entries()) {
      if (!entry.command.id.startsWith("recent:"))
        (new QTreeWidgetItem(list_, {entry.title()}))->setData(0, Qt::UserRole, entry.command.id);
    }
    list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    list_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    list_->header()->setStretchLastSection(false);
    connect(list_, &QTreeWidget::currentItemChanged, this, [this] { show_keys(); });
    connect(list_, &QTreeWidget::itemClicked, keys_, [this] { keys_->setFocus(); });
    keys_->chosen = [this](const QString& keys) { assign(keys); };

    auto* row = new QHBoxLayout(editor_);
    row->setContentsMargins({});
    row->addWidget(plain_label("Press the new keys"));
    row->addWidget(keys_, 1);
    row->addWidget(button("None", [this] { assign(""); }));
    row->addWidget(button("Default", [this] { assign(std::nullopt); }));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    buttons->addButton(button("Reset all", [this] { reset_all(); }), QDialogButtonBox::ResetRole);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QVBoxLayout(this);
    for (QWidget* part : std::initializer_list<QWidget*>{search, list_, editor_, note_, buttons})
      layout->addWidget(part);
    show_keys();
  }

 private:
  QPushButton* button(const QString& text, std::function<void()> run) {
    auto* made = new QPushButton(text);
    made->setAutoDefault(false);
    connect(made, &QPushButton::clicked, this, std::move(run));
    return made;
  }

  void show_keys() {
    for (int index = 0; index < list_->topLevelItemCount(); ++index) {
      QTreeWidgetItem& item = *list_->topLevelItem(index);
      item.setText(1,
                   QKeySequence::listToString(commands_[item.data(0, Qt::UserRole).toString()]->shortcuts(),
                                              QKeySequence::NativeText));
    }
    editor_->setEnabled(list_->currentItem() != nullptr);
    keys_->clear();
  }

  void assign(const std::optional<QString>& keys) {
    const QString id = list_->currentItem()->data(0, Qt::UserRole).toString();
    commands_.set_shortcut(id, keys);
    note_->clear();
    // Keys that two commands have would run neither.
    for (const Commands::Entry& entry : commands_.entries()) {
      QList<QKeySequence> own = entry.action->shortcuts();
      if (entry.command.id == id || own.removeIf([&](const QKeySequence& each) {
            return commands_[id]->shortcuts().contains(each);
          }) == 0)
        continue;
      commands_.set_shortcut(entry.command.id, QKeySequence::listToString(own));
      note_->setText(QString("These keys are taken away from “%1”.").arg(entry.title()));
    }
    list_->setFocus();
    show_keys();
  }

  void reset_all() {
    for (const Commands::Entry& entry : commands_.entries())
      commands_.set_shortcut(entry.command.id, std::nullopt);
    note_->clear();
    show_keys();
  }

  const Commands& commands_;
  ItemList* list_ = new ItemList("", 2);
  QWidget* editor_ = new QWidget;
  CombinationEdit* keys_ = new CombinationEdit;
  QLabel* note_ = paragraph("Click a command to change its keys.");
};

}  // namespace

void show_shortcuts_dialog(QWidget& parent, const Commands& commands) {
  (new ShortcutsDialog(parent, commands))->open();
}

}  // namespace skulk
