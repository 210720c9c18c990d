// The names of the numbers that LightUniforms packs into matrices. Colors are linear, and a light's is what a white surface
// that faces it shows. Directions are unit vectors in the world.
#define towardSun sun[0].xyz
#define sunSpread sun[0].w
#define sunColor sun[1].rgb
#define exposureGain sun[2].x
#define toneCurve sun[2].y
#define seconds sun[2].z
#define sampleIndex sun[2].w
#define lampCount int(sun[3].x)
#define textureBias sun[3].y
// 0 unless the scene loops.
#define loopSeconds sun[3].z

// Fog takes out this share of each color in a meter.
#define extinction weather[0].rgb
#define fogThinning weather[0].w
#define waterLevel weather[0].w
#define waterColor weather[1].rgb
#define skyStrength weather[1].w
#define ambientStrength weather[2].z
// Each is the cosine and the sine of a turn about the vertical.
#define reflectionTurn weather[2].xy
#define tableTurn weather[3].xy
#define skyTurn weather[3].zw

#define groundColor backdrop[0].rgb
#define groundClearness backdrop[0].w
#define groundGain backdrop[1].rgb
#define hasPanorama (backdrop[1].w > 0.5)
#define towardSunDisc backdrop[2].xyz
#define cloudCover backdrop[2].w
#define sunDiscColor backdrop[3].rgb
#define hasSunDisc backdrop[3].w

const float pi = 3.14159265;

// How far a texture has drifted by now. In a loop it goes round a circle at the same speed, and so comes back.
#define loopAngle (2.0 * pi * seconds / loopSeconds)
#define driftOf(x, y) (loopSeconds > 0.0 ? (vec2(x, y) * sin(loopAngle) + vec2(-(y), x) * (1.0 - cos(loopAngle))) * (loopSeconds / (2.0 * pi)) : seconds * vec2(x, y))
