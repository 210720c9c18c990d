// The player's own shaders, from core/drawing/shaders, as three.js materials. They are written for Qt, so each gets the
// names that Qt would give it.

import { type IUniform, GLSL3, NoBlending, RawShaderMaterial } from 'three';

import { lightImages, lightMatrices, materialImages, materialMatrices } from './frame.js';

/** By the names of their files. build.js fills it in. */
declare const SHADERS: Record<string, string>;

export type Uniforms = Record<string, IUniform>;

const precision = 'precision highp float;\nprecision highp int;\nprecision highp sampler2D;\n';

const sceneUniforms = `${precision}
uniform mat4 VIEW_MATRIX, PROJECTION_MATRIX, VIEWPROJECTION_MATRIX, ${[...lightMatrices, ...materialMatrices].join(', ')};
uniform sampler2D shadows, occlusion, mirror, atlas, frames, ${[...lightImages, ...materialImages].join(', ')};
uniform vec3 CAMERA_POSITION;
uniform float sampleIndex, side;
uniform int moving;
uniform bool castsShadow, hidesWhatIsBelow, isTargetLinear;
`;

const vertexNames = `
in vec3 position, NORMAL, BINORMAL, TANGENT;
in vec2 UV0, UV1;
in vec4 row0, row1, row2, INSTANCE_COLOR, INSTANCE_DATA;
#define VERTEX position
#define INSTANCE_MODEL_MATRIX transpose(mat4(row0, row1, row2, vec4(0.0, 0.0, 0.0, 1.0)))
#define POSITION gl_Position
#define VARYING out
#define MAIN main
`;

const fragmentNames = 'out vec4 FRAGCOLOR;\n#define VARYING in\n';

/** The shaders write premultiplied sRGB, but the render targets of a page's own passes hold linear light. */
const fragmentMain = `
void main() {
    MAIN();
    if (!isTargetLinear) return;
    float alpha = FRAGCOLOR.a > 0.0 ? FRAGCOLOR.a : 1.0;
    vec3 color = max(FRAGCOLOR.rgb / alpha, 0.0);
    FRAGCOLOR.rgb = alpha * mix(pow((color + 0.055) / 1.055, vec3(2.4)), color / 12.92, step(color, vec3(0.04045)));
}
`;

/** "mesh-full-fog" is mesh's file, with FULL and FOG defined. */
function sourceOf(variant: string, extension: string): string {
    const [name, ...macros] = variant.split('-');
    return macros.map(macro => `#define ${macro.toUpperCase()}\n`).join('') + SHADERS[name + extension];
}

/** A material for the meshes, the particles or the backdrop. `useShaders` completes it. */
export function sceneMaterial(uniforms: Uniforms): RawShaderMaterial {
    return new RawShaderMaterial({ glslVersion: GLSL3, uniforms, blending: NoBlending });
}

export function useShaders(material: RawShaderMaterial, vertex: string, fragment: string): void {
    const name = `${vertex} ${fragment}`;
    if (material.name === name) return;
    material.name = name;
    material.vertexShader = sceneUniforms + vertexNames + sourceOf(vertex, '.vert');
    material.fragmentShader = sceneUniforms + fragmentNames + sourceOf(fragment, '.frag') + fragmentMain;
    material.needsUpdate = true;
}

/** One of the passes over a whole picture. Those are written with Vulkan's layouts, and a block of uniforms. */
export function postMaterial(name: string): RawShaderMaterial {
    const source = SHADERS[`${name}.frag`]
        .replace(/#version.*/, '')
        .replace(/layout\(.*?\) /g, '')
        .replace(/uniform Uniforms \{([^}]*)\};/, (_, members: string) => members.replace(/^(?=\w)/gm, 'uniform '));
    return new RawShaderMaterial({
        glslVersion: GLSL3,
        vertexShader: `in vec3 position;
out vec2 qt_TexCoord0;
void main() { qt_TexCoord0 = 0.5 + 0.5 * position.xy; gl_Position = vec4(position, 1.0); }`,
        fragmentShader: precision + source,
        blending: NoBlending,
        depthTest: false,
    });
}
