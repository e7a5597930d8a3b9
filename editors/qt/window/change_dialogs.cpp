#include "editors/qt/window/change_dialogs.h"

#include <QDialogButtonBox>

#include "core/merging/differences.h"
#include "editors/qt/common/dialogs.h"
#include "editors/qt/common/theme.h"
#include "editors/qt/common/widgets.h"
#include "editors/qt/window/workspace.h"

namespace skulk {
namespace {

class ChangeDialog final : public QDialog {
 public:
  ChangeDialog(QWidget& parent, std::string_view heading, std::string_view detail) : QDialog(&parent) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle("Skulk");
    resize(760, 460);
    list_->setObjectName("changes");
    buttons_->button(QDialogButtonBox::Cancel)->setText("Decide later");
    connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(18, 18, 18, 14);
    layout->setSpacing(10);
    layout->addWidget(paragraph(heading, "heading"));
    layout->addWidget(paragraph(detail));
    layout->addWidget(list_, 1);
    layout->addWidget(buttons_);
  }

  void add_lines(const std::string& heading, const std::vector<std::string>& lines,
                 const QIcon& picture = {}) {
    if (lines.empty()) return;
    QTreeWidgetItem* group = list_->add_heading(qt(heading));
    for (const std::string& line : lines) {
      auto* row = new QTreeWidgetItem(group, {qt(with_capital(line))});
      row->setToolTip(0, as_tooltip(line));
      row->setIcon(0, picture);
    }
  }

  void add_differences(const std::string& heading, const Draft& draft, std::string_view text) {
    const auto lines = describe_differences(document_kind(draft.path).value(), draft.base, text);
    lines ? add_lines(heading, *lines)
          : add_lines(heading, {"it cannot be read: " + lines.error()}, icon("error", colours::error));
  }

  QPushButton* add_answer(const QString& text, const QString& tip, QDialogButtonBox::ButtonRole role,
                          std::function<void()> run) {
    QPushButton* button = buttons_->addButton(text, role);
    button->setToolTip(tip);
    button->setDefault(role == QDialogButtonBox::AcceptRole);
    connect(button, &QPushButton::clicked, this, &QDialog::accept);
    connect(button, &QPushButton::clicked, parent(), std::move(run), Qt::QueuedConnection);
    return button;
  }

 private:
  ItemList* list_ = new ItemList("");
  QDialogButtonBox* buttons_ = new QDialogButtonBox(QDialogButtonBox::Cancel);
};

}  // namespace

void show_recovery_dialog(Workspace& workspace, std::span<const Draft> drafts, std::function<void()> restore,
                          std::function<void()> discard) {
  auto* dialog = new ChangeDialog(
      workspace, "Restore your unsaved work?",
      "Skulk ended before these edits were saved. Restoring them changes no file until you save.");
  for (const Draft& draft : drafts) dialog->add_differences(draft.path, draft, draft.text);
  dialog->add_answer("Restore", "Brings the edits back.", QDialogButtonBox::AcceptRole, std::move(restore));
  dialog->add_answer("Discard", "Forgets them for good.", QDialogButtonBox::DestructiveRole,
                     std::move(discard));
  dialog->open();
}

void show_clash_dialog(Workspace& workspace, const std::vector<Clash>& clashes,
                       const std::function<void()>& next) {
  auto* dialog = new ChangeDialog(workspace, "Another program has changed what you are editing",
                                  "Merging keeps both sets of changes. Where they conflict, it keeps yours.");
  for (const auto& [draft, on_disk, merged] : clashes) {
    std::vector<std::string> conflicts = merged ? merged->conflicts : std::vector<std::string>();
    for (std::string& conflict : conflicts)
      conflict = replace_all(replace_all(conflict, " in ours", " here"), " in theirs", " on disk");
    dialog->add_lines("Conflicts in " + draft.path, conflicts, icon("warning", colours::warning));
    dialog->add_differences("Your edits to " + draft.path, draft, draft.text);
    dialog->add_differences("Changes on disk to " + draft.path, draft, on_disk);
  }
  const auto settle = [&](Settlement settlement) {
    return [&workspace, clashes, settlement, next] {
      settle_clashes(workspace.bench, clashes, settlement);
      next();
    };
  };
  dialog
      ->add_answer("Merge both", "The undo history is cleared.", QDialogButtonBox::AcceptRole,
                   settle(Settlement::merge))
      ->setEnabled(std::ranges::all_of(clashes, [](const Clash& clash) { return clash.merged.has_value(); }));
  dialog->add_answer("Keep mine", "Saving then replaces the changes on disk.",
                     QDialogButtonBox::DestructiveRole, settle(Settlement::keep_edits));
  dialog->add_answer("Take theirs", "Your edits to these files are lost.", QDialogButtonBox::DestructiveRole,
                     settle(Settlement::take_disk));
  dialog->open();
}

}  // namespace skulk
