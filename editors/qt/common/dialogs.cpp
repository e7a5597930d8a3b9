#include "editors/qt/common/dialogs.h"

#include <QApplication>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QMessageBox>
#include <QSettings>

#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"
#include "editors/qt/common/widgets.h"

namespace skulk {

namespace {

QMessageBox* message_box(QWidget& parent, std::string_view heading, std::string_view detail) {
  auto* box = new QMessageBox(&parent);
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->setWindowTitle("Skulk");
  box->setIconPixmap(icon("warning", colours::warning).pixmap(36));
  box->setTextFormat(Qt::RichText);
  box->setText("<p><b>" + qt(heading).toHtmlEscaped() + "</b></p>" + as_tooltip(detail));
  return box;
}

using FilesChosen = std::function<void(const std::vector<Path>&)>;

FilesChosen first_of(std::function<void(const Path&)> chosen) {
  return [chosen = std::move(chosen)](const std::vector<Path>& files) { chosen(files.front()); };
}

QFileDialog* file_dialog(QWidget& parent, const QString& title, const QString& start, FilesChosen chosen) {
  auto* dialog = new QFileDialog(&parent, title, start);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->resize(820, 520);
  QObject::connect(
      dialog, &QFileDialog::filesSelected, &parent,
      [chosen = std::move(chosen)](const QStringList& names) {
        std::vector<Path> files;
        std::ranges::transform(names, std::back_inserter(files), to_path);
        if (!files.empty()) chosen(files);
      },
      Qt::QueuedConnection);
  return dialog;
}

/// Starts in the folder that was last chosen under this title.
void open_existing(QWidget& parent, const QString& title, const QString& filter, QFileDialog::FileMode mode,
                   FilesChosen chosen) {
  const QString key = "folders/" + title;
  QFileDialog* dialog = file_dialog(parent, title, QSettings().value(key, QDir::homePath()).toString(),
                                    [key, chosen = std::move(chosen)](const std::vector<Path>& files) {
                                      QSettings().setValue(key, qt(files.front().parent_path().string()));
                                      chosen(files);
                                    });
  dialog->setFileMode(mode);
  dialog->setNameFilter(filter);
  dialog->open();
}

}  // namespace

void tell(QWidget& parent, std::string_view heading, std::string_view detail) {
  message_box(parent, heading, detail)->open();
}

void inform(QWidget& parent, std::string_view heading, std::string_view detail) {
  QMessageBox* box = message_box(parent, heading, detail);
  box->setIconPixmap(QApplication::windowIcon().pixmap(36));
  box->open();
}

void ask_which(QWidget& parent, std::string_view heading, std::string_view detail,
               const std::vector<Answer>& answers) {
  QMessageBox* box = message_box(parent, heading, detail);
  for (const Answer& answer : answers) {
    const bool is_first = &answer == &answers.front();
    QPushButton* button =
        box->addButton(answer.text, is_first ? QMessageBox::AcceptRole : QMessageBox::DestructiveRole);
    if (is_first) box->setDefaultButton(button);
    QObject::connect(button, &QPushButton::clicked, &parent, answer.run, Qt::QueuedConnection);
  }
  box->addButton(QMessageBox::Cancel);
  box->open();
}

void choose_file(QWidget& parent, const QString& title, const QString& filter,
                 std::function<void(const Path&)> chosen) {
  open_existing(parent, title, filter, QFileDialog::ExistingFile, first_of(std::move(chosen)));
}

void choose_files(QWidget& parent, const QString& title, const QString& filter, FilesChosen chosen) {
  open_existing(parent, title, filter, QFileDialog::ExistingFiles, std::move(chosen));
}

void choose_new_file(QWidget& parent, const QString& title, const QString& suggestion,
                     std::function<void(const Path&)> chosen) {
  QFileDialog* dialog = file_dialog(parent, title, suggestion, first_of(std::move(chosen)));
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setDefaultSuffix(QFileInfo(suggestion).suffix());
  dialog->open();
}

void choose_folder(QWidget& parent, const QString& title, const QString& start,
                   std::function<void(const Path&)> chosen) {
  QFileDialog* dialog = file_dialog(parent, title, start, first_of(std::move(chosen)));
  dialog->setFileMode(QFileDialog::Directory);
  dialog->open();
}

Path typed_path(const QString& text) {
  QString path = QDir::fromNativeSeparators(text.trimmed());
  if (path.size() > 1 && path.startsWith('"') && path.endsWith('"')) path = path.mid(1, path.size() - 2);
  if (path == "~" || path.startsWith("~/")) path.replace(0, 1, QDir::homePath());
  return to_path(path);
}

FormDialog::FormDialog(QWidget& parent, const QString& title, const QString& verb)
    : QDialog(&parent), confirm(new QPushButton(verb)), error_(paragraph("", "error")) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle(title);
  setMinimumWidth(460);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  buttons->addButton(confirm, QDialogButtonBox::AcceptRole);
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  form->setSpacing(10);
  error_->setObjectName("error");
  error_->setMinimumHeight(2 * fontMetrics().height());
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(18, 18, 18, 14);
  layout->addLayout(form);
  layout->addWidget(error_);
  layout->addWidget(buttons);
  confirm->setDefault(true);
  // Or Enter would cancel while Cancel has the keyboard, as it does if the other starts disabled.
  buttons->button(QDialogButtonBox::Cancel)->setAutoDefault(false);
}

void FormDialog::show_error(std::string_view message) {
  QString text = qt(message);
  if (!text.isEmpty() && !text.section(' ', 0, 0).contains('.')) text[0] = text[0].toUpper();
  error_->setText(text);
}

void FormDialog::accept() {
  if (const Result<> done = act()) {
    QDialog::accept();
  } else {
    show_error(done.error());
  }
}

void ask_for_name(QWidget& parent, const QString& title, const QString& verb, const QString& suggestion,
                  std::function<Result<>(const std::string&)> act, const QString& label) {
  auto* dialog = new FormDialog(parent, title, verb);
  auto* name = new QLineEdit(suggestion);
  name->selectAll();
  dialog->form->addRow(label, name);
  dialog->act = [name, act = std::move(act)] { return act(name->text().toStdString()); };
  name->setFocus();
  dialog->open();
}

}  // namespace skulk
