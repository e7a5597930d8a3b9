#include <QTextBrowser>

#include "editors/qt/analysis/level_panel.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"

namespace skulk {

namespace {

class WhyPanel final : public LevelPanel {
 public:
  explicit WhyPanel(Shell& shell) : LevelPanel(shell) {
    page_->setObjectName("answer");
    page_->setOpenLinks(false);
    page_->setFrameShape(QFrame::NoFrame);
    page_->setFocusPolicy(Qt::NoFocus);
    page_->setPlaceholderText(
        "In Play, choose an agent and a moment, and ask why. Or select a node or a state, and ask why not.");
    page_->document()->setDefaultStyleSheet(
        qt(fmt::format("a {{ color: {}; text-decoration: none }} p {{ margin-top: 0; margin-bottom: 5px }}",
                       qt(colours::text).name().toStdString())));
    page_->setMinimumWidth(260);
    tight<QVBoxLayout>(this)->addWidget(page_);
    connect(page_, &QTextBrowser::anchorClicked, this,
            [this](const QUrl& link) { follow(link.path().toUInt()); });
    connect(page_, &QTextBrowser::highlighted, this, [this](const QUrl& link) {
      if (!link.isEmpty()) shell_.show_hint("Click to go to that moment, and to what it is about.");
    });
    follow_level();
  }

 private:
  std::vector<Subscription> listen_to(OpenLevel& level) override { return {refresh_on(level.why.changed)}; }

  void refresh() override {
    causes_.clear();
    const std::optional<Result<Cause>> answer =
        bench_.level() != nullptr ? bench_.level()->why.answer() : std::nullopt;
    page_->setHtml(!answer   ? ""
                   : *answer ? html_of_answer(**answer)
                             : qt(with_capital(answer->error()) + '.').toHtmlEscaped());
  }

  QString html_of_answer(const Cause& answer) {
    const Cause* likeliest = answer.likeliest();
    if (likeliest == nullptr) return html_of(answer, 0);
    Cause lead = *likeliest;
    lead.text.insert(0, likeliest_label);
    lead.because.clear();
    const QString first = html_of(lead, 0);
    return first + html_of(answer, 0);
  }

  QString html_of(const Cause& cause, int depth) {
    constexpr int indent = 14;
    const QString words = qt(cause.text).toHtmlEscaped();
    const Element* about = bench_.project.elements().find(cause.element);
    const QString place =
        about == nullptr
            ? "go there"
            : qt(Path(bench_.project.document_of(cause.element).path).filename().string()).toHtmlEscaped();
    QString html =
        QString(
            "<p style='margin-left: %1px'><a href='cause:%2'>%3 <span style='color: %4'>%5</span></a></p>")
            .arg(QString::number(depth * indent), QString::number(causes_.size()),
                 depth == 0 ? "<b>" + words + "</b>" : "↳ " + words, qt(colours::accent).name(), place);
    causes_.push_back(cause);
    for (const Cause& reason : cause.because) html += html_of(reason, depth + 1);
    return html;
  }

  void follow(std::size_t index) {
    if (bench_.level() == nullptr || index >= causes_.size()) return;
    const Cause cause = causes_[index];
    const bool is_in_the_level = bench_.project.elements().find(cause.element) != nullptr &&
                                 &bench_.project.document_of(cause.element) == &bench_.level()->document;
    // The camera stays where it is, to show the line of sight.
    is_in_the_level ? bench_.selection.set({cause.element}) : shell_.reveal(cause.element);
    if (bench_.level() != nullptr) bench_.level()->why.follow(cause);
  }

  QTextBrowser* page_ = new QTextBrowser;
  std::vector<Cause> causes_;  ///< By link.
};

}  // namespace

QWidget* make_why_panel(Shell& shell) {
  return new WhyPanel(shell);
}

}  // namespace skulk
