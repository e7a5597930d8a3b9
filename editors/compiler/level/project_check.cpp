#include "editors/compiler/level/project_check.h"

#include <fmt/format.h>

#include "core/assets/project_types.h"
#include "core/assets/tree_types.h"
#include "core/bake/bake_settings.h"
#include "core/base/nav_data.h"
#include "editors/compiler/brains/behaviour_check.h"
#include "editors/compiler/brains/port_compiler.h"
#include "editors/compiler/brains/query_compiler.h"
#include "editors/compiler/level/animation_check.h"
#include "editors/compiler/level/level_compiler.h"
#include "editors/compiler/level/rules_compiler.h"
#include "editors/compiler/project/key_names.h"
#include "editors/compiler/project/property_check.h"

namespace skulk {

namespace {

void check_playtest(Report& report, Handle root) {
  const Project& project = report.project;
  const Document* level = project.document(level_path(playtest_level(project, root)));
  if (level == nullptr || level->error) return check_element(report, root, {});
  Definitions scratch;
  CodeBuilder code(scratch);
  CompiledPlaytest playtest{root};
  compile_playtest(report, playtest, IdIndex(project, objects_of(project, level->root())),
                   IdIndex(project, archetypes_of(project)), code);
}

}  // namespace

void check_settings(Report& report, Handle root, bool with_start_level) {
  const Project& project = report.project;
  const Document* table = project.document(archetype_file);
  const IdIndex archetypes(project, archetypes_of(project));
  const Names names{.archetypes = table != nullptr && !table->error ? &archetypes : nullptr};
  for (const Handle element : with_start_level ? std::vector{root} : project[root].children)
    check_element(report, element, names);

  const std::vector<Binding> bindings =
      project.document(project_file) != nullptr ? bindings_of(project) : std::vector<Binding>();
  for (const Binding& binding : bindings) {
    const Binding& first = *std::ranges::find(bindings, binding.key, &Binding::key);
    if (binding.key.empty() || binding.holder == Handle::none) continue;
    if (!is_key_name(binding.key)) {
      report.error(binding.holder, "{} is not a key that can be bound; use a letter, a digit, or one of {}",
                   in_quotes(project[binding.holder][*binding.property]), fmt::join(named_keys, ", "));
    } else if (&first != &binding && first.action.empty()) {
      report.error(binding.holder, "{} is the key for {} already; bind one of them to another",
                   in_quotes(caption_of_key(binding.key)), in_quotes(first.label));
    }
  }
  for (const TypeDecl* type : project_type.facts.children) {
    const std::vector<Handle> settings = children_of(project, root, *type);
    check_unique_ids(report, settings, IdIndex(project, settings));
    const std::size_t most = most_settings(*type);
    if (settings.size() > most)
      report.error(settings[most], "a project can have {} of these; remove some", most);
  }
}

std::size_t most_settings(const TypeDecl& type) {
  return &type == &area_kind_type ? max_areas - 1 : &type == &input_type ? max_inputs : max_nav_profiles;
}

void check_document(Report& report, const Document& document, const NodeLibrary& library,
                    ModelLibrary& models) {
  if (!report.readable(document)) return;
  const Project& project = report.project;
  switch (document.kind) {
    case DocumentKind::project: check_settings(report, document.root()); break;
    case DocumentKind::prefab:
    case DocumentKind::level:
      compile_level(report, document.root(), library, models, {.is_for_play = false});
      break;
    case DocumentKind::query: {
      Definitions scratch;
      CodeBuilder code(scratch);
      compile_shared_query(report, document.root(), code);
      break;
    }
    case DocumentKind::playtest: check_playtest(report, document.root()); break;
    case DocumentKind::table: {
      if (project.type_of(document.root()) != &archetype_table_type)
        return check_rule_table(report, document);
      const std::vector<Handle>& rows = project[document.root()].children;
      check_element(report, document.root(), {});
      const IdIndex ids(project, rows);
      check_unique_ids(report, rows, ids);
      for (const Handle row : rows) check_row(report, row, ids);
      break;
    }
    case DocumentKind::tree: check_tree_file(report, document); break;
    case DocumentKind::animation: check_animation(report, document.root(), models); break;
    case DocumentKind::chart: break;
  }
}

}  // namespace skulk
