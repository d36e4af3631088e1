/* Types that every part of Riposte shares. */
#ifndef RIPOSTE_BASE_H
#define RIPOSTE_BASE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define RP_LINKAGE extern "C"
#else
#define RP_LINKAGE
#endif

#if defined(RP_EXPORTS) && defined(_WIN32)
#define RP_API RP_LINKAGE __declspec(dllexport)
#elif defined(RP_EXPORTS)
#define RP_API RP_LINKAGE __attribute__((visibility("default")))
#else
#define RP_API RP_LINKAGE
#endif

/* What a call that can fail returns. A call that fails changes nothing. */
typedef int32_t rp_status;
enum {
    RP_OK,
    RP_ERROR_ARGUMENT, /* null, not finite or out of range */
    RP_ERROR_STALE,    /* the handle names something that is gone */
    RP_ERROR_NAME,     /* the rules define no such name */
    RP_ERROR_MEMORY,
    RP_ERROR_FILE,     /* a file could not be read */
    RP_ERROR_FORMAT,   /* text or bytes that are not what they should be */
    RP_ERROR_LIMIT,    /* past a documented limit */
    RP_ERROR_STATE,    /* not now: from inside a hook, or on a world that ran out of memory */
    RP_ERROR_DIVERGED, /* a replay, a sync test or the self test got another result the second time */
    RP_ENDED,          /* a replay has nothing more to play */
    RP_REFUSED         /* well formed, but the game's rules said no; a `refused` event gives the reason */
};

/* Filled in by a call that fails. Wherever one is taken, NULL is allowed. */
typedef struct rp_error {
    rp_status status;
    char message[1020]; /* UTF-8 */
} rp_error;

/* Where memory comes from. `resize` is realloc, except that a size of 0 frees. Zeroed, it means the C library's. */
typedef struct rp_allocator {
    void *(*resize)(void *context, void *block, size_t size);
    void *context;
} rp_allocator;

/* The hash of a name in the rules. 0 is no name. */
typedef uint64_t rp_name;

/* An actor in a world. 0 is nobody, and the handle of a removed actor goes stale. */
typedef uint32_t rp_actor;

typedef struct rp_vec3 {
    float x, y, z;
} rp_vec3;

/* A unit quaternion. All zero means no rotation. */
typedef struct rp_quat {
    float x, y, z, w;
} rp_quat;

typedef struct rp_transform {
    rp_vec3 position;
    rp_quat rotation;
} rp_transform;

/* The library's version, as "major.minor.patch". */
RP_API const char *rp_version(void);

/* Hashes UTF-8 text. NULL and "" give 0. */
RP_API rp_name rp_name_of(const char *text);

/* A short description of a status, in static storage. */
RP_API const char *rp_status_text(rp_status status);

#endif
