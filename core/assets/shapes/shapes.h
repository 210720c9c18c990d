// The built-in shapes. Each is measured in an agent's radii, with its front to +Z and its back to +Y. Vertex colors
// carry the markings, and multiply the user's color.

#pragma once

#include <cstdint>

#include "core/assets/posed_mesh.h"

namespace covey {

/// The levels of detail of a built-in shape. All but the last have the same clips, and much the same outline.
enum class Detail : std::uint8_t {
    Full,    ///< For a close look, and for exports.
    Medium,  ///< For up to 120 pixels across.
    Low,     ///< For up to 24.
    Far,     ///< For up to 5. It has a few triangles, and no clips.
};

/// The positions of the clips of a bird, a bat and a butterfly. On a perch its feet are at y = -1.
struct FlyerClip {
    enum : std::uint8_t { Beat, Glide, Perched };
};

/// The positions of the clips of a fish and a shark. Bend curves the body from its right to its left and back, at a
/// steady rate, so a phase in it picks a curve.
struct SwimmerClip {
    enum : std::uint8_t { Beat, Bend };

    /// `bend` is from -1, for the deepest curve to its right, to 1.
    static float phaseOfBend(float bend) { return (bend + 1) / 4; }
    static float bendAt(float phase) { return 1 - std::abs(4 * phase - 2); }
};

/// The positions of the clips of a person and a deer. Walk and Run are in step, so that they can be blended at one
/// phase.
struct LeggedClip {
    enum : std::uint8_t { Walk, Run, Idle };
};

/// In radii. It stands at y = -1.
inline constexpr float personHeightInRadii = 4.7F;
/// The radii in a meter of a person who is 1.75 m tall.
inline constexpr float personMeter = personHeightInRadii / 1.75F;
/// How far the ground moves under a person in one turn of a clip, which is two steps. In radii.
inline constexpr float walkStride = 1.42F * personMeter;
inline constexpr float runStride = 3 * personMeter;

/// How far the ground moves under a shape in one turn of each clip, in radii.
struct Strides {
    float walk;
    float run;
};
inline constexpr Strides deerStrides{1.9F, 4};
/// In radii: as tall as the person who breaks into a run at the speed at which a deer trots.
inline constexpr float deerHeightInRadii = 2.8F;

PosedMesh makeDart(Detail detail);
PosedMesh makeBird(Detail detail);
PosedMesh makeBat(Detail detail);
PosedMesh makeButterfly(Detail detail);
PosedMesh makeFish(Detail detail);
PosedMesh makeShark(Detail detail);
PosedMesh makeDeer(Detail detail);
PosedMesh makePerson(Detail detail);
/// These three reach from -1 to 1 along each axis.
PosedMesh makeSphere(Detail detail);
PosedMesh makeBox(Detail detail);
PosedMesh makeCylinder(Detail detail);

}  // namespace covey
