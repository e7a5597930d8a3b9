#include "editors/qt/analysis/study_form.h"

#include <QFormLayout>

#include "core/assets/archetype_rows.h"
#include "editors/qt/common/qt_values.h"

namespace skulk {

namespace {

/// Keeps the choice if it is still there.
void refill(QComboBox& box, const std::vector<std::pair<QString, QVariant>>& items) {
  const QVariant chosen = box.currentData();
  box.clear();
  for (const auto& [text, data] : items) box.addItem(text, data);
  box.setCurrentIndex(std::max(0, box.findData(chosen)));
}

}  // namespace

StudyForm::StudyForm(Workbench& bench, const std::function<void()>& submit) : bench_(bench) {
  auto* form = new QFormLayout(this);
  form->setContentsMargins(8, 6, 8, 2);
  form->setVerticalSpacing(4);
  using Field = std::tuple<const char*, const char*, QWidget*, const char*>;
  for (const auto& [label, name, field, tip] :
       {Field{"Playtest", "study-playtest", playtest_, "Its inputs and checks are the same in every run."},
        Field{"Seeds", "study-seeds", seeds_, "The first and the last."},
        Field{"Plot", "study-plot", plot_,
              "Any expression that gives a number. It can read the playtest's keys."},
        Field{"Sweep", "study-row", row_, "A row of a table. All the seeds are run for each value."},
        Field{"Column", "study-column", column_, ""},
        Field{"Values", "study-values", values_, "With commas between them."}}) {
    form->addRow(label, field);
    field->setObjectName(name);
    field->setToolTip(tip);
    if (auto* line = qobject_cast<QLineEdit*>(field)) connect(line, &QLineEdit::returnPressed, this, submit);
    if (auto* box = qobject_cast<QComboBox*>(field))
      box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  }
  plot_->setPlaceholderText("attribute('health', player())");
  connect(row_, &QComboBox::activated, this, [this] {
    offer_columns();
    suggest_values();
  });
  connect(column_, &QComboBox::activated, this, [this] { suggest_values(); });
}

const Element* StudyForm::chosen_row() const {
  return bench_.project.elements().find(to_handle(row_->currentData()));
}

void StudyForm::refresh() {
  const Project& project = bench_.project;
  std::vector<std::pair<QString, QVariant>> playtests;
  std::vector<std::pair<QString, QVariant>> rows{{"Nothing", qt(Handle::none)}};
  for (const Document& document : project.documents()) {
    if (document.kind == DocumentKind::playtest)
      playtests.emplace_back(qt(document.name()), qt(document.path));
    if (document.kind != DocumentKind::table || document.error) continue;
    for (const Handle row : project[document.root()].children) {
      if (!project[row].id().empty())
        rows.emplace_back(qt(fmt::format("{} ({})", project[row].id(), document.name())), qt(row));
    }
  }
  refill(*playtest_, playtests);
  refill(*row_, rows);
  offer_columns();
}

void StudyForm::offer_columns() {
  std::vector<std::pair<QString, QVariant>> columns;
  if (const Element* row = chosen_row()) {
    const TypeDecl& type = *bench_.project.type_of(row->handle);
    for (const PropertyDecl* property : type.properties()) {
      if (property->holds_number()) columns.emplace_back(qt(property->name), qt(property->name));
    }
    for (const Element whole = with_inherited(bench_.project, row->handle);
         const Attribute& attribute : whole.attributes) {
      if (type.find(attribute.name) == nullptr && attribute.name.find('.') != std::string::npos)
        columns.emplace_back(qt(attribute.name), qt(attribute.name));
    }
  }
  refill(*column_, columns);
  column_->setEnabled(!columns.empty());
  values_->setEnabled(!columns.empty());
}

void StudyForm::suggest_values() {
  const Element* row = chosen_row();
  if (row == nullptr) return values_->clear();
  const std::string column = column_->currentText().toStdString();
  const PropertyDecl* property = bench_.project.type_of(row->handle)->find(column);
  const Element whole = with_inherited(bench_.project, row->handle);
  const std::string_view text =
      whole.text(column).value_or(property != nullptr ? property->facts.default_value : "");
  const std::optional<double> now = parse_number(trim(text));
  values_->setText(qt(now && *now != 0 ? fmt::format("{}, {}, {}", format_number(*now / 2),
                                                     format_number(*now), format_number(*now * 1.5))
                                       : std::string(text)));
}

Result<StudyOrder> StudyForm::order() const {
  const Document* playtest = bench_.project.document(playtest_->currentData().toString().toStdString());
  if (playtest == nullptr)
    return failure("there is no playtest; play the level, and make one of the run in the Rewind panel");
  const auto seeds = SeedRange::parse(seeds_->text().toStdString());
  if (!seeds) return tl::unexpected(seeds.error());
  StudyOrder order{playtest, *seeds};
  if (!plot_->text().trimmed().isEmpty()) order.plots.push_back(plot_->text().trimmed().toStdString());
  if (const Element* row = chosen_row()) {
    const auto values = Sweep::values_in(values_->text().toStdString());
    if (!values) return tl::unexpected(values.error());
    order.sweep = Sweep{bench_.project.document_of(row->handle).name(), std::string(row->id()),
                        column_->currentText().toStdString(), *values};
  }
  return order;
}

}  // namespace skulk
