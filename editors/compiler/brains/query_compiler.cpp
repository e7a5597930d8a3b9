#include "editors/compiler/brains/query_compiler.h"

#include <numbers>

#include "core/assets/query_types.h"
#include "editors/compiler/brains/port_compiler.h"
#include "editors/compiler/brains/script_tokens.h"
#include "editors/compiler/project/property_check.h"
#include "runtime/systems/nodes/find_spot.h"

namespace skulk {

namespace {

const nodes::FindSpot find_spot_type;

std::string name_of_parameter(const Element& parameter) {
  return std::string(trim(parameter[query_parameter_type.name]));
}

class QueryCompiler {
 public:
  QueryCompiler(BrainBuilder& builder, Handle query, Index scope, Handle caller)
      : builder_(builder), project_(builder.project), query_(query), scope_(scope), caller_(caller) {}

  QueryDef compile() {
    QueryDef def{project_.document_of(query_).path, project_[query_][query_type.pick]};
    for (const Handle row : rows_of_query(project_, query_)) def.steps.push_back(compile_row(project_[row]));
    return def;
  }

  bool lacks_a_value = false;

 private:
  /// Anew at each use, so that no operation has two parents.
  bool compile_parameter(std::string_view name, CompiledScript& value) {
    const std::vector<Handle> all = children_of(project_, query_, query_parameter_type);
    const auto found =
        std::ranges::find(all, name, [&](Handle each) { return name_of_parameter(project_[each]); });
    if (found == all.end()) return false;
    const bool is_given = caller_ != Handle::none && project_[caller_].text(name);
    const Handle giver = is_given ? caller_ : *found;
    const std::string attribute(is_given ? name : query_parameter_type.initial.name);
    const std::string_view text = trim(project_[giver].text(attribute).value_or(""));
    value = {builder_.code.constant(Value::of_number(0))};
    if (text.empty()) {
      lacks_a_value = true;
      if (caller_ != Handle::none)
        builder_.report.error(caller_, "its query's parameter {} has no default; give it a value",
                              in_quotes(name));
      return true;
    }
    // A place takes a key, an expression, an id or coordinates, but only a script takes a number too.
    const auto key = braced_key(text);
    const bool is_script = key || text.starts_with('=') || text == "self" || text == "true" ||
                           text == "false" || parse_number(text);
    const ScriptSite site = builder_.site(scope_, giver, attribute);
    auto compiled = is_script ? compile_script(key ? *key : text.substr(text.starts_with('=') ? 1 : 0), site)
                              : compile_port(find_spot_type.target, text, site);
    if (compiled && !is_script)
      compiled->gives = compiled->places.empty() ? ValueKind::vector : ValueKind::text;
    if (take(giver, attribute, find_spot_type.target, compiled) != no_index)
      value = {compiled->op, compiled->gives};
    return true;
  }

  Index take(Handle element, std::string_view attribute, const PropertyDecl& property,
             const Result<CompiledScript>& compiled) {
    if (compiled && !compiled->has_effect) return builder_.take(element, property, *compiled);
    builder_.report.error(element, "{}: {}", attribute,
                          compiled ? "a query must change nothing; compare with ==" : compiled.error());
    return no_index;
  }

  Index code_for(const Element& row, const PropertyDecl& property, std::string_view text) {
    ScriptSite site = builder_.site(scope_, row.handle, property.name);
    site.parameter = [this](std::string_view name, CompiledScript& value) {
      return compile_parameter(name, value);
    };
    return take(row.handle, property.name, property, compile_port(property, text, site));
  }

  /// A number that is worked out in Play leaves its default in `fixed`, from which the cost is guessed.
  template <class Number>
  void read(const Element& row, const Number& property, float& fixed, OptionalRef<Op>& code) {
    fixed = static_cast<float>(row[property]);
    const std::string_view text = row.text(property.name).value_or("");
    if (braced_key(text) || port_expression(property, text)) code = code_for(row, property, text);
  }

  void read_origin(const Element& row, const prop::Place& property, QueryStep& step) {
    const std::string_view text = row.text(property.name).value_or(property.facts.default_value);
    const std::vector<std::string_view>& words = property.facts.choices;
    step.origin = static_cast<QueryOrigin>(std::ranges::find(words, lower_case(trim(text))) - words.begin());
    if (step.origin == QueryOrigin::expression) step.origin_code = code_for(row, property, text);
  }

  QueryStep compile_row(const Element& row) {
    const TypeDecl* type = project_.type_of(row.handle);
    const std::vector<const TypeDecl*>& kinds = query_type.facts.children;
    QueryStep step{.kind = static_cast<QueryStepKind>(std::ranges::find(kinds, type) - kinds.begin())};
    if (const auto* origin = type->find<prop::Place>()) read_origin(row, *origin, step);
    if (const auto* generator = dynamic_cast<const GeneratorType*>(type))
      read(row, generator->radius, step.most, step.most_code);
    if (const auto* filter = dynamic_cast<const FilterType*>(type)) step.is_wanted = row[filter->action];
    if (type == &ring_type) read(row, ring_type.count, step.amount, step.amount_code);
    if (type == &grid_type) read(row, grid_type.spacing, step.amount, step.amount_code);
    if (type == &tagged_spots_type) step.name = row[tagged_spots_type.tag];
    if (type == &reachable_type) read(row, reachable_type.max, step.most, step.most_code);
    if (type == &visible_type) step.stance = row[visible_type.stance];
    if (type == &inside_type)
      step.name = builder_.code.definitions().texts[builder_.code.text(row[inside_type.zone])].text;
    if (type == &within_type) read(row, within_type.min, step.least, step.least_code);
    if (type == &within_type) read(row, within_type.max, step.most, step.most_code);
    if (type == &shielded_type) step.amount = row[shielded_type.to_fire] ? 1 : 0;
    if (type == &query_test_type)
      step.script = code_for(row, query_test_type.condition, row[query_test_type.condition]);
    if (type != &score_type) return step;
    step.measure = row[score_type.by];
    read(row, score_type.weight, step.amount, step.amount_code);
    if (row.given(score_type.curve)) step.curve = Curve::parse(row[score_type.curve]).value_or(Curve());
    if (step.measure == QueryMeasure::script)
      step.script = code_for(row, score_type.value, row[score_type.value]);
    return step;
  }

  BrainBuilder& builder_;
  const Project& project_;
  Handle query_;
  Index scope_;
  Handle caller_;
};

void check_parameters(Report& report, Handle query) {
  std::set<std::string> names;
  for (const Handle parameter : children_of(report.project, query, query_parameter_type)) {
    const std::string name = name_of_parameter(report.project[parameter]);
    const auto tokens = tokenise(name);
    if (!tokens || tokens->size() != 2 || tokens->front().kind != TokenKind::name || name.starts_with('_') ||
        name.starts_with('@'))
      report.error(parameter,
                   "{} cannot name a parameter; start with a letter, and use letters, digits and _",
                   in_quotes(name));
    if (find_spot_type.find(name) != nullptr || name == "self" || name == "ID" || !names.insert(name).second)
      report.error(parameter, "the name {} is taken; choose another", in_quotes(name));
  }
}

/// A word that is no context is an object's id, which some level must have.
void check_context(Report& report, const Element& row, const prop::Place& property) {
  const std::string word(trim(row[property]));
  if (braced_key(word) || port_expression(property, word) || parse_numbers(word) ||
      word.find('#') != std::string::npos || std::ranges::count(property.facts.choices, lower_case(word)) > 0)
    return;
  const Project& project = report.project;
  for (const Document& level : project.documents()) {
    if (level.kind == DocumentKind::level && !level.error &&
        IdIndex(project, objects_of(project, level.root())).find(word) != Handle::none)
      return;
  }
  report.error(row.handle, "{}: {} is no context, and no level has an object of that id; {}", property.name,
               in_quotes(word),
               suggest(word, property.facts.choices, "write a key or a parameter in braces"));
}

void check_rows(Report& report, Handle query, const QueryDef& def) {
  const std::vector<Handle> rows = rows_of_query(report.project, query);
  const auto has = [&](QueryStepKind kind) {
    return std::ranges::count(def.steps, kind, &QueryStep::kind) > 0;
  };
  double points = 0;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const QueryStep& step = def.steps[index];
    const Element& row = report.project[rows[index]];
    if (const auto* origin = report.project.type_of(row.handle)->find<prop::Place>())
      check_context(report, row, *origin);
    if (step.kind == QueryStepKind::shielded && !has(QueryStepKind::cover))
      report.warning(row.handle, "only cover points can pass it, and the query has none; add Cover points");
    if (step.kind == QueryStepKind::score && step.measure != QueryMeasure::script &&
        row.given(score_type.value))
      report.warning(row.handle, "its value is not used; set By to script");
    if (step.least_code != no_index || step.most_code != no_index || step.amount_code != no_index) continue;
    if (step.least > step.most)
      report.warning(row.handle, "min is above max, so no point can pass; lower it");
    const bool was_within = points <= max_query_points;
    points += step.kind == QueryStepKind::ring   ? step.amount
              : step.kind == QueryStepKind::grid ? std::numbers::pi * squared(step.most / step.amount)
                                                 : 0;
    if (was_within && points > max_query_points)
      report.error(
          row.handle,
          "the query would have about {:.0f} points, and can have {}; use fewer, or space them further apart",
          points, max_query_points);
  }
  if (std::ranges::none_of(def.steps, &QueryStep::generates))
    report.warning(query,
                   "it has no points to choose among; add a ring, a grid, tagged markers or cover points");
}

}  // namespace

std::vector<Handle> rows_of_query(const Project& project, Handle query) {
  std::vector<Handle> rows;
  std::ranges::copy_if(project[query].children, std::back_inserter(rows), [&](Handle row) {
    return dynamic_cast<const QueryStepType*>(project.type_of(row)) != nullptr;
  });
  return rows;
}

Handle query_run_by(const Project& project, Handle node) {
  const Document* file = dynamic_cast<const nodes::FindSpot*>(project.type_of(node)) != nullptr
                             ? project.document(project[node][find_spot_type.query])
                             : nullptr;
  return file != nullptr && file->kind == DocumentKind::query && !file->error ? file->root() : Handle::none;
}

QueryDef compile_query(BrainBuilder& builder, Handle query, Index scope, Handle caller) {
  return QueryCompiler(builder, query, scope, caller).compile();
}

bool has_code(const QueryDef& query) {
  return std::ranges::any_of(query.steps,
                             [](const QueryStep& step) { return std::ranges::min(step.code()) != no_index; });
}

void add_scripted_queries(BrainBuilder& builder, Index node) {
  // The rules have reported their mistakes.
  Report unheard(builder.project);
  for (const Document& document : builder.project.documents()) {
    if (document.kind != DocumentKind::query || document.error) continue;
    if (auto query = compile_shared_query(unheard, document.root(), builder.code); query && has_code(*query))
      builder.brain.queries.push_back({node, std::move(*query)});
  }
}

std::optional<QueryDef> compile_shared_query(Report& report, Handle query, CodeBuilder& code) {
  check_element(report, query, {});
  check_parameters(report, query);
  const BrainOptions options;
  BrainBuilder builder(report, options, code);
  QueryCompiler compiler(builder, query, Blackboard::outermost, Handle::none);
  QueryDef def = compiler.compile();
  check_rows(report, query, def);
  return compiler.lacks_a_value || !builder.sources.keys.keys.empty() ? std::nullopt
                                                                      : std::optional(std::move(def));
}

}  // namespace skulk
