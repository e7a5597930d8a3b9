#include "editors/workbench/check/report.h"

#include "core/assets/tree_types.h"

namespace skulk {

std::string describe(const Project& project, Handle handle) {
  const Element& element = project[handle];
  if (project.document_of(handle).kind == DocumentKind::tree) {
    const auto label = element.text("name");
    return label ? fmt::format("{} {}", node_id(element), in_quotes(*label)) : std::string(node_id(element));
  }
  const TypeDecl* type = project.type_of(handle);
  if (type == nullptr) return fmt::format("<{}>", element.tag);
  if (type->find<prop::Id>() == nullptr && element.parent != Handle::none) {
    return fmt::format("{} {} of {}", element.tag, number_among_its_kind(project, handle),
                       describe(project, element.parent));
  }
  const std::string noun = lower_case(type->label());
  return element.id().empty() ? noun : fmt::format("{} {}", noun, in_quotes(element.id()));
}

void Report::add(Severity severity, Handle handle, std::string_view message, std::optional<QuickFix> fix) {
  diagnostics.push_back(
      project.diagnose(severity, handle, fmt::format("{}: {}", describe(project, handle), message)));
  diagnostics.back().fix = std::move(fix);
}

bool Report::readable(const Document& document) {
  if (document.error)
    diagnostics.push_back({Severity::error, document.path, document.error->line, document.error->message});
  return !document.error;
}

Diagnostics Report::finish() {
  tidy(diagnostics);
  return std::move(diagnostics);
}

}  // namespace skulk
