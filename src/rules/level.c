#include <riposte/pose.h>

#include "rules/rules.h"

void rp_rules_level(const rp_rules *rules, rp_level_desc *geometry) {
    if (geometry) {
        *geometry = !rules ? (rp_level_desc){}
                           : (rp_level_desc){ .boxes = rules->level_boxes.at + 1,
                                              .triangles = rules->level_triangles.at + 1,
                                              .box_count = rules->level_boxes.count - 1,
                                              .triangle_count = rules->level_triangles.count - 1,
                                              .allocator = rules->allocator };
    }
}
