#include "editors/compiler/project/report.h"

#include "core/assets/chart_types.h"
#include "core/assets/tree_types.h"

namespace skulk {

std::string describe(const Project& project, Handle handle) {
  const Element& element = project[handle];
  const TypeDecl* type = project.type_of(handle);
  if (type == &transition_type) {
    const std::string_view target = trim(element.text(transition_type.target.name).value_or(""));
    return fmt::format("transition {} {}{}", target.empty() ? "in" : "from",
                       project[element.parent].id().empty() ? project[element.parent].tag
                                                            : in_quotes(project[element.parent].id()),
                       target.empty() ? "" : " to " + in_quotes(target));
  }
  if (dynamic_cast<const KeyDeclarationType*>(type) != nullptr)
    return "key " + in_quotes(id_of(project, handle));
  if (type == &tree_type) return "tree " + in_quotes(id_of(project, handle));
  if (project.document_of(handle).kind == DocumentKind::chart && type != nullptr && !is_state(type) &&
      type != &chart_type) {
    Handle owner = element.parent;
    while (project.type_of(owner) != &transition_type && project.type_of(owner) != &chart_type &&
           !is_state(project.type_of(owner)))
      owner = project[owner].parent;
    return fmt::format("<{}> of {}", element.tag, describe(project, owner));
  }
  if (project.document_of(handle).kind == DocumentKind::tree) {
    const auto label = element.text("name");
    return label ? fmt::format("{} {}", node_id(element), in_quotes(*label)) : std::string(node_id(element));
  }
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
