#include "editors/qt/animation/joint_tree.h"

#include <QHeaderView>
#include <QMenu>

#include "core/assets/animation_types.h"
#include "core/assets/lookup.h"
#include "editors/compiler/models/character_compiler.h"
#include "editors/model/animation/animation_edits.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/search_popup.h"
#include "editors/qt/common/theme.h"

namespace skulk {

namespace {

Joint joint_of_row(const QTreeWidgetItem& row) {
  return row.data(0, Qt::UserRole).toUInt();
}

bool has_entry(const Project& project, Handle parent, const std::string& joint) {
  return std::ranges::count(project[parent].children, joint,
                            [&](Handle each) { return project[each][mask_type.joint]; }) > 0;
}

}  // namespace

JointTree::JointTree(AnimationSession& session) : session_(session) {
  list_->setObjectName("joints");
  list_->setIndentation(9);
  list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
  list_->header()->setStretchLastSection(false);
  list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
  list_->header()->resizeSection(1, 112);
  lay_out_with_search(*this, *search_box("Search joints"), *list_);
  heading_->setContentsMargins(8, 6, 8, 0);
  static_cast<QVBoxLayout*>(layout())->insertWidget(0, heading_);

  connect(list_, &QTreeWidget::itemSelectionChanged, this, [this] {
    session_.chosen_joints.clear();
    for (const QTreeWidgetItem* row : list_->selectedItems())
      session_.chosen_joints.push_back(joint_of_row(*row));
    session_.moved();
  });
  connect(list_, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem* row) { toggle(*row); });
  connect(list_, &QTreeWidget::itemClicked, this, [this](const QTreeWidgetItem* row, int column) {
    if (column == 1) offer(*row);
  });
  subscription_ = session.changed.subscribe([this] { refresh_later_.request(); });
}

const TypeDecl* JointTree::selected_type() const {
  return session_.selected_member() == Handle::none
             ? nullptr
             : session_.bench.project.type_of(session_.selected_member());
}

void JointTree::fill() {
  list_->clear();
  rows_.clear();
  if (!model_) return;
  std::vector<Joint> joints = bones_of(*model_);
  for (Joint morph = model_->skeleton.first_morph(); morph < model_->skeleton.size(); ++morph)
    joints.push_back(morph);
  for (const Joint bone : joints) {
    Joint above = bone_above(model_->skeleton, bone);
    while (above != no_joint && !rows_.contains(above)) above = bone_above(model_->skeleton, above);
    QTreeWidgetItem* row = rows_[bone] = new QTreeWidgetItem(
        above == no_joint ? list_->invisibleRootItem() : rows_[above], {qt(model_->skeleton.names[bone])});
    row->setData(0, Qt::UserRole, bone);
    row->setToolTip(0, as_tooltip(model_->skeleton.names[bone]));
  }
  list_->expandAll();
}

void JointTree::refresh() {
  const QSignalBlocker quiet(list_);
  if (std::exchange(model_, session_.character().model) != session_.character().model) fill();
  const bool is_layer = selected_type() == &animation_layer_type;
  const bool is_source = selected_type() == &source_type;
  heading_->setText(is_layer    ? "Tick the joints that this layer moves. Click a weight to change it."
                    : is_source ? "Each joint, and the source's that moves it. Click that to correct it."
                                : "Select joints to see their trails.");
  list_->setColumnHidden(1, !is_layer && !is_source);
  list_->header()->resizeSection(1, is_layer ? 64 : 124);
  for (const auto& [bone, row] : rows_) {
    row->setSelected(std::ranges::count(session_.chosen_joints, bone) > 0);
    if (!is_layer) row->setData(0, Qt::CheckStateRole, {});
    row->setText(1, "");
  }
  if (model_ && is_layer) show_mask(session_.selected_member());
  if (model_ && is_source) show_bone_map(session_.selected_member());
}

void JointTree::show_mask(Handle layer) {
  Report ignored(session_.bench.project);
  const std::vector<float> mask = mask_of(ignored, layer, *model_);
  for (const auto& [bone, row] : rows_) {
    row->setCheckState(0, mask[bone] > 0 ? Qt::Checked : Qt::Unchecked);
    row->setText(1, qt(fmt::format("{:.0f}%", 100 * mask[bone])));
    row->setForeground(1, qt(has_entry(ignored.project, layer, model_->skeleton.names[bone]) ? colours::accent
                                                                                             : colours::dim));
  }
}

void JointTree::show_bone_map(Handle source) {
  Report ignored(session_.bench.project);
  const auto other =
      session_.bench.models.model(ignored.project[source][source_type.model], Purpose::character);
  if (!other) return;
  const BoneMap map = bone_map_of(ignored, source, *model_, *other);
  for (const auto& [bone, row] : rows_) {
    row->setText(1, map[bone] == no_joint ? "–" : qt(other->skeleton.names[map[bone]]));
    row->setToolTip(1, as_tooltip(row->text(1).toStdString()));
    row->setForeground(1,
                       qt(has_entry(ignored.project, source, model_->skeleton.names[bone]) ? colours::accent
                                                                                           : colours::dim));
  }
}

std::vector<std::string> JointTree::top_joints() const {
  std::vector<std::string> names;
  for (const auto& [bone, row] : rows_) {
    if (row->parent() == nullptr) names.push_back(model_->skeleton.names[bone]);
  }
  return names;
}

void JointTree::toggle(const QTreeWidgetItem& row) {
  if (selected_type() != &animation_layer_type) return;
  const Handle layer = session_.selected_member();
  const std::string& name = model_->skeleton.names[joint_of_row(row)];
  const bool is_on = row.checkState(0) == Qt::Checked;
  // An empty mask would move everything, so the last entry stays.
  const bool is_as_above = row.parent() != nullptr && is_on == (row.parent()->checkState(0) == Qt::Checked) &&
                           has_entry(session_.bench.project, layer, name) &&
                           session_.bench.project[layer].children.size() > 1;
  set_mask(session_.bench, layer, {&name, 1}, is_as_above ? std::nullopt : std::optional(is_on ? 1.0F : 0.0F),
           top_joints());
  refresh_later_.request();
}

void JointTree::offer(const QTreeWidgetItem& row) {
  Workbench& bench = session_.bench;
  const Handle member = session_.selected_member();
  const std::string name = model_->skeleton.names[joint_of_row(row)];
  std::vector<SearchChoice> choices;
  if (selected_type() == &animation_layer_type) {
    std::vector<std::string> names;
    for (const Joint joint : session_.chosen_joints) names.push_back(model_->skeleton.names[joint]);
    for (const float weight : {1.0F, 0.75F, 0.5F, 0.25F, 0.0F})
      choices.push_back({.text = qt(fmt::format("{:.0f}%", 100 * weight)),
                         .choose = [&bench, member, names, weight, tops = top_joints()] {
                           set_mask(bench, member, names, weight, tops);
                         }});
    choices.push_back({.text = "As the joint above", .choose = [&bench, member, names] {
                         set_mask(bench, member, names, std::nullopt, {});
                       }});
  } else if (const auto other =
                 selected_type() == &source_type
                     ? bench.models.model(bench.project[member][source_type.model], Purpose::character)
                     : nullptr) {
    const auto add = [&](const QString& text, const std::optional<std::string>& from) {
      choices.push_back(
          {.text = text, .choose = [&bench, member, name, from] { set_bone(bench, member, name, from); }});
    };
    add("(as guessed)", std::nullopt);
    add("(none)", "");
    for (const Joint bone : bones_of(*other))
      add(qt(other->skeleton.names[bone]), other->skeleton.names[bone]);
  }
  if (choices.empty()) return;
  const int height = std::min(340, 110 + 24 * static_cast<int>(choices.size()));
  show_search_popup(*this,
                    {list_->viewport()->mapToGlobal(list_->visualItemRect(&row).bottomLeft()),
                     QSize(std::max(240, width()), height)},
                    "Search", std::move(choices));
}

}  // namespace skulk
