#include <algorithm>

#include "core/assets/behaviour_lookup.h"
#include "core/assets/query_types.h"
#include "editors/compiler/brains/brain_builder.h"
#include "editors/compiler/brains/graph_check.h"
#include "editors/compiler/brains/port_compiler.h"
#include "editors/compiler/brains/query_compiler.h"
#include "editors/compiler/brains/tree_conversion.h"
#include "editors/compiler/project/property_check.h"
#include "runtime/systems/nodes/find_spot.h"
#include "runtime/systems/nodes/gates.h"
#include "runtime/systems/nodes/hosted.h"
#include "runtime/systems/nodes/stub.h"

namespace skulk {

namespace {

const nodes::Stub stub_type;
const nodes::Hosted hosted_type;

/// BehaviorTree.CPP keeps any other attribute aside.
bool could_be_port(std::string_view name) {
  return name != "name" && name != "ID" && std::isalpha(static_cast<unsigned char>(name[0])) != 0 &&
         name.find(':') == std::string_view::npos;
}

class TreeCompiler {
 public:
  TreeCompiler(BrainBuilder& builder, const Document& file)
      : builder_(builder),
        report_(builder.report),
        project_(builder.project),
        brain_(builder.brain),
        sources_(builder.sources),
        keys_(sources_.keys),
        file_(file),
        catalogue_(project_, file) {}

  Index compile(Handle tree) {
    for (const Document* each : catalogue_.files) check_includes(report_, *each, catalogue_);
    for (const Handle key : declared_keys(project_, tree)) declare_with_default(Blackboard::outermost, key);
    root_ = size_of(brain_.nodes);
    outer_tree_ = tree;
    sources_.outermost_graphs.push_back(tree);
    if (!add_top_of(tree, Blackboard::outermost, 0)) return no_index;
    // Breadth first, which lays siblings side by side.
    for (Index index = root_; index < sources_.parts.size(); ++index) compile_node(index);
    return root_;
  }

 private:
  void add_part(Handle element, Index scope, int depth) {
    sources_.parts.push_back(element);
    sources_.scopes.push_back(scope);
    depths_.push_back(depth);
  }

  bool add_top_of(Handle tree, Index scope, int depth) {
    const std::vector<Handle>& top = project_[tree].children;
    if (std::ranges::count(sources_.graphs, tree) == 0) check_reachable_nodes(report_, tree);
    builder_.note_graph(tree);
    if (top.empty()) report_.error(tree, "the tree is empty; add a node");
    if (top.size() > 1) report_.error(top[1], "a tree has only one top node; put them all under a Sequence");
    if (!top.empty()) add_part(top[0], scope, depth);
    return !top.empty();
  }

  void declare_with_default(Index scope, Handle declaration) {
    const Blackboard::Name& name = builder_.declare(scope, declaration);
    KeyDef& key = keys_.keys[name.slot];
    const Attribute* text = project_[declaration].attribute(inout_port_type.initial.name);
    if (text == nullptr || !name.is_own || braced_key(text->value) || key.initial.kind != ValueKind::unset)
      return;
    if (trim(text->value).empty() && key.type != KeyType::text && key.type != KeyType::list) return;
    const auto value = parse_key_value(key.type, text->value, builder_.code);
    if (value) {
      key.initial = *value;
    } else {
      report_.error(declaration, "default: {}", value.error());
    }
  }

  void compile_node(Index index) {
    const Element& element = project_[sources_.parts[index]];
    const auto* type = dynamic_cast<const NodeType*>(project_.type_of(element.handle));
    const std::string id(node_id(element));
    brain_.nodes.push_back({.first_child = size_of(sources_.parts)});
    brain_.node_names.emplace_back(element.text("name").value_or(""));

    const Stubs* stubs = builder_.options.stubs;
    if (type == nullptr || type->needs_level) {
      const Handle model = catalogue_.model(id);
      sources_.needed_stubs[id] =
          element.tag == "Condition" || (model != Handle::none && project_[model].tag == "Condition");
    }
    if (stubs != nullptr && stubs->contains(id)) {
      compile_stub(index, element, stubs->at(id));
      return;
    }
    for (const Handle child : element.children)
      add_part(child, sources_.scopes[index], depths_[index - root_] + 1);
    brain_.nodes[index].child_count = size_of(element.children);
    if (const Handle model = catalogue_.model(id);
        type == nullptr && stubs == nullptr && is_games_model(project_, model))
      return compile_hosted(index, element, model);
    if (type == nullptr) {
      report_unknown(element, id);
      note_foreign_ports(sources_.scopes[index], element);
      begin_node(brain_, index, stub_type, builder_.code);
      compile_ports(index, element, stub_type);
      return;
    }
    if (stubs != nullptr && type->needs_level)
      report_.error(element.handle, "it needs a level, which a dry run lacks; stub it, as in --stub {}=RS",
                    id);
    begin_node(brain_, index, *type, builder_.code);
    builder_.makes_texts = builder_.makes_texts || type->makes_texts;
    check_children(element, *type);
    compile_ports(index, element, *type);
    if (const auto* call = dynamic_cast<const nodes::SubTree*>(type)) {
      expand(index, element, *call);
      return;
    }
    std::vector<std::string> parameters;
    if (const Handle query = query_run_by(project_, element.handle); query != Handle::none) {
      brain_.queries.push_back(
          {index, compile_query(builder_, query, sources_.scopes[index], element.handle)});
      for (const Handle each : children_of(project_, query, query_parameter_type))
        parameters.emplace_back(trim(project_[each][query_parameter_type.name]));
    } else if (const auto* finder = dynamic_cast<const nodes::FindSpot*>(type);
               finder != nullptr && project_.document(element[finder->query]) == nullptr) {
      add_scripted_queries(builder_, index);
    }
    check_attributes(element, *type, parameters);
  }

  void compile_hosted(Index index, const Element& element, Handle model) {
    begin_node(brain_, index, hosted_type, builder_.code);
    check_children(element, hosted_type);
    compile_ports(index, element, hosted_type);
    note_foreign_ports(sources_.scopes[index], element);
    brain_.host_nodes.push_back(compile_host_node(builder_, index, model));
  }

  void report_unknown(const Element& element, std::string_view id) {
    if (const auto models = games_models(project_);
        builder_.options.stubs == nullptr && models.contains(std::string(id)))
      return builder_.unplayable(element.handle,
                                 fmt::format("the model of this node is in {}; include that file",
                                             project_.document_of(models.at(std::string(id))).path));
    const std::string advice =
        is_version_3_node(id) ? "it is from version 3, so convert the file"
        : builder_.options.stubs != nullptr
            ? suggest(id, project_.node_tags(), fmt::format("stub it, as in --stub {}=RS", id))
            : suggest(id, project_.node_tags(),
                      "replace it, or declare it in a TreeNodesModel for your game to run");
    builder_.unplayable(element.handle,
                        "Skulk does not know this node, so it keeps it but cannot play the tree; " + advice);
  }

  void compile_stub(Index index, const Element& element, std::span<const Status> results) {
    builder_.has_gaps = true;
    begin_node(brain_, index, stub_type, builder_.code);
    NodeDef& node = brain_.nodes[index];
    const std::string id(node_id(element));
    if (!builder_.stub_memory.contains(id))
      builder_.stub_memory[id] = reserve_memory(brain_, sizeof(nodes::Stub::Memory));
    node.memory = builder_.stub_memory[id];
    compile_ports(index, element, stub_type);
    std::string cycle;
    for (const Status result : results) cycle += static_cast<char>(result);
    brain_.ports[node.first_port + stub_type.results.index] =
        builder_.code.constant(Value::of_text(builder_.code.text(cycle)));
    note_foreign_ports(sources_.scopes[index], element);
  }

  void note_foreign_ports(Index scope, const Element& element) {
    const Handle model = catalogue_.model(node_id(element));
    std::vector<std::string_view> ports;
    for (const Handle port : model == Handle::none ? std::vector<Handle>() : project_[model].children)
      ports.push_back(project_[port].text("name").value_or(""));
    for (const Attribute& attribute : element.attributes) {
      if (!could_be_port(attribute.name)) continue;
      const auto port = std::ranges::find(ports, attribute.name);
      if (model != Handle::none && port == ports.end())
        report_.warning(element.handle, "its model has no port {}; {}", in_quotes(attribute.name),
                        suggest(attribute.name, ports, "remove it"));
      const bool writes =
          port != ports.end() &&
          project_[project_[model].children[port - ports.begin()]].tag != input_port_type.facts.tag;
      if (const auto key = braced_key(attribute.value))
        keys_.use(scope, key == "=" ? attribute.name : *key,
                  {element.handle, attribute.name, writes ? KeyUse::Kind::creates : KeyUse::Kind::reads});
    }
  }

  void check_children(const Element& element, const NodeType& type) {
    const auto [least, most] = type.arity;
    const std::size_t count = element.children.size();
    if (count >= least && count <= most) return;
    if (count == 0 && least == 1) {
      report_.error(element.handle, "it has no child; add one");
      return;
    }
    const std::string wanted = most == 0             ? "no children"
                               : most == 1           ? "one child"
                               : most == least       ? fmt::format("{} children", most)
                               : most == Arity::many ? fmt::format("at least {} children", least)
                                                     : fmt::format("{} or {} children", least, most);
    report_.error(element.handle, "it takes {}, and has {}; {}", wanted, count,
                  count < least ? "add more" : "put them under a Sequence");
  }

  void check_attributes(const Element& element, const NodeType& type,
                        std::span<const std::string> parameters) {
    std::vector<std::string_view> known = property_names(type);
    known.insert(known.end(), parameters.begin(), parameters.end());
    for (const Attribute& attribute : element.attributes) {
      const std::string& name = attribute.name;
      if (std::ranges::count(known, name) > 0 ||
          !(could_be_port(name) || (name == "ID" && element.tag == type.facts.tag)))
        continue;
      report_.error(
          element.handle, "it has no port {}; {}", in_quotes(name),
          is_version_3(project_, project_.document_of(element.handle)) && name.ends_with("threshold")
              ? "it is from version 3, so convert the file"
              : suggest(name, known, "remove it"));
    }
  }

  void compile_ports(Index index, const Element& element, const NodeType& type) {
    for (const PropertyDecl* port : type.properties()) {
      if (port == &type.name || port == &type.description || port == &stub_type.results) continue;
      const Index compiled = compile_node_port(sources_.scopes[index], element, *port);
      NodeDef& node = brain_.nodes[index];
      brain_.ports[node.first_port + port->index] = compiled;
      if (compiled != no_index && type.is_common(*port)) node.has_conditions = 1;
    }
  }

  Index compile_node_port(Index scope, const Element& element, const PropertyDecl& port) {
    const auto given = element.text(port.name);
    if (!given && port.facts.required)
      report_.error(element.handle, "{} is missing; fill it in", in_quotes(port.name));
    if (!given && (port.facts.default_value.empty() || port.facts.required)) return no_index;
    const std::string_view text = given.value_or(port.facts.default_value);
    const auto compiled = compile_port(port, text, builder_.site(scope, element.handle, port.name));
    if (!compiled) {
      builder_.has_gaps = true;
      report_.add(is_computed_in_play(port, text) ? builder_.options.unplayable : Severity::error,
                  element.handle, fmt::format("{}: {}", port.name, compiled.error()));
      return no_index;
    }
    if (port.facts.of == "children" &&
        parse_number(trim(text)).value_or(0) >
            static_cast<double>(std::max<std::size_t>(element.children.size(), 1)))
      report_.error(element.handle, "{} is {}, and it has only {} under it; lower it", port.name, trim(text),
                    counted(element.children.size(), "node"));
    return builder_.take(element.handle, port, *compiled);
  }

  /// The chain of calls that leads back to this tree, if there is one.
  [[nodiscard]] std::string recursion_to(Handle tree, Index scope) const {
    std::vector<Handle> callers;
    for (; scope != no_index && (callers.empty() || callers.back() != tree);
         scope = keys_.scopes[scope].parent)
      callers.push_back(scope == Blackboard::outermost ? outer_tree_ : keys_.scopes[scope].tree);
    if (callers.empty() || callers.back() != tree) return "";
    std::string chain = id_of(project_, tree);
    for (const Handle caller : callers) chain = fmt::format("{} → {}", id_of(project_, caller), chain);
    return chain;
  }

  void report_missing_tree(const Element& call, const std::string& id) {
    std::vector<std::string_view> ids;
    for (const auto& [known, tree] : catalogue_.trees) ids.emplace_back(known);
    // A file that names no main tree may be one of several that a program loads together.
    const bool stands_alone = project_[file_.root()].text(tree_file_type.main_tree.name).has_value();
    builder_.has_gaps = true;
    report_.add(stands_alone ? Severity::error : builder_.options.unplayable, call.handle,
                fmt::format("there is no tree {}; {}", in_quotes(id),
                            suggest(id, ids, "add it, or include its file")));
  }

  void expand(Index index, const Element& call, const nodes::SubTree& type) {
    const std::string id = call[type.id];
    const Handle tree = catalogue_.tree(id);
    const Index outer = sources_.scopes[index];
    if (id.empty() || !call.children.empty()) return;
    if (tree == Handle::none) return report_missing_tree(call, id);
    if (const std::string chain = recursion_to(tree, outer); !chain.empty())
      return report_.error(call.handle, "the tree calls itself, by {}; use Repeat instead", chain);
    if (sources_.parts.size() > max_brain_nodes || depths_[index - root_] > max_brain_depth) {
      builder_.has_gaps = true;
      return report_.error(outer_tree_,
                           "with its subtrees it has more than {} nodes or {} levels; call fewer",
                           max_brain_nodes, max_brain_depth);
    }
    const Index scope = size_of(keys_.scopes);
    keys_.scopes.push_back(
        {outer, call[type.autoremap], tree, call.handle,
         fmt::format("{}{}/", keys_.scopes[outer].prefix, call.text("name").value_or(id))});
    for (const Attribute& attribute : call.attributes) {
      if (could_be_port(attribute.name)) map_port(scope, call, attribute.name, attribute.value);
    }
    apply_model(scope, call, tree);
    brain_.nodes[index].child_count = add_top_of(tree, scope, depths_[index - root_] + 1) ? 1 : 0;
  }

  void map_port(Index scope, const Element& call, const std::string& port, std::string_view text) {
    if (const auto key = braced_key(text)) {
      keys_.add_alias(scope, port,
                      keys_.use(keys_.scopes[scope].parent, key == "=" ? port : *key,
                                {call.handle, port, KeyUse::Kind::ties}));
    } else {
      const Index slot = keys_.add_own(scope, port).slot;
      keys_.keys[slot].initial = untyped_value(text, builder_.code);
    }
  }

  /// As in BehaviorTree.CPP, a tree that shares its caller's keys takes no defaults from its model.
  void apply_model(Index scope, const Element& call, Handle tree) {
    const auto [known, is_new] = declarations_.try_emplace(tree);
    if (is_new) known->second = declared_keys(project_, tree);
    for (const Handle port : known->second) {
      const std::string name = id_of(project_, port);
      const std::string_view fallback = project_[port].text(inout_port_type.initial.name).value_or("");
      const bool is_given = keys_.find(scope, name) != nullptr || keys_.scopes[scope].shares_keys;
      if (!is_given && braced_key(fallback))
        keys_.add_alias(
            scope, name,
            keys_.use(keys_.scopes[scope].parent, braced_key(fallback) == "=" ? name : *braced_key(fallback),
                      {port, "default", KeyUse::Kind::ties}));
      declare_with_default(scope, port);
      const Blackboard::Name& declared = keys_.name(scope, name);
      if (!declared.is_own || call.attribute(name) == nullptr ||
          keys_.keys[declared.slot].type == KeyType::any)
        continue;
      const auto value =
          parse_key_value(keys_.keys[declared.slot].type, call.attribute(name)->value, builder_.code);
      if (value) {
        keys_.keys[declared.slot].initial = *value;
      } else {
        report_.warning(call.handle, "{}: {}", name, value.error());
      }
    }
  }

  BrainBuilder& builder_;
  Report& report_;
  const Project& project_;
  BrainDef& brain_;
  BrainSources& sources_;
  Blackboard& keys_;
  const Document& file_;
  TreeCatalogue catalogue_;
  Handle outer_tree_ = Handle::none;
  Index root_ = 0;
  std::vector<int> depths_;  ///< For each node from the root on.
  std::map<Handle, std::vector<Handle>> declarations_;
};

}  // namespace

void begin_node(BrainDef& brain, Index index, const NodeType& type, CodeBuilder& code) {
  NodeDef& node = brain.nodes[index];
  node.type = code.node_type(type.facts.tag);
  node.first_port = size_of(brain.ports);
  node.memory = reserve_memory(brain, type.memory().bytes);
  brain.ports.resize(brain.ports.size() + type.properties().size(), no_index);
}

Index compile_tree(BrainBuilder& builder, Handle tree, const Document& file) {
  return TreeCompiler(builder, file).compile(tree);
}

}  // namespace skulk
