#pragma once

#include "core/sim/collision/collide.h"
#include "core/sim/neighbors/neighbor_sums.h"
#include "core/sim/states/decide.h"
#include "core/sim/steering/blend.h"
#include "core/sim/steering/obstacle_avoidance.h"

namespace covey {

/// One thread's working memory. Nothing in it outlives a batch.
struct SteeringScratch {
    AgentLimits agentLimits;
    alignas(64) BatchColumn<float> weights{};
    BatchVectors push;
    BatchColumn<Wish> wishes;
    Steering steering;
    NeighborCache neighbors;
    Decider decider;
    ObstacleAvoidance avoidance;
    CollisionScratch collision;
    Stopwatch watch;
};

/// The first part of `steer`: counters, memories, facts and the state machine.
void decide(Batch& batch, SteeringScratch& scratch);
/// Takes a batch through one tick: decisions, goals and locomotion and, unless it is solid, the rest.
void steer(Batch batch, SteeringScratch& scratch);

/// For a batch of solid agents, once they have been moved apart: bounds, obstacles and how their bodies are turned.
void finishSolidMove(Batch batch, SteeringScratch& scratch);

}  // namespace covey
