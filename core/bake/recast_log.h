#pragma once

#include <string>

#include <recastnavigation/Recast.h>

#include "core/base/result.h"

namespace skulk {

/// Keeps what Recast logs, which is the only place where it says what went wrong.
class RecastLog final : public rcContext {
 public:
  /// The first warning or error. Recast may have carried on, and left some ground out.
  [[nodiscard]] const std::string& complaint() const { return complaint_; }
  /// For a stage that has failed.
  [[nodiscard]] tl::unexpected<std::string> too_intricate() const {
    return failure("is too intricate to bake{}; simplify it, or use larger cells",
                   complaint_.empty() ? "" : " (" + complaint_ + ")");
  }

 private:
  void doLog(rcLogCategory category, const char* message, int length) override {
    const std::string_view text(message, static_cast<std::size_t>(length));
    // It also warns when it merely grows a buffer.
    if (category != RC_LOG_PROGRESS && complaint_.empty() && text.find("Expanding") == std::string_view::npos)
      complaint_ = text;
  }

  std::string complaint_;
};

}  // namespace skulk
