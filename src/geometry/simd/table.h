/* Builds every kernel for the back end that was included before this. */
#ifndef RP_GEOMETRY_SIMD_TABLE_H
#define RP_GEOMETRY_SIMD_TABLE_H

#include "geometry/simd/broad.h"
#include "geometry/simd/narrow.h"
#include "geometry/simd/single.h"

#define KERNEL_TABLE(path)                                                                                             \
    { .simd = (path),                                                                                                  \
      .screen = screen_words,                                                                                          \
      .store_capsules = store_capsules,                                                                                \
      .store_root = store_root,                                                                                        \
      .frame_bounds = frame_bounds,                                                                                    \
      .join = join_bounds,                                                                                             \
      .prepare = prepare_probes,                                                                                       \
      .node_bounds = node_bounds,                                                                                      \
      .fill_slots = fill_slots,                                                                                        \
      .search = search_stretch,                                                                                        \
      .list_met = list_boxes_met,                                                                                      \
      .cast = cast_at_subjects,                                                                                        \
      .cast_single = cast_single,                                                                                      \
      .measure = measure_subjects }

#endif
