#include <QHeaderView>
#include <QPushButton>

#include "editors/model/base/overlay.h"
#include "editors/model/commands/project_commands.h"
#include "editors/qt/analysis/level_panel.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/widgets.h"
#include "runtime/systems/navmesh/nav_region.h"

namespace skulk {
namespace {

/// The navmesh's islands by size, to find them and to leave some out.
class IslandsPanel final : public LevelPanel {
 public:
  IslandsPanel(Shell& shell, const std::size_t& profile) : LevelPanel(shell), profile_(profile) {
    list_->setObjectName("islands");
    list_->setRootIsDecorated(false);
    list_->setHeaderLabels({"Area", "Height", "Near", "Links lead here"});
    list_->setHeaderHidden(false);
    keep_->setToolTip("Puts a navmesh seed on this island. Ground that no seed reaches is left out.");
    drop_->setToolTip("Raises the profile's smallest island to just over this one's area.");
    auto* layout = tight<QVBoxLayout>(this);
    layout->addWidget(summary_);
    summary_->setContentsMargins(6, 4, 6, 4);
    layout->addWidget(list_);
    layout->addLayout(control_row({keep_}));
    layout->addLayout(control_row({drop_}));

    connect(list_, &QTreeWidget::itemSelectionChanged, this, [this] { show_chosen(); });
    connect(keep_, &QPushButton::clicked, this,
            [this] { add_nav_seed(bench_.level()->session, chosen()->position); });
    connect(drop_, &QPushButton::clicked, this,
            [this] { drop_islands_up_to(bench_, profile_, chosen()->area); });
    follow_level();
  }

 private:
  std::vector<Subscription> listen_to(OpenLevel& level) override {
    return {refresh_on(level.session.navigation.changed), refresh_on(level.session.view_changed),
            level.session.drawing.subscribe([this](Overlay& overlay) {
              if (faces_ && isVisible()) overlay.shadings.push_back({faces_, colours::warning, 0.6F});
            })};
  }

  void showEvent(QShowEvent* /*event*/) override { refresh(); }

  void refresh() override {
    constexpr std::size_t most_shown = 1000;
    if (!isVisible()) return;
    const auto baked = bench_.level() != nullptr ? bench_.level()->session.navigation.baked() : nullptr;
    const auto mesh = baked ? baked->at(std::min(profile_, baked->size() - 1)).mesh : nullptr;
    if (std::exchange(mesh_, mesh) == mesh && mesh) return;
    list_->clear();
    islands_ = mesh ? islands_of(*mesh) : std::vector<NavIsland>();
    for (const NavIsland& island : std::span(islands_).first(std::min(islands_.size(), most_shown)))
      new QTreeWidgetItem(list_, {qt(fmt::format("{:.1f} m²", island.area)),
                                  qt(fmt::format("{:.1f} m", island.position.y + 0.0F)),
                                  qt(fmt::format("x {:.0f}, z {:.0f}", island.position.x, island.position.z)),
                                  island.has_link_in ? "Yes" : ""});
    summary_->setText(
        qt(counted(islands_.size(), "island") +
           (islands_.size() > most_shown ? fmt::format("; these are the largest {}", most_shown) : "") +
           ". Click one to see it."));
    show_chosen();
  }

  [[nodiscard]] const NavIsland* chosen() const {
    const QList<QTreeWidgetItem*> rows = list_->selectedItems();
    return rows.empty() ? nullptr
                        : &islands_.at(static_cast<std::size_t>(list_->indexOfTopLevelItem(rows.front())));
  }

  void show_chosen() {
    const NavIsland* island = bench_.level() != nullptr ? chosen() : nullptr;
    // A navmesh from a file is not baked.
    const bool is_baked = island != nullptr && bench_.level()->session.navigation.baked()->front().bake.level;
    keep_->setEnabled(is_baked);
    drop_->setEnabled(is_baked && island != &islands_.front());
    faces_.reset();
    if (island == nullptr) return;
    std::vector<NavSurface::Face> faces;
    for (const Index polygon : island->polygons) add_faces(faces, *mesh_, polygon);
    auto triangles = std::make_shared<std::vector<Triangle>>();
    for (const NavSurface::Face& face : faces) triangles->push_back(face.corners);
    faces_ = std::move(triangles);
    LevelSession& level = bench_.level()->session;
    level.camera.frame(island->bounds.grown(Vec3(3)));
    level.view_changed();
  }

  const std::size_t& profile_;
  std::shared_ptr<const NavMesh> mesh_;
  std::vector<NavIsland> islands_;
  std::shared_ptr<const std::vector<Triangle>> faces_;
  QLabel* summary_ = paragraph("");
  ItemList* list_ = new ItemList("Islands of the navmesh show here once a level is baked.", 4);
  QPushButton* keep_ = new QPushButton("Keep only what can be reached from here");
  QPushButton* drop_ = new QPushButton("Leave out this and smaller ones");
};

}  // namespace

QWidget* make_islands_panel(Shell& shell, const std::size_t& profile) {
  return new IslandsPanel(shell, profile);
}

}  // namespace skulk
