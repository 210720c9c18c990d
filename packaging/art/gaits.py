"""How the person's legs move. The feet are placed first, so that a planted one goes back evenly and does not slide."""

import math
from dataclasses import dataclass

from .vector import Vec, smoothstep

HIP, KNEE, ANKLE = 0.9, 0.48, 0.07
"""Heights at rest."""
HEEL, TOE = -0.06, 0.17
"""The Z of the two ends of a sole, about which a foot rolls."""


@dataclass(frozen=True)
class Gait:
    """Lengths are in meters, angles in degrees, and phases in turns. At phase 0 a foot is halfway through its stance."""

    stride: float = 0
    stance: float = 1
    """The share of the time for which a foot is on the ground."""
    heel_strike: float = 0
    toe_off: float = 0
    foot_lift: float = 0
    crouch: float = 0
    bounce: float = 0
    lean: float = 0
    arm_swing: float = 0

    def hip_height(self, phase: float) -> float:
        return HIP - self.crouch + self.bounce * math.cos(2 * math.tau * phase)

    def leg_angles(self, phase: float) -> tuple[float, float, float]:
        """About X, of the thigh, the shin and the foot, each against its parent."""
        ankle, pitch = self._foot(phase)
        reach = ankle - Vec(0, self.hip_height(phase))
        upper, lower = HIP - KNEE, KNEE - ANKLE
        length = min(reach.length(), upper + lower)

        def angle_beside(side: float, opposite: float) -> float:
            return math.degrees(math.acos(min((side ** 2 + length ** 2 - opposite ** 2) / (2 * side * length), 1)))

        line = math.degrees(math.atan2(-reach.z, -reach.y))
        thigh, shin = line - angle_beside(upper, lower), line + angle_beside(lower, upper)
        return thigh - self.lean, shin - thigh, pitch - shin

    def _planted_foot(self, phase: float) -> tuple[Vec, float]:
        share = phase / self.stance + 0.5
        pitch = self.toe_off * (max(share - 0.55, 0) / 0.45) ** 2 - self.heel_strike * smoothstep(0.22, -0.05, share)
        pivot = Vec(0, 0, HEEL if pitch < 0 else TOE)
        return (Vec(0, ANKLE) - pivot).turned(pitch=pitch) + pivot - Vec(0, 0, self.stride * (phase + 0.035)), pitch

    def _foot(self, phase: float) -> tuple[Vec, float]:
        """Where the ankle is, and how far the toes point down."""
        half = self.stance / 2
        since = (phase + half) % 1
        if since <= self.stance:
            return self._planted_foot(since - half)
        share = (since - self.stance) / (1 - self.stance)
        (start, start_pitch), (end, end_pitch) = self._planted_foot(half), self._planted_foot(-half)
        # It leaves and lands going backward, as the ground does.
        swing = share * (1 - share)
        arc = Vec(0, self.foot_lift * 4 * swing, -0.6 * self.stride * (1 - self.stance) * swing * (1 - 2 * share))
        return start.mix(end, smoothstep(0, 1, share)) + arc, start_pitch + (end_pitch - start_pitch) * smoothstep(0.1, 0.95, share)


STAND = Gait()
WALK = Gait(1.485, 0.56, 18, 48, 0.05, 0.042, 0.028, 2, 25)
RUN = Gait(2.47, 0.32, 8, 55, 0.22, 0.075, -0.025, 12, 45)
