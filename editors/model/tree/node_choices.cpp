#include "editors/model/tree/node_choices.h"

#include <algorithm>

#include "editors/compiler/project/node_text.h"

namespace skulk {

namespace {

std::optional<NodeKind> kind_named(std::string_view tag) {
  for (const NodeKind kind :
       {NodeKind::control, NodeKind::decorator, NodeKind::action, NodeKind::condition}) {
    if (name_of(kind) == tag) return kind;
  }
  return std::nullopt;
}

void add_port_model(Transaction& edit, Handle model, const PropertyDecl& port) {
  const Handle entry =
      edit.insert(model, Transaction::at_end,
                  (port.kind == PropertyKind::output ? output_port_type : input_port_type).facts.tag);
  edit.set_text(entry, input_port_type.name.name, port.name);
  if (!port.facts.default_value.empty())
    edit.set_text(entry, input_port_type.initial.name, port.facts.default_value);
}

}  // namespace

std::string NodeChoice::help(const Project& project) const {
  if (type != nullptr) return std::string(type->facts.help);
  if (is_games)
    return fmt::format(
        "Your game runs this node. In the editor it gives its stand-in result. Its model is in {}.",
        project.document_of(source).path);
  return fmt::format("{} in {}.",
                     kind == NodeKind::subtree ? "Runs this tree, which is"
                                               : "Skulk keeps this node but cannot play it. Its model is",
                     project.document_of(source).path);
}

std::string_view NodeChoice::name_in_unreal() const {
  if (type == nullptr) return "";
  return id == "Sleep" ? "Wait" : id == "Fallback" ? "Selector" : "";
}

std::string NodeChoice::search_words(const Project& project) const {
  static const std::map<std::string_view, std::string_view> other_names{
      {"Chase", "pursue hunt follow seek"},
      {"Claim", "token slot reserve take turns"},
      {"Cooldown", "rate limit"},
      {"Despawn", "destroy remove vanish"},
      {"Emit", "shout alarm noise broadcast stimulus"},
      {"Facing", "turn rotate aim strafe"},
      {"Fallback", "selector or"},
      {"FindSpot", "EQS environment query flee escape run away hide flank"},
      {"FireWeapon", "shoot attack gun rifle bow grenade throw suppress"},
      {"FollowRoute", "patrol waypoints"},
      {"Inverter", "not negate"},
      {"KeepFormation", "follow escort companion squad"},
      {"KeepRunningUntilFailure", "loop while"},
      {"MoveTo", "go walk run navigate"},
      {"Peek", "lean cover"},
      {"PlayClip", "animation montage"},
      {"PlaySound", "audio"},
      {"Priority", "selector observer abort"},
      {"Repeat", "loop"},
      {"Revive", "heal medic rescue"},
      {"Say", "speak talk bark dialogue"},
      {"Script", "set variable blackboard code"},
      {"ScriptCondition", "if test check compare"},
      {"SearchArea", "investigate sweep hunt"},
      {"Sequence", "and"},
      {"Sleep", "wait delay idle pause"},
      {"Strike", "attack melee damage hit"},
      {"TakeCover", "hide behind crouch duck"},
      {"Timeout", "time limit"},
      {"Use", "interact open door pick up smart object"},
      {"UtilityChoice", "score utility selector"},
      {"Wander", "roam random walk"},
      {"WeightedChoice", "random probability selector"},
      {"When", "if condition guard blackboard decorator"}};
  const auto names = type != nullptr ? other_names.find(id) : other_names.end();
  return fmt::format("{} {}", help(project), names != other_names.end() ? names->second : "");
}

std::vector<NodeChoice> node_choices(const Project& project, const NodeLibrary& library, Handle tree) {
  std::vector<NodeChoice> choices;
  for (const auto& type : library.types()) {
    if (type->kind != NodeKind::subtree) choices.emplace_back(*type);
  }
  if (tree != Handle::none) {
    const Document& file = project.document_of(tree);
    TreeCatalogue catalogue(project, file);
    for (const auto& [id, model] : games_models(project)) {
      if (std::ranges::count(TreeCatalogue(project, project.document_of(model)).files, &file) == 0)
        catalogue.models.emplace(id, model);
    }
    for (const auto& [id, model] : catalogue.models) {
      if (const auto kind = kind_named(project[model].tag);
          kind && !id.empty() && library.find(id) == nullptr)
        choices.emplace_back(id, *kind, model).is_games = is_games_model(project, model);
    }
    for (const Document& other : project.documents()) {
      if (other.kind != DocumentKind::tree || other.error ||
          std::ranges::count(TreeCatalogue(project, other).files, &file) > 0)
        continue;
      for (const Handle each : children_of(project, other.root(), tree_type))
        catalogue.trees.emplace(id_of(project, each), each);
    }
    for (const auto& [id, each] : catalogue.trees) {
      if (each != tree && !id.empty()) choices.emplace_back(id, NodeKind::subtree, each);
    }
  }
  std::ranges::sort(choices, {}, [](const NodeChoice& choice) { return std::tie(choice.kind, choice.id); });
  return choices;
}

NodeKind kind_of_node(const Project& project, const TreeCatalogue& catalogue, Handle node) {
  if (const auto* type = dynamic_cast<const NodeType*>(project.type_of(node))) return type->kind;
  const Element& element = project[node];
  const Handle model = catalogue.model(node_id(element));
  return kind_named(model != Handle::none ? project[model].tag : element.tag)
      .value_or(element.children.empty() ? NodeKind::action : NodeKind::control);
}

Handle ensure_model(Transaction& edit, const Document& file, std::string_view tag, const std::string& id) {
  const Project& project = edit.project();
  if (const Handle known = TreeCatalogue(project, file).model(id); known != Handle::none) return known;
  const std::vector<Handle> lists = children_of(project, file.root(), node_models_type);
  const Handle list = lists.empty()
                          ? edit.insert(file.root(), Transaction::at_end, node_models_type.facts.tag)
                          : lists.front();
  const Handle model = edit.insert(list, Transaction::at_end, tag);
  edit.set_text(model, action_model_type.id.name, id);
  return model;
}

void introduce(Transaction& edit, const Document& file, const NodeChoice& choice) {
  const Project& project = edit.project();
  const TreeCatalogue catalogue(project, file);
  if (choice.source != Handle::none &&
      (choice.kind == NodeKind::subtree ? catalogue.tree(choice.id) : catalogue.model(choice.id)) ==
          Handle::none)
    edit.set_text(edit.insert(file.root(), 0, include_type.facts.tag), include_type.path.name,
                  path_from(file, project.document_of(choice.source)));
  if (choice.type == nullptr || choice.type->is_stock || catalogue.model(choice.id) != Handle::none) return;
  const Handle model = ensure_model(edit, file, name_of(choice.kind), choice.id);
  for (const PropertyDecl* port : choice.type->properties()) {
    if (!choice.type->is_common(*port)) add_port_model(edit, model, *port);
  }
}

}  // namespace skulk
