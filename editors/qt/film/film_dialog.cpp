#include "editors/qt/film/film_dialog.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QProgressBar>

#include "editors/qt/common/dialogs.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/film/film_writer.h"

namespace skulk {

namespace {

class FilmDialog final : public FormDialog {
 public:
  FilmDialog(QWidget& parent, Shell& shell, std::vector<std::unique_ptr<Footage>> choices, bool is_video)
      : FormDialog(parent, is_video ? "Save video" : "Save picture", "Save…"),
        shell_(shell),
        choices_(std::move(choices)),
        is_video_(is_video) {
    for (const auto& footage : choices_) what_->addItem(qt(with_capital(footage->title)));
    for (const QSize size :
         {QSize(1280, 720), QSize(1920, 1080), QSize(3840, 2160), QSize(1080, 1080), QSize(640, 360)})
      size_->addItem(QString("%1 × %2").arg(size.width()).arg(size.height()), size);
    for (const int rate : {30, 24, 60}) rate_->addItem(QString("%1 frames a second").arg(rate), rate);
    for (const auto& [label, field] : {std::pair<QString, QWidget*>{"Show", what_},
                                       {"Size", size_},
                                       {"Rate", rate_},
                                       {is_video ? "From" : "At", from_},
                                       {"To", to_}}) {
      field->setObjectName("film:" + label.toLower());
      form->addRow(label, field);
      form->setRowVisible(field, is_video || (field != rate_ && field != to_));
    }
    form->addRow(progress_);
    progress_->hide();
    connect(what_, &QComboBox::currentIndexChanged, this, [this] { show_times(); });
    progress_timer_.callOnTimeout(
        [this] { progress_->setValue(writer_ ? qRound(100 * writer_->progress()) : 0); });
    show_times();
  }

  void accept() override {
    const Path suggestion =
        shell_.bench.project.folder().parent_path() / (is_video_ ? "video.mp4" : "picture.png");
    choose_new_file(*this, windowTitle(), qt(suggestion.string()), [this](const Path& file) { begin(file); });
  }

  /// Lets go of what is filmed at once, since the dialog is deleted later.
  void done(int result) override {
    writer_.reset();
    choices_.clear();
    FormDialog::done(result);
  }

 private:
  [[nodiscard]] Footage& chosen() const {
    return *choices_.at(static_cast<std::size_t>(what_->currentIndex()));
  }

  void show_times() const {
    for (QDoubleSpinBox* box : {from_, to_}) {
      box->setSuffix(" s");
      box->setRange(0, chosen().seconds);
      box->setEnabled(chosen().seconds > 0);
    }
    from_->setValue(is_video_ ? 0 : chosen().now);
    to_->setValue(chosen().seconds);
  }

  void begin(Path file) {
    if (choices_.empty()) return;
    if (!file.has_extension()) file += is_video_ ? ".mp4" : ".png";
    show_error("");
    confirm->setEnabled(false);
    progress_->show();
    progress_timer_.start(100);
    writer_ = std::make_unique<FilmWriter>(
        chosen(),
        FilmSettings{file, is_video_, size_->currentData().toSize(), rate_->currentData().toInt(),
                     static_cast<float>(from_->value()), static_cast<float>(to_->value())},
        [this, file](const Result<>& saved) {
          confirm->setEnabled(true);
          progress_->hide();
          if (!saved) return show_error(saved.error());
          shell_.show_hint(fmt::format("Saved {}.", file.string()));
          QTimer::singleShot(0, this, [this] { done(Accepted); });
        });
  }

  Shell& shell_;
  std::vector<std::unique_ptr<Footage>> choices_;
  bool is_video_;
  QComboBox* what_ = new QComboBox;
  QComboBox* size_ = new QComboBox;
  QComboBox* rate_ = new QComboBox;
  QDoubleSpinBox* from_ = new QDoubleSpinBox;
  QDoubleSpinBox* to_ = new QDoubleSpinBox;
  QProgressBar* progress_ = new QProgressBar;
  QTimer progress_timer_;
  std::unique_ptr<FilmWriter> writer_;
};

}  // namespace

void show_film_dialog(QWidget& parent, Shell& shell, QObject& source,
                      std::vector<std::unique_ptr<Footage>> choices, bool is_video) {
  auto* dialog = new FilmDialog(parent, shell, std::move(choices), is_video);
  QObject::connect(&source, &QObject::destroyed, dialog, &QDialog::reject);
  dialog->open();
}

}  // namespace skulk
