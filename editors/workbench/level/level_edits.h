#pragma once

#include "core/base/random.h"
#include "core/editing/transaction.h"
#include "editors/workbench/project/project_files.h"

namespace skulk {

// The edits that level tools and commands are made of.

/// Adds an object whose id is `stem` and a random suffix, at its place in id order.
Handle add_object(Transaction& edit, Handle level, const ObjectType& type, std::string_view stem,
                  Random& random);
Handle add_point(Transaction& edit, Handle owner, std::size_t index, Vec3 position);
void set_model(Transaction& edit, Handle mesh, const ModelPlacement& model);
std::string id_from_file_name(const Path& file);

/// Copies objects and points beside their originals. References among the copied objects follow the copies.
std::vector<Handle> duplicate(Transaction& edit, std::span<const Handle> originals, Random& random);
/// Also clears the references to them in their level, and removes an object whose last point goes.
void remove_objects(Transaction& edit, std::span<const Handle> handles);

/// The type of an object's points, if it has any.
const TypeDecl* point_type_of(const TypeDecl& type);
/// Those of the elements, and of all below them, that have a position.
std::vector<Handle> positioned(const Project& project, std::span<const Handle> handles);
Vec3 position_of(const Project& project, Handle handle);

void translate(Transaction& edit, std::span<const Handle> handles, Vec3 offset);
void rotate(Transaction& edit, std::span<const Handle> handles, Vec3 pivot, const Mat3& turn);
/// Scales along `axes`, which are at right angles. A turned object grows along its own nearest axis.
void scale(Transaction& edit, std::span<const Handle> handles, Vec3 pivot, const Mat3& axes, Vec3 factors);

}  // namespace skulk
