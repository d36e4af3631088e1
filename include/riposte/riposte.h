/* Riposte: a deterministic combat library for games. This header includes all of it. */
#ifndef RIPOSTE_H
#define RIPOSTE_H

#include <riposte/actor.h>
#include <riposte/base.h>
#include <riposte/bots.h>
#include <riposte/commands.h>
#include <riposte/compiler.h>
#include <riposte/events.h>
#include <riposte/explain.h>
#include <riposte/hitscene.h>
#include <riposte/inventory.h>
#include <riposte/match.h>
#include <riposte/net.h>
#include <riposte/pose.h>
#include <riposte/replay.h>
#include <riposte/rules.h>
#include <riposte/save.h>
#include <riposte/world.h>

#endif
