#include "editors/qt/window/keys_page.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QPushButton>
#include <QScrollArea>

#include "editors/qt/common/deferred.h"
#include "editors/qt/common/property_field.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"
#include "editors/qt/common/widgets.h"
#include "editors/qt/level/game_keys.h"

namespace skulk {

namespace {

/// Once clicked, it takes the next key or mouse button.
class KeyCatcher final : public QPushButton {
 public:
  explicit KeyCatcher(std::function<void(const std::string&)> caught) : caught_(std::move(caught)) {
    setCheckable(true);
    setAutoDefault(false);
    setFixedWidth(150);
    connect(this, &QPushButton::toggled, this, [this] { show_key(key_); });
  }

  void show_key(const std::string& key) {
    key_ = key;
    setText(isChecked() ? "Press a key, or click" : qt(caption_of_key(key)));
  }

 protected:
  bool event(QEvent* event) override {
    const auto* key = dynamic_cast<QKeyEvent*>(event);
    if (event->type() == QEvent::FocusOut) setChecked(false);
    if (isChecked() && event->type() == QEvent::ShortcutOverride) event->accept();
    const bool is_press = event->type() == QEvent::KeyPress || event->type() == QEvent::MouseButtonPress ||
                          event->type() == QEvent::MouseButtonDblClick;
    if (!isChecked() || !is_press) return QPushButton::event(event);
    const std::string name = key != nullptr ? key_name(*key) : button_name(*static_cast<QMouseEvent*>(event));
    if (is_key_name(name) || (key != nullptr && key->key() == Qt::Key_Escape)) setChecked(false);
    if (is_key_name(name)) caught_(name);
    return true;
  }

 private:
  std::function<void(const std::string&)> caught_;
  std::string key_;
};

class KeysPage final : public QDialog {
 public:
  KeysPage(QWidget& parent, Shell& shell) : QDialog(&parent), shell_(shell), bench_(shell.bench) {
    setObjectName("keys-page");
    setWindowTitle("Keys and actions");
    setAttribute(Qt::WA_DeleteOnClose);
    resize(640, 500);
    rows_->setWidgetResizable(true);
    auto* buttons = new QDialogButtonBox;
    QPushButton* add = buttons->addButton("Add action", QDialogButtonBox::ActionRole);
    QPushButton* close = buttons->addButton("Close", QDialogButtonBox::RejectRole);
    for (QPushButton* button : {add, close}) button->setAutoDefault(false);
    connect(add, &QPushButton::clicked, this,
            [this] { bench_.history.apply("Add input", [](Transaction& edit) { add_input(edit); }); });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    addActions({shell.commands["undo"], shell.commands["redo"]});
    auto* column = new QVBoxLayout(this);
    column->addWidget(
        paragraph("Click a key to change it. Taking one that is in use swaps the two. Brains read an action "
                  "by its name, and a press waits for them as long as its buffer."));
    column->addWidget(rows_, 1);
    column->addWidget(buttons);
    subscription_ = bench_.history.changed.subscribe(
        [this](const Changes& /*changes*/, ChangeCause /*cause*/) { refresh_later_.request(); });
    refresh();
  }

 private:
  void refresh() {
    const std::vector<Binding> before = std::exchange(bindings_, bindings_of(bench_.project));
    if (!std::ranges::equal(before, bindings_, {}, &Binding::holder, &Binding::holder)) rebuild();
    for (PropertyField* field : fields_) field->refresh();
    for (std::size_t row = 0; row < bindings_.size(); ++row) catchers_[row]->show_key(bindings_[row].key);
  }

  void rebuild() {
    fields_.clear();
    catchers_.clear();
    auto* page = new QWidget;
    auto* grid = new QGridLayout(page);
    int column = 0;
    for (const char* heading : {"Action", "Key", "On screen", "Buffer"})
      grid->addWidget(plain_label(heading, "dim"), 0, column++);
    for (const Binding& binding : bindings_) add_row(*grid, binding);
    grid->setRowStretch(grid->rowCount(), 1);
    rows_->setWidget(page);
  }

  void add_row(QGridLayout& grid, const Binding& binding) {
    const int row = grid.rowCount();
    catchers_.push_back(new KeyCatcher([this, binding](const std::string& key) {
      bench_.history.apply("Bind key", [&](Transaction& edit) { rebind(edit, binding, key); });
    }));
    catchers_.back()->setObjectName(QString("key:%1").arg(row));
    grid.addWidget(catchers_.back(), row, 1);
    if (binding.holder == bindings_.front().holder) return grid.addWidget(plain_label(binding.label), row, 0);
    for (const auto& [property, column] : {std::pair<const PropertyDecl*, int>{&input_type.id, 0},
                                           {&input_type.label, 2},
                                           {&input_type.buffer, 3}}) {
      PropertyField* field =
          fields_.emplace_back(new PropertyField(shell_, {bench_, {binding.holder}, *property}));
      field->make_bare();
      grid.addWidget(field, row, column);
    }
    grid.addWidget(icon_button("delete", "Delete action",
                               [this, input = binding.holder] {
                                 bench_.history.apply("Delete input",
                                                      [&](Transaction& edit) { edit.remove(input); });
                               }),
                   row, 4);
  }

  Shell& shell_;
  Workbench& bench_;
  QScrollArea* rows_ = new QScrollArea;
  std::vector<Binding> bindings_;
  std::vector<KeyCatcher*> catchers_;
  std::vector<PropertyField*> fields_;
  Deferred refresh_later_{[this] { refresh(); }};
  Subscription subscription_;
};

}  // namespace

void show_keys_page(QWidget& parent, Shell& shell) {
  (new KeysPage(parent, shell))->open();
}

}  // namespace skulk
