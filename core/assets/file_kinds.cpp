#include "core/assets/file_kinds.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

namespace covey {
namespace {

struct ForeignKind {
    std::string_view extensions;  ///< Each between spaces.
    std::string_view magic;       ///< What its bytes begin with, if that tells it from all others.
    std::string_view what;
    std::string_view advice;
};

constexpr std::string_view viaImport = "import it, with File > Import or covey import, which makes a .glb of it";
constexpr std::string_view viaBlender = "open it in Blender or the program that made it, and export glTF (.glb)";
constexpr std::string_view viaFbx = "export it from there as FBX or glTF (.glb)";
constexpr std::string_view viaUnpacking = "unpack it, and use the .glb, .gltf, .fbx or .obj file in it";
constexpr std::string_view asImage = "give it to a cloth or an emitter, or use the model that it is a texture of";

constexpr std::array<ForeignKind, 27> foreignKinds{{
    {" fbx ", "Kaydara FBX", "an FBX file", viaImport},
    {" obj ", "", "an OBJ file", viaImport},
    {" mtl ", "", "the list of an OBJ file's materials", "import the .obj file beside it"},
    {" bin ", "", "raw data, such as a glTF file's buffer", "use the .gltf file beside it"},
    {" blend blend1 ", "BLENDER", "a Blender file", "in Blender, choose File > Export > glTF 2.0"},
    {" usd usda usdc usdz ", "PXR-USDC", "a USD file", viaBlender},
    {" dae ", "", "a COLLADA file", viaBlender},
    {" stl ", "", "an STL file", viaBlender},
    {" ply ", "ply\n", "a PLY file", viaBlender},
    {" abc ", "Ogawa", "an Alembic file", viaBlender},
    {" 3ds 3mf x3d wrl lwo vox ", "", "a model in a format that Covey does not read", viaBlender},
    {" step stp iges igs 3dm sldprt dwg dxf ", "", "a CAD file", "export its mesh as glTF (.glb), FBX or OBJ"},
    {" drc ", "DRACO", "a bare Draco mesh", "export it as glTF (.glb), which may have Draco inside"},
    {" max ", "", "a 3ds Max file", viaFbx},
    {" ma mb ", "//Maya", "a Maya file", viaFbx},
    {" c4d ", "", "a Cinema 4D file", viaFbx},
    {" hip hipnc hiplc ", "", "a Houdini file", viaFbx},
    {" skp ", "", "a SketchUp file", viaFbx},
    {" ztl zpr ", "", "a ZBrush file", viaFbx},
    {" unitypackage prefab uasset tscn ", "", "a game engine's asset", viaFbx},
    {" zip ", "PK\x03\x04", "a ZIP archive", viaUnpacking},
    {" rar 7z tar gz tgz ", "Rar!", "an archive", viaUnpacking},
    {" png ", "\x89PNG", "an image", asImage},
    {" jpg jpeg webp tga tif tiff bmp gif psd dds ktx2 ", "\xff\xd8\xff", "an image", asImage},
    {" hdr exr ", "#?RADIANCE", "an HDR image", "to light the scene with it, choose it as the settings' environment"},
    {" html htm ", "<!DOCTYPE html", "a web page", "download the model itself"},
    {"", "version https://git-lfs", "a Git LFS pointer", "fetch the file itself, with git lfs pull"},
}};

std::string lowerExtensionOf(std::string_view path) {
    const std::size_t dot = path.find_last_of("./");
    std::string extension(dot == std::string_view::npos || path[dot] != '.' ? "" : path.substr(dot + 1));
    for (char& letter : extension)
        if (letter >= 'A' && letter <= 'Z') letter = char(letter - 'A' + 'a');
    return extension;
}

}  // namespace

std::optional<ModelFormat> modelFormatOf(std::string_view path) {
    const std::string extension = lowerExtensionOf(path);
    if (extension == "glb" || extension == "gltf") return ModelFormat::Gltf;
    if (extension == "fbx") return ModelFormat::Fbx;
    return extension == "obj" ? std::optional(ModelFormat::Obj) : std::nullopt;
}

std::optional<std::string> adviceOnForeignModel(std::string_view path, std::string_view head) {
    if (head.starts_with("glTF") || head.starts_with('{')) return std::nullopt;
    const std::string extension = ' ' + lowerExtensionOf(path) + ' ';
    const auto adviceOn = [](const ForeignKind& kind) { return fmt::format("it is {}; {}", kind.what, kind.advice); };
    const auto isNamed = [&](const ForeignKind& kind) {
        return kind.extensions.find(extension) != std::string_view::npos;
    };
    // A .usdz and a .3mf are ZIP archives too, but unpacking them is of no use.
    const bool goesByName = extension == " usdz " || extension == " 3mf ";
    for (const ForeignKind& kind : foreignKinds)
        if (!goesByName && !kind.magic.empty() && head.starts_with(kind.magic)) return adviceOn(kind);
    for (const ForeignKind& kind : foreignKinds)
        if (isNamed(kind)) return adviceOn(kind);
    return std::nullopt;
}

}  // namespace covey
