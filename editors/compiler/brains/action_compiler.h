#pragma once

#include "editors/compiler/brains/brain_builder.h"

namespace skulk {

// Compiles a chart's executable content and expressions. Each compile function returns an operation's index,
// or no_index if there is nothing to run.

/// The children of an <onentry>, an <onexit> or a transition.
Index compile_actions(BrainBuilder& builder, Handle holder);
/// One action, or a <data> element's first value.
Index compile_action(BrainBuilder& builder, Handle action);
Index compile_chart_expression(BrainBuilder& builder, Handle element, const PropertyDecl& property);

/// The seconds in "2s", "1.5s" or "500ms".
Result<double> parse_delay(std::string_view text);
/// Whether an element is in another tool's XML namespace, such as qt:editorinfo.
inline bool is_foreign(const Element& element) {
  return element.tag.find(':') != std::string::npos;
}

}  // namespace skulk
