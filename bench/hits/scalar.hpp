// The exact tests that a tuned peer runs on what its tree finds: plain code, for the compiler to do its best with.
#pragma once

#include <algorithm>
#include <cmath>

#include "hits/workload.h"

inline rp_vec3 operator+(rp_vec3 a, rp_vec3 b) {
    return { a.x + b.x, a.y + b.y, a.z + b.z };
}

inline rp_vec3 operator-(rp_vec3 a, rp_vec3 b) {
    return { a.x - b.x, a.y - b.y, a.z - b.z };
}

inline rp_vec3 operator*(rp_vec3 v, float scale) {
    return { v.x * scale, v.y * scale, v.z * scale };
}

inline float dot(rp_vec3 a, rp_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline rp_vec3 cross(rp_vec3 a, rp_vec3 b) {
    return { a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

inline rp_vec3 unit(rp_vec3 v) {
    return v * (1 / std::sqrt(dot(v, v) + 1e-30f));
}

// Written so that the compiler makes no branch of it.
inline float clamp_share(float share) {
    return (std::fabs(share) - std::fabs(share - 1) + 1) / 2;
}

inline rp_vec3 away_from_segment(rp_vec3 point, rp_vec3 start, rp_vec3 end) {
    rp_vec3 extent = end - start;
    rp_vec3 offset = point - start;
    return offset - extent * clamp_share(dot(offset, extent) / dot(extent, extent));
}

// A bit for each of a character's capsules that a ray's line may touch. It has no branches to mispredict.
inline uint32_t capsules_near_line(const rp_ray &ray, const rp_capsule *capsules) {
    uint32_t near = 0;
    for (uint32_t bone = 0; bone < CAPSULES; bone++) {
        rp_vec3 start = cross(capsules[bone].start - ray.origin, ray.direction);
        rp_vec3 extent = cross(capsules[bone].end - capsules[bone].start, ray.direction);
        float share = clamp_share(-dot(start, extent) / (dot(extent, extent) + 1e-20f));
        rp_vec3 away = start + extent * share;
        float reach = capsules[bone].radius + ray.radius + 1e-4f;
        near |= uint32_t{ dot(away, away) <= reach * reach } << bone;
    }
    return near;
}

// How far a cast goes before it touches a capsule, or infinity.
inline float cast_at_capsule(const rp_ray &ray, rp_vec3 start, rp_vec3 end, float radius) {
    float reach = radius + ray.radius;
    rp_vec3 extent = end - start;
    rp_vec3 offset = ray.origin - start;
    rp_vec3 across = cross(ray.direction, extent);
    float apart = dot(offset, across);
    float across_squared = dot(across, across);
    float depth = reach * reach * across_squared - apart * apart;
    if (depth < 0) {
        return INFINITY; // the two lines never come near enough
    }
    float length_squared = dot(extent, extent);
    float at_side =
        (dot(cross(extent, offset), across) - std::sqrt(depth * length_squared)) / (across_squared + 1e-20f);
    float share = dot(offset + ray.direction * at_side, extent) / length_squared;
    float distance = at_side;
    if (share < 0 || share > 1) {
        offset = share < 0 ? offset : offset - extent;
        float middle = -dot(offset, ray.direction);
        rp_vec3 nearest = offset + ray.direction * middle;
        depth = reach * reach - dot(nearest, nearest);
        if (depth < 0) {
            return INFINITY;
        }
        distance = middle - std::sqrt(depth);
    }
    if (distance >= 0) {
        return distance;
    }
    rp_vec3 away = away_from_segment(ray.origin, start, end);
    return dot(away, away) <= reach * reach ? 0 : INFINITY;
}

// The same for a moving sphere and a triangle: its face, or else its edges.
inline float cast_at_triangle(const rp_ray &ray, const rp_level_triangle &triangle, rp_vec3 &normal) {
    const rp_vec3 corners[4] = { triangle.a, triangle.b, triangle.c, triangle.a };
    rp_vec3 front = unit(cross(triangle.b - triangle.a, triangle.c - triangle.a));
    float height = dot(ray.origin - triangle.a, front);
    normal = height < 0 ? front * -1 : front;
    float gap = std::fabs(height) - ray.radius;
    float closing = -dot(ray.direction, normal);
    if (gap > 0 && gap > closing * ray.length) {
        return INFINITY;
    }
    float distance = gap > 0 ? gap / closing : 0;
    rp_vec3 center = ray.origin + ray.direction * distance;
    bool within = true;
    for (int edge = 0; edge < 3; edge++) {
        within = within && dot(cross(corners[edge + 1] - corners[edge], center - corners[edge]), front) >= 0;
    }
    if (!within) {
        distance = INFINITY;
        for (int edge = 0; edge < 3; edge++) {
            distance = std::min(distance, cast_at_capsule(ray, corners[edge], corners[edge + 1], 0));
        }
    }
    return distance;
}
