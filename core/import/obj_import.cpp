#include "core/import/obj_import.h"

#include <algorithm>
#include <charconv>

#include "core/import/companions.h"
#include "core/import/face_mesher.h"

namespace skulk {
namespace {

/// One line of an OBJ or MTL file, with those that a backslash joins to it.
struct Statement {
  int line = 0;
  std::string_view keyword;
  std::vector<std::string_view> words;  ///< Up to any comment.
  std::string_view rest;                ///< All after the keyword, since a name may hold blanks or a #.
};

template <class Visit>
void for_each_statement(std::string_view text, const Visit& visit) {
  const auto is_break = [](char letter) { return letter == '\n' || letter == '\r'; };
  const auto is_blank = [&](char letter) { return letter == ' ' || letter == '\t' || is_break(letter); };
  Statement statement;
  std::string joined;
  while (!text.empty()) {
    std::string_view line(text.begin(), std::ranges::find_if(text, is_break));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    ++statement.line;
    if (line.ends_with('\\') && !line.starts_with('#') && !text.empty()) {
      joined.append(line).back() = ' ';
      continue;
    }
    if (!joined.empty()) line = joined.append(line);
    const auto take_word = [&] {
      const auto start = std::ranges::find_if_not(line, is_blank);
      const std::string_view word(start, std::find_if(start, line.end(), is_blank));
      line = {word.end(), line.end()};
      return word;
    };
    statement.keyword = take_word();
    statement.rest = trim(line);
    line = line.substr(0, line.find('#'));
    statement.words.clear();
    for (std::string_view word = take_word(); !word.empty(); word = take_word())
      statement.words.push_back(word);
    visit(statement);
    joined.clear();
  }
}

/// A word that is missing, or is no number, counts as zero.
Vec3 loose_vector(const Statement& statement) {
  Vec3 vector{};
  for (std::size_t axis = 0; axis < std::min<std::size_t>(3, statement.words.size()); ++axis)
    vector[static_cast<int>(axis)] = static_cast<float>(parse_number(statement.words[axis]).value_or(0));
  return vector;
}

/// A map's file name follows options such as `-s 2 2 1` or `-clamp on`.
std::string_view map_file_in(const Statement& statement) {
  auto word = statement.words.begin();
  const auto last = statement.words.end() - (statement.words.empty() ? 0 : 1);
  while (word < last && word->starts_with('-')) {
    ++word;
    if (word < last) ++word;
    while (word < last && parse_number(*word)) ++word;
  }
  return word < statement.words.end() ? std::string_view(word->begin(), statement.rest.end()) : "";
}

class ObjReader {
 public:
  ObjReader(const Path& path, Model& model) : path_(path), model_(model), companions_(path, model) {}

  void read(std::string_view text) {
    // Vertices first, since a face may use one that comes later.
    for_each_statement(text, [this](const Statement& statement) { read_vertex(statement); });
    model_.add_node({}, {});
    for_each_statement(text, [this](const Statement& statement) { read_other(statement); });
    std::map<std::string, std::pair<std::size_t, Vec3>> used;
    for (auto& [key, piece] : pieces_) {
      const auto& [node, name] = key;
      const auto [entry, is_new] = used.try_emplace(name);
      if (is_new) entry->second = add_material(name);
      piece.mesh.colours.assign(piece.mesh.positions.size(), entry->second.second);
      model_.add_part(node, entry->second.first, std::move(piece.mesh), Mat4(1));
    }
  }

 private:
  struct Look {
    Vec3 colour = plain_grey;
    std::string texture;
    bool has_holes = false;
  };

  void read_vertex(const Statement& statement) {
    if (statement.keyword == "vn") normals_.push_back(loose_vector(statement));
    if (statement.keyword == "vt") uvs_.emplace_back(loose_vector(statement));
    if (statement.keyword != "v") return;
    // After x y z may come a weight, or a colour with or without its alpha.
    if (const std::size_t count = statement.words.size(); count < 3 || count == 5 || count > 7)
      throw ImportFault{fmt::format("a vertex has {}; write 'v x y z'", counted(count, "number")),
                        statement.line};
    Vec3& position = positions_.emplace_back();
    for (int axis = 0; const std::string_view word : std::span(statement.words).first(3)) {
      const auto number = parse_number(word);
      if (!number || std::abs(*number) > max_magnitude)
        throw ImportFault{fmt::format("{} is not a coordinate; write a finite number with a decimal point",
                                      in_quotes(word)),
                          statement.line};
      position[axis++] = static_cast<float>(*number);
    }
  }

  void read_other(const Statement& statement) {
    const std::string_view keyword = statement.keyword;
    if (keyword == "v") ++seen_[0];
    if (keyword == "vt") ++seen_[1];
    if (keyword == "vn") ++seen_[2];
    if (keyword == "f") read_face(statement);
    if (keyword == "mtllib") read_library(statement.rest);
    if (keyword == "usemtl") material_ = statement.rest;
    // An object's name is one word.
    if (keyword == "o" && !statement.words.empty())
      node_ = statement.rest.substr(0, statement.rest.find_first_of(blanks));
    if (keyword == "g" && !statement.words.empty()) node_ = statement.rest;
    if (keyword == "usemtl" || keyword == "o" || keyword == "g") piece_ = nullptr;
  }

  /// `word` is "position/uv/normal". Each counts from 1, or backwards from the latest.
  [[nodiscard]] FaceMesher::Corner corner_in(std::string_view word, int line) const {
    std::array<std::int64_t, 3> indices{};
    std::string_view rest = word;
    for (std::size_t kind = 0; kind < indices.size(); ++kind) {
      const std::string_view digits = rest.substr(0, rest.find('/'));
      rest.remove_prefix(std::min(rest.size(), digits.size() + 1));
      std::int64_t number = 0;
      if (std::from_chars(digits.data(), end_of(digits), number).ptr != end_of(digits)) number = 0;
      indices.at(kind) = number < 0 ? seen_.at(kind) + number : number - 1;
    }
    const auto [position, uv, normal] = indices;
    if (position < 0)
      throw ImportFault{fmt::format("{} is not a vertex's number; they count from 1", in_quotes(word)), line};
    if (position >= std::ssize(positions_))
      throw ImportFault{fmt::format("a face uses vertex {}, and the file has only {}; export the model again",
                                    position + 1, positions_.size()),
                        line};
    return {
        static_cast<std::uint32_t>(position),
        normal >= 0 && normal < std::ssize(normals_) ? normals_[static_cast<std::size_t>(normal)] : Vec3(0),
        uv >= 0 && uv < std::ssize(uvs_) ? std::optional(uvs_[static_cast<std::size_t>(uv)]) : std::nullopt};
  }

  void read_face(const Statement& statement) {
    if (statement.words.size() < 3)
      throw ImportFault{"a face has fewer than three corners; export the model again", statement.line};
    triangles_ += statement.words.size() - 2;
    if (triangles_ > max_model_triangles) throw too_many_triangles();
    corners_.clear();
    for (const std::string_view word : statement.words) corners_.push_back(corner_in(word, statement.line));
    if (piece_ == nullptr) {
      const auto [node, is_new] = nodes_.try_emplace(node_, model_.nodes.size());
      if (is_new) model_.add_node({node_, 0}, {});
      piece_ = &pieces_[{node->second, material_}];
    }
    piece_->add_face(corners_, positions_);
  }

  void read_library(std::string_view name) {
    Picture file = companions_.read(name);
    // A model that was renamed still names its old material file.
    if (!file) file = companions_.read(path_.filename().replace_extension(".mtl").string());
    if (!file) return;
    Look unnamed;
    Look* look = &unnamed;
    for_each_statement(without_byte_order_mark(*file), [&](const Statement& statement) {
      const std::string keyword = lower_case(statement.keyword);
      if (keyword == "newmtl") look = &looks_[std::string(statement.rest)];
      if (keyword == "kd")
        look->colour =
            statement.words.size() == 1 ? Vec3(loose_vector(statement).x) : loose_vector(statement);
      if (keyword == "map_kd") look->texture = map_file_in(statement);
      if (keyword == "map_d") look->has_holes = true;
    });
  }

  /// Gives its index, and the colour of its vertices.
  std::pair<std::size_t, Vec3> add_material(const std::string& name) {
    const Look& look = looks_[name];
    const Picture picture = look.texture.empty() ? nullptr : companions_.read(look.texture);
    model_.materials.push_back({name.empty() ? std::string(default_material_name) : name, picture, false,
                                look.has_holes ? Alpha::masked() : Alpha()});
    return {model_.materials.size() - 1, surface_colour(look.colour, !look.texture.empty(), picture)};
  }

  const Path& path_;
  Model& model_;
  Companions companions_;
  std::vector<Vec3> positions_;
  std::vector<Vec2> uvs_;
  std::vector<Vec3> normals_;
  std::array<std::int64_t, 3>
      seen_{};  ///< How many of those three come before the statement that is being read.
  std::map<std::string, Look> looks_;
  std::map<std::string, std::size_t> nodes_;
  std::map<std::pair<std::size_t, std::string>, FaceMesher> pieces_;  ///< By node and material.
  std::string node_ = "defaultobject";
  std::string material_;
  FaceMesher* piece_ = nullptr;  ///< That of `node_` and `material_`, once it has been looked up.
  std::vector<FaceMesher::Corner> corners_;
  std::size_t triangles_ = 0;
};

}  // namespace

Model import_obj(const Path& path, std::string_view text) {
  Model model;
  ObjReader(path, model).read(text);
  return model;
}

}  // namespace skulk
