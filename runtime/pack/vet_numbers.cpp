#include "core/base/archive.h"
#include "runtime/pack/vetter.h"

namespace skulk::vetting {
namespace {

/// A new kind of choice in the definitions does not compile until it is listed here.
constexpr std::tuple last_choices{
    Colour{0xFFFFFF},       RouteMode::once,         Role::level,          WaveCue::manual,
    Meaning::spawned,       ObjectKind::camera,      ValueKind::list,      FadeCurve::inertial,
    ParameterSource::state, PropKind::link,          Hiding::crouching,    SignalKind::die,
    QueryStepKind::score,   QueryOrigin::home,       QueryMeasure::height, QueryPick::any,
    RailDriver::player,     CameraKind::rail,        CommandKind::sound,   OpCode::join,
    KeyType::list,          StateKind::deep_history, Status::failure};

class NumberWalk {
 public:
  explicit NumberWalk(const Definitions& definitions) : definitions_(definitions) {}

  template <class T>
  void walk(const T& value) const {
    if constexpr (std::is_enum_v<T>) {
      if (value > std::get<T>(last_choices)) throw Flaw{"a choice"};
    } else if constexpr (HasFields<T>) {
      std::apply([&](const auto&... field) { (walk(field), ...); }, value.fields());
    } else if constexpr (std::ranges::range<T>) {
      for (const auto& item : value) walk(item);
    } else if constexpr (!std::is_integral_v<T>) {
      for (int part = 0; part < T::length(); ++part) walk(value[part]);
    }
  }

  void walk(const std::string& /*letters*/) const {}

  /// A flag is kept in a byte, since not every byte of a file is a valid bool.
  void walk(const bool& flag) const = delete;

  void walk(const float& number) const {
    const bool is_bottomless = &number == &definitions_.abyss && number == -infinity;
    if (!is_bottomless && (std::isnan(number) || std::abs(number) > max_magnitude)) throw Flaw{"a number"};
  }

  // Infinity has a meaning in these.
  void walk(const AreaCosts& costs) const {
    for (const float cost : costs) walk(cost == infinity ? 1 : cost);
  }
  void walk(const RailKey& key) const {
    walk(Vec3(key.share, key.field_of_view, key.roll == infinity ? 0 : key.roll));
  }
  void walk(const Bounds& bounds) const {
    if (bounds != Bounds()) walk(std::array{bounds.min, bounds.max});
  }

 private:
  const Definitions& definitions_;
};

}  // namespace

void vet_numbers(const Definitions& definitions) {
  NumberWalk(definitions).walk(definitions);
}

}  // namespace skulk::vetting
