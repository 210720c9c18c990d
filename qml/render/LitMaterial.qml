import QtQuick
import QtQuick3D
import Covey.Render

// Has all that lit.glsl reads. Qt 6.4's own shading has no fog, and no soft or cascaded shadows, so it is not used.
CustomMaterial {
    id: material

    required property LightTextures shared
    readonly property Lighting lighting: shared.lighting

    property matrix4x4 sun: lighting.sun
    property matrix4x4 sunSpace: lighting.sunSpace
    property matrix4x4 cascades: lighting.cascades
    property matrix4x4 irradianceRed: lighting.irradiance[0]
    property matrix4x4 irradianceGreen: lighting.irradiance[1]
    property matrix4x4 irradianceBlue: lighting.irradiance[2]
    property matrix4x4 weather: lighting.weather
    property matrix4x4 backdrop: lighting.backdrop
    property matrix4x4 toPicture: lighting.toPicture
    property TextureInput lamps: Sampler { texture: material.shared.lamps }
    property TextureInput skyTable: Sampler { texture: material.shared.skyTable }
    property TextureInput reflections: Sampler { texture: material.shared.reflections }
    property TextureInput panorama: Sampler { texture: material.shared.panorama }
    property TextureInput noiseMap: Sampler { texture: material.shared.noise }
    property TextureInput shadows: Sampler { texture: material.shared.shadows }
    property TextureInput occlusion: Sampler { texture: material.shared.occlusion }

    shadingMode: CustomMaterial.Unshaded
    cullMode: Material.NoCulling
}
