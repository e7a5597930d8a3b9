#pragma once

#include <functional>
#include <memory>

#include "runtime/bindings/godot/native/variant.h"

// What the add-on needs of Godot. Only engine.cpp includes Godot's header, so the rest builds without it.
namespace skulk::godot {

class NativeWorld;

/// A method of SkulkNative, the one class that the extension registers.
struct Method {
  const char* name = nullptr;
  Variant::Type result = Variant::Type::nil;  ///< Nil means any type, as it does for a parameter.
  std::vector<Variant::Type> parameters;
  /// It is given arguments of the right types, and must not throw.
  std::function<Variant(NativeWorld&, std::span<const Variant>)> call;
};

// The extension's side: methods.cpp defines them.
std::span<const Method> methods();
std::shared_ptr<NativeWorld> make_world();

/// Shows in Godot's debugger, with the script that made the call.
void report_error(const char* method, const std::string& message);

/// A Node3D that may have been freed, in which case nothing happens. These calls skip Variants, for speed.
class SceneNode {
 public:
  SceneNode() = default;
  /// Names nothing unless the object is of that class.
  SceneNode(const Variant& object, const char* class_name);

  [[nodiscard]] bool is_set() const { return id_ != 0; }
  /// Nothing unless it is visible, and in the scene tree.
  [[nodiscard]] std::optional<Mat4> transform_if_shown() const;
  void set_global_transform(const Mat4& transform) const;
  void set_visible(bool is_visible) const;
  /// For a Skeleton3D.
  void set_bone_pose(std::int64_t bone, const Mat4& pose) const;

 private:
  std::uint64_t id_ = 0;
};

}  // namespace skulk::godot
