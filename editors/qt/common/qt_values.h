#pragma once

#include <QColor>
#include <QPointF>
#include <QRectF>
#include <QString>
#include <QVariant>
#include <string_view>

#include "core/base/colour.h"
#include "core/base/files.h"
#include "core/base/handle.h"
#include "core/base/math.h"
#include "editors/model/base/rect.h"

namespace skulk {

// Conversions between Skulk's values and Qt's.

inline QString qt(std::string_view text) {
  return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}
inline QColor qt(Colour colour, float opacity = 1) {
  QColor result(static_cast<QRgb>(colour));
  result.setAlphaF(opacity);
  return result;
}
inline QPointF qt(Vec2 point) {
  return {point.x, point.y};
}
inline QVariant qt(Handle handle) {
  return static_cast<uint>(handle);
}

inline Vec2 to_vec(QPointF point) {
  return {point.x(), point.y()};
}
inline Handle to_handle(const QVariant& value) {
  return static_cast<Handle>(value.toUInt());
}
/// With the system's own separators. Qt gives forward slashes on Windows too.
inline Path to_path(const QString& text) {
  return Path(text.toStdString()).make_preferred();
}

/// Escapes text for a tooltip, which would otherwise treat it as markup.
inline QString as_tooltip(std::string_view text) {
  return text.empty() ? QString() : "<p>" + qt(text).toHtmlEscaped().replace('\n', "<br>") + "</p>";
}
/// Escapes text for menus, tabs and buttons, which would otherwise treat an ampersand as a mnemonic.
inline QString as_caption(std::string_view text) {
  return qt(text).replace('&', "&&");
}

inline QRectF qt(const Rect& box) {
  return box.empty() ? QRectF() : QRectF(qt(box.min), qt(box.max));
}

}  // namespace skulk
