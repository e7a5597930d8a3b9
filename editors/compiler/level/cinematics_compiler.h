#pragma once

#include <functional>
#include <unordered_map>

#include "editors/compiler/level/rules_compiler.h"
#include "editors/compiler/models/model_library.h"

namespace skulk {

/// Compiles a level's cameras and set pieces into the definitions, and checks what their declarations cannot.
class CinematicsCompiler {
 public:
  CinematicsCompiler(Report& report, CodeBuilder& code, const IdIndex& objects, ModelLibrary& models)
      : report_(report),
        project_(report.project),
        code_(code),
        definitions_(code.definitions()),
        objects_(objects),
        models_(models) {}

  /// Does nothing for other objects. `archetype_of` compiles an archetype.
  void add(Handle object, const std::function<Index(std::string_view)>& archetype_of);
  void add_level(const Element& level);
  /// The solids of an object that has just become the last attachment.
  void add_pieces(Handle object);

  /// What it has become, and where that is in its list.
  [[nodiscard]] std::pair<ObjectKind, Index> place_of(Handle object) const;

 private:
  template <class Def>
  void keep(std::vector<Def>& list, ObjectKind kind, Handle object, Def def);
  void add_camera(Handle object);
  void add_track(Handle object);
  void add_sequence(Handle object, const std::function<Index(std::string_view)>& archetype_of);
  CommandDef compile_command(const Element& command, const TypeDecl& type);
  void check_clip(const Element& command);
  /// The text of the object that a property names, which must be of this type.
  template <class Type>
  Index named(const Element& holder, const prop::Object& property, std::string_view noun);

  Report& report_;
  const Project& project_;
  CodeBuilder& code_;
  Definitions& definitions_;
  const IdIndex& objects_;
  ModelLibrary& models_;
  std::unordered_map<Handle, std::pair<ObjectKind, Index>> places_;
};

/// Until its last command is over, unless it says otherwise.
float seconds_of_sequence(const Project& project, Handle sequence);

}  // namespace skulk
