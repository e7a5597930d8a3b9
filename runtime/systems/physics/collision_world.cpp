#include "runtime/systems/physics/collision_world.h"

#include <unordered_map>

#include <BulletCollision/BroadphaseCollision/btDbvt.h>
#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btTriangleIndexVertexArray.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>

namespace skulk {
namespace {

// The most triangles that Bullet's quantised tree can number.
constexpr std::size_t max_quantised_triangles = std::size_t{1} << 21U;

btVector3 to_bullet(Vec3 v) {
  return {v.x, v.y, v.z};
}

class MeshTree {
 public:
  explicit MeshTree(std::shared_ptr<const Mesh> mesh) : mesh_(std::move(mesh)) {
    btIndexedMesh part;
    part.m_numTriangles = static_cast<int>(mesh_->triangles.size());
    part.m_triangleIndexBase = reinterpret_cast<const unsigned char*>(mesh_->triangles.data());
    part.m_triangleIndexStride = sizeof(glm::uvec3);
    part.m_numVertices = static_cast<int>(mesh_->positions.size());
    part.m_vertexBase = reinterpret_cast<const unsigned char*>(mesh_->positions.data());
    part.m_vertexStride = sizeof(Vec3);
    triangles_.addIndexedMesh(part);
    triangles_.setPremadeAabb(to_bullet(mesh_->bounds.min), to_bullet(mesh_->bounds.max));
    shape_ = std::make_unique<btBvhTriangleMeshShape>(&triangles_,
                                                      mesh_->triangles.size() < max_quantised_triangles);
  }

  void cast(btTriangleRaycastCallback& callback) const {
    shape_->performRaycast(&callback, callback.m_from, callback.m_to);
  }

  void visit(btTriangleCallback& callback, const Bounds& box) const {
    shape_->processAllTriangles(&callback, to_bullet(box.min), to_bullet(box.max));
  }

  [[nodiscard]] bool is_two_sided() const { return mesh_->two_sided != 0; }

 private:
  std::shared_ptr<const Mesh> mesh_;
  btTriangleIndexVertexArray triangles_;
  std::unique_ptr<btBvhTriangleMeshShape> shape_;
};

struct Collider {
  std::uint32_t id = 0;
  std::shared_ptr<const MeshTree> tree;
  Mat4 to_world{1};
  Mat4 to_local{1};
  btDbvtNode* leaf = nullptr;
};

struct NearestTriangle : btTriangleRaycastCallback {
  using btTriangleRaycastCallback::btTriangleRaycastCallback;

  std::optional<Vec3> normal;

  btScalar reportHit(const btVector3& front, btScalar fraction, int /*part*/, int /*triangle*/) override {
    normal = Vec3(front.x(), front.y(), front.z());
    return fraction;
  }
};

struct TriangleGatherer : btDbvt::ICollide, btTriangleCallback {
  Bounds box;
  const SolidFilter* accept = nullptr;
  const Collider* collider = nullptr;
  std::vector<Triangle> triangles;

  using ICollide::Process;
  void Process(const btDbvtNode* leaf) override {
    collider = static_cast<const Collider*>(leaf->data);
    if (!*accept || (*accept)(collider->id))
      collider->tree->visit(*this, box.transformed(collider->to_local));
  }

  void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override {
    const auto placed = [&](int i) {
      return transform_point(collider->to_world, {corners[i].x(), corners[i].y(), corners[i].z()});
    };
    const bool reversed = mirrors(collider->to_world);
    triangles.push_back({placed(0), placed(reversed ? 2 : 1), placed(reversed ? 1 : 2)});
    if (collider->tree->is_two_sided())
      triangles.push_back({placed(0), placed(reversed ? 1 : 2), placed(reversed ? 2 : 1)});
  }
};

/// Casts in each solid's own space, which works for any scale, mirrored too.
struct NearestSolid : btDbvt::ICollide {
  Ray ray;
  float reach = 0;
  unsigned flags = 0;
  const SolidFilter* accept = nullptr;
  std::optional<RayHit> hit;

  using ICollide::Process;
  void Process(const btDbvtNode* leaf) override {
    const auto& collider = *static_cast<const Collider*>(leaf->data);
    if (*accept && !(*accept)(collider.id)) return;
    NearestTriangle triangle(to_bullet(transform_point(collider.to_local, ray.origin)),
                             to_bullet(transform_point(collider.to_local, ray.at(reach))),
                             collider.tree->is_two_sided() ? 0 : flags);
    collider.tree->cast(triangle);
    const float distance = triangle.m_hitFraction * reach;
    if (!triangle.normal || (hit && std::pair(hit->distance, hit->id) < std::pair(distance, collider.id)))
      return;
    hit = {collider.id, distance, ray.at(distance),
           glm::normalize(glm::transpose(Mat3(collider.to_local)) * *triangle.normal)};
  }
};

struct AllTriangles : btTriangleRaycastCallback {
  using btTriangleRaycastCallback::btTriangleRaycastCallback;
  float reach = 0;
  std::vector<CollisionWorld::Crossing>* crossings = nullptr;

  btScalar reportHit(const btVector3& front, btScalar fraction, int /*part*/, int /*triangle*/) override {
    crossings->push_back({fraction * reach, front.dot(m_to - m_from) < 0});
    return 1;
  }
};

struct AllSolids : btDbvt::ICollide {
  Ray ray;
  float reach = 0;
  std::vector<CollisionWorld::Crossing>* crossings = nullptr;

  using ICollide::Process;
  void Process(const btDbvtNode* leaf) override {
    const auto& collider = *static_cast<const Collider*>(leaf->data);
    AllTriangles triangles(
        to_bullet(transform_point(collider.to_local, ray.origin)),
        to_bullet(transform_point(collider.to_local, ray.at(reach))),
        collider.tree->is_two_sided() ? 0U : unsigned{btTriangleRaycastCallback::kF_KeepUnflippedNormal});
    triangles.reach = reach;
    triangles.crossings = crossings;
    collider.tree->cast(triangles);
  }
};

/// Passes on each solid whose box a ray meets.
void follow_ray(const btDbvt& tree, const Ray& ray, float reach, btDbvt::ICollide& solids) {
  const btVector3 from = to_bullet(ray.origin);
  const btVector3 to = to_bullet(ray.at(reach));
  if ((to - from).fuzzyZero()) return;
  // btDbvt::rayTest would allocate a stack for each ray.
  std::array<const btDbvtNode*, btDbvt::DOUBLE_STACKSIZE>
      room;  // NOLINT(*-member-init): it is written before it is read.
  btAlignedObjectArray<const btDbvtNode*> stack;
  stack.initializeFromBuffer(static_cast<void*>(room.data()), btDbvt::DOUBLE_STACKSIZE,
                             btDbvt::DOUBLE_STACKSIZE);
  btVector3 inverse;
  std::array<unsigned, 3> signs{};
  for (int axis = 0; axis < 3; ++axis) {
    inverse[axis] = ray.direction[axis] == 0 ? BT_LARGE_FLOAT : 1 / ray.direction[axis];
    signs.at(axis) = inverse[axis] < 0 ? 1 : 0;
  }
  tree.rayTestInternal(tree.m_root, from, to, inverse, signs.data(), reach, {0, 0, 0}, {0, 0, 0}, stack,
                       solids);
}

}  // namespace

// Not a btCollisionWorld, whose broadphase shares one stack between all who query it.
struct CollisionWorld::Trees {
  btDbvt broadphase;
  std::size_t balanced_at = 0;  ///< How many solids it had then.
  std::unordered_map<std::uint32_t, Collider> colliders;
  std::unordered_map<const Mesh*, std::weak_ptr<const MeshTree>> meshes;
};

CollisionWorld::CollisionWorld() : trees_(std::make_unique<Trees>()) {}

CollisionWorld::~CollisionWorld() = default;

void CollisionWorld::put(std::uint32_t id, const Solid& solid) {
  if (solid.mesh->triangles.empty()) {
    remove(id);
    return;
  }
  std::weak_ptr<const MeshTree>& known = trees_->meshes[solid.mesh.get()];
  std::shared_ptr<const MeshTree> tree = known.lock();
  if (!tree) known = tree = std::make_shared<MeshTree>(solid.mesh);
  remove(id);
  Collider& collider =
      trees_->colliders[id] = {id, std::move(tree), solid.transform, glm::inverse(solid.transform)};
  const Bounds bounds = solid.bounds();
  constexpr float margin = 0.01F;  // Gives a flat mesh's box some depth.
  collider.leaf = trees_->broadphase.insert(
      btDbvtVolume::FromMM(to_bullet(bounds.min - margin), to_bullet(bounds.max + margin)), &collider);
  // Solids that are added in rows would make the tree a list.
  if (trees_->colliders.size() < trees_->balanced_at + trees_->balanced_at / 8 + 32) return;
  trees_->broadphase.optimizeTopDown(2);
  trees_->balanced_at = trees_->colliders.size();
}

void CollisionWorld::remove(std::uint32_t id) {
  const auto found = trees_->colliders.find(id);
  if (found == trees_->colliders.end()) return;
  trees_->broadphase.remove(found->second.leaf);
  trees_->colliders.erase(found);
}

std::optional<RayHit> CollisionWorld::cast(const Ray& ray, float reach, Faces faces,
                                           const SolidFilter& accept) const {
  NearestSolid nearest;
  nearest.ray = ray;
  nearest.reach = reach;
  nearest.accept = &accept;
  nearest.flags = btTriangleRaycastCallback::kF_KeepUnflippedNormal;
  if (faces == Faces::front) nearest.flags |= btTriangleRaycastCallback::kF_FilterBackfaces;
  follow_ray(trees_->broadphase, ray, reach, nearest);
  return nearest.hit;
}

void CollisionWorld::cast_through(const Ray& ray, float reach, std::vector<Crossing>& crossings) const {
  crossings.clear();
  AllSolids solids;
  solids.ray = ray;
  solids.reach = reach;
  solids.crossings = &crossings;
  follow_ray(trees_->broadphase, ray, reach, solids);
  std::ranges::sort(crossings, {},
                    [](const Crossing& each) { return std::pair(each.distance, each.is_front); });
}

bool CollisionWorld::blocked(Vec3 from, Vec3 to) const {
  const float distance = glm::distance(from, to);
  return distance > 0 && cast({from, (to - from) / distance}, distance).has_value();
}

std::vector<std::uint32_t> CollisionWorld::ids_in(const Bounds& box) const {
  struct IdGatherer : btDbvt::ICollide {
    std::vector<std::uint32_t> ids;
    using ICollide::Process;
    void Process(const btDbvtNode* leaf) override {
      ids.push_back(static_cast<const Collider*>(leaf->data)->id);
    }
  } gatherer;
  if (!box.empty())
    trees_->broadphase.collideTV(trees_->broadphase.m_root,
                                 btDbvtVolume::FromMM(to_bullet(box.min), to_bullet(box.max)), gatherer);
  std::ranges::sort(gatherer.ids);
  return std::move(gatherer.ids);
}

std::vector<Triangle> CollisionWorld::triangles_in(const Bounds& box, const SolidFilter& accept) const {
  TriangleGatherer gatherer;
  gatherer.box = box;
  gatherer.accept = &accept;
  if (!box.empty())
    trees_->broadphase.collideTV(trees_->broadphase.m_root,
                                 btDbvtVolume::FromMM(to_bullet(box.min), to_bullet(box.max)), gatherer);
  return std::move(gatherer.triangles);
}

}  // namespace skulk
