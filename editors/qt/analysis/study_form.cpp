#include "editors/qt/analysis/study_form.h"

#include "core/assets/archetype_rows.h"
#include "editors/model/commands/loose_properties.h"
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
  form_->setContentsMargins(8, 6, 8, 2);
  form_->setVerticalSpacing(4);
  const auto add = [&](const char* label, const QString& name, QWidget* field, const char* tip) {
    form_->addRow(label, field);
    field->setObjectName(name);
    field->setToolTip(tip);
    if (auto* line = qobject_cast<QLineEdit*>(field)) connect(line, &QLineEdit::returnPressed, this, submit);
    if (auto* box = qobject_cast<QComboBox*>(field))
      box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  };
  add("Playtest", "study-playtest", playtest_,
      "Its inputs and checks are the same in every run. Add a Bot to it, to have the level played.");
  add("Seeds", "study-seeds", seeds_, "The first and the last.");
  add("Plot", "study-plot", plot_, "Any expression that gives a number. It can read the playtest's keys.");
  plot_->setPlaceholderText("attribute('health', player())");
  for (const SweepFields& fields : sweeps_) {
    const bool is_first = &fields == sweeps_.data();
    const QString suffix = is_first ? "" : "-2";
    add(is_first ? "Vary" : "And", "study-row" + suffix, fields.row,
        is_first ? "A row of a table, an object or a wave of the level, or the bot."
                 : "A second value. A run then gives a heat map, and tuning moves both together.");
    add("Column", "study-column" + suffix, fields.column, "");
    add("Values", "study-values" + suffix, fields.values,
        "With commas between them. Tuning searches from the first to the last.");
    connect(fields.row, &QComboBox::activated, this, [this, &fields] {
      offer_rows();
      suggest_values(fields);
    });
    connect(fields.column, &QComboBox::activated, this, [this, &fields] { suggest_values(fields); });
  }
  connect(playtest_, &QComboBox::activated, this, [this] { offer_rows(); });
}

const Document* StudyForm::chosen_playtest() const {
  return bench_.project.document(playtest_->currentData().toString().toStdString());
}

const Element* StudyForm::chosen_row(const SweepFields& fields) const {
  return bench_.project.elements().find(to_handle(fields.row->currentData()));
}

void StudyForm::refresh() {
  std::vector<std::pair<QString, QVariant>> playtests;
  for (const Document& document : bench_.project.documents()) {
    if (document.kind == DocumentKind::playtest)
      playtests.emplace_back(qt(document.name()), qt(document.path));
  }
  refill(*playtest_, playtests);
  offer_rows();
}

void StudyForm::offer_rows() {
  constexpr std::size_t most_rows = 2000;
  std::vector<std::pair<QString, QVariant>> rows{{"Nothing", qt(Handle::none)}};
  for (const Handle row : isVisible() && chosen_playtest() != nullptr
                              ? variable_elements(bench_.project, *chosen_playtest())
                              : std::vector<Handle>()) {
    const Parameter name = *Parameter::of(bench_.project, row);
    if (rows.size() < most_rows) rows.emplace_back(qt(fmt::format("{} ({})", name.row, name.table)), qt(row));
  }
  for (const SweepFields& fields : sweeps_) {
    if (isVisible()) refill(*fields.row, rows);
    offer_columns(fields);
  }
  form_->setRowVisible(sweeps_[1].row,
                       chosen_row(sweeps_[0]) != nullptr || chosen_row(sweeps_[1]) != nullptr);
}

void StudyForm::offer_columns(const SweepFields& fields) {
  std::vector<std::pair<QString, QVariant>> columns;
  const auto offer = [&](std::string_view name) {
    if (std::ranges::count(columns, qt(name), &std::pair<QString, QVariant>::first) == 0)
      columns.emplace_back(qt(name), qt(name));
  };
  if (const Element* row = chosen_row(fields)) {
    const TypeDecl& type = *bench_.project.type_of(row->handle);
    // Quantities that the row sets are the likeliest to be varied, and come first.
    for (const bool likely : {true, false}) {
      for (const PropertyDecl* property : type.properties()) {
        if (property->holds_number() && property->facts.listed &&
            (property->is_quantity() && row->text(property->name)) == likely)
          offer(property->name);
      }
    }
    for (const Element whole = with_inherited(bench_.project, row->handle);
         const Attribute& attribute : whole.attributes) {
      if (type.find(attribute.name) == nullptr && attribute.name.find('.') != std::string::npos)
        offer(attribute.name);
    }
    if (&type == &archetype_type || &type == &agent_type || &type == &spawner_type)
      std::ranges::for_each(LooseProperties(bench_, row->handle).names(), offer);
  }
  refill(*fields.column, columns);
  form_->setRowVisible(fields.column, !columns.empty());
  form_->setRowVisible(fields.values, !columns.empty());
}

void StudyForm::suggest_values(const SweepFields& fields) {
  const Element* row = chosen_row(fields);
  if (row == nullptr) return fields.values->clear();
  const std::string column = fields.column->currentText().toStdString();
  const PropertyDecl* property = bench_.project.type_of(row->handle)->find(column);
  const Element whole = with_inherited(bench_.project, row->handle);
  const std::string_view text =
      whole.text(column).value_or(property != nullptr ? property->facts.default_value : "");
  const double now = parse_number(trim(text)).value_or(0);
  const auto times = [&](double factor) {
    if (property == nullptr) return format_number(now * factor);
    const double value = std::clamp(now * factor, property->facts.min, property->facts.max);
    return format_number(property->kind == PropertyKind::integer ? std::round(value) : value);
  };
  fields.values->setText(
      qt(now != 0 ? fmt::format("{}, {}, {}", times(0.5), times(1), times(1.5)) : std::string(text)));
}

Result<StudyOrder> StudyForm::order() const {
  if (chosen_playtest() == nullptr)
    return failure("there is no playtest; choose File ▸ New playtest, and add a Bot to it");
  const auto seeds = SeedRange::parse(seeds_->text().toStdString());
  if (!seeds) return tl::unexpected(seeds.error());
  StudyOrder order{chosen_playtest(), *seeds};
  if (!plot_->text().trimmed().isEmpty()) order.plots.push_back(plot_->text().trimmed().toStdString());
  for (const SweepFields& fields : sweeps_) {
    const Element* row = chosen_row(fields);
    if (row == nullptr) continue;
    const auto values = Sweep::values_in(fields.values->text().toStdString());
    if (!values) return tl::unexpected(values.error());
    std::optional<Parameter> parameter = Parameter::of(bench_.project, row->handle);
    if (!parameter) return failure("the row to vary has no id; give it one");
    parameter->column = fields.column->currentText().toStdString();
    order.sweeps.push_back({*parameter, *values});
  }
  return order;
}

Result<std::vector<TunedRange>> StudyForm::ranges_in(const StudyOrder& order) {
  std::vector<TunedRange> ranges;
  for (const Sweep& sweep : order.sweeps) {
    const auto from = parse_number(sweep.values.front());
    const auto to = parse_number(sweep.values.back());
    if (!from || !to)
      return failure("the values of {} are not numbers; give the two ends of a range, as in 5, 30",
                     sweep.parameter.label());
    ranges.push_back({sweep.parameter, *from, *to});
  }
  return ranges;
}

}  // namespace skulk
