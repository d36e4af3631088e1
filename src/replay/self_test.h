#ifndef RP_REPLAY_SELF_TEST_H
#define RP_REPLAY_SELF_TEST_H

#include <riposte/rules.h>

constexpr int SELF_TEST_TICKS = 900;

/* The rules that rp_self_test plays. nullptr on failure. */
rp_rules *rpi_self_test_rules(rp_error *error);

#endif
