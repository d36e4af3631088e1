// Embree at its best for this work. Its tree holds one box for each character, is refitted every tick and rebuilt every
// pass, and reads the capsules where the game left them. For rewinding, each box spans all the ticks.
#include <embree4/rtcore.h>
#include <vector>

#include "hits/scalar.hpp"

namespace {

struct Box {
    rp_vec3 low, high;
};

Box join(const Box &a, const Box &b) {
    return { { std::min(a.low.x, b.low.x), std::min(a.low.y, b.low.y), std::min(a.low.z, b.low.z) },
             { std::max(a.high.x, b.high.x), std::max(a.high.y, b.high.y), std::max(a.high.z, b.high.z) } };
}

// Four numbers at a time, the last of which is the radius or padding and is thrown away.
Box bound_character(const rp_capsule *capsules) {
    typedef float Four __attribute__((vector_size(16), aligned(4), may_alias));
    Four low = Four{} + INFINITY;
    Four high = -low;
    for (const rp_capsule *capsule = capsules; capsule < capsules + CAPSULES; capsule++) {
        Four start = *reinterpret_cast<const Four *>(&capsule->start);
        Four end = *reinterpret_cast<const Four *>(&capsule->end);
        Four least = (start < end ? start : end) - capsule->radius;
        Four most = (start > end ? start : end) + capsule->radius;
        low = low < least ? low : least;
        high = high > most ? high : most;
    }
    return { { low[0], low[1], low[2] }, { high[0], high[1], high[2] } };
}

struct Peer {
    RTCDevice device;
    RTCScene characters, level;
    RTCGeometry geometry;
    std::vector<Box> boxes; // a ring of ticks, like the poses
    std::vector<Box> spans;
    std::vector<rp_hit> overlaps;
};

struct Query {
    RTCRayQueryContext context; // first, since Embree hands back a pointer to it
    const rp_ray &ray;
    rp_hit &hit;
    const Box *boxes;
    const rp_capsule *capsules;
    const rp_level_triangle *triangles;
    rp_vec3 pace;
};

bool crosses(const Query &query, const Box &box) {
    rp_vec3 reach = { query.ray.radius, query.ray.radius, query.ray.radius };
    rp_vec3 low = box.low - reach - query.ray.origin;
    rp_vec3 high = box.high + reach - query.ray.origin;
    rp_vec3 a = { low.x * query.pace.x, low.y * query.pace.y, low.z * query.pace.z };
    rp_vec3 b = { high.x * query.pace.x, high.y * query.pace.y, high.z * query.pace.z };
    return std::max(std::max(std::min(a.x, b.x), std::min(a.y, b.y)), std::max(std::min(a.z, b.z), 0.0f)) <=
           std::min(std::min(std::max(a.x, b.x), std::max(a.y, b.y)), std::min(std::max(a.z, b.z), query.hit.distance));
}

void cast_at_character(Query &query, uint32_t character) {
    if (character + 1 == query.ray.filter.ignore || !crosses(query, query.boxes[character])) {
        return;
    }
    const rp_ray ray = query.ray;
    const rp_capsule *capsules = query.capsules + size_t{ character } * CAPSULES;
    for (uint32_t near = capsules_near_line(ray, capsules); near != 0; near &= near - 1) {
        auto bone = static_cast<uint32_t>(__builtin_ctz(near));
        float distance = cast_at_capsule(ray, capsules[bone].start, capsules[bone].end, capsules[bone].radius);
        query.hit.body = distance < query.hit.distance ? character + 1 : query.hit.body;
        query.hit.hitbox = distance < query.hit.distance ? bone : query.hit.hitbox;
        query.hit.distance = std::min(query.hit.distance, distance);
    }
}

void on_ray(const RTCIntersectFunctionNArguments *arguments) {
    Query &query = *reinterpret_cast<Query *>(arguments->context);
    cast_at_character(query, arguments->primID);
    reinterpret_cast<RTCRayHit *>(arguments->rayhit)->ray.tfar = query.hit.distance;
}

bool on_sweep(RTCPointQueryFunctionArguments *arguments) {
    cast_at_character(*static_cast<Query *>(arguments->userPtr), arguments->primID);
    return false;
}

bool on_wall_sweep(RTCPointQueryFunctionArguments *arguments) {
    Query &query = *static_cast<Query *>(arguments->userPtr);
    rp_vec3 normal;
    float distance = cast_at_triangle(query.ray, query.triangles[arguments->primID], normal);
    if (distance < query.hit.distance) {
        query.hit = { 0, 0, distance, query.ray.origin + query.ray.direction * distance, normal, 1 };
    }
    return false;
}

void visit_sphere(RTCScene scene, rp_vec3 center, float radius, RTCPointQueryFunction visit, void *user) {
    RTCPointQuery sphere = { center.x, center.y, center.z, 0, radius };
    RTCPointQueryContext context;
    rtcInitPointQueryContext(&context);
    rtcPointQuery(scene, &sphere, &context, visit, user);
}

// Embree has no sphere cast, so this visits the sphere around one.
void sweep(RTCScene scene, Query &query, RTCPointQueryFunction visit) {
    float half = query.hit.distance / 2;
    visit_sphere(scene, query.ray.origin + query.ray.direction * half, half + query.ray.radius, visit, &query);
}

RTCRayHit trace(RTCScene scene, Query &query) {
    const rp_ray &ray = query.ray;
    RTCRayHit traced;
    traced.ray = {
        ray.origin.x,       ray.origin.y, ray.origin.z, 0, ray.direction.x, ray.direction.y, ray.direction.z, 0,
        query.hit.distance, ~0U
    };
    traced.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    RTCIntersectArguments arguments;
    rtcInitIntersectArguments(&arguments);
    rtcInitRayQueryContext(&query.context);
    arguments.context = &query.context;
    rtcIntersect1(scene, &traced, &arguments);
    return traced;
}

const Box *boxes_at(const Peer &peer, const workload &work, uint32_t rewind) {
    return &peer.boxes[size_t{ (work.tick - rewind) % workload_depth(&work) } * work.count];
}

void cast(const Peer &peer, const workload &work, const rp_ray &ray, rp_hit &hit) {
    auto rewind = static_cast<uint32_t>(ray.filter.rewind);
    rp_vec3 pace = { 1 / (ray.direction.x + 1e-20f), 1 / (ray.direction.y + 1e-20f), 1 / (ray.direction.z + 1e-20f) };
    Query query = { {}, ray, hit, boxes_at(peer, work, rewind), workload_poses(&work, rewind), work.triangles, pace };
    hit = { 0, 0, ray.length };
    if (ray.radius > 0) {
        sweep(peer.characters, query, on_sweep);
    } else {
        trace(peer.characters, query);
    }
    if (peer.level && ray.radius > 0) {
        sweep(peer.level, query, on_wall_sweep);
    } else if (peer.level) {
        RTCRayHit wall = trace(peer.level, query);
        if (wall.hit.geomID != RTC_INVALID_GEOMETRY_ID) {
            hit = { 0,
                    0,
                    wall.ray.tfar,
                    ray.origin + ray.direction * wall.ray.tfar,
                    unit({ wall.hit.Ng_x, wall.hit.Ng_y, wall.hit.Ng_z }),
                    1 };
        }
    }
    if (hit.body != 0) {
        const rp_capsule &capsule = query.capsules[(hit.body - 1) * CAPSULES + hit.hitbox];
        rp_vec3 center = ray.origin + ray.direction * hit.distance;
        hit.normal = unit(away_from_segment(center, capsule.start, capsule.end));
        hit.point = center - hit.normal * ray.radius;
    }
}

struct Overlap {
    const rp_sphere &sphere;
    const Box *boxes;
    const rp_capsule *capsules;
    std::vector<rp_hit> &found;
};

bool on_overlap(RTCPointQueryFunctionArguments *arguments) {
    Overlap &query = *static_cast<Overlap *>(arguments->userPtr);
    const rp_sphere sphere = query.sphere;
    Box reach = join(query.boxes[arguments->primID], { sphere.center, sphere.center });
    rp_vec3 outside =
        (reach.high - reach.low) - (query.boxes[arguments->primID].high - query.boxes[arguments->primID].low);
    if (dot(outside, outside) > sphere.radius * sphere.radius) {
        return false;
    }
    const rp_capsule *capsules = query.capsules + size_t{ arguments->primID } * CAPSULES;
    rp_hit nearest = { arguments->primID + 1, 0, INFINITY };
    float distances[CAPSULES];
    for (uint32_t bone = 0; bone < CAPSULES; bone++) {
        rp_vec3 away = away_from_segment(sphere.center, capsules[bone].start, capsules[bone].end);
        distances[bone] = std::sqrt(dot(away, away)) - capsules[bone].radius;
    }
    for (uint32_t bone = 0; bone < CAPSULES; bone++) {
        nearest.hitbox = distances[bone] < nearest.distance ? bone : nearest.hitbox;
        nearest.distance = std::min(nearest.distance, distances[bone]);
    }
    if (nearest.distance <= sphere.radius) {
        nearest.normal =
            unit(away_from_segment(sphere.center, capsules[nearest.hitbox].start, capsules[nearest.hitbox].end));
        nearest.point = sphere.center - nearest.normal * nearest.distance;
        query.found.push_back(nearest);
    }
    return false;
}

void on_bounds(const RTCBoundsFunctionArguments *arguments) {
    const Box &box = static_cast<const Box *>(arguments->geometryUserPtr)[arguments->primID];
    *arguments->bounds_o = { box.low.x, box.low.y, box.low.z, 0, box.high.x, box.high.y, box.high.z, 0 };
}

// Embree goes on refitting a geometry for as long as its size stays the same, so a rebuild takes a new one.
void start_tree(Peer &peer, Box *boxes, uint32_t count) {
    if (peer.characters) {
        rtcReleaseScene(peer.characters);
    }
    peer.geometry = rtcNewGeometry(peer.device, RTC_GEOMETRY_TYPE_USER);
    rtcSetGeometryUserPrimitiveCount(peer.geometry, count);
    rtcSetGeometryUserData(peer.geometry, boxes);
    rtcSetGeometryBoundsFunction(peer.geometry, on_bounds, nullptr);
    rtcSetGeometryIntersectFunction(peer.geometry, on_ray);
    rtcSetGeometryBuildQuality(peer.geometry, RTC_BUILD_QUALITY_REFIT);
    peer.characters = rtcNewScene(peer.device);
    rtcSetSceneFlags(peer.characters, RTC_SCENE_FLAG_DYNAMIC);
    rtcSetSceneBuildQuality(peer.characters, RTC_BUILD_QUALITY_LOW); // which is what lets a geometry be refitted
    rtcAttachGeometry(peer.characters, peer.geometry);
    rtcReleaseGeometry(peer.geometry);
}

void pose(Peer &peer, const workload &work) {
    uint32_t depth = workload_depth(&work);
    Box *boxes = &peer.boxes[size_t{ work.tick % depth } * work.count];
    for (size_t character = 0; character < work.count; character++) {
        boxes[character] = bound_character(workload_poses(&work, 0) + character * CAPSULES);
    }
    if (depth > 1) {
        peer.spans.assign(boxes, boxes + work.count);
        for (uint32_t rewind = 1; rewind < std::min(depth, work.tick); rewind++) {
            const Box *earlier = boxes_at(peer, work, rewind);
            std::transform(peer.spans.begin(), peer.spans.end(), earlier, peer.spans.begin(),
                           [](const Box &a, const Box &b) { return join(a, b); });
        }
    }
    if (work.tick % PASS_TICKS == 1) {
        start_tree(peer, depth > 1 ? peer.spans.data() : boxes, work.count);
    }
    rtcCommitGeometry(peer.geometry);
    rtcCommitScene(peer.characters);
}

void tick(void *state, workload *work) {
    Peer &peer = *static_cast<Peer *>(state);
    pose(peer, *work);
    for (uint32_t index = 0; index < work->count + work->cast_count; index++) {
        cast(peer, *work, work->rays[index], work->hits[index]);
    }
    for (uint32_t index = 0; index < work->overlap_count; index++) {
        Overlap query = { work->spheres[index], boxes_at(peer, *work, 0), workload_poses(work, 0), peer.overlaps };
        peer.overlaps.clear();
        visit_sphere(peer.characters, query.sphere.center, query.sphere.radius, on_overlap, &query);
        work->overlap_counts[index] = static_cast<uint32_t>(peer.overlaps.size());
    }
}

RTCScene build_level(RTCDevice device, const workload &work) {
    RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    auto *corners = static_cast<rp_vec3 *>(rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                                                   sizeof(rp_vec3), work.triangle_count * 3));
    auto *indices = static_cast<uint32_t *>(rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                                                    3 * sizeof(uint32_t), work.triangle_count));
    for (uint32_t index = 0; index < work.triangle_count * 3; index++) {
        const rp_level_triangle &triangle = work.triangles[index / 3];
        corners[index] = index % 3 == 0 ? triangle.a : index % 3 == 1 ? triangle.b : triangle.c;
        indices[index] = index;
    }
    rtcCommitGeometry(mesh);
    RTCScene level = rtcNewScene(device);
    rtcSetSceneBuildQuality(level, RTC_BUILD_QUALITY_HIGH);
    rtcAttachGeometry(level, mesh);
    rtcReleaseGeometry(mesh);
    rtcCommitScene(level);
    return level;
}

void *create(const workload *work) {
    auto *peer = new Peer{ rtcNewDevice("threads=1") };
    peer->boxes.resize(size_t{ workload_depth(work) } * work->count);
    peer->level = work->triangle_count > 0 ? build_level(peer->device, *work) : nullptr;
    return peer;
}

void destroy(void *state) {
    auto *peer = static_cast<Peer *>(state);
    if (peer->level) {
        rtcReleaseScene(peer->level);
    }
    rtcReleaseScene(peer->characters);
    rtcReleaseDevice(peer->device);
    delete peer;
}

} // namespace

const contender embree_contender = { "Embree tuned", create, nullptr, tick, destroy };
