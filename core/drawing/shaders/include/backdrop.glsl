// What backdrop.vert hands on. Low quality takes the sky's table from here, and not for each pixel.
VARYING vec3 rayOrigin;
VARYING vec3 rayDirection;
// The table along the ray or, for the ground, at the horizon; and the same, developed.
VARYING vec3 vertexSky;
VARYING vec3 vertexSkyShown;
// The light that the sky gives to clouds, or that level water mirrors.
VARYING vec3 vertexSkyAbove;
// What a matte floor shows, where no lamp lights it.
VARYING vec3 vertexGroundInSun;
VARYING vec3 vertexGroundInShade;
