#include "editors/compiler/brains/script_compiler.h"

#include <algorithm>

#include "core/base/text.h"
#include "editors/compiler/brains/script_tokens.h"
#include "runtime/systems/behaviour/functions.h"
#include "runtime/world/function_library.h"

namespace skulk {
namespace {

struct ScriptError {
  std::string message;
};

struct Operand {
  Index op = no_index;
  ValueKind kind = ValueKind::unset;  ///< Unset when only Play can tell.
  std::optional<std::string_view> literal_text;
  // These matter only for ECMAScript.
  bool is_truth = false;       ///< It is true or false, and no other number.
  bool only_as_truth = false;  ///< An && or || whose value would be an operand there.
  std::string_view bare_bits;  ///< Its outermost operator, if that is a bit operator outside any brackets.
};

struct Operator {
  std::string_view symbol;
  int binding = 0;
  OpCode code = OpCode::add;
  Relation relation = Relation::equal;
};

constexpr std::array operators{
    Operator{"||", 1, OpCode::logical_or},
    Operator{"&&", 2, OpCode::logical_and},
    Operator{"==", 3, OpCode::compare, Relation::equal},
    Operator{"!=", 3, OpCode::compare, Relation::unequal},
    Operator{"<", 3, OpCode::compare, Relation::less},
    Operator{">", 3, OpCode::compare, Relation::greater},
    Operator{"<=", 3, OpCode::compare, Relation::at_most},
    Operator{">=", 3, OpCode::compare, Relation::at_least},
    Operator{"|", 4, OpCode::bit_or},
    Operator{"^", 4, OpCode::bit_xor},
    Operator{"&", 5, OpCode::bit_and},
    Operator{"+", 6, OpCode::add},
    Operator{"-", 6, OpCode::subtract},
    Operator{"..", 6, OpCode::join},
    Operator{"*", 7, OpCode::multiply},
    Operator{"/", 7, OpCode::divide},
    Operator{"%", 7, OpCode::remainder},
};

const Operator* find_operator(const Token& token) {
  const auto found = std::ranges::find(operators, token.spelling, &Operator::symbol);
  return token.kind == TokenKind::symbol && found != operators.end() ? &*found : nullptr;
}

std::string_view noun_for_kind(ValueKind kind) {
  constexpr std::array<std::string_view, 6> nouns{"a value",  "a number", "a text",
                                                  "a vector", "an agent", "a list"};
  return nouns.at(static_cast<std::size_t>(kind));
}

ValueKind kind_held_by(KeyType type) {
  switch (type) {
    case KeyType::flag:
    case KeyType::whole:
    case KeyType::number: return ValueKind::number;
    case KeyType::text: return ValueKind::text;
    case KeyType::vector: return ValueKind::vector;
    case KeyType::list: return ValueKind::list;
    default: return ValueKind::unset;
  }
}

/// Recursive descent. A mistake unwinds it with a ScriptError.
class ScriptParser {
 public:
  ScriptParser(std::string_view script, std::span<const Token> tokens, const ScriptSite& site)
      : script_(script), tokens_(tokens), site_(site), code_(site.code) {}

  CompiledScript parse() {
    if (site_.is_ecmascript) check_ecmascript_words();
    std::vector<Index> statements;
    while (true) {
      while (accept(";")) {
      }
      if (next().kind == TokenKind::end) break;
      const Operand statement = expression();
      if (site_.attribute != "cond" && site_.attribute != content_name) need_exact(statement);
      statements.push_back(statement.op);
      result_.gives = statement.kind;
    }
    result_.op = code_.in_order(statements);
    if (result_.op == no_index) fail("the script is empty; write an expression");
    return result_;
  }

 private:
  template <class... Args>
  [[noreturn]] static void fail(fmt::format_string<Args...> format, Args&&... args) {
    throw ScriptError{fmt::format(format, std::forward<Args>(args)...)};
  }

  [[nodiscard]] const Token& next(std::size_t ahead = 0) const {
    return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
  }
  [[nodiscard]] bool is(std::string_view symbol, std::size_t ahead = 0) const {
    return next(ahead).kind == TokenKind::symbol && next(ahead).spelling == symbol;
  }
  bool accept(std::string_view symbol) {
    const bool found = is(symbol);
    if (found) ++at_;
    return found;
  }
  [[noreturn]] void fail_for_lack_of(std::string_view what) const {
    if (next().kind == TokenKind::end) fail("the script ends too soon; add {}", what);
    fail("{} is out of place at column {}; put {} there", in_quotes(next().spelling), next().offset + 1,
         what);
  }
  void require(std::string_view symbol) {
    if (!accept(symbol)) fail_for_lack_of(in_quotes(symbol));
  }

  void differs_in_ecmascript(bool differs, std::string_view what) const {
    if (differs && site_.is_ecmascript)
      fail("{} means something else; rewrite it, or set datamodel=\"skulk\"", what);
  }
  void need_exact(const Operand& operand) const {
    differs_in_ecmascript(operand.only_as_truth, "the value of && or ||");
  }
  void check_ecmascript_words() const {
    static const std::vector<std::string_view> keywords = split(
        "null undefined NaN Infinity this typeof instanceof in void delete new var let const function return "
        "if else "
        "for while do throw try",
        " ");
    for (const Token& token : tokens_) {
      const std::string_view word = token.spelling;
      differs_in_ecmascript((token.kind == TokenKind::name && std::ranges::count(keywords, word) > 0) ||
                                (token.kind == TokenKind::number && word.size() > 1 && word[0] == '0' &&
                                 std::isdigit(word[1]) != 0),
                            in_quotes(word));
      differs_in_ecmascript(token.kind == TokenKind::text && word.find('\\') != std::string_view::npos,
                            "a backslash");
      differs_in_ecmascript(token.kind == TokenKind::symbol && script_.substr(token.offset).starts_with("--"),
                            "'--'");
    }
  }

  void need_number(const Operand& operand, std::string_view user) const {
    const auto text = operand.literal_text;
    differs_in_ecmascript(
        text == "true" || text == "false" ||
            (operand.kind == ValueKind::text && (user == "!" || user == "?" || user == "&&" || user == "||")),
        "a text as true or false");
    if (operand.kind == ValueKind::unset || operand.kind == ValueKind::number) return;
    if (text && (parse_number(*text) || text == "true" || text == "false")) return;
    fail("{} needs a number and is given {}; give it a number", in_quotes(user), noun_for_kind(operand.kind));
  }
  void need_place(const Operand& operand, std::string_view user) {
    if (operand.kind == ValueKind::number)
      fail("{} needs a place and is given a number; give it an id in quotes, or vec(x, y, z)",
           in_quotes(user));
    if (operand.literal_text) result_.places.emplace_back(*operand.literal_text);
  }

  template <class Parse>
  Operand nested(Parse parse) {
    if (++depth_ > max_script_nesting)
      fail("the script is nested more than {} deep; split it into statements", max_script_nesting);
    Operand operand = parse();
    --depth_;
    return operand;
  }

  Operand expression() {
    return nested([&] {
      for (const std::string_view symbol : {":=", "=", "+=", "-=", "*=", "/="}) {
        if (next().kind == TokenKind::name && is(symbol, 1)) return assignment(symbol);
      }
      return conditional();
    });
  }

  Operand assignment(std::string_view symbol) {
    const std::string_view name = next().spelling;
    if (name == "self" || name == "true" || name == "false")
      fail("{} cannot be changed; choose another name for the key", in_quotes(name));
    at_ += 2;
    Operand value = expression();
    need_exact(value);
    if (symbol != ":=" && symbol != "=")
      value = combine(*find_operator({TokenKind::symbol, symbol.substr(0, 1)}), read_key(name), value);
    const Index slot = site_.use(name, symbol == ":=" ? KeyUse::Kind::creates : KeyUse::Kind::changes);
    const KeyDef& key = site_.keys.keys[slot];
    if (kind_held_by(key.type) == ValueKind::number) need_number(value, name);
    if (const Result<> fits = check_assignment(key, value.kind); !fits) fail("{}", fits.error());
    result_.has_effect = true;
    return {code_.op({OpCode::assign, slot, value.op}),
            key.type == KeyType::any ? value.kind : kind_held_by(key.type)};
  }

  Operand conditional() {
    const Operand condition = binary(1);
    if (!accept("?")) return condition;
    need_number(condition, "?");
    const Operand yes = expression();
    require(":");
    const Operand no = nested([&] { return conditional(); });
    return {code_.op({OpCode::choose, condition.op, yes.op, no.op}),
            yes.kind == no.kind ? yes.kind : ValueKind::unset, std::nullopt, yes.is_truth && no.is_truth,
            yes.only_as_truth || no.only_as_truth};
  }

  Operand binary(int loosest) {
    Operand left = prefix();
    while (true) {
      const Operator* op = find_operator(next());
      if (op == nullptr || op->binding < loosest) return left;
      if (op->code == OpCode::compare) {
        left = {code_.op({OpCode::compare, left.op, comparison_links(left)}), ValueKind::number, std::nullopt,
                true};
      } else {
        ++at_;
        const bool had_effect = std::exchange(result_.has_effect, false);
        const std::size_t terms = result_.terms.size();
        const Operand right = binary(op->binding + 1);
        differs_in_ecmascript(
            result_.has_effect && (op->code == OpCode::logical_and || op->code == OpCode::logical_or),
            "a change after && or ||");
        if (had_effect) result_.terms.resize(terms);
        result_.has_effect = result_.has_effect || had_effect;
        left = combine(*op, left, right);
      }
    }
  }

  Index comparison_links(const Operand& left) {
    const Operator* op = find_operator(next());
    if (op == nullptr || op->code != OpCode::compare) return no_index;
    ++at_;
    const Operand right = binary(op->binding + 1);
    const bool ordered = op->relation != Relation::equal && op->relation != Relation::unequal;
    for (const auto& [side, other] : {std::pair(left, right), std::pair(right, left)}) {
      need_exact(side);
      differs_in_ecmascript(!side.bare_bits.empty(), "a bit operator beside a comparison");
      const bool has_no_order = side.kind == ValueKind::vector || side.kind == ValueKind::agent;
      if (other.kind == ValueKind::number || (ordered && has_no_order)) need_number(side, op->symbol);
    }
    const Operator* chained = find_operator(next());
    differs_in_ecmascript(chained != nullptr && chained->code == OpCode::compare, "a chain of comparisons");
    return code_.op({OpCode::link, static_cast<Index>(op->relation), right.op, comparison_links(right)});
  }

  Operand combine(const Operator& op, const Operand& left, const Operand& right) {
    const Index joined = code_.op({op.code, left.op, right.op});
    const bool is_logical = op.code == OpCode::logical_and || op.code == OpCode::logical_or;
    if (!is_logical) need_exact(left);
    if (!is_logical) need_exact(right);
    if (op.code == OpCode::remainder) {
      need_number(left, op.symbol);
      need_number(right, op.symbol);
      return {joined, ValueKind::number};
    }
    if (op.binding < find_operator({TokenKind::symbol, "+"})->binding) {
      need_number(left, op.symbol);
      need_number(right, op.symbol);
      differs_in_ecmascript(op.symbol == "^" && left.bare_bits == "|", "| beside ^");
      const bool is_truth = is_logical && left.is_truth && right.is_truth;
      return {joined,   ValueKind::number,       std::nullopt,
              is_truth, is_logical && !is_truth, is_logical ? "" : op.symbol};
    }
    using enum ValueKind;
    const auto may_be = [&](ValueKind a, ValueKind b) {
      return (left.kind == a || left.kind == unset) && (right.kind == b || right.kind == unset);
    };
    const bool sums = op.code == OpCode::add || op.code == OpCode::subtract;
    const bool gives_vector =
        sums ? may_be(vector, vector)
             : may_be(vector, number) || (op.code == OpCode::multiply && may_be(number, vector));
    const auto has_letters = [](ValueKind kind) { return kind == unset || kind == number || kind == text; };
    const bool joins = op.code == OpCode::join ? has_letters(left.kind) && has_letters(right.kind)
                                               : op.code == OpCode::add && may_be(text, text);
    result_.makes_texts = result_.makes_texts || joins;
    if (joins && (op.code == OpCode::join || !may_be(number, number))) return {joined, text};
    if (op.code == OpCode::join)
      fail("'..' joins texts and numbers, and is given something else; give it those");
    if (may_be(number, number)) return {joined, gives_vector ? unset : number};
    if (gives_vector) return {joined, vector};
    fail(
        "{} cannot combine {} and {}; use numbers, or vectors from position() and vec(), or join texts with "
        "..",
        in_quotes(op.symbol), noun_for_kind(left.kind), noun_for_kind(right.kind));
  }

  Operand prefix() {
    for (const auto& [symbol, code] :
         {std::pair{"-", OpCode::negate}, {"!", OpCode::logical_not}, {"~", OpCode::bit_not}}) {
      if (!accept(symbol)) continue;
      const Operand operand = nested([&] { return prefix(); });
      if (code != OpCode::negate || operand.kind != ValueKind::vector) need_number(operand, symbol);
      if (code != OpCode::logical_not) need_exact(operand);
      return {code_.op({code, operand.op}), code == OpCode::negate ? operand.kind : ValueKind::number,
              std::nullopt, code == OpCode::logical_not};
    }
    const Token& first = next();
    Operand operand = primary();
    while (accept(".")) operand = noted(first, member(operand));
    return operand;
  }

  Operand member(const Operand& owner) {
    if (next().kind != TokenKind::name) fail_for_lack_of("x, y, z or position");
    const std::string_view name = tokens_[at_++].spelling;
    need_place(owner, name);
    if (name == "position")
      return {code_.op({OpCode::call, code_.function(name), owner.op}), ValueKind::vector};
    const std::size_t axis = std::string_view("xyz").find(name);
    if (name.size() != 1 || axis == std::string_view::npos)
      fail("there is no member {}; use x, y, z or position", in_quotes(name));
    return {code_.op({OpCode::component, owner.op, static_cast<Index>(axis)}), ValueKind::number};
  }

  Operand primary() {
    if (accept("(")) {
      Operand inner = expression();
      require(")");
      inner.bare_bits = {};
      return inner;
    }
    const Token& token = next();
    if (token.kind == TokenKind::symbol || token.kind == TokenKind::end) fail_for_lack_of("a value");
    ++at_;
    const std::string_view name = token.spelling;
    if (token.kind == TokenKind::number) {
      const bool is_whole = name.starts_with("0x") || name.find_first_of(".eE") == std::string_view::npos;
      return {code_.constant(is_whole ? Value::of_whole(token.number) : Value::of_number(token.number)),
              ValueKind::number};
    }
    if (token.kind == TokenKind::text)
      return {code_.constant(Value::of_text(code_.text(name))), ValueKind::text, name};
    if (accept("(")) return name == "In" ? state_test() : noted(token, call(name));
    if (name == "_event" && is(".") && next(1).spelling == "name") {
      at_ += 2;
      return {code_.op({OpCode::call, code_.function("event")}), ValueKind::text};
    }
    if (name == "true" || name == "false")
      return {code_.constant(Value::of_truth(name == "true")), ValueKind::number, std::nullopt, true};
    if (name == "self") return {code_.op({OpCode::self}), ValueKind::agent};
    return noted(token, read_key(name));
  }

  /// Keeps the words from `first` to here, for a report to show their value.
  Operand noted(const Token& first, const Operand& operand) {
    const Token& last = tokens_[at_ - 1];
    if (!result_.has_effect)
      result_.terms.emplace_back(
          operand.op, script_.substr(first.offset, last.offset + last.spelling.size() - first.offset));
    return operand;
  }

  Operand read_key(std::string_view name) {
    if (CompiledScript value; site_.parameter && site_.parameter(name, value)) return {value.op, value.gives};
    const Index slot = site_.use(name, KeyUse::Kind::reads);
    return {code_.op({OpCode::key, slot}), kind_held_by(site_.keys.keys[slot].type), std::nullopt,
            site_.keys.keys[slot].type == KeyType::flag};
  }

  Operand state_test() {
    if (next().kind != TokenKind::text) fail_for_lack_of("a state's id in single quotes");
    result_.states.emplace_back(tokens_[at_++].spelling);
    require(")");
    return {site_.state_test(result_.states.back()), ValueKind::number, std::nullopt, true};
  }

  void check_argument(const Operand& argument, Function::Takes takes, std::string_view function) {
    using enum Function::Takes;
    if (takes == place) need_place(argument, function);
    if (takes == number) need_number(argument, function);
    if ((takes == event || takes == text) && argument.kind != ValueKind::text &&
        argument.kind != ValueKind::unset)
      fail("{} needs a text and is given {}; put a name in single quotes", in_quotes(function),
           noun_for_kind(argument.kind));
    if (takes == event && argument.literal_text) result_.events.emplace_back(*argument.literal_text);
  }

  Operand call(std::string_view name) {
    const Function* function = find_function(name);
    if (function == nullptr) {
      std::vector<std::string_view> names{"In"};
      for (const Function& each : all_functions()) names.push_back(each.name);
      fail("there is no function {}; {}", in_quotes(name), suggest(name, names, "the reference lists them"));
    }
    std::vector<Operand> arguments;
    if (!accept(")")) {
      do {
        need_exact(arguments.emplace_back(expression()));
      } while (accept(","));
      require(")");
    }
    if (arguments.size() < function->least_arity() || arguments.size() > function->arity()) {
      fail("{} is given {}; write {}", in_quotes(name), counted(arguments.size(), "argument"),
           function->signature());
    }
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      const Function::Parameter& parameter = function->parameters[i];
      check_argument(arguments[i], parameter.takes, name);
      if (const auto literal = arguments[i].literal_text; literal && !parameter.of.empty())
        result_.names.emplace_back(parameter.of, *literal);
    }
    result_.has_effect = result_.has_effect || function->has_effect;
    arguments.resize(function->parameters.size());
    return {code_.op({OpCode::call, code_.function(name), arguments[0].op, arguments[1].op, arguments[2].op}),
            function->gives};
  }

  std::string_view script_;
  std::span<const Token> tokens_;
  const ScriptSite& site_;
  CodeBuilder& code_;
  CompiledScript result_;
  std::size_t at_ = 0;
  int depth_ = 0;
};

}  // namespace

Result<> check_assignment(const KeyDef& key, ValueKind value) {
  const ValueKind held = kind_held_by(key.type);
  const bool fits = key.type == KeyType::any || value == ValueKind::unset || value == ValueKind::text ||
                    value == held ||
                    ((key.type == KeyType::place || key.type == KeyType::vector) &&
                     (value == ValueKind::vector || value == ValueKind::agent));
  if (fits) return {};
  return failure("the key {} holds {}, and is given {}; change the value or the key's type",
                 in_quotes(key.name), noun_for(key.type), noun_for_kind(value));
}

Result<CompiledScript> compile_script(std::string_view script, const ScriptSite& site) {
  if (script.size() > max_script_bytes)
    return failure("the script is longer than {} bytes; split it between nodes", max_script_bytes);
  const auto tokens = tokenise(script);
  if (!tokens) return tl::unexpected(tokens.error());
  try {
    return ScriptParser(script, *tokens, site).parse();
  } catch (const ScriptError& error) {
    return tl::unexpected(error.message);
  }
}

}  // namespace skulk
