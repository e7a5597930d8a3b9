#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "core/base/colour.h"
#include "core/base/math.h"
#include "core/base/result.h"
#include "core/base/text.h"

namespace skulk {

class TypeDecl;

/// Decides a property's syntax, its inspector field and its viewport handle.
enum class PropertyKind : std::uint8_t {
  flag,
  integer,
  number,
  radius,    ///< A number, with a ring to drag.
  height,    ///< A number, with a grip on top.
  heading,   ///< A yaw, with an arrow to drag.
  amount,    ///< A number, or a keyword from `choices`: the first is read as -1, the second as -2.
  offset,    ///< Three numbers from the element's position, with a grip to each side.
  position,  ///< Three numbers, with the move gizmo.
  rotation,  ///< Three angles, with the rotate gizmo.
  size,      ///< Three lengths, with the scale gizmo.
  scale,     ///< One factor or three, with the scale gizmo.
  colour,
  choice,
  text,
  id,         ///< What references call the element.
  object,     ///< The id of an object in the level, with an arrow and an eyedropper.
  archetype,  ///< The id of a row in the archetype table.
  setting,    ///< The id of an element in the project file, or of a row in a table of rules.
  level,      ///< The name of a level.
  file,       ///< A path inside the project.
  script,
  place,   ///< The id of an object, or three coordinates.
  output,  ///< A blackboard key that a node writes.
  key,     ///< A blackboard key, by its bare name.
  event,   ///< The name of a chart's event. A transition's may hold several.
  state,   ///< The id of a chart's state. A target may hold several.
  tree,    ///< The ID of a behaviour tree.
  member,  ///< The name of something in an animation. `of` says what: a motion, a joint, a socket and so on.
  curve,
  tags,  ///< Words, with + between them.
};

/// No number may be larger: it then fits an int, and its square fits a float.
inline constexpr double max_magnitude = 1e9;

/// The property name that stands for an element's text content.
inline constexpr std::string_view content_name = "#text";

struct PropertyFacts {
  std::string_view label;          ///< The inspector's label. If empty, it is derived from the name.
  std::string_view default_value;  ///< The default, as a file would spell it.
  std::string_view unit;
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();
  std::vector<std::string_view> choices;  ///< In the order of the enum's values.
  /// Restricts the value; empty allows any. For an object, setting or animation member: the kind referred to.
  /// For a file: its folder. For a count: "children" limits it to the node's number of children. For a key:
  /// "own" ignores keys that are not the tree's own, and "watched" accepts the name with or without braces.
  std::string_view of;
  bool required = false;
  bool writes = false;  ///< For a blackboard key: the node writes it rather than reads it.
  bool listed = true;   ///< Whether the inspector shows it. If not, other controls edit it.
  std::string_view help;
};

using PropertyValue = std::variant<double, Vec3, std::string>;

/// One property of a type. The constructor registers it with its owner, so it need not be listed elsewhere.
class PropertyDecl {
 public:
  PropertyDecl(TypeDecl* owner, PropertyKind kind, std::string_view name, PropertyFacts facts);
  PropertyDecl(const PropertyDecl&) = delete;
  PropertyDecl& operator=(const PropertyDecl&) = delete;

  /// The value, or what is wrong with the text and how to mend it.
  [[nodiscard]] Result<PropertyValue> parse(std::string_view text) const;
  /// Missing or invalid text gives the default; checking reports it.
  [[nodiscard]] PropertyValue parse_or_default(std::optional<std::string_view> text) const;
  /// "Turn rate" for "turn_rate".
  [[nodiscard]] std::string label() const;

  [[nodiscard]] bool holds_number() const { return std::holds_alternative<double>(default_); }
  /// A length, count or angle, rather than a flag, colour or choice.
  [[nodiscard]] bool is_quantity() const {
    return holds_number() && kind != PropertyKind::flag && kind != PropertyKind::colour &&
           kind != PropertyKind::choice;
  }
  [[nodiscard]] bool holds_vector() const { return std::holds_alternative<Vec3>(default_); }

  const PropertyKind kind;
  const std::string_view name;
  const PropertyFacts facts;
  const std::size_t index;  ///< Its index in the owner's `properties()`.

 private:
  PropertyValue default_;
};

template <class T, PropertyKind Kind>
class Property : public PropertyDecl {
 public:
  using Type = T;

  Property(TypeDecl* owner, std::string_view name, PropertyFacts facts)
      : PropertyDecl(owner, Kind, name, std::move(facts)) {}

  [[nodiscard]] T value_of(std::optional<std::string_view> text) const {
    PropertyValue value = parse_or_default(text);
    if constexpr (std::is_enum_v<T>) {
      return static_cast<T>(static_cast<std::underlying_type_t<T>>(std::get<double>(value)));
    } else if constexpr (std::is_arithmetic_v<T>) {
      return static_cast<T>(std::get<double>(value));
    } else {
      return std::get<T>(std::move(value));
    }
  }

  [[nodiscard]] std::string text_of(const T& value) const {
    if constexpr (Kind == PropertyKind::flag) {
      return value ? "true" : "false";
    } else if constexpr (Kind == PropertyKind::colour) {
      return fmt::format("#{:06x}", static_cast<std::uint32_t>(value));
    } else if constexpr (Kind == PropertyKind::choice) {
      return std::string(facts.choices.at(static_cast<std::size_t>(value)));
    } else if constexpr (Kind == PropertyKind::amount) {
      return value < 0 ? std::string(facts.choices.at(static_cast<std::size_t>(-value) - 1))
                       : format_number(value);
    } else if constexpr (std::is_arithmetic_v<T>) {
      return format_number(value);
    } else if constexpr (std::is_same_v<T, Vec3>) {
      if (Kind != PropertyKind::scale) return format_vector(value);
      // A scale may be far below a thousandth, so it keeps significant digits rather than decimals.
      if (value.x == value.y && value.y == value.z) return fmt::format("{:g}", value.x);
      return fmt::format("{:g} {:g} {:g}", value.x, value.y, value.z);
    } else {
      return value;
    }
  }
};

namespace prop {

using Flag = Property<bool, PropertyKind::flag>;
using Integer = Property<int, PropertyKind::integer>;
using Number = Property<float, PropertyKind::number>;
using Radius = Property<float, PropertyKind::radius>;
using Height = Property<float, PropertyKind::height>;
using Heading = Property<float, PropertyKind::heading>;
using Amount = Property<float, PropertyKind::amount>;
using Offset = Property<Vec3, PropertyKind::offset>;
using Position = Property<Vec3, PropertyKind::position>;
using Rotation = Property<Vec3, PropertyKind::rotation>;
using Size = Property<Vec3, PropertyKind::size>;
using Scale = Property<Vec3, PropertyKind::scale>;
using Tint = Property<Colour, PropertyKind::colour>;
template <class Enum>
using Choice = Property<Enum, PropertyKind::choice>;
using Text = Property<std::string, PropertyKind::text>;
using Id = Property<std::string, PropertyKind::id>;
using Object = Property<std::string, PropertyKind::object>;
using Archetype = Property<std::string, PropertyKind::archetype>;
using Setting = Property<std::string, PropertyKind::setting>;
using Level = Property<std::string, PropertyKind::level>;
using File = Property<std::string, PropertyKind::file>;
using Script = Property<std::string, PropertyKind::script>;
using Place = Property<std::string, PropertyKind::place>;
using Output = Property<std::string, PropertyKind::output>;
using Key = Property<std::string, PropertyKind::key>;
using Event = Property<std::string, PropertyKind::event>;
using State = Property<std::string, PropertyKind::state>;
using Tree = Property<std::string, PropertyKind::tree>;
using Member = Property<std::string, PropertyKind::member>;
using Plot = Property<std::string, PropertyKind::curve>;
using TagList = Property<std::string, PropertyKind::tags>;

}  // namespace prop

/// The key in a port's "{key}", if the text has that form.
std::optional<std::string_view> braced_key(std::string_view text);

/// The expression in a port's text such as "= reach * 2". A port that takes a text has none.
std::optional<std::string_view> port_expression(const PropertyDecl& port, std::string_view text);

}  // namespace skulk
