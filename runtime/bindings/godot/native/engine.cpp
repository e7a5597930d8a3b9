// Godot's C interface. `godot --dump-gdextension-interface` writes the header.
#include "runtime/bindings/godot/native/engine.h"

#include <cstring>
#include <map>
#include <mutex>

#include <gdextension_interface.h>

namespace skulk::godot {
namespace {

using Type = Variant::Type;

struct Interface {
  GDExtensionInterfaceGetProcAddress find = nullptr;
  GDExtensionClassLibraryPtr library = nullptr;
} interface;

/// One of the interface's functions, which is looked up once.
#define GODOT(Kind, name)                                                                          \
  ([] {                                                                                            \
    static const auto found = reinterpret_cast<GDExtensionInterface##Kind>(interface.find(#name)); \
    return found;                                                                                  \
  }())

GDExtensionVariantType to_godot(Type type) {
  return static_cast<GDExtensionVariantType>(type);
}

/// A String or a StringName. Each is one pointer, and null when empty.
struct Text {
  void* data = nullptr;
};

/// By the literal's address. They are freed with the extension.
std::map<const char*, Text> names;
std::mutex names_mutex;

Text* name_of(const char* literal) {
  const std::scoped_lock lock(names_mutex);
  const auto [entry, is_new] = names.try_emplace(literal);
  if (is_new) GODOT(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars)(&entry->second, literal);
  return &entry->second;
}

/// Godot keeps a basis row by row.
struct Transform3D {
  Mat3 rows;
  Vec3 origin;

  static Transform3D of(const Mat4& matrix) { return {glm::transpose(Mat3(matrix)), Vec3(matrix[3])}; }
  [[nodiscard]] Mat4 matrix() const {
    Mat4 result(glm::transpose(rows));
    result[3] = Vec4(origin, 1);
    return result;
  }
};

template <Type Kind, class Value>
void construct(Variant* variant, Value value) {
  static const auto from =
      GODOT(GetVariantFromTypeConstructor, get_variant_from_type_constructor)(to_godot(Kind));
  from(variant, &value);
}

template <Type Kind, class Value = void>
Value* inside(const Variant* variant) {
  static const auto get =
      GODOT(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter)(to_godot(Kind));
  return static_cast<Value*>(get(const_cast<Variant*>(variant)));
}

template <Type Kind, class Item, class ItemAt>
Variant packed(std::span<const Item> items, ItemAt item_at) {
  Variant array = Variant::blank(Kind);
  array.call("resize", {static_cast<std::int64_t>(items.size())});
  if (!items.empty()) std::memcpy(item_at(inside<Kind>(&array), 0), items.data(), items.size_bytes());
  return array;
}

/// `hash` stands for the method's signature. Godot keeps old signatures callable.
GDExtensionMethodBindPtr method_of(const char* owner, const char* name, GDExtensionInt hash) {
  return GODOT(ClassdbGetMethodBind, classdb_get_method_bind)(name_of(owner), name_of(name), hash);
}

/// Leaves `result` alone if the object has been freed.
template <class... Arguments>
void call_on(std::uint64_t id, GDExtensionMethodBindPtr method, void* result, const Arguments&... arguments) {
  const std::array<const void*, sizeof...(Arguments)> pointers{&arguments...};
  if (void* object = GODOT(ObjectGetInstanceFromId, object_get_instance_from_id)(id))
    GODOT(ObjectMethodBindPtrcall, object_method_bind_ptrcall)(method, object, pointers.data(), result);
}

constexpr const char* class_name = "SkulkNative";
using Instance = std::shared_ptr<NativeWorld>;

GDExtensionObjectPtr create_instance(void* /*user*/, GDExtensionBool /*notifies*/) {
  GDExtensionObjectPtr object =
      GODOT(ClassdbConstructObject2, classdb_construct_object2)(name_of("RefCounted"));
  GODOT(ObjectSetInstance, object_set_instance)(object, name_of(class_name), new Instance(make_world()));
  return object;
}

void free_instance(void* /*user*/, GDExtensionClassInstancePtr instance) {
  delete static_cast<Instance*>(instance);
}

void call_method(void* user, GDExtensionClassInstancePtr instance, const GDExtensionConstVariantPtr* given,
                 GDExtensionInt count, GDExtensionVariantPtr result, GDExtensionCallError* error) {
  const Method& method = *static_cast<const Method*>(user);
  const auto wanted = static_cast<std::int32_t>(method.parameters.size());
  if (count != wanted) {
    *error = {
        count < wanted ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
        0, wanted};
    return;
  }
  std::vector<Variant> arguments;
  arguments.reserve(method.parameters.size());
  for (std::int32_t index = 0; index < wanted; ++index) {
    const Type type = method.parameters[index];
    std::optional<Variant> argument = static_cast<const Variant*>(given[index])->converted_to(type);
    if (!argument) {
      *error = {GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, index, static_cast<std::int32_t>(type)};
      return;
    }
    arguments.push_back(std::move(*argument));
  }
  // A script that is called back may drop the last reference to the object.
  const Instance world = *static_cast<Instance*>(instance);
  *static_cast<Variant*>(result) = method.call(*world, arguments);
}

void register_method(const Method& method) {
  constexpr std::uint32_t default_usage = 6;
  constexpr std::uint32_t nil_is_any_type = 1U << 17U;
  static constexpr std::array parameter_names{"a", "b", "c", "d", "e", "f"};
  Text empty;
  const auto describe = [&](Type type, const char* name) {
    return GDExtensionPropertyInfo{to_godot(type), name_of(name),
                                   &empty,         0,
                                   &empty,         default_usage | (type == Type::nil ? nil_is_any_type : 0)};
  };
  GDExtensionPropertyInfo result = describe(method.result, "");
  std::vector<GDExtensionPropertyInfo> parameters;
  for (const Type type : method.parameters)
    parameters.push_back(describe(type, parameter_names.at(parameters.size())));
  std::vector metadata(parameters.size(), GDEXTENSION_METHOD_ARGUMENT_METADATA_NONE);
  // Godot calls a variadic method only with Variants, so one entry point serves. Scripts still check types.
  const GDExtensionClassMethodInfo info{
      .name = name_of(method.name),
      .method_userdata = const_cast<Method*>(&method),
      .call_func = call_method,
      .method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG,
      .has_return_value = 1,
      .return_value_info = &result,
      .argument_count = static_cast<std::uint32_t>(parameters.size()),
      .arguments_info = parameters.data(),
      .arguments_metadata = metadata.data()};
  GODOT(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)(
      interface.library, name_of(class_name), &info);
}

void initialise(void* /*user*/, GDExtensionInitializationLevel level) {
  if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
  const GDExtensionClassCreationInfo4 info{
      .is_exposed = 1, .create_instance_func = create_instance, .free_instance_func = free_instance};
  GODOT(ClassdbRegisterExtensionClass4, classdb_register_extension_class4)(
      interface.library, name_of(class_name), name_of("RefCounted"), &info);
  for (const Method& method : methods()) register_method(method);
}

void deinitialise(void* /*user*/, GDExtensionInitializationLevel level) {
  if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
  GODOT(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)(interface.library,
                                                                             name_of(class_name));
  const auto destroy =
      GODOT(VariantGetPtrDestructor, variant_get_ptr_destructor)(to_godot(Type::string_name));
  for (auto& [literal, name] : names) destroy(&name);
  names.clear();
}

}  // namespace

Variant::Variant(const Variant& other) {
  GODOT(VariantNewCopy, variant_new_copy)(this, &other);
}
Variant::~Variant() {
  if (storage_[0] != 0) GODOT(VariantDestroy, variant_destroy)(this);
}
Variant::Variant(bool value) {
  construct<Type::boolean>(this, value);
}
Variant::Variant(std::int64_t value) {
  construct<Type::integer>(this, value);
}
Variant::Variant(double value) {
  construct<Type::real>(this, value);
}
Variant::Variant(std::string_view text) {
  construct<Type::string>(this, Text());
  if (!text.empty())
    GODOT(StringNewWithUtf8CharsAndLen2, string_new_with_utf8_chars_and_len2)(inside<Type::string>(this),
                                                                              text.data(), std::ssize(text));
}
Variant::Variant(skulk_vec3 vector) {
  construct<Type::vector3>(this, vector);
}
Variant::Variant(skulk_agent agent) {
  construct<Type::vector2i>(this, agent);
}
Variant::Variant(const Mat4& transform) {
  construct<Type::transform>(this, Transform3D::of(transform));
}
Variant::Variant(std::span<const std::byte> bytes)
    : Variant(packed<Type::bytes>(bytes,
                                  GODOT(PackedByteArrayOperatorIndex, packed_byte_array_operator_index))) {}
Variant::Variant(std::span<const float> floats)
    : Variant(packed<Type::floats>(
          floats, GODOT(PackedFloat32ArrayOperatorIndex, packed_float32_array_operator_index))) {}
Variant::Variant(std::span<const skulk_vec3> vectors)
    : Variant(packed<Type::vectors>(
          vectors, GODOT(PackedVector3ArrayOperatorIndex, packed_vector3_array_operator_index))) {}
Variant::Variant(std::span<const Vec4> colours)
    : Variant(packed<Type::colours>(
          colours, GODOT(PackedColorArrayOperatorIndex, packed_color_array_operator_index))) {}

Variant Variant::blank(Type type) {
  Variant made;
  GDExtensionCallError error{};
  GODOT(VariantConstruct, variant_construct)(to_godot(type), &made, nullptr, 0, &error);
  return made;
}

Variant Variant::dictionary(std::initializer_list<std::pair<const char*, Variant>> entries) {
  Variant made = blank(Type::dictionary);
  GDExtensionBool is_valid = 0;
  for (const auto& [key, value] : entries)
    GODOT(VariantSetNamed, variant_set_named)(&made, name_of(key), &value, &is_valid);
  return made;
}

Variant Variant::array(std::vector<Variant> items) {
  Variant made = blank(Type::array);
  if (!items.empty()) made.call("resize", {static_cast<std::int64_t>(items.size())});
  for (GDExtensionInt index = 0; index < std::ssize(items); ++index)
    *static_cast<Variant*>(GODOT(ArrayOperatorIndex, array_operator_index)(inside<Type::array>(&made),
                                                                           index)) = std::move(items[index]);
  return made;
}

Type Variant::type() const {
  return static_cast<Type>(GODOT(VariantGetType, variant_get_type)(this));
}

std::optional<Variant> Variant::converted_to(Type wanted) const {
  if (wanted == Type::nil || type() == wanted || (wanted == Type::object && type() == Type::nil))
    return *this;
  if (GODOT(VariantCanConvertStrict, variant_can_convert_strict)(to_godot(type()), to_godot(wanted)) == 0)
    return std::nullopt;
  Variant made;
  GDExtensionCallError error{};
  const void* self = this;
  GODOT(VariantConstruct, variant_construct)(to_godot(wanted), &made, &self, 1, &error);
  return error.error == GDEXTENSION_CALL_OK ? std::optional(std::move(made)) : std::nullopt;
}

bool Variant::boolean() const {
  return *inside<Type::boolean, bool>(this);
}
std::int64_t Variant::integer() const {
  return *inside<Type::integer, std::int64_t>(this);
}
double Variant::real() const {
  return *inside<Type::real, double>(this);
}
skulk_vec3 Variant::vector() const {
  return *inside<Type::vector3, skulk_vec3>(this);
}
skulk_agent Variant::agent() const {
  return *inside<Type::vector2i, skulk_agent>(this);
}
Mat4 Variant::transform() const {
  return inside<Type::transform, Transform3D>(this)->matrix();
}
std::uint64_t Variant::instance_id() const {
  return GODOT(VariantGetObjectInstanceId, variant_get_object_instance_id)(this);
}

std::string Variant::text() const {
  const auto write = GODOT(StringToUtf8Chars, string_to_utf8_chars);
  std::string text(write(inside<Type::string>(this), nullptr, 0), ' ');
  write(inside<Type::string>(this), text.data(), std::ssize(text));
  return text;
}

std::span<const std::byte> Variant::bytes() const {
  const auto size = static_cast<std::size_t>(call("size").integer());
  if (size == 0) return {};
  return std::as_bytes(std::span(GODOT(PackedByteArrayOperatorIndexConst,
                                       packed_byte_array_operator_index_const)(inside<Type::bytes>(this), 0),
                                 size));
}

std::vector<Variant> Variant::items() const {
  std::vector<Variant> items;
  for (std::int64_t index = 0, size = call("size").integer(); index < size; ++index)
    items.push_back(*static_cast<const Variant*>(
        GODOT(ArrayOperatorIndexConst, array_operator_index_const)(inside<Type::array>(this), index)));
  return items;
}

Variant Variant::call(const char* method, std::initializer_list<Variant> arguments) const {
  std::vector<const void*> pointers;
  for (const Variant& argument : arguments) pointers.push_back(&argument);
  Variant result;
  GDExtensionCallError error{};
  GODOT(VariantCall, variant_call)(const_cast<Variant*>(this), name_of(method), pointers.data(),
                                   std::ssize(pointers), &result, &error);
  return result;
}

void report_error(const char* method, const std::string& message) {
  GODOT(PrintError, print_error)(("Skulk: " + message).c_str(), method, class_name, 0, 0);
}

SceneNode::SceneNode(const Variant& object, const char* class_name) {
  if (object.type() != Type::object) return;
  const Variant is_of_class = object.call("is_class", {class_name});
  if (is_of_class.type() == Type::boolean && is_of_class.boolean()) id_ = object.instance_id();
}

std::optional<Mat4> SceneNode::transform_if_shown() const {
  static const auto is_inside_tree = method_of("Node", "is_inside_tree", 36873697);
  static const auto is_visible_in_tree = method_of("Node3D", "is_visible_in_tree", 36873697);
  static const auto get_global_transform = method_of("Node3D", "get_global_transform", 3229777777);
  bool is_shown = false;
  call_on(id_, is_inside_tree, &is_shown);
  if (is_shown) call_on(id_, is_visible_in_tree, &is_shown);
  if (!is_shown) return std::nullopt;
  Transform3D transform{};
  call_on(id_, get_global_transform, &transform);
  return transform.matrix();
}

void SceneNode::set_global_transform(const Mat4& transform) const {
  static const auto method = method_of("Node3D", "set_global_transform", 2952846383);
  call_on(id_, method, nullptr, Transform3D::of(transform));
}

void SceneNode::set_visible(bool is_visible) const {
  static const auto method = method_of("Node3D", "set_visible", 2586408642);
  call_on(id_, method, nullptr, is_visible);
}

void SceneNode::set_bone_pose(std::int64_t bone, const Mat4& pose) const {
  static const auto method = method_of("Skeleton3D", "set_bone_pose", 3616898986);
  call_on(id_, method, nullptr, bone, Transform3D::of(pose));
}

}  // namespace skulk::godot

extern "C" SKULK_API GDExtensionBool skulk_godot_init(GDExtensionInterfaceGetProcAddress find,
                                                      GDExtensionClassLibraryPtr library,
                                                      GDExtensionInitialization* setup) {
  using namespace skulk::godot;
  interface = {find, library};
  *setup = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, initialise, deinitialise};
  return 1;
}
