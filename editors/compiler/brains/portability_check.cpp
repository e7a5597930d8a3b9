#include "editors/compiler/brains/portability_check.h"

#include <set>

#include "core/assets/tree_types.h"
#include "editors/compiler/brains/script_tokens.h"
#include "runtime/systems/behaviour/node_type.h"

namespace skulk {
namespace {

bool is_portable_name(std::string_view name) {
  return !name.empty() && std::ranges::none_of(name, [](unsigned char letter) {
    return letter <= ' ' || letter == 127 ||
           std::string_view("<>&\"'/\\:*?|.").find(static_cast<char>(letter)) != std::string_view::npos;
  });
}

/// The first call, member or % in a script, which the library's language lacks.
std::optional<std::string_view> skulks_own_word_in(std::string_view script) {
  const std::vector<Token> tokens = tokenise(script).value_or(std::vector<Token>());
  const auto found = std::ranges::adjacent_find(tokens, [](const Token& word, const Token& next) {
    return (word.kind == TokenKind::symbol && word.spelling == "%") ||
           (word.kind == TokenKind::name && next.kind == TokenKind::symbol &&
            (next.spelling == "(" || next.spelling == "."));
  });
  return found == tokens.end() ? std::nullopt : std::optional(found->spelling);
}

class PortabilityCheck {
 public:
  PortabilityCheck(Report& report, const TreeCatalogue& catalogue)
      : report_(report), project_(report.project), catalogue_(catalogue) {}

  void check_file(Handle root) {
    const std::vector<Handle> lists = children_of(project_, root, node_models_type);
    if (lists.size() > 1) refuse(lists[1], "a second TreeNodesModel; move its entries into the first");
    for (const Handle list : lists) {
      for (const Handle model : project_[list].children) check_model(project_[model]);
    }
    for (const Handle tree : children_of(project_, root, tree_type)) {
      check_tree_id(project_[tree], project_[root].children.size() == 1);
      labels_.clear();
      for (const Handle node : project_[tree].children) check_node(project_[node], 1);
    }
  }

 private:
  template <class... Args>
  void refuse(Handle element, fmt::format_string<Args...> format, Args&&... args) {
    report_.warning(element, "BehaviorTree.CPP would not load {}",
                    fmt::format(format, std::forward<Args>(args)...));
  }

  void check_tree_id(const Element& tree, bool is_alone) {
    const std::string_view id = tree.text("ID").value_or("");
    const Handle model = catalogue_.model(id);
    if (id.empty()) {
      if (!is_alone) refuse(tree.handle, "a tree without an ID beside other elements; give it one");
    } else if (!is_portable_name(id)) {
      refuse(tree.handle, "a tree called {}; use letters, digits and _", in_quotes(id));
    } else if (id == "Root" || id == "root" || std::ranges::count(project_.node_tags(), id) > 0 ||
               (model != Handle::none && project_[model].tag != subtree_model_type.facts.tag)) {
      refuse(tree.handle, "a tree called {}, which is reserved or names a node; rename it", in_quotes(id));
    }
  }

  void check_model(const Element& model) {
    if (project_.type_of(model.handle) == nullptr) return;
    if (!model.text("ID")) refuse(model.handle, "a model without an ID; give it one");
    if (model.tag != subtree_model_type.facts.tag) return;
    for (const Handle port : model.children) {
      if (project_.type_of(port) == nullptr) continue;
      const std::string_view name = project_[port].text("name").value_or("");
      if (!is_portable_name(name) || std::isdigit(static_cast<unsigned char>(name[0])) != 0 ||
          name == "name" || name == "ID" || name == "_autoremap")
        refuse(port, "a key called {}; start with a letter, and use neither 'name' nor 'ID'",
               in_quotes(name));
    }
  }

  void check_call(const Element& call) {
    if (const auto label = call.text("name"); label && !labels_.emplace(*label).second)
      refuse(call.handle, "two subtrees labelled {} in one tree; rename one", in_quotes(*label));
    const Handle model = catalogue_.model(call.text("ID").value_or(""));
    const std::string shares = lower_case(call.text("_autoremap").value_or(""));
    if (model == Handle::none || shares == "true" || shares == "1") return;
    for (const Handle port : project_[model].children) {
      const std::string_view name = project_[port].text("name").value_or("");
      const Attribute* initial = project_[port].attribute("default");
      if (!name.empty() && call.attribute(name) == nullptr && (initial == nullptr || initial->value.empty()))
        refuse(call.handle, "it, since the port {} has no value and no default; give it one",
               in_quotes(name));
    }
  }

  void check_reactive_sequence(const Element& node) {
    std::size_t asynchronous = 0;
    for (const Handle child : node.children) {
      const Element& own = project_[child];
      if (own.tag != node_id(own))
        refuse(child, "<{} ID=\"{}\"> directly under a ReactiveSequence; write <{}>", own.tag, node_id(own),
               node_id(own));
      if (own.tag == "AsyncSequence" && ++asynchronous == 2)
        refuse(child, "a second AsyncSequence under one ReactiveSequence; use a Sequence");
    }
  }

  void check_port(const Element& node, const PropertyDecl& port, std::string_view text, bool is_stock) {
    if (port.kind == PropertyKind::script && project_.document(project_file) == nullptr) {
      if (const auto word = skulks_own_word_in(text))
        refuse(node.handle, "{}, since its scripts have no calls or members, and no %; use a node",
               in_quotes(*word));
    }
    if (!is_stock || (text.starts_with('{') && text.ends_with('}')) || !port.parse(text)) return;
    constexpr std::array<std::string_view, 8> flags{"0",    "1",     "true",  "True",
                                                    "TRUE", "false", "False", "FALSE"};
    if (port.kind == PropertyKind::flag && std::ranges::count(flags, text) == 0)
      refuse(node.handle, "{} for {}; write true or false", in_quotes(text), port.name);
    if (port.is_quantity() && std::string_view("-.0123456789").find(text[0]) == std::string_view::npos)
      refuse(node.handle, "{} for {}; write a plain number", in_quotes(text), port.name);
  }

  void check_node(const Element& node, int depth) {
    constexpr int deepest = 256;
    if (depth == deepest) return refuse(node.handle, "nodes {} deep; move some into a subtree", deepest);
    if (const std::string_view id = node_id(node); !id.empty() && (!is_portable_name(id) || id == "Root"))
      refuse(node.handle, "a node called {}; use letters, digits and _", in_quotes(id));
    if (node.tag == "SubTree") check_call(node);
    if (node_id(node) == "ReactiveSequence") check_reactive_sequence(node);
    if (const auto* type = dynamic_cast<const NodeType*>(project_.type_of(node.handle))) {
      for (const PropertyDecl* port : type->properties()) {
        if (const auto text = node.text(port->name)) check_port(node, *port, *text, type->is_stock);
      }
    }
    for (const Handle child : node.children) check_node(project_[child], depth + 1);
  }

  Report& report_;
  const Project& project_;
  const TreeCatalogue& catalogue_;
  std::set<std::string_view> labels_;  ///< Of the subtree calls in the tree that is being checked.
};

}  // namespace

void check_portability(Report& report, const Document& file, const TreeCatalogue& catalogue) {
  PortabilityCheck(report, catalogue).check_file(file.root());
}

}  // namespace skulk
