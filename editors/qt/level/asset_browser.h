#pragma once

#include <QListWidget>
#include <QTimer>

#include "editors/model/level/asset.h"
#include "editors/qt/common/deferred.h"
#include "editors/qt/common/shell.h"
#include "editors/qt/common/widgets.h"
#include "editors/qt/level/thumbnail.h"

namespace skulk {

/// Pictures of the project's archetypes, prefabs and models, to drag into the level.
class AssetBrowser final : public QListWidget {
 public:
  explicit AssetBrowser(Shell& shell);

  /// Hides the assets whose names and kinds do not match.
  void filter(const QString& query);

 protected:
  void startDrag(Qt::DropActions actions) override;
  void showEvent(QShowEvent* event) override;

 private:
  /// What a thumbnail is drawn from. A model is read from its file.
  struct Subject {
    std::vector<LevelScene::Shape> shapes;
    std::filesystem::file_time_type written;
    bool operator==(const Subject&) const = default;
  };

  struct Thumbnail {
    std::optional<Subject> subject;
    QIcon icon;
  };

  void rebuild();
  [[nodiscard]] Subject subject_of(const Asset& asset) const;
  /// Collects a finished thumbnail, and starts on the next that is out of date.
  void draw_next();
  void place(const Asset& asset);

  Shell& shell_;
  std::vector<Asset> assets_;  ///< For each row.
  QString query_;
  std::map<std::string, Thumbnail> thumbnails_;  ///< By the asset's text.
  std::string drawing_;
  Job<QImage> job_;
  QTimer draw_timer_;
  Deferred rebuild_later_{[this] { rebuild(); }};
  std::vector<Subscription> subscriptions_;
};

/// The browser with its search box.
QWidget* make_asset_panel(Shell& shell);

}  // namespace skulk
