#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/handle.h"
#include "core/base/math.h"
#include "runtime/data/base/units.h"

namespace skulk {

/// How likely a sentence is to be what the designer is looking for.
enum class Blame : std::uint8_t {
  none,      ///< It only tells the story.
  decision,  ///< A condition or a choice went one way.
  turn,      ///< Another agent had the claim, which is often as designed.
  obstacle,  ///< Something definite stood in the way, such as a range or a filter.
  mistake,   ///< Nobody would set it up like that on purpose.
};

/// One node in the tree of an explanation: a sentence, its subject, and the causes behind it.
struct Cause {
  /// Something for the viewport to point out.
  struct Sightline {
    Vec3 from{};
    Vec3 to{};
    float clear = 1;  ///< The fraction of the line that nothing blocks.
  };

  std::string text;
  Step step = never;
  std::string agent;
  Handle element = Handle::none;
  std::optional<Sightline> line;
  std::vector<Cause> because;
  Blame blame = Blame::none;

  [[nodiscard]] Cause blamed(Blame level) && {
    blame = level;
    return std::move(*this);
  }

  /// Ignores a reason whose text is empty.
  Cause& add(Cause reason) {
    if (!reason.text.empty()) because.push_back(std::move(reason));
    return *this;
  }

  /// The latest sentence of those with the most blame. Null if none has any, or if it is this one.
  [[nodiscard]] const Cause* likeliest() const {
    const Cause* best = nullptr;
    for (const Cause& reason : because) {
      // What another agent did is that one's own story.
      if (reason.agent != agent) continue;
      const Cause* deeper = reason.likeliest();
      const Cause* own = deeper != nullptr ? deeper : &reason;
      if (own->blame > blame &&
          (best == nullptr || std::pair(own->blame, own->step) > std::pair(best->blame, best->step)))
        best = own;
    }
    return best;
  }
};

inline constexpr std::string_view likeliest_label = "Likeliest cause: ";

}  // namespace skulk
