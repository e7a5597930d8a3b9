#include "runtime/pack/shared_brain.h"

#include <unordered_map>

#include "runtime/data/state/reference_visitor.h"
#include "runtime/world/node_library.h"

namespace skulk {
namespace {

void visit_brain(SharedBrain& shared, ReferenceVisitor& visitor) {
  visitor(shared.brain);
  shared.slot_ports.resize(shared.brain.ports.size());
  for (std::size_t port = 0; port < shared.slot_ports.size(); ++port) {
    if (shared.slot_ports[port] == 0) visitor(AsRef<OptionalRef<Op>>{shared.brain.ports[port]});
  }
}

/// Copies what a brain refers to out of its level, and numbers that in the order of first use.
class BrainExtractor final : public ReferenceVisitor {
 public:
  BrainExtractor(const Definitions& level, SharedBrain& shared)
      : ReferenceVisitor({&level}), level_(level), shared_(shared) {}

 private:
  Index follow(const Table& table, Index row) override {
    if (&table == &table_of<Op>) return copy(table, row, level_.code[row], shared_.code);
    if (&table == &table_of<Value>) return copy(table, row, level_.constants[row], shared_.constants);
    if (&table == &table_of<InternedName>) return copy(table, row, level_.texts[row].text, shared_.texts);
    if (&table == &table_of<row::NodeTag>)
      return copy(table, row, level_.node_types[row], shared_.node_types);
    if (&table == &table_of<row::Function>) return copy(table, row, level_.functions[row], shared_.functions);
    return row;
  }

  /// What it refers to goes first, so operands still come before their operations.
  template <class Row>
  Index copy(const Table& table, Index row, Row value, std::vector<Row>& own) {
    if (const auto found = copied_[&table].find(row); found != copied_[&table].end()) return found->second;
    (*this)(value);
    own.push_back(std::move(value));
    return copied_[&table][row] = size_of(own) - 1;
  }

  const Definitions& level_;
  SharedBrain& shared_;
  std::unordered_map<const Table*, std::unordered_map<Index, Index>> copied_;
};

using Places = std::unordered_map<std::string_view, Index>;

template <class Rows, class Name = std::identity>
Places places_of(const Rows& rows, Name name = {}) {
  Places places;
  for (Index row = 0; row < rows.size(); ++row) places.emplace(std::invoke(name, rows[row]), row);
  return places;
}

/// The reverse. What a forged brain names in vain gets an index that validation refuses.
class BrainInserter final : public ReferenceVisitor {
 public:
  explicit BrainInserter(Definitions& level)
      : ReferenceVisitor({&level}),
        level_(level),
        texts_(places_of(level.texts, &InternedName::text)),
        node_types_(places_of(level.node_types)),
        functions_(places_of(level.functions)) {}

  void insert(SharedBrain& shared) {
    shared_ = &shared;
    visit_brain(shared, *this);
    (*this)(shared.code);
    (*this)(shared.constants);
    level_.code.insert(level_.code.end(), shared.code.begin(), shared.code.end());
    level_.constants.insert(level_.constants.end(), shared.constants.begin(), shared.constants.end());
    level_.brains.push_back(std::move(shared.brain));
  }

 private:
  Index follow(const Table& table, Index row) override {
    constexpr Index astray = no_index - 1;
    const auto by_name = [&](const std::vector<std::string>& names, const Places& places) {
      const auto found = row < names.size() ? places.find(names[row]) : places.end();
      return found == places.end() ? astray : found->second;
    };
    if (&table == &table_of<Op>) return row < shared_->code.size() ? size_of(level_.code) + row : astray;
    if (&table == &table_of<Value>)
      return row < shared_->constants.size() ? size_of(level_.constants) + row : astray;
    if (&table == &table_of<InternedName>) return by_name(shared_->texts, texts_);
    if (&table == &table_of<row::NodeTag>) return by_name(shared_->node_types, node_types_);
    if (&table == &table_of<row::Function>) return by_name(shared_->functions, functions_);
    return std::min(row, astray);
  }

  Definitions& level_;
  Places texts_;
  Places node_types_;
  Places functions_;
  const SharedBrain* shared_ = nullptr;
};

}  // namespace

SharedBrain SharedBrain::of(const BrainDef& brain, const Definitions& level, const NodeLibrary& library) {
  SharedBrain shared{brain, std::vector<std::uint8_t>(brain.ports.size(), 1)};
  for (const NodeDef& node : brain.nodes) {
    for (const PropertyDecl* port : library.find_compiled(level.node_types[node.type])->properties())
      shared.slot_ports[node.first_port + port->index] = is_slot(*port) ? 1 : 0;
  }
  BrainExtractor extractor(level, shared);
  visit_brain(shared, extractor);
  return shared;
}

void add_shared_brains(std::vector<SharedBrain> brains, Definitions& level) {
  BrainInserter inserter(level);
  for (SharedBrain& brain : brains) inserter.insert(brain);
}

}  // namespace skulk
