#include "editors/qt/common/theme.h"

#include <QApplication>
#include <QDir>
#include <QFile>
#include <QFontDatabase>
#include <QIconEngine>
#include <QLocale>
#include <QPainter>
#include <QPixmapCache>
#include <QQuickWindow>
#include <QStyleFactory>
#include <QSvgRenderer>

#include "editors/compiler/project/resources.h"
#include "editors/qt/common/qt_values.h"

namespace skulk {

namespace {

QByteArray read_resource(const QString& path) {
  QFile file(path);
  return file.open(QFile::ReadOnly) ? file.readAll() : QByteArray();
}

class TintedIcon final : public QIconEngine {
 public:
  TintedIcon(QString path, Colour colour) : path_(std::move(path)), colour_(colour) {}

  [[nodiscard]] QIconEngine* clone() const override { return new TintedIcon(path_, colour_); }
  void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
    painter->drawPixmap(rect, pixmap(rect.size() * painter->deviceTransform().m11(), mode, state));
  }
  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
    const QString tint = qt(mode == QIcon::Disabled ? Colour{0x565c66} : colour_).name();
    const QString key = path_ + tint + QString::number(size.height());
    QPixmap image;
    if (size.isEmpty() || QPixmapCache::find(key, &image)) return image;
    image = QPixmap(size.height(), size.height());
    image.fill(Qt::transparent);
    QPainter painter(&image);
    QSvgRenderer(read_resource(path_).replace("currentColor", tint.toUtf8())).render(&painter);
    painter.end();
    QPixmapCache::insert(key, image);
    return image;
  }

 private:
  QString path_;
  Colour colour_;
};

void use_inter() {
  // The Windows package brings the font along.
  const QDir fonts(qt((resource_folder().parent_path() / "fonts").string()));
  for (const QFileInfo& file : fonts.entryInfoList({"Inter-*.otf"}))
    QFontDatabase::addApplicationFont(file.filePath());
  QFont font("Inter");
  font.setPixelSize(13);
  QApplication::setFont(font);
}

}  // namespace

QIcon icon(std::string_view name, Colour colour) {
  const QString path = ":/common/icons/" + qt(name) + ".svg";
  return QIcon(new TintedIcon(QFile::exists(path) ? path : ":/common/icons/unknown.svg", colour));
}

void apply_theme() {
  using namespace colours;
  // Not Direct3D, which is the default on Windows: the shaders assume OpenGL's clip space.
  QQuickWindow::setGraphicsApi(QSGRendererInterface::OpenGL);
  QLocale::setDefault(QLocale::c());  // numbers are shown and typed as the files hold them
  QApplication::setStyle(QStyleFactory::create("Fusion"));
  QApplication::setWindowIcon(icon("skulk", accent));

  QPalette palette(qt(raised), qt(panel));
  for (const auto role :
       {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
    palette.setColor(role, qt(text));
    palette.setColor(QPalette::Disabled, role, qt(faint));
  }
  palette.setColor(QPalette::Base, qt(sunken));
  palette.setColor(QPalette::Highlight, qt(chosen));
  palette.setColor(QPalette::HighlightedText, qt(white));
  palette.setColor(QPalette::PlaceholderText, qt(faint));
  palette.setColor(QPalette::Link, qt(accent));
  QApplication::setPalette(palette);

  QString sheet = read_resource(":/common/theme.qss");
  const std::map<QString, Colour> names{
      {"@line", line},     {"@sunken", sunken}, {"@panel", panel},    {"@raised", raised}, {"@hover", hover},
      {"@border", border}, {"@chosen", chosen}, {"@faint", faint},    {"@dim", dim},       {"@text", text},
      {"@accent", accent}, {"@error", error},   {"@warning", warning}};
  for (const auto& [name, colour] : names) sheet.replace(name, qt(colour).name());
  qApp->setStyleSheet(sheet);
  use_inter();  // last, since a new style gives menus and lists the system's font again
}

}  // namespace skulk
