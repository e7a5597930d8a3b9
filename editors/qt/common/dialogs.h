#pragma once

#include <QDialog>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <functional>
#include <vector>

#include "core/base/files.h"
#include "core/base/result.h"

namespace skulk {

// No dialog runs an event loop of its own: each returns at once, and calls back.

struct Answer {
  QString text;
  std::function<void()> run;
};

/// Says that something went wrong.
void tell(QWidget& parent, std::string_view heading, std::string_view detail);
void inform(QWidget& parent, std::string_view heading, std::string_view detail);
/// The first answer is the default. Cancel is added, and does nothing.
void ask_which(QWidget& parent, std::string_view heading, std::string_view detail,
               const std::vector<Answer>& answers);
void choose_file(QWidget& parent, const QString& title, const QString& filter,
                 std::function<void(const Path&)> chosen);
void choose_files(QWidget& parent, const QString& title, const QString& filter,
                  std::function<void(const std::vector<Path>&)> chosen);
/// Asks for confirmation if the chosen file exists.
void choose_new_file(QWidget& parent, const QString& title, const QString& suggestion,
                     std::function<void(const Path&)> chosen);
void choose_folder(QWidget& parent, const QString& title, const QString& start,
                   std::function<void(const Path&)> chosen);

/// A path as people type or paste it: with spaces or quotes round it, or ~ for their home folder.
Path typed_path(const QString& text);

/// Labelled fields, with a button that tries to act on them. A failure is shown, and the dialog stays open.
class FormDialog : public QDialog {
 public:
  FormDialog(QWidget& parent, const QString& title, const QString& verb);

  void accept() override;
  void show_error(std::string_view message);

  QFormLayout* const form = new QFormLayout;
  QPushButton* const confirm;
  std::function<Result<>()> act;

 private:
  QLabel* error_;
};

void ask_for_name(QWidget& parent, const QString& title, const QString& verb, const QString& suggestion,
                  std::function<Result<>(const std::string&)> act, const QString& label = "Name");

}  // namespace skulk
