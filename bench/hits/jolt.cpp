// Jolt holding every capsule, in its fastest arrangement: one mutable compound for each character, no locks, and the
// broad phase optimised every few ticks.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MutableCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>
#include <vector>

#include "hits/workload.h"

using namespace JPH;

namespace {

constexpr uint32_t OPTIMISE_TICKS = 8;

struct OneLayer final : BroadPhaseLayerInterface {
    uint GetNumBroadPhaseLayers() const override {
        return 1;
    }
    BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer) const override {
        return BroadPhaseLayer(0);
    }
};

struct Peer {
    OneLayer layers;
    ObjectVsBroadPhaseLayerFilter layer_filter;
    ObjectLayerPairFilter pair_filter;
    PhysicsSystem system;
    std::vector<Ref<MutableCompoundShape>> shapes;
    std::vector<BodyID> bodies; // a body's index in Jolt is its character's
    std::vector<Vec3> roots, centers;
    std::vector<Quat> rotations;
};

Vec3 to_jolt(rp_vec3 v) {
    return { v.x, v.y, v.z };
}

rp_vec3 from_jolt(Vec3Arg v) {
    return { v.GetX(), v.GetY(), v.GetZ() };
}

// A game's animation would give these transforms, so making them is not timed.
void convert(void *state, const workload *work) {
    Peer &peer = *static_cast<Peer *>(state);
    const rp_capsule *capsules = workload_poses(work, 0);
    for (size_t index = 0; index < peer.centers.size(); index++) {
        Vec3 start = to_jolt(capsules[index].start);
        Vec3 end = to_jolt(capsules[index].end);
        if (index % CAPSULES == 0) {
            peer.roots[index / CAPSULES] = start;
        }
        peer.centers[index] = (start + end) / 2 - peer.roots[index / CAPSULES];
        peer.rotations[index] = Quat::sFromTo(Vec3::sAxisY(), end - start);
    }
}

rp_hit name_hit(const Peer &peer, BodyID body, SubShapeID part, float distance) {
    SubShapeID rest;
    return { body.GetIndex() + 1, peer.shapes[body.GetIndex()]->GetSubShapeIndexFromID(part, rest), distance };
}

rp_hit trace(const Peer &peer, const rp_ray &ray, const BodyFilter &filter) {
    RRayCast cast(to_jolt(ray.origin), to_jolt(ray.direction) * ray.length);
    RayCastResult result;
    if (!peer.system.GetNarrowPhaseQueryNoLock().CastRay(cast, result, {}, {}, filter)) {
        return { 0, 0, ray.length };
    }
    rp_hit hit = name_hit(peer, result.mBodyID, result.mSubShapeID2, result.mFraction * ray.length);
    Vec3 point = cast.GetPointOnRay(result.mFraction);
    const Body *body = peer.system.GetBodyLockInterfaceNoLock().TryGetBody(result.mBodyID);
    hit.point = from_jolt(point);
    hit.normal = from_jolt(body->GetWorldSpaceSurfaceNormal(result.mSubShapeID2, point));
    return hit;
}

rp_hit sweep(const Peer &peer, const rp_ray &ray, const BodyFilter &filter) {
    SphereShape sphere(ray.radius);
    sphere.SetEmbedded();
    RShapeCast cast(&sphere, Vec3::sOne(), RMat44::sTranslation(to_jolt(ray.origin)),
                    to_jolt(ray.direction) * ray.length);
    ShapeCastSettings settings;
    settings.mUseShrunkenShapeAndConvexRadius = true;
    settings.mBackFaceModeConvex = EBackFaceMode::CollideWithBackFaces;
    ClosestHitCollisionCollector<CastShapeCollector> nearest;
    peer.system.GetNarrowPhaseQueryNoLock().CastShape(cast, settings, to_jolt(ray.origin), nearest, {}, {}, filter);
    if (!nearest.HadHit()) {
        return { 0, 0, ray.length };
    }
    rp_hit hit = name_hit(peer, nearest.mHit.mBodyID2, nearest.mHit.mSubShapeID2, nearest.mHit.mFraction * ray.length);
    hit.point = from_jolt(nearest.mHit.mContactPointOn2 + to_jolt(ray.origin));
    hit.normal = from_jolt(-nearest.mHit.mPenetrationAxis.NormalizedOr(Vec3::sAxisY()));
    return hit;
}

// Stops at the first capsule that each body is touched by, which is less than Riposte is asked for.
struct BodyCounter final : CollideShapeCollector {
    uint32_t count = 0;
    void AddHit(const CollideShapeResult &) override {
        count++;
        ForceEarlyOut();
    }
    void OnBodyEnd() override {
        ResetEarlyOutFraction();
    }
};

uint32_t overlap(const Peer &peer, const rp_sphere &query) {
    SphereShape sphere(query.radius);
    sphere.SetEmbedded();
    BodyCounter counter;
    Vec3 center = to_jolt(query.center);
    peer.system.GetNarrowPhaseQueryNoLock().CollideShape(&sphere, Vec3::sOne(), RMat44::sTranslation(center), {},
                                                         center, counter);
    return counter.count;
}

void tick(void *state, workload *work) {
    Peer &peer = *static_cast<Peer *>(state);
    for (size_t character = 0; character < work->count; character++) {
        size_t first = character * CAPSULES;
        peer.shapes[character]->ModifyShapes(0, CAPSULES, &peer.centers[first], &peer.rotations[first]);
        peer.system.GetBodyInterfaceNoLock().SetPosition(peer.bodies[character], peer.roots[character],
                                                         EActivation::DontActivate);
    }
    if (work->tick % OPTIMISE_TICKS == 1) {
        peer.system.OptimizeBroadPhase();
    }
    for (uint32_t index = 0; index < work->count + work->cast_count; index++) {
        const rp_ray &ray = work->rays[index];
        IgnoreSingleBodyFilter filter(peer.bodies[ray.filter.ignore - 1]);
        work->hits[index] = ray.radius > 0 ? sweep(peer, ray, filter) : trace(peer, ray, filter);
    }
    for (uint32_t index = 0; index < work->overlap_count; index++) {
        work->overlap_counts[index] = overlap(peer, work->spheres[index]);
    }
}

void *create(const workload *work) {
    RegisterDefaultAllocator();
    Factory::sInstance = new Factory;
    RegisterTypes();
    auto *peer = new Peer;
    peer->system.Init(work->count, 0, 1024, 1024, peer->layers, peer->layer_filter, peer->pair_filter);
    peer->roots.resize(work->count);
    peer->centers.resize(size_t{ work->count } * CAPSULES);
    peer->rotations.resize(peer->centers.size());
    convert(peer, work);

    MutableCompoundShapeSettings rig;
    for (size_t bone = 0; bone < CAPSULES; bone++) {
        const rp_capsule &capsule = workload_poses(work, 0)[bone];
        float half_height = (to_jolt(capsule.end) - to_jolt(capsule.start)).Length() / 2;
        rig.AddShape(peer->centers[bone], peer->rotations[bone], new CapsuleShape(half_height, capsule.radius));
    }
    BodyInterface &bodies = peer->system.GetBodyInterfaceNoLock();
    for (Vec3 root : peer->roots) {
        Shape::ShapeResult result;
        peer->shapes.emplace_back(new MutableCompoundShape(rig, result));
        peer->bodies.push_back(
            bodies.CreateBody({ peer->shapes.back(), root, Quat::sIdentity(), EMotionType::Static, 0 })->GetID());
    }
    std::vector<BodyID> added = peer->bodies;
    int count = static_cast<int>(added.size());
    bodies.AddBodiesFinalize(added.data(), count, bodies.AddBodiesPrepare(added.data(), count),
                             EActivation::DontActivate);
    return peer;
}

void destroy(void *state) {
    delete static_cast<Peer *>(state);
    UnregisterTypes();
    delete Factory::sInstance;
    Factory::sInstance = nullptr;
}

} // namespace

const contender jolt_contender = { "Jolt native", create, convert, tick, destroy };
