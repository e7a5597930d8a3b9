#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/base/colour.h"
#include "core/base/handle.h"
#include "core/base/math.h"
#include "editors/compiler/models/character.h"
#include "editors/model/base/height_slice.h"

namespace skulk {

namespace colours {

inline constexpr Colour accent{0x4c9dff};
inline constexpr Colour white{0xffffff};
inline constexpr Colour error{0xff5c5c};
inline constexpr Colour warning{0xf2b84b};
inline constexpr Colour success{0x52c981};
inline constexpr Colour hot{0xffe45c};
inline constexpr std::array axes{Colour{0xf2555a}, Colour{0x7bd34f}, Colour{0x4f8ff7}};

}  // namespace colours

/// An agent's body.
struct Figure {
  Vec3 position{};
  float yaw = 0;
  float radius = 0;
  float height = 0;
  Colour colour{};
  Costume costume;         ///< Without a character, it is a pawn.
  Index agent = no_index;  ///< The agent's index, in Play.
  /// True if its posed character is in Overlay::skins; otherwise the static mesh is drawn.
  bool is_posed = false;
  float altitude = 0;      ///< Height above the floor that takes its shadow. Infinity if there is no floor.
  bool lies_down = false;  ///< It has fallen, and has no clip to show that.

  bool operator==(const Figure&) const = default;

  /// From its own space, in which it stands at the origin and faces +Z.
  [[nodiscard]] Mat4 frame() const {
    return lies_down ? compose(position + up * (0.6F * radius) + direction_of(yaw) * (height / 2),
                               {-90, yaw, 0}, Vec3(1))
                     : compose(position, {0, yaw, 0}, Vec3(1));
  }

  /// The figure's static mesh. The costume must have a character.
  [[nodiscard]] PlacedGeometry still() const {
    return {costume.character->still(costume.wears, colour),
            frame() * compose({}, {}, Vec3(height / costume.character->def.height))};
  }
};

/// How the level's solids are drawn.
enum class SolidStyle : std::uint8_t { shaded, x_ray, wireframe };

/// All that the viewport draws besides solids and the navmesh, in world space.
struct Overlay {
  /// A strip that lies on the ground, and that walls hide.
  struct Ribbon {
    std::vector<Vec3> points;
    Colour colour{};
    float width = 0.2F;  ///< Metres.
    float opacity = 1;
    bool arrows = false;

    bool operator==(const Ribbon&) const = default;
  };

  /// A tint on the ground.
  struct Shading {
    std::shared_ptr<const std::vector<Triangle>> faces;
    Colour colour{};
    float opacity = 0.25F;
    bool operator==(const Shading&) const = default;
  };

  /// Agents of a crowd that share a mesh and a colour in this frame, drawn as instances.
  struct Throng {
    std::shared_ptr<const Geometry> geometry;
    Colour colour{};
    std::vector<Mat4> places;
    Bounds bounds;
  };

  struct Lamp {
    Vec3 position{};
    Colour colour{};
    float radius = 0;
    float brightness = 0;
  };

  // The rest is drawn on top, with sizes in pixels.

  enum class Ending : std::uint8_t { none, arrow, square };

  struct Stroke {
    std::vector<Vec3> points;
    Colour colour{};
    float width = 1.5F;
    float opacity = 1;
    float fill = 0;  ///< The opacity of its inside.
    bool dashed = false;
    Ending ending = Ending::none;
  };

  struct Dot {
    Vec3 position{};
    Colour colour{};
    float radius = 5;
    std::string text;
    bool selected = false;
    float opacity = 1;
    bool is_glow = false;
  };

  /// Drawn above its position. Where labels would overlap, selected and nearer ones keep their text.
  struct Label {
    Vec3 position{};
    std::string_view icon;
    std::string text;
    std::string detail;
    Colour colour{};
    bool selected = false;
    float opacity = 1;
    Handle object = Handle::none;  ///< What a click on it picks.
    bool is_optional = false;      ///< It is left out unless there is room for all of it.
  };

  /// A small bar above an agent, with perhaps a sign above that.
  struct Gauge {
    Vec3 position{};
    float share = 0;
    Colour colour{};
    std::string sign;
  };

  struct Bubble {
    Vec3 position{};
    std::string text;
  };

  /// What the player is shown.
  struct Hud {
    struct Meter {
      std::string name;
      std::string value;
      float share = 0;
      Colour colour{};
    };
    using Key = std::pair<std::string, std::string>;  ///< A key's name, and what it does.

    std::vector<Meter> meters;
    std::vector<std::pair<std::string, Colour>> conditions;
    std::vector<Key> keys;
    std::string goal;
    std::string notice;
    std::optional<Key> prompt;
    Vec3 prompt_position{};
    std::string result;
    std::string verdict;
    Colour result_colour{};
    float wound = 0;  ///< How red the edges of the screen are, from 0 to 1.
    float darkness = 0;
    bool is_cinematic = false;
    bool has_crosshair = false;
    std::string afterwards;  ///< The line below the result that says what happens next.
  };

  std::optional<Hud> hud;
  std::vector<Gauge> gauges;
  std::vector<Bubble> bubbles;
  bool has_compass = true;
  HeightSlice slice;
  SolidStyle solid_style = SolidStyle::shaded;
  /// If set, solids have a hole on the line from the camera to this point.
  std::optional<Vec3> peephole;
  float daylight = 1;
  std::vector<Lamp> lamps;  ///< The nearest first.
  std::vector<Shading> shadings;
  std::vector<Ribbon> ribbons;
  std::vector<Figure> figures;
  std::vector<Surface> skins;
  std::vector<Throng> throngs;
  std::vector<Stroke> strokes;
  std::vector<Stroke> handles;  ///< Drawn above the labels.
  std::vector<Dot> dots;
  std::vector<Label> labels;
  std::vector<std::pair<std::string, Colour>> legend;
  std::optional<std::array<Vec2, 2>> marquee;
  std::string readout;  ///< Shown beside the cursor.
};

/// A closed line round `centre`, in the plane of the two radii.
std::vector<Vec3> circle(Vec3 centre, Vec3 first_radius, Vec3 second_radius);
inline std::vector<Vec3> ground_circle(Vec3 centre, float radius) {
  return circle(centre, {radius, 0, 0}, {0, 0, radius});
}
/// The cross that shows where a click would put something.
void draw_cross(Overlay& overlay, Vec3 spot, float arm);
void draw_box_edges(Overlay& overlay, const Bounds& box, const Mat4& transform, const Overlay::Stroke& style);

}  // namespace skulk
