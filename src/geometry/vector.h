/* Vectors, rotations and angles in strict 32-bit float. The order of operations is part of each result. */
#ifndef RP_GEOMETRY_VECTOR_H
#define RP_GEOMETRY_VECTOR_H

#include <math.h>
#include <riposte/hitscene.h>

#include "base/number.h"

constexpr float PI = 3.14159265358979323846f;
constexpr float RADIANS_PER_DEGREE = PI / 180;

/* In radians, good to about 1e-6, and the same on every platform. rpi_atan2(0, 0) is 0. */
float rpi_sin(float angle);
float rpi_cos(float angle);
float rpi_atan2(float y, float x);

static inline float float_min(float a, float b) {
    return a < b ? a : b;
}

static inline float float_max(float a, float b) {
    return a > b ? a : b;
}

static inline float float_clamp(float value, float low, float high) {
    return float_max(float_min(value, high), low);
}

static inline float float_abs(float value) {
    return fabsf(value);
}

static inline bool float_is_finite(float value) {
    return float_abs(value) <= FLT_MAX;
}

static inline rp_vec3 vec3(float x, float y, float z) {
    return (rp_vec3){ x, y, z };
}

static inline rp_vec3 vec3_add(rp_vec3 a, rp_vec3 b) {
    return vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline rp_vec3 vec3_sub(rp_vec3 a, rp_vec3 b) {
    return vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline rp_vec3 vec3_scale(rp_vec3 v, float scale) {
    return vec3(v.x * scale, v.y * scale, v.z * scale);
}

/* a + b * scale */
static inline rp_vec3 vec3_add_scaled(rp_vec3 a, rp_vec3 b, float scale) {
    return vec3_add(a, vec3_scale(b, scale));
}

static inline rp_vec3 vec3_lerp(rp_vec3 a, rp_vec3 b, float blend) {
    return vec3_add_scaled(a, vec3_sub(b, a), blend);
}

static inline rp_vec3 vec3_min(rp_vec3 a, rp_vec3 b) {
    return vec3(float_min(a.x, b.x), float_min(a.y, b.y), float_min(a.z, b.z));
}

static inline rp_vec3 vec3_max(rp_vec3 a, rp_vec3 b) {
    return vec3(float_max(a.x, b.x), float_max(a.y, b.y), float_max(a.z, b.z));
}

static inline rp_vec3 vec3_abs(rp_vec3 v) {
    return vec3(float_abs(v.x), float_abs(v.y), float_abs(v.z));
}

static inline float vec3_dot(rp_vec3 a, rp_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline rp_vec3 vec3_cross(rp_vec3 a, rp_vec3 b) {
    return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline float vec3_length(rp_vec3 v) {
    return sqrtf(vec3_dot(v, v));
}

static inline float vec3_distance(rp_vec3 a, rp_vec3 b) {
    return vec3_length(vec3_sub(a, b));
}

/* Zero stays zero, and so does a vector too short to square without denormals, which a host may flush. */
static inline rp_vec3 vec3_normalize(rp_vec3 v) {
    float length = vec3_length(v);
    return length > 1e-15f ? vec3(v.x / length, v.y / length, v.z / length) : vec3(0, 0, 0);
}

static inline bool vec3_equal(rp_vec3 a, rp_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool vec3_is_finite(rp_vec3 v) {
    return float_is_finite(v.x) && float_is_finite(v.y) && float_is_finite(v.z);
}

/* Whether a hit scene accepts the vector. False for NaN too. */
static inline bool vec3_in_range(rp_vec3 v) {
    return float_abs(v.x) <= RP_MAX_COORDINATE && float_abs(v.y) <= RP_MAX_COORDINATE &&
           float_abs(v.z) <= RP_MAX_COORDINATE;
}

static inline bool size_is_valid(float size) {
    return size >= 0 && size <= RP_MAX_COORDINATE;
}

/* Turns about Y, so that +Z goes to `facing`, which is horizontal and of unit length. */
static inline rp_vec3 vec3_face(rp_vec3 v, rp_vec3 facing) {
    return vec3(v.x * facing.z + v.z * facing.x, v.y, v.z * facing.z - v.x * facing.x);
}

static inline float quat_dot(rp_quat a, rp_quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static inline bool quat_is_finite(rp_quat q) {
    return float_is_finite(quat_dot(q, q));
}

/* Zero becomes no rotation. */
static inline rp_quat quat_normalize(rp_quat q) {
    float length = sqrtf(quat_dot(q, q));
    return length > 1e-15f ? (rp_quat){ q.x / length, q.y / length, q.z / length, q.w / length }
                           : (rp_quat){ 0, 0, 0, 1 };
}

static inline rp_quat quat_inverse(rp_quat q) {
    return (rp_quat){ -q.x, -q.y, -q.z, q.w };
}

/* The rotation b, then a. Normalise first any that may be all zero. */
static inline rp_quat quat_multiply(rp_quat a, rp_quat b) {
    return (rp_quat){ a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                      a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z };
}

/* An all-zero quaternion leaves the vector as it is. */
static inline rp_vec3 quat_rotate(rp_quat q, rp_vec3 v) {
    rp_vec3 axis = vec3(q.x, q.y, q.z);
    rp_vec3 twice = vec3_scale(vec3_cross(axis, v), 2);
    return vec3_add(vec3_add_scaled(v, twice, q.w), vec3_cross(axis, twice));
}

/* Blends unit quaternions the short way round. */
static inline rp_quat quat_lerp(rp_quat a, rp_quat b, float blend) {
    float keep = quat_dot(a, b) < 0 ? blend - 1 : 1 - blend;
    return quat_normalize((rp_quat){ a.x * keep + b.x * blend, a.y * keep + b.y * blend, a.z * keep + b.z * blend,
                                     a.w * keep + b.w * blend });
}

/* `axis` is of unit length. */
static inline rp_quat quat_from_axis_angle(rp_vec3 axis, float angle) {
    rp_vec3 part = vec3_scale(axis, rpi_sin(angle / 2));
    return (rp_quat){ part.x, part.y, part.z, rpi_cos(angle / 2) };
}

/* Degrees about Z, then X, then Y. */
static inline rp_quat quat_from_degrees(rp_vec3 angles) {
    rp_vec3 radians = vec3_scale(angles, RADIANS_PER_DEGREE);
    rp_quat tilt =
        quat_multiply(quat_from_axis_angle(vec3(1, 0, 0), radians.x), quat_from_axis_angle(vec3(0, 0, 1), radians.z));
    return quat_multiply(quat_from_axis_angle(vec3(0, 1, 0), radians.y), tilt);
}

/* The rotation that vec3_face applies. */
static inline rp_quat quat_from_facing(rp_vec3 facing) {
    return quat_normalize(facing.z >= 0 ? (rp_quat){ 0, facing.x, 0, 1 + facing.z }
                                        : (rp_quat){ 0, 1 - facing.z, 0, facing.x });
}

static inline rp_vec3 transform_point(rp_transform transform, rp_vec3 point) {
    return vec3_add(transform.position, quat_rotate(transform.rotation, point));
}

/* The transform b, then a. */
static inline rp_transform transform_multiply(rp_transform a, rp_transform b) {
    return (rp_transform){ transform_point(a, b.position),
                           quat_multiply(quat_normalize(a.rotation), quat_normalize(b.rotation)) };
}

static inline rp_transform transform_inverse(rp_transform transform) {
    rp_quat back = quat_inverse(transform.rotation);
    return (rp_transform){ quat_rotate(back, vec3_scale(transform.position, -1)), back };
}

#endif
